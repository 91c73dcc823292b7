"""The real library, with a Korean model that hears espeak-ng's voice badly: hardly a free transcript is right."""

import ctypes
import math
import shutil
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.korean import CAR, FOUL, ICE_CREAM, OTHERS, language, say
from tests.support.rooms import Hearing, expectation
from tests.support.voices import RATE, in_a_row
from voice_host.game.pieces import State
from voice_host.hearing.engine import Purpose, Target, Targets
from voice_host.hearing.engines import load_engine, vosk
from voice_host.hearing.engines.whisper import WhisperStream
from voice_host.hearing.listener import frames_of
from voice_host.messages.intents import Command
from voice_host.system.errors import Unavailable


@pytest.fixture(autouse=True)
def same_dither():
    """Kaldi adds noise from C's own generator, so what it hears would turn on the tests that ran before."""
    ctypes.CDLL(None).srand(1)


def said(*texts):
    return in_a_row(*(part for text in texts for part in (0.5, say(text), 0.6)))


def room(korean, phrase=None, state=State.PERFORMING):
    return korean.room(expectation(korean.language, state, phrase))


def hits(engine, sound, text):
    stream = engine.open()
    stream.expect(Targets((Target(Purpose.PHRASE, (text,)),), in_round=True), -math.inf)
    return stream.feed(frames_of(sound))


def test_one_stream_finds_the_phrase_each_time_and_at_its_time(korean):
    once = said(ICE_CREAM)
    found = hits(korean.engines[0], said(*[ICE_CREAM] * 3), ICE_CREAM)
    starts = [0.5 + take * len(once) / RATE for take in range(3)]
    assert [hit.start for hit in found if hit.target] == pytest.approx(starts, abs=0.15)


def test_words_have_real_confidences(korean):
    transcripts = [hit for hit in hits(korean.engines[0], said(*OTHERS), ICE_CREAM) if not hit.target]
    sure = [word for hit in transcripts for word in hit.sure.split()]
    assert 0 < sure.count("…") < len(sure)


def test_other_words_are_no_guess(korean):
    assert not any(heard.guess for heard in room(korean, ICE_CREAM).heard(said(*OTHERS)))


def test_a_grammar_with_no_rival_forces_its_word_and_is_not_believed(korean):
    bare = language(decoys="")
    engine = load_engine(bare, korean.models[0])
    forced = vosk.Recogniser(engine.lexicon.model, ["바나나"])
    forced.feed(said(CAR))
    assert "바나나" in [word.text for word in forced.take()]
    assert not any(
        heard.guess for heard in Hearing(bare, [engine], expectation(bare, phrase="바나나")).heard(said(CAR))
    )


def test_a_command_is_heard_through_the_grammar(korean):
    heard = room(korean, state=State.CONFIRMING).heard(said(FOUL, FOUL))
    assert Command.FOUL in [each.intent and each.intent.command for each in heard]


def test_a_phrase_outside_the_vocabulary_is_named_and_judged_by_its_sounds(korean):
    (engine,) = korean.engines
    made_up = "아이쓰글로리"  # much as this model hears ICE_CREAM
    assert engine.lacks([made_up, CAR, CAR + ICE_CREAM]) == [made_up]
    assert any(heard.guess for heard in room(korean, made_up).heard(said(*[ICE_CREAM] * 3)))
    assert not any(heard.guess for heard in room(korean, made_up).heard(said(CAR)))


def test_a_guess_in_running_talk_is_ruled_before_the_talk_ends_and_once_for_each_call(korean):
    calls = [say(ICE_CREAM), 0.1, say(ICE_CREAM), 0.1]
    talk, table = in_a_row(0.5, *calls, say(" ".join(OTHERS)), 0.6), room(korean, ICE_CREAM)
    ruled = [(table.now, heard.started) for heard in table.events(talk) if heard.guess]
    assert ruled and ruled[-1][0] < len(talk) / RATE - 1.2
    assert all(later - earlier > 0.5 for (_, earlier), (_, later) in pairwise(ruled))


def test_a_worn_recogniser_gives_way_to_a_warm_one_and_the_stream_goes_on(korean, monkeypatch):
    monkeypatch.setattr(vosk, "_WORN_OUT", 1.0)
    (engine,) = korean.engines
    stream, frames = engine.open(), frames_of(said(CAR, ICE_CREAM))
    stream.expect(Targets((Target(Purpose.PHRASE, (ICE_CREAM,)),), in_round=True), -math.inf)
    worn, middle = stream._free, len(said(CAR)) / RATE
    stream.feed([frame for frame in frames if frame.at < middle])
    engine.warming.submit(int).result()
    (hit,) = [hit for hit in stream.feed([frame for frame in frames if frame.at >= middle]) if hit.target]
    assert stream._free is not worn and stream._free.seconds > vosk._WARMING
    assert hit.start == pytest.approx(middle + 0.5, abs=0.15)


def test_its_proposals_tell_whisper_where_to_look(korean, subject_for, monkeypatch):
    proposed = []
    monkeypatch.setattr(WhisperStream, "feed", lambda _, frames, proposals: proposed.extend(proposals) or [])
    engines = [*korean.engines, *subject_for("en").engines]
    both = Hearing(korean.language, engines, expectation(korean.language, phrase=ICE_CREAM))
    assert both.heard(said(CAR, ICE_CREAM)) == []
    (proposal,) = [hit for hit in proposed if hit.text == ICE_CREAM]
    assert proposal.start == pytest.approx(len(said(CAR)) / RATE + 0.5, abs=0.15)


def test_a_damaged_model_is_named(korean, tmp_path):
    folder = tmp_path / "zażółć"
    shutil.copytree(korean.models[0].path / "conf", folder / "conf")
    with pytest.raises(Unavailable, match=r"zażółć.*Replace that folder.$"):
        load_engine(korean.language, replace(korean.models[0], path=folder))


def test_a_missing_system_library_is_not_blamed_on_the_model(korean, monkeypatch):
    def fail(*_):
        raise OSError("libatomic.so.1: cannot open shared object file")

    monkeypatch.setattr(vosk, "Lexicon", fail)
    with pytest.raises(Unavailable, match="apt install libatomic1"):
        load_engine(korean.language, korean.models[0])
