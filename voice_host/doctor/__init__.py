"""Checks a machine before a game, and gives the fix for each failure."""
