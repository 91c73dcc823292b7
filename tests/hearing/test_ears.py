"""The listener in its child process."""

import signal
import time
from dataclasses import replace

import pytest

from tests.support.product import children
from tests.support.rooms import blocks, expectation
from tests.support.soundcard import wait_for
from tests.support.voices import in_a_row, speak
from voice_host.hearing import ears as ears_module
from voice_host.hearing.ears import Ears
from voice_host.messages.events import CaughtUp, Condition, Health, Heard

WORKING, LOST, MISSING, SLOW = Condition.WORKING, Condition.LOST, Condition.MISSING, Condition.SLOW


def recognisers():
    return children(module="voice_host.hearing.process")


class Session:
    def __init__(self, language, models):
        self.events = []
        self.ears = Ears(language, models, self.events.append)
        self.ears.expect(expectation(language, phrase="helicopter"), time.monotonic())

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def until(self, *conditions):
        wait_for(lambda: tuple(event.condition for event in self.of(Health)) == conditions, 60, f"{conditions}")

    def say(self, pause=0.6):
        """Returns when the sound began, once all of it has been decided."""
        began = time.monotonic()
        for block in blocks(in_a_row(0.5, speak("helicopter"), pause), at=began):
            self.ears.feed(*block)
        self.ears.catch_up(began + 1.0)
        wait_for(lambda: CaughtUp(began + 1.0) in self.events, 60, "CaughtUp")
        return began


@pytest.fixture
def start():
    sessions = []
    yield lambda *arguments: sessions.append(Session(*arguments)) or sessions[-1]
    for session in sessions:
        session.ears.close()
    assert recognisers() == []


@pytest.fixture
def subject(subject_for):
    return subject_for("en")


@pytest.fixture
def session(start, subject):
    session = start(subject.language, subject.models)
    session.until(WORKING)
    return session


def test_a_guess_comes_before_caught_up_even_if_the_microphone_stops_at_its_end(session):
    began = session.say(pause=0.0)
    heard, caught_up = session.events[-2:]
    assert heard.guess and heard.started == pytest.approx(began + 0.5, abs=0.15)
    assert isinstance(caught_up, CaughtUp)


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_hung_recogniser_is_restarted_and_the_host_is_not_left_waiting(session, mishap):
    recognisers()[0].send_signal(mishap)
    session.say()
    session.until(WORKING, LOST, WORKING)
    began = session.say()
    assert any(heard.guess and heard.started > began for heard in session.of(Heard))
    assert len(recognisers()) == 1


def test_a_model_is_taken_up_when_it_arrives(start, subject):
    session = start(subject.language, ())
    session.say()
    assert recognisers() == [] and not session.of(Health)
    session.ears.use(subject.models)
    session.until(WORKING)
    session.say()
    assert session.of(Heard)[0].guess


def test_a_model_that_does_not_load_is_reported_once(start, subject, tmp_path):
    session = start(subject.language, (replace(subject.models[0], path=tmp_path),))
    session.until(MISSING)
    session.say()
    assert str(tmp_path) in session.of(Health)[0].detail and not session.of(Heard)


def test_a_second_model_that_does_not_load_leaves_the_first_listening(session, subject, tmp_path):
    child = recognisers()
    session.ears.use((*subject.models, replace(subject.models[0], engine="vosk", path=tmp_path)))
    session.until(WORKING, SLOW)
    session.say()
    assert str(tmp_path) in session.of(Health)[1].detail
    assert session.of(Heard)[0].guess and recognisers() == child


@pytest.mark.parametrize("smaller", [None, "lighter"])
def test_a_slow_machine_is_told_and_takes_a_smaller_model_if_there_is_one(session, subject, monkeypatch, smaller):
    monkeypatch.setattr(ears_module, "smaller_model", lambda model: smaller and replace(model, name=smaller))
    monkeypatch.setattr(ears_module, "_LATE", -1.0)
    wait_for(lambda: len(session.of(Health)) > 1)
    monkeypatch.setattr(ears_module, "_LATE", 60.0)
    session.until(WORKING, SLOW, *[WORKING] * bool(smaller))
    assert (smaller or "skips") in session.of(Health)[1].detail
