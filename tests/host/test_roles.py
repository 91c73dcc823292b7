"""What the host makes of an utterance whose voice a phone has told."""

import pytest

from tests.support.table import OPEN, PHRASES, THREE, board
from tests.support.teams import make_team
from voice_host.cli.history import _round
from voice_host.game.pieces import Mode
from voice_host.host import states
from voice_host.host.scenes import expectation_of, recap_of
from voice_host.messages.events import Heard, Tapped
from voice_host.messages.intents import Command, Intent
from voice_host.messages.roles import Roles
from voice_host.screens.recap_page import recap_page
from voice_host.screens.view import CARD_WINDOW, TABLE, phone, view
from voice_host.storage.export import as_csv, game_record
from voice_host.words.understanding import understand

PHRASE = "polar bear"
DRAW, DESCRIBE, MIME = "one", "three", "five"
SLIP = {"intent": Intent(Command.FOUL), "doubtful": True, "slips": ("polar",)}


def hear(table, player, text="", *, ago=0.5, **more):
    """Ann demonstrates, Bob is her teammate, and Cy and Di are the others. None is a voice with no name."""
    evening = table.wait(1 if ago < 1 and table.state == "performing" else 0).host.evening
    more.setdefault("intent", understand(evening.language, text, states.context(evening)))
    began = evening.now - ago * (table.state == "performing" or ago >= 1)
    return table.post(Heard(text, began, began + 0.4, by=player and table.id(player), **more))


def roles(table):
    found = expectation_of(table.host.evening).roles
    names = " ".join(f"{table.game.player(id).name}:{role[0]}" for id, role in sorted(found.of.items()))
    return names, found.is_open, found.is_silent


def seen(table, player, key):
    return view(table.scene, phone(table.id(player)))[key]


def test_the_listener_is_given_each_round_s_roles_and_none_between_rounds(table):
    game = table()
    assert expectation_of(game.host.evening).roles == Roles()
    assert roles(game.start_round(number=MIME)) == ("Ann:d Bob:g Cy:j Di:j", False, True)
    assert roles(game.say("foul")) == ("Ann:d Bob:g Cy:j Di:j", False, True)
    assert roles(game.wait(3)) == ("", False, False)
    assert roles(game.say("undo")) == ("", False, False)
    assert roles(table(OPEN).start_round(number=DESCRIBE)) == ("Ann:d Bob:g Cy:g Di:g", True, False)
    assert roles(table(teams=THREE).start_round()) == ("Ann:d Bob:g Cy:g", True, True)
    assert roles(table(teams=(make_team("Owls", ("Ann", "Bob")),)).start_round()) == ("Ann:d Bob:g", True, True)


@pytest.mark.parametrize(
    ("phrases", "player", "text", "outcome"),
    [
        (PHRASES, "Bob", PHRASE, "guessed"),
        (PHRASES, "Bob", f"I said {PHRASE}", "guessed"),
        (PHRASES, "Cy", PHRASE, None),
        (PHRASES, "Ann", PHRASE, None),
        (PHRASES, None, PHRASE, "guessed"),
        (PHRASES, "Bob", "accept", None),
        (PHRASES, "Bob", "foul", None),
        (PHRASES, "Cy", "accept", "guessed"),
        (PHRASES, "Cy", "foul", "foul"),
        (PHRASES, "Ann", "accept", None),
        (PHRASES, "Ann", "foul", "foul"),
        (PHRASES, None, "accept", "guessed"),
        (OPEN, "Cy", PHRASE, "guessed"),
        (OPEN, "Cy", "foul", None),
        (OPEN, "Ann", "accept", "guessed"),
    ],
)
def test_a_voice_counts_only_for_what_its_role_may_say(table, phrases, player, text, outcome):
    assert hear(table(phrases).start_round(), player, text).outcome == outcome


def test_at_loose_strictness_only_the_guessers_words_add_up(table):
    game = table(strictness="loose").start_round()
    assert hear(hear(game, "Cy", "polar"), "Bob", "bear").state == "performing"
    assert hear(game, "Bob", "polar").outcome == "guessed"


@pytest.mark.parametrize("slip", [SLIP, {"text": "it is a bear"}, {"guess": True}])
@pytest.mark.parametrize(("lang", "question", "yes"), [("en", "Foul?", "yes"), ("pl", "Faul?", "tak")])
def test_the_demonstrator_s_slip_is_asked_about(table, slip, lang, question, yes):
    game = table(lang=lang).start_round("4", "3")
    assert hear(game, "Ann", **slip).said == [question]
    assert hear(game, "Ann", **slip).state == "performing"
    assert game.say(yes).outcome == "foul"


@pytest.mark.parametrize(("answer", "held"), [("/wait 0", True), ("/wait 5", True), ("no", False), ("no foul", False)])
def test_a_guess_after_a_slip_waits_for_a_ruling_unless_the_judges_let_the_slip_pass(table, answer, held):
    game = hear(table().start_round(number=DESCRIBE), "Ann", **SLIP).say(answer)
    hear(game, "Bob", PHRASE)
    assert ("Ann may have given it away" in game.heard, game.wait(4).state == "confirming") == (held, held)


@pytest.mark.parametrize(("ago", "held"), [(1, False), (3, True)])
def test_the_demonstrator_may_shout_the_phrase_once_it_is_guessed(table, ago, held):
    game = hear(table().start_round().wait(5), "Bob", PHRASE, ago=2)
    assert (hear(game, "Ann", ago=ago, **SLIP).wait(4).state == "confirming") == held


def test_a_known_guesser_is_no_suspect_in_a_describe_round(table):
    game = hear(table().start_round(number=DESCRIBE), "Bob", "a bear")
    assert seen(game, "Cy", "slips") == [] and hear(game, "Bob", PHRASE).said == []
    game = hear(table().start_round(number=DESCRIBE), None, "a bear")
    assert seen(game, "Cy", "slips") == ["bear"] and hear(game, None, PHRASE).said == ["Guessed, or foul?"]


@pytest.mark.parametrize(("number", "shown"), [(DRAW, "it is white"), (MIME, "it is white"), (DESCRIBE, None)])
def test_the_demonstrator_s_talk_shows_to_the_judges_alone_where_it_is_forbidden(table, number, shown):
    game = table().start_round(number=number).wait(1)
    others = [TABLE, CARD_WINDOW, phone(game.id("Ann")), phone(game.id("Bob"))]
    before, now = [view(game.scene, role) for role in others], game.script.now
    game.post(Heard("it is white", now - 0.5, now, by=game.id("Ann")))
    assert (seen(game, "Cy", "talk"), game.said) == (shown, [])
    assert [view(game.scene, role) for role in others] == before
    assert seen(game.say("foul", "reject"), "Cy", "talk") is None


@pytest.mark.parametrize(
    ("teams", "player", "positions"),
    [({}, "Bob", [6, 0]), ({}, "Di", [0, 4]), ({"teams": THREE}, "Cy", [4, 0, 4])],
)
def test_an_open_round_is_credited_without_a_question(table, teams, player, positions):
    game = hear(table(OPEN, **teams).start_round(), player, PHRASE)
    assert game.said[0] == f"{player} got it."
    assert (game.wait(3).state, list(game.positions.values())) == ("choosing_deck", positions)
    assert game.scene.played[-1].guesser == player


def test_an_open_round_whose_guesser_is_not_known_is_asked_about(table):
    assert hear(table(OPEN).start_round(), None, PHRASE).wait(3).state == "claiming"


@pytest.mark.parametrize(
    "objection",
    [
        ["no", "Bob"],
        ["I said it first", "Bob"],
        ["wait", "Owls"],
        ["me", "Bob"],
        ["Bob got it"],
        ["/wait 3", "undo", "accept", "Bob"],
    ],
)
def test_the_credit_can_be_objected_to(table, objection):
    game = hear(table(OPEN).start_round(), "Di", PHRASE).say(*objection)
    assert (game.positions, game.scene.played[-1].guesser) == ({"Owls": 6, "Foxes": 0}, None)


def test_every_phone_can_object_to_the_credit(table):
    game = hear(table(OPEN).start_round(), "Di", PHRASE)
    assert [button["command"] for button in seen(game, "Bob", "buttons")] == ["protest"]
    assert game.post(Tapped("protest", None, game.scene.step)).state == "claiming"
    assert seen(game, "Bob", "buttons") == []


@pytest.mark.parametrize(
    ("rival", "ago", "asked"),
    [("Bob", 1.9, True), ("Bob", 1, False), ("Cy", 2, False), (None, 3, True), (None, 2, False)],
)
def test_a_dead_heat_between_teams_is_asked_about(table, rival, ago, asked):
    game = hear(table(OPEN).start_round().wait(5), "Di", PHRASE, ago=2)
    assert hear(game, rival, ago=ago, guess=True).wait(3).state == ("claiming" if asked else "choosing_deck")


def test_the_store_and_the_recap_name_who_guessed_even_after_they_left(table):
    teams = (make_team("Owls", ("Ann", "Bob", "Eve")), make_team("Foxes", ("Cy", "Di")))
    game = hear(table(teams=teams, board=board(mode=Mode.MIME)).start_round(), "Eve", PHRASE).wait(3)
    hear(game.start_round(), "Di", PHRASE).say("foul", "host, Eve is leaving")
    assert game.teams["Owls"] == ["Ann", "Bob"]
    game.kill()
    stored = game.journal.unfinished()
    assert [round.get("guesser") for round in game_record(stored)["rounds"]] == ["Eve", None]
    assert as_csv([stored]).splitlines()[1].endswith('"Eve"')
    assert "Owls (Eve)" in _round(stored.game, 1, stored.game.rulings[0])
    assert "Guessed by: Eve" in recap_page(recap_of(stored), game.host.evening.language)
