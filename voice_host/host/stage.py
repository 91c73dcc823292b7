"""Stages the machine's states: what is said on arrival, when the card may be seen, and which timers run."""

from collections.abc import Sequence
from enum import Enum, auto

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.effects import Effect, Ring
from voice_host.host.narrator import Narrator
from voice_host.host.setup import Setup
from voice_host.host.speech import Speech
from voice_host.host.timers import Timer, Timers

LIMITS = {State.MEMORISING: 10.0, State.SHOWING: 5.0, State.CONFIRMING: 3.0}
PEEK, PATIENCE, QUESTION = 5.0, 30.0, 15.0
CARD_STATES = (State.CHOOSING_PHRASE, State.MEMORISING, State.SHOWING)


class Asking(Enum):
    """A yes-or-no question that stands over a state, and holds its timers."""

    QUIT = auto()
    GO_ON = auto()  # with an unfinished game


class Stage:
    def __init__(self, turns: Turns, narrator: Narrator, setup: Setup) -> None:
        self.turns, self.narrator, self.setup = turns, narrator, setup
        self.effects: list[Effect] = []
        self.speech = Speech(self.effects.append)
        self.timers = Timers()
        self.now = 0.0
        self.step = 0  # grows whenever the same words would mean something else
        self.since = 0.0  # when it last did
        self.asking: Asking | None = None
        self.phones: frozenset[str] = frozenset()
        self._window_in_use = False  # this step's card is meant for the card window
        self._looking_away = False  # the guessers were told to, and have not been called back

    @property
    def peeking(self) -> bool:
        return Timer.PEEK in self.timers

    @property
    def card_is_out(self) -> bool:
        return (self.turns.state in CARD_STATES or self.peeking) and not self.asking

    @property
    def card_on_window(self) -> bool:
        return self.card_is_out and self._window_in_use and self._looking_away

    def arrive(self, *lead: str) -> None:
        """The machine has moved to a new state, or the set-up to a new question."""
        self.timers.drop(Timer.LIMIT, Timer.DECODING)
        if self.turns.state in LIMITS and not (self.turns.state is State.CONFIRMING and self.turns.outcome is None):
            self.timers.set(Timer.LIMIT, LIMITS[self.turns.state])
        self.come_back(*lead)

    def come_back(self, *lead: str) -> None:
        """Prompt again after a break. Timers go on from where they were held."""
        self.timers.drop(Timer.PEEK)
        self._next_step(None)
        self._brief(*lead)

    def ask(self, asking: Asking, *lines: str) -> None:
        self._next_step(asking)
        self._looking_away = False
        self.speech.prompt(lines)
        if self.turns.state is not State.SETUP or asking is Asking.QUIT:  # a stray word must not hold up a game
            self.timers.set(Timer.QUESTION, QUESTION)

    def end_peek(self) -> None:
        self.timers.drop(Timer.PEEK)
        self._brief()

    def _brief(self, *lead: str) -> None:
        """Says the state's prompt, within the same step."""
        self._window_in_use = self.card_is_out and self._needs_window()
        prompt = self._prompt()
        self._looking_away &= self._window_in_use
        self.speech.prompt([*lead, *prompt])

    def reply(self, lines: Sequence[str]) -> None:
        """Answers a question from the table. A prompt that a card or a timer waits for is finished first."""
        awaited = self.card_is_out or self.turns.state in (State.PERFORMING, State.CONFIRMING)
        (self.speech.add if awaited and not self.speech.prompted else self.speech.interrupt)(lines)

    def phones_changed(self, phones: frozenset[str]) -> None:
        self.phones = phones
        if self.card_is_out and not self._window_in_use and self._needs_window():
            self.show_again()

    def show_again(self) -> None:
        if self.turns.state is State.PERFORMING:
            self.timers.set(Timer.PEEK, PEEK)
        elif self.turns.state in LIMITS:
            self.timers.set(Timer.LIMIT, LIMITS[self.turns.state])
        self._looking_away = False
        self._brief()

    def settle(self) -> None:
        """Starts and holds timers to fit the moment. It is called after every change."""
        if self.speech.prompted and self.card_is_out and self._window_in_use:
            self._looking_away = True
        sand_ran = self.timers.runs(Timer.SAND)
        self.timers.run_only(self._running(), self.now)
        if self.timers.runs(Timer.SAND) and not sand_ran:
            self.effects.append(Ring(None))

    def _running(self) -> list[Timer]:
        if not self.speech.prompted:
            return []
        patience = [Timer.PATIENCE] if self.speech.quiet else []
        limits = [timer for timer in (Timer.LIMIT, Timer.DECODING) if timer in self.timers]
        if limits and self.turns.state is State.CONFIRMING:  # the outcome stands whatever else is said
            return limits
        if self.asking:
            return [Timer.QUESTION] if Timer.QUESTION in self.timers else patience
        if self.turns.state is State.PAUSED:
            return []
        if self.turns.state is State.PERFORMING:
            return [Timer.PEEK if self.peeking else Timer.SAND]
        return limits or patience

    def _next_step(self, asking: Asking | None) -> None:
        self.step, self.since, self.asking = self.step + 1, self.now, asking
        self.timers.drop(Timer.QUESTION)
        self.timers.set(Timer.PATIENCE, PATIENCE)

    def _needs_window(self) -> bool:
        game = self.turns.game
        if self.turns.state is State.SHOWING:  # one phone in a team is enough to pass round
            return any(self.phones.isdisjoint(team.players) for team in game.teams if team != game.team)
        return game.demonstrator not in self.phones

    def _prompt(self) -> list[str]:
        turns, narrator = self.turns, self.narrator
        match turns.state:
            case State.SETUP:
                return self.setup.ask()
            case State.CHOOSING_DECK:
                return narrator.turn(turns.game, turns.decks.offered)
            case State.CHOOSING_PHRASE:
                return [narrator.line("ask_phrase"), *self._warning()]
            case State.MEMORISING:
                return self._warning()
            case State.SHOWING if self._window_in_use:
                return [narrator.judges(turns.game, "show_judges")]
            case State.SHOWING:
                return [narrator.judges(turns.game, "judges_phones"), *self._call_back()]
            case State.PERFORMING if self.peeking:
                return self._warning()
            case State.PERFORMING:
                fresh = self.timers.left(Timer.SAND, self.now) == turns.game.agreement.hourglass
                return [*self._call_back(), *narrator.once("judging"), narrator.line("go" if fresh else "carry_on")]
            case State.CONFIRMING:
                return [] if turns.outcome else [narrator.line("ask_ruling")]
            case State.CLAIMING:
                return [narrator.ask_claim(turns.game)]
            case State.PAUSED:
                return [narrator.line("paused")]
            case State.FINISHED:
                return narrator.finish(turns.game)

    def _warning(self) -> list[str]:
        if self._window_in_use and self._looking_away:
            return []
        key = "look_away" if self._window_in_use else "on_phone"
        return [self.narrator.line(key, player=self.turns.game.demonstrator)]

    def _call_back(self) -> list[str]:
        return [self.narrator.line("look_back", player=self.turns.game.demonstrator)] if self._looking_away else []
