"""Microphone → echo canceller → voice activity → engine → decision → utterances."""
