"""The running score of wins between teams that meet again. From one evening to the next, people go by their names."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from voice_host.game.changes import is_regrouped
from voice_host.game.pieces import TeamId, Teams
from voice_host.game.rules import Game


@dataclass(frozen=True)
class Result:
    lineups: tuple[Teams, ...]  # every one that the game had, the last one last
    winners: tuple[TeamId, ...]
    sequel: Teams = ()  # as the table changed them at the finish


def result_of(game: Game) -> Result:
    lineups = (*(change.teams for change in game.changes), game.teams)
    return Result(lineups, tuple(team.id for team in game.winners), game.sequel.teams if game.sequel else ())


def tally(game: Game, others: Iterable[Result]) -> tuple[int, ...]:
    """Each team's wins, in this game and in the `others`, which are given from the newest back.

    A game counts if it ended with a line-up that a later one in the series had. So a series outlasts a change of
    players, and the Owls of another party are not these Owls.
    """
    # For each line-up of the series: which of today's teams a set of players is.
    series = {_key(game.teams): {frozenset(team.names): team.id for team in game.teams}}
    wins = Counter[TeamId]()
    for result in (result_of(game), *others):
        last = next((teams for teams in (result.sequel, result.lineups[-1]) if _key(teams) in series), None)
        if last and not is_regrouped(last, result.lineups[-1]):
            today = {team.id: series[_key(last)][frozenset(team.names)] for team in last}
            wins.update(today[team] for team in result.winners)
            for teams in result.lineups:
                if not is_regrouped(teams, last):
                    series.setdefault(_key(teams), {frozenset(team.names): today[team.id] for team in teams})
    return tuple(wins[team.id] for team in game.teams)


def _key(teams: Teams) -> frozenset[frozenset[str]]:
    return frozenset(frozenset(team.names) for team in teams)
