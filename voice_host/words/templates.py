"""Sentence templates, matched word by word. docs/talk.md has the notation, and why hassil does not do this."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, product
from typing import Any, NamedTuple

from voice_host.system.errors import BadInput
from voice_host.words.language import Language
from voice_host.words.tokens import Token, keys

MISHEARD = "misheard"  # the field that is set where a word was taken for its homophone
MISHEARD_COST, _SKIP_COST, _MOST_SKIPPED = 0.6, 0.05, 5
_PIECE = re.compile(r"<\w+>|\{[\w:]+\}|[^][()|<{ ]+|.")
_BRACKETS = {"(": ")", "[": "]"}

_Rows = list[list["str | _Rows"]]  # a choice, as it is written


class Match(NamedTuple):
    end: int
    cost: float = 0.0
    fields: tuple[tuple[str, Any], ...] = ()
    skipping: bool = False  # its last words were passed over

    def then(self, other: "Match") -> "Match":
        skipping = self.skipping if other.end == self.end else other.skipping
        return Match(other.end, self.cost + other.cost, self.fields + other.fields, skipping)

    def values(self, field: str) -> list[Any]:
        return [value for name, value in self.fields if name == field]


@dataclass(frozen=True, eq=False, slots=True)
class Template:
    """One of: a `word`, a `slot` that fills `field`, a `value` for `field`, a choice of `parts`, or a row of them."""

    word: str = ""
    spelled: str = ""
    slot: str = ""
    field: str = ""
    value: int | str | None = None
    parts: tuple["Template", ...] = ()
    choice: bool = False
    first: frozenset[str] | None = frozenset()  # the words that it can begin with; None for any
    optional: bool = False
    needs: tuple[frozenset[str], ...] = ()  # an utterance must hold a word of each, the smallest first


def leaves(templates: Iterable[Template]) -> list[Template]:
    """Their words and slots."""
    seen = set(templates)
    waiting = list(seen)
    while waiting:
        fresh = set(waiting.pop().parts) - seen
        seen |= fresh
        waiting += fresh
    return [template for template in seen if template.word or template.slot]


@cache
def compiled(language: Language, texts: tuple[str, ...]) -> Template:
    """A template for any of these."""
    try:
        return _compile(language, [row for text in texts for row in _parse(text)])
    except (KeyError, ValueError) as error:
        raise BadInput(f"language {language.code}: {error} is out of place in one of {texts}") from None


def _parse(text: str) -> _Rows:
    pieces = iter(_PIECE.findall(" ".join(text.split())))

    def until(closing: str) -> _Rows:
        rows: _Rows = [[]]
        while (piece := next(pieces, "")) != closing:
            if piece in ("", *_BRACKETS.values()):
                raise ValueError("a bracket")
            if piece == "|":
                rows.append([])
            else:
                rows[-1].append(until(_BRACKETS[piece]) if piece in _BRACKETS else piece)
        return [*rows, []] if closing == "]" else rows

    return until("")


def _compile(language: Language, rows: _Rows) -> Template:
    return _choice(
        _row(_word(language, *pieces) for space, pieces in groupby(row, lambda piece: piece == " ") if not space)
        for row in rows
    )


def _word(language: Language, piece: str | _Rows, *endings: str | _Rows) -> Template:
    """Of pieces with no space between them, as in "zalicz(am|one)"."""
    if endings:
        return _choice(_words(language, text) for text in _spellings(language, [[piece, *endings]]))
    if isinstance(piece, list):
        return _compile(language, piece)
    if piece.startswith("<"):
        return compiled(language, (language.talk.parts[piece[1:-1]],))
    if not piece.startswith("{"):
        return _words(language, piece)
    name, _, field = piece[1:-1].partition(":")
    if name in language.talk.lists:
        return _list(language, name, field or name)
    return Template(slot=name, field=field or name, first=None)


def _spellings(language: Language, piece: str | _Rows) -> Iterable[str]:
    if isinstance(piece, str):
        return _spellings(language, _parse(language.talk.parts[piece[1:-1]])) if piece.startswith("<") else [piece]
    return ["".join(texts) for row in piece for texts in product(*(_spellings(language, each) for each in row))]


@cache
def _list(language: Language, name: str, field: str) -> Template:
    return _choice(
        _row([compiled(language, (text,)), Template(field=field, value=_value(key), optional=True)])
        for key, text in language.talk.lists[name].items()
    )


def _value(key: str) -> int | str:
    return int(key) if key.lstrip("-").isdigit() else key


@cache
def _words(language: Language, text: str) -> Template:
    return _row(
        Template(word=key, spelled=word.casefold(), first=frozenset({key}), needs=(frozenset({key}),))
        for word in text.split()
        for key in keys(language, word)
    )


def _choice(templates: Iterable[Template]) -> Template:
    parts = tuple(templates)
    if len(parts) == 1:
        return parts[0]
    needs = (frozenset().union(*(part.needs[0] for part in parts)),) if all(part.needs for part in parts) else ()
    optional = any(part.optional for part in parts)
    return Template(parts=parts, choice=True, first=_first(parts), optional=optional, needs=needs)


def _row(templates: Iterable[Template]) -> Template:
    parts = tuple(templates)
    if len(parts) == 1:
        return parts[0]
    needed = next((place for place, part in enumerate(parts) if not part.optional), len(parts))
    needs = tuple(sorted((words for part in parts for words in part.needs), key=len))
    return Template(parts=parts, first=_first(parts[: needed + 1]), optional=needed == len(parts), needs=needs)


def _first(parts: Sequence[Template]) -> frozenset[str] | None:
    known = [part.first for part in parts if part.first is not None]
    return frozenset().union(*known) if len(known) == len(parts) else None


class Matcher:
    """Finds the stretches of one utterance that a template covers."""

    def __init__(
        self,
        said: Sequence[Token],
        homophones: Sequence[frozenset[str]],
        skips: Mapping[int, Sequence[int]],
        fill: Callable[[str, int], Iterable[tuple[int, float, Any]]],
    ) -> None:
        """`skips` has the ends of the stretches that may be passed over, by their start.

        `fill` gives each way to fill a slot from a place on: where it ends, its cost and its value.
        """
        self._said, self._skips, self._fill = said, skips, fill
        self._keys = [*(alike | {token.key} for token, alike in zip(said, homophones, strict=True)), frozenset()]
        self._known: dict[tuple[Template | str, int], list[Any]] = {}
        self._lacks = frozenset().union(*self._keys).isdisjoint
        self._possible: dict[Template, list[Template]] = {}

    def may_match(self, template: Template) -> bool:
        """Most templates need a word that was not said, and are not tried."""
        return bool(self._choices(template)) if template.choice else not any(map(self._lacks, template.needs))

    def _choices(self, template: Template) -> list[Template]:
        if template not in self._possible:
            lacks = self._lacks
            parts = () if any(map(lacks, template.needs)) else template.parts
            self._possible[template] = [part for part in parts if not any(map(lacks, part.needs))]
        return self._possible[template]

    def matches(self, template: Template, place: int) -> list[Match]:
        found = self._matches(template, place)
        return found and [match for match in found if match.end > place and not match.skipping]

    def _matches(self, template: Template, place: int) -> list[Match]:
        if not (template.optional or template.first is None or not template.first.isdisjoint(self._keys[place])):
            return []
        if (template, place) not in self._known:
            self._known[template, place] = list(dict.fromkeys(self._find(template, place)))
        return self._known[template, place]

    def _find(self, template: Template, place: int) -> list[Match]:
        if template.word:
            exact = template.word == self._said[place].key
            return self._with_skips(Match(place + 1) if exact else Match(place + 1, MISHEARD_COST, ((MISHEARD, 1),)))
        if template.slot:
            if (template.slot, place) not in self._known:
                self._known[template.slot, place] = list(self._fill(template.slot, place) if self._keys[place] else ())
            fillings = self._known[template.slot, place]
            filled = (Match(end, cost, ((template.field, value),)) for end, cost, value in fillings)
            return [longer for match in filled for longer in self._with_skips(match)]
        if template.field:
            return [Match(place, 0.0, ((template.field, template.value),))]
        if template.choice:
            return [match for part in self._choices(template) for match in self._matches(part, place)]
        found = [Match(place)]
        for part in template.parts:
            found = [so_far.then(match) for so_far in found for match in self._matches(part, so_far.end)]
            if not found:
                break
        return found

    def _with_skips(self, match: Match) -> list[Match]:
        ends = {match.end}
        for place in range(match.end, match.end + _MOST_SKIPPED):
            if place in ends:
                ends.update(self._skips.get(place, ()))
        return [match.then(Match(end, _SKIP_COST * (end - match.end), skipping=True)) for end in sorted(ends)]
