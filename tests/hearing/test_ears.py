"""The listener in its child process."""

import os
import signal
import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.support import phones
from tests.support.product import children
from tests.support.rooms import blocks, expectation
from tests.support.soundcard import wait_for
from tests.support.voices import RATE, in_a_row, speak
from voice_host.game.pieces import State
from voice_host.hearing.ears import Ears
from voice_host.messages.events import CaughtUp, Condition, Health, Heard
from voice_host.messages.roles import Roles, VoiceRole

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


def test_a_model_is_taken_up_when_it_arrives_and_a_guess_comes_before_caught_up(start, subject):
    session = start(subject.language, ())
    session.say()
    assert recognisers() == [] and not session.of(Health)
    session.ears.use(subject.models)
    session.until(WORKING)
    began = session.say(pause=0.0)  # the microphone stops at the word's end
    heard, caught_up = session.events[-2:]
    assert heard.guess and heard.started == pytest.approx(began + 0.5, abs=0.15)
    assert isinstance(caught_up, CaughtUp)


def test_a_crashed_or_hung_recogniser_is_restarted_and_the_host_is_not_left_waiting(session):
    for restarts, mishap in enumerate([signal.SIGKILL, signal.SIGSTOP], 1):
        recognisers()[0].send_signal(mishap)
        session.say()
        session.until(WORKING, *[LOST, WORKING] * restarts)
        began = session.say()
        assert any(heard.guess and heard.started > began for heard in session.of(Heard))
        assert len(recognisers()) == 1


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


def test_a_guess_is_named_by_its_phone_and_a_phone_that_falls_silent_holds_up_nothing(session, subject):
    laptop, *lent = phones.recorded(phones.taking_turns(["umbrella", "giraffe", "lemonade", "", "helicopter"], 3))
    roles = Roles({0: VoiceRole.DEMONSTRATOR, 1: VoiceRole.GUESSER, 2: VoiceRole.JUDGE})
    session.ears.expect(replace(expectation(subject.language, phrase="helicopter"), roles=roles), 0.0)
    began, stops = time.monotonic(), (len(laptop), len(laptop), 5 * RATE)
    for near, far, at in blocks(laptop, at=began):
        time.sleep(max(0.0, at - time.monotonic()))
        session.ears.feed(near, far, at)
        number = round((at - began) * RATE)
        for player, (sound, stop) in enumerate(zip(lent, stops, strict=True)):
            if number < stop:
                session.ears.feed_phone(player, number, phones.pcm(sound[number : number + len(near)]), at + 0.1)
    wait_for(lambda: any(heard.guess for heard in session.of(Heard)), 60, "the guess")
    assert [heard.by for heard in session.of(Heard) if heard.guess] == [1]


def test_it_says_when_vosk_decides_alone(start, korean):
    session = start(korean.language, korean.models)
    session.until(Condition.UNCHECKED)
    assert "Vosk decides alone" in session.of(Health)[0].detail


@contextmanager
def on_a_quarter_of_a_core(process):
    over = threading.Event()

    def hold():
        while not over.wait(0.025):
            process.suspend()
            time.sleep(0.075)
            process.resume()

    for thread in process.threads():
        os.sched_setaffinity(thread.id, process.cpu_affinity()[:1])
    holder = threading.Thread(target=hold)
    holder.start()
    try:
        yield
    finally:
        over.set()
        holder.join()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_on_a_quarter_of_a_core_it_steps_down_and_is_not_restarted(session, subject):
    (child,) = recognisers()
    session.ears.expect(expectation(subject.language, State.CHOOSING_DECK), time.monotonic())
    words = [speak(word) for word in ("yes", "cat", "dog", "pen", "tea", "sun", "map")]
    with on_a_quarter_of_a_core(child):
        talk = in_a_row(*(part for word in words * 20 for part in (word, 0.4)))
        for near, far, at in blocks(talk, at=time.monotonic()):
            time.sleep(max(0.0, at - time.monotonic()))
            session.ears.feed(near, far, at)
            if session.of(Health)[1:]:
                break
    session.until(WORKING, SLOW)
    session.ears.expect(expectation(subject.language, phrase="helicopter"), time.monotonic())
    began = session.say()
    assert any(heard.guess and heard.started > began for heard in session.of(Heard))
    assert recognisers() == [child]
