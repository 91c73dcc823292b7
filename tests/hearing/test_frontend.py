import numpy as np
import pytest

from tests.support.rooms import blocks, trimmed
from tests.support.voices import RATE, in_a_row, speak
from voice_host.hearing.frontend import PAUSE, STEP, Frontend, Recent


def fed(frontend, sound, at=0.0):
    return [frame for block in blocks(sound, at=at) for frame in frontend.feed(*block)]


def utterances(frames):
    return [frame.utterance for frame in frames if frame.utterance and frame.utterance.quiet == PAUSE]


def test_an_utterance_carries_the_time_it_was_spoken():
    word = speak("lighthouse")
    (utterance,) = utterances(fed(Frontend(), in_a_row(1.0, word, 1.0), at=500.0))
    assert (utterance.start, utterance.end) == pytest.approx((501.0, 501.0 + len(word) / RATE), abs=0.1)


@pytest.mark.parametrize(("pause", "count"), [(0.15, 1), (0.45, 2)])
def test_300_ms_without_words_ends_an_utterance(pause, count):
    assert len(utterances(fed(Frontend(), in_a_row(0.5, speak("foul"), pause, speak("weather"), 1.0)))) == count


@pytest.mark.parametrize("noise", [0.0, 0.001, 0.1])
def test_noise_is_no_speech(noise):
    frames = fed(Frontend(), in_a_row(3.0, noise=noise))
    assert len(frames) == pytest.approx(3.0 / STEP, abs=2)
    assert not any(frame.utterance and frame.utterance.counts for frame in frames)


def test_a_gap_in_the_stream_ends_the_utterance_and_times_stay_true():
    frontend, sound = Frontend(), in_a_row(0.5, speak("lighthouse"))
    first, second = utterances(fed(frontend, sound) + fed(frontend, in_a_row(sound, 1.0), at=90.0))
    assert first.end < 2 and second.start == pytest.approx(90.5, abs=0.1)


def test_a_block_of_nonsense_does_not_deafen_it():
    sound = in_a_row(1.0, speak("lighthouse"), 1.0)
    sound[100:103] = np.nan, np.inf, -np.inf
    assert len(utterances(fed(Frontend(), sound))) == 1


def test_recent_sound_is_cut_by_time_with_silence_where_there_is_none():
    recent, frames = Recent(), fed(Frontend(), in_a_row(speak("lighthouse")), at=7.0)
    for frame in frames:
        recent.add(frame)
    whole = np.concatenate([frame.samples for frame in frames])
    assert np.array_equal(recent.sound(7.1, 7.3), whole[1600:4800])
    assert np.array_equal(recent.sound(6.5, 7.1), np.concatenate([np.zeros(8000), whole[:1600]]))


def test_a_still_room_is_left_at_the_first_sound_of_a_word():
    frontend, sound = Frontend(), in_a_row(3.0, trimmed(speak("helicopter")), 0.5)
    seen = [(frame, frontend.still) for block in blocks(sound) for frame in frontend.feed(*block)]
    assert all(still for frame, still in seen if 2 < frame.at < 2.9)
    assert not any(still for frame, still in seen if frame.at > 3.1)
    assert min(frame.at for frame, _ in seen if frame.speech) == pytest.approx(3.0, abs=0.1)
