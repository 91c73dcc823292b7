import contextlib
import time

import numpy as np
import pytest

from tests.support.soundcard import SoundCard, wait_for
from voice_host.messages.events import Condition, Health, Part, SpeechEnded
from voice_host.sound.microphone import Microphone
from voice_host.sound.output import Sound


class Table:
    """The host's sound and microphone on a test sound card, with all that they report."""

    def __init__(self, stack, monkeypatch):
        self._stack, self._monkeypatch = stack, monkeypatch
        self.events, self.blocks, self.posted_at = [], [], {}
        self.sound = None

    def plug_in(self, **options):
        self.card = self._stack.enter_context(SoundCard(**options))
        for name, value in self.card.env.items():
            self._monkeypatch.setenv(name, value)
        return self.card

    def open_sound(self, language="en", **options):
        self.sound = self._stack.enter_context(contextlib.closing(Sound(language, self._post, **options)))
        return self.sound

    def open_microphone(self, **options):
        microphone = Microphone(self._post, lambda *block: self.blocks.append(block), self.sound, **options)
        return self._stack.enter_context(contextlib.closing(microphone))

    def health(self, part):
        return [event for event in self.events if isinstance(event, Health) and event.part is part]

    def conditions(self, part):
        return [event.condition for event in self.health(part)]

    def wait_until(self, part, condition):
        wait_for(lambda: self.conditions(part)[-1:] == [condition], 30, f"{part} {condition}")
        return self.health(part)[-1]

    def wait_for_both(self, condition=Condition.WORKING):
        return [self.wait_until(part, condition) for part in (Part.MICROPHONE, Part.SPEAKER)]

    def say(self, line, text):
        self.sound.say(line, text)
        wait_for(lambda: SpeechEnded(line) in self.events, what=f"the end of line {line}")

    def heard(self, since=0.0):
        """`near` and `far` from that time until now."""
        now = time.monotonic()
        wait_for(lambda: self.blocks and self.blocks[-1][2] > now)
        blocks = [block for block in self.blocks[:] if block[2] >= since]
        return np.concatenate([near for near, _, _ in blocks]), np.concatenate([far for _, far, _ in blocks])

    def _post(self, event):
        self.posted_at[event] = time.monotonic()
        self.events.append(event)


@pytest.fixture
def table(monkeypatch, tmp_path):
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path))  # the system's voice has nothing to load
    with contextlib.ExitStack() as stack:
        yield Table(stack, monkeypatch)
