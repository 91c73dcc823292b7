"""`voice-host judge`: a table of texts and recordings, each heard as in a fresh round."""
