"""The list of models on the hub."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from voice_host.storage.settings import BOTH, ENGINES
from voice_host.system import shipped
from voice_host.system.errors import BadInput


@dataclass(frozen=True)
class Listing:
    name: str
    engine: str
    repo: str
    files: Sequence[str]
    bytes: int
    licence: str
    revision: str = "main"
    languages: Sequence[str] = ()

    @property
    def size(self) -> str:
        return f"{self.bytes / 1e6:.0f} MB"

    def serves(self, code: str) -> bool:
        return not self.languages or code in self.languages


@cache
def catalogue() -> tuple[Listing, ...]:
    listed = tomllib.loads((shipped.MODELS / "catalogue.toml").read_text(encoding="utf-8"))
    return tuple(Listing(**entry) for entry in listed["model"])


def listings(engine: str, code: str) -> list[Listing]:
    """Those of one engine for one language, the best first."""
    return [entry for entry in catalogue() if entry.engine == engine and entry.serves(code)]


def engines(choice: str | None) -> tuple[str, ...]:
    """Those that a value of --engine allows."""
    check_engine(choice)
    return ENGINES if choice in (None, BOTH) else (choice,)


def check_engine(choice: str | None) -> None:
    if choice not in (None, *ENGINES, BOTH):
        raise BadInput(f"unknown engine {choice!r}: choose {', '.join(ENGINES)} or {BOTH}")
