"""Asks a native library that runs in a child process, where it can crash, hang or call `exit` and end only that."""

import atexit
import os
import threading
from collections.abc import Hashable, Iterable
from typing import Any

from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child

_TO_OPEN, _TO_ANSWER = 30.0, 5.0  # seconds
_MOST_FAILURES, _FORGIVEN = 6, 0.01  # a hundred answers make up for one failure
_MOST_KEPT = 4096  # answers


class NativeLibrary:
    """`openers` name functions of `native_process`. The first that works is used, from the first question on."""

    def __init__(self, *openers: str) -> None:
        self._openers = list(openers)
        self._child: Child | None = None
        self._failures = 0.0
        self._answers: dict[Hashable, Any] = {}
        self._lock, self._owner = threading.Lock(), os.getpid()
        atexit.register(self.close)

    def works(self) -> bool:
        with self._lock:
            return self._opened() is not None

    def ask(self, question: Hashable) -> Any:
        """None if the library is missing, or fails on this question in a fresh process too."""
        with self._lock:
            for _ in range(2):
                self._fetch([question])
            return self._answers.get(question)

    def foresee(self, questions: Iterable[Hashable]) -> None:
        """One trip to the child for all of them is far quicker than one for each."""
        with self._lock:
            self._fetch(list(dict.fromkeys(questions)))

    def close(self) -> None:
        child, self._child = self._child, None
        if child and self._owner == os.getpid():
            child.close()

    def _fetch(self, questions: list[Hashable]) -> None:
        new = [question for question in questions if question not in self._answers]
        if not new or not (child := self._opened()):
            return
        self._child = None  # until it has answered: after an interruption, its answer would pass for the next one's
        try:
            child.send(new)
            answers = child.receive(_TO_ANSWER)
        except Unavailable:
            child.close()
            self._failures += 1
            return
        self._child, self._failures = child, max(0.0, self._failures - _FORGIVEN)
        if len(self._answers) > _MOST_KEPT:
            self._answers.clear()
        self._answers.update(zip(new, answers, strict=True))

    def _opened(self) -> Child | None:
        if self._owner != os.getpid():  # a fork has none of the threads that talk to the child
            self._child, self._owner = None, os.getpid()
        while not self._child and self._openers and self._failures < _MOST_FAILURES:
            try:
                self._child = Child("voice_host.words.native_process:serve", "dictionary")
                self._child.send(self._openers[0])
                self._child.receive(_TO_OPEN)
            except Unavailable:
                self.close()
                del self._openers[0]
        return self._child
