"""The real `voice-host` command, in a process of its own."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time

import psutil

from tests.support import forked

COMMAND = [sys.executable, "-m", "voice_host"]
TEAMS = ["--team", "Owls:Ann,Bob", "--team", "Foxes:Cy,Di"]


def environment(extra=None):
    """English, and with no way to reach the desktop or the speakers of whoever runs the tests, or the hub."""
    kept = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return {"HF_HUB_OFFLINE": "1", **kept, "LC_ALL": "C.UTF-8", "PULSE_SERVER": "unix:/nonexistent", **(extra or {})}


def without_models(folder):
    return {
        "VOICE_HOST_MODELS": str(folder / "no-models"),
        "HF_HUB_CACHE": str(folder / "no-hub"),
        "HF_HUB_OFFLINE": "1",
    }


def run(*arguments, stdin="", env=None, timeout=120, **options):
    """Python itself is started anew only where `env` or `options` may bear on its imports."""
    if not (env or options):
        return forked.run(list(map(str, arguments)), stdin, environment(), timeout)
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(env),
        timeout=timeout,
        **options,
    )


def script(folder, lines, *arguments):
    """The state lines of a scripted game."""
    done = run("play", "--script", "--data-dir", folder, *arguments, stdin="".join(f"{line}\n" for line in lines))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def command_of(process):
    """Its command line, or "" once it has ended. The host's helpers come and go at any moment."""
    try:
        return " ".join(process.cmdline())
    except psutil.NoSuchProcess:  # a zombie too
        return ""


def children(pid=None, module=""):
    """The living descendants that run this module."""
    found = psutil.Process(pid).children(recursive=True)
    return [child for child in found if (command := command_of(child)) and module in command]


class Product:
    """A running command that prints state lines: `with Product("--json", ...) as game: game.until("showing")`."""

    def __init__(self, *arguments, env=None):
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            env=environment(env),
        )
        self.lines = []  # those taken so far, each with the time it came under "at"
        self._fresh = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(15)
        finally:
            self.process.kill()
            self.process.stdin.close()
            self._errors.close()

    @property
    def line(self):
        return self.lines[-1]

    @property
    def errors(self):
        """Standard error so far. In live play with --json it holds the terminal's text."""
        return os.pread(self._errors.fileno(), 1 << 24, 0).decode(errors="replace")

    def type(self, text):
        self.process.stdin.write(f"{text}\n")
        self.process.stdin.flush()

    def next(self, timeout=60):
        """The next state line, or None if none comes in time."""
        try:
            line = self._fresh.get(timeout=max(timeout, 0))
        except queue.Empty:
            return None
        assert line is not None, f"the host ended:\n{self.errors}"
        self.lines.append(line)
        return line

    def until(self, *states, timeout=60):
        deadline = time.monotonic() + timeout
        while line := self.next(deadline - time.monotonic()):
            if line["state"] in states:
                return line
        raise AssertionError(f"no {states} after {[line['state'] for line in self.lines[-5:]]}:\n{self.errors}")

    def _read(self):
        with self.process.stdout as output:
            for text in output:
                self._fresh.put({**json.loads(text), "at": time.monotonic()})
        self._fresh.put(None)
