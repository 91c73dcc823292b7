"""Pauses, whether the table asks for one or a part fails, and quitting."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game import machine
from voice_host.game.pieces import State
from voice_host.game.rules import Deed
from voice_host.host.evening import CARD_STATES, IN_ROUND, Evening, Move, Question, Stage
from voice_host.host.responses import asked, continued, replied, saved, told
from voice_host.host.timers import Timer
from voice_host.host.troubles import USABLE, noted
from voice_host.host.turn import rulings
from voice_host.host.undo import undo
from voice_host.host.voice import narration
from voice_host.messages.events import Condition, Health, Overslept, Part
from voice_host.messages.intents import Command, Intent

C = Command
_LONGEST_STALL = 5.0  # after a longer gap the table has looked away, and must say when it is back
_MID_ROUND = (*CARD_STATES, *IN_ROUND)  # a timer runs, or a card is out whose warning may have gone unheard


def _paused(e: Evening) -> Iterator[Move]:
    yield e.move(C.RESUME, lambda e, _: _resume(e), main=True)
    if e.play.between_turns and e.game.last_deed not in (None, Deed.RULING):
        yield e.move(C.UNDO, undo)


PAUSED = Stage(lambda e: [e.line("paused")], _paused, breaks=False)


def pausing(e: Evening) -> list[Move]:
    """To an outcome that is about to stand, "wait" is a protest. The set-up waits anyway, and goes on listening."""
    if e.state is State.SETUP:
        return [
            e.move(C.PAUSE, _take_a_break),
            e.move(C.WAIT, lambda e, _: replied(e, e.line("no_hurry")), offered=False),
        ]
    commands = (C.PAUSE,) if e.state is State.CONFIRMING else (C.PAUSE, C.WAIT)
    moves = [e.move(command, _take_a_break, offered=command is C.PAUSE) for command in commands]
    return [*moves, e.move(C.NOT_READY, _take_time, offered=False)] if e.state in CARD_STATES else moves


def quitting(e: Evening) -> Move:
    return e.move(C.QUIT, _ask_quit)


def health_changed(e: Evening, health: Health) -> Evening:
    was_out = health.part in e.troubles.current
    troubles, trouble = noted(e.troubles, health, e.now)
    news: list[str] = [e.line(trouble.line)] if trouble else []
    if trouble and trouble.stops_game and (troubles.awaited or e.state in _MID_ROUND):
        troubles = replace(troubles, awaited=troubles.awaited | {health.part})
    elif health.part in troubles.awaited and health.condition in USABLE:
        troubles = replace(troubles, awaited=troubles.awaited - {health.part})
        if not troubles.awaited:
            return _resume(replace(e, troubles=troubles), e.line("recovered"), *news)
    elif was_out and (health.part, health.condition) == (Part.RECOGNISER, Condition.WORKING):
        news = [e.line("hearing_now")] if troubles.listening else []
    e = replace(e, troubles=troubles)
    if troubles.awaited and e.state is not State.PAUSED:
        return _pause(replace(e, timers=e.timers.held_since(health.since or e.now)), *news, e.line("waiting"))
    return e if e.state is State.PERFORMING else told(e, *news)  # the screens show it; the round goes on


def overslept(e: Evening, gap: Overslept) -> Evening:
    e = replace(e, timers=replace(e.timers.held_since(gap.since), now=gap.now))
    return _pause(e, e.line("slept")) if gap.seconds > _LONGEST_STALL and e.state in _MID_ROUND else e


def left(e: Evening, intent: Intent | None = None) -> Evening:
    """An outcome that is about to stand does so now. The last words wait for the store's answer."""
    if e.play.phase is State.CONFIRMING and e.play.outcome:
        e = rulings.let_stand(replace(e, play=machine.resume(e.play)) if e.state is State.PAUSED else e)
    e = continued(replace(e, leaving=True))
    return saved(told(e, *narration.parting(e.lines, e.game))) if e.begun else told(e, e.line("goodbye"))


def _take_a_break(e: Evening, intent: Intent) -> Evening:
    return _pause(replace(e, lines=e.lines.after(e.lines.once("teach_pause"))))  # they know it


def _take_time(e: Evening, intent: Intent) -> Evening:
    """The card stays where it is. A mere "not yet" gets no reply, which would talk over the reader."""
    e = replace(e, timers=e.timers.without(Timer.LIMIT))
    key = "ask_phrase" if e.state is State.CHOOSING_PHRASE else "take_your_time"
    return e if intent.value == 0 and not intent.addressed else replied(e, e.line(key))


def _pause(e: Evening, *lines: str) -> Evening:
    return continued(replace(e, play=machine.pause(e.play)), *lines)


def _resume(e: Evening, *lines: str) -> Evening:
    return continued(replace(e, play=machine.resume(e.play), troubles=replace(e.troubles, awaited=frozenset())), *lines)


def _ask_quit(e: Evening, intent: Intent) -> Evening:
    """A second "quit" is no yes: it may be the same shout again."""
    answers = [e.move(C.YES, left, main=True), e.move(C.NO, lambda e, _: continued(e), main=True)]
    if e.state is not State.PAUSED:  # there it ends the pause too
        answers.insert(0, e.move(C.RESUME, lambda e, _: continued(e), offered=False))
    return asked(e, Question([e.line("ask_quit")], answers, continued))
