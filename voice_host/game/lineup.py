"""Moving people between teams. A result may leave a team short: `vacancy` finds that, and `filled` mends it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from voice_host.game.pieces import Player, PlayerId, Team, TeamId, Teams
from voice_host.game.teams import FEWEST_PLAYERS, FEWEST_TEAMS, Ids, check_count, each_alone, play_alone, players_of


def added(teams: Teams, players: Iterable[Player], to: TeamId | None = None) -> Teams:
    """With no team given, each goes to the smallest."""
    for player in players:
        chosen = to or min(teams, key=lambda team: len(team.players)).id
        teams = tuple(replace(team, players=(*team.players, player)) if team.id == chosen else team for team in teams)
    return teams


def removed(teams: Teams, players: Collection[PlayerId]) -> Teams:
    """A team that everybody has left is gone too, unless the game needs it."""
    teams = _without(teams, players)
    check_count(len(players_of(teams)))
    while len(teams) > FEWEST_TEAMS and (empty := [team for team in teams if not team.players]):
        teams = tuple(team for team in teams if team != empty[-1])
    return teams


def moved(teams: Teams, player: Player, to: TeamId) -> Teams:
    stays = any(team.id == to and player in team.players for team in teams)
    return teams if stays else added(_without(teams, [player.id]), [player], to)


def swapped(teams: Teams, one: Player, other: Player) -> Teams:
    partner = {one: other, other: one}
    return tuple(replace(team, players=tuple(partner.get(each, each) for each in team.players)) for team in teams)


def renamed(teams: Teams, whom: PlayerId | TeamId, name: str) -> Teams:
    """Somebody who plays alone shares the name with their team."""

    def of(team: Team) -> Team:
        both = team.names == (team.name,) and whom in (team.id, *team.ids)
        players = tuple(replace(one, name=name) if both or one.id == whom else one for one in team.players)
        if team.crowd and team.id == whom:
            players = tuple(replace(one, name=name.join(one.name.rsplit(team.name, 1))) for one in players)
        return Team(team.id, name if both or team.id == whom else team.name, players)

    return tuple(map(of, teams))


def vacancy(teams: Teams) -> Team | None:
    """A team that is too small to play."""
    return None if play_alone(teams) else next((one for one in teams if len(one.players) + one.crowd < 2), None)


def spare_players(teams: Teams) -> list[Player]:
    """Those whose team could do without them. The last is the largest team's last."""
    return players_of(sorted((team for team in teams if len(team.players) > 2), key=lambda team: len(team.players)))


def filled(teams: Teams, ids: Ids) -> Teams:
    """Fill a vacancy with a spare player. If there is none, the team breaks up, and a last three play alone."""
    if len(players := players_of(teams)) == FEWEST_PLAYERS and not play_alone(teams):
        return each_alone(players, ids)
    while short := vacancy(teams):
        if spare := spare_players(teams):
            teams = moved(teams, spare[-1], short.id)
        else:
            teams = added(tuple(team for team in teams if team != short), short.players)
    return teams


def _without(teams: Teams, players: Collection[PlayerId]) -> Teams:
    return tuple(replace(team, players=tuple(one for one in team.players if one.id not in players)) for team in teams)
