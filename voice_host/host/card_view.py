"""When the card may be seen, on which screen, and whether it has been."""

from enum import Enum, auto

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.responses import Handler, Reprompt, Response
from voice_host.host.timers import Timer, Timers
from voice_host.messages import events
from voice_host.messages.intents import Command, Intent

_PEEK = 5.0
CARD_STATES = (State.CHOOSING_PHRASE, State.MEMORISING, State.SHOWING)


class _Place(Enum):
    PHONES = auto()
    WINDOW = auto()
    NOWHERE = auto()


class CardView:
    def __init__(self, turns: Turns, timers: Timers) -> None:
        self._turns, self._timers = turns, timers
        self._phones: frozenset[str] = frozenset()
        self._had_phones: frozenset[str] = frozenset()
        self._window: bool | None = None  # None while there is no card window to wait for
        self._browser_failed = False  # so the terminal offers the card in the window's place
        self._place: _Place | None = None  # for which this prompt's card is meant
        self._viewings = 0
        self._shown_on: set[str | None] = set()  # in this viewing: players' phones, and None for the card window
        self._covered = False  # by a question of the host's
        self.looking_away = False  # the guessers were told to, and have not been called back
        self.handlers: dict[Command, Handler] = {Command.SHOW_CARD: self._show_again}

    @property
    def peeking(self) -> bool:
        return Timer.PEEK in self._timers

    @property
    def is_out(self) -> bool:
        return (self._turns.state in CARD_STATES or self.peeking) and not self._covered

    @property
    def window_in_use(self) -> bool:
        return self._place is _Place.WINDOW

    @property
    def on_window(self) -> bool:
        return self.is_out and self.window_in_use and self.looking_away

    @property
    def has_no_screen(self) -> bool:
        return self.is_out and self._place is _Place.NOWHERE

    @property
    def viewing(self) -> int:
        """The number by which a screen confirms the card, or 0 while none is out."""
        return self._viewings if self.is_out else 0

    @property
    def seen(self) -> bool:
        """Whether the card is before its readers. A window that was never opened cannot say, and is believed."""
        if self.on_window and (self._window is None or None in self._shown_on):
            return True
        readers = [group for group in self._readers() if self.window_in_use or group & self._phones]
        return bool(readers) and all(group & self._shown_on for group in readers)

    @property
    def holds_limit(self) -> bool:
        """Whether the time for looking at the card must wait."""
        return self.is_out and not self.seen

    def begin(self) -> None:
        """The state's prompt is about to be worded."""
        self._covered = False
        self._place = self._best_place() if self.is_out else None
        self._viewings += 1
        self._shown_on.clear()

    def worded(self) -> None:
        """The prompt is worded, and has called the guessers back if the card has left the window."""
        self.looking_away &= self.window_in_use

    def cover(self) -> None:
        """The host asks a question, and people will look up."""
        self._covered, self.looking_away = True, False

    def settle(self, prompted: bool) -> None:
        """Called after every change."""
        if prompted and self.is_out and self.window_in_use:
            self.looking_away = True

    def take(self, event: events.Event) -> Response | None:
        match event:
            case events.CardShown(viewing, player) if viewing == self.viewing:
                self._shown_on.add(player)
                return None
            case events.PhonesChanged(players):
                self._phones, self._had_phones = players, self._had_phones | players
            case events.WindowChanged(is_open):
                self._window, self._browser_failed = is_open, is_open is None
            case _:
                return None
        stays = self.window_in_use and self._can_use_window()
        return self._show_again() if self.is_out and not stays and self._best_place() is not self._place else None

    def end_peek(self) -> Response:
        self._timers.drop(Timer.PEEK)
        return Reprompt()

    def _show_again(self, intent: Intent | None = None) -> Response:
        if self._turns.state is State.PERFORMING:
            self._timers.set(Timer.PEEK, _PEEK)
        self.looking_away = False
        return Reprompt(afresh=True)

    def _readers(self) -> list[frozenset[str]]:
        """One phone in each of these groups is enough to pass round."""
        game = self._turns.game
        if self._turns.state is State.SHOWING:
            return [frozenset(team.players) for team in game.teams if team != game.team]
        return [frozenset({game.demonstrator})]

    def _best_place(self) -> _Place:
        reached = [bool(group & self._phones) for group in self._readers()]
        if not all(reached) and self._can_use_window():
            return _Place.WINDOW
        return _Place.PHONES if any(reached) else _Place.NOWHERE

    def _can_use_window(self) -> bool:
        if self._window is not None:
            return self._window
        if self._browser_failed:
            return not any(group & self._had_phones for group in self._readers()) or self._turns.state is State.SHOWING
        return not self._had_phones  # with no page at all, a program may be showing the card of the state lines
