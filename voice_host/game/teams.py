"""Who may play with whom."""

import unicodedata
from collections.abc import Sequence

from voice_host.errors import BadInput
from voice_host.game.pieces import Team

FEWEST_PLAYERS, MOST_PLAYERS = 3, 16
FEWEST_TEAMS, MOST_TEAMS = 2, 4
LONGEST_NAME = 40


def play_alone(teams: Sequence[Team]) -> bool:
    return len(teams) == FEWEST_PLAYERS and all(team.players == (team.name,) for team in teams)


def team_counts(players: int) -> range:
    """The numbers of teams that so many players can form."""
    return range(FEWEST_TEAMS, min(MOST_TEAMS, players // 2) + 1)


def usual_team_count(players: int) -> int:
    """Few teams mean little waiting, so there are more only when each still gets three players and some."""
    return FEWEST_TEAMS if players <= 8 else min(players // 3, MOST_TEAMS)


def deal_teams(players: Sequence[str], team_names: Sequence[str]) -> tuple[Team, ...]:
    """Three play alone. More are dealt round into teams, which take the first names that no player has."""
    _check_count(len(players))
    if len(players) == FEWEST_PLAYERS:
        teams = tuple(Team(player, (player,)) for player in players)
    else:
        count = usual_team_count(len(players))
        names = spare_names(team_names, players)
        teams = tuple(Team(names[index], tuple(players[index::count])) for index in range(count))
    return checked(teams)


def spare_names(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    """The names that are not taken, followed by numbered ones so that there are always enough."""
    used = {_key(name) for name in taken}
    numbered = [f"{names[0]} {number}" for number in range(2, MOST_PLAYERS + 2 * MOST_TEAMS)]
    return [name for name in (*names, *numbered) if _key(name) not in used]


def checked(teams: Sequence[Team]) -> tuple[Team, ...]:
    names = [player for team in teams for player in team.players]
    if not play_alone(teams):
        if not FEWEST_TEAMS <= len(teams) <= MOST_TEAMS:
            raise BadInput(f"a game needs {FEWEST_TEAMS} to {MOST_TEAMS} teams, not {len(teams)}")
        for team in teams:
            if len(team.players) < 2:
                raise BadInput(f"team {team.name!r} needs at least 2 players; only exactly 3 people play alone")
        _check_count(len(names))
        names += [team.name for team in teams]
    seen = set()
    for name in names:
        if not name.strip():
            raise BadInput("a name is empty")
        if len(name) > LONGEST_NAME:
            raise BadInput(f"the name {name[:LONGEST_NAME]!r}… is longer than {LONGEST_NAME} characters")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise BadInput(f"the name {name!r} holds a character that cannot be shown")
        if _key(name) in seen:
            raise BadInput(f"the name {name!r} is used twice")
        seen.add(_key(name))
    return tuple(teams)


def _check_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise BadInput(f"a game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}")


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
