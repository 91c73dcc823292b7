"""A child process that can be killed when a native library hangs, and that never outlives its parent."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any


def _pump_in(stream: IO[bytes], deliver: Callable[[Any], None]) -> None:
    with stream:
        while True:
            try:
                message = pickle.load(stream)
            except (EOFError, OSError, pickle.UnpicklingError):
                return
            deliver(message)


def _pump_out(outbox: queue.SimpleQueue[bytes | None], stream: IO[bytes]) -> None:
    with contextlib.suppress(OSError), stream:
        while (message := outbox.get()) is not None:
            stream.write(message)
            stream.flush()


class Worker:
    """The parent's end. Runs `python -m module`, and calls `deliver` from a thread with each message it sends."""

    def __init__(self, module: str, deliver: Callable[[Any], None], env: dict[str, str] | None = None) -> None:
        # -P keeps the user's folder off the path. A session of its own keeps Ctrl-C for the parent.
        # Standard error is dropped: native libraries chatter there, and a recogniser's may hold the secret.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **(env or {})},
            start_new_session=True,
        )
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=_pump_in, args=(self._process.stdout, deliver), daemon=True).start()
        threading.Thread(target=_pump_out, args=(self._outbox, self._process.stdin), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        """Never blocks, even when the child has stopped reading."""
        self._outbox.put(pickle.dumps(message))

    def kill(self) -> None:
        self._process.kill()
        self._outbox.put(None)
        self._process.wait()


class Parent:
    """The child's end. The process exits as soon as the parent is gone, whatever its main thread is stuck in."""

    def __init__(self) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # what a library prints must not get between the messages
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()
        threading.Thread(target=_pump_out, args=(self._outbox, outgoing), daemon=True).start()

    def send(self, message: object) -> None:
        """Never blocks, so it is safe in an audio callback."""
        self._outbox.put(pickle.dumps(message))

    def _listen(self, incoming: IO[bytes]) -> None:
        _pump_in(incoming, self.inbox.put)
        os._exit(0)
