"""The child that holds the output stream and its mixer."""

from typing import Any

from voice_host.sound import portaudio
from voice_host.sound.devices import choose, choose_private
from voice_host.sound.messages import Listening, Private
from voice_host.system.worker import Parent


def serve(parent: Parent) -> None:
    outputs, wanted = portaudio.query().outputs, parent.receive()
    device = choose_private(outputs, wanted) if isinstance(wanted, Private) else choose(outputs, wanted, "speaker")
    # NumPy comes only now, so that looking for a missing speaker again and again is cheap.
    from voice_host.sound.mixer import Mixer

    uplink = portaudio.Uplink(parent)

    def fill(buffer: Any, frames: int, times: Any, status: Any) -> None:
        at = portaudio.time_in_air(times.outputBufferDacTime, times.currentTime, latency)
        samples, finished = mixer.mix(frames, at)
        buffer[:] = bytes(len(buffer)) if samples is None else samples.repeat(channels).tobytes()
        mono = bytes(len(buffer) // channels) if samples is None else samples.tobytes()
        uplink.send(mono, mixer.rate, 1, at, bool(status), finished)

    stream = portaudio.open_stream("RawOutputStream", device, [2, 1, device.channels], fill)
    mixer, channels, latency = Mixer(round(stream.samplerate)), stream.channels, stream.latency
    stream.start()
    while True:
        if not isinstance(order := uplink.receive(), Listening):
            mixer.obey(order)
