"""Sentence templates: hassil's notation, matched word by word.

hassil's own matcher takes a whole sentence, letter for letter. Here a template may cover any stretch of an utterance,
pass over a stray word and take a word for its homophone, so only hassil's parser and sampler are used.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import hassil

from voice_host.words.language import Language
from voice_host.words.tokens import Token, keys

MISHEARD = "misheard"  # the field that is set where a word was taken for its homophone
MISHEARD_COST, _SKIP_COST, _MOST_SKIPPED = 0.6, 0.05, 5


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
    return _choice(_compile(language, hassil.parse_sentence(text).expression) for text in texts)


def _compile(language: Language, expression: hassil.Expression) -> Template:
    talk = language.talk
    match expression:
        case hassil.TextChunk():
            return _words(language, expression.text)
        case hassil.RuleReference():
            return compiled(language, (talk.parts[expression.rule_name],))
        case hassil.ListReference() if expression.list_name in talk.lists:
            return _list(language, expression.list_name, expression.slot_name)
        case hassil.ListReference():
            return Template(slot=expression.list_name, field=expression.slot_name, first=None)
        case hassil.Alternative():
            return _choice(_compile(language, item) for item in expression.items)
        case hassil.Sequence():
            return _row(_whole_word(language, pieces) for pieces in _by_word(expression.items))
    raise ValueError(f"a template cannot hold {expression}")


@cache
def _list(language: Language, name: str, field: str) -> Template:
    return _choice(
        _row([compiled(language, (text,)), Template(field=field, value=_value(key), optional=True)])
        for key, text in language.talk.lists[name].items()
    )


def _value(key: str) -> int | str:
    return int(key) if key.lstrip("-").isdigit() else key


def _by_word(items: Sequence[hassil.Expression]) -> list[list[hassil.Expression]]:
    """Groups the items that have no space between them, as in "zalicz(am|one)"."""
    groups: list[list[hassil.Expression]] = [[]]
    for item in items:
        text = item.text if isinstance(item, hassil.TextChunk) else "-"
        if text.startswith(" "):
            groups.append([])
        if text.strip():
            groups[-1].append(item)
        if text.endswith(" "):
            groups.append([])
    return [group for group in groups if group]


def _whole_word(language: Language, pieces: list[hassil.Expression]) -> Template:
    if len(pieces) == 1:
        return _compile(language, pieces[0])
    parts = language.talk.parts
    endings = {each.rule_name for each in pieces if isinstance(each, hassil.RuleReference)}
    rules = {name: hassil.parse_sentence(parts[name]) for name in endings}
    spellings = hassil.sample_expression(hassil.Sequence(pieces), expansion_rules=rules)
    return _choice(_words(language, text) for text in spellings)


@cache
def _words(language: Language, text: str) -> Template:
    return _row(
        Template(word=key, spelled=word.casefold(), first=frozenset({key}))
        for word in text.split()
        for key in keys(language, word)
    )


def _choice(templates: Iterable[Template]) -> Template:
    parts = tuple(templates)
    if len(parts) == 1:
        return parts[0]
    return Template(parts=parts, choice=True, first=_first(parts), optional=any(part.optional for part in parts))


def _row(templates: Iterable[Template]) -> Template:
    parts = tuple(templates)
    if len(parts) == 1:
        return parts[0]
    needed = next((place for place, part in enumerate(parts) if not part.optional), len(parts))
    return Template(parts=parts, first=_first(parts[: needed + 1]), optional=needed == len(parts))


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
            return [match for part in template.parts for match in self._matches(part, place)]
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
