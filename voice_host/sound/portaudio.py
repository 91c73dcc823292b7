"""The one place that touches `sounddevice`. Only child processes call it.

On a frozen sound server even its import hangs, and so does closing a stream. So no stream is ever closed or reopened:
the parent kills the child, and the next one finds the devices afresh.
"""

import itertools
import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_config_path

from voice_host.sound.messages import BLOCK_SECONDS, Block, Device, Devices, Listening
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent
from voice_host.words.texts import localised

# A chime is this late, and a busy machine has this long to refill the buffer. PortAudio's "low" takes 5 times the CPU.
LATENCY = 0.06
UNHEARD_LIMIT = 3.0


def _sounddevice() -> Any:
    # PulseAudio's library makes a cookie among the user's settings if it finds none.
    if not any(map(os.path.exists, (user_config_path("pulse") / "cookie", Path.home() / ".pulse-cookie"))):
        os.environ.setdefault("PULSE_COOKIE", str(user_cache_path("voice-host", appauthor=False) / "pulse-cookie"))
    try:
        import sounddevice
    except OSError:
        fix = "sudo apt install libportaudio2" if sys.platform == "linux" else "pip install -I sounddevice"
        raise Unavailable(localised("devices.no_portaudio", fix=fix)) from None
    except Exception as error:  # the import starts PortAudio, and the type of that error is lost with the module
        raise Unavailable(localised("devices.no_start", cause=error)) from None
    return sounddevice


def query() -> Devices:
    library = _sounddevice()

    def having(channels: str, default: int) -> tuple[Device, ...]:
        return tuple(
            Device(one["name"], one["index"], one[channels], round(one["default_samplerate"]), one["index"] == default)
            for one in library.query_devices()
            if one[channels]
        )

    default_input, default_output = library.default.device
    return Devices(having("max_input_channels", default_input), having("max_output_channels", default_output))


def send_devices(parent: Parent) -> None:
    parent.send(query())


def open_stream(stream_class: str, device: Device, channels: Sequence[int], callback: Callable[..., None]) -> Any:
    """A stream, not yet started, with the first count of channels that works. Many devices refuse a foreign rate."""
    library = _sounddevice()
    refusals = []
    for rate, count in itertools.product(dict.fromkeys([device.rate, 48000, 44100, 16000]), dict.fromkeys(channels)):
        try:
            return getattr(library, stream_class)(
                device=device.index,
                samplerate=rate,
                channels=count,
                dtype="float32",
                blocksize=round(rate * BLOCK_SECONDS),
                latency=LATENCY,
                callback=callback,
            )
        except library.PortAudioError as error:
            refusals.append(error.args[0])
    raise Unavailable(localised("devices.busy", name=device.name, cause=refusals[0]))


def time_in_air(converted: float, now: float, otherwise: float) -> float:
    """Moves a time from PortAudio's clock to ours. Some drivers give none: then it is `otherwise` seconds from now."""
    return time.monotonic() + (converted - now if converted and now and abs(converted - now) < 1 else otherwise)


class Uplink:
    """Sends blocks only while the parent takes them: during a long Ctrl-Z they would fill the memory."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._unheard = 0.0
        self._gap = True

    def send(self, data: bytes, rate: int, channels: int, at: float, gap: bool, finished: tuple[int, ...] = ()) -> None:
        self._unheard += BLOCK_SECONDS
        if self._unheard > UNHEARD_LIMIT:
            self._gap = True
            return
        self._parent.send(Block(data, rate, channels, at, gap or self._gap, finished))
        self._gap = False

    def receive(self) -> Any:
        message = self._parent.receive()
        if isinstance(message, Listening):
            self._unheard = 0.0
        return message
