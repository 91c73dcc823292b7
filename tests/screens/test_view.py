import json
from dataclasses import replace

import pytest

from tests.screens.scenes import PHRASE, TEAMS, played, scene, secret
from tests.support.teams import id_of, make_team
from voice_host.game.pieces import Agreement, Mode, Need, State
from voice_host.messages.scene import Printed
from voice_host.screens.view import CARD_WINDOW, TABLE, buttons, may_draw, phone, view

ANN, BOB, CY = phone(id_of("Ann")), phone(id_of("Bob")), phone(id_of("Cy"))  # Demonstrator, teammate, other team
ALONE = tuple(make_team(name, (name,)) for name in ("Ann", "Bob", "Cy"))
NEVER_TOLD = [
    TABLE,
    BOB,
    phone(None),
    phone(id_of("Nobody")),
    phone(id_of("Cy"), late=True),
    phone(id_of("Ann"), late=True),
]


def sees(a_scene, role):
    return PHRASE in json.dumps(view(a_scene, role))


def commands(a_scene, role):
    return {button.command for button in buttons(a_scene, role)}


@pytest.mark.parametrize("state", State)
@pytest.mark.parametrize("open", [False, True])
def test_what_guessers_get_does_not_depend_on_the_card(state, open):
    without = scene(state, open=open, secret=None)
    with_card = replace(without, secret=secret(open=True, slips=("zeppelins",)))
    for role in NEVER_TOLD + [CY] * open:
        assert view(with_card, role) == view(without, role)


@pytest.mark.parametrize(
    ("flag", "role"), [("on_card_window", CARD_WINDOW), ("for_demonstrator", ANN), ("for_judges", CY)]
)
def test_each_reader_sees_the_card_only_when_the_host_says_so(flag, role):
    assert sees(scene(State.SHOWING), role)
    assert not sees(scene(State.SHOWING, secret=secret(**{flag: False})), role)
    assert not sees(scene(State.PAUSED), role)


def test_judges_never_see_the_six_phrases_or_their_red_print():
    red = scene(State.CHOOSING_PHRASE, open=True)
    assert [printed["open"] for printed in view(red, ANN)["card"]] == [True] * 6
    plain = replace(scene(State.CHOOSING_PHRASE), at=red.at)
    for role in (TABLE, BOB, CY):
        assert view(red, role) == view(plain, role)
        assert not sees(red, role)


def test_only_judges_get_the_slips():
    describing = scene(State.PERFORMING, mode=Mode.DESCRIBE, secret=secret(slips=("hangars",)))
    told = [role for role in (TABLE, CARD_WINDOW, ANN, BOB, CY) if "hangars" in json.dumps(view(describing, role))]
    assert told == [CY]


def test_three_who_play_alone_have_no_judges():
    performing = scene(State.PERFORMING, teams=ALONE, positions=(0, 0, 0))
    assert not sees(performing, CY)
    assert commands(performing, CY) == set()
    assert commands(performing, ANN) == {"accept", "foul", "give_up"}


@pytest.mark.parametrize(
    ("state", "open", "demonstrator", "other_team"),
    [
        (State.CHOOSING_DECK, False, {"deck"}, set()),
        (State.CHOOSING_PHRASE, False, {"phrase"}, set()),
        (State.MEMORISING, False, {"ready"}, set()),
        (State.PERFORMING, False, {"give_up"}, {"accept", "foul"}),
        (State.CONFIRMING, False, set(), {"accept", "foul", "reject"}),
        (State.PERFORMING, True, {"accept", "foul", "give_up"}, set()),
        (State.CONFIRMING, True, {"accept", "foul", "reject"}, set()),
        (State.CLAIMING, True, {"claim", "nobody", "foul", "reject"}, set()),
        (State.FINISHED, False, set(), set()),
    ],
)
def test_who_may_press_what(state, open, demonstrator, other_team):
    now = scene(state, open=open)
    assert commands(now, ANN) == demonstrator
    assert commands(now, CY) == other_team
    assert commands(now, BOB) == commands(now, phone(None)) == commands(now, phone(id_of("Cy"), late=True)) == set()
    assert buttons(now, TABLE) == buttons(now, CARD_WINDOW) == now.buttons


def test_the_pad_is_for_the_demonstrator_while_the_sand_runs():
    roles = (TABLE, CARD_WINDOW, ANN, BOB, CY)
    assert [role for role in roles if may_draw(scene(State.PERFORMING), role)] == [CARD_WINDOW, ANN]
    assert not may_draw(scene(State.PERFORMING, mode=Mode.MIME), ANN)
    assert not may_draw(scene(State.CONFIRMING), ANN)


def test_a_phrase_is_public_after_its_ruling():
    for state in (State.CHOOSING_DECK, State.FINISHED):
        assert sees(scene(state, played=(played(PHRASE),)), BOB)


def test_the_card_is_spoken_only_to_a_reader_who_needs_that():
    needs = tuple((id_of(name), Need.CANNOT_SEE) for name in ("Ann", "Bob", "Cy"))
    card = replace(secret(), phrases=(Printed("kettle", Mode.DESCRIBE, False, "czajnik"),), aloud=("Kettle.",))
    now = scene(State.PERFORMING, secret=card, agreement=Agreement(needs=needs))
    roles = [TABLE, CARD_WINDOW, *(phone(id_of(name)) for name in ("Ann", "Bob", "Cy", "Di"))]
    assert [view(now, role)["aloud"] for role in roles] == [[], [], ["Kettle. czajnik"], [], ["Kettle."], []]


def test_only_the_demonstrator_gets_the_hint():
    hinted = secret(phrases=(Printed(PHRASE, Mode.DRAW, False, "sterowiec"),))
    for state, expected in [(State.MEMORISING, [CARD_WINDOW, ANN]), (State.SHOWING, [ANN])]:
        now = scene(state, secret=hinted)
        assert [one for one in (TABLE, CARD_WINDOW, ANN, BOB, CY) if "sterowiec" in str(view(now, one))] == expected


def test_a_round_whose_team_has_left_moves_no_pawn_of_another():
    gone = played(steps=((0, 0, 4, False), (1, 4, 3, True)), teams=(make_team("Bats", ("Ed", "Flo")), TEAMS[1]))
    last = view(scene(State.CHOOSING_DECK, played=(gone,)), TABLE)["last"]
    assert (last["team"], [step["team"] for step in last["steps"]]) == (None, [1])
