"""The conversation: `step(evening, event)` gives the next evening, and what is to be done. It touches no device."""
