"""Keeps the game in play, with its drawings, in the store."""

from dataclasses import replace

from voice_host.game.machine import Turns
from voice_host.game.pieces import Outcome, State
from voice_host.game.rules import Ruling
from voice_host.host.troubles import Trouble, Troubles
from voice_host.messages.events import Condition, Health, Part
from voice_host.storage.journal import Journal


class Saving:
    def __init__(self, journal: Journal, turns: Turns, troubles: Troubles) -> None:
        self.journal, self._turns, self._troubles = journal, turns, troubles
        self.drawings: dict[int, str] = {}
        self.has_begun = False  # a game has been stored since the start

    def save(self, now: float) -> Trouble | None:
        """Gives the store's trouble, if it is news to the table."""
        self.store()
        trouble = Condition.LOCKED if self.journal.locked else Condition.LOST
        return self._troubles.note(Health(Part.STORE, trouble if self.journal.failing else Condition.WORKING), now)

    def store(self) -> None:
        """A failure is left for the next `save` to tell."""
        turns, game, self.has_begun = self._turns, self._turns.game, True
        if turns.round and turns.phase is State.CLAIMING:
            game = replace(game, unclaimed=Ruling(turns.round, Outcome.GUESSED, None, turns.seconds, ()))
        self.journal.save(game, turns.decks.wear, self.drawings)

    def keep_drawing(self, serial: int, drawing: str, now: float) -> None:
        self.drawings[serial] = drawing
        if not self._turns.round and self._turns.phase is not State.SETUP:  # it came after its ruling
            self.save(now)
