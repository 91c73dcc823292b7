"""Vosk's English and Polish models, where they have been fetched. Deciding alone, it is held to Whisper's bar."""

import random

import pytest

from voice_host.game.pieces import Phrase, Strictness
from voice_host.judge.hearing import Judge


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_it_hears_three_lone_words_in_four_in_a_quiet_room_and_no_wrong_card(speech, subject_for, lang):
    subject = subject_for(lang, "vosk")
    judge = Judge(subject.language, Strictness.NORMAL, lambda: subject.engines)
    trials = [trial for trial in speech.trials(lang) if trial.held_out]
    wrong_card = {trial.audio: trial.phrase for trial in trials if trial.kind == "wrong"}
    answers = []
    for trial in random.Random(0).sample([trial for trial in trials if trial.kind == "alone"], 16):
        sound = speech.in_room(speech.read(trial.audio), "quiet", trial.audio)
        answers.append(
            [each.heard for each in judge.hear(sound, [Phrase(trial.phrase), Phrase(wrong_card[trial.audio])])]
        )
    right, wrong = zip(*answers, strict=True)
    assert right.count("guess") >= 12 and set(wrong) == {"none"}
