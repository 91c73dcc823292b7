"""Divides an utterance into commands, asides and other talk, in the way that explains it best."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Context, Option
from voice_host.words.denials import denies
from voice_host.words.fields import is_doubtful, readings
from voice_host.words.language import Language
from voice_host.words.names import Closeness
from voice_host.words.phrasebook import TemplateKind, everyday_words, homophones, keys_of, numbers, wordings
from voice_host.words.slots import WILDCARDS, Slots
from voice_host.words.templates import MISHEARD, Match, Matcher, Template, compiled
from voice_host.words.tokens import Token, clause_end, shortened

# What a part costs, beside its words. The cheapest division wins.
_COMMAND, _ASIDE, _REMARK, _OTHER, _OTHER_WORD, _COMMA = 1.0, 1.1, 1.3, 4.0, 2.0, 0.3
_UNSURE, _LEFT_OVER = 0.5, 2.5
_MOST_WORDS, _MOST_IN_NAMES = 24, 48
# From so many words on, a wording is a command whatever else is said.
_SURE_FROM = {TemplateKind.SURE: 1, TemplateKind.IN_ROUND: 1, TemplateKind.AFTER_HOST: 2, TemplateKind.ANSWERS: 3}


class PartRole(Enum):
    COMMAND = auto()
    FILLER = auto()
    ASIDE = auto()
    REMARK = auto()  # words that go with a command and do not give it: "I'm feeling lucky"
    OTHER = auto()


@dataclass(frozen=True)
class SentencePart:
    role: PartRole
    start: int
    end: int
    cost: float
    intent: Intent | None = None
    sure: bool = False  # it is a command whatever else is said
    loose: bool = False  # a wildcard took some of its words
    misheard: bool = False
    slight: bool = False  # its words could as well be an aside: "yes", "wait"
    supports: frozenset[Command] = frozenset()
    doubtful: bool = False  # its wording, or a name in it, must be asked about
    rivals: tuple[Intent, ...] = ()  # with the others that a name in it fits
    unread: tuple[int, ...] = ()  # the places of the words that a wildcard took

    @property
    def command(self) -> Command | None:
        return self.intent.command if self.intent else None


def kinds(option: Option, *, addressed: bool, in_round: bool) -> tuple[TemplateKind, ...]:
    """The wordings that give the option now."""
    if option.needs_host and not addressed:
        return (TemplateKind.IN_ROUND,) * in_round
    if in_round and not addressed:
        return (TemplateKind.IN_ROUND, TemplateKind.WAYS)
    always = (TemplateKind.SURE, TemplateKind.IN_ROUND, TemplateKind.WAYS, TemplateKind.ALONE)
    to_host = (TemplateKind.AFTER_HOST, TemplateKind.UNSURE) * (addressed or option.eager)
    return (*always, *[TemplateKind.ANSWERS] * (option.main or addressed), *to_host)


class Parser:
    def __init__(
        self, language: Language, said: Sequence[Token], context: Context, addressed: bool, confused: Closeness
    ) -> None:
        listing = any(option.command is Command.NAMES for option in context.options)
        whole, said = said, shortened(said, _MOST_IN_NAMES if listing else _MOST_WORDS, keep_start=addressed)
        self.is_cut = len(said) < len(whole)
        self.language, self.said, self.addressed = language, said, addressed
        self.guessing = context.in_round and not addressed
        talk = language.talk
        skipped = talk.noises + talk.skipped * (not self.guessing) + talk.skipped_after_host * addressed
        self._skips = _skips(language, said, skipped)
        slots = Slots(language, said, context.teams, addressed, confused, context.demonstrator)
        self._matcher = Matcher(said, [homophones(language, token) for token in said], self._skips, slots.fill)
        self.context, self._confused = context, confused
        self._found: dict[int, list[SentencePart]] = {}
        counting: dict[Command, tuple[TemplateKind, ...]] = {}
        self._values: dict[Command, set[int | None]] = {}
        # "She said it" fits accept and foul, and the earlier wins.
        first = Command.ACCEPT if context.missed or context.in_round else Command.FOUL
        leading = (Command.LET_STAND if context.missed else None, first)
        for option in sorted(context.options, key=lambda each: [each.command is not one for one in leading]):
            if own := kinds(option, addressed=addressed, in_round=context.in_round):
                counting.setdefault(option.command, own)
                self._values.setdefault(option.command, set()).add(option.value)
        # While people guess, "he said the word" rules nothing, but it may follow "foul".
        beside = (TemplateKind.REMARKS, *[TemplateKind.SURE, TemplateKind.ANSWERS] * self.guessing)
        self._giving = self._templates(counting)
        self._beside = self._templates(dict.fromkeys(counting, beside))

    def _templates(
        self, wanted: Mapping[Command, Sequence[TemplateKind]]
    ) -> list[tuple[Command, TemplateKind, Template]]:
        found = ((each, kind, wordings(self.language, each, kind)) for each, own in wanted.items() for kind in own)
        return [each for each in found if self._matcher.may_match(each[2])]

    def of(self, said: Sequence[Token]) -> "Parser":
        """For other words, said in the same way."""
        return Parser(self.language, said, self.context, self.addressed, self._confused)

    @cached_property
    def parts(self) -> tuple[SentencePart, ...]:
        """Other talk comes in whole clauses."""
        return self._cheapest(self._other_clause)

    @cached_property
    def scraps(self) -> tuple[SentencePart, ...]:
        """Any word may be left over."""
        return self._cheapest(lambda place: [SentencePart(PartRole.OTHER, place, place + 1, _LEFT_OVER)])

    def _cheapest(self, other: Callable[[int], list[SentencePart]]) -> tuple[SentencePart, ...]:
        best: dict[int, tuple[float, tuple[SentencePart, ...]]] = {0: (0.0, ())}
        for place in range(len(self.said)):
            if place in best:
                cost, before = best[place]
                if place not in self._found:
                    self._found[place] = list(self._parts_from(place))
                for part in (*self._found[place], *other(place)):
                    if part.end not in best or cost + part.cost < best[part.end][0] - 1e-9:
                        best[part.end] = (cost + part.cost, (*before, part))
        return best[len(self.said)][1]

    def ends(self, templates: tuple[str, ...], place: int) -> dict[int, float]:
        """Where these templates end, from this place on, and at what cost."""
        found = self._matcher.matches(compiled(self.language, templates), place)
        exact = (match for match in found if not match.values(MISHEARD))
        return {match.end: match.cost for match in sorted(exact, key=lambda match: -match.cost)} if found else {}

    def cues(self) -> list[SentencePart]:
        """The words, anywhere, that hint at one of the questions."""
        cued = self._templates(dict.fromkeys(self._values, (TemplateKind.CUES,)))
        found = (
            self._command(command, kind, place, match)
            for command, kind, template in cued
            for place in range(len(self.said))
            for match in self._matcher.matches(template, place)
        )
        return [part for part in found if part and not part.misheard]

    def has_asked_for(self, command: Command) -> bool:
        """Whether it answers a question of the set-up, so that other talk beside it is no reason for doubt."""
        return any(option.main and option.eager and option.command is command for option in self.context.options)

    def allows(self, command: Command) -> bool:
        return any(option.command is command for option in self.context.options)

    def awaits(self, command: Command) -> bool:
        return any(option.main and option.command is command for option in self.context.options)

    def is_strange(self, place: int) -> bool:
        """Whether a word is in no template and in no name, and is not what a number counts: "five beers"."""
        return self.is_unknown(place) and not self.follows_number(place)

    def is_unknown(self, place: int) -> bool:
        token = self.said[place]
        return not (token.number is not None or token.key in everyday_words(self.language) or self._names_from(place))

    def follows_number(self, place: int) -> bool:
        return not self.said[place].starts_clause and self.is_number(place - 1)

    def is_number(self, place: int) -> bool:
        return self.said[place].number is not None or self.said[place].key in numbers(self.language)

    def _names_from(self, place: int) -> bool:
        return self.begins("{side}", place)

    def begins(self, template: str, place: int) -> bool:
        return bool(self._matcher.matches(compiled(self.language, (template,)), place))

    def is_among(self, place: int, *words: str) -> bool:
        return self.said[place].key in keys_of(self.language, *words)

    def clause(self, part: SentencePart) -> range:
        """The words of the clause that the part is in."""
        start = next(place for place in range(part.start, -1, -1) if self.said[place].starts_clause)
        return range(start, clause_end(self.said, part.end - 1))

    def _parts_from(self, place: int) -> Iterator[SentencePart]:
        fillers = self.ends(self.language.talk.fillers, place) | dict.fromkeys(self._skips.get(place, ()), 0.0)
        if not self.follows_number(place):  # "four, guys" is a deck, and "four guys" is not
            fillers |= self.ends(self.language.talk.people, place)
        asides = self.ends(self.language.talk.asides, place)
        if not self.guessing:
            asides |= self.ends(self.language.talk.prefaces, place)
        found = [
            *self._commands(place, {*fillers, *asides}),
            *(SentencePart(PartRole.FILLER, place, end, _ASIDE + cost) for end, cost in fillers.items()),
            *(SentencePart(PartRole.ASIDE, place, end, _ASIDE + cost) for end, cost in asides.items()),
            *self._remarks(place),
        ]
        for part in found:
            if self._keeps_denials(part):
                commas = sum(token.ends_clause for token in self.said[place : part.end - 1])
                yield replace(part, cost=part.cost + _COMMA * commas)

    def _other_clause(self, place: int) -> list[SentencePart]:
        end = clause_end(self.said, place)
        other = SentencePart(PartRole.OTHER, place, end, _OTHER + _OTHER_WORD * (end - place))
        return [other] * self.said[place].starts_clause

    def _keeps_denials(self, part: SentencePart) -> bool:
        """A part is not cut off from a denial of it, and takes in none that a comma sets apart: "no, foul"."""
        said, denials = self.said, keys_of(self.language, self.language.talk.denials)
        for place in range(part.start, part.end - 1):
            until = min(max(self._skips.get(place + 1, [place + 1])), part.end - 1)
            if said[place].key in denials and any(token.ends_clause for token in said[place:until]):
                return False
        if part.end == len(said) or not denies(self.language, said[part.end - 1], said[part.end].key):
            return True
        return self.is_among(part.end - 1, self.language.talk.interjections) and self._names_from(part.end)

    def _commands(self, place: int, aside_ends: set[int]) -> list[SentencePart]:
        found = [
            replace(part, slight=match.end in aside_ends)
            for command, kind, template in self._giving
            for match in self._matcher.matches(template, place)
            if (part := self._command(command, kind, place, match))
        ]
        return [self._unless_rivalled(part, found) for part in found]

    def _command(self, command: Command, kind: TemplateKind, place: int, match: Match) -> SentencePart | None:
        misheard, loose = bool(match.values(MISHEARD)), _is_loose(match)
        if misheard and (loose or (self.guessing and kind is not TemplateKind.WAYS)):
            return None
        overheard = kind in (TemplateKind.AFTER_HOST, TemplateKind.UNSURE) and not self.addressed
        if overheard and (loose or misheard):
            return None
        if not (found := readings(command, match, self.context.teams)):
            return None
        intent, allowed = found[0], self._values[command]
        if not (None in allowed or intent.value in allowed or intent.command is not command):
            return None
        return SentencePart(
            PartRole.COMMAND,
            place,
            match.end,
            _COMMAND + match.cost + _UNSURE * (kind is TemplateKind.UNSURE),
            intent,
            match.end - place >= _SURE_FROM.get(kind, math.inf) and not (misheard or overheard),
            loose,
            misheard,
            doubtful=(kind is TemplateKind.UNSURE and not self.awaits(command)) or is_doubtful(match),
            rivals=tuple(found[1:]),
            unread=_unread(match),
        )

    def _unless_rivalled(self, part: SentencePart, others: Sequence[SentencePart]) -> SentencePart:
        """A name that is also a number or a command, as "Juan" or "Nobody" may be, claims for no team."""
        meanings = {other.intent for other in others if other.end == part.end and not other.loose}
        claims = {intent for intent in meanings if intent and intent.command in (Command.CLAIM, Command.UNCLEAR_CLAIM)}
        if not claims or len(meanings) == 1 or part.loose:
            return part
        if self._names_from(part.start):
            if len(claims) == 1 and meanings - claims == {Intent(Command.ACCEPT)} and part.end - part.start > 1:
                return replace(part, intent=claims.pop())  # "Bob got it" says both
            return replace(part, intent=Intent(Command.UNCLEAR_CLAIM))
        return part

    def _remarks(self, place: int) -> Iterator[SentencePart]:
        supported: dict[int, set[Command]] = {}
        costs: dict[int, float] = {}
        unread: dict[int, tuple[int, ...]] = {}
        for command, _, template in self._beside:
            for match in self._matcher.matches(template, place):
                if not match.values(MISHEARD):
                    supported.setdefault(match.end, set()).add(command)
                    cost = _OTHER_WORD * (match.end - place) if _is_loose(match) else match.cost
                    if cost < costs.get(match.end, math.inf):
                        costs[match.end], unread[match.end] = cost, _unread(match)
        for end, commands in supported.items():
            cost, supports = _REMARK + costs[end], frozenset(commands)
            yield SentencePart(PartRole.REMARK, place, end, cost, supports=supports, unread=unread[end])


def _is_loose(match: Match) -> bool:
    return any(field in WILDCARDS for field, _ in match.fields)


def _unread(match: Match) -> tuple[int, ...]:
    return tuple(place for field, places in match.fields if field in WILDCARDS for place in places)


def _skips(language: Language, said: Sequence[Token], skipped: tuple[str, ...]) -> dict[int, list[int]]:
    """The stretches that a template may pass over, as their ends by their start."""
    literal, template = (
        Matcher(said, [frozenset()] * len(said), {}, lambda slot, place: ()),
        compiled(language, skipped),
    )
    found = {place: [match.end for match in literal.matches(template, place)] for place in range(len(said))}
    return {place: ends for place, ends in found.items() if ends}
