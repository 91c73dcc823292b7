"""The words that a card file may use for its columns, modes, yes and no, in any of the game's languages."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, TypeVar

from voice_host.cards.source import tidy
from voice_host.game.pieces import Mode
from voice_host.game.themes import Theme
from voice_host.words.language import available, load_language

_WORD = re.compile(r"\w+")

_Meaning = TypeVar("_Meaning")


class Column(StrEnum):
    PHRASE = "phrase"
    MODE = "mode"
    OPEN = "open"
    ALSO = "also"


class Detail(StrEnum):
    """A further column. These names are common words, so they never make a row a header, nor a row bad."""

    THEME = "theme"
    CHILD = "child"
    HINT = "hint"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    code: str  # of the game's language
    columns: dict[str, Column]
    details: dict[str, Detail]
    themes: dict[str, Theme]
    maybe_phrase: frozenset[str]  # names of a column that holds the phrases if no other does: "name", "text"
    ignored: frozenset[str]  # names of columns that are left out without a warning: "notes", "id"
    groups: frozenset[str]  # what a list is often divided into: "easy", "animals"
    modes: dict[str, Mode | None]
    flags: dict[str, bool]
    title_words: frozenset[str]
    section_words: frozenset[str]  # with a number, they head a part of a list: "Unit 4"
    group_lists: frozenset[str]  # JSON keys that hold groups of phrases: "categories"
    languages: dict[str, str]  # the code, by each code and name
    playable: frozenset[str]  # the codes of the game's languages
    language_labels: frozenset[str]  # as in "lang: en"
    # Each language's first name for the phrase column.
    usual: frozenset[str]
    # The game's own language's names for the phrase column, best first.
    preferred: tuple[str, ...]

    def column(self, cell: str) -> Column | None:
        """Also knows a name with a remark after it, as in "Open (yes/no)"."""
        return self.columns.get(_name(cell))

    def detail(self, cell: str) -> Detail | None:
        return self.details.get(_name(cell))

    def is_detail(self, name: str) -> bool:
        """Whether a column of this name says something about a phrase."""
        return key(name) in self.ignored or self.column(name) not in (None, Column.PHRASE)

    def is_label(self, name: str) -> bool:
        """Whether this is a usual name for a column or a group, and so hardly a phrase."""
        known = (self.ignored, self.maybe_phrase, self.groups, self.columns, self.details, self.themes, self.languages)
        return any(key(name) in names for names in known) or bool(self.mode_named(name)) or self.is_section(name)

    def is_section(self, text: str) -> bool:
        found = re.fullmatch(r"(\w+?) ?(?:\d{1,3}[a-z]?|[ivx]{1,4}\b)(?: ?[-–—:.(].*)?", key(text))
        return found is not None and found[1] in self.section_words

    def rank(self, name: str) -> int:
        """Of several names for the phrase, those of the game's language come first."""
        return self.preferred.index(key(name)) if key(name) in self.preferred else len(self.preferred)

    def language_in(self, name: str) -> tuple[str, str] | None:
        """The language that a column's name gives, and the rest of that name: "en-GB", "Polish", "also_pl"."""
        return _language_in(self, name) if len(name) < 30 else None

    def mode_named(self, title: str) -> Mode | None:
        """The mode that a heading or a sheet's name gives: "Draw", "Words to mime (easy)"."""
        return _mode_named(self, title[:200])

    def sounds_like_title(self, text: str) -> bool:
        return not self.title_words.isdisjoint(_WORD.findall(key(text)))


@lru_cache(maxsize=4096)
def _mode_named(words: Vocabulary, title: str) -> Mode | None:
    found = _WORD.findall(key(title.partition("(")[0]))
    return words.modes.get(" ".join(w for w in found if w not in words.title_words and w not in ("to", "do")))


@lru_cache(maxsize=4096)
def _language_in(words: Vocabulary, name: str) -> tuple[str, str] | None:
    first, *rest = _WORD.findall(key(name)) or [""]
    if first in words.languages and (not rest or (len(rest) == 1 and len(first) == len(rest[0]) == 2)):
        return words.languages[first], ""
    for language, other in [(rest[0], first), (first, rest[0])] if len(rest) == 1 else ():
        if language in words.languages and (
            other in words.columns or other in words.details or other in words.maybe_phrase
        ):
            return words.languages[language], other
    return None


@lru_cache(maxsize=4096)
def _name(cell: str) -> str:
    return key(cell.partition("(")[0].rstrip("?:*. "))


@lru_cache(maxsize=4096)
def key(cell: str) -> str:
    """Case and accents do not matter: people type "sposob" for "Sposób"."""
    plain = unicodedata.normalize("NFKD", tidy(cell[:200])).casefold().replace("ł", "l").replace("_", " ")
    plain = plain.removesuffix(".")
    return plain if plain.isascii() else "".join(sign for sign in plain if unicodedata.category(sign) != "Mn")


@cache
def vocabulary(language_code: str) -> Vocabulary:
    own = load_language(language_code).cards
    tables = [load_language(code).cards for code in available()]

    def keys(lists: Iterable[Sequence[str]]) -> frozenset[str]:
        return frozenset(key(word) for names in lists for word in names)

    def named(groups: Iterable[Mapping[Any, Sequence[str]]], meanings: Mapping[str, _Meaning]) -> dict[str, _Meaning]:
        return {key(word): meanings[name] for group in groups for name in group for word in group[name]}

    modes = named((table.modes for table in tables), {"any": None} | {mode.value: mode for mode in Mode})
    flags = named((table.flags for table in tables), {"yes": True, "no": False})
    flags |= dict.fromkeys(["1", "1.0", "1,0", "x", "+", "✓", "✔", "☑", "✅"], True)
    flags |= dict.fromkeys(["0", "0.0", "0,0", "-", "–", "—", "☐"], False)
    return Vocabulary(
        code=language_code,
        maybe_phrase=keys(table.maybe_phrase for table in tables),
        ignored=keys(table.ignored for table in tables),
        groups=keys(table.groups for table in tables),
        columns=named((table.columns for table in tables), {column: column for column in Column}),
        details=named((table.details for table in tables), {detail: detail for detail in Detail}),
        themes=named((table.themes for table in tables), {theme: theme for theme in Theme}),
        modes=modes | dict.fromkeys(["0", "-", "–", "—"]),
        flags=flags,
        title_words=keys(table.title_words for table in tables),
        section_words=keys(table.section_words for table in tables),
        group_lists=keys(table.group_lists for table in tables),
        languages={key(name): code for t in tables for code, names in t.languages.items() for name in (code, *names)},
        playable=frozenset(available()),
        language_labels=frozenset(word for table in tables for word in table.language_labels),
        usual=keys(table.columns[Column.PHRASE][:1] for table in tables),
        preferred=tuple(map(key, own.columns[Column.PHRASE])),
    )
