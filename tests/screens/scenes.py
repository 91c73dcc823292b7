"""Scenes built by hand, for the tests that need no game behind them."""

import time
from dataclasses import replace

from tests.support.teams import make_team, player
from voice_host.game.pieces import Agreement, Board, Colour, Mode, Outcome, State
from voice_host.messages.scene import Button, Played, Printed, Sand, Scene, Secret, Step, Turn
from voice_host.words.language import load_language

PHRASE = "zeppelin hangar"
TEAMS = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Cy", "Di")))
BOARD = Board(tuple(list(Colour)[index * 5 % 6] for index in range(49)))

RULING = tuple(Button(command, command, main=True) for command in ("accept", "foul", "reject"))
ANSWERS = {
    State.CHOOSING_DECK: tuple(Button("deck", str(deck), deck, main=True) for deck in (3, 4, 5)),
    State.CHOOSING_PHRASE: tuple(Button("phrase", str(number), number, main=True) for number in range(1, 7)),
    State.MEMORISING: (Button("ready", "ready", main=True),),
    State.SHOWING: (Button("ready", "ready", main=True),),
    State.PERFORMING: (*RULING[:2], Button("give_up", "give up", main=True)),
    State.CONFIRMING: RULING,
    State.CLAIMING: (
        *(Button("claim", team.name, index, main=True) for index, team in enumerate(TEAMS)),
        Button("nobody", "nobody", main=True),
        *RULING[1:],
    ),
    State.PAUSED: (Button("resume", "resume", main=True),),
    State.FINISHED: (Button("play_again", "play again", main=True),),
}
ALWAYS = tuple(Button(command, command) for command in ("undo", "show_card", "quit"))


def secret(*texts, mode=Mode.DRAW, open=False, **changes):
    """Shown to everyone who could ever see it, which is the hardest case for `view`."""
    phrases = tuple(Printed(text, mode, open) for text in texts or [PHRASE])
    return replace(Secret(phrases, on_card_window=True, for_demonstrator=True, for_judges=True), **changes)


def scene(state, *, mode=Mode.DRAW, open=False, serial=1, **changes):
    """Ann of the Owls demonstrates."""
    has_card = state not in (State.SETUP, State.CHOOSING_DECK, State.FINISHED)
    deck = 4 if has_card else None
    texts = [f"{PHRASE} {number}" for number in range(6)] if state is State.CHOOSING_PHRASE else []
    built = Scene(
        at=time.monotonic(),
        step=list(State).index(state),
        state=state,
        board=BOARD,
        agreement=Agreement(),
        teams=TEAMS,
        positions=(0, 0),
        turn=None if state is State.SETUP else Turn(serial, TEAMS[0].id, player("Ann"), mode, deck, open, None),
        secret=secret(*texts, mode=mode, open=open) if has_card else None,
        sand=Sand(60, running=state is State.PERFORMING) if has_card else None,
        buttons=ANSWERS.get(state, ()) + ALWAYS,
        changeable=not has_card,
        admitting=not has_card,
    )
    return replace(built, **changes)


def played(phrase="lighthouse", steps=((0, 0, 4, False),), teams=TEAMS, **changes):
    """A step begins with its team's place among the `teams`."""
    steps = tuple(Step(teams[place].id, *rest) for place, *rest in steps)
    built = Played(1, phrase, Mode.DRAW, 4, False, teams[0].id, "Ann", Outcome.GUESSED, 21.0, steps)
    return replace(built, **changes)


def strings(code):
    return load_language(code).screens
