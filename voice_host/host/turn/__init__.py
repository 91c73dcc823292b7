"""A turn, from the deck to the ruling, and what can interrupt it."""
