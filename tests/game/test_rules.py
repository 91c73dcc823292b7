import itertools
from dataclasses import replace

import pytest

from tests.support.table import THREE, board
from tests.support.teams import make_team, players
from voice_host.game import rules
from voice_host.game.pieces import Agreement, Mode, Outcome, Phrase
from voice_host.game.teams import checked, deal_teams
from voice_host.system.errors import BadInput


def game_at(*positions, alone=False, pace=0):
    teams = THREE if alone else tuple(make_team(f"T{n}", (f"a{n}", f"b{n}")) for n in range(len(positions)))
    return replace(
        rules.new_game(teams, board(), Agreement(pace=pace)),
        positions={team.id: at for team, at in zip(teams, positions, strict=True)},
    )


def after(game, deck=4, open=False, by=None, outcome=Outcome.GUESSED):
    round = rules.begin_round(game, 1, deck, Phrase("x", open=open), Mode.DRAW)
    return rules.rule(game, round, outcome, None if by is None else game.teams[by].id, 1.0)


def fields(game):
    return tuple(game.positions[team.id] for team in game.teams)


@pytest.mark.parametrize(
    ("before", "round", "expected"),
    [
        ((0, 0), {}, (4, 0)),
        ((3, 9), {"outcome": Outcome.FOUL}, (3, 9)),
        ((3, 9), {"outcome": Outcome.NO_POINTS, "open": True}, (3, 9)),
        ((3, 7), {}, (7, 6)),
        ((3, 7, 7, 6), {}, (7, 6, 6, 6)),  # all on the field are pushed, and they bump nobody
        ((48, 49), {"deck": 5}, (50, 49)),
        ((3, 9), {"open": True, "by": 0}, (9, 8)),
        ((9, 1), {"open": True, "by": 1}, (7, 5)),
        ((9, 5), {"open": True, "by": 1}, (6, 9)),  # the move, its bump, the retreat
        ((9, 1, 7), {"open": True, "by": 1}, (7, 5, 7)),  # going back bumps nobody
        ((1, 0), {"open": True, "by": 1}, (0, 4)),
    ],
)
def test_moves(before, round, expected):
    assert fields(after(game_at(*before), **round)) == expected


@pytest.mark.parametrize(("pace", "closed"), [(1, 5), (-1, 3)])
def test_pace_changes_the_decks_number_but_not_an_open_round(pace, closed):
    assert fields(after(game_at(0, 0, pace=pace))) == (closed, 0)
    assert fields(after(game_at(0, 0, pace=pace), open=True, by=0)) == (6, 0)


def test_with_three_players_both_move_and_nobody_is_bumped():
    assert fields(after(game_at(1, 1, 6, alone=True, pace=1), by=1)) == (6, 6, 6)


def test_two_of_three_can_share_the_win():
    assert after(game_at(46, 0, 47, alone=True), by=2).winners == THREE[::2]


def test_one_who_plays_alone_cannot_guess_their_own_phrase():
    with pytest.raises(ValueError, match="Demonstrator"):
        after(game_at(0, 0, 0, alone=True), by=0)


def test_teams_of_different_sizes_rotate_by_themselves():
    game = rules.new_game((make_team("A", ("a", "b", "c")), make_team("X", ("x", "y"))), board(), Agreement())
    order = ""
    for _ in range(8):
        order += game.demonstrator.name
        game = after(game, outcome=Outcome.NO_POINTS)
    assert order == "axbycxay"


@pytest.mark.parametrize("count", range(4, 17))
def test_players_are_dealt_into_even_teams(count):
    party = players(["Owls", *(f"p{n}" for n in range(count - 1))])
    teams = deal_teams(party, ["Owls", "Foxes", "Badgers", "Otters"], itertools.count(1))
    sizes = [len(team.players) for team in teams]
    assert sorted(name for team in teams for name in team.names) == sorted(player.name for player in party)
    assert max(sizes) - min(sizes) <= 1
    assert "Owls" not in [team.name for team in teams]


@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        ([("A", "xyz")], "2 to 4 teams"),
        ([("A", "ab"), ("X", "x")], "at least 2"),
        ([("T", "ab"), ("U", "cA")], "twice"),
        ([("T", "ab"), ("U", "cT")], "twice"),
        ([("T", "abcdefghi"), ("U", "jklmnopq")], "not 17"),
        ([("T", "a "), ("U", "cd")], "empty"),
        ([("T\x1b[2J", "ab"), ("U", "cd")], "cannot be shown"),
    ],
)
def test_teams_that_cannot_play(teams, cause):
    with pytest.raises(BadInput, match=cause):
        checked([make_team(name, names) for name, names in teams])
