"""The conversation, as at the table."""

import pytest

from tests.support.table import OPEN, THREE, board
from voice_host.game.pieces import Mode, Phrase


def test_a_whole_turn(table):
    t = table()
    assert (t.state, t.team, t.demonstrator, t.card, t.seconds_left) == ("choosing_deck", "Owls", "Ann", None, None)
    assert t.say("four").state == "choosing_phrase"
    assert "look away" in t.heard
    assert t.say("five").card == {"phrase": "polar bear", "deck": 4, "mode": "mime", "open": False}
    assert "mime" in t.heard
    assert t.say("ready").state == "showing"
    assert t.say("ready").state == "performing"
    assert t.wait(18.5).say("is it a dog").seconds_left == 41.5
    assert t.said == []
    assert t.say("polar bears!").state == "confirming"
    assert t.wait(2.9).positions == {"Owls": 0, "Foxes": 0}
    assert t.seconds_left == 41.5
    assert t.wait(0.1).positions == {"Owls": 4, "Foxes": 0}
    assert "polar bear" in t.heard
    assert (t.state, t.team, t.demonstrator, t.card) == ("choosing_deck", "Foxes", "Cy", None)


def test_the_clock_alone_moves_a_round_on(table):
    t = table().say("three", "one")
    states = [t.wait(seconds).state for seconds in (9.9, 0.1, 4.9, 0.1, 59.9, 0.1, 2.9, 0.1)]
    assert states[:4] == ["memorising", "showing", "showing", "performing"]
    assert states[4:] == ["performing", "confirming", "confirming", "choosing_deck"]
    assert t.say("three", "one").wait(78).team == "Owls"


def test_the_field_picks_the_mode_and_its_rules_are_told_once(table):
    t = table(board=board(mode=Mode.DESCRIBE)).guess().miss()
    assert "describe" in t.heard
    assert t.say("three").state == "memorising"
    assert t.card["mode"] == "describe"
    assert "own words" in t.heard
    assert "own words" not in t.wait(78).miss().say("three").heard


def test_a_guess_in_describe_mode_may_be_a_slip(table):
    t = table().start_round(number="three").say("polar bear")
    assert t.said == ["Guessed, or foul?"]
    assert t.say("foul").positions["Owls"] == 0


@pytest.mark.parametrize(
    ("said", "position"),
    [
        (["accept", "/wait 3"], 4),
        (["accept", "accept"], 4),
        (["foul", "/wait 3"], 0),
        (["foul", "accept"], 4),
        (["give up", "/wait 3"], 0),
        (["/wait 60", "accept"], 4),
        (["/wait 60", "reject"], 0),
        (["/wait 60", "polar bear", "/wait 3"], 0),
        (["polar bear", "/wait 2", "score", "quit", "what?", "/wait 1"], 4),
    ],
)
def test_rulings(table, said, position):
    t = table().start_round().say(*said)
    assert (t.state, t.team, t.positions["Owls"]) == ("choosing_deck", "Foxes", position)


def test_reject_resumes_the_round_and_forgets_the_words(table):
    t = table(strictness="loose").start_round().wait(10).say("polar", "bear").wait(2).say("reject")
    assert (t.state, t.seconds_left) == ("performing", 50)
    assert t.say("bear").state == "performing"
    assert t.say("polar").state == "confirming"


def test_while_the_sand_runs_commands_need_host_and_the_phrase_beats_them(table):
    t = table([Phrase("foul")]).start_round("three")
    assert t.say("pause", "I can't accept that").state == "performing"
    assert "60 seconds" in t.say("host, time").heard
    assert t.say("foul").outcome == "guessed"


def test_typed_commands_need_no_host(table):
    assert table(spoken=False).start_round().say("pause").state == "paused"


def test_a_typed_line_that_is_no_command_gets_the_choices(table):
    assert table(spoken=False).say("fuor").said[1:] == ["You can say: three, four or five."]


def test_a_bump_is_hinted_and_announced(table):
    t = table().guess()
    assert "four would bump Owls" in t.say("hint").heard
    assert t.guess().positions == {"Owls": 3, "Foxes": 4}
    assert "field 3" in t.heard


@pytest.mark.parametrize(
    ("claim", "owls", "foxes"), [("Ann", 10, 0), ("one", 10, 0), ("the Foxes", 1, 4), ("nobody", 4, 0), ("foul", 4, 0)]
)
def test_an_open_round(table, claim, owls, foxes):
    t = table([Phrase("polar bear"), OPEN[0]]).guess().miss()
    assert "open round" in t.say("three").heard.lower()
    assert t.say("ready").state == "performing"
    assert t.say("lighthouse").wait(3).state == "claiming"
    assert t.said == ["Who got it? Tell me a name, or say one for Owls, two for Foxes."]
    assert t.wait(100).say(claim).positions == {"Owls": owls, "Foxes": foxes}


def test_reject_resumes_a_round_that_is_being_claimed(table):
    assert table(OPEN).guess().say("reject").state == "performing"


def test_three_players(table):
    t = table(teams=THREE, board=board(3)).guess()
    assert t.card["open"]
    assert t.say("Ann").state == t.say("one").state == "claiming"
    assert t.say("Cy").winners == ["Ann", "Cy"]
    assert "share" in t.heard


def test_the_finish_its_undo_and_another_game(table):
    t = table(board=board(4))
    assert "five" in next(line for line in t.said if "win" in line)
    assert (t.guess("five").state, t.winners, t.team) == ("finished", ["Owls"], None)
    assert "Fastest guess" in t.heard
    assert (t.say("undo").state, t.winners) == ("confirming", [])
    assert t.say("accept", "play again").positions == {"Owls": 0, "Foxes": 0}
    assert t.state == "choosing_deck"


def test_undo_takes_back_one_ruling_with_its_bump_and_waits(table):
    t = table().guess().guess().say("undo")
    assert (t.state, t.demonstrator, t.positions) == ("confirming", "Cy", {"Owls": 4, "Foxes": 0})
    assert t.say("undo").wait(600).state == "confirming"
    assert (t.say("reject").demonstrator, t.positions) == ("Bob", {"Owls": 4, "Foxes": 0})


def test_undo_before_the_sand_discards_the_card(table):
    t = table([Phrase("cat"), Phrase("dog")])
    assert "nothing" in t.say("undo").heard
    first = t.say("three", "one", "ready").card["phrase"]
    assert (t.say("undo").state, t.demonstrator, t.card) == ("choosing_deck", "Ann", None)
    assert t.say("three", "one").card["phrase"] != first


def test_a_pause_stops_every_clock_and_hides_the_card(table):
    t = table().say("four", "one").wait(4).say("pause").wait(500)
    assert (t.state, t.said, t.scene.secret.on_card_window) == ("paused", [], False)
    assert "look away" in t.say("resume").heard
    assert t.wait(5.9).state == "memorising"
    assert t.wait(15.1).say("host pause", "polar bear").wait(99).say("resume").seconds_left == 50
    assert t.state == "performing"


def test_show_card_holds_the_sand_for_five_seconds(table):
    t = table().start_round().wait(20).say("host show card")
    assert "look away" in t.heard
    assert t.wait(4.9).scene.secret.on_card_window
    assert not t.wait(0.1).scene.secret.on_card_window
    assert t.wait(1).seconds_left == 39


def test_next_player(table):
    assert table().say("next player").demonstrator == "Bob"
    assert table(teams=THREE).say("next player").team == "Bob"


def test_quit_asks_first(table):
    t = table().start_round().say("host quit").wait(10)
    assert (t.host.evening.leaving, t.seconds_left) == (False, 60)
    assert t.say("no").wait(1).seconds_left == 59
    assert t.say("host quit").wait(16).say("yes").seconds_left == 58
    assert not t.say("host quit", "host quit").host.evening.leaving
    assert t.say("yes").host.evening.leaving


def test_the_host_asks_once_more_with_the_choices(table):
    t = table()
    assert t.wait(29.9).said == []
    assert "three, four or five" in t.wait(0.1).heard
    assert t.wait(500).said == []


def test_an_empty_deck_is_not_offered(table):
    t = table([Phrase("cat")])
    assert "four" not in t.heard
    assert (t.say("four").state, t.said) == ("choosing_deck", ["That deck is empty. Say three."])


def test_questions_are_answered(table):
    t = table().guess()
    score = t.say("score").said
    assert score == ["Owls at field 4, Foxes at the start."]
    assert t.say("repeat").said == score
    assert "next player" in t.say("help").heard
    assert "60 seconds" in t.say("rules").heard
    assert "as loud as" in t.say("louder", "louder").heard


def test_a_wording_that_holds_the_phrase_is_avoided(table):
    for seed in range(8):
        t = table([Phrase("eyes")], seed=seed).start_round("three")
        assert "eyes" not in t.heard


def test_a_turn_in_polish(table):
    t = table([Phrase("żółw"), Phrase("Kot w butach")], lang="pl").start_round("poproszę piątkę", "jeden")
    assert "dwadzieścia dwie sekundy" in t.wait(38).say("gospodarzu, czas").heard
    assert "pole 5" in t.say("kota w bucie", "zaliczone").heard
    assert "2 pola" in t.guess("trzy", "dwa").say("kto prowadzi").heard
