from itertools import pairwise

import numpy as np
import pytest

from benchmarks.hearing.room import blocks
from tests.support.voices import RATE, in_a_row, speak
from voice_host.events import CaughtUp
from voice_host.hearing.segments import GRACE, Segmenter, Stage, Stretch

TALK = "it is a tall white tower by the sea and it has a lamp on top that turns round all night long to warn the ships"


def fed(segmenter, sound, at=0.0):
    return [piece for block in blocks(sound, at=at) for piece in segmenter.feed(*block)]


def done(pieces):
    return [piece for piece in pieces if isinstance(piece, Stretch) and piece.stage is Stage.DONE]


def test_an_utterance_carries_the_time_it_was_spoken():
    word = speak("lighthouse")
    (stretch,) = done(fed(Segmenter(), in_a_row(1.0, word, 1.0), at=500.0))
    assert stretch.whole
    assert stretch.started == pytest.approx(501.0, abs=0.1)
    assert stretch.ended == pytest.approx(501.0 + len(word) / RATE, abs=0.1)


@pytest.mark.parametrize(("pause", "utterances"), [(0.15, 1), (0.45, 2)])
def test_300_ms_without_words_ends_an_utterance(pause, utterances):
    assert len(done(fed(Segmenter(), in_a_row(0.5, speak("foul"), pause, speak("weather"), 1.0)))) == utterances


def test_what_is_decoded_ahead_in_a_pause_is_the_final_stretch():
    *_, early, final = fed(Segmenter(), in_a_row(0.5, speak("lighthouse"), 1.0))
    assert (early.stage, final.stage) == (Stage.PAUSING, Stage.DONE)
    assert np.array_equal(early.samples, final.samples)
    assert final.ready - early.ready > 0.15


@pytest.mark.parametrize("noise", [0.0, 0.001, 0.1])
def test_noise_is_no_speech(noise):
    assert fed(Segmenter(), in_a_row(3.0, noise=noise)) == []


def test_talk_without_a_pause_comes_in_overlapping_windows():
    talk = speak(TALK)
    windows = done(fed(Segmenter(), in_a_row(0.5, talk, 1.0)))
    assert len(windows) > 1
    assert not any(window.whole for window in windows)
    assert all(len(window.samples) < 4.1 * RATE for window in windows)
    assert all(earlier.ended - later.at > 1.2 for earlier, later in pairwise(windows))
    assert windows[-1].ended == pytest.approx(0.5 + len(talk) / RATE, abs=0.3)


def test_speech_is_cut_at_a_change():
    segmenter = Segmenter()
    segmenter.cut(2.0)
    before, after, *_ = done(fed(segmenter, in_a_row(0.5, speak(TALK), 1.0)))
    assert before.ended <= 2.04 and after.started >= 2.0
    assert not before.whole and not after.whole


def test_a_word_begun_before_the_horn_is_heard_to_its_end_and_then_the_host_is_told():
    segmenter, word = Segmenter(), speak("hippopotamus")
    segmenter.cut(1.2, GRACE)
    segmenter.catch_up(1.2)
    *_, stretch, caught_up = fed(segmenter, in_a_row(1.0, word, 1.0))
    assert stretch.whole and stretch.ended == pytest.approx(1.0 + len(word) / RATE, abs=0.15)
    assert caught_up == CaughtUp(1.2)


def test_endless_talk_does_not_hold_up_the_horn():
    segmenter = Segmenter()
    segmenter.catch_up(1.0)
    pieces = fed(segmenter, in_a_row(0.5, speak(TALK))[: round((1.2 + GRACE) * RATE)])
    assert pieces.index(done(pieces)[0]) < pieces.index(CaughtUp(1.0))


def test_a_gap_in_the_stream_ends_the_utterance_and_times_stay_true():
    segmenter, sound = Segmenter(), in_a_row(0.5, speak("lighthouse"))
    first, second = done(fed(segmenter, sound) + fed(segmenter, in_a_row(sound, 1.0), at=90.0))
    assert first.ended < 2 and second.started == pytest.approx(90.5, abs=0.1)


def test_a_block_of_nonsense_does_not_deafen_it():
    sound = in_a_row(1.0, speak("lighthouse"), 1.0)
    sound[100:103] = np.nan, np.inf, -np.inf
    assert len(done(fed(Segmenter(), sound))) == 1
