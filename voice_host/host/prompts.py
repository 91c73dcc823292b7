"""What the host says unasked: on reaching each state, and about a card or a ruling."""

from collections.abc import Sequence

from voice_host.game.machine import Turns
from voice_host.host.card_view import CardView
from voice_host.host.forecast import likely_next
from voice_host.host.narrator import Narrator
from voice_host.host.party import Party
from voice_host.host.responses import Handler, Reply
from voice_host.host.timers import Timer, Timers
from voice_host.messages.intents import Command
from voice_host.words.commands import Option

MANNER = (Command.EXPLAIN_MORE, Command.TALK_LESS)
MOST_LISTED = 9


class Prompts:
    def __init__(self, turns: Turns, narrator: Narrator, card: CardView, party: Party, timers: Timers) -> None:
        self._turns, self._narrator, self._card, self._party, self._timers = turns, narrator, card, party, timers
        self.handlers: dict[Command, Handler] = {
            Command.EXPLAIN_MORE: lambda _: Reply([*narrator.explain_more(), *self._rule_in_play()]),
            Command.TALK_LESS: lambda _: Reply(narrator.talk_less()),
        }

    # One for each state

    def setup(self) -> list[str]:
        return self._party.setup_prompt()

    def choosing_deck(self) -> list[str]:
        game = self._turns.game
        lesson = self._narrator.once("teach_pause") if len(game.rulings) >= len(game.teams) else []
        return [*lesson, *self._narrator.turn(game, self._turns.decks.offered)]

    def choosing_phrase(self) -> list[str]:
        return [self._narrator.line("ask_phrase"), *self._warning()]

    def memorising(self) -> list[str]:
        return self._warning()

    def showing(self) -> list[str]:
        if self._card.has_no_screen:
            return self._warning()
        if self._card.window_in_use:
            # Where the Demonstrator had the card on a phone, nobody has been told to look away yet.
            key = "judges_next" if self._card.looking_away else "show_judges"
            return [self._narrator.judges(self._turns.game, key)]
        return [self._narrator.judges(self._turns.game, "judges_phones"), *self._call_back()]

    def performing(self) -> list[str]:
        if self._card.peeking:
            return self._warning()
        narrator = self._narrator
        fresh = self._timers.left(Timer.SAND) == self._turns.game.agreement.hourglass
        if not fresh:
            return [*self._call_back(), narrator.line("carry_on")]
        lesson = narrator.once("judging") or narrator.once("teach_host")  # one a round, while the phrase is fresh
        return [*self._call_back(), *lesson, narrator.line("go")]

    def confirming(self) -> list[str]:
        return [] if self._turns.outcome else [self._narrator.line("ask_ruling")]

    def claiming(self) -> list[str]:
        return [self._narrator.ask_claim(self._turns.game)]

    def paused(self) -> list[str]:
        return [self._narrator.line("paused")]

    def finished(self) -> list[str]:
        narrator = self._narrator
        return [*narrator.finish(self._turns.game), *self._party.ending.tally_lines(), narrator.line("ask_again")]

    # Before a prompt

    def dealt(self) -> list[str]:
        """A card has been drawn, or a phrase picked from it."""
        return self._narrator.round(self._turns.game, self._turns.round) if self._turns.round else []

    def ruling(self) -> list[str]:
        game = self._turns.game
        return [*self._narrator.ruling(game, game.rulings[-1]), *self._narrator.once("teach_undo")]

    # Later

    def reminder(self, awaited: Sequence[Option]) -> list[str]:
        """Nobody has answered for a while."""
        if len(awaited) > MOST_LISTED:  # fourteen numbers are no help to somebody who missed the question
            return self._party.setup_reminder()
        narrator = self._narrator
        lesson = narrator.once("teach_pause") if not self._turns.round and self._party.teams else []
        return [narrator.line("still_there", choices=narrator.choices(awaited)), *lesson]

    def foresee(self) -> list[str]:
        """Lines that are likely to come next, so that they can be made ready."""
        return likely_next(self._turns, self._narrator)

    def _rule_in_play(self) -> list[str]:
        return self._narrator.once(f"rules_{self._turns.round.mode}") if self._turns.round else []

    def _warning(self) -> list[str]:
        if self._card.has_no_screen:
            return [self._narrator.line("no_screen")]
        if self._card.window_in_use and self._card.looking_away:
            return []
        key = "look_away" if self._card.window_in_use else "on_phone"
        return [self._narrator.line(key, player=self._turns.game.demonstrator)]

    def _call_back(self) -> list[str]:
        if not self._card.looking_away:
            return []
        return [self._narrator.line("look_back", player=self._turns.game.demonstrator)]
