"""An offline, voice-driven host for a charades board game. The command line is the public interface."""
