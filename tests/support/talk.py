"""Situations at the table, and model-written utterances with what they mean there."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from voice_host.game.pieces import State, Team
from voice_host.host.listening import Circumstances, context
from voice_host.host.states import STATES
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, option
from voice_host.words.language import load_language
from voice_host.words.understanding import understand

TEAMS = {
    "en": (Team("Owls", ("Ann", "Bob")), Team("Foxes", ("Tom", "Priya"))),
    "pl": (Team("Sowy", ("Ania", "Bartek")), Team("Lisy", ("Ola", "Tomek"))),
}
CHANGES = (
    "join leave move_player swap rename move_pawn place_pawn hourglass pace strictness minutes last_round open_form"
)
# The answers to the set-up's questions, and to those that stand over a state.
ANSWERS = {
    "players": "players names same_as_last_time minutes",
    "strictness": "exact normal loose teams rename minutes",
    "pace": "short normal long minutes",
    "question": "yes no",
    "who": "player nobody",
}


class Row(NamedTuple):
    code: str
    situation: str
    said: str
    meant: list[str | None]  # any of these


@cache
def rows():
    """A heading names the language and the situation. A line has a meaning, or "-" for none, and ways to say it."""
    found = []
    for path in sorted((Path(__file__).parents[1] / "words" / "wordings").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                code, situation = line.strip("[]").split()
            elif line and not line.startswith("#"):
                meant, said = line.split(": ", 1)
                meanings = [None if each == "-" else each for each in meant.split(" or ")]
                found += [Row(code, situation, text, meanings) for text in said.split(" | ")]
    return found


@cache
def context_in(code, situation):
    language = load_language(code)
    if situation in ANSWERS:
        answers = tuple(option(language, Command(name), main=True) for name in ANSWERS[situation].split())
        teams = () if situation == "players" else TEAMS[code]
        return Context((*answers, *context(language, State.SETUP).options), teams)
    state = State(situation)
    changes = tuple(option(language, Command(name), needs_host=True) for name in CHANGES.split())
    timely = () if state is State.PERFORMING else STATES[state].at_times
    return context(language, state, Circumstances(TEAMS[code], timely=timely, party=changes * STATES[state].changes))


def written(intent):
    if not intent:
        return None
    team = None if intent.team is None else f"@{intent.team}"
    names = (f"+{name}" for name in intent.names)
    parts = (intent.command, intent.value, *intent.players, *names, team, intent.strictness, intent.topic)
    return " ".join(str(part) for part in parts if part is not None)


def meaning(code, situation, text):
    return written(understand(load_language(code), text, context_in(code, situation), spelled=True))
