"""hearing.toml and doctor.toml, whose comments explain the keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class HearingTable:
    prompt: str = ""
    tokens_a_second: int = 9
    caution: Mapping[str, float] = field(default_factory=dict)
    denied: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    invented: tuple[str, ...] = ()
    decoys: str = ""
    noise_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class DoctorTable:
    sentence: str
    phrase: str
    teams: tuple[tuple[str, ...], ...]
