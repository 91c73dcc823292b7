"""Libraries that do not load, as stand-ins that fail the way the real ones do elsewhere."""

import os
import threading
from contextlib import ExitStack

import pytest

from tests.support.hub import published_whisper
from tests.support.product import TEAMS, Product, run, without_models
from tests.support.soundcard import wait_for
from voice_host.doctor.libraries import broken
from voice_host.live.room import Room
from voice_host.messages.events import Condition, Health, Part
from voice_host.models.convert import convert
from voice_host.storage.settings import Settings
from voice_host.words.language import load_language

CLEAN_WINDOWS = "raise ImportError('DLL load failed while importing _ext: The specified module could not be found.')"
ARM = "raise OSError(\"cannot load library 'libvosk.so': libatomic.so.1: cannot open shared object file\")"
OLD_PROCESSOR = "import signal; signal.raise_signal(signal.SIGILL)"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return lambda name, source: (tmp_path / f"{name}.py").write_text(source)


def whole_model(folder):
    for name, body in published_whisper().items():
        (folder / name.lstrip("/")).write_bytes(body)
    (folder / "whisper").mkdir()
    convert(folder, folder / "whisper")
    return folder / "whisper"


def test_the_doctor_outlives_each_broken_library_and_gives_its_fix(stand_in):
    for name, source in {"soxr": OLD_PROCESSOR, "vosk": ARM, "ctranslate2": CLEAN_WINDOWS}.items():
        stand_in(name, source)
    causes = dict(broken(["soxr", "json", "vosk", "ctranslate2"]))
    assert list(causes) == ["soxr", "vosk", "ctranslate2"]
    assert "Illegal instruction" in causes["soxr"]
    assert "apt install libatomic1" in causes["vosk"] and "Visual C++" in causes["ctranslate2"]


@pytest.mark.parametrize(
    ("source", "cause"), [(CLEAN_WINDOWS, "Visual C++"), (OLD_PROCESSOR, "Illegal instruction")], ids=["dll", "sigill"]
)
def test_a_host_that_cannot_hear_says_why_and_plays_by_keys(tmp_path, stand_in, source, cause):
    model = whole_model(tmp_path)
    stand_in("onnx", source)
    with Product("--json", "--no-window", *TEAMS, "--data-dir", tmp_path, "--model", model) as game:
        wait_for(lambda: cause in game.errors, 60, "the cause")
        game.type("three")
        game.until("choosing_phrase")


def test_a_library_that_the_program_itself_needs_is_named_in_one_line(tmp_path, stand_in):
    stand_in("soxr", CLEAN_WINDOWS)
    done = run("--no-window", "--data-dir", tmp_path, env=without_models(tmp_path))
    assert done.returncode == 2 and "Visual C++" in done.stderr and done.stderr.count("\n") == 1


def test_a_thread_that_dies_is_reported(tmp_path, monkeypatch):
    for name, value in {**without_models(tmp_path), "PULSE_SERVER": "unix:/nonexistent"}.items():
        monkeypatch.setenv(name, value)
    with ExitStack() as stack:
        room = Room(stack, load_language("en"), Settings())
        threading.Thread(target=lambda: {}["lighthouse"], name="screens").start()
        while not (isinstance(event := room.events.get(timeout=60), Health) and event.part is Part.BROWSER):
            pass
    assert event.condition is Condition.MISSING and "KeyError" in event.detail and "lighthouse" not in event.detail
