"""What outlasts an evening: games, used phrases and settings."""
