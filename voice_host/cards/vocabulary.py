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


@dataclass(frozen=True)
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

    def mode_named(self, title: str) -> Mode | None:
        """The mode that a heading or a sheet's name gives: "Draw", "Words to mime (easy)"."""
        found = re.findall(r"\w+", key(title.partition("(")[0]))
        return self.modes.get(" ".join(word for word in found if word not in self.title_words | {"to", "do"}))

    def sounds_like_title(self, text: str) -> bool:
        return not self.title_words.isdisjoint(re.findall(r"\w+", key(text)))


def _name(cell: str) -> str:
    return key(cell.partition("(")[0].rstrip("?:*. "))


@lru_cache(maxsize=4096)
def key(cell: str) -> str:
    """Case and accents do not matter: people type "sposob" for "Sposób"."""
    plain = unicodedata.normalize("NFKD", tidy(cell[:200])).casefold().replace("ł", "l").replace("_", " ")
    plain = plain.removesuffix(".")
    return "".join(sign for sign in plain if unicodedata.category(sign) != "Mn")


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
        usual=keys(table.columns[Column.PHRASE][:1] for table in tables),
        preferred=tuple(map(key, own.columns[Column.PHRASE])),
    )
