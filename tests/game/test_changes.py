from dataclasses import replace

import pytest

from tests.support.table import THREE, board
from voice_host.game import changes, lineup, rules
from voice_host.game.pieces import Agreement, Mode, Outcome, Phrase, Team
from voice_host.game.tally import result_of, tally
from voice_host.game.teams import Refusal, Refused, deal_teams, name_problem


def teams_of(text):
    """ "ab xyz" is team A with a and b, and team X with x, y and z."""
    return tuple(Team(f"{players[0].upper()}s", tuple(players)) for players in text.split())


def game_of(text, **agreed):
    return rules.new_game(teams_of(text), board(), Agreement(**agreed))


def played(game, turns=1, outcome=Outcome.NO_POINTS):
    for _ in range(turns):
        round = rules.begin_round(game, game.rounds_played + 1, 4, Phrase("x"), Mode.DRAW)
        game = rules.rule(game, round, outcome, None, 1.0)
    return game


def order(game, turns):
    return "".join(ruling.round.demonstrator for ruling in played(game, turns).rulings[-turns:])


def reseated(game, teams, renames=None):
    return changes.recorded(game, changes.with_teams(game, teams, renames), renames)


@pytest.mark.parametrize(
    ("turns", "change", "expected"),
    [
        (0, lambda teams: lineup.added(teams, "n", 0), "axbycznx"),
        (6, lambda teams: lineup.added(teams, "n", 0), "axnybzcx"),  # who is called stays, and the newcomer follows
        (2, lambda teams: lineup.removed(teams, "b"), "cyazcxay"),
        (2, lambda teams: lineup.removed(teams, "a"), "byczbxcy"),
        (1, lambda teams: lineup.moved(teams, "a", 1), "xbyczbac"),  # a has just had a turn
        (1, lambda teams: lineup.swapped(teams, "a", "x"), "ybzcaxyb"),
        (4, lambda teams: lineup.moved(teams, "z", 0), "cxzyaxby"),  # z has had none
    ],
)
def test_nobody_demonstrates_twice_while_a_teammate_waits(turns, change, expected):
    game = played(game_of("abc xyz"), turns)
    assert order(reseated(game, change(game.teams)), 8) == expected


def test_a_newcomer_goes_to_the_smallest_team():
    assert lineup.added(teams_of("abc xy"), "nm") == teams_of("abcm xyn")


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
    assert ["".join(team.players) for team in lineup.filled(lineup.removed(teams_of(teams), leaving))] == expected


def test_the_limits_hold():
    full = game_of("abcdefgh ijklmnop")
    with pytest.raises(Refused, match="not 17"):
        changes.with_teams(full, lineup.added(full.teams, "q"))
    with pytest.raises(Refused, match="not 2"):
        lineup.removed(THREE, ["Ann"])
    assert name_problem("q", full.teams) is Refusal.TOO_MANY
    assert [name_problem(name, THREE) for name in ("ANN", " ", "Di")] == [Refusal.NAME_TAKEN, Refusal.EMPTY_NAME, None]


def test_fewer_teams_go_on_from_where_their_pawns_stand():
    game = replace(played(game_of("ab xy pq"), 2), positions=(3, 9, 5))
    two = reseated(game, lineup.filled(lineup.removed(game.teams, "b")))
    assert (two.positions, two.demonstrator, two.rounds_played) == ((9, 5), "p", 2)
    three = reseated(played(two), lineup.filled(lineup.removed(two.teams, "xy")))
    assert dict(zip((team.name for team in three.teams), three.positions, strict=True)) == {"a": 9, "p": 5, "q": 5}
    assert [(len(part.teams), len(part.rulings)) for part in three.parts] == [(3, 2), (2, 1), (3, 0)]
    assert changes.taken_back(rules.take_back(changes.taken_back(three))) == game


def test_the_last_lap_is_over_if_the_only_team_still_to_play_breaks_up():
    game = changes.with_last_lap(played(game_of("ab xy pq"), 5))
    assert reseated(game, lineup.filled(lineup.removed(game.teams, "p"))).winners == (0, 1)
    assert not reseated(game, lineup.filled(lineup.removed(game.teams, "a"))).winners


def test_three_who_go_into_teams_start_again():
    game = replace(rules.new_game(THREE, board(), Agreement()), positions=(3, 9, 5), turn=2)
    four = reseated(game, deal_teams(["Ann", "Bob", "Cy", "Di"], ["Owls", "Foxes"]))
    assert (four.positions, four.turn, four.alone) == ((0, 0), 0, False)


def test_a_new_name_keeps_its_turn_and_its_rounds():
    game = played(game_of("ab xy"), 4)
    named = reseated(game, lineup.renamed(game.teams, {"a": "n"}), {"a": "n"})
    assert (named.demonstrator, named.rulings[0].round.demonstrator) == ("n", "n")
    assert [edit.kind for edit in named.changes[0].edits] == ["renamed"]
    assert changes.taken_back(named) == game


def test_teams_given_in_another_order_keep_their_pawns():
    game = replace(game_of("ab xy"), positions=(3, 9))
    assert reseated(game, game.teams[::-1]) is game


@pytest.mark.parametrize(("position", "expected"), [(9, (9, 9)), (-4, (0, 9)), (99, (50, 9))])
def test_a_pawn_moved_by_hand_bumps_nobody_and_stays_on_the_board(position, expected):
    assert changes.with_pawn(replace(game_of("ab xy"), positions=(3, 9)), 0, position).positions == expected


@pytest.mark.parametrize(("before", "after"), [(0, 3), (1, 2), (2, 1), (3, 3), (7, 2)])
def test_the_last_lap_gives_every_team_as_many_turns(before, after):
    game = changes.with_last_lap(played(game_of("ab xy pq"), before))
    assert not played(game, after - 1).winners
    assert played(game, after).winners == (0, 1, 2)
    assert not rules.take_back(played(game, after)).winners


def test_the_game_ends_with_the_lap_in_which_the_time_runs_out():
    game = played(rules.let_time_pass(played(game_of("ab xy", minutes=2)), 119.9), outcome=Outcome.GUESSED)
    assert not game.last_lap
    game = rules.let_time_pass(game, 0.1)
    assert played(game, 2).winners == (1,)
    assert not played(changes.with_minutes(game, 5), 2).winners


def test_the_tally_follows_a_series_through_a_change_of_players():
    def won(game, team):
        return result_of(changes.with_pawn(game, team, 50))

    first = game_of("ab xy")
    second = reseated(first, lineup.added(first.teams, "n", 1))
    strangers = replace(first, teams=(Team("As", ("p", "q")), Team("Xs", ("r", "s"))))
    others = [won(second, 1), won(strangers, 0), result_of(first), won(first, 0), won(game_of("xy ab"), 0)]
    assert tally(game_of("ab xyn"), others) == (1, 2)
    assert tally(game_of("ax by"), others) == (0, 0)
