"""What the host says. These modules read the evening, and change nothing of the game."""
