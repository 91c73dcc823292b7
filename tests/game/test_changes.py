from dataclasses import replace
from itertools import count

import pytest

from tests.support.table import THREE, board
from tests.support.teams import id_of, make_team, player, players, team_id
from voice_host.game import changes, lineup, rules
from voice_host.game.pieces import Agreement, Mode, Outcome, Phrase
from voice_host.game.tally import result_of, tally
from voice_host.game.teams import Refusal, Refused, deal_teams, name_problem, tidy


def teams_of(text):
    """ "ab xyz" is team A with a and b, and team X with x, y and z."""
    return tuple(make_team(f"{names[0].upper()}s", names) for names in text.split())


def game_of(text, **agreed):
    return rules.new_game(teams_of(text), board(), Agreement(**agreed))


def played(game, turns=1, outcome=Outcome.NO_POINTS):
    for _ in range(turns):
        round = rules.begin_round(game, len(game.rulings) + 1, 4, Phrase("x"), Mode.DRAW)
        game = rules.rule(game, round, outcome, None, 1.0)
    return game


def order(game, turns):
    return "".join(game.player(ruling.round.demonstrator).name for ruling in played(game, turns).rulings[-turns:])


def reseated(game, teams):
    return changes.recorded(game, changes.with_teams(game, teams))


def without(teams, names):
    return lineup.removed(teams, list(map(id_of, names)))


def filled(teams, leaving):
    return lineup.filled(without(teams, leaving), count(1))


def standing(game, *positions):
    return replace(game, positions={team.id: at for team, at in zip(game.teams, positions, strict=True)})


def fields(game):
    return tuple(game.positions[team.id] for team in game.teams)


@pytest.mark.parametrize(
    ("turns", "change", "expected"),
    [
        (0, lambda teams: lineup.added(teams, players("n"), team_id("As")), "axbycznx"),
        (
            6,
            lambda teams: lineup.added(teams, players("n"), team_id("As")),
            "axnybzcx",
        ),  # who is called stays, and the newcomer follows
        (2, lambda teams: without(teams, "b"), "cyazcxay"),
        (2, lambda teams: without(teams, "a"), "byczbxcy"),
        (1, lambda teams: lineup.moved(teams, player("a"), team_id("Xs")), "xbyczbac"),  # a has just had a turn
        (1, lambda teams: lineup.swapped(teams, *players("ax")), "ybzcaxyb"),
        (4, lambda teams: lineup.moved(teams, player("z"), team_id("As")), "cxzyaxby"),  # z has had none
    ],
)
def test_nobody_demonstrates_twice_while_a_teammate_waits(turns, change, expected):
    game = played(game_of("abc xyz"), turns)
    assert order(reseated(game, change(game.teams)), 8) == expected


def test_a_newcomer_goes_to_the_smallest_team():
    assert lineup.added(teams_of("abc xy"), players("nm")) == teams_of("abcm xyn")


@pytest.mark.parametrize(
    ("teams", "leaving", "expected"),
    [
        ("ab xyz", "b", ["az", "xy"]),
        ("ab xy", "b", ["a", "x", "y"]),
        ("ab xy pq", "b", ["xya", "pq"]),
        ("ab xy pq", "ab", ["xy", "pq"]),
        ("ab wxyz", "ab", ["zy", "wx"]),
    ],
)
def test_a_vacancy_is_filled(teams, leaving, expected):
    assert ["".join(team.names) for team in filled(teams_of(teams), leaving)] == expected


def test_the_limits_hold():
    full = game_of("abcdefgh ijklmnop")
    with pytest.raises(Refused, match="not 17"):
        changes.with_teams(full, lineup.added(full.teams, players("q")))
    with pytest.raises(Refused, match="not 2"):
        without(THREE, ["Ann"])
    assert name_problem("q", full.teams) is Refusal.TOO_MANY
    assert [name_problem(name, THREE) for name in ("ANN", " ", "Di")] == [Refusal.NAME_TAKEN, Refusal.EMPTY_NAME, None]


def test_a_name_loses_its_control_characters_and_must_be_visible():
    assert [tidy(name) for name in ("\u202eDi\x1b", "Di\u200b\tLee\x00")] == ["Di", "Di Lee"]
    assert all(name_problem(tidy(name), THREE) for name in ("\u200b", "\u3164", "\u2800\u200d", "\u0301"))


def test_fewer_teams_go_on_from_where_their_pawns_stand():
    game = standing(played(game_of("ab xy pq"), 2), 3, 9, 5)
    two = reseated(game, filled(game.teams, "b"))
    assert (fields(two), two.demonstrator.name, len(two.rulings)) == ((9, 5), "p", 2)
    three = reseated(played(two), filled(two.teams, "xy"))
    assert dict(zip((team.name for team in three.teams), fields(three), strict=True)) == {"a": 9, "p": 5, "q": 5}
    assert [three.team(ruling.round.team).name for ruling in three.rulings] == ["As", "Xs", "Ps"]
    assert rules.taken_back(rules.taken_back(rules.taken_back(three))) == game


def test_the_last_lap_is_over_if_the_only_team_still_to_play_breaks_up():
    game = changes.with_last_lap(played(game_of("ab xy pq"), 5))
    assert [team.name for team in reseated(game, filled(game.teams, "p")).winners] == ["As", "Xs"]
    assert not reseated(game, filled(game.teams, "a")).winners


def test_three_who_go_into_teams_start_again():
    game = replace(standing(rules.new_game(THREE, board(), Agreement()), 3, 9, 5), turn=THREE[2].id)
    four = reseated(game, deal_teams(players(["Ann", "Bob", "Cy", "Di"]), ["Owls", "Foxes"], count(1)))
    assert (fields(four), four.playing.name, four.alone) == ((0, 0), "Owls", False)


def test_a_new_name_keeps_its_turn_and_its_rounds():
    game = played(game_of("ab xy"), 4)
    named = reseated(game, lineup.renamed(game.teams, id_of("a"), "n"))
    assert (named.demonstrator.name, named.player(named.rulings[0].round.demonstrator).name) == ("n", "n")
    assert [edit.kind for edit in named.changes[0].edits] == ["renamed"]
    assert rules.taken_back(named) == game


def test_teams_given_in_another_order_keep_their_pawns():
    game = standing(game_of("ab xy"), 3, 9)
    assert changes.with_teams(game, game.teams[::-1]) == game


@pytest.mark.parametrize(("position", "expected"), [(9, (9, 9)), (-4, (0, 9)), (99, (50, 9))])
def test_a_pawn_moved_by_hand_bumps_nobody_and_stays_on_the_board(position, expected):
    assert fields(changes.with_pawn(standing(game_of("ab xy"), 3, 9), team_id("As"), position)) == expected


@pytest.mark.parametrize(("before", "after"), [(0, 3), (1, 2), (2, 1), (3, 3), (7, 2)])
def test_the_last_lap_gives_every_team_as_many_turns(before, after):
    game = changes.with_last_lap(played(game_of("ab xy pq"), before))
    assert not played(game, after - 1).winners
    assert played(game, after).winners == game.teams
    assert not rules.taken_back(played(game, after)).winners


def test_the_game_ends_with_the_lap_in_which_the_time_runs_out():
    game = played(rules.let_time_pass(played(game_of("ab xy", minutes=2)), 119.9), outcome=Outcome.GUESSED)
    assert not game.last_lap
    game = rules.let_time_pass(game, 0.1)
    assert played(game, 2).winners == game.teams[1:]
    assert not played(changes.with_minutes(game, 5), 2).winners


def test_the_tally_follows_a_series_through_a_change_of_players():
    def won(game, team):
        return result_of(changes.with_pawn(game, game.teams[team].id, 50))

    first = game_of("ab xy")
    second = reseated(first, lineup.added(first.teams, players("n"), team_id("Xs")))
    strangers = rules.new_game((make_team("As", "pq"), make_team("Xs", "rs")), board(), Agreement())
    others = [won(second, 1), won(strangers, 0), result_of(first), won(first, 0), won(game_of("xy ab"), 0)]
    assert tally(game_of("ab xyn"), others) == (1, 2)
    assert tally(game_of("ax by"), others) == (0, 0)
