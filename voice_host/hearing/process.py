"""The recogniser's child process, and the messages to and from it."""

import time
from dataclasses import dataclass, field

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import Engine
from voice_host.hearing.engines import load_engine
from voice_host.hearing.frontend import STEP, Frame, Frontend
from voice_host.hearing.listener import Listener
from voice_host.messages.events import SpeechStarted
from voice_host.models.finding import Model
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.understanding import prepare

_STOPPED = 0.5  # seconds without a block
_PULSE = 0.08
_MOST_FRAMES = round(6 / STEP)  # that wait. What is older is skipped


@dataclass(frozen=True)
class Use:
    models: tuple[Model, ...]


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
    troubles: tuple[str, ...]  # why some of the models did not load


@dataclass(frozen=True)
class Pulse:
    at: float
    level: float
    lag: float


def serve(parent: Parent) -> None:
    language: Language = parent.receive()
    frontend, listener = Frontend(), Listener(language, ())
    engines: dict[Model, Engine] = {}
    last_block = last_pulse = time.monotonic()
    prepare(language)
    while True:
        messages, frames, waited = parent.receive_all(_STOPPED / 2), list[Frame](), 0.0
        began = time.monotonic()
        for message in messages:
            match message:
                case Recorded(near, far, at):
                    frames += frontend.feed(near, far, at)
                    last_block, waited = began, waited + len(near) / RATE
                case Expect(expectation, at):
                    listener.expect(expectation, at)
                case SpeechStarted(text, at, until):
                    listener.host_speaks(text, at, until)
                case AskCaughtUp(until):
                    listener.catch_up(until)
                case Use(models):
                    listener.use(())
                    troubles = _load(language, models, engines)
                    listener.use([engines[model] for model in models if model in engines])
                    parent.send(Loaded(troubles))
                    last_block = began = time.monotonic()
        stopped = began - last_block > _STOPPED
        for event in listener.hear(frontend.flush() if stopped else frames[-_MOST_FRAMES:], stopped):
            parent.send(event)
        if (now := time.monotonic()) - last_pulse > _PULSE:
            parent.send(Pulse(now, frontend.level, waited + now - began))
            last_pulse = now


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
