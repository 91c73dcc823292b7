"""Takes an event, and gives the next evening with what is to be done. It reads no clock, and touches no device."""

from collections.abc import Mapping
from dataclasses import replace

from voice_host.game.decks import Wear
from voice_host.game.pieces import State
from voice_host.game.tally import Result
from voice_host.game.teams import Refused
from voice_host.host import states
from voice_host.host.evening import IN_ROUND, Evening, Plan
from voice_host.host.obeying import obeyed
from voice_host.host.party import changes, choices, games, newcomers, own_cards, setup
from voice_host.host.responses import asked, doing, hushed, replied, saved, told, unasked
from voice_host.host.states import HARMLESS, STAGES
from voice_host.host.timers import Timer
from voice_host.host.turn import breaks, card, rulings, utterances
from voice_host.host.voice.edits import refusal_line
from voice_host.host.voice.forecast import likely_next
from voice_host.messages import events
from voice_host.messages.effects import CatchUp, Effect, Foresee, Ring
from voice_host.messages.events import Event, Heard
from voice_host.messages.intents import Command, Intent
from voice_host.words.understanding import understand

_LONGEST_DECODING = 8.0
_ROUNDING = 1e-6
_OUTLAST_THEIR_STATE = (*HARMLESS, Command.PAUSE, Command.WAIT)

Stepped = tuple[Evening, tuple[Effect, ...]]


def start(plan: Plan, wear: Mapping[str, Wear], results: tuple[Result, ...], now: float) -> Stepped:
    return _handed_out(_settled(games.opened(plan, wear, results, now)))


def step(evening: Evening, event: Event) -> Stepped:
    if isinstance(event, events.TimePassed):
        return _handed_out(_advanced(evening, event.now) if event.fires else _clock_at(evening, event.now))
    try:
        taken = _taken(evening, event)
    except Refused as refused:
        taken = replied(evening, refusal_line(evening.lines, refused))
    return _handed_out(_advanced(_settled(taken), taken.now))


def _handed_out(e: Evening) -> Stepped:
    return replace(e, effects=()), e.effects


# Events


def _taken(e: Evening, event: Event) -> Evening:
    match event:
        case events.SpeechEnded(line):
            return replace(e, speech=e.speech.ended(line, e.now))
        case events.Stored(condition):
            return games.stored(e, condition)
        case events.Drawn(serial, drawing):
            e = replace(e, drawings={**e.drawings, serial: drawing})
            return saved(e) if e.begun and not e.play.round else e  # it came after its ruling
        case _ if e.leaving:
            return e
        case Heard():
            return _heard(e, event)
        case events.CardWritten():
            return own_cards.written(e, event)
        case events.Typed(text) if typed := own_cards.typed(e.language, text):
            return own_cards.written(e, typed)
        case events.Typed(text):
            return _read(e, text)
        case events.Tapped(command, value, step) if step == e.moment.step:
            tapped = [each for each in states.buttons(e) if (each.command, each.value) == (command, value)]
            return obeyed(e, Intent(tapped[0].command, value)) if tapped else e
        case events.SetUp():
            return setup.filled_in(e, event) if e.state is State.SETUP else changes.filled_in(e, event)
        case events.PawnsPlaced(positions, step) if step == e.moment.step:
            return changes.pawns_placed(e, positions)
        case events.Joined():
            return newcomers.arrived(e, event)
        case events.CardShown() | events.PhonesChanged() | events.WindowChanged() | events.HeadphonesChanged():
            return card.screens_changed(e, event)
        case events.CaughtUp(until) if e.timers.decoding and until >= e.timers.decoding[1]:
            return replace(e, timers=e.timers.set(Timer.DECODING, 0))
        case events.AddressMoved(phones):
            return told(e, e.line("scan_again" if phones else "screen_moved"))
        case events.Health():
            return breaks.health_changed(e, event)
        case events.Overslept():
            return breaks.overslept(e, event)
        case events.Closing():
            return breaks.left(e)
    return e


def _read(e: Evening, text: str) -> Evening:
    e, guessed = rulings.listened(e, Heard(text, e.now, e.now))
    if guessed:
        return e
    typed, context = not e.plan.spoken, states.context(e)
    intent = understand(e.language, text, context, typed=typed, spelled=True)
    if typed and e.state in IN_ROUND and intent and intent.command is Command.NOT_UNDERSTOOD:  # a wrong guess
        intent = understand(e.language, text, context, spelled=True)
    return obeyed(e, intent) if intent else e


def _heard(e: Evening, heard: Heard) -> Evening:
    """An utterance applies only to the state it was begun in."""
    late = heard.started < e.moment.since
    e, intent = utterances.taken_late(e, heard) if late else utterances.taken(e, heard)
    if intent and late and not rulings.contradicts(e, intent.command) and intent.command not in _OUTLAST_THEIR_STATE:
        return replied(e, *states.what_to_say(e))
    return obeyed(e, intent) if intent else e


# Time


def _advanced(e: Evening, now: float) -> Evening:
    """Fires the timers that are due, in order."""
    while (due := e.timers.next()) and due[0] <= now + _ROUNDING and not e.leaving:
        e = _settled(_run_out(_clock_at(e, due[0]), due[1]))
    return _clock_at(e, now)


def _clock_at(e: Evening, now: float) -> Evening:
    seconds, e = now - e.now, replace(e, timers=replace(e.timers, now=now))
    return games.time_passed(e, seconds) if seconds > 0 else e


def _run_out(e: Evening, timer: Timer) -> Evening:
    """A timer that bounds an answer first waits for what was said in time to be decoded."""
    confirming = e.state is State.CONFIRMING
    if timer is Timer.DECODING and e.timers.decoding:
        timer = e.timers.decoding[0]
    elif timer in (Timer.QUESTION, Timer.CONTRADICTION) or (timer is Timer.LIMIT and confirming):
        timers = e.timers.set(timer, 0).set(Timer.DECODING, _LONGEST_DECODING)
        return doing(replace(e, timers=replace(timers, decoding=(timer, e.now))), CatchUp(e.now))
    e, question = replace(e, timers=e.timers.without(timer)), e.question
    match timer:
        case Timer.SAND:
            return rulings.timed_out(e)
        case Timer.LIMIT:  # an open question still wants its answer
            return asked(STAGES[e.state].run_out(e), question) if question else STAGES[e.state].run_out(e)
        case Timer.PEEK:
            return card.peek_ended(e)
        case Timer.QUESTION if question:
            return question.lapse(unasked(e))
        case Timer.PATIENCE:
            return told(e, *states.reminder(e))
    return e


# The end of every step


def _settled(e: Evening) -> Evening:
    e = card.settled(_announced(choices.noted(newcomers.admitted(e))))
    timers = e.timers.running([*_running(e), *[Timer.CALL] * e.speech.quiet])
    turned = Timer.SAND in timers.since and Timer.SAND not in e.timers.since
    e = doing(replace(e, timers=timers, speech=e.speech.timed(e.now)), *[Ring(None)] * turned)
    if not e.plan.spoken and (lines := tuple(map(str, likely_next(e)))) != e.foreseen:
        return doing(replace(e, foreseen=lines), Foresee(lines))
    return e


def _announced(e: Evening) -> Evening:
    """Breaks off whatever is being said: the table has moved on."""
    cue, stage = e.cue, STAGES[e.state]
    if not cue:
        return e
    e = replace(e, cue=None, timers=e.timers.set(Timer.LIMIT, stage.limit(e)) if cue.afresh else e.timers)
    if e.question or e.leaving:
        e, prompt = card.covered(e), list(e.question.lines if e.question else ())
    else:
        e = card.placed(e)
        e, prompt = card.called_back(e), stage.prompt(e)
    e = replace(hushed(e), speech=replace(hushed(e).speech, subtitle=""))
    e = told(e, *map(str, cue.lines), *prompt)
    return replace(e, speech=replace(e.speech, prompt_end=e.speech.sent))


def _running(e: Evening) -> list[Timer]:
    limited, patience = Timer.LIMIT in e.timers, [Timer.PATIENCE] * e.speech.quiet
    if e.leaving or not e.speech.prompted:
        return []
    if limited and e.state is State.CONFIRMING:  # the outcome stands whatever else is asked
        return [Timer.LIMIT]
    if e.question:
        return [Timer.QUESTION] if Timer.QUESTION in e.timers else patience
    if e.state is State.PAUSED or card.is_awaited(e):
        return []
    if e.state is State.PERFORMING:
        return [Timer.PEEK if e.peeking else Timer.SAND]
    return [Timer.LIMIT] if limited else [Timer.CONTRADICTION, *patience]
