"""The conversation: events in, speech and scenes out. It touches no device."""
