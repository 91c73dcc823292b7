"""Stepping down and up again, on a made-up clock."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from voice_host.doctor import speed
from voice_host.doctor.report import Checklist
from voice_host.hearing import ears, pace
from voice_host.hearing.pace import Effort, Pace
from voice_host.hearing.process import Loaded, Pulse
from voice_host.hearing.thresholds import USUAL
from voice_host.messages.events import Condition
from voice_host.models.finding import Model
from voice_host.words.language import load_language

VOSK, SMALL = Model("vosk", "vosk-small", Path()), Model("whisper", "whisper-small", Path())
BASE = replace(SMALL, name="whisper-base")


@pytest.fixture(autouse=True)
def base_is_on_the_disk(monkeypatch):
    monkeypatch.setattr(pace, "smaller_model", {SMALL: BASE}.get)


def changes(machine, seconds, lag, in_round=False):
    return [(at, machine.step) for at in seconds if machine.changes(at, lag(at), in_round)]


def test_the_levels_are_fewer_windows_then_a_smaller_model_then_vosk_alone():
    found = pace.levels((VOSK, SMALL))
    assert [level.models for level in found] == [(VOSK, SMALL), (SMALL,), (BASE,), (VOSK,)]
    assert found[0].thresholds == USUAL and found[1].thresholds.hop > 2 * USUAL.hop


def test_a_stall_now_and_then_changes_nothing():
    assert changes(Pace((VOSK, SMALL)), np.arange(0, 600, 0.1), lambda at: 5.0 * (at % 60 < 8)) == []


def test_it_tries_a_higher_level_again_between_rounds_and_ever_more_rarely():
    machine = Pace((SMALL,))
    assert changes(machine, range(12), lambda at: 5.0) == [(11, 1)]
    assert changes(machine, range(12, 400), lambda at: 0.0, in_round=True) == []
    too_slow_for_all = changes(machine, range(400, 3000), lambda at: 5.0 * (machine.step == 0))
    assert [at for at, step in too_slow_for_all if step == 0] == [400, 1013, 2226]


def test_a_level_whose_model_does_not_load_is_left_out():
    machine = Pace((VOSK, SMALL))
    assert not machine.leaves_out_level()
    changes(machine, range(24), lambda at: 5.0)
    assert machine.level.models == (BASE,) and machine.leaves_out_level() and machine.level.models == (SMALL,)
    changes(machine, range(24, 36), lambda at: 5.0)
    assert machine.level.models == (VOSK,)


@pytest.fixture
def slow(monkeypatch):
    """Ears with no child, what they send to it, and what they tell the host."""
    sent, told = [], []
    monkeypatch.setattr(ears.Supervisor, "start", lambda _: None)
    monkeypatch.setattr(ears.Supervisor, "send", lambda _, message: sent.append(message))
    made = ears.Ears(load_language("en"), (VOSK, SMALL), told.append)
    made._loads = 1
    return made, sent, told


def test_the_table_is_told_when_there_is_no_spotter(slow):
    slow, _, told = slow
    slow._take(Loaded(SMALL, (), "Another encoder."))
    assert [(each.condition, each.detail) for each in told] == [(Condition.SLOW, "Another encoder.")]


def test_each_level_is_told_once(slow):
    (slow, sent, told), level = slow, Effort((VOSK, SMALL))
    slow._take(Loaded(SMALL, ()))
    for at in range(3000):
        sent.clear()
        slow._take(Pulse(at, 0.0, 5.0 * (level.models != (VOSK,))))
        for level in sent:
            slow._take(Loaded(level.models[-1], ()))
    assert [each.condition for each in told] == [Condition.WORKING, Condition.SLOW, Condition.SLOW, Condition.UNCHECKED]
    assert "whisper-base" in told[2].detail and "Vosk decides alone" in told[3].detail


@pytest.mark.parametrize(
    ("too_slow", "told"),
    [(0, "all of the"), (1, "whisper-small and fewer"), (3, "Vosk alone"), (4, "does not keep up")],
)
def test_the_doctor_names_the_first_level_that_keeps_up(monkeypatch, capsys, too_slow, told):
    answers = iter([None, 0.9] * too_slow + [None, 0.0])

    class Child:
        __init__ = send = close = lambda *_: None

        def receive(self, patience):
            return next(answers)

    monkeypatch.setattr(speed, "Child", Child)
    speed.check(Checklist(), load_language("en"), (VOSK, SMALL), [np.ones(100, np.float32)])
    assert told in capsys.readouterr().out
