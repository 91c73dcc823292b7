"""Who plays and what they have agreed: the set-up, changes, newcomers, and each game's start and end."""
