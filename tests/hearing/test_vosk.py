"""The real library, with a Korean model that hears espeak-ng's voice badly: hardly a free transcript is right."""

import shutil
from dataclasses import replace

import pytest

from benchmarks.hearing.room import blocks, listen
from tests.support.voices import RATE, in_a_row, speak
from voice_host.errors import Unavailable
from voice_host.game.pieces import Phrase, State
from voice_host.hearing.engine import load_engine
from voice_host.hearing.listener import stretches
from voice_host.words.understanding import expectation

ICE, ICE_CREAM, CAR, FOUL = "아이스", "아이스크림", "자동차", "반칙"


def said(text):
    return in_a_row(0.5, speak(text, "ko", "f3"), 0.6)


def listener_for(korean, phrase=None, state=State.PERFORMING):
    listener = korean.listener()
    listener.expect(expectation(korean.language, state, phrase and Phrase(phrase)), 0.0)
    return listener


def weighed(engine, sound, text):
    engine.prepare([text], [])
    (stretch,) = stretches(sound)
    transcript = engine.transcribe(stretch)
    return transcript, engine.weigh(text, [range(len(transcript.words))]).measures


def test_the_grammar_finds_what_the_free_transcript_garbles(korean):
    takes = [in_a_row(lead, speak(ICE_CREAM, "ko", voice), 0.6) for lead in (0.5, 0.51) for voice in ("f3", "m3")]
    guesses = [heard for take in takes for heard in listen(listener_for(korean, ICE_CREAM), take) if heard.guess]
    assert len(guesses) >= len(takes) / 2
    for heard in guesses:
        assert ICE_CREAM not in heard.text and heard.started == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize("other", [CAR, "도서관", "컴퓨터", "비행기"])
def test_other_words_are_no_guess(korean, other):
    assert not any(heard.guess for heard in listen(listener_for(korean, ICE_CREAM), said(other)))


def test_a_hit_that_the_grammar_forced_is_refused(korean):
    without_decoys = replace(korean.language, data={**korean.language.data, "hearing": {}})
    _, measures = weighed(load_engine(without_decoys, korean.model), said(CAR), "바나나")
    assert measures["grammar"] > 0.9 and measures["duel"] == 0
    assert not any(heard.guess for heard in listen(listener_for(korean, "바나나"), said(CAR)))


def test_a_command_is_heard_through_the_grammar(korean):
    assert [heard.text for heard in listen(listener_for(korean, state=State.CONFIRMING), said(FOUL))] == [FOUL]


def test_a_phrase_outside_the_vocabulary_is_judged_by_its_sounds(korean):
    transcript, _ = weighed(korean.engine, said(ICE_CREAM), CAR)
    made_up = "".join(transcript.words)[:-1] + "따"
    assert weighed(korean.engine, said(ICE_CREAM), made_up)[1] == {"unknown": 1.0}
    assert any(heard.guess for heard in listen(listener_for(korean, made_up), said(ICE_CREAM)))
    assert not any(heard.guess for heard in listen(listener_for(korean, made_up), said(CAR)))


def test_a_compound_is_put_together_from_known_words(korean):
    assert "unknown" not in weighed(korean.engine, said(CAR), CAR + ICE_CREAM)[1]


def test_a_guess_in_running_talk_is_ruled_from_partial_results_and_only_once(korean):
    talk = in_a_row(0.5, speak(f"{ICE_CREAM} {CAR} 도서관 컴퓨터", "ko", "f3"), 0.6)
    listener = listener_for(korean, ICE)
    ruled = [at for near, far, at in blocks(talk) for heard in listener.feed(near, far, at) if heard.guess]
    assert len(ruled) == 1 and ruled[0] < len(talk) / RATE - 1.2


def test_word_times_start_afresh_with_each_stretch(korean):
    for _ in range(3):
        weighed(korean.engine, said(ICE_CREAM), CAR)
        assert 0.1 < korean.engine.onsets()[0] < 0.5


def test_a_damaged_model_is_named(korean, tmp_path):
    folder = tmp_path / "zażółć"
    shutil.copytree(korean.model.path / "conf", folder / "conf")
    with pytest.raises(Unavailable, match="zażółć"):
        load_engine(korean.language, replace(korean.model, path=folder))
