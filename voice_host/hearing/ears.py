"""The listener in a child process, so that it can be killed when a library hangs. This is the host's end."""

import threading
from collections import deque

from voice_host.hearing.audio import Samples
from voice_host.hearing.process import AskCaughtUp, Expect, Loaded, Pulse, Recorded, Use
from voice_host.messages.events import CaughtUp, Condition, Health, Heard, Part, Post, SpeechStarted
from voice_host.models.finding import Model, smaller_model
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Stopped, Supervisor
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.texts import localised

_LOADING, _WORKING = 120.0, 6.0  # seconds of silence after which the child counts as hung
_LATE = 2.0  # seconds behind
_TOO_MANY_LATE, _RECENT = 4, 60.0  # times, within so many seconds


class Ears:
    """Any thread may call it. With no model it only answers `catch_up`."""

    def __init__(self, language: Language, models: tuple[Model, ...], post: Post) -> None:
        self._language, self._post = language, post
        self._models: tuple[Model, ...] = ()
        self._lock = threading.RLock()
        self._expected = Expect(Expectation(), 0.0)
        self._asked: list[float] = []
        self._hearing = self._started = self._slow = False
        self._loads = 0  # that the child has yet to finish
        self._late: deque[float] = deque(maxlen=_TOO_MANY_LATE)
        self._supervisor = Supervisor("voice_host.hearing.process:serve", "recogniser", self._session, self._failed)
        self.level = 0.0
        self.lag = 0.0  # seconds from the oldest sound of the last batch to its having been judged
        self.use(models)

    def use(self, models: tuple[Model, ...]) -> None:
        """What is said while another model loads is heard late, but not lost."""
        with self._lock:
            self._models = models
            if self._hearing:
                self._loads += 1
                self._supervisor.send(Use(models))
            elif self._started:
                self._supervisor.restart()
            elif models:
                self._started = True
                self._supervisor.start()

    def feed(self, near: Samples, far: Samples, at: float) -> None:
        self._send(Recorded(near, far, at))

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

    def _session(self, child: Child) -> None:
        with self._lock:
            self._loads = 1
            child.send(self._language)
            child.send(Use(self._models))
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
                case Loaded(troubles):
                    self._loads -= 1
                    self._late.clear()
                    self._slow = False
                    if not self._hearing:
                        self._hearing = True
                        self._send(self._expected)
                    # With one engine of two it hears, but not as well as it could.
                    self._report(Condition.SLOW if troubles else Condition.WORKING, " ".join(troubles))
                case Pulse():
                    self.level, self.lag = message.level, message.lag
                    self._mind_the_pace(message)
                case CaughtUp(until):
                    self._asked.remove(until)
                    self._post(message)
                case _:
                    self._post(message)

    def _mind_the_pace(self, pulse: Pulse) -> None:
        if pulse.lag > _LATE and not self._loads:
            self._late.append(pulse.at)
        lately = sum(pulse.at - at < _RECENT for at in self._late)
        if lately >= _TOO_MANY_LATE and not self._slow:
            self._slow, model = True, self._models[-1]
            if smaller := smaller_model(model):
                self._report(Condition.SLOW, localised("hearing.smaller", model=model.name, smaller=smaller.name))
                self.use((*self._models[:-1], smaller))
            else:
                self._report(Condition.SLOW, localised(f"hearing.behind_{model.engine}"))
        elif self._slow and not lately:
            self._slow = False
            self._report(Condition.WORKING)

    def _failed(self, error: Unavailable) -> bool:
        again = isinstance(error, Stopped)
        if again:
            self._report(Condition.LOST, localised("hearing.restarting", cause=error))
        else:
            self._report(Condition.MISSING, str(error))
        return again

    def _report(self, condition: Condition, detail: str = "") -> None:
        self._post(Health(Part.RECOGNISER, condition, detail))
