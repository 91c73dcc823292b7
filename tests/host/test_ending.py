"""Time, the last lap, quitting, and the next evening."""

import pytest

from tests.support.table import OPEN, THREE, board
from voice_host.game.pieces import Agreement, Strictness


def test_last_round_ends_the_game_when_every_team_has_had_as_many_turns(table):
    t = table().guess("three").miss().guess("three").say("host, last round")
    assert (t.state, t.said[0]) == ("choosing_deck", "This is the last lap.")
    assert (t.guess("five").state, t.winners) == ("finished", ["Owls"])
    assert "That was the last lap." in t.said
    assert t.say("undo", "foul").winners == ["Owls"]


def test_last_round_can_be_called_with_a_card_out_and_a_tie_is_shared(table):
    t = table().miss().say("four", "one", "host, last round")
    assert (t.state, t.said) == ("memorising", ["This is the last lap."])
    assert t.wait(78).winners == ["Owls", "Foxes"]


def test_last_round_can_be_undone(table):
    assert table().say("host, last round", "undo").miss().miss().state == "choosing_deck"


def test_passing_over_the_last_of_three_ends_the_last_lap(table):
    t = table(teams=THREE).guess().say("Cy", "host, last round", "next player", "next player")
    assert t.winners == ["Ann", "Cy"]


def test_the_game_ends_with_the_lap_in_which_the_time_runs_out(table):
    t = table(teams=()).say("we have five minutes", "/wait 900", "four", "normal", "normal", "no")
    t.miss().miss().say("pause", "/wait 900", "resume")
    assert t.host.evening.game.seconds_left == 300 - 2 * 63
    assert "3 minutes" in t.say("host, how long is left?").heard
    assert "Time is up" not in t.wait(173).heard
    assert "Time is up" in t.wait(1).heard
    assert (t.miss().state, t.guess().winners) == ("choosing_deck", ["Foxes"])
    assert t.say("host, we have ten minutes").state == "choosing_deck"


def test_the_table_is_warned_of_a_lap_that_may_be_the_last(table):
    t = table().say("host, we have four minutes").miss()
    assert "may be the last lap" in t.miss().heard
    assert "Time is up" in t.miss().miss().heard
    assert t.state == "finished"


def test_the_time_played_outlasts_a_restart(table):
    table().say("host, we have ten minutes").miss().wait(57).say("quit", "yes").journal.close()
    t = table(resume=True)
    assert (t.host.evening.game.seconds_left, "8 minutes" in t.heard) == (480, True)


def test_quitting_names_the_leader_and_the_game_can_be_resumed(table):
    t = table().guess("three").guess("five").say("quit", "yes")
    assert "In the lead: Foxes." in t.said
    assert ("2 rounds" in t.heard, t.winners) == (True, [])
    t.journal.close()
    assert table(resume=True).positions == {"Owls": 3, "Foxes": 5}


@pytest.mark.parametrize("before_quitting", [[], ["pause"]])
def test_a_ruling_about_to_stand_is_kept_on_quitting(table, before_quitting):
    table().start_round().say("accept", *before_quitting, "quit", "yes").journal.close()
    assert table(resume=True).positions == {"Owls": 4, "Foxes": 0}


@pytest.mark.parametrize("before_quitting", [[], ["/wait 3"]])
def test_an_open_round_that_nobody_has_claimed_yet_is_kept_too(table, before_quitting):
    table(OPEN).start_round().say("accept", *before_quitting, "quit", "yes").journal.close()
    t = table(resume=True)
    assert (t.state, t.say("Foxes").positions) == ("claiming", {"Owls": 0, "Foxes": 4})


def test_same_as_last_time_brings_back_the_teams_the_agreement_and_the_tally(table):
    assert "no earlier game" in table(teams=()).say("same as last time").heard
    first = table(board=board(2), pace=1, strictness="loose").say("host, add Marta", "host, make it 90 seconds").guess()
    assert "Games won" not in first.heard
    first.journal.close()
    t = table(teams=(), board=board(2)).say("same as last time")
    assert (t.state, t.teams, t.positions) == ("choosing_deck", first.teams, {"Owls": 0, "Foxes": 0})
    assert t.scene.agreement == Agreement(Strictness.LOOSE, 1, 90)
    assert "Games won so far: Owls with 1 win, Foxes with none." in t.said
    assert "Games won so far: Owls with 2 wins, Foxes with none." in t.guess().said
    assert "Games won" not in table(teams=THREE).heard
