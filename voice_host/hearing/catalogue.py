"""The list of models on the hub."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voice_host.errors import BadInput
from voice_host.storage.settings import ENGINES


@dataclass(frozen=True)
class Entry:
    name: str
    engine: str
    repo: str
    files: Sequence[str]
    bytes: int
    licence: str
    languages: Sequence[str] = ()

    @property
    def size(self) -> str:
        return f"{self.bytes / 1e6:.0f} MB"

    def serves(self, code: str) -> bool:
        return not self.languages or code in self.languages


@cache
def catalogue() -> tuple[Entry, ...]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(Entry(**entry) for entry in listed["model"])


def check_engine(engine: str | None) -> None:
    if engine not in (None, *ENGINES):
        raise BadInput(f"unknown engine {engine!r}: choose {' or '.join(ENGINES)}")
