"""cards.toml, whose comments explain the keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from voice_host.game.themes import Theme


@dataclass(frozen=True)
class CardsTable:
    title_words: tuple[str, ...]
    section_words: tuple[str, ...]
    group_lists: tuple[str, ...]
    language_labels: tuple[str, ...]
    maybe_phrase: tuple[str, ...]
    ignored: tuple[str, ...]
    groups: tuple[str, ...]
    dictionaries: tuple[str, ...]
    too_common: tuple[str, ...]
    columns: Mapping[str, tuple[str, ...]]
    details: Mapping[str, tuple[str, ...]]
    themes: Mapping[Theme, tuple[str, ...]]
    languages: Mapping[str, tuple[str, ...]]
    modes: Mapping[str, tuple[str, ...]]
    flags: Mapping[str, tuple[str, ...]]
    colours: Mapping[str, tuple[str, ...]]
