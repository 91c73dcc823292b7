"""What crosses between packages: events, intents, effects and the scene."""
