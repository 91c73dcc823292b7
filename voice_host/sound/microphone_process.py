"""The child that holds the input stream."""

import shutil
import time
from typing import Any

from voice_host.sound import portaudio
from voice_host.sound.devices import choose
from voice_host.sound.monitor import hears_only_the_speaker
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent
from voice_host.words.texts import localised

VIRTUAL_CHANNELS = 32  # sound servers claim this many or more, whatever is plugged in
CHECK_EVERY = 2.0


def serve(parent: Parent) -> None:
    device = choose(portaudio.query().inputs, parent.receive(), "microphone")
    uplink = portaudio.Uplink(parent)
    zeros = False

    def take(buffer: Any, frames: int, times: Any, status: Any) -> None:
        nonlocal zeros
        at = portaudio.time_in_air(times.inputBufferAdcTime, times.currentTime, -frames / rate)
        data = bytes(buffer)
        zeros = zeros or data == bytes(len(data))
        uplink.send(data, rate, channels, at, bool(status))

    def refuse_the_monitor() -> None:
        if has_pactl and hears_only_the_speaker():
            raise Unavailable(localised("devices.monitor"))

    # All channels, since the microphone may be on any one of them.
    every = device.channels if device.channels < VIRTUAL_CHANNELS else 2
    stream = portaudio.open_stream("RawInputStream", device, [every, 2, 1, device.channels], take)
    rate, channels = round(stream.samplerate), stream.channels
    has_pactl = shutil.which("pactl")
    refuse_the_monitor()
    stream.start()
    checked = time.monotonic()
    while True:
        uplink.receive()
        # A monitor gives exact zeros whenever the host is quiet. A real microphone does not, so it costs nothing.
        if zeros and time.monotonic() > checked + CHECK_EVERY:
            refuse_the_monitor()
            zeros, checked = False, time.monotonic()
