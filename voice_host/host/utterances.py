"""What an utterance counts for, given when it was begun."""

from collections.abc import Callable
from dataclasses import replace

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.listening import allows
from voice_host.host.pacing import Pacing
from voice_host.host.responses import Reply, Response
from voice_host.host.rounds import Rounds
from voice_host.host.speech import Speech
from voice_host.host.states import HARMLESS
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent

_OUTLAST_THEIR_STATE = (*HARMLESS, Command.PAUSE, Command.WAIT)


class Utterances:
    def __init__(
        self, turns: Turns, rounds: Rounds, pacing: Pacing, speech: Speech, what_to_say: Callable[[], list[str]]
    ) -> None:
        self._turns, self._rounds, self._pacing, self._speech = turns, rounds, pacing, speech
        self._what_to_say = what_to_say
        self._doubted_until = 0.0  # when the faint call that was last asked about ended

    def take(self, heard: Heard) -> Response | Intent | None:
        """Gives what the round makes of it, or else the command to obey."""
        if heard.doubtful and self._pacing.spoke_during(heard.started, heard.ended):
            heard = replace(heard, intent=None, doubtful=False)  # it may be an echo of "say accept"
        if heard.started < self._pacing.since:
            return self._take_late(heard)
        if guessed := self._rounds.hear(heard.text, guess=heard.guess, slips=heard.slips):
            return guessed
        if not heard.intent or not self._is_meant(heard, heard.intent):
            return None
        if heard.doubtful and not self._pacing.question:
            self._doubted_until = heard.ended
            return self._rounds.doubt(heard.intent.command)
        return heard.intent

    def _is_meant(self, heard: Heard, intent: Intent) -> bool:
        """Whether words that fit the state can be an answer, given when they were begun."""
        question = self._pacing.question
        early = not self._speech.prompted or heard.started < self._speech.prompted_at
        unasked = heard.started < self._pacing.asked_at
        if question and question.about is intent.command:  # not the same faint call twice, nor the host's own "Foul?"
            return heard.started >= self._doubted_until if heard.doubtful else unasked or not early
        if question and (heard.doubtful or (unasked and allows(question.options, intent))):
            return False
        return not (early and intent.command is Command.PHRASE)  # a second "four!" was meant for the deck

    def _take_late(self, heard: Heard) -> Response | Intent | None:
        """It was begun in a state that is over."""
        intent, turns = heard.intent, self._turns
        if turns.state is State.CONFIRMING and turns.outcome and heard.started >= self._pacing.performing_since:
            if response := self._rounds.hear_late(heard):
                return response
        elif intent and turns.between_turns and intent.command in self._rounds.timely and not heard.doubtful:
            return intent
        if not intent or not intent.addressed:
            return None
        return intent if intent.command in _OUTLAST_THEIR_STATE else Reply(self._what_to_say())
