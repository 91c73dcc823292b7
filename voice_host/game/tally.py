"""The running score of wins between teams that meet again. From one evening to the next, people go by their names."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from voice_host.game.changes import is_regrouped
from voice_host.game.pieces import Team, TeamId, Teams
from voice_host.game.rules import Game


@dataclass(frozen=True)
class Result:
    lineups: tuple[Teams, ...]  # every one that the game had, the last one last
    winners: tuple[TeamId, ...]
    sequel: Teams = ()  # as the table changed them at the finish
    mark: "Mark | None" = None  # of two who played together to the end


@dataclass(frozen=True)
class Mark:
    """How far two got, and how fast. It compares only with one that was made on the same `terms`."""

    position: int
    seconds: float
    terms: tuple[float | None, ...]

    def is_beaten_by(self, game: Game) -> bool:
        position = game.positions[game.turn]
        return position > self.position or (
            position == self.position and game.finish_reached and game.seconds_played < self.seconds
        )


def mark_of(game: Game) -> Mark | None:
    if not (game.together and game.winners):
        return None
    return Mark(game.positions[game.turn], game.seconds_played, _terms(game))


def record_of(game: Game, others: Iterable[Result]) -> Mark | None:
    """The best that the same two have done before."""
    marks = [each.mark for each in others if each.mark and _key(each.lineups[-1]) == _key(game.teams)]
    rivals = [mark for mark in marks if mark.terms == _terms(game)]
    return max(rivals, key=lambda mark: (mark.position, -mark.seconds), default=None)


def result_of(game: Game) -> Result:
    lineups = (*(change.teams for change in game.changes), game.teams)
    winners = tuple(team.id for team in game.winners)
    return Result(lineups, winners, game.sequel.teams if game.sequel else (), mark_of(game))


def tally(game: Game, others: Iterable[Result]) -> tuple[int, ...]:
    """Each team's wins, in this game and in the `others`, which are given from the newest back.

    A game counts if it ended with a line-up that a later one in the series had. So a series outlasts a change of
    players, and the Owls of another party are not these Owls.
    """
    # For each line-up of the series: which of today's teams a set of players is.
    series = {_key(game.teams): {_people(team): team.id for team in game.teams}}
    wins = Counter[TeamId]()
    for result in (result_of(game), *others):
        last = next((teams for teams in (result.sequel, result.lineups[-1]) if _key(teams) in series), None)
        if last and not is_regrouped(last, result.lineups[-1]):
            today = {team.id: series[_key(last)][_people(team)] for team in last}
            wins.update(today[team] for team in result.winners)
            for teams in result.lineups:
                if not is_regrouped(teams, last):
                    series.setdefault(_key(teams), {_people(team): today[team.id] for team in teams})
    return tuple(wins[team.id] for team in game.teams)


def _terms(game: Game) -> tuple[float | None, ...]:
    return game.deadline, game.agreement.pace, game.board.finish


def _key(teams: Teams) -> frozenset[frozenset[str]]:
    return frozenset(map(_people, teams))


def _people(team: Team) -> frozenset[str]:
    return frozenset(player.name for player in team.players)
