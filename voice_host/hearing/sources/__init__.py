"""Phones as microphones: packets → the laptop's clock → one level → where each voice is → that voice's frames."""
