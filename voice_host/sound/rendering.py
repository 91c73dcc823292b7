"""Renders the host's sentences in the background: those that are awaited, and then those that may come next."""

import contextlib
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable

from voice_host.messages.events import Condition, Part, Post
from voice_host.sound.link import Reporter
from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples
from voice_host.sound.voices import Voices
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Stopped

CACHED_SAMPLES = 240 * RATE  # about 15 MB
CACHED_SENTENCES = 300


class Rendering:
    """A sentence on its way. Once `done`, `samples` is None only if every voice failed."""

    def __init__(self, text: str, samples: Samples | None = None) -> None:
        self.text = text
        self.samples = samples
        self.done = samples is not None


class RenderQueue:
    """`on_done` is called after each sentence that was ordered."""

    def __init__(
        self, language: str, voice: str | None, rate: int | None, post: Post, on_done: Callable[[], None]
    ) -> None:
        self._health = Reporter(Part.VOICE, post)
        self._voices = Voices(language, voice, rate, lambda detail: self._health.report(Condition.SLOW, detail))
        self._on_done = on_done
        self._work = threading.Condition()
        self._ordered: deque[Rendering] = deque()
        self._foreseen: deque[str] = deque()
        self._held = False
        self._cold = True  # the voice has something to load or start before the next sentence
        self._cache: OrderedDict[tuple[str, str], Samples] = OrderedDict()  # by voice and text
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def order(self, text: str) -> Rendering:
        with self._work:
            rendering = Rendering(text, self._cached(text))
            if not rendering.done:
                self._ordered.append(rendering)
                self._work.notify()
            return rendering

    def cancel(self) -> None:
        """Forgets the orders that are not begun. They will never be done."""
        with self._work:
            self._ordered.clear()

    def foresee(self, texts: Iterable[str]) -> None:
        """These take the place of what was foreseen before. The likeliest comes first."""
        with self._work:
            self._foreseen = deque(texts)
            self._work.notify()

    def hold(self, held: bool) -> None:
        """While held, nothing is done but what is ordered."""
        with self._work:
            self._held = held
            self._work.notify()

    def look_for_voice(self) -> None:
        with self._work:
            self._voices.look_again()
            self._cold = True
            self._work.notify()

    def close(self) -> None:
        with self._work:
            self._voices.cancelled.set()
            self._work.notify()
        self._thread.join(1)

    def _run(self) -> None:
        with contextlib.closing(self._voices):
            self._warm_up()
            while job := self._next_job():
                job()

    def _next_job(self) -> Callable[[], None] | None:
        with self._work:
            while not self._voices.cancelled.is_set():
                if self._ordered:
                    rendering = self._ordered.popleft()
                    return lambda: self._fill(rendering)
                if self._cold and not self._held:
                    return self._warm_up
                if self._foreseen and not self._held and self._health.condition is Condition.WORKING:
                    text = self._foreseen.popleft()
                    return lambda: self._render_ahead(text)
                self._work.wait()
            return None

    def _warm_up(self) -> None:
        self._cold = False
        try:
            self._voices.warm_up()
        except Stopped:
            pass  # the next line tries again, and says so if that fails too
        except Unavailable as error:
            self._fail(error)
        else:
            self._health.report(Condition.WORKING)

    def _fill(self, rendering: Rendering) -> None:
        try:
            rendering.samples = self._render(rendering.text, awaited=True)
        except Unavailable as error:
            self._fail(error)
        else:
            self._health.report(Condition.WORKING)
        rendering.done = True
        self._on_done()

    def _render_ahead(self, text: str) -> None:
        with contextlib.suppress(Unavailable):  # it is reported if the sentence is ever said
            self._render(text, awaited=False)

    def _render(self, text: str, *, awaited: bool) -> Samples | None:
        with self._work:
            if (samples := self._cached(text)) is not None:
                return samples
        if (rendered := self._voices.render(text, stand_in=awaited)) is None:
            return None
        voice, samples = rendered
        with self._work:
            self._cold = True
            self._cache[voice, text] = samples
            while len(self._cache) > CACHED_SENTENCES or sum(map(len, self._cache.values())) > CACHED_SAMPLES:
                self._cache.popitem(last=False)
        return samples

    def _fail(self, error: Unavailable) -> None:
        if not self._voices.cancelled.is_set():
            self._health.failed(str(error))

    def _cached(self, text: str) -> Samples | None:
        if (key := (self._voices.first, text)) in self._cache:
            self._cache.move_to_end(key)
        return self._cache.get(key)
