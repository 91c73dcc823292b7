"""One undo stack, and ids under the names."""

import pytest

from tests.support.table import THREE, board
from tests.support.teams import make_team
from voice_host.host.step import step
from voice_host.messages.events import Joined, Typed
from voice_host.storage.export import game_record

SIX = (make_team("Owls", ("Ann", "Bob", "Ed")), make_team("Foxes", ("Cy", "Di", "Flo")))
THREE_TEAMS = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Cy", "Di")), make_team("Otters", ("Ed", "Flo")))


def placed(t, **fields):
    return t.say(*(f"host, put {name} on {field}" for name, field in fields.items()))


def order(t, turns):
    return [t.miss().scene.played[-1].demonstrator for _ in range(turns)]


def restarted(t, table):
    t.kill()
    return table(resume=True)


def test_a_step_changes_nothing_that_it_is_given(table):
    evening = table().start_round().host.evening
    before = repr(evening)
    assert step(evening, Typed("accept")) == step(evening, Typed("accept"))
    assert repr(evening) == before


@pytest.mark.parametrize("restart", [False, True])
def test_undo_takes_back_one_step_at_a_time_and_says_which(table, restart):
    t = table().guess().say("host, put the Foxes on 9", "host, next player")
    t = restarted(t, table) if restart else t
    assert (t.say("host, undo").demonstrator, t.positions["Foxes"], t.said[0]) == (
        "Cy",
        9,
        "Taken back: Cy is up again.",
    )
    assert (t.say("host, undo").positions["Foxes"], "9 fields back" in t.heard) == (0, True)
    assert (t.say("host, undo").state, t.said[0]) == ("confirming", "That ruling is taken back.")


def test_a_first_pass_can_be_taken_back(table):
    assert table().say("host, next player", "host, undo").demonstrator == "Ann"


def test_a_change_with_a_card_out_is_taken_back_before_the_card(table):
    t = table().say("four", "one", "host, last round", "undo")
    assert (t.state, t.scene.last_lap) == ("memorising", False)
    assert t.say("undo").state == "choosing_deck"


def test_three_who_all_pass_in_the_last_lap_end_the_game(table):
    t = placed(table(teams=THREE), Bob=3).say("host, last round", "next player", "next player")
    assert (t.say("next player").state, t.winners) == ("finished", ["Bob"])
    assert (t.say("undo").state, t.demonstrator) == ("choosing_deck", "Cy")


@pytest.mark.parametrize("lines", [("Ann", "Bob>Marta", "Cy"), ("Ann", "Cy", "+Marta"), ("+Marta", "Cy", "Ann")])
def test_whoever_replaces_one_of_three_has_that_pawn(table, lines):
    t = placed(table(teams=THREE), Ann=1, Bob=7, Cy=3).fill_in(*(f": {line}" for line in lines))
    assert list(t.positions.items()) == [("Ann", 1), ("Marta", 7), ("Cy", 3)]
    t.say("host, last round", *["next player"] * 3)
    assert game_record(t.journal.last())["winners"] == ["Marta"]


@pytest.mark.parametrize("name", ["Otters", "Foxes", ""])
def test_the_others_keep_their_pawns_when_the_middle_team_leaves(table, name):
    t = placed(table(teams=THREE_TEAMS), Owls=1, Foxes=7, Otters=3).fill_in("Owls: Ann Bob", f"{name}: Ed Flo")
    assert list(t.positions.values()) == [1, 3]


@pytest.mark.parametrize("columns", [("Foxes: Ann Bob", "Owls: Cy Di"), ("Owls: Cy Di", "Foxes: Ann Bob")])
def test_pawns_stay_with_their_players_when_teams_swap_names(table, columns):
    t = table().guess().fill_in(*columns)
    assert (t.teams["Foxes"], t.positions, t.demonstrator) == (["Ann", "Bob"], {"Foxes": 4, "Owls": 0}, "Cy")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda t: t.fill_in("Owls: Ann Bob>Marta Ed", "Foxes: Cy Di Flo"), "Marta Ed Ann"),
        (lambda t: t.fill_in("Owls: Ann Ed +Marta", "Foxes: Cy Di Flo"), "Marta Ed Ann"),
        (lambda t: t.fill_in("Owls: Ann>Zoe Bob>Ann Ed", "Foxes: Cy Di Flo"), "Ann Ed Zoe"),
        (lambda t: t.fill_in("Owls: Ann>Ed Bob Ed>Ann", "Foxes: Cy Di Flo"), "Bob Ed Ann"),
        (lambda t: t.say("host, rename Ann to Zoe", "host, rename Ed to Ann"), "Bob Ann Zoe"),
        (lambda t: t.say("host, Ann has left", "host, rename Ed to Ann"), "Bob Ann Bob"),
    ],
)
def test_the_order_of_turns_holds_through_new_names_and_replacements(table, change, expected):
    assert order(change(table(teams=SIX).miss().miss()), 5)[::2] == expected.split()


def test_a_name_typed_over_with_one_from_the_other_team_is_a_move(table):
    t = table()
    ann = t.id("Ann")
    t.fill_in("Owls: Ann>Cy Bob", "Foxes: Cy>Ann Di")
    assert (t.teams["Foxes"], t.id("Ann")) == (["Ann", "Di"], ann)


@pytest.mark.parametrize("restart", [False, True])
def test_changes_at_the_finish_are_for_the_next_game(table, restart):
    t = table(board=board(2)).guess().fill_in("Eagles: Ann Cy", "Foxes: Bob Di +Marta", hourglass=30)
    t = restarted(t, table) if restart else t
    finished = game_record(t.journal.last())
    assert (finished["winners"], finished["teams"]["Owls"], finished["hourglass"]) == (["Owls"], ("Ann", "Bob"), 60)
    assert (t.winners, t.teams["Owls"]) == (["Owls"], ["Ann", "Bob"])
    assert t.say("play again").teams == {"Eagles": ["Ann", "Cy"], "Foxes": ["Bob", "Di", "Marta"]}
    assert (t.scene.agreement.hourglass, t.miss().scene.teams[0].name) == (30, "Eagles")


def test_a_change_at_the_finish_is_undone_before_the_winning_ruling(table):
    t = table(board=board(2)).guess().wait(6).say("host, add Marta", "undo")
    assert (t.state, t.scene.next_teams, "Marta is out" in t.heard) == ("finished", (), True)
    assert t.say("undo").state == "confirming"


@pytest.mark.parametrize("shout", ["undo", "foul!"])
@pytest.mark.parametrize("waited", [True, False])
@pytest.mark.parametrize("fields", [49, 2])
def test_a_phone_that_is_let_in_after_a_ruling_does_not_stand_in_for_it(table, shout, waited, fields):
    t = table(board=board(fields)).start_round()
    t.post(Joined("Marta")).say("accept", "accept") if waited else t.say("accept", "accept").post(Joined("Marta"))
    assert "Marta joins Owls." in t.said
    assert (t.say(shout).state, t.positions["Owls"]) == ("confirming", 0)
    assert t.say("foul").teams["Owls"] == ["Ann", "Bob", "Marta"]


def test_a_phone_that_is_let_in_later_is_a_step_of_its_own(table):
    t = table().guess().wait(6).post(Joined("Marta")).say("undo")
    assert (t.state, t.teams["Owls"], t.positions["Owls"]) == ("choosing_deck", ["Ann", "Bob"], 4)


def test_no_id_is_given_twice(table):
    t = table().say("host, add Marta")
    marta = t.id("Marta")
    assert restarted(t.say("undo"), table).say("host, add Zoe").id("Zoe") > marta


def test_a_turn_needs_no_phrase(table):
    t = table().say("we have our own cards")
    assert t.start_round().card == {"phrase": None, "deck": 4, "mode": None, "open": False}
    assert t.say("lighthouse").wait(10).seconds_left == 50
    assert t.say("accept").wait(3).positions == {"Owls": 4, "Foxes": 0}
    assert game_record(t.journal.last())["rounds"][0]["phrase"] is None


def test_a_teammate_can_stand_in(table):
    t = table(teams=SIX)
    assert "not with Owls" in t.say("host, Cy goes instead").heard
    assert t.say("host, Ed goes instead", "undo").demonstrator == "Ann"
    assert order(t.say("host, Ed goes instead"), 5)[::2] == ["Ed", "Ann", "Bob"]
