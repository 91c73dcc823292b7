import pytest

from voice_host.events import SetUp
from voice_host.game.pieces import Agreement, Strictness
from voice_host.host.setup import Question


def sizes(t):
    return [len(players) for players in t.teams.values()]


def test_set_up_by_voice(table):
    t = table(teams=())
    assert (t.state, t.positions) == ("setup", {})
    assert "3 to 16" in t.say("two").heard
    assert "3 to 16" in t.say("17").heard
    assert sizes(t.say("there are seven of us")) == [4, 3]
    assert sizes(t.say("three teams")) == [3, 2, 2]
    assert "paper and pencils" in t.say("exact", "undo", "loose", "short").heard
    assert "bump" in t.say("yes").heard
    assert (t.state, t.scene.agreement) == ("choosing_deck", Agreement(Strictness.LOOSE, 1))


@pytest.mark.parametrize(("count", "expected"), [("troje", [1, 1, 1]), ("jest nas 8", [4, 4]), ("szesnaście", [4] * 4)])
def test_set_up_in_polish(table, count, expected):
    t = table(teams=(), lang="pl").say(count, "normalnie", "długa", "nie")
    assert (t.state, sizes(t), t.scene.agreement.pace) == ("choosing_deck", expected, -1)


def test_what_a_flag_settled_is_not_asked(table):
    t = table(teams=(), pace=1, settled=frozenset({Question.PACE})).say("four", "normal", "no")
    assert (t.state, t.scene.agreement.pace) == ("choosing_deck", 1)


def test_the_form_replaces_the_questions(table):
    t = table(teams=())
    assert t.post(SetUp((("", ("Ann", "Bob")), ("X", ("ann", "Di"))), Strictness.EXACT, 0)).state == "setup"
    assert "different" in t.heard
    t.post(SetUp((("", ("Ann", "Bob")), ("Owls", ("Cy", "Di"))), Strictness.EXACT, 0))
    assert (t.state, t.teams) == ("choosing_deck", {"Foxes": ["Ann", "Bob"], "Owls": ["Cy", "Di"]})
