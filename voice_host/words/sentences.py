"""The sentences that the templates allow now, as a graph of words that is worked out as far as it is walked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from voice_host.game.pieces import Teams
from voice_host.game.teams import teams_named
from voice_host.words.commands import Context
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.names import name_words, nominative
from voice_host.words.normalising import readings
from voice_host.words.parsing import kinds
from voice_host.words.phrasebook import TemplateKind, around_commands, wordings
from voice_host.words.templates import Template, compiled, leaves
from voice_host.words.tokens import keys

ANY_NAME = "{name}"  # stands for a name that no list has
_END = ""
_MOST_LISTED = 8  # names in a breath
_SMALL = 3  # letters
_MARKS = ".,!?…"

_Rest = tuple[Template, ...]  # what is left to say of one template


class Sentences:
    """All that may follow some words."""

    def __init__(self, graph: "_Graph", rests: frozenset[_Rest]) -> None:
        self._graph, self._rests = graph, rests

    @cached_property
    def may_end(self) -> bool:
        return any(all(_END in self._graph.first(part) for part in rest) for rest in self._rests)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """That may come next, as they would be written. A comma counts as one."""
        return tuple(sorted(frozenset().union(*map(self._graph.first_of, self._rests)) - {_END}))

    def after(self, word: str) -> "Sentences":
        return self._graph.node(frozenset(later for rest in self._rests for later in self._graph.after(rest, word)))


class _Graph:
    def __init__(self, language: Language, slots: Mapping[str, Template]) -> None:
        self._language, self._slots = language, slots
        self.node = lru_cache(maxsize=512)(lambda rests: Sentences(self, rests))
        self.first, self._after = cache(self._first), lru_cache(maxsize=4096)(self._after_one)

    def first_of(self, rest: _Rest) -> frozenset[str]:
        needed = next((place for place, part in enumerate(rest) if _END not in self.first(part)), None)
        if needed == 0:
            return self.first(rest[0])
        found = frozenset({_END}).union(*map(self.first, rest if needed is None else rest[: needed + 1]))
        return found if needed is None else found - {_END}

    def after(self, rest: _Rest, word: str) -> Iterator[_Rest]:
        for place, part in enumerate(rest):
            if word in (first := self.first(part)):
                yield from ((*left, *rest[place + 1 :]) for left in self._after(part, word))
            if _END not in first:
                return

    def _first(self, template: Template) -> frozenset[str]:
        if template.word:  # a contraction is two words of a template, and is written once
            return frozenset(
                {_END if template.word in keys(self._language, template.spelled)[1:] else template.spelled}
            )
        if template.slot:
            return self.first(self._slots[template.slot]) if template.slot in self._slots else frozenset()
        return frozenset().union(*map(self.first, template.parts)) if template.choice else self.first_of(template.parts)

    def _after_one(self, template: Template, word: str) -> frozenset[_Rest]:
        if template.word:
            return frozenset({()})
        if template.slot:
            return self._after(self._slots[template.slot], word)
        if template.choice:
            return frozenset().union(*(self._after(part, word) for part in template.parts if word in self.first(part)))
        return frozenset(self.after(template.parts, word))


@lru_cache(maxsize=16)
def sentences(language: Language, context: Context) -> Sentences:
    """One command each, with "host" or a filler before it. Wildcards are left out, and so are the words passed over."""
    host, filler = _any([f"{language.host_word},"]), _row(compiled(language, language.talk.fillers), _any(","))
    rests: set[_Rest] = set()
    for option in context.options:
        for before, addressed in (((), context.called), ((filler,), context.called), ((host,), True)):
            own = {*kinds(option, addressed=addressed, in_round=context.in_round)} - {TemplateKind.UNSURE}
            rests |= {(*before, wordings(language, option.command, kind)) for kind in own}
    return Sentences(_graph(language, context.teams), frozenset(rests))


def passed_over(language: Language, transcript: str) -> tuple[list[str], list[str]]:
    """Words that may stand anywhere: those that the transcript has, and small ones that it may have lost."""
    written = _around(language).intersection(spellings_in(transcript))
    listed = (word for text in (*language.talk.noises, *language.talk.skipped) for word in text.split("|"))
    return sorted(written), sorted({word for word in listed if word.isalpha() and len(word) <= _SMALL} - written)


def spellings_in(transcript: str) -> set[str]:
    return {case(word.strip(_MARKS)) for word in transcript.split() for case in (str.lower, str.capitalize)}


def capitalised(transcript: str) -> list[str]:
    return sorted({word.strip(_MARKS) for word in transcript.split() if word.istitle()})


def as_in(language: Language, words: Sequence[str], transcript: str) -> str:
    """The words as a text. Where the transcript has the same in another way, that is kept: "45", "what's", "I"."""
    own = {_keys(language, word): word.strip(_MARKS) for word in transcript.split()}
    found, place = [], 0
    while place < len(words):
        runs = (words[place : place + count] for count in (2, 1))
        plain = (run for run in runs if all(word.islower() and word.isalpha() for word in run))
        run = next((run for run in plain if _keys(language, " ".join(run)) in own), ())
        written = own[_keys(language, " ".join(run))] if run else words[place]
        found.append(written.lower() if run and written.istitle() and len(written) > 1 else written)
        place += len(run) or 1
    return " ".join(found).replace(" ,", ",")


@lru_cache(maxsize=1024)
def _keys(language: Language, text: str) -> tuple[str, ...]:
    return tuple(key for word in readings(language, text)[0] for key in keys(language, word.spelled))


@cache
def _around(language: Language) -> frozenset[str]:
    return frozenset(leaf.spelled for leaf in leaves(around_commands(language)) if leaf.word)


@lru_cache(maxsize=2)
def _graph(language: Language, teams: Teams) -> _Graph:
    sides = {form for team in teams for form in _forms(language, team.name)}
    players = {form for team in teams for name in team.names for form in _forms(language, name)}
    known = {"team": sides, "player": players, "object_player": players, "side": sides | players}
    slots = {slot: _any(map(str.title, own)) for slot, own in known.items()}
    return _Graph(language, slots | _unchanging_slots(language))


def _forms(language: Language, name: str) -> set[str]:
    """The name, and each of its words in the dictionary's forms or, failing those, with every likely ending."""
    found = {name} if len(own := name.casefold().split()) > 1 else set()
    for word in own:
        listed = set(forms_of(language, word, alone=True) if language.grammar.morfeusz else ())
        found |= listed if len(listed) > 1 else name_words(language, teams_named([(word, ())]))
    return found


@cache
def _unchanging_slots(language: Language) -> dict[str, Template]:
    talk, counted = language.talk, language.talk.lists["cardinal"]
    usual = {*talk.first_names.split(), *talk.kin.title().split()}
    endings = [(pattern, ending.strip("-")) for pattern, own in talk.name_endings for ending in own.split()]
    declined = {re.sub(*ending, name) for name in usual for ending in endings} | usual
    name, joining = _any([*usual, ANY_NAME]), _any(filter(str.isalpha, talk.joining.split()[:2]))
    last = more = _one_of(_row(), _row(joining, name))
    for _ in range(_MOST_LISTED - 2):
        more = _one_of(last, _row(_any(","), name, more))
    tens = compiled(language, tuple(text for value, text in counted.items() if 20 <= int(value) < 100))
    units = compiled(language, tuple(text for value, text in counted.items() if 0 < int(value) < 10))
    return {
        "number": _one_of(compiled(language, tuple(f"{{{each}}}" for each in talk.counting)), _row(tens, units)),
        "name": name,
        "object_name": _any([*(form for form in declined if nominative(language, form) in usual), ANY_NAME]),
        **dict.fromkeys(("names", "teammates"), _row(name, more)),
    }


def _any(words: Iterable[str]) -> Template:
    return _one_of(*(Template(word=word, spelled=word) for word in words))


def _one_of(*parts: Template) -> Template:
    return Template(parts=parts, choice=True)


def _row(*parts: Template) -> Template:
    return Template(parts=parts)
