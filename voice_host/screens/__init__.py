"""The table screen, the card window and the phones."""
