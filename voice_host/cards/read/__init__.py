"""From a player's own file, as people really save it, to its phrases. `reader.py` calls the stages in turn."""
