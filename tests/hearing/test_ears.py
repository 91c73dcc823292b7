"""The live recogniser and its child process, on Vosk, which loads fastest."""

import signal
import time
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.hearing.room import blocks
from tests.support.product import children
from tests.support.soundcard import wait_for
from tests.support.voices import in_a_row, speak
from voice_host.events import CaughtUp, Condition, Health, Heard
from voice_host.game.pieces import Phrase, State
from voice_host.hearing import ears as ears_module
from voice_host.hearing.backlog import Backlog
from voice_host.hearing.ears import Ears
from voice_host.hearing.segments import Stage, Stretch
from voice_host.words.understanding import expectation

ICE_CREAM = "아이스크림"  # whether the Korean model makes a guess of it turns on where the blocks fall


def engines():
    return children(module="voice_host.hearing.remote")


class Session:
    def __init__(self, language, model):
        self.events = []
        self.ears = Ears(language, model, self.events.append)
        self.ears.expect(expectation(language, State.PERFORMING, Phrase(ICE_CREAM)), time.monotonic())

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def until(self, *conditions):
        wait_for(lambda: tuple(event.condition for event in self.of(Health)) == conditions, 60, f"{conditions}")

    def say(self, pause=0.6):
        """Returns when the sound began, once all of it has been decided."""
        began = time.monotonic()
        for block in blocks(in_a_row(0.5, speak(ICE_CREAM, "ko", "f3"), pause), at=began):
            self.ears.feed(*block)
        self.ears.catch_up(began + 1.0)
        wait_for(lambda: CaughtUp(began + 1.0) in self.events, 60, "CaughtUp")
        return began


@pytest.fixture
def session(korean):
    session = Session(korean.language, korean.model)
    session.until(Condition.WORKING)
    yield session
    session.ears.close()
    assert engines() == []


def test_an_utterance_comes_before_caught_up_even_if_the_microphone_stops_at_its_end(session):
    began = session.say(pause=0.0)
    heard, caught_up = session.events[-2:]
    assert heard.started == pytest.approx(began + 0.5, abs=0.15)
    assert isinstance(caught_up, CaughtUp)


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_hung_engine_is_restarted_and_the_host_is_not_left_waiting(session, mishap):
    engines()[0].send_signal(mishap)
    session.say()
    session.until(Condition.WORKING, Condition.LOST, Condition.WORKING)
    began = session.say()
    assert any(heard.started > began for heard in session.of(Heard))
    assert len(engines()) == 1


def test_a_model_that_does_not_load_is_reported_once(korean, tmp_path):
    session = Session(korean.language, replace(korean.model, path=tmp_path))
    session.until(Condition.MISSING)
    session.say()
    session.ears.close()
    assert str(tmp_path) in session.of(Health)[0].detail and not session.of(Heard)


@pytest.mark.parametrize("smaller", [None, "lighter"])
def test_a_slow_machine_is_told_and_takes_a_smaller_model_if_there_is_one(session, korean, monkeypatch, smaller):
    monkeypatch.setattr(ears_module, "_LATE", -1.0)
    monkeypatch.setattr(ears_module, "_TOO_MANY_LATE", 1)
    monkeypatch.setattr(ears_module, "smaller_model", lambda _: smaller and replace(korean.model, name=smaller))
    session.say()
    session.until(Condition.WORKING, Condition.SLOW, *[Condition.WORKING] * bool(smaller))
    assert (smaller or "skips") in session.of(Health)[1].detail


def stretch(ready, whole=False, stage=Stage.DONE):
    return Stretch(0, stage, np.zeros(1), ready - 1, ready - 1, ready, ready, whole)


def test_a_backlog_gives_up_old_talk_before_lone_words_and_never_a_question():
    backlog, word, newest = Backlog(), stretch(8.5, whole=True), stretch(8.9)
    backlog.put(
        [stretch(5.0, whole=True), stretch(8.4), CaughtUp(8.4), stretch(8.45, stage=Stage.PAUSING), word, newest], 10.0
    )
    assert [backlog.take(0) for _ in range(4)] == [CaughtUp(8.4), word, newest, None]
    assert backlog.skipped == 2


def test_only_a_finished_stretch_counts_as_waiting():
    backlog = Backlog()
    backlog.put([CaughtUp(1.0), stretch(1.0, stage=Stage.PAUSING)], 1.0)
    assert not backlog.waiting
    backlog.put([stretch(1.2)], 1.2)
    assert backlog.waiting
