"""Renders the host's lines in the background, and keeps the latest."""

import contextlib
import threading
from collections import OrderedDict, deque
from collections.abc import Callable

from voice_host.errors import Unavailable
from voice_host.events import Condition, Part, Post
from voice_host.sound.link import Reporter
from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples
from voice_host.sound.voice import Renderer, Stopped

CACHED_SAMPLES = 150 * RATE  # about 10 MB
CACHED_LINES = 300


class Take:
    """A line on its way. Once `done`, `samples` is None only if the voice failed."""

    def __init__(self, text: str, samples: Samples | None = None) -> None:
        self.text = text
        self.samples = samples
        self.done = samples is not None


class Studio:
    """`on_done` is called after each take."""

    def __init__(self, renderer: Renderer, post: Post, on_done: Callable[[], None]) -> None:
        self._renderer, self._on_done = renderer, on_done
        self._health = Reporter(Part.VOICE, post)
        self._work = threading.Condition()
        self._ordered: deque[Take] = deque()
        self._cache: OrderedDict[str, Samples] = OrderedDict()
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def order(self, text: str) -> Take:
        with self._work:
            take = Take(text, self._cached(text))
            if not take.done:
                self._ordered.append(take)
                self._work.notify()
            return take

    def cancel(self) -> None:
        """Forgets the takes that are not begun. They will never be done."""
        with self._work:
            self._ordered.clear()

    def close(self) -> None:
        with self._work:
            self._renderer.cancelled.set()
            self._work.notify()
        self._thread.join(1)

    def _run(self) -> None:
        with contextlib.closing(self._renderer):
            self._warm_up()
            while take := self._next():
                take.samples, take.done = self._render(take.text), True
                self._on_done()
                if self._health.condition is Condition.WORKING:
                    self._warm_up()

    def _next(self) -> Take | None:
        with self._work:
            self._work.wait_for(lambda: self._ordered or self._renderer.cancelled.is_set())
            if self._renderer.cancelled.is_set():
                return None
            return self._ordered.popleft()

    def _warm_up(self) -> None:
        try:
            self._renderer.warm_up()
        except Stopped:
            pass  # the next line tries again, and says so if that fails too
        except Unavailable as error:
            self._fail(error)
        else:
            self._health.report(Condition.WORKING)

    def _render(self, text: str) -> Samples | None:
        with self._work:
            if (samples := self._cached(text)) is not None:
                return samples
        try:
            samples = self._renderer.render(text)
        except Unavailable as error:
            self._fail(error)
            return None
        if len(samples):
            self._health.report(Condition.WORKING)
        with self._work:
            self._cache[text] = samples
            while len(self._cache) > CACHED_LINES or sum(map(len, self._cache.values())) > CACHED_SAMPLES:
                self._cache.popitem(last=False)
        return samples

    def _fail(self, error: Unavailable) -> None:
        if not self._renderer.cancelled.is_set():
            self._health.failed(str(error))

    def _cached(self, text: str) -> Samples | None:
        if text in self._cache:
            self._cache.move_to_end(text)
        return self._cache.get(text)
