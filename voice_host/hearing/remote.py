"""An engine in a child process, so that it can be killed when it hangs. This module is both ends."""

import queue
import time
from collections.abc import Sequence
from typing import Any, cast

from voice_host.errors import Unavailable
from voice_host.hearing.engine import Support, Transcript, load_engine
from voice_host.hearing.models import Model
from voice_host.hearing.segments import Stretch
from voice_host.words.language import Language
from voice_host.worker import Parent, Worker

LOADING, ANSWERING = 120.0, 4.0  # seconds after which the engine counts as hung
_POLL = 0.1


class EngineLost(Exception):
    """The child crashed or hung."""


class RemoteEngine:
    def __init__(self) -> None:
        self._answers: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        # Another thread may be loading Silero, with a limit of one thread in the environment that a child inherits.
        self._worker = Worker("voice_host.hearing.remote", self._answers.put, env={"OMP_THREAD_LIMIT": "1024"})
        self._patience = LOADING

    @property
    def alive(self) -> bool:
        return self._worker.alive

    def load(self, language: Language, model: Model) -> None:
        """Raises `Unavailable` if the model is no good."""
        began = time.monotonic()
        self._call("load", language, model)
        self._patience = max(ANSWERING, 2 * (time.monotonic() - began))  # a slow machine is slow at both

    def kill(self) -> None:
        self._worker.kill()

    def prepare(self, wanted: Sequence[str], soon: Sequence[str]) -> None:
        self._call("prepare", wanted, soon)

    def transcribe(self, stretch: Stretch, closely: bool = False) -> Transcript:
        return cast(Transcript, self._call("transcribe", stretch, closely))

    def glance(self, texts: Sequence[str]) -> list[list[float]]:
        return cast(list[list[float]], self._call("glance", texts))

    def weigh(self, text: str, places: Sequence[range]) -> Support:
        return cast(Support, self._call("weigh", text, places))

    def onsets(self) -> tuple[float, ...]:
        return cast(tuple[float, ...], self._call("onsets"))

    def _call(self, method: str, *arguments: object) -> Any:
        self._worker.send((method, arguments))
        # Polls are counted rather than seconds, so that a laptop's sleep is not taken for a hang.
        for _ in range(round(self._patience / _POLL)):
            try:
                outcome, answer = self._answers.get(timeout=_POLL)
            except queue.Empty:
                if not self.alive:
                    raise EngineLost("crashed") from None
                continue
            if outcome == "unavailable":
                raise Unavailable(answer)
            return answer
        raise EngineLost("hung")


def _serve() -> None:
    parent = Parent()
    _, (language, model) = parent.inbox.get()
    try:
        engine = load_engine(language, model)
    except Unavailable as error:
        parent.send(("unavailable", str(error)))
    else:
        parent.send(("done", None))
    while True:
        method, arguments = parent.inbox.get()
        parent.send(("done", getattr(engine, method)(*arguments)))


if __name__ == "__main__":
    _serve()
