"""A private PulseAudio server that stands in for a microphone and a speaker.

with SoundCard(echo=0.5, noise=0.001) as card:
    product = subprocess.Popen(command, env={**os.environ, **card.env})
    began, ended = card.speak("four.ogg")
    reply = card.recorded(ended, ended + 2)  # what the speaker played, at 16 kHz
"""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

RATE = 16000
BLOCK = RATE // 100
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def wait_for(condition, timeout=20.0, what="the condition"):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{what} did not come within {timeout} s"
        time.sleep(0.02)
    return value


class Recording:
    """Everything that one of the card's sinks plays, on the clock of `time.monotonic()`."""

    def __init__(self):
        self._blocks = []  # (when the block arrived, its samples)

    def follow(self, stream):
        with stream:
            while len(data := stream.read(BLOCK * 4)) == BLOCK * 4:
                self._blocks.append((time.monotonic(), np.frombuffer(data, np.float32)))

    def between(self, start, end):
        """The samples from `start` to `end`, with zeros where the server gave none."""
        blocks = [block for block in self._blocks[:] if start <= block[0] <= end + 2]
        samples = np.zeros(max(0, round((end - start) * RATE)), np.float32)
        # Blocks arrive late and in bursts, but never early. So each lies before its arrival and before its successor.
        place = None
        for arrived, block in reversed(blocks):
            latest = round((arrived - start) * RATE) - BLOCK
            place = latest if place is None or latest < place - 2 * BLOCK else place - BLOCK
            first, last = max(place, 0), min(place + BLOCK, len(samples))
            if first < last:
                samples[first:last] = block[first - place : last - place]
        return samples

    def onset(self, after, level=0.02):
        """When the first sample louder than `level` came after this time, or None if none has."""
        loud = np.flatnonzero(np.abs(self.between(after, time.monotonic())) > level)
        return after + loud[0] / RATE if len(loud) else None

    def forget(self):
        """Frees what was recorded so far, for long runs."""
        self._blocks.clear()


class SoundCard:
    """`echo` is the share of the speaker's amplitude that reaches the microphone (True for 0.5).

    `noise` is the RMS of the room's hiss (True for 0.001). Without it the microphone gives exact zeros between words.
    `speaker` and `room` are the recordings of what left the speaker and what reached the microphone.
    """

    def __init__(self, *, echo=0.0, noise=0.0, rate=48000, channels=1):
        self._echo = 0.5 if echo is True else echo
        self._noise = 0.001 if noise is True else noise
        self._format = f"rate={rate} channels={channels} norewinds=1"
        self._server = None
        self._clients = []
        self.speaker, self.room = Recording(), Recording()

    def __enter__(self):
        if not all(map(shutil.which, ["pulseaudio", "pactl", "pacat"])):
            pytest.skip("the test sound card needs the packages pulseaudio and pulseaudio-utils")
        # Not pytest's folder: a socket's path must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="card-"))
        self.env = {
            "PULSE_SERVER": f"unix:{self._folder}/sock",
            "PULSE_COOKIE": f"{self._folder}/cookie",
            "PULSE_SINK": "spk",
            "PULSE_SOURCE": "room.monitor",
        }
        try:
            self.restart()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder, ignore_errors=True)

    def speak(self, sound, *, rate=RATE, wait=True):
        """Plays a sound file, or mono samples, into the microphone.

        Returns when it began and ended, to about 50 ms; `room.onset` is exact. Without `wait` it returns at once.
        """
        if isinstance(sound, str | Path):
            sound, rate = soundfile.read(sound, dtype="float32", always_2d=True)
            sound = sound.mean(axis=1)
        samples = soxr.resample(np.asarray(sound, np.float32), rate, RATE)
        with tempfile.TemporaryFile(dir=self._folder) as file:
            file.write(samples.tobytes())
            file.seek(0)
            player = self._client("--playback", "--device=room", "--latency-msec=60", stdin=file)
        began = time.monotonic()
        if wait:
            player.wait(len(samples) / RATE + 30)
        return began, began + len(samples) / RATE

    def recorded(self, start, end=None):
        """What the speaker played between two times, at 16 kHz. Waits for an `end` that is still to come."""
        end = time.monotonic() if end is None else end
        time.sleep(max(0, end + 0.1 - time.monotonic()))
        return self.speaker.between(start, end)

    def pactl(self, *arguments):
        command = ["pactl", *map(str, arguments)]
        return subprocess.run(command, env=self._own_env(), capture_output=True, text=True, timeout=20)

    def freeze(self):
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)
        if self._echo:  # the loopback would keep the frozen time as delay, which no room does
            self.pactl("unload-module", "module-loopback")
            self._loop_back()

    def kill(self):
        for process in filter(None, [self._server, *self._clients]):
            process.kill()
            process.wait()
        self._server, self._clients = None, []

    def restart(self):
        """Starts the server, at the same address, after killing one that still runs."""
        self.kill()
        (self._folder / "sock").unlink(missing_ok=True)
        modules = [
            f"module-null-sink sink_name=room {self._format}",
            f"module-null-sink sink_name=spk {self._format}",
            f"module-native-protocol-unix socket={self._folder}/sock auth-anonymous=1",
        ]
        # setpriv ends the server even when the tests are killed. It follows the thread, so only the main one asks.
        tied = shutil.which("setpriv") and threading.current_thread() is threading.main_thread()
        self._server = subprocess.Popen(
            (["setpriv", "--pdeathsig", "KILL"] if tied else [])
            + ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
            + [f"--load={module}" for module in modules],
            env=self._own_env(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: self.pactl("info").returncode == 0, what="the sound server")
        for recording, sink in [(self.speaker, "spk"), (self.room, "room")]:
            recorder = self._client("--record", f"--device={sink}.monitor", "--latency-msec=10", stdout=subprocess.PIPE)
            threading.Thread(target=recording.follow, args=(recorder.stdout,), daemon=True).start()
        if self._echo:
            self._loop_back()
        if self._noise:
            player = self._client("--playback", "--device=room", "--latency-msec=200", stdin=subprocess.PIPE)
            threading.Thread(target=self._hiss, args=(player.stdin,), daemon=True).start()

    def _loop_back(self):
        # A room's delay is steady: adjust_time=0 keeps the loopback from bending its rate.
        route = ["source=spk.monitor", "sink=room", "latency_msec=60", "adjust_time=0"]
        module = self.pactl("load-module", "module-loopback", *route).stdout.strip()
        assert module, "module-loopback did not load"
        streams = self.pactl("list", "short", "sink-inputs").stdout.splitlines()
        stream = next(line for line in streams if "module-loopback" in line).split()[0]
        self.pactl("set-sink-input-volume", stream, f"{self._echo:.4f}")

    def _hiss(self, stream):
        random = np.random.default_rng(0)
        with contextlib.suppress(OSError), stream:
            while True:
                stream.write(random.normal(0, self._noise, RATE).astype(np.float32).tobytes())

    def _client(self, *arguments, **streams):
        client = subprocess.Popen(
            ["pacat", *RAW, *arguments], env=self._own_env(), stderr=subprocess.DEVNULL, **streams
        )
        self._clients = [*(other for other in self._clients if other.poll() is None), client]
        return client

    def _own_env(self):
        folder = str(self._folder)
        return {**os.environ, **self.env, "HOME": folder, "PULSE_RUNTIME_PATH": folder, "PULSE_STATE_PATH": folder}
