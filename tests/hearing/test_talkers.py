"""Whose word it was, with each phone's lead and the spotter's score on it dictated."""

import pytest

from voice_host.hearing.frontend import Frame
from voice_host.hearing.sources.seats import NOBODY
from voice_host.hearing.talkers import Talker, Talkers


@pytest.mark.parametrize(
    ("leads", "spots", "right"),
    [
        ((2.5, 0.3), {0: 5.0}, Talker(0, sure=True, certain=True)),  # and no other window is looked at
        ((2.2, 1.1), {0: -4.0, 1: 4.0, NOBODY: -2.0}, Talker(1, sure=True, certain=True)),
        ((0.3, 0.0), {0: 9.0, NOBODY: -2.0}, Talker(0, sure=True, certain=True)),
        ((0.2, 0.0), {0: 3.0, NOBODY: -1.0}, Talker(0, sure=True)),
        ((1.0, 1.0), {0: 4.0, 1: 3.5, NOBODY: 0.0}, Talker(0)),
        ((0.3, 0.0), {0: 0.0, NOBODY: 4.0}, Talker()),
    ],
)
def test_a_talker_is_certain_only_where_one_phone_stands_out(monkeypatch, leads, spots, right):
    talkers = Talkers()
    for player, lead in enumerate(leads):
        talkers.add(Frame(None, 1.0, None, source=player, lead=lead))
    monkeypatch.setattr(talkers, "_spot", lambda engine, source, *_: spots[source])
    assert talkers.who(object(), 1.0, 1.5, ["the phrase"]) == right
