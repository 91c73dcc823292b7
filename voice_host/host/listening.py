"""What may be said in a state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_host.game.pieces import DECKS, Colour, State, Team
from voice_host.host.answers import UNLISTED
from voice_host.host.responses import Question
from voice_host.host.states import STATES
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Context, Option, claims, option
from voice_host.words.language import Language
from voice_host.words.understanding import understand

# Understood, but in no list and on no button, since another command there does the same.
_UNLISTED = frozenset({*UNLISTED, Command.WAIT, Command.UNCLEAR_CLAIM})


@dataclass(frozen=True)
class Circumstances:
    """What the state alone does not tell."""

    teams: tuple[Team, ...] = ()
    decks: tuple[int, ...] = DECKS  # that have cards
    barred: int | None = None  # the team that may not claim the round
    timely: tuple[Command, ...] = ()  # those of the state's `at_times` that count now
    unoffered: tuple[Command, ...] = ()
    party: tuple[Option, ...] = ()  # the set-up's answers, or the changes between turns
    called: bool = False  # "host" was said a moment ago
    missed: bool = False  # the outcome that is about to stand, or was taken back, is no points
    protested: bool = False
    question: Question | None = None


def context(language: Language, state: State, now: Circumstances = Circumstances()) -> Context:
    entry, in_round = STATES[state], state is State.PERFORMING
    needs_host = in_round  # any word can be a guess
    options = [each for command in entry.awaited for each in _answers(language, command, now)]
    options += [each for each in now.party if each.main]
    options += [
        option(language, command, main=now.protested, needs_host=needs_host, offered=command is Command.READY)
        for command in entry.at_times
        if command in now.timely
    ]
    options += [
        option(
            language, command, needs_host=needs_host, offered=command not in _UNLISTED and command not in now.unoffered
        )
        for command in entry.also
    ]
    options += [each for each in now.party if not each.main]
    if now.question:
        options = [
            *now.question.options,
            *(each if now.question.about else replace(each, main=False) for each in options),
        ]
    return Context(tuple(options), now.teams, in_round, called=now.called, missed=now.missed)


def allows(options: Sequence[Option], intent: Intent) -> bool:
    if intent == Intent(Command.CLAIM):  # of no team in particular
        return any(each.command is Command.CLAIM for each in options)
    return any(each.command is intent.command and each.value in (None, intent.value) for each in options)


@lru_cache(maxsize=4)
def without_number_names(language: Language, teams: tuple[Team, ...]) -> tuple[Team, ...]:
    """Once the host has asked for a team's number, "two" is that number, and no longer a player called Tu."""
    numbers = [option(language, Command.CLAIM, index) for index in range(len(teams))]
    nameless = Context((*numbers, *context(language, State.CLAIMING).options))

    def is_plain(name: str) -> bool:
        return understand(language, name, nameless) is None

    return tuple(
        Team(team.name if is_plain(team.name) else "", tuple(filter(is_plain, team.players))) for team in teams
    )


def _answers(language: Language, command: Command, now: Circumstances) -> list[Option]:
    match command:
        case Command.DECK:
            return [option(language, command, deck, main=True, offered=deck in now.decks) for deck in DECKS]
        case Command.PHRASE:
            return [option(language, command, number + 1, main=True) for number in range(len(Colour))]
        case Command.CLAIM:
            return [replace(claim, main=True) for claim in claims(language, now.teams, now.barred)]
    return [option(language, command, main=True)]
