"""What each state says, how long it lasts, and what can be said in it."""

from collections.abc import Callable
from dataclasses import dataclass

from voice_host.game.pieces import State
from voice_host.host.answers import ABOUT_THE_GAME, AT_ANY_TIME
from voice_host.host.prompts import MANNER, Prompts
from voice_host.messages.intents import Command

C = Command


@dataclass(frozen=True)
class StateEntry:
    prompt: Callable[[Prompts], list[str]]
    awaited: tuple[Command, ...] = ()  # the answers to the prompt
    also: tuple[Command, ...] = ()
    at_times: tuple[Command, ...] = ()  # only while `Rounds.timely` names them
    limit: float | None = None  # seconds from the end of the prompt until the state ends by itself
    changes: bool = True  # of players, pawns or time can be asked for


IN_ROUND = (State.PERFORMING, State.CONFIRMING)
# They leave the game, and a question of the host's, as they are.
HARMLESS = (*ABOUT_THE_GAME, *AT_ANY_TIME, *MANNER)

_ALWAYS = (*AT_ANY_TIME, *MANNER, C.QUIT)
_IN_GAME = (*ABOUT_THE_GAME, *_ALWAYS)
_BREAK = (C.PAUSE, C.WAIT)
_CONTRADICTIONS = (C.ACCEPT, C.FOUL, C.REJECT)

STATES = {
    State.SETUP: StateEntry(Prompts.setup, also=(C.UNDO, *_BREAK, *_ALWAYS), changes=False),
    State.CHOOSING_DECK: StateEntry(
        Prompts.choosing_deck,
        awaited=(C.DECK,),
        also=(C.HINT, C.NEXT_PLAYER, C.UNDO, *_BREAK, *_IN_GAME),
        at_times=_CONTRADICTIONS,
    ),
    State.CHOOSING_PHRASE: StateEntry(
        Prompts.choosing_phrase,
        awaited=(C.PHRASE,),
        also=(C.NEW_CARD, C.UNDO, C.SHOW_CARD, *_BREAK, *_IN_GAME),
    ),
    State.MEMORISING: StateEntry(
        Prompts.memorising,
        awaited=(C.READY,),
        also=(C.NEW_CARD, C.UNDO, C.SHOW_CARD, *_BREAK, *_IN_GAME),
        limit=10.0,
    ),
    State.SHOWING: StateEntry(
        Prompts.showing,
        awaited=(C.READY,),
        also=(C.UNDO, C.SHOW_CARD, *_BREAK, *_IN_GAME),
        limit=5.0,
    ),
    State.PERFORMING: StateEntry(
        Prompts.performing,
        awaited=(C.ACCEPT, C.FOUL, C.GIVE_UP),
        also=(C.SHOW_CARD, *_BREAK, *_IN_GAME),
        at_times=(C.READY,),
        changes=False,
    ),
    State.CONFIRMING: StateEntry(
        Prompts.confirming,
        awaited=(C.ACCEPT, C.FOUL, C.REJECT),
        also=(C.PROTEST, C.UNDO, C.PAUSE, *_IN_GAME),
        at_times=(C.LET_STAND, C.YES),
        limit=3.0,
        changes=False,
    ),
    State.CLAIMING: StateEntry(
        Prompts.claiming,
        awaited=(C.NOBODY, C.FOUL, C.REJECT, C.CLAIM),
        also=(C.UNCLEAR_CLAIM, *_BREAK, *_IN_GAME),
    ),
    State.PAUSED: StateEntry(Prompts.paused, awaited=(C.RESUME,), also=_IN_GAME),
    State.FINISHED: StateEntry(
        Prompts.finished,
        awaited=(C.PLAY_AGAIN,),
        also=(C.UNDO, *_IN_GAME),
        at_times=_CONTRADICTIONS,
    ),
}
