"""Questions, calls to the host, a new card, and what the host teaches."""

import re

import pytest

from tests.support.table import OPEN, PHRASES, TEAMS, THREE, Slow, board
from tests.support.teams import make_team
from voice_host.game.pieces import Mode, Phrase, State
from voice_host.host import states
from voice_host.host.states import HARMLESS
from voice_host.messages.effects import Hush
from voice_host.messages.events import Condition, Health, Part
from voice_host.messages.intents import Command, Intent, Topic
from voice_host.words.language import available
from voice_host.words.understanding import understand

TO_EACH_STATE = {
    State.CHOOSING_DECK: [],
    State.CHOOSING_PHRASE: ["four"],
    State.MEMORISING: ["four", "one"],
    State.SHOWING: ["four", "one", "ready"],
    State.PERFORMING: ["four", "one", "ready", "ready"],
    State.CONFIRMING: ["four", "one", "ready", "ready", "accept"],
    State.CLAIMING: ["three", "one", "ready", "accept", "accept"],
    State.PAUSED: ["pause"],
    State.FINISHED: ["four", "one", "ready", "ready", "accept", "accept"],
}


def table_in(table, state):
    if state is State.SETUP:
        return table(teams=())
    t = table([OPEN[0], PHRASES[1]], board=board(3)).say(*TO_EACH_STATE[state])
    assert t.state == state
    return t


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who's winning?", "In the lead: Owls, by 4 fields."),
        ("whose turn is it?", "It's Cy's turn, for Foxes."),
        ("how far to the finish?", "Still to go: 46 fields for Owls, 50 fields for Foxes."),
        ("host, what's a bump?", "Land on another pawn, and it goes back one field."),
    ],
)
def test_questions_about_the_game(table, question, answer):
    assert table().guess().say(question).said == [answer]


def test_who_leads_at_the_start_in_a_tie_and_at_the_finish(table):
    t = table(teams=THREE, board=board(7))
    assert t.say("who's winning?").said == ["Ann, Bob and Cy are all still at the start."]
    assert t.guess().say("Cy", "who's winning?").said == ["Ann and Cy are level, on field 4."]
    assert t.guess().say("Cy", "who's winning?").said == ["The win went to Cy."]


@pytest.mark.parametrize("lang", available())
@pytest.mark.parametrize("teams", [TEAMS, THREE])
def test_every_rule_is_explained(table, lang, teams):
    s = Slow(table(teams=teams, lang=lang))
    for topic in Topic:
        s.hear("", 0, intent=Intent(Command.EXPLAIN, topic=topic))
    assert len(set(s.said)) >= len(Topic)


@pytest.mark.parametrize("state", State)
def test_host_always_gets_a_reply_with_what_can_be_said(table, state):
    t = table_in(table, state)
    assert t.say("host, order us a pizza").state == state
    awaited = [button.label for button in t.scene.buttons if button.main]
    assert awaited[0].lower() in t.heard.lower() or (state is State.SETUP and "?" in t.heard)


@pytest.mark.parametrize("state", State)
def test_every_harmless_command_is_answered_and_changes_nothing(table, state):
    t = table_in(table, state)
    for command in (each.command for each in states.options(t.host.evening) if each.command in HARMLESS):
        s = Slow(t)
        before, after = s.scene, s.hear("", 0, intent=Intent(command))
        assert s.said, command
        assert (after.state, after.step, after.positions) == (before.state, before.step, before.positions)
        s.finish_speaking()


def test_a_pause_after_host_does_not_lose_the_command(table):
    t = table().start_round()
    assert t.say("host").said == ["I'm listening."]
    assert t.wait(2).say("time").said == ["58 seconds left."]
    assert t.say("time").said == []
    assert t.say("host").wait(5).say("time").said == []


def test_what_was_said_to_the_host_as_the_state_changed_is_not_lost(table):
    s = Slow(table().say("four", "one").wait(10))
    assert s.hear("host, ready", -0.5).state == "showing"
    assert s.said == ["You can say: ready."]
    assert s.hear("host, wait", -0.5).state == "paused"


def test_wait_pauses_between_rounds_and_after_host_in_one(table):
    t = table()
    assert t.say("hang on").state == "paused"
    assert t.say("okay, we're back").start_round().say("wait").state == "performing"
    assert t.say("host, wait").state == "paused"


def test_a_wrong_guess_that_is_typed_gets_no_reply(table):
    assert table(spoken=False).start_round().say("a banana").said == []


def test_a_new_card_is_given_once_in_a_turn_from_the_same_deck(table):
    phrases = [Phrase(text) for text in ("polar bear", "steam engine", "hot dog", "ice cream", "tea bag", "cat")]
    t = table(phrases).guess().miss().say("four").wait(8)
    first = t.card
    second = t.say("I don't know this one").card
    assert (second["deck"], second["mode"], t.scene.countdown) == (4, first["mode"], 10)
    assert second["phrase"] != first["phrase"]
    assert (t.say("new card").card, t.said) == (second, ["Only one swap a turn. Give this one a try."])
    assert t.say("ready", "ready", first["phrase"]).state == "performing"
    assert t.say(second["phrase"]).wait(3).say("four", "one", "new card").state == "choosing_phrase"


def test_a_new_card_calls_off_the_open_round(table):
    t = table(OPEN).say("four", "one", "new card")
    assert "forget the open round" in t.heard


@pytest.mark.parametrize("lang", available())
def test_each_lesson_is_taught_once(table, lang):
    t, said = table(lang=lang), []
    for line in ["4", "1", "/wait 78"] * 8:
        said += t.say(line).said
    lessons = [t.host.evening.language.lines[f"teach_{lesson}"] for lesson in ("host", "undo", "pause")]
    assert [said.count(lesson) for lesson in lessons] == [1, 1, 1]


def test_the_host_says_when_its_model_has_come(table):
    t = table().post(Health(Part.MICROPHONE, Condition.WORKING)).post(Health(Part.RECOGNISER, Condition.MISSING))
    assert t.post(Health(Part.RECOGNISER, Condition.WORKING)).said == ["I can hear you now."]


@pytest.mark.parametrize("lang", available())
@pytest.mark.parametrize("teams", [TEAMS, THREE])
def test_no_sentence_in_a_dispute_is_itself_a_command(table, lang, teams):
    """The second line of defence: it holds even where an echo gets past the listener."""
    t = table([OPEN[0], *PHRASES[1:]], teams, lang=lang, board=board(30, Mode.DESCRIBE))
    host, obeyed = t.host.evening.language.host_word, set()
    word = {
        command: t.host.evening.language.commands[command][0]
        for command in ("accept", "foul", "protest", "unclear_claim")
    }
    endings = [["PHRASE", word["protest"]], [word["foul"]], ["/wait 60", word["protest"]], ["PHRASE", host, host]]
    for turn in range(4):
        t.start_round(str(4 - turn % 2), "3")
        claimant = t.game.teams[t.game.teams.index(t.game.playing) - 1].name
        for line in [host, f"{host}, zqx", *endings[turn], "/wait 15", word["unclear_claim"], claimant]:
            t.say(t.card["phrase"] if line == "PHRASE" else line)
            for sentence in re.split(r"[.?!]", t.heard):
                intent = understand(t.host.evening.language, sentence, states.context(t.host.evening))
                if intent and intent.command not in (*HARMLESS, Command.NOT_UNDERSTOOD):
                    obeyed.add((t.state, sentence, intent.command))
    assert not obeyed


def test_what_comes_of_a_question_that_is_passed_over_is_not_hushed(table):
    s = Slow(
        table(teams=(make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Cy", "Di", "Ed")))).say(
            "host, Bob has left"
        )
    )
    assert s.host.evening.question
    assert s.hear("four", 0).state == "choosing_phrase"
    assert "Bob" in s.said[0]
    assert Hush() not in s.effects


def test_help_repeats_a_question_whose_answers_cannot_be_listed(table):
    assert "fourteen" not in table(teams=()).say("help").heard
    t = table().say("host, Bob has left")
    question = t.said[-1]
    assert t.say("help").said[0] == t.say("host, order us a pizza").said[-1] == question
    assert "next player" not in t.say("help").heard


@pytest.mark.parametrize("before", [[], ["pause"]])
def test_carry_on_declines_to_quit(table, before):
    t = table().say(*before, "quit", "carry on")
    assert (t.state, t.host.evening.question, t.host.evening.leaving) == ("choosing_deck", None, False)
