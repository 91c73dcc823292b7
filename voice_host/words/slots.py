"""Fills the templates' slots: numbers, names and stretches of any words. Then makes an intent of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voice_host.game.pieces import Player, Strictness, Team, Teams
from voice_host.messages.intents import Command, Intent, Topic
from voice_host.words import names
from voice_host.words.language import Language
from voice_host.words.names import Closeness, Mention
from voice_host.words.phrasebook import homophones, keys_of, numbers
from voice_host.words.templates import MISHEARD, MISHEARD_COST, Match
from voice_host.words.tokens import Token, clause_end

WILDCARDS = ("start", "some", "rest", "anything", "clause")
_WILDCARD_COST, _NEW_NAME_COST = 1.5, 0.4  # for each word
_SOME, _LONGEST_TITLE, _LIST = 3, 5, 3
_UNITS = {"back": -1, "pairs": 2, "minutes": 60, "hours": 3600}
_UNUSED = ("other", MISHEARD, *WILDCARDS)

_Fillings = Iterator[tuple[int, float, Any]]


class Slots:
    def __init__(
        self, language: Language, said: Sequence[Token], teams: tuple[Team, ...], addressed: bool, confused: Closeness
    ) -> None:
        """Names that are as close as `confused` cannot be told apart in this text."""
        self._language, self._said, self._teams = language, said, teams
        self._addressed, self._confused = addressed, confused

    def fill(self, slot: str, place: int) -> _Fillings:
        match slot:
            case "number":
                return self._number(place)
            case "team" | "player" | "side":
                return self._known_name(slot, place)
            case "name" | "object_name":
                return self._new_name(place, declined=slot == "object_name")
            case "names":
                return self._list_of_names(place)
            case "title":
                return self._title(place)
            case _ if slot in WILDCARDS:
                return self._wildcard(slot, place)
        raise ValueError(f"a template has the unknown slot {{{slot}}}")

    def _number(self, place: int) -> _Fillings:
        values, first = numbers(self._language), self._said[place]
        if first.number is not None:
            yield place + 1, 0.0, first.number
            return
        for word in homophones(self._language, first) & values.keys():
            yield place + 1, MISHEARD_COST, values[word]
        total = 0
        for end, token in enumerate(self._said[place:], place + 1):
            value = values.get(token.key)
            if total and token.starts_clause:
                return
            if value == 100 and 0 < total < 10:
                total *= value
            elif value is not None and (not total or (total >= 20 and total % (10 if value < 10 else 100) == 0)):
                total += value
            elif total >= 100 and token.key in keys_of(self._language, self._language.talk.joining):
                continue
            else:
                return
            yield end, 0.0, total

    def _known_name(self, slot: str, place: int) -> _Fillings:
        """The value is the set of those who may be meant: players, and teams by their place."""
        by_end: dict[int, list[Mention]] = {}
        for mention in names.mentions(self._language, self._teams, self._said, place):
            if slot == "side" or (slot == "team") == (mention.player is None):
                by_end.setdefault(mention.end, []).append(mention)
        for end, found in by_end.items():
            closest = min(mention.closeness for mention in found)
            limit = max(closest, self._confused) if slot == "side" else closest
            close = [mention for mention in found if mention.closeness <= limit]
            whole = any(mention.whole and mention.closeness == closest for mention in close)
            close = [mention for mention in close if mention.whole or not whole]
            meant = frozenset(mention.player if slot == "player" else mention.team for mention in close)
            yield end, MISHEARD_COST * (closest is Closeness.SOUND), meant

    def _new_name(self, place: int, declined: bool) -> _Fillings:
        """After "host, add" any strange word is a name. In "host, taxi's here" it must look like one."""
        for end, name, sureness in names.new_names(self._language, self._said, place):
            if sureness == 1 or (self._addressed and (sureness or (declined and end == place + 1))):
                yield end, _NEW_NAME_COST, (names.nominative(self._language, name) if declined else name,)

    def _list_of_names(self, place: int) -> _Fillings:
        """Nothing but the words themselves says that they are names, so most of them must look it."""
        said, joining = self._said, keys_of(self._language, self._language.talk.joining)
        with_commas = any(token.ends_clause for token in said[place:-1])
        no_capitals = all(token.written == token.written.lower() for token in said)
        listed: list[str] = []
        sure, parted, alone = 0.0, 0, place == 0
        while place < len(said) and (found := list(names.new_names(self._language, said, place))):
            # Without commas, "Ann Bob Cleo" are three. With them, "Mary Jane" is one.
            place, name, sureness = max(found) if with_commas else min(found, key=lambda one: (len(one[1]) < 2, one))
            listed.append(name)
            sure += sureness
            # Once one player is named, the host is asking for the others.
            likely = sure >= len(listed) / 2 if self._addressed or self._teams else sure > len(listed) / 2
            is_list = parted >= _LIST - 1 and (no_capitals or self._addressed)
            if is_list or (likely and (alone or len(listed) > 1)):  # "Cheers, Tom" names no player
                yield place, _NEW_NAME_COST, tuple(listed)
            joined = place < len(said) and said[place].key in joining
            parted += joined or said[place - 1].ends_clause
            place += joined

    def _title(self, place: int) -> _Fillings:
        end = clause_end(self._said, place)
        if end - place <= _LONGEST_TITLE and self._unguarded(place, end) == end:
            yield end, _NEW_NAME_COST * (end - place + 1), (names.as_written(self._said[place:end]),)

    def _wildcard(self, slot: str, place: int) -> _Fillings:
        """Any words within one clause. Only `anything` and `clause` take in a "not" or an "if"."""
        end, opens = clause_end(self._said, place), self._said[place].starts_clause
        unguarded = self._unguarded(place, end)
        ends = {
            "start": range(place + 1, min(unguarded + 1, end)),
            "some": range(place + 1, min(unguarded, place + _SOME) + 1),
            "rest": range(end, unguarded + 1),
        }.get(slot, [end])
        if opens == (slot in ("start", "clause")):
            yield from ((each, _WILDCARD_COST * (each - place), None) for each in ends)

    def _unguarded(self, place: int, end: int) -> int:
        guards = keys_of(self._language, self._language.talk.denials, self._language.talk.conditions)
        return next((each for each in range(place, end) if self._said[each].key in guards), end)


def filled(command: Command, match: Match, present: Teams) -> Intent | None:
    """None where a name fits more than one, a team's number fits none, or a number is not whole."""
    fields = [(field, value) for field, value in match.fields if field not in _UNUSED]
    counted = [(field, value) for field, value in fields if isinstance(value, int | float)]
    amounts = [value * _UNITS.get(field, 1) for field, value in counted if field != "team"]
    amount = sum(amounts) / (_UNITS["minutes"] if command is Command.MINUTES else 1)
    meant = [value for _, value in fields if isinstance(value, frozenset)]
    teams = {one for each in meant for one in each if isinstance(one, int)}
    teams |= {int(value) - 1 for field, value in counted if field == "team"}
    if command is Command.CLAIM:
        teams |= {int(amount) - 1} if amounts else set()
        return Intent(command, teams.pop()) if len(teams) == 1 else Intent(Command.UNCLEAR_CLAIM)
    if command is Command.UNCLEAR_CLAIM:
        return Intent(command)
    if len(teams) > 1 or any(len(each) > 1 for each in meant) or amount != int(amount):
        return None
    if not teams <= set(range(len(present))):
        return None
    words: Mapping[str, str] = {field: value for field, value in fields if isinstance(value, str)}
    return Intent(
        command,
        int(amount) if amounts else None,
        present[teams.pop()].id if teams else None,
        players=tuple(one.id for each in meant for one in each if isinstance(one, Player)),
        names=tuple(name for _, value in fields if isinstance(value, tuple) for name in value),
        strictness=Strictness(words["strictness"]) if "strictness" in words else None,
        topic=Topic(words["topic"]) if "topic" in words else None,
    )
