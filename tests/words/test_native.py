"""A native library ends only its own process."""

import os
import subprocess
import sys

import psutil
import pytest

from voice_host.words.native import NativeLibrary

# A stand-in for Morfeusz that dies, as native code does, on one word.
FRAGILE = """
import os
class Morfeusz:
    def __init__(self, **options): pass
    def analyse(self, word):
        return os._exit(1) if word == "bomba" else [(0, 1, (word, word, "subst", [], []))]
"""
FALLBACK = """
from voice_host.words.forms import is_word
from voice_host.words.language import load_language
from voice_host.words.sounds import phonemes, sound

polish = load_language("pl")
assert phonemes(polish, "morze") is None and not is_word(polish, "morze")
assert sound(polish, "morze") == sound(polish, "może")
"""


@pytest.fixture
def first_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


@pytest.fixture
def fragile(first_on_the_path):
    (first_on_the_path / "morfeusz2.py").write_text(FRAGILE)
    library = NativeLibrary("morfeusz")
    yield library
    library.close()


def test_spelling_rules_stand_in_when_every_library_exits_as_it_is_loaded(first_on_the_path):
    for name in ("morfeusz2", "piper"):
        (first_on_the_path / f"{name}.py").write_text("import os; os._exit(1)")
    (first_on_the_path / "sitecustomize.py").write_text("import ctypes, os; ctypes.CDLL = lambda name: os._exit(1)")
    subprocess.run([sys.executable, "-c", FALLBACK], check=True)


def test_a_word_that_kills_the_library_costs_only_its_own_answer(fragile):
    fragile.foresee([("analyse", "kot"), ("analyse", "bomba")])
    assert fragile.ask(("analyse", "bomba")) is None
    assert fragile.ask(("analyse", "kot")) == [("kot", "kot", "subst", "")]


def test_a_child_that_was_killed_is_replaced_unnoticed(fragile):
    others = set(psutil.Process().children())
    assert fragile.works()
    (child,) = set(psutil.Process().children()) - others
    child.kill()
    assert fragile.ask(("analyse", "kot"))


def test_a_library_that_keeps_dying_is_given_up(fragile):
    assert [fragile.ask(("analyse", "bomba")) for _ in range(3)] == [None] * 3
    assert not fragile.works()
