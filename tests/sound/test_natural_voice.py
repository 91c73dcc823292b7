import contextlib
import json
import os
import sys
import threading

import numpy as np
import psutil
import pytest

from tests.support.soundcard import wait_for
from tests.support.voices import host_voice
from voice_host.messages.events import Condition
from voice_host.sound import natural, rendering, voices
from voice_host.sound.check import check_voices
from voice_host.sound.messages import RATE
from voice_host.sound.natural import natural_voice, system_name
from voice_host.sound.rendering import RenderQueue
from voice_host.sound.voices import SYSTEM, Voices
from voice_host.words.language import load_language

ENGLISH, POLISH = "en_US-ljspeech-medium", "pl_PL-gosia-medium"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """No voice is on the disk until this is called. Every voice is the English one under another name."""
    source = host_voice()
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path))
    monkeypatch.setattr(voices, "GOOD_SYSTEM_VOICE", False)
    monkeypatch.setattr(voices, "LOADING", 60)
    monkeypatch.setattr(voices, "PATIENCE", 60)

    def install(name=ENGLISH, *, damaged=False):
        (folder := tmp_path / name).mkdir()
        config = json.loads((source.path / f"{source.name}.onnx.json").read_bytes())
        config["espeak"]["voice"] = name[:2]
        (folder / f"{name}.onnx.json").write_text(json.dumps(config))
        if damaged:
            (folder / f"{name}.onnx").write_bytes(b"<html>Please log in</html>")
        else:
            (folder / f"{name}.onnx").symlink_to(source.path / f"{source.name}.onnx")

    return install


def piper():
    (process,) = [child for child in psutil.Process().children() if "natural_process" in " ".join(child.cmdline())]
    return process


def test_the_flag_chooses_among_both_kinds():
    assert natural_voice("en", None).name == ENGLISH
    assert natural_voice("en", " John").name == natural_voice("en", "en_us-john-medium").name == "en_US-john-medium"
    assert natural_voice("pl", "darkman").name == "pl_PL-darkman-medium"
    assert natural_voice("pl", "john").name == POLISH
    assert natural_voice("en", "en-us+john") is natural_voice("en", "small") is natural_voice("xx", None) is None
    assert (system_name("john"), system_name("en-gb")) == (None, "en-gb")


def test_piper_takes_over_when_it_arrives_stays_loaded_and_gives_way(install):
    with contextlib.closing(Voices("en-us", None, None, pytest.fail)) as speaker:
        speaker.warm_up()
        assert speaker.render("Hello.")[0] == SYSTEM
        install()
        speaker.look_again()
        assert speaker.render("While it loads.")[0] == SYSTEM
        wait_for(lambda: speaker.render("Ready?", stand_in=False), 60)
        process = piper()
        name, samples = speaker.render("The Owls move to field four. [[ a ]]")
        assert name == ENGLISH and 1.2 < len(samples) / RATE < 4
        assert 0.07 < samples.std() < 0.15 and np.abs(samples).max() < 0.91
        assert piper() == process
        if sys.platform != "win32":
            assert process.nice() >= min(19, os.nice(0) + 5)
            assert os.getsid(process.pid) == os.getsid(0) and os.getpgid(process.pid) != os.getpgid(0)
    assert not process.is_running()


def test_the_system_stands_in_while_piper_hangs_and_for_good_if_it_keeps_crashing(install, monkeypatch):
    install()
    troubles = []
    with contextlib.closing(Voices("en-us", None, None, troubles.append)) as speaker:
        speaker.warm_up()
        (process := piper()).suspend()
        with monkeypatch.context() as patch:
            patch.setattr(voices, "PATIENCE", 0.1)
            assert speaker.render("Late.")[0] == SYSTEM
            assert speaker.render("Ahead.", stand_in=False) is None
            patch.setattr(natural, "HUNG_AFTER", 0)
            assert speaker.render("Hung.")[0] == SYSTEM
        assert not process.is_running() and not troubles

        speaker.warm_up()
        piper().kill()
        assert speaker.render("Crashed.")[0] == SYSTEM
        speaker.look_again()
        speaker.warm_up()
        assert speaker.first == SYSTEM
    (trouble,) = troubles
    assert "crashed" in trouble and "system's voice" in trouble


def test_a_damaged_voice_is_named_with_its_repair_and_the_line_is_still_said(install):
    install(damaged=True)
    events = []
    with contextlib.closing(RenderQueue("en-us", None, None, events.append, lambda: None)) as queue:
        sentence = queue.order("Hello.")
        wait_for(lambda: sentence.done, 60)
    assert sentence.samples.any()
    assert [event.condition for event in events] == [Condition.SLOW, Condition.WORKING]
    assert f"models --fetch {ENGLISH}" in events[0].detail
    assert [mark for mark, _ in check_voices(load_language("en"), None, None)] == ["note", "ok"]


def test_a_good_system_voice_comes_first_unless_it_lacks_the_language(install, monkeypatch):
    install()
    install(POLISH)
    monkeypatch.setattr(voices, "GOOD_SYSTEM_VOICE", True)
    with contextlib.closing(Voices("en-us", None, None, pytest.fail)) as speaker:
        speaker.warm_up()
        assert speaker.render("Hello.")[0] == SYSTEM
    with contextlib.closing(Voices("pl", None, None, pytest.fail)) as speaker:
        speaker._system._settings = ("xx", None, 170)  # a system without Polish
        speaker.warm_up()
        name, samples = speaker.render("Żółw idzie na pole 12.")
        assert name == POLISH and len(samples) > RATE


class Instant:
    """A voice that notes what it was asked for."""

    first = "instant"

    def __init__(self, *_):
        self.cancelled, self.asked = threading.Event(), []

    def render(self, text, *, stand_in):
        self.asked.append(text)
        return self.first, np.ones(10, np.float32)

    def warm_up(self):
        pass

    close = warm_up


@pytest.fixture
def queue(monkeypatch):
    voice = Instant()
    monkeypatch.setattr(rendering, "Voices", lambda *_: voice)
    with contextlib.closing(RenderQueue("en", None, None, lambda _: None, lambda: None)) as queue:
        yield queue, voice


def rendered(queue, *texts):
    orders = [queue.order(text) for text in texts]
    wait_for(lambda: all(order.done for order in orders))


def test_nothing_is_rendered_ahead_while_held_and_then_only_the_latest_forecast(queue):
    queue, voice = queue
    queue.hold(True)
    queue.foresee(["outdated"])
    rendered(queue, "awaited")
    queue.foresee(["likely", "awaited", "possible"])
    rendered(queue, "awaited too")
    assert voice.asked == ["awaited", "awaited too"]
    queue.hold(False)
    wait_for(lambda: "possible" in voice.asked)
    assert voice.asked[2:] == ["likely", "possible"]
    assert queue.order("likely").done


def test_sentences_are_kept_for_their_voice_and_the_oldest_are_dropped(queue, monkeypatch):
    queue, voice = queue
    monkeypatch.setattr(rendering, "CACHED_SENTENCES", 2)
    rendered(queue, "one", "two", "three")
    rendered(queue, "three", "two", "one")
    voice.first = "another"
    rendered(queue, "one")
    assert voice.asked == ["one", "two", "three", "one", "one"]
