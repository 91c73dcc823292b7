"""The search, on odds that are written out: a letter for each frame."""

import numpy as np
import pytest

from voice_host.hearing.engine import Purpose, Target
from voice_host.hearing.engines.search import Search, Track
from voice_host.hearing.engines.spotter import FRAME
from voice_host.hearing.engines.symbols import ALPHABET, spelling
from voice_host.words.language import available, load_language
from voice_host.words.sounds import phonemes

ENGLISH = load_language("en")
pytestmark = pytest.mark.skipif(not phonemes(ENGLISH, "cat"), reason="needs the package espeak-ng")


def odds(frames):
    certain = np.eye(len(ALPHABET), dtype=np.float32)[[ALPHABET.index(symbol) for symbol in frames]]
    return 0.99 * certain + 0.01 / len(ALPHABET)


def spots(frames, *texts, rivals=(), least=1.0):
    return list(Search(ENGLISH, [Target(Purpose.PHRASE, texts, rivals)]).spots(odds(frames), 10.0, least))


def test_a_word_is_found_with_its_time_and_whether_it_stands_alone():
    (alone,), (inside,) = spots("____^_k_æ_t_$___", "cat"), spots("^ð_ə|_k_æ_t_|s_æ", "cat")
    assert (alone.start, alone.end) == pytest.approx((10 + 4 * FRAME, 10 + 13 * FRAME))
    assert alone.score == pytest.approx(inside.score, abs=0.1)
    assert alone.measures["ends"] > -0.1 > -3 > inside.measures["ends"]


def test_another_talkers_sounds_may_fall_in_between_but_a_missing_one_costs_much():
    clear, crossed, wrong = (
        spots(frames, "cat", least=-9)[0].score for frames in ("^_k_æ_t_$", "^_ksæmt_$", "^_k_æ_p_$")
    )
    assert clear > crossed > wrong + 2


def test_a_word_that_is_called_twice_is_found_twice():
    assert len(spots("^k_æ_t$________^k_æ_t$", "cat")) == 2


def test_a_part_of_a_longer_word_scores_less():
    assert spots("^k_æ_t_ə_ɡ_ɔ_ɹ_i$", "cat", least=-9)[0].score < spots("^k_æ_t$", "cat")[0].score - 2


def test_the_form_that_was_said_is_named_and_a_rival_takes_the_place():
    assert [spot.text for spot in spots("^k_æ_t_s$", "cat", "cats")] == ["cats"]
    assert spots("^k_æ_t_s$", "cat", rivals=("cats",), least=0) == []


def test_spacing_does_not_matter():
    assert spots("^l_aɪ_t_h_aʊ_s$", "light house")


def test_overlapping_windows_are_averaged_and_a_gap_is_blank():
    track = Track()
    track.add(odds("a" * 150), 3.0)
    track.add(odds("b" * 150), 4.0)
    found = track.odds(0.0, 250)
    assert [ALPHABET[found[frame].argmax()] for frame in (20, 180, 220)] == ["a", "b", "_"]
    assert found[100, ALPHABET.index("a")] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("code", available())
def test_the_alphabet_holds_every_sound_of_a_languages_everyday_words(code):
    language = load_language(code)
    for word in language.hearing.decoys.split():
        assert len(spelling(language, word)[0]) >= len(
            [sound for sound in phonemes(language, word) if sound not in "ːʲ"]
        )
