"""What an utterance counts for, given when it was begun. Each function also gives the command that is left to obey."""

from dataclasses import replace

from voice_host.game.pieces import State
from voice_host.host.evening import Evening
from voice_host.host.turn import roles, rulings
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent


def taken(e: Evening, heard: Heard) -> tuple[Evening, Intent | None]:
    e, heard = roles.applied(e, heard)
    e, guessed = rulings.listened(e, heard)
    intent = _unless_an_echo(e, heard)
    if guessed or not intent or not _is_meant(e, heard, intent):
        return e, None
    if heard.doubtful and not e.question:
        return rulings.doubted(replace(e, moment=replace(e.moment, doubted_until=heard.ended)), intent.command), None
    return e, intent


def taken_late(e: Evening, heard: Heard) -> tuple[Evening, Intent | None]:
    """It was begun in a state that is over. What was begun while the sand ran still counts for that round."""
    e, heard = roles.applied(e, heard)
    if roles.is_dead_heat(e, heard):
        return rulings.disputed(e), None
    intent = _unless_an_echo(e, heard)
    if e.state is State.CONFIRMING and e.play.outcome and heard.started >= e.moment.performing_since:
        e, guessed = rulings.listened(e, heard, late=e.notes.timed_out)
        if guessed:
            return e, None
        called = (
            rulings.OUTCOMES[intent.command] if intent and intent.command in (Command.ACCEPT, Command.FOUL) else None
        )
        if called and called is not e.play.outcome and e.notes.timed_out and not heard.doubtful:
            return rulings.ended(e, called), None
        if called and called is not e.play.outcome and rulings.may_protest(e):
            return rulings.protested(e), None
    contradicts = intent and rulings.contradicts(e, intent.command) and not heard.doubtful
    return e, intent if intent and (contradicts or (intent.addressed and not heard.doubtful)) else None


def _unless_an_echo(e: Evening, heard: Heard) -> Intent | None:
    """A faint call during the host's own speech may be its "say accept"."""
    return None if heard.doubtful and e.speech.overlaps(heard.started, heard.ended) else heard.intent


def _is_meant(e: Evening, heard: Heard, intent: Intent) -> bool:
    """Whether words that fit the state can be an answer, given when they were begun."""
    question = e.question
    early = not e.speech.prompted or heard.started < e.speech.prompted_at
    unasked = heard.started < e.moment.asked_at
    if question and question.about is intent.command:  # not the same faint call twice, nor the host's own "Foul?"
        return heard.started >= e.moment.doubted_until if heard.doubtful else unasked or not early
    answers = question and any(move.option.command is intent.command for move in question.moves)
    if question and (heard.doubtful or (unasked and answers)):
        return False
    return not (early and intent.command is Command.PHRASE)  # a second "four!" was meant for the deck
