"""The real model: the spotter, and what is left where it does not fit the encoder."""

import math

import numpy as np
import pytest

from tests.support.rooms import Hearing, add, at_level, expectation, hiss, trimmed
from tests.support.voices import RATE, UNTRAINED, in_a_row, speak
from voice_host.hearing.engines.leaning import for_talk
from voice_host.hearing.engines.spotter import Weights, weights
from voice_host.hearing.engines.whisper import WhisperEngine
from voice_host.hearing.listener import Listener, frames_of
from voice_host.messages.intents import Command


def acted(heard):
    return ["guess" if each.guess else each.intent.command for each in heard if each.guess or each.intent]


def test_a_guess_on_top_of_other_talk_is_heard_under_its_own_card_only(subject_for, speech):
    subject, trials = subject_for("en"), [trial for trial in speech.trials("en") if trial.held_out]
    orders = [trial.audio for trial in trials if trial.kind == "inside"]
    calls = [trial.audio for trial in trials if (trial.kind, trial.phrase) == ("alone", "computer")][:4]
    found = {"computer": [], "giraffe": []}
    for order, call in zip(orders, calls, strict=False):
        sound = hiss(5 * RATE)
        add(sound, at_level(np.resize(trimmed(speech.read(order)), 4 * RATE), -6), 0.2)
        add(sound, at_level(trimmed(speech.read(call))), 2.0)
        for card, each in found.items():
            each += acted(subject.room(expectation(subject.language, phrase=card)).heard(sound))
    assert found["giraffe"] == []
    assert found["computer"] in (["guess"] * 3, ["guess"] * 4)


@pytest.mark.parametrize("sentence", ["They go out in foul weather.", "Like a horse, except with stripes."])
def test_a_rulings_sound_in_a_sentence_does_nothing(subject_for, sentence):
    subject = subject_for("en")
    room = subject.room(expectation(subject.language, phrase="xylophone"))
    assert acted(room.heard(in_a_row(0.5, speak(sentence), 0.8))) == []


@pytest.mark.parametrize(("word", "right"), [("foul", [Command.FOUL]), ("fall", []), ("cow", [])])
def test_foul_in_an_unknown_voice_is_acted_on_and_its_near_words_are_not(subject_for, word, right):
    subject = subject_for("en")
    room = subject.room(expectation(subject.language, phrase="xylophone"))
    heard = room.heard(in_a_row(0.5, speak(word, voice=UNTRAINED), 0.6))
    assert acted(each for each in heard if not each.doubtful) == right


@pytest.mark.parametrize(("card", "said"), [("kitchen", "kitten"), ("castle", "cattle")])
def test_a_near_word_is_weighed_against_its_own_transcript(subject_for, card, said):
    subject = subject_for("en")
    for word, right in ((said, []), (card, ["guess"])):
        room = subject.room(expectation(subject.language, phrase=card))
        assert acted(room.heard(in_a_row(0.5, speak(word, voice=UNTRAINED), 0.6))) == right


def test_a_text_gains_over_noise_only_in_talk_that_holds_it(subject_for):
    verifier, talk = subject_for("en").engines[0].verifier, speak("I think it is a lemon on the table")
    assert for_talk(verifier.gain_in_talk(talk, "", "lemon")) > 1
    assert for_talk(verifier.gain_in_talk(talk, "", "giraffe")) == 0


def test_a_plain_guess_is_spotted_while_the_pause_lasts_and_dropped_if_the_word_goes_on(subject_for, monkeypatch):
    subject = subject_for("en")
    engine, work = subject.engines[0], []
    odds, word = engine.spotter.odds, trimmed(speak("helicopter"))
    monkeypatch.setattr(engine.spotter, "odds", lambda window: work.append(frame.utterance.quiet) or odds(window))

    listener = Listener(subject.language, [engine])
    listener.expect(expectation(subject.language, phrase="helicopter"), -math.inf)
    heard_at = []
    for frame in frames_of(in_a_row(0.5, word, 0.8)):
        heard_at += [frame.utterance.quiet for heard in listener.hear([frame]) if heard.guess]
    assert heard_at == [4] and set(work) == {1}

    monkeypatch.undo()
    room = subject.room(expectation(subject.language, phrase="cat"))
    assert acted(room.heard(in_a_row(0.5, speak("catalogue"), 0.8))) == []


def test_another_encoder_gets_no_spotter_and_still_hears_a_quiet_table(subject_for):
    subject = subject_for("en")
    assert subject.engines[0].spotter and not subject.engines[0].no_spotter
    pinned = weights()
    for_another = Weights({**pinned.arrays, "signature": pinned.arrays["signature"][::-1]}, pinned.measures)
    engine = WhisperEngine(subject.language, subject.models[0].path, head=for_another)
    assert engine.spotter is None and "that takes Whisper small" in engine.no_spotter
    room = Hearing(subject.language, [engine], expectation(subject.language, phrase="helicopter"))
    sound = in_a_row(0.5, speak("umbrella"), 1, speak("helicopter"), 1, speak("accept"), 0.8)
    assert acted(room.heard(sound)) == ["guess", Command.ACCEPT]
