"""Changes of players, pawns and agreement between turns."""

import pytest

from tests.support.table import THREE, board
from tests.support.teams import make_team
from voice_host.game.pieces import Agreement
from voice_host.messages.events import Joined, PawnsPlaced

SIX = (make_team("Owls", ("Ann", "Bob", "Ed")), make_team("Foxes", ("Cy", "Di", "Flo")))
FIVE = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Cy", "Di", "Ed")))
POLISH = (make_team("Sowy", ("Ola", "Bartek", "Ewa")), make_team("Lisy", ("Celina", "Darek", "Filip")))


def lineup(t):
    return " | ".join(" ".join(players) for players in t.teams.values())


def demonstrators(t, turns):
    return [t.miss().scene.played[-1].demonstrator for _ in range(turns)]


@pytest.mark.parametrize("spoken", [True, False])
@pytest.mark.parametrize(
    ("lang", "said", "expected", "answer"),
    [
        ("en", "add Marta to the Foxes", "Ann Bob Ed | Cy Di Flo Marta", "Marta joins Foxes."),
        ("en", "add Marta", "Ann Bob Ed Marta | Cy Di Flo", "Marta joins Owls."),
        ("en", "Bob has left", "Ann Ed | Cy Di Flo", "Bob is out of the game."),
        ("en", "move Ann to the Foxes", "Bob Ed | Cy Di Flo Ann", "Ann now plays for Foxes."),
        ("en", "swap Ann and Di", "Di Bob Ed | Cy Ann Flo", "Di now plays for Owls."),
        ("en", "change Bob to Rob", "Ann Rob Ed | Cy Di Flo", "Bob is now Rob."),
        ("pl", "dodaj Martę do Lisów", "Ola Bartek Ewa | Celina Darek Filip Marta", "Lisy, dołącza do was Marta."),
        ("pl", "Bartek wyszedł", "Ola Ewa | Celina Darek Filip", "Bartek już nie gra."),
        ("pl", "przenieś Olę do Lisów", "Bartek Ewa | Celina Darek Filip Ola", "Lisy, przechodzi do was Ola."),
        ("pl", "zamień Olę i Darka", "Darek Bartek Ewa | Celina Ola Filip", "Sowy, przechodzi do was Darek."),
    ],
)
def test_a_change_of_players_is_said_back_stored_and_undone(table, spoken, lang, said, expected, answer):
    t = table(teams=SIX if lang == "en" else POLISH, lang=lang, spoken=spoken).guess("4", "1")
    before, positions = lineup(t), t.positions
    t.say(f"{t.host.evening.language.host_word}, " * spoken + said)
    assert (lineup(t), t.positions, t.said[0]) == (expected, positions, answer)
    t.journal.close()
    t = table(resume=True, lang=lang)
    assert lineup(t) == expected
    assert (lineup(t.say("undo" if lang == "en" else "cofnij")), t.state) == (before, "choosing_deck")


def test_who_has_left_is_called_no_more_and_a_newcomer_is(table):
    t = table(teams=SIX).say("host, Ann has left", "host, add Marta to the Foxes")
    assert demonstrators(t, 8) == ["Bob", "Cy", "Ed", "Di", "Bob", "Flo", "Ed", "Marta"]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["Di"], "Ann Di | Cy Ed"),
        (["host, move Cy to the Owls"], "Ann Cy | Di Ed"),
        (["host, add Marta"], "Ann Marta | Cy Di Ed"),
        (["Ann", "Cy"], "Ann Cy | Di Ed"),
        (["host, what's the score?", "Cy"], "Ann Cy | Di Ed"),
        (["/wait 30"], "Ann Ed | Cy Di"),
        (["undo"], "Ann Bob | Cy Di Ed"),
        (["Di", "undo"], "Ann Bob | Cy Di Ed"),
    ],
)
def test_the_host_asks_who_joins_a_player_left_alone(table, answers, expected):
    t = table(teams=FIVE).say("host, Bob has left")
    assert "Who joins" in t.heard
    assert [button.label for button in t.scene.buttons if button.main] == ["Cy", "Di", "Ed"]
    assert lineup(t.say(*answers)) == expected


def test_a_table_that_plays_on_without_an_answer_is_told_what_the_host_decided(table):
    t = table(teams=FIVE).say("host, Ann has left", "four")
    assert (lineup(t), t.demonstrator) == ("Bob Ed | Cy Di", "Bob")
    assert "Ed now plays for Owls." in t.said


def test_a_move_that_nobody_makes_up_for_is_dropped(table):
    t = table().say("host, move Ann to the Foxes")
    assert lineup(t.say("nobody")) == "Ann Bob | Cy Di"
    assert lineup(t.say("host, move Ann to the Foxes", "Di")) == "Bob Di | Cy Ann"


def test_the_last_three_play_alone_from_where_their_teams_stood(table):
    t = table().guess("five").guess("three").say("host, Bob has left")
    assert "play alone" in t.heard
    assert t.say("nobody").positions == {"Ann": 5, "Cy": 3, "Di": 3}
    assert "three players" in t.say("host, Di has left").heard
    assert t.say("undo").positions == {"Owls": 5, "Foxes": 3}
    assert t.say("undo").state == "confirming"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *((yes, {"Owls": 0, "Foxes": 0}) for yes in ("yes", "new game")),
        *((no, {"Ann": 4, "Bob": 4, "Cy": 0}) for no in ("no", "/wait 30")),
    ],
)
def test_a_fourth_player_is_a_reason_to_start_again_in_teams(table, answer, expected):
    t = table(teams=THREE).guess().say("Bob", "host, add Marta")
    assert "start again" in t.heard
    assert t.say(answer).positions == expected
    assert ("Marta" in lineup(t)) == ("Owls" in expected)


def test_what_cannot_be_done_is_refused_with_its_reason(table):
    full = tuple(make_team(name, tuple(f"{name} {n}" for n in range(8))) for name in ("Owls", "Foxes"))
    assert "Sixteen" in table(teams=full).say("host, add Marta").heard
    t = table(teams=SIX)
    assert "already" in t.post(Joined("ANN")).heard
    assert "same team" in t.say("host, swap Ann and Bob").heard
    assert "an hour" in t.say("host, make it 5000 seconds").heard
    assert "not sure" in t.post(PawnsPlaced({777: 1}, t.scene.step)).heard
    assert t.host.evening.game.changes == ()


def test_a_pawn_moved_by_hand_bumps_nobody_and_can_win(table):
    t = table(board=board(9)).guess("five").guess("three")
    assert t.say("host, move the Owls back two").positions == {"Owls": 3, "Foxes": 3}
    assert t.say("host, move the Owls back five").positions == {"Owls": 0, "Foxes": 3}
    assert t.say("host, move the Owls forward three").positions == {"Owls": 3, "Foxes": 3}
    assert (t.say("host, move the Foxes forward nine").winners, t.positions["Foxes"]) == (["Foxes"], 10)
    assert (t.say("undo").state, t.demonstrator) == ("choosing_deck", "Bob")


def test_the_hourglass_changes_from_the_next_round(table):
    t = table().guess().say("host, make it 90 seconds")
    assert "90 seconds" in t.heard
    assert t.start_round().seconds_left == 90


def test_changes_can_be_made_in_a_break_but_not_with_a_card_out(table):
    t = table(teams=SIX).say("pause", "host, Bob has left")
    assert (t.state, lineup(t)) == ("paused", "Ann Ed | Cy Di Flo")
    assert lineup(t.say("undo")) == "Ann Bob Ed | Cy Di Flo"
    t.say("resume", "four", "one")
    for said in ("host, swap Ann and Di", "pause", "host, swap Ann and Di"):
        assert lineup(t.say(said)) == "Ann Bob Ed | Cy Di Flo"
    assert "after this turn" in t.heard


def test_a_phone_that_joins_with_a_card_out_waits_for_the_ruling(table):
    t = table().start_round()
    t.post(Joined("Marta", t.id("Foxes")))
    assert (t.state, lineup(t), t.said) == ("performing", "Ann Bob | Cy Di", [])
    assert "Marta joins Foxes." in t.say("accept", "accept").said
    assert lineup(t) == "Ann Bob | Cy Di Marta"


def test_the_form_between_turns_is_one_change(table):
    t = table(teams=FIVE).guess().guess()
    t.fill_in("Eagles: Ann>Anna Bob Ed", "Foxes: Cy +Marta", hourglass=45)
    assert (t.positions, lineup(t)) == ({"Eagles": 3, "Foxes": 4}, "Anna Bob Ed | Cy Marta")
    assert (t.demonstrator, t.scene.played[0].demonstrator, t.scene.agreement.hourglass) == ("Bob", "Anna", 45)
    assert "Di is out of the game." in t.said
    assert (lineup(t.say("undo")), t.scene.agreement) == ("Ann Bob | Cy Di Ed", Agreement())


def test_a_form_does_not_drop_somebody_who_joined_while_it_was_open(table):
    t = table().post(Joined("Marta"))
    t.fill_in("Owls: Ann Cy", "Foxes: Bob Di", players_before=t.ids("Ann", "Bob", "Cy", "Di"))
    assert (lineup(t), "again" in t.heard) == ("Ann Bob Marta | Cy Di", True)


def test_new_teams_after_the_finish_leave_the_result_alone(table):
    t = table(teams=FIVE, board=board(2)).guess()
    assert t.say("host, Ed has left").said == ["For the next game:", "Ed is out of the game."]
    t.say("host, Bob has left", "nobody")
    assert (t.state, t.positions) == ("choosing_deck", {"Ann": 0, "Cy": 0, "Di": 0})
    _, finished = t.journal.results()
    assert [team.names for team in finished.lineups[-1] if team.id in finished.winners] == [("Ann", "Bob")]
