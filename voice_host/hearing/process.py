"""The recogniser's child process, and the messages to and from it."""

import threading
import time
from dataclasses import dataclass, field

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import Engine
from voice_host.hearing.engines import load_engine
from voice_host.hearing.frontend import STEP, Frame, Frontend
from voice_host.hearing.listener import Listener
from voice_host.hearing.pace import Effort
from voice_host.hearing.sources.phone import Packet
from voice_host.hearing.sources.seats import SeatsFrontend
from voice_host.messages.events import SpeechStarted
from voice_host.models.finding import Model
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.understanding import prepare

_STOPPED = 0.5  # seconds without a block
_PULSE, _BUSY_PULSE = 0.08, 0.5
_DOZE = 0.2  # seconds. In a still room waking is most of the work, and a word lasts longer than this
_BUSY = 0.02  # of a core
_ENDLESS = 60.0  # seconds of work on one batch
_MOST_FRAMES = round(6 / STEP)  # that wait. What is older is skipped


@dataclass(frozen=True)
class Recorded:
    near: Samples = field(repr=False)
    far: Samples = field(repr=False)
    at: float


@dataclass(frozen=True)
class Expect:
    expectation: Expectation
    at: float


@dataclass(frozen=True)
class AskCaughtUp:
    until: float


@dataclass(frozen=True)
class Loaded:
    deciding: Model
    troubles: tuple[str, ...]  # why some of the models did not load
    no_spotter: str = ""  # why


@dataclass(frozen=True)
class Pulse:
    at: float
    level: float
    lag: float


class _Batch:
    """The sound that is being worked on. A thread sends pulses during long work, so that slow is not taken for hung."""

    def __init__(self, parent: Parent) -> None:
        self.began, self.seconds, self.level = time.monotonic(), 0.0, 0.0
        self._parent, self._pulsed = parent, self.began
        threading.Thread(target=self._watch, daemon=True).start()

    def pulse(self) -> None:
        if (now := time.monotonic()) - self._pulsed > _PULSE:
            self._pulsed = now
            self._parent.send(Pulse(now, self.level, self.seconds + now - self.began))

    def _watch(self) -> None:
        while True:
            worked = time.process_time()
            time.sleep(_BUSY_PULSE)
            is_busy = time.process_time() - worked > _BUSY * _BUSY_PULSE
            if is_busy and _BUSY_PULSE < time.monotonic() - self.began < _ENDLESS:
                self.pulse()


def serve(parent: Parent) -> None:
    language: Language = parent.receive()
    frontend, seats, listener = Frontend(), SeatsFrontend(), Listener(language, ())
    engines: dict[Model, Engine] = {}
    prepare(language)
    batch, last_block = _Batch(parent), time.monotonic()
    while True:
        if frontend.still:
            time.sleep(_DOZE)
        messages, frames = parent.receive_all(_STOPPED / 2), list[Frame]()
        batch.began, batch.seconds = time.monotonic(), 0.0
        for message in messages:
            match message:
                case Recorded(near, far, at):
                    frames += frontend.feed(near, far, at)
                    last_block, batch.seconds = batch.began, batch.seconds + len(near) / RATE
                case Packet():
                    seats.take(message)
                case Expect(expectation, at):
                    listener.expect(expectation, at)
                case SpeechStarted(text, at, until):
                    listener.host_speaks(text, at, until)
                case AskCaughtUp(until):
                    listener.catch_up(until)
                case Effort(models, thresholds):
                    listener.use(())
                    troubles = _load(language, models, engines)
                    loaded = [model for model in models if model in engines]
                    listener.use([engines[model] for model in loaded], thresholds)
                    parent.send(Loaded(loaded[-1], troubles, getattr(engines[loaded[-1]], "no_spotter", "")))
                    last_block = batch.began = time.monotonic()
        stopped, batch.level = batch.began - last_block > _STOPPED, frontend.level
        frames = frontend.flush() if stopped else frames[-_MOST_FRAMES:]
        for event in listener.hear([*frames, *seats.feed(frames, listener.players, stopped)], stopped):
            parent.send(event)
        batch.pulse()


def _load(language: Language, models: tuple[Model, ...], engines: dict[Model, Engine]) -> tuple[str, ...]:
    troubles = []
    for model in set(engines) - set(models):
        del engines[model]
    for model in models:
        try:
            engines[model] = engines.get(model) or load_engine(language, model)
        except Unavailable as error:
            troubles.append(str(error))
    if not engines:
        raise Unavailable(" ".join(troubles))
    return tuple(troubles)
