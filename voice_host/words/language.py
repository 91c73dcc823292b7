"""A language is a folder of small data files. This loads it, once, as a typed value."""

import locale
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voice_host.messages.intents import Command
from voice_host.system.errors import BadInput
from voice_host.words.tables.cards import CardsTable
from voice_host.words.tables.demo import DemoTable
from voice_host.words.tables.grammar import GrammarTable
from voice_host.words.tables.hearing import DoctorTable, HearingTable
from voice_host.words.tables.loading import load_folder
from voice_host.words.tables.talk import TalkTable, TemplatesTable

FOLDER = Path(__file__).parent / "languages"


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """Each field but `code` is a key or a table of the files. docs/languages.md explains them."""

    code: str
    voice: str  # espeak-ng's name for the language
    host: tuple[str, ...]
    names: Mapping[str, str]
    plurals: Mapping[str, tuple[tuple[str, str], ...]]
    grammar: GrammarTable
    commands: Mapping[Command, tuple[str, ...]]
    templates: Mapping[Command, TemplatesTable]
    talk: TalkTable
    hearing: HearingTable
    doctor: DoctorTable
    cards: CardsTable
    demo: DemoTable
    lines: Mapping[str, str | tuple[str, ...]]
    brief: Mapping[str, str | tuple[str, ...]]
    remarks: Mapping[str, tuple[str, ...]]
    screens: Mapping[str, str | tuple[str, ...]]
    terminal: Mapping[str, str]
    texts: Mapping[str, Mapping[str, str]]

    @property
    def host_word(self) -> str:
        return self.host[0]


def available() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/language.toml")))


@cache
def load_language(source: str | Path) -> Language:
    """Load a built-in language by its code, or any language from the path of its folder."""
    if isinstance(source, str):
        if source not in available():
            raise BadInput(f"unknown language {source!r}: choose {' or '.join(available())}")
        source = FOLDER / source
    language: Language = load_folder(Language, source, code=source.name)
    return language


def system_language() -> str:
    """The system's language if the host speaks it, else English."""
    named = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    try:
        named.append(locale.getlocale()[0])  # Windows sets no variable, and says "Polish_Poland"
    except ValueError:
        named.append(None)
    first = next((name for name in named if name), "en")
    code = locale.normalize(first.split("_")[0])[:2].lower()
    return code if code in available() else "en"
