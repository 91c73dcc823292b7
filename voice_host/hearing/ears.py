"""The listener in a child process, so that it can be killed when a library hangs. This is the host's end."""

import threading

from voice_host.game.pieces import PlayerId
from voice_host.hearing.audio import Samples
from voice_host.hearing.pace import Pace
from voice_host.hearing.process import AskCaughtUp, Expect, Loaded, Pulse, Recorded
from voice_host.hearing.sources.phone import Packet
from voice_host.messages.events import CaughtUp, Condition, Health, Heard, Part, Post, SpeechStarted
from voice_host.models.finding import Model
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Stopped, Supervisor
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.texts import localised

_LOADING, _WORKING = 120.0, 6.0  # seconds of silence after which the child counts as hung


class Ears:
    """Any thread may call it. With no model it only answers `catch_up`."""

    def __init__(self, language: Language, models: tuple[Model, ...], post: Post) -> None:
        self._language, self._post = language, post
        self._pace = Pace(())
        self._reported: Health | None = None
        self._lock = threading.RLock()
        self._expected = Expect(Expectation(), 0.0)
        self._asked: list[float] = []
        self._hearing = self._started = False
        self._loads = 0  # that the child has yet to finish
        self._supervisor = Supervisor("voice_host.hearing.process:serve", "recogniser", self._session, self._failed)
        self.level = 0.0
        self.lag = 0.0  # seconds from the oldest sound of the last batch to its having been judged
        self.use(models)

    def use(self, models: tuple[Model, ...]) -> None:
        """What is said while another model loads is heard late, but not lost."""
        with self._lock:
            self._pace, self._reported = Pace(models), None
            if self._hearing:
                self._load()
            elif self._started:
                self._supervisor.restart()
            elif models:
                self._started = True
                self._supervisor.start()

    def feed(self, near: Samples, far: Samples, at: float) -> None:
        self._send(Recorded(near, far, at))

    def feed_phone(self, player: PlayerId, number: int, pcm: bytes, at: float) -> None:
        """16 kHz, 16 bits, little-endian. `number` counts the samples before these, and `at` is their arrival."""
        self._send(Packet(player, number, pcm, at))

    def expect(self, expectation: Expectation, at: float) -> None:
        with self._lock:
            if expectation != self._expected.expectation:
                self._expected = Expect(expectation, at)
                self._send(self._expected)

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._send(SpeechStarted(text, at, until))

    def catch_up(self, until: float) -> None:
        with self._lock:
            if self._hearing:
                self._asked.append(until)
                self._send(AskCaughtUp(until))
            else:
                self._post(CaughtUp(until))

    def close(self) -> None:
        self._supervisor.close()

    def _send(self, message: object) -> None:
        if self._hearing:
            self._supervisor.send(message)

    def _load(self) -> None:
        self._loads += 1
        self._send(self._pace.level)

    def _session(self, child: Child) -> None:
        with self._lock:
            self._loads = 1
            child.send(self._language)
            child.send(self._pace.level)
        try:
            while True:
                self._take(child.receive(_LOADING if self._loads else _WORKING))
        finally:
            with self._lock:  # the host must not wait for what will never be decoded
                self._hearing, self.level, asked, self._asked = False, 0.0, self._asked, []
                for until in asked:
                    self._post(CaughtUp(until))

    def _take(self, message: Heard | CaughtUp | Pulse | Loaded) -> None:
        with self._lock:
            match message:
                case Loaded():
                    self._loads -= 1
                    if not self._hearing:
                        self._hearing = True
                        self._send(self._expected)
                    self._report(*self._condition(message))
                case Pulse(at):
                    self.level, self.lag = message.level, message.lag
                    in_round = self._expected.expectation.context.in_round
                    if not self._loads and self._pace.changes(at, self.lag, in_round):
                        self._load()
                case CaughtUp(until):
                    self._asked.remove(until)
                    self._post(message)
                case _:
                    self._post(message)

    def _condition(self, loaded: Loaded) -> tuple[Condition, str]:
        """That of the lowest level so far, so that trying a higher one again makes no news."""
        pace, details = self._pace, list(loaded.troubles)
        best, lowest = pace.levels[0].models[-1], pace.levels[pace.lowest].models[-1]
        if loaded.no_spotter and loaded.deciding == best:
            details.append(loaded.no_spotter)
        if pace.lowest:
            key = f"hearing.behind_{best.engine}" if lowest == best else "hearing.smaller"
            details.append(localised(key, model=best.name, smaller=lowest.name))
        if loaded.deciding.engine == "vosk" or (pace.lowest and lowest.engine == "vosk"):
            return Condition.UNCHECKED, " ".join([*details, localised("hearing.unchecked")])
        return Condition.SLOW if details else Condition.WORKING, " ".join(details)

    def _failed(self, error: Unavailable) -> bool:
        with self._lock:
            again = isinstance(error, Stopped) or self._pace.leaves_out_level()
        if again:
            self._report(Condition.LOST, localised("hearing.restarting", cause=error))
        else:
            self._report(Condition.MISSING, str(error))
        return again

    def _report(self, condition: Condition, detail: str = "") -> None:
        if (health := Health(Part.RECOGNISER, condition, detail)) != self._reported:
            self._reported = health
            self._post(health)
