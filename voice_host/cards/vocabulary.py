"""The words that a card file may use for its columns, modes, yes and no, in any of the game's languages."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from voice_host.cards.source import tidy
from voice_host.game.pieces import Mode
from voice_host.words.language import available, load_language


class Column(StrEnum):
    PHRASE = "phrase"
    MODE = "mode"
    OPEN = "open"
    ALSO = "also"


@dataclass(frozen=True)
class Vocabulary:
    code: str  # of the game's language
    columns: dict[str, Column]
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
        return self.columns.get(key(cell.partition("(")[0].rstrip("?:*. ")))

    def is_detail(self, name: str) -> bool:
        """Whether a column of this name says something about a phrase."""
        return key(name) in self.ignored or self.column(name) not in (None, Column.PHRASE)

    def mode_named(self, title: str) -> Mode | None:
        """The mode that a heading or a sheet's name gives: "Draw", "Words to mime (easy)"."""
        found = re.findall(r"\w+", key(title.partition("(")[0]))
        return self.modes.get(" ".join(word for word in found if word not in self.title_words | {"to", "do"}))

    def sounds_like_title(self, text: str) -> bool:
        return not self.title_words.isdisjoint(re.findall(r"\w+", key(text)))


@lru_cache(maxsize=4096)
def key(cell: str) -> str:
    """Case and accents do not matter: people type "sposob" for "Sposób"."""
    plain = unicodedata.normalize("NFKD", tidy(cell[:200])).casefold().replace("ł", "l").replace("_", " ")
    plain = plain.removesuffix(".")
    return "".join(sign for sign in plain if unicodedata.category(sign) != "Mn")


@cache
def vocabulary(language_code: str) -> Vocabulary:
    own = load_language(language_code).data.get("cards", {})
    tables = [load_language(code).data.get("cards", {}) for code in available()]

    def words(group: str, name: str) -> list[str]:
        return [key(word) for table in tables for word in table.get(group, {}).get(name, ())]

    def listed(name: str) -> frozenset[str]:
        return frozenset(key(word) for table in tables for word in table.get(name, ()))

    modes: dict[str, Mode | None] = dict.fromkeys(["0", "-", "–", "—", *words("modes", "any")])
    modes |= {word: mode for mode in Mode for word in words("modes", mode)}
    flags = dict.fromkeys(["1", "1.0", "1,0", "x", "+", "✓", "✔", "☑", "✅", *words("flags", "yes")], True)
    flags |= dict.fromkeys(["0", "0.0", "0,0", "-", "–", "—", "☐", *words("flags", "no")], False)
    return Vocabulary(
        code=language_code,
        maybe_phrase=listed("maybe_phrase"),
        ignored=listed("ignored"),
        groups=listed("groups"),
        columns={word: column for column in Column for word in words("columns", column)},
        modes=modes,
        flags=flags,
        title_words=listed("title_words"),
        usual=frozenset(key(word) for table in tables for word in table.get("columns", {}).get("phrase", ())[:1]),
        preferred=tuple(key(word) for word in own.get("columns", {}).get("phrase", ())),
    )
