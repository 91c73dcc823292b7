"""The host's voice: how much it says, how soon, and how clearly."""
