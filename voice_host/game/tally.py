"""The running score of wins between teams that meet again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voice_host.game.lineup import Teams
from voice_host.game.pieces import Team
from voice_host.game.rules import Game


@dataclass(frozen=True)
class Result:
    lineups: tuple[Teams, ...]  # every one that the game had, the last one last
    winners: tuple[str, ...]  # by their last names


def result_of(game: Game) -> Result:
    lineups = (*(change.before.teams for change in game.changes), game.teams)
    return Result(lineups, tuple(game.teams[team].name for team in game.winners))


def tally(game: Game, others: Iterable[Result]) -> tuple[int, ...]:
    """Each team's wins, in this game and in the `others`, which are given from the newest back.

    A game counts if it ended with a line-up that a later one in the series had. So a series outlasts a change of
    players, and the Owls of another party are not these Owls.
    """
    # For each line-up of the series: which of today's teams a set of players is.
    series = {_key(game.teams): {frozenset(team.players): index for index, team in enumerate(game.teams)}}
    wins = Counter[int]()
    for result in (result_of(game), *others):
        last = result.lineups[-1]
        if today := series.get(_key(last)):
            indices = [today[frozenset(team.players)] for team in last]
            wins.update(index for team, index in zip(last, indices, strict=True) if team.name in result.winners)
            for teams in result.lineups:
                if [len(team.players) > 1 for team in teams] == [len(team.players) > 1 for team in last]:
                    pairs = zip(teams, indices, strict=True)
                    series.setdefault(_key(teams), {frozenset(team.players): index for team, index in pairs})
    return tuple(wins[index] for index in range(len(game.teams)))


def _key(teams: Sequence[Team]) -> frozenset[frozenset[str]]:
    return frozenset(frozenset(team.players) for team in teams)
