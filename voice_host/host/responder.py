"""Acts on a response: stores the game, sets the state's limit, and speaks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.card_view import CardView
from voice_host.host.narrator import Narrator
from voice_host.host.pacing import Pacing
from voice_host.host.party import Party
from voice_host.host.prompts import Prompts
from voice_host.host.responses import Continued, Leave, Moved, Question, Reply, Reprompt, Response
from voice_host.host.rounds import Rounds
from voice_host.host.saving import Saving
from voice_host.host.speech import Speech
from voice_host.host.states import IN_ROUND, STATES

_PROTEST = 15.0


@dataclass
class Responder:
    _turns: Turns
    _rounds: Rounds
    _party: Party
    _saving: Saving
    _pacing: Pacing
    _card: CardView
    _prompts: Prompts
    _narrator: Narrator
    _speech: Speech
    _unsaid: Sequence[str] | None = field(default=None, init=False)
    leaving: bool = field(default=False, init=False)

    def act(self, response: Response | None) -> None:
        match response:
            case Moved() | Continued():
                self._prompt(self._arrive(response))
            case Reprompt(lines, afresh):
                if afresh:
                    self._pacing.set_limit(self._limit())
                self._pacing.close_question()
                self._prompt(lines)
            case Reply():
                self._reply(response)
            case Question(lines):
                self._pacing.ask(response)
                self._card.cover()
                self._say(lines)
            case Leave():
                self._leave()

    def act_under_question(self, moved: Moved) -> None:
        """The game moves on, and an open question still wants its answer."""
        question, lines = self._pacing.question, self._arrive(moved)
        if question:
            self.act(replace(question, lines=[*lines, *question.lines]))
        else:
            self._prompt(lines)

    @contextmanager
    def act_with_next(self, response: Response | None) -> Iterator[None]:
        """Its lines are said with those of the responses within, which would otherwise cut them off."""
        if isinstance(response, Moved | Continued):
            self._unsaid = [*(self._unsaid or ()), *self._arrive(response)]
        else:
            self.act(response)
        yield
        if self._unsaid is not None:
            self._prompt(())

    def _arrive(self, moved: Moved | Continued) -> Sequence[str]:
        """Gives what to say. Nothing is announced before it is on the disk."""
        if isinstance(moved, Continued):
            self._pacing.next_step()
            return moved.lines
        news = self._save() if moved.save else []
        self._pacing.set_limit(self._limit())
        self._pacing.next_step(ruled=moved.ruled)
        return [*moved.lines, *news]

    def _limit(self) -> float | None:
        if self._turns.state is State.CONFIRMING and not self._turns.outcome:  # taken back: nothing is about to stand
            return None
        protested = self._turns.state is State.CONFIRMING and self._rounds.protested
        return _PROTEST if protested else STATES[self._turns.state].limit

    def _prompt(self, lead: Sequence[str]) -> None:
        self._card.begin()
        prompt = STATES[self._turns.state].prompt(self._prompts)
        self._card.worded()
        self._say([*lead, *prompt])

    def _say(self, lines: Sequence[str]) -> None:
        self._speech.prompt([*(self._unsaid or ()), *lines])
        self._unsaid = None

    def _reply(self, reply: Reply) -> None:
        """A prompt that a card or a timer waits for is finished first."""
        awaited = (self._card.is_out or self._turns.state in IN_ROUND) and not self._speech.prompted
        if self._unsaid is not None:
            self._prompt(reply.lines)
        elif not (awaited or reply.waits):
            self._speech.interrupt(reply.lines)
        elif self._speech.quiet or self._speech.last[-len(reply.lines) :] != reply.lines:  # "no! no!" is answered once
            self._speech.add(reply.lines)

    def _leave(self) -> None:
        self.leaving = True
        lines = [*self._rounds.finish_up(), *self._party.farewell()]
        news = self._save() if self._saving.has_begun else []
        self._pacing.next_step()
        self._card.cover()
        self._say([*news, *lines])

    def _save(self) -> list[str]:
        trouble = self._saving.save(self._pacing.now)
        return [self._narrator.line(trouble.line)] if trouble else []
