"""The ways in which a handler answers. Each gives the next evening."""

from dataclasses import replace

from voice_host.game.machine import Play
from voice_host.game.pieces import State
from voice_host.host.evening import IN_ROUND, Cue, Evening, Notes, Question
from voice_host.host.timers import Timer
from voice_host.messages.effects import Effect, Hush, Save, Say

_PATIENCE = 30.0


def moved(e: Evening, play: Play, *lines: str) -> Evening:
    """The game is in a new state, or the set-up at a new question. The lines come before its prompt."""
    return reprompted(_next_step(replace(e, play=play)), *lines, afresh=True)


def continued(e: Evening, *lines: str) -> Evening:
    """The state is prompted again after a break, and its timers go on from where they were held."""
    return reprompted(_next_step(e), *lines)


def reprompted(e: Evening, *lines: str, afresh: bool = False) -> Evening:
    """The same with no break: what was said or tapped a moment ago still counts."""
    cue = e.cue or Cue()
    return told(replace(unasked(e), cue=replace(cue, afresh=cue.afresh or afresh)), *lines)


def asked(e: Evening, question: Question) -> Evening:
    timers = e.timers.without(Timer.CONTRADICTION).set(Timer.PATIENCE, _PATIENCE).set(Timer.QUESTION, question.limit)
    moment = replace(e.moment, step=e.moment.step + (not question.about), asked_at=e.now)
    return replace(e, question=question, timers=timers, moment=moment, cue=e.cue or Cue())


def unasked(e: Evening) -> Evening:
    if not e.question:
        return e
    moment = replace(e.moment, step=e.moment.step + (not e.question.about))
    return replace(e, question=None, moment=moment, timers=e.timers.without(Timer.QUESTION))


def replied(e: Evening, *lines: str) -> Evening:
    """Nothing changes. It breaks off what is being said, unless a card or a timer waits for the end of that."""
    if e.cue or e.speech.prompted or not (e.card_is_out or e.state in IN_ROUND):
        is_answering = e.cue or any(isinstance(effect, Say) for effect in e.effects)  # two things were asked at once
        return told(e if is_answering else hushed(e), *lines)
    return e if e.speech.last[-len(lines) :] == lines else told(e, *lines)  # "no! no!" is answered once


def told(e: Evening, *lines: str) -> Evening:
    """After what is being said, or before the prompt that is due."""
    e = replace(e, lines=e.lines.after(lines))
    if e.cue:
        return replace(e, cue=replace(e.cue, lines=(*e.cue.lines, *lines)))
    nameless = tuple(team.players[0].name for team in e.game.teams if team.crowd)  # "somebody from the Owls"
    speech = e.speech.added(tuple(line[0].upper() + line[1:] if line.startswith(nameless) else line for line in lines))
    return doing(replace(e, speech=speech), *speech.waiting[len(e.speech.waiting) :])


def hushed(e: Evening) -> Evening:
    return e if e.speech.quiet else doing(replace(e, speech=replace(e.speech, waiting=())), Hush())


def saved(e: Evening) -> Evening:
    """The store comes before the screens and the voice, so nothing is announced before it is on the disk."""
    others = tuple(effect for effect in e.effects if not isinstance(effect, Save))
    return replace(e, begun=True, effects=(*others, Save(e.play.to_keep, e.play.decks.wear, e.drawings)))


def doing(e: Evening, *effects: Effect) -> Evening:
    return replace(e, effects=(*e.effects, *effects))


def card_put_away(e: Evening, *, swapped: bool = False) -> Evening:
    lines, timers = replace(e.lines, secret=None), e.timers.without(Timer.SAND)
    return replace(e, notes=Notes(swapped=swapped), lines=lines, timers=timers)


def _next_step(e: Evening) -> Evening:
    performing_since = e.now if e.state is State.PERFORMING else e.moment.performing_since
    moment = replace(e.moment, step=e.moment.step + 1, since=e.now, performing_since=performing_since)
    timers = e.timers.without(Timer.PEEK, Timer.QUESTION, Timer.CONTRADICTION).set(Timer.PATIENCE, _PATIENCE)
    return replace(e, question=None, moment=moment, timers=timers)
