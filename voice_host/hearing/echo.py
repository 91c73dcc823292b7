"""Takes the host's own sound out of the microphone's."""

from pywebrtc_audio import EchoCanceller

from voice_host.hearing.audio import RATE, Samples


class EchoFilter:
    def __init__(self) -> None:
        self._canceller = EchoCanceller(RATE)

    def clean(self, near: Samples, far: Samples) -> Samples:
        return self._canceller.process(near, far)
