"""Fills the templates' slots: numbers, names and stretches of any words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from voice_host.game.pieces import Player, PlayerId, Team
from voice_host.words import names
from voice_host.words.language import Language
from voice_host.words.names import Closeness, Mention
from voice_host.words.new_names import NewName, as_written, listed_name, new_names, two_namesakes, undeclined
from voice_host.words.normalising import plain
from voice_host.words.phrasebook import everyday_words, homophones, keys_of, numbers
from voice_host.words.templates import MISHEARD_COST
from voice_host.words.tokens import Token, clause_end

WILDCARDS = ("start", "some", "rest", "anything", "clause")
_WILDCARD_COST, _NEW_NAME_COST = 1.5, 0.4  # for each word
_UNCLEAR_COST, _LONGER_NAME = 0.3, 0.01  # with a Mary, a Jane and a Mary Jane, "Mary Jane" is one
_SOME, _LONGEST_TITLE, _LIST = 3, 5, 3

_Fillings = Iterator[tuple[int, float, Any]]


@dataclass(frozen=True)
class Meant:
    """Those whom a name may mean: as players, or else for their teams."""

    mentions: tuple[Mention, ...]
    as_player: bool

    @property
    def choices(self) -> list[Player | int | None]:
        return list(dict.fromkeys(each.player if self.as_player else each.team for each in self.mentions))

    @property
    def doubtful(self) -> bool:
        return all(each.closeness is Closeness.NICKNAME for each in self.mentions)


@dataclass(frozen=True)
class Names:
    texts: tuple[str, ...]
    doubtful: bool = False  # they may be other words: "add tequila"
    is_side: bool = False


class Slots:
    def __init__(
        self,
        language: Language,
        said: Sequence[Token],
        teams: tuple[Team, ...],
        addressed: bool,
        confused: Closeness,
        demonstrator: PlayerId | None = None,
    ) -> None:
        """Names that are as close as `confused` cannot be told apart in this text."""
        self._language, self._said, self._teams = language, said, teams
        self._addressed, self._confused, self._demonstrator = addressed, confused, demonstrator
        self._mentioned: dict[int, list[Mention]] = {}

    def fill(self, slot: str, place: int) -> _Fillings:
        match slot:
            case "number":
                return self._number(place)
            case "team" | "player" | "object_player" | "side":
                return self._known_name(slot, place)
            case "demonstrator" | "guesser":
                return self._in_role(place, demonstrates=slot == "demonstrator")
            case "some_team":
                return self._some_team(place)
            case "mate":
                return self._mate(place)
            case "name" | "object_name":
                return self._new_name(place, declined=slot == "object_name")
            case "last_word":  # "it's me, Marta" is one, and "it's me, Marta and Tom" are three
                return (each for each in self._new_name(place, declined=False) if each[0] == len(self._said))
            case "names" | "teammates":
                return self._list_of_names(place, side=slot == "teammates")
            case "pair":
                is_pair = place + 1 < len(self._said) and self._is_pairing(place + 1)
                return self._list_of_names(place, side=True) if is_pair else iter(())
            case "relation":
                return self._relation(place)
            case "absent":
                return ((end, cost, name.texts[0]) for end, cost, name in self._new_name(place, declined=False))
            case "side_name":
                return self._side_name(place)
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
        by_end: dict[int, list[Mention]] = {}
        for mention in self._mentions(place):
            if slot == "side" or (slot == "team") == (mention.player is None):
                by_end.setdefault(mention.end, []).append(mention)
        for end, found in by_end.items():
            if slot == "object_player":  # after a verb "Aleksandra" is Aleksander, since her own name would decline
                word = plain(names.nominative(self._language, self._said[place].written))
                own = [each for each in found if each.player and word in plain(each.player.name).split()]
                found = own or found
            if len(found) > 1 and all(each.closeness is Closeness.FORM for each in found):
                found = [each for each in found if self._is_regular(each)] or found
            closest = min(mention.closeness for mention in found)
            limit = max(closest, self._confused) if slot == "side" else closest
            close = [mention for mention in found if mention.closeness <= limit]
            whole = any(mention.whole and mention.closeness == closest for mention in close)
            meant = Meant(tuple(mention for mention in close if mention.whole or not whole), slot.endswith("player"))
            cost = MISHEARD_COST * (closest >= Closeness.SOUND) - _LONGER_NAME * (end - place - 1)
            yield end, cost + _UNCLEAR_COST * (len(meant.choices) > 1), meant
            for longer, team in self._their_team(end) if meant.as_player else ():
                if members := tuple(mention for mention in close if mention.team == team):
                    yield longer, cost + _NEW_NAME_COST / 2, Meant(members, True)

        if slot.endswith("player"):
            yield from self._after_their_team(place)

    def _after_their_team(self, place: int) -> _Fillings:
        """As in "the Owls' Tom"."""
        for team in self._mentions(place):
            if team.player is None and self._said[team.end - 1].after.startswith("' "):
                members = (each for each in self._mentions(team.end) if each.player and each.team == team.team)
                yield from ((each.end, _NEW_NAME_COST / 2, Meant((each,), True)) for each in members)

    def _is_regular(self, mention: Mention) -> bool:
        words = (mention.player or self._teams[mention.team]).name.split()
        return any(self._said[mention.end - 1].written.casefold() in names.declined(self._language, w) for w in words)

    def _in_role(self, place: int, demonstrates: bool) -> _Fillings:
        """Where the Demonstrator is not known, a name fits both roles."""
        for end, cost, meant in self._known_name("side", place):
            roles = {bool(each.player and each.player.id == self._demonstrator) for each in meant.mentions}
            if self._demonstrator is None or demonstrates in roles:
                yield end, cost, meant

    def _some_team(self, place: int) -> _Fillings:
        """The host cannot tell who "we" are, so each team is a reading."""
        if self._teams and self._said[place].key in keys_of(self._language, self._language.talk.some_team):
            each = (Mention(place + 1, team, None, Closeness.SPELLING, True) for team in range(len(self._teams)))
            yield place + 1, _UNCLEAR_COST, Meant(tuple(each), False)

    def _mate(self, place: int) -> _Fillings:
        """One of a side, known or not."""
        if (found := self._listed(place, with_commas=True, side=True)) and found.sureness == 1:
            yield found.end, _NEW_NAME_COST, Names((found.text,))

    def _mentions(self, place: int) -> list[Mention]:
        if place not in self._mentioned:
            found = list(names.mentions(self._language, self._teams, self._said, place))
            # The "Uncle" of "Uncle Tom" is no name by itself, or that would be two people.
            longest = max((each.end for each in found if each.closeness <= Closeness.FORM), default=0)
            self._mentioned[place] = [each for each in found if each.whole or each.end >= longest]
        return self._mentioned[place]

    def _their_team(self, place: int) -> Iterator[tuple[int, int]]:
        """The end of "from the Foxes", and the team's place."""
        belonging, start = keys_of(self._language, self._language.talk.belonging), place
        while place < len(self._said) and self._said[place].key in belonging:
            place += 1
        if start < place < len(self._said):
            yield from ((each.end, each.team) for each in self._mentions(place) if each.player is None)

    def _new_name(self, place: int, declined: bool) -> _Fillings:
        """After "host, add" any strange word may be a name. In "host, taxi's here" it must look like one."""
        for end, name, sureness in () if self._names_a_team(place) else new_names(self._language, self._said, place):
            if sureness == 1 or (self._addressed and (sureness or (declined and end == place + 1))):
                name = names.nominative(self._language, name) if declined else name
                yield end, _NEW_NAME_COST, Names((name,), doubtful=sureness < 1)

    def _names_a_team(self, place: int) -> bool:
        close = (each for each in self._mentions(place) if each.whole and each.closeness <= Closeness.FORM)
        return any(each.player is None and len(self._teams[each.team].players) > 1 for each in close)

    def _relation(self, place: int) -> _Fillings:
        """As in "my wife"."""
        found = listed_name(self._language, self._said, place, with_commas=True)
        if found and not found.text and found.end > place + 1:
            yield found.end, 0.0, None

    def _list_of_names(self, place: int, side: bool) -> _Fillings:
        """Nothing but the words themselves says that they are names, so most of them must look it."""
        language, said = self._language, self._said
        joining = keys_of(language, language.talk.joining)
        with_commas = any(token.ends_clause for token in said[place:-1])
        no_capitals = all(token.written == token.written.lower() for token in said)
        listed: list[str] = []
        paired = False
        sure, parted, alone = 0.0, 0, place == 0 or said[place - 1].key in joining or not said[place].starts_clause
        while place < len(said):
            twice = two_namesakes(language, said, place)
            if not (found := twice or self._listed(place, with_commas, side)):
                return
            place, name, sureness = found
            listed += [name] * (2 if twice else 1)
            sure += sureness * (2 if twice else 1)
            # Once one player is named, the host is asking for the others.
            likely = sure >= len(listed) / 2 if self._addressed or self._teams else sure > len(listed) / 2
            is_list = parted >= _LIST - 1 and (no_capitals or self._addressed)
            is_named = side or len(listed) > 1 or (alone and name)  # "Cheers, Tom" names no player
            if is_list or (likely and is_named):
                doubtful = sure <= len(listed) / 2 and not (side or (is_list and (sure or len(listed) > _LIST)))
                yield place, _NEW_NAME_COST, Names(tuple(listed), doubtful, side)
            if paired and place + 2 < len(said) and said[place - 1].ends_clause and self._is_pairing(place + 2):
                return  # "Ola z Janem, a Iga z Kubą" are two sides
            paired = place < len(said) and self._is_pairing(place)
            joined = place < len(said) and (said[place].key in joining or self._is_pairing(place))
            parted += joined or said[place - 1].ends_clause
            place += joined
            while place < len(said) - 1 and said[place].key in keys_of(language, language.talk.next_in_list):
                place += 1

    def _is_pairing(self, place: int) -> bool:
        """The "z" of "Ania z Bartkiem", unlike that of "Ania z Krakowa"."""
        said, pairing = self._said, keys_of(self._language, self._language.talk.pairing)
        is_joint = said[place].key in pairing and not said[place].ends_clause
        return is_joint and names.usual_name(self._language, said[place + 1].written) is not None

    def _listed(self, place: int, with_commas: bool, side: bool) -> NewName | None:
        """A side may hold those who are known already, in any case."""
        found = None if self._names_a_team(place) else listed_name(self._language, self._said, place, with_commas)
        for end, _, meant in self._known_name("player", place) if side else ():
            if len(meant.choices) == 1 and not meant.doubtful and (not found or end >= found.end):
                return NewName(end, meant.mentions[0].player.name, 1.0)
        follows = place > 0 and not self._said[place].starts_clause  # only then can it be in another case
        return found._replace(text=undeclined(self._language, found.text)) if found and follows else found

    def _side_name(self, place: int) -> _Fillings:
        """One or two words that no template knows, and that are nobody's name."""
        known = everyday_words(self._language)
        for end, token in enumerate(self._said[place : place + 2], place + 1):
            if token.key in known or token.number is not None or names.usual_name(self._language, token.written):
                return
            yield end, _NEW_NAME_COST, as_written(self._said[place:end])

    def _title(self, place: int) -> _Fillings:
        stop, closing = clause_end(self._said, place), keys_of(self._language, self._language.talk.after_title)
        end = next((each for each in range(place + 1, stop) if self._said[each].key in closing), stop)
        if end - place <= _LONGEST_TITLE and self._unguarded(place, end) == end:
            yield end, _NEW_NAME_COST * (end - place + 1), Names((as_written(self._said[place:end]),))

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
            yield from ((each, _WILDCARD_COST * (each - place), range(place, each)) for each in ends)

    def _unguarded(self, place: int, end: int) -> int:
        guards = keys_of(self._language, self._language.talk.denials, self._language.talk.conditions)
        return next((each for each in range(place, end) if self._said[each].key in guards), end)
