"""Whose word it was, with each voice's owner, its share of the sound and the spotter's score on it dictated."""

import pytest

from voice_host.hearing.frontend import STEP, Frame, Talker, Utterance
from voice_host.hearing.talkers import Talkers

ANN, BOB = (Talker(player, sure=True, certain=True) for player in range(2))


def who(monkeypatch, voices, targets):
    talkers = Talkers()
    for number, (talker, share, _) in enumerate(voices):
        for at in (1 + STEP * step for step in range(16)):
            talkers.add(Frame(None, at, Utterance(1, at + STEP, 0, 9), source=number, talker=talker, share=share))
    monkeypatch.setattr(talkers, "_spot", lambda engine, voice, *_: voices[voice][2])
    return talkers.who(object(), 1.0, 1.5, targets)


@pytest.mark.parametrize(
    ("voices", "right"),
    [
        ([(ANN, 0.3, 5.0)], ANN),
        ([(ANN, 0.4, -4.0), (BOB, 0.1, 4.0)], BOB),
        ([(ANN, 0.3, 4.0), (BOB, 0.3, 2.0)], Talker(0, sure=True)),
        ([(ANN, 0.3, 4.0), (BOB, 0.3, 3.5)], Talker(0)),
        ([(ANN, 0.4, 4.0), (BOB, 0.05, 4.5)], ANN),  # a faint voice's sound holds the loud one's word too
        ([(ANN, 0.3, 4.0), (ANN, 0.3, 4.0)], ANN),
        ([(ANN, 0.3, 0.0), (Talker(), 0.3, 4.0)], Talker()),
        ([(ANN, 0.3, -3.0)], Talker()),
        ([], Talker()),
    ],
)
def test_a_talker_is_certain_only_where_one_voice_holds_the_word(monkeypatch, voices, right):
    assert who(monkeypatch, voices, ["the phrase"]) == right


def test_other_talk_is_named_only_if_nobody_else_spoke(monkeypatch):
    assert who(monkeypatch, [(ANN, 0.3, None)], []) == Talker(0, sure=True)
    assert who(monkeypatch, [(ANN, 0.3, None), (BOB, 0.1, None)], []) == Talker()
