"""What Vosk's two recognisers are taken to have heard, with their words written out."""

from types import SimpleNamespace

import pytest

from voice_host.hearing.engine import Purpose, Target, Targets
from voice_host.hearing.engines.kaldi import Lexicon, VoskWord
from voice_host.hearing.engines.vosk_hits import VoskScoring
from voice_host.hearing.thresholds import Thresholds
from voice_host.words.language import load_language

ENGLISH = load_language("en")


def lexicon(known=lambda word: True):
    made = Lexicon.__new__(Lexicon)
    made.model = SimpleNamespace(vosk_model_find_word=lambda word: 1 if known(word) else -1)
    made._language, made.decoys = ENGLISH, ["that", "for", "owl"]
    return made


def timed(text):
    """Each word takes 0.4 s. A "?" makes it unsure, and a "_" is a gap."""
    return [
        VoskWord(word.rstrip("?"), 0.4 * at, 0.4 * at + 0.4, 0.4 if word.endswith("?") else 1.0)
        for at, word in enumerate(text.split())
        if word != "_"
    ]


def hits(text, free, guided):
    targets = Targets((Target(Purpose.PHRASE, (text,)),))
    return VoskScoring(ENGLISH, lexicon()).hits(targets, timed(free), timed(guided), whole=True)


def counts(*arguments):
    return any(hit.score > Thresholds().phrase for hit in hits(*arguments))


def test_both_agree_or_the_grammar_mends_a_near_miss():
    assert counts("cat", "cat", "cat")
    assert counts("pirate", "pilot?", "pirate")


def test_a_free_word_that_the_grammar_did_not_hear_is_not_sure():
    (transcript,) = hits("cat", "cat", "that")
    assert (transcript.text, transcript.sure) == ("cat", "…")


def test_a_forced_hit_is_checked_at_its_own_time():
    assert not counts("pirate", "pilot? is in my car", "that that that that pirate")


def test_a_sure_near_word_is_that_word():
    assert not counts("cat", "cap", "cat")


@pytest.mark.parametrize("heard", ["the four", "four the"])
def test_what_it_writes_on_noise_is_dropped(heard):
    hit, transcript = hits("four", heard, heard)
    assert (transcript.text, hit.whole) == ("four", True)


def test_a_word_stands_alone_only_with_gaps_round_it():
    assert hits("foul", "horse _ foul", "that _ foul")[0].alone > 0 > hits("foul", "foul weather", "foul that")[0].alone


def test_a_grammar_has_one_word_for_each_sound_and_none_that_the_model_lacks():
    known = lexicon(lambda word: word in ("four", "for", "snow", "boy", "that", "owl", "<UNK>"))
    assert known.grammar(["four", "snowboy", "zzyzx owl"]) == ["four", "snow boy", "that", "owl", "<UNK>"]
