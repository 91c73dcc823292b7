"""The conversation: events in, speech and scenes out, and the two ways to run it, live and scripted."""
