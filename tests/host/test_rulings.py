"""Rulings that are protested, contradicted, faint or unclear."""

import pytest

from tests.support.table import OPEN, Slow
from tests.support.teams import make_team
from voice_host.game.pieces import Outcome
from voice_host.messages.intents import Command, Intent

FAINT_FOUL = {"intent": Intent(Command.FOUL), "doubtful": True}
FAINT_ACCEPT = {"intent": Intent(Command.ACCEPT), "doubtful": True}


def guessed(table, **options):
    """The host has just asked "Guessed, or foul?"."""
    return table(**options).start_round(number="three").say("polar bear")


@pytest.mark.parametrize(
    ("answer", "position"), [("foul! he said it!", 0), ("guessed", 4), ("yes, that counts", 4), ("yes", 4)]
)
def test_the_answer_to_guessed_or_foul(table, answer, position):
    t = guessed(table).say(answer)
    assert (t.state, t.positions["Owls"]) == ("choosing_deck", position)


@pytest.mark.parametrize("protest", ["no!", "wait", "undo", "host", "host, this is outrageous"])
def test_a_protest_holds_the_ruling_for_fifteen_seconds(table, protest):
    t = guessed(table).wait(2).say(protest)
    assert "Accept, foul or reject?" in t.said
    assert t.wait(10).say("no!").wait(4.9).state == "confirming"
    assert t.wait(0.1).positions["Owls"] == 4


def test_a_protest_is_settled_by_its_answer_and_the_next_ruling_is_quick_again(table):
    t = guessed(table).say("no!").wait(10).say("nobody said that")
    assert (t.state, t.seconds_left) == ("performing", 60)
    assert t.say("foul").wait(3).state == "choosing_deck"


def test_a_cheer_after_the_horn_hurries_nothing(table):
    assert table().start_round().wait(60).say("yes!").state == "confirming"


def test_shouts_over_the_hosts_question_are_answered_once(table):
    s = Slow(guessed(table))
    for _ in range(3):
        s.hear("no!", 0)
    assert s.said.count("Accept, foul or reject?") == 1


@pytest.mark.parametrize(
    ("ending", "shout", "answer", "position"),
    [("accept", "foul!", "foul", 0), ("give up", "they got it!", "accept", 4), ("foul", "they got it!", "accept", 4)],
)
def test_a_contradiction_reopens_a_fresh_ruling(table, ending, shout, answer, position):
    t = table().start_round().say(ending).wait(3).wait(4.9).say(shout)
    assert (t.state, t.demonstrator, t.positions["Owls"]) == ("confirming", "Ann", 0)
    assert (t.say(answer).team, t.positions["Owls"]) == ("Foxes", position)


@pytest.mark.parametrize("said", [["/wait 5", "foul!"], ["they got it!"], ["four", "undo", "foul!"]])
def test_a_ruling_stands_against_late_or_agreeing_shouts(table, said):
    t = table().guess().say(*said)
    assert (t.state, t.positions["Owls"]) == ("choosing_deck", 4)


def test_a_contradiction_said_in_time_counts_however_late_it_is_decoded(table):
    s = Slow(table().guess())
    s.wait(7)
    assert s.hear("foul!", -2.5).state == "confirming"


def test_a_foul_called_just_before_the_chime_holds_the_guess(table):
    s = Slow(table().start_round().wait(10).say("polar bear"))
    s.hear("foul", -0.2)
    s.finish_speaking()
    assert s.wait(14).state == "confirming"


def asked(table, faint=FAINT_FOUL):
    """The host has finished asking about a faint call, and a second has passed."""
    s = Slow(table().start_round().wait(20))
    s.hear("", -0.5, **faint)
    s.finish_speaking(after=0.6)
    s.wait(1)
    return s


@pytest.mark.parametrize(
    ("faint", "question", "outcome"), [(FAINT_FOUL, "Foul?", Outcome.FOUL), (FAINT_ACCEPT, "Accept?", Outcome.GUESSED)]
)
@pytest.mark.parametrize("answer", ["yes", "the word", "the word, faintly"])
def test_a_faint_call_is_asked_about_and_confirmed(table, faint, question, outcome, answer):
    s = asked(table, faint)
    assert (s.said, s.scene.state, s.scene.sand.running) == ([question], "performing", False)
    again = {"the word": {"intent": faint["intent"]}, "the word, faintly": faint}.get(answer, {})
    assert s.hear(answer, -0.5, **again).turn.outcome is outcome


def test_an_unanswered_doubt_costs_no_time(table):
    s = asked(table)
    assert not s.hear("is it a dog", -0.5).sand.running
    s.wait(2)
    sand = s.catch_up().sand
    assert (sand.running, sand.seconds_left, s.said) == (True, 40, ["Foul?"])
    assert s.hear("yes", 0).state == "performing"


def test_a_no_ends_the_doubt_at_once(table):
    sand = asked(table).hear("no", -0.5).sand
    assert (sand.running, sand.seconds_left) == (True, 40)


def test_an_answer_said_in_time_counts_however_late_it_is_decoded(table):
    s = asked(table)
    s.wait(5)
    assert s.hear("yes", -3.2).turn.outcome is Outcome.FOUL


@pytest.mark.parametrize("began", [-0.5, -3])
def test_the_phrase_counts_during_a_doubt(table, began):
    assert asked(table).hear("", began, guess=True).turn.outcome is Outcome.GUESSED


def test_another_ruling_counts_during_a_doubt(table):
    assert asked(table).hear("accept", -0.5).turn.outcome is Outcome.GUESSED


@pytest.mark.parametrize(
    ("text", "began", "heard"),
    [("foul", -1.5, {}), ("", -1.5, FAINT_FOUL), ("", -2.1, FAINT_FOUL), ("yes", -2, {}), ("", -0.5, FAINT_ACCEPT)],
    ids=["own voice", "own voice, faintly", "the same call again", "a yes before the question", "another faint call"],
)
def test_what_is_no_answer_to_a_doubt(table, text, began, heard):
    s = asked(table)
    assert (s.hear(text, began, lasted=0.4, **heard).state, s.said) == ("performing", ["Foul?"])


def test_a_faint_echo_of_the_hosts_own_words_is_not_asked_about(table):
    s = Slow(table().say("four", "one", "ready"))
    s.hear("ready", 0)
    assert "accept" in " ".join(s.said)
    s.finish_speaking(after=5)
    assert s.hear("", -2, lasted=0.5, **FAINT_ACCEPT).sand.running


def test_a_faint_accept_before_the_horn_holds_the_time_out(table):
    s = Slow(table().start_round().wait(60))
    s.hear("", -1, **FAINT_ACCEPT)
    s.finish_speaking()
    assert s.wait(14).turn.outcome is Outcome.NO_POINTS
    assert s.hear("accept", -1).positions == (4, 0)


@pytest.mark.parametrize(("number", "slips"), [("three", ("polar",)), ("one", ())])
def test_slips_from_the_sound_are_noted_in_a_describe_round(table, number, slips):
    assert Slow(table().start_round(number=number)).hear("", 0, slips=("polar",)).secret.slips == slips


@pytest.mark.parametrize("said", ["Zoe", "two", "me!"])
def test_an_unclear_claim_is_settled_by_the_teams_number(table, said):
    t = table(OPEN, (make_team("The Owls", ("Zoë", "Two")), make_team("Foxes", ("Zoe", "Di")))).guess().say(said)
    assert (t.state, t.said) == ("claiming", ["Which team? Say one for The Owls or two for Foxes."])
    assert t.say("two").positions == {"The Owls": 0, "Foxes": 4}


def test_a_name_still_claims_after_the_number_was_asked_for(table):
    assert table(OPEN).guess().say("me!", "Di").positions["Foxes"] == 4


@pytest.mark.parametrize("said", [["quit", "yes"], ["quit", "/wait 3", "yes"], ["pause", "quit", "yes"]])
def test_quitting_keeps_a_ruling_that_is_about_to_stand(table, said):
    t = guessed(table).say(*said)
    assert t.host.evening.leaving
    t.journal.close()
    assert table(resume=True).positions["Owls"] == 4


def test_so_does_closing_the_program(table):
    t = guessed(table)
    t.host.close()
    t.journal.close()
    assert table(resume=True).positions["Owls"] == 4


@pytest.mark.parametrize("agreement", [["that's right"], ["it stands"], ["no!", "never mind"]])
@pytest.mark.parametrize(("ending", "position"), [("accept", 4), ("foul", 0), ("/wait 60", 0)])
def test_agreeing_with_an_outcome_never_reverses_it(table, ending, position, agreement):
    t = table().start_round().say(ending, *agreement)
    assert (t.state, t.positions["Owls"]) == ("choosing_deck", position)
    assert t.say("that's right").state == "choosing_deck"


def test_she_said_it_is_a_foul_after_a_guess_and_a_guess_after_the_horn(table):
    assert guessed(table).say("but she said it!").scene.played[-1].outcome is Outcome.FOUL
    assert table().start_round().wait(60).say("but she said it!").positions["Owls"] == 4
    assert table().miss().say("undo", "but she said it!").positions["Owls"] == 4
