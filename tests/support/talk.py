"""Situations at the table, and model-written utterances with what they mean there."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.teams import make_team
from voice_host.game.pieces import State
from voice_host.host.states import context_in as context
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, option
from voice_host.words.language import load_language
from voice_host.words.understanding import understand

TEAMS = {
    "en": (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Tom", "Priya"))),
    "pl": (make_team("Sowy", ("Ania", "Bartek")), make_team("Lisy", ("Ola", "Tomek"))),
}
# What counts in these states only at certain moments.
AT_TIMES = {"choosing_deck": "accept foul reject", "finished": "accept foul reject", "confirming": "let_stand yes"}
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
    usual = context(language, state, TEAMS[code])
    timely = tuple(option(language, Command(name), offered=False) for name in AT_TIMES.get(state, "").split())
    awaited = sum(each.main for each in usual.options)
    return replace(usual, options=(*usual.options[:awaited], *timely, *usual.options[awaited:]))


def written(intent, teams=(*TEAMS["en"], *TEAMS["pl"])):
    if not intent:
        return None
    team = next((f"@{place % 2}" for place, each in enumerate(teams) if each.id == intent.team), None)
    known = {player.id: player.name for each in teams for player in each.players}
    names = (f"+{name}" for name in intent.names)
    parts = (
        intent.command,
        intent.value,
        *map(known.get, intent.players),
        *names,
        team,
        intent.strictness,
        intent.topic,
    )
    return " ".join(str(part) for part in parts if part is not None)


def meaning(code, situation, text):
    return written(understand(load_language(code), text, context_in(code, situation), spelled=True))
