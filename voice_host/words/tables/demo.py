"""demo.toml."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DemoTable:
    players: tuple[tuple[str, ...], ...]
    voices: tuple[str, ...]
    phrases: tuple[tuple[str, str], ...]  # each with its mode first
    wrong_guesses: tuple[str, ...]
    typed: str
    failed: str
    deaf: str
