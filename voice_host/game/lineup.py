"""Moving people between teams. A result may leave a team short: `vacancy` finds that, and `filled` mends it."""

from collections.abc import Collection, Mapping, Sequence

from voice_host.game.pieces import Team
from voice_host.game.teams import FEWEST_PLAYERS, FEWEST_TEAMS, check_count, each_alone, play_alone, players_of

Teams = tuple[Team, ...]


def added(teams: Teams, players: Sequence[str], to: int | None = None) -> Teams:
    """With no team given, each goes to the smallest."""
    for player in players:
        sizes = [len(team.players) for team in teams]
        index = sizes.index(min(sizes)) if to is None else to
        teams = (*teams[:index], Team(teams[index].name, (*teams[index].players, player)), *teams[index + 1 :])
    return teams


def removed(teams: Teams, players: Collection[str]) -> Teams:
    """A team that everybody has left is gone too, unless the game needs it."""
    teams = _without(teams, players)
    check_count(len(players_of(teams)))
    while len(teams) > FEWEST_TEAMS and (empty := [team for team in teams if not team.players]):
        teams = tuple(team for team in teams if team != empty[-1])
    return teams


def moved(teams: Teams, player: str, to: int) -> Teams:
    return teams if player in teams[to].players else added(_without(teams, [player]), [player], to)


def swapped(teams: Teams, one: str, other: str) -> Teams:
    return renamed(teams, {one: other, other: one})


def renamed(teams: Teams, names: Mapping[str, str]) -> Teams:
    """No team shares a name with a player, but for one who plays alone. So `names` may hold both kinds."""
    return tuple(Team(names.get(t.name, t.name), tuple(names.get(name, name) for name in t.players)) for t in teams)


def vacancy(teams: Teams) -> int | None:
    """A team that is too small to play."""
    return None if play_alone(teams) else next((i for i, team in enumerate(teams) if len(team.players) < 2), None)


def spare_players(teams: Teams) -> list[str]:
    """Those whose team could do without them. The last is the largest team's last."""
    return players_of(sorted((team for team in teams if len(team.players) > 2), key=lambda team: len(team.players)))


def filled(teams: Teams) -> Teams:
    """Fill a vacancy with a spare player. If there is none, the team breaks up, and a last three play alone."""
    if len(players := players_of(teams)) == FEWEST_PLAYERS:
        return each_alone(players)
    while (short := vacancy(teams)) is not None:
        if spare := spare_players(teams):
            teams = moved(teams, spare[-1], short)
        else:
            teams = added(teams[:short] + teams[short + 1 :], teams[short].players)
    return teams


def _without(teams: Teams, players: Collection[str]) -> Teams:
    return tuple(Team(team.name, tuple(name for name in team.players if name not in players)) for team in teams)
