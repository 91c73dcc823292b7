"""A seeded handful of the recordings that were not fitted on. The full figures are the benchmarks' business.

Whisper's 8-bit sums differ from one processor to the next, so the share heard leaves room for three close calls.
"""

import random

import pytest

from voice_host.game.pieces import Phrase

RECORDINGS = 16


@pytest.mark.long
@pytest.mark.parametrize(("lang", "room", "least"), [("pl", "quiet", 12), ("en", "table", 8)])
def test_lone_words_are_heard_and_wrong_cards_are_not(speech, subject_for, lang, room, least):
    judge = subject_for(lang).judge()
    trials = [trial for trial in speech.trials(lang) if trial.held_out]
    wrong_card = {trial.audio: trial.phrase for trial in trials if trial.kind == "wrong"}
    heard, false = 0, []
    for trial in random.Random(0).sample([trial for trial in trials if trial.kind == "alone"], RECORDINGS):
        sound = speech.in_room(speech.read(trial.audio), room, trial.audio)
        right, wrong = judge.hear(sound, [Phrase(trial.phrase), Phrase(wrong_card[trial.audio])])
        heard += right.heard == "guess"
        false += [wrong] * (wrong.heard != "none")
    assert false == []
    assert heard >= least
