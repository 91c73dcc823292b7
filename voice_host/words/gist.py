"""Which way to play a sentence may be about, going by its key words alone. It is only ever asked about."""

from collections.abc import Iterator

from voice_host.game.pieces import Mode, Need, PlayerId
from voice_host.game.teams import MOST_IN_CLASS, MOST_PLAYERS, PAIR
from voice_host.messages.intents import Command, Intent
from voice_host.words.meaning import QUESTIONS, is_change, unsure
from voice_host.words.names import Closeness, mentions
from voice_host.words.parsing import Parser
from voice_host.words.slots import Slots
from voice_host.words.tokens import clause_end

C = Command
_MOST_OFFERED = 3
_AGES = range(2, 13)


def with_gist(parser: Parser, found: Intent | None) -> Intent | None:
    """A reading that the templates have `found` comes first, if it is of a change that they know better."""
    answered = found is not None and found.command is not C.NOT_UNDERSTOOD
    if not parser.said or (found and (any(found.names) or (answered and found.command not in QUESTIONS))):
        return found
    gist = [each for each in _Gist(parser).readings() if parser.allows(each.command)]
    known = list(found.readings if found else ())
    if not gist or (answered and gist[0].command in (C.NEED, C.PLAYERS, C.RED, C.MODES)):  # "may I talk as I draw?"
        return found
    if gist[0].command is C.LIST_THEMES:
        return gist[0]
    better = [each for each in known if is_change(each.command) and each.command not in (C.MODES, C.THEMES, C.PLAYERS)]
    return unsure(*list(dict.fromkeys([*better, *gist, *known]))[: max(_MOST_OFFERED, len(better))])


class _Gist:
    def __init__(self, parser: Parser) -> None:
        self._parser, self._talk = parser, parser.language.talk
        self._cues = {name: self._places(text) for name, text in self._talk.gists.items()}

    def readings(self) -> Iterator[Intent]:
        """The likeliest first. Most come both ways, and the host leaves out the way that would change nothing."""
        people = self._people()
        yield from self._of_the_card()
        yield from self._of_people(people)
        yield from self._of_the_table(people)
        yield from self._of_the_box()
        is_of_their_own = self._has("own", "written", "later", "invent")  # "keep only the animal cards" is not
        yield from self._of_own_cards() if is_of_their_own else ()
        yield from self._of_modes()
        yield from self._of_themes()
        yield from self._of_own_cards()
        if self._has("all") and self._has("back", "kinds"):
            yield from (Intent(each, picks=(("only", "all"),)) for each in (C.MODES, C.THEMES))

    def _of_the_card(self) -> Iterator[Intent]:
        if self._has("red", "not_red"):
            denied = self._has("not_red") or self._beside("against", self._cues["red"])
            yield Intent(C.RED, int(not denied))

    def _of_people(self, people: tuple[PlayerId, ...]) -> Iterator[Intent]:
        if not people:
            return
        needs = [need for need in (Need.CANNOT_SEE, Need.CANNOT_READ, Need.GUESS_ONLY, Need.CHILD) if self._has(need)]
        if (ages := [number for number in self._numbers() if number in _AGES]) and (needs or self._has("age")):
            yield Intent(C.NEED, ages[-1], players=people)
        for need in needs:
            ways = ("lacks", "has") if self._has(f"not_{need}") else ("has", "lacks")
            yield from (Intent(C.NEED, players=people, picks=((way, need.value),)) for way in ways)

    def _of_themes(self) -> Iterator[Intent]:
        named = self._named("theme")
        asks = self._has("asking") or ("?" in self._parser.said[-1].after and not named)
        if asks and (self._has("topics") or (named and self._has("on_offer"))):
            yield Intent(C.LIST_THEMES)
        elif named and (self._has("topics", "cards") or self._is_chosen(named)):
            yield from self._picked(C.THEMES, named)
        elif self._has("all") and self._has("topics"):
            yield Intent(C.THEMES, picks=(("only", "all"),))

    def _of_modes(self) -> Iterator[Intent]:
        if (named := self._named("mode")) and self._is_chosen(named):
            yield from self._picked(C.MODES, named)
        elif self._named("paper"):
            ways = ("without", "also") if self._has("against") else ("also", "without")
            yield from (Intent(C.MODES, picks=((way, Mode.DRAW.value),)) for way in ways)

    def _of_the_box(self) -> Iterator[Intent]:
        if self._has("box") or (self._has("cards") and self._has("yours")):
            yours = self._has("yours") and not self._beside("against", self._cues["yours"])
            box = not (yours or self._beside("against", self._cues["box"]))
            yield from (Intent(C.BOX, int(box)), Intent(C.BOX, int(not box)))

    def _of_own_cards(self) -> Iterator[Intent]:
        if self._has("keep") and self._has("cards", "own", "later", "them"):
            yield Intent(C.KEEP_CARDS, 0 if self._beside("against", self._cues["keep"]) else None)
        if (self._has("written") or (self._has("own") and self._has("cards"))) and self._has("against", "delete"):
            yield Intent(C.FORGET_CARDS)
        if self._has("write", "invent") and self._has("cards", "own"):
            yield Intent(C.WRITE_CARDS)
        if self._has("cards") and self._has("own"):
            yield from (Intent(C.BOX, 1), Intent(C.WRITE_CARDS))

    def _of_the_table(self, people: tuple[PlayerId, ...]) -> Iterator[Intent]:
        counts = [number for number in self._numbers() if PAIR <= number <= MOST_IN_CLASS]
        if counts and (self._has("class") or max(counts) > MOST_PLAYERS):
            yield Intent(C.PLAYERS, max(counts))
        elif self._has("pair"):
            yield Intent(C.PLAYERS, PAIR)
        if self._has(Need.CHILD) and self._has("cards", "all", "only") and not people:
            ways = ("lacks", "has") if self._has("not_child") else ("has", "lacks")
            yield from (Intent(C.NEED, picks=((way, Need.CHILD.value),)) for way in ways)

    def _picked(self, command: Command, named: dict[str, list[int]]) -> Iterator[Intent]:
        """The cue in a name's own clause counts before one elsewhere in the sentence."""
        cues = {"sole": "only", "against": "without", "back": "also", "only": "only"}
        if self._has("all") and self._has("back") and not self._beside("against", self._cues["all"]):
            yield Intent(command, picks=(("only", "all"),))
        near = {value: [way for cue, way in cues.items() if self._beside(cue, at)] for value, at in named.items()}
        if any(near.values()):
            shared = next(ways[0] for ways in near.values() if ways)
            yield Intent(command, picks=tuple(((ways or [shared])[0], value) for value, ways in near.items()))
        ways = dict.fromkeys([*(way for cue, way in cues.items() if self._has(cue)), "also", "only"])
        yield from (Intent(command, picks=tuple((way, value) for value in named)) for way in ways)

    def _is_chosen(self, named: dict[str, list[int]]) -> bool:
        """Whether anything is wanted of it in its own clause. People also just speak of food and work."""
        places = [place for own in named.values() for place in own]
        return any(self._beside(cue, places) for cue in ("against", "back", "only", "wanted"))

    def _places(self, template: str) -> list[int]:
        return [place for place in range(len(self._parser.said)) if self._parser.ends((template,), place)]

    def _has(self, *cues: str) -> bool:
        return any(self._cues[cue] for cue in cues)

    def _beside(self, cue: str, places: list[int]) -> bool:
        said = self._parser.said
        return any(clause_end(said, one) == clause_end(said, other) for one in self._cues[cue] for other in places)

    def _named(self, kind: str) -> dict[str, list[int]]:
        return {value: places for value, text in self._talk.lists[kind].items() if (places := self._places(text))}

    def _numbers(self) -> list[int]:
        parser, place, found = self._parser, 0, []
        slots = Slots(parser.language, parser.said, (), True, Closeness.FORM)
        while place < len(parser.said):
            whole = [(end, value) for end, cost, value in slots.fill("number", place) if not cost]
            place, value = max(whole, default=(place + 1, None))
            found += [] if value is None else [value]
        return found

    def _people(self) -> tuple[PlayerId, ...]:
        """The first who is named: any others are more often only spoken of."""
        parser = self._parser
        for place in range(len(parser.said)):
            found = mentions(parser.language, parser.context.teams, parser.said, place)
            named = {each.player.id for each in found if each.player and each.closeness < Closeness.SOUND}
            if len(named) == 1:
                return tuple(named)
        return ()
