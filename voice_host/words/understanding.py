"""What can be said in each state, and what an utterance means while the sand runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from voice_host.game.pieces import DECKS, Colour, Phrase, State, Strictness, Team
from voice_host.words.commands import Option, command, find_command, number_ways
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.matching import Guesses

Verdict = Literal["guess", "accept", "foul", "none"]

_ALWAYS = ("repeat", "help", "rules", "louder", "quieter", "quit")
_IN_GAME = ("pause", "score", "time", *_ALWAYS)
# For each state: the answers that the host waits for, and what else it can be told.
_COMMANDS: dict[State, tuple[tuple[str, ...], tuple[str, ...]]] = {
    State.SETUP: ((), ("undo", "pause", *_ALWAYS)),
    State.CHOOSING_DECK: ((), ("hint", "next_player", "undo", *_IN_GAME)),
    State.CHOOSING_PHRASE: ((), ("undo", "show_card", *_IN_GAME)),
    State.MEMORISING: (("ready",), ("undo", "show_card", *_IN_GAME)),
    State.SHOWING: (("ready",), ("undo", "show_card", *_IN_GAME)),
    State.PERFORMING: (("accept", "foul", "give_up"), ("show_card", *_IN_GAME)),
    State.CONFIRMING: (("accept", "foul", "reject"), _IN_GAME),
    State.CLAIMING: (("nobody", "foul", "reject"), _IN_GAME),
    State.PAUSED: (("resume",), ("score", "time", *_ALWAYS)),
    State.FINISHED: (("play_again",), ("undo", "score", *_ALWAYS)),
}


def options(
    language: Language,
    state: State,
    *,
    decks: Sequence[int] = DECKS,
    teams: Sequence[Team] = (),
    barred: int | None = None,
) -> list[Option]:
    """`decks` are those with cards in them. `barred` is the team that may not claim the round."""
    awaited, others = _COMMANDS[state]
    # Any word can be a guess, so while the sand runs the other commands need "host".
    found = [command(language, name, main=True) for name in awaited if name in language.data["commands"]]
    found += [
        command(language, name, needs_host=state is State.PERFORMING)
        for name in others
        if name in language.data["commands"]
    ]
    if state is State.CHOOSING_DECK:
        return [replace(_numbered(language, "deck", deck), offered=deck in decks) for deck in DECKS] + found
    if state is State.CHOOSING_PHRASE:
        return [_numbered(language, "phrase", number) for number in range(1, len(Colour) + 1)] + found
    if state is State.CLAIMING:
        claims = [replace(_claim(language, teams, index), offered=index != barred) for index in range(len(teams))]
        return found[: len(awaited)] + claims + found[len(awaited) :]
    return found


def expect(
    offered: Sequence[Option],
    phrase: Phrase | None = None,
    strictness: Strictness = Strictness.NORMAL,
    serial: int = 0,
    upcoming: Phrase | None = None,
) -> Expectation:
    return Expectation(
        commands=tuple(option.ways for option in offered if not option.needs_host),
        after_host=tuple(option.ways for option in offered),
        phrase=phrase,
        upcoming=upcoming,
        strictness=strictness,
        serial=serial,
    )


def expectation(
    language: Language,
    state: State,
    phrase: Phrase | None = None,
    strictness: Strictness = Strictness.NORMAL,
    serial: int = 0,
) -> Expectation:
    """What the host listens for in a state, where no names are involved."""
    return expect(options(language, state), phrase, strictness, serial)


def in_round(language: Language, guesses: Guesses, text: str, guess: bool = False) -> Verdict:
    """What an utterance does to a round in `performing`. A match with the phrase beats a command."""
    if guesses.hear(text) or guess:
        return "guess"
    option = find_command(language, text, options(language, State.PERFORMING))
    if option and option.command == "accept":
        return "accept"
    return "foul" if option and option.command == "foul" else "none"


def _numbered(language: Language, kind: str, number: int) -> Option:
    return Option(kind, number_ways(language, kind, number), number, main=True)


def _claim(language: Language, teams: Sequence[Team], index: int) -> Option:
    team = teams[index]
    names = dict.fromkeys((team.name, *team.players))
    ways = [frame.format(name) for frame in language.data["numbers"]["named"] for name in names]
    return Option("claim", (*ways, *number_ways(language, "claim", index + 1)), index, main=True)
