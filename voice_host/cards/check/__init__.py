"""The rules of `voice-host cards check`. `report.py` applies them."""
