"""Phones as microphones: packets → the laptop's clock → one level → each other's voices taken out → a seat's frames."""
