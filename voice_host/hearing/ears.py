"""The live recogniser. One thread cuts the stream into stretches, and another has a child process decode them."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable

from voice_host.errors import Unavailable
from voice_host.events import CaughtUp, Condition, Health, Part, Post
from voice_host.hearing.audio import Samples
from voice_host.hearing.backlog import Backlog
from voice_host.hearing.engine import streams
from voice_host.hearing.listener import Interpreter, cut_for
from voice_host.hearing.models import Model, smaller_model
from voice_host.hearing.remote import EngineLost, RemoteEngine
from voice_host.hearing.segments import Piece, Segmenter, Stage, Stretch
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language

_STREAM_STOPPED = 0.5  # seconds without a block
_MOST_BLOCKS = 4096
_AHEAD = 2.5  # seconds: a longer stretch costs too much to decode on the chance that the pause lasts
_LATE = 2.0  # seconds behind
_RECENT, _TOO_MANY_LATE = 20, 5  # stretches
_RETRY = (0.0, 1.0, 5.0, 30.0)  # seconds before each try at a restart


class Ears:
    def __init__(self, language: Language, model: Model, post: Post) -> None:
        self._language, self._model, self._post = language, model, post
        self._streams = streams(model)
        self._for_segmenter: queue.SimpleQueue[Callable[[Segmenter], list[Piece] | None]] = queue.SimpleQueue()
        self._told: deque[Callable[[Interpreter], None]] = deque(maxlen=64)
        self._backlog = Backlog()
        self._expected = (Expectation(), 0.0)
        self._closed, self._hearing = threading.Event(), threading.Event()
        self._engine_lock = threading.Lock()
        self._engine: RemoteEngine | None = None
        self._late: deque[bool] = deque(maxlen=_RECENT)
        self._slow = False
        self._now = 0.0  # of the newest block
        self.level = 0.0
        self.lag = 0.0  # seconds from the last stretch being complete to its being decided
        for work in (self._segment, self._decode):
            threading.Thread(target=work, name=f"ears{work.__name__}", daemon=True).start()

    def feed(self, near: Samples, far: Samples, at: float) -> None:
        if self._for_segmenter.qsize() < _MOST_BLOCKS:
            near, far = near.copy(), far.copy()
            self._for_segmenter.put(lambda segmenter: segmenter.feed(near, far, at))

    def expect(self, expectation: Expectation, at: float) -> None:
        if expectation == self._expected[0]:
            return
        grace = cut_for(self._expected[0], expectation)
        self._expected = (expectation, at)
        self._told.append(lambda interpreter: interpreter.expect(expectation, at))
        if grace is not None:
            self._for_segmenter.put(lambda segmenter: segmenter.cut(at, grace))
        self._backlog.wake()

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._told.append(lambda interpreter: interpreter.host_speaks(text, at, until))

    def catch_up(self, until: float) -> None:
        self._for_segmenter.put(lambda segmenter: segmenter.catch_up(until))

    def close(self) -> None:
        with self._engine_lock:
            self._closed.set()
            if self._engine:
                self._engine.kill()
        self._backlog.wake()

    def _segment(self) -> None:
        segmenter, last_block = Segmenter(), time.monotonic()
        while not self._closed.is_set():
            try:
                pieces = self._for_segmenter.get(timeout=_STREAM_STOPPED / 2)(segmenter)
            except queue.Empty:
                pieces = None
            if pieces is not None:
                last_block = time.monotonic()
            elif time.monotonic() - last_block > _STREAM_STOPPED:
                pieces = segmenter.flush(max(time.monotonic(), segmenter.now))
            self.level, self._now = segmenter.level, segmenter.now
            self._backlog.put([piece for piece in pieces or () if self._worth_decoding(piece)], segmenter.now)
            if not self._hearing.is_set():
                for mark in self._backlog.abandon():
                    self._post(mark)

    def _worth_decoding(self, piece: Piece) -> bool:
        if isinstance(piece, CaughtUp) or piece.stage is Stage.DONE or self._streams:
            return True
        return piece.stage is Stage.PAUSING and piece.whole and piece.ended - piece.started < _AHEAD and not self._slow

    def _decode(self) -> None:
        failures = 0
        while not self._closed.wait(_RETRY[min(failures, len(_RETRY) - 1)]):
            with self._engine_lock:
                if self._closed.is_set():
                    return
                engine = self._engine = RemoteEngine()
            began = time.monotonic()
            try:
                engine.load(self._language, self._model)
                self._listen(engine)
            except Unavailable as error:
                self._report(Condition.MISSING, str(error))
                return
            except Exception as error:  # whatever went wrong, a fresh start beats an evening of deafness
                cause = str(error) if isinstance(error, EngineLost) else f"failed ({type(error).__name__})"
                self._report(Condition.LOST, f"The recogniser {cause}, and is being restarted.")
                failures = failures + 1 if time.monotonic() - began < _RETRY[-1] else 0
            finally:
                self._hearing.clear()
                engine.kill()

    def _listen(self, engine: RemoteEngine) -> None:
        """Returns when the ears are closed, or to load a smaller model."""
        interpreter, model = Interpreter(self._language, self._model, engine), self._model
        self._catch_on(interpreter)
        interpreter.expect(*self._expected)  # after a restart it has been told to the interpreter before
        interpreter.prepare()
        self._late.clear()
        self._slow = False
        self._hearing.set()
        self._report(Condition.WORKING)
        while not self._closed.is_set() and self._model is model:
            skipped = self._backlog.skipped
            piece = self._backlog.take(timeout=0.0 if self._told else 0.25)
            self._catch_on(interpreter)
            if isinstance(piece, CaughtUp):
                self._post(piece)
            elif piece:
                self._hear(interpreter, piece, self._backlog.skipped > skipped)
            elif engine.alive:
                interpreter.prepare()
            else:
                raise EngineLost("crashed")

    def _catch_on(self, interpreter: Interpreter) -> None:
        while self._told:
            self._told.popleft()(interpreter)

    def _hear(self, interpreter: Interpreter, stretch: Stretch, skipped: bool) -> None:
        if heard := interpreter.hear(stretch, hurried=self._slow or self._backlog.waiting):
            self._post(heard)
        if stretch.stage is Stage.DONE:
            self.lag = max(0.0, self._now - stretch.ready)
            self._late.append(skipped or self.lag > _LATE)
            self._mind_the_pace()

    def _mind_the_pace(self) -> None:
        if sum(self._late) >= _TOO_MANY_LATE and not self._slow:
            self._slow = True
            if smaller := smaller_model(self._model):
                self._report(
                    Condition.SLOW, f"This machine is too slow for {self._model.name}: {smaller.name} listens."
                )
                self._model = smaller
            else:
                lighter = "`voice-host models --fetch whisper-base`" if not self._streams else "a small Vosk model"
                self._report(
                    Condition.SLOW,
                    f"The recogniser is behind and skips some talk. Close other programs, or try {lighter}.",
                )
        elif self._slow and not any(self._late):
            self._slow = False
            self._report(Condition.WORKING)

    def _report(self, condition: Condition, detail: str = "") -> None:
        if not self._closed.is_set():
            self._post(Health(Part.RECOGNISER, condition, detail))
