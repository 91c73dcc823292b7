import pytest

from voice_host.game.pieces import Agreement, Strictness
from voice_host.messages.events import Joined


def sizes(t):
    return [len(players) for players in t.teams.values()]


def test_set_up_by_voice(table):
    t = table(teams=())
    assert (t.state, t.positions) == ("setup", {})
    assert "2 to 99" in t.say("one").heard
    assert "2 to 99" in t.say("100 players").heard
    assert sizes(t.say("there are seven of us")) == [4, 3]
    assert sizes(t.say("three teams")) == [3, 2, 2]
    assert "paper and pencils" in t.say("exact", "undo", "loose", "short").heard
    assert "bump" in t.say("yes").heard
    assert (t.state, t.scene.agreement) == ("choosing_deck", Agreement(Strictness.LOOSE, 1))


@pytest.mark.parametrize(("count", "expected"), [("troje", [1, 1, 1]), ("jest nas 8", [4, 4]), ("szesnaście", [4] * 4)])
def test_set_up_in_polish(table, count, expected):
    t = table(teams=(), lang="pl").say(count, "normalnie", "długa", "nie")
    assert (t.state, sizes(t), t.scene.agreement.pace) == ("choosing_deck", expected, -1)


def test_another_split_is_offered_in_good_polish(table):
    t = table(teams=(), lang="pl").say("dziewięć")
    assert "dwie drużyny" in t.heard
    assert sizes(t.say("dwie drużyny")) == [5, 4]


def test_what_a_flag_settled_is_not_asked(table):
    t = table(teams=(), pace=1, settled=frozenset({"pace"})).say("four", "normal", "no")
    assert (t.state, t.scene.agreement.pace) == ("choosing_deck", 1)


def test_the_form_replaces_the_questions(table):
    t = table(teams=())
    assert t.fill_in(": +Ann +Bob", "X: +ann +Di").state == "setup"
    assert "different" in t.heard
    t.fill_in(": +Ann +Bob", "Owls: +Cy +Di", strictness=Strictness.EXACT)
    assert (t.state, t.teams) == ("choosing_deck", {"Foxes": ["Ann", "Bob"], "Owls": ["Cy", "Di"]})


@pytest.mark.parametrize(
    ("lang", "said", "expected"),
    [
        ("en", ["Ann, Bob, Cleo and Dan"], [["Ann", "Cleo"], ["Bob", "Dan"]]),
        ("en", ["ann, bob and cleo"], [["Ann"], ["Bob"], ["Cleo"]]),
        ("en", ["I'm Ann", "I'm Bob", "I'm Cleo", "I'm Dan", "that's everyone"], [["Ann", "Cleo"], ["Bob", "Dan"]]),
        ("en", ["Ann, Bob, Cleo and Dan", "not Cleo, Chloe"], [["Ann", "Chloe"], ["Bob", "Dan"]]),
        ("en", ["Ann, Bob and Cleo", "I'm Dan"], [["Ann", "Cleo"], ["Bob", "Dan"]]),
        ("en", ["Ann, Bob, Cleo and Dan", "swap Ann and Bob", "undo"], [["Ann", "Cleo"], ["Bob", "Dan"]]),
        ("en", ["Ann, Bob, Cy, Di, Ed and Flo", "three teams"], [["Ann", "Di"], ["Bob", "Ed"], ["Cy", "Flo"]]),
        ("en", ["I'm Zed", "I'm Ann", "Zed has left", "Bob, Cy and Di"], [["Ann", "Cy"], ["Bob", "Di"]]),
        ("en", ["four", "I'm Ann", "Fox 2 is Dan"], [["Ann", "Owl 2"], ["Fox 1", "Dan"]]),
        ("pl", ["Ola, Bartek, Ewa i Darek", "nie Ola, tylko Ala"], [["Ala", "Ewa"], ["Bartek", "Darek"]]),
    ],
)
def test_names_in_place_of_a_number(table, lang, said, expected):
    t = table(teams=(), lang=lang).say(*said)
    t.say(*{"en": ["normal", "normal", "no"], "pl": ["normalnie", "normalna", "nie"]}[lang])
    assert (t.state, list(t.teams.values())) == ("choosing_deck", expected)


def test_names_are_read_back_and_held_to_the_limits(table):
    t = table(teams=())
    for number in range(17):
        t.post(Joined(f"Player {number}"))
    assert ("Sixteen" in t.heard, sum(sizes(t))) == (True, 16)
    assert "Owls: Player 0, Player 4, Player 8 and Player 12." in t.say("that's everyone").said


def test_what_is_given_tonight_wins_over_last_time(table):
    table(pace=1, strictness="loose").journal.close()
    t = table(teams=(), pace=-1, settled=frozenset({"pace"})).say("we have an hour", "same as last time")
    assert t.scene.agreement == Agreement(Strictness.LOOSE, -1, minutes=60)
