"""The one supervisor of child processes.

Native libraries hang and crash, so each runs in a child that can be killed, and that never outlives its parent.
`Child` is one such process, `Supervisor` keeps one running, and `Parent` is the child's end of the line.
"""

import contextlib
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NoReturn

from voice_host.system.errors import Unavailable, fault

_TICK = 0.1
_SLEPT, _WAKING = 2.0, 3.0  # seconds: a tick this long was a laptop's sleep, after which devices need a moment
_NEW_PROCESS_GROUP, _BELOW_NORMAL = 0x200, 0x4000  # Windows' flags
_NICENESS = 10


class Stopped(Unavailable):
    """A child crashed or hung, so a fresh one may do better. A child that gave its reason raises plain Unavailable."""


class Hung(Stopped):
    """A child lives, but sent nothing in time."""


def detached() -> dict[str, Any]:
    """Options for `Popen` that keep Ctrl-C for this process.

    The child stays in the session, since Linux shares the CPU between sessions first, and only then by niceness.
    """
    return {"creationflags": _NEW_PROCESS_GROUP} if sys.platform == "win32" else {"process_group": 0}


def give_way() -> None:
    """For a child whose work can wait: hearing comes first, where the two want one core."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)  # -1 stands for this process
    else:
        os.nice(_NICENESS)


def _read(stream: IO[bytes], inbox: queue.SimpleQueue[bytes]) -> None:
    # Messages stay bytes here. Unpickling imports modules, which must not race with another thread's imports.
    with contextlib.suppress(OSError), stream:
        while (size := int.from_bytes(stream.read(4))) and len(message := stream.read(size)) == size:
            inbox.put(message)
    inbox.put(b"")


def _write(stream: IO[bytes], outbox: queue.SimpleQueue[bytes]) -> None:
    with contextlib.suppress(OSError), stream:
        while message := outbox.get():
            stream.write(len(message).to_bytes(4) + message)
            stream.flush()


class Child:
    """Runs `job`, given as "module:function", with a `Parent` as its argument.

    `name` is what messages call it: "The microphone crashed". Any thread may set `cancelled`, to end a wait.
    """

    def __init__(
        self, job: str, name: str, *, env: Mapping[str, str] | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self._name, self._cancelled = name, cancelled or threading.Event()
        self._first_message: float | None = None
        self.seconds_worked = 0.0  # from its first message to its latest
        try:
            # -P keeps the user's folder off the path.
            # Standard error is dropped: native libraries chatter there, and a recogniser's may hold the secret.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", "from voice_host.system.worker import _serve; _serve()", job, name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **(env or {})},
                **detached(),
            )
        except OSError as error:
            raise Stopped(f"The {name} could not be started ({error.strerror}). Close other programs.") from None
        self._inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_read, args=(self._process.stdout, self._inbox), name=name, daemon=True).start()
        threading.Thread(target=_write, args=(self._process.stdin, self._outbox), name=name, daemon=True).start()

    def send(self, message: object) -> None:
        """Never blocks, even when the child has stopped reading."""
        self._outbox.put(pickle.dumps(message))

    def receive(self, patience: float) -> Any:
        """The next message. Raises `Hung` after `patience` seconds, `Stopped`, or the job's own `Unavailable`."""
        # Empty waits are counted, not the clock: time in which this process was suspended or starved is not held
        # against the child.
        while patience > 0 and not self._cancelled.is_set():
            before = time.time()
            try:
                pickled = self._inbox.get(timeout=_TICK)
            except queue.Empty:
                patience = max(patience, _WAKING) if time.time() - before > _SLEPT else patience - _TICK
                continue
            if not pickled:
                self._inbox.put(pickled)
                raise Stopped(f"The {self._name} crashed ({self._ending()}).")
            message = pickle.loads(pickled)
            if isinstance(message, Unavailable):
                raise message
            self._first_message = self._first_message or time.monotonic()
            self.seconds_worked = time.monotonic() - self._first_message
            return message
        if self._cancelled.is_set():
            raise Stopped(f"The {self._name} was stopped.")
        raise Hung(f"The {self._name} does not answer.")

    def close(self, grace: float = 0.0) -> None:
        """Ends the process, after `grace` seconds for its `Parent.on_exit`. Any thread may call it, and twice."""
        self._outbox.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        self._process.kill()
        self._process.wait()

    def _ending(self) -> str:
        self.close(grace=1.0)
        status = self._process.returncode
        return f"signal {-status}: {signal.strsignal(-status)}" if status < 0 else f"status {status}"


class Supervisor:
    """Keeps a child running. `session` and `failed` are called on its own thread, once `start` has been called.

    `session` gets each fresh child, briefs it, and takes its messages for as long as all is well. When it returns, the
    next child starts at once. When it raises, `failed` gets the error and says whether to try again, which is done
    after the next of `pauses`. If not, nothing runs until `restart`.
    """

    def __init__(
        self,
        job: str,
        name: str,
        session: Callable[[Child], None],
        failed: Callable[[Unavailable], bool],
        *,
        pauses: Sequence[float] = (0.0, 1.0, 5.0, 30.0),
        env: Mapping[str, str] | None = None,
    ) -> None:
        self._job, self._name, self._env = job, name, env
        self._session, self._failed, self._pauses = session, failed, pauses
        self._child: Child | None = None
        self._closed = False
        self._interrupted = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, message: object) -> None:
        """To the present child, maybe before `session` has briefed it. Between children the message is dropped."""
        if child := self._child:
            child.send(message)

    def restart(self) -> None:
        """Replaces the child at once. That counts as no failure."""
        self._interrupted.set()

    def close(self) -> None:
        self._closed = True
        self._interrupted.set()
        if child := self._child:
            child.close()
        if self._thread.is_alive():
            self._thread.join(1)

    def _run(self) -> None:
        failures = 0
        while True:
            self._interrupted.clear()
            if self._closed:
                return
            error, worked = self._run_child()
            if error is None or self._interrupted.is_set():
                failures = 0
                continue
            # Only a good while of work forgives failures: a child that starts well and dies at once must back off too.
            failures = 0 if worked > self._pauses[-1] else failures
            pause = self._pauses[min(failures, len(self._pauses) - 1)]
            failures += 1
            self._interrupted.wait(pause if self._failed(error) else None)

    def _run_child(self) -> tuple[Unavailable | None, float]:
        try:
            child = self._child = Child(self._job, self._name, env=self._env, cancelled=self._interrupted)
        except Stopped as error:
            return error, 0.0
        try:
            self._session(child)
        except Unavailable as error:
            return error, child.seconds_worked
        except Exception as error:  # whatever went wrong, a fresh start beats an evening without this part
            return Stopped(fault(self._name, error)), child.seconds_worked
        finally:
            self._child = None
            child.close()
        return None, 0.0


class Parent:
    """The child's end. The process exits as soon as the parent is gone, whatever its main thread is stuck in."""

    def __init__(self) -> None:
        self.on_exit: Callable[[], None] = lambda: None
        self._inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # what a library prints must not get between the messages
        # On Windows, loading a library such as NumPy blocks while another thread reads from the pipe behind fd 0.
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()
        threading.Thread(target=_write, args=(outgoing, self._outbox), daemon=True).start()

    def send(self, message: object) -> None:
        """Never blocks, so it is safe in an audio callback."""
        self._outbox.put(pickle.dumps(message))

    def receive(self) -> Any:
        while not (pickled := self._inbox.get()):
            pass
        return pickle.loads(pickled)

    def receive_all(self, timeout: float) -> list[Any]:
        """Every message that is waiting. Empty if none comes in `timeout` seconds."""
        waiting: list[bytes] = []
        with contextlib.suppress(queue.Empty):
            while True:
                waiting.append(self._inbox.get(block=not waiting, timeout=timeout))
        return [pickle.loads(pickled) for pickled in waiting if pickled]

    def _listen(self, incoming: IO[bytes]) -> None:
        try:
            _read(incoming, self._inbox)
            self.on_exit()
        finally:
            os._exit(0)


def _serve() -> NoReturn:
    """Runs the job on the main thread, which macOS's voices need. The parent is told why it or a thread failed."""
    job, name = sys.argv[1:]
    parent = Parent()

    def report(error: BaseException | None) -> None:
        parent.send(error if isinstance(error, Unavailable) else Stopped(fault(name, error)))

    threading.excepthook = lambda death: report(death.exc_value)
    try:
        pkgutil.resolve_name(job)(parent)
    except BaseException as error:
        report(error)
    # The parent ends this process. Leaving by itself could lose the last message, or hang in a library's clean-up.
    while True:
        time.sleep(3600)
