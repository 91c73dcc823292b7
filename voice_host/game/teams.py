"""Who may play with whom."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import count

from voice_host.game.pieces import Player, PlayerId, Team, TeamId, Teams
from voice_host.system.errors import BadInput

FEWEST_PLAYERS, MOST_PLAYERS = 3, 16
FEWEST_TEAMS, MOST_TEAMS = 2, 4
PAIR, MOST_IN_CLASS = 2, 99  # two play together, and more than MOST_PLAYERS play without names
LONGEST_NAME = 40
_CONTROLS, _JOINERS, _BLANK_LETTERS = ("Cc", "Cf"), "\u200c\u200d", "\u115f\u1160\u2800\u3164\uffa0"

Ids = Iterator[int]  # that nobody has had


class Refusal(StrEnum):
    TOO_FEW = auto()
    TOO_MANY = auto()
    TEAM_COUNT = auto()
    SMALL_TEAM = auto()
    EMPTY_NAME = auto()
    LONG_NAME = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    HOURGLASS = auto()
    MINUTES = auto()
    ALONE = auto()  # three who play alone have no teams to change
    TEAMMATES = auto()  # cannot be swapped
    NOT_SPARE = auto()
    UNCLEAR = auto()
    NO_SIDES = auto()  # the table wants its own teams, and has named nobody
    OUTDATED = auto()  # a form
    NO_CHANGE = auto()
    GAME_OVER = auto()
    NAMELESS = auto()  # a class has no players to change
    PAIR = auto()  # neither of two can leave
    NO_MODE = auto()
    NOBODY_SHOWS = auto()


class Refused(BadInput):
    """The rules do not allow it. The message is for the command line; the host words the `reason` itself."""

    def __init__(self, reason: Refusal, message: str, name: str = "") -> None:
        super().__init__(message)
        self.reason, self.name = reason, name


def players_named(names: Iterable[str], ids: Ids, known: Iterable[Player] = ()) -> tuple[Player, ...]:
    """Somebody who is `known` under that name keeps their id."""
    by_name = {name_key(player.name): player.id for player in known}
    return tuple(Player(by_name.pop(name_key(name), PlayerId(0)) or PlayerId(next(ids)), name) for name in names)


def teams_named(rows: Iterable[tuple[str, Iterable[str]]], ids: Ids | None = None, known: Teams = ()) -> Teams:
    """From each team's name, and its players'."""
    ids = ids or count(1)
    return tuple(Team(TeamId(next(ids)), name, players_named(names, ids, players_of(known))) for name, names in rows)


def tidy(name: str) -> str:
    """Without control characters, such as those that turn the text round. A joiner within an emoji or a word stays."""
    kept = (each for each in name if each.isspace() or each in _JOINERS or unicodedata.category(each) not in _CONTROLS)
    return " ".join("".join(kept).split()).strip(f"{_JOINERS} ")


def rows_of(teams: Teams) -> list[tuple[str, tuple[str, ...]]]:
    return [(team.name, team.names) for team in teams]


def play_alone(teams: Sequence[Team]) -> bool:
    return len(teams) == FEWEST_PLAYERS and all(team.names == (team.name,) for team in teams)


def play_together(teams: Sequence[Team]) -> bool:
    return [len(team.players) for team in teams] == [PAIR]


def is_class(teams: Sequence[Team]) -> bool:
    return bool(teams) and all(team.crowd and len(team.players) == 1 for team in teams)


def each_alone(players: Iterable[Player], ids: Ids) -> Teams:
    return tuple(Team(TeamId(next(ids)), player.name, (player,)) for player in players)


def team_counts(players: int) -> range:
    """The numbers of teams that so many players can form."""
    return range(FEWEST_TEAMS, min(MOST_TEAMS, players // 2) + 1)


def usual_team_count(players: int) -> int:
    """Few teams mean little waiting, so there are more only when each still gets three players and some."""
    return FEWEST_TEAMS if players <= 8 else min(players // 3, MOST_TEAMS)


def deal_teams(players: Sequence[Player], team_names: Sequence[str], ids: Ids, teams: int | None = None) -> Teams:
    """Three play alone. More are dealt round into teams, which take the first names that no player has."""
    check_count(len(players))
    if len(players) == FEWEST_PLAYERS:
        return checked(each_alone(players, ids))
    teams, names = teams or usual_team_count(len(players)), spare_names(team_names, [one.name for one in players])
    return checked([Team(TeamId(next(ids)), names[place], tuple(players[place::teams])) for place in range(teams)])


def spare_names(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    """The names that are not taken, followed by numbered ones so that there are always enough."""
    used = {name_key(name) for name in taken}
    numbered = [f"{names[0]} {number}" for number in range(2, MOST_PLAYERS + 2 * MOST_TEAMS)]
    return [name for name in (*names, *numbered) if name_key(name) not in used]


def players_of(teams: Iterable[Team]) -> list[Player]:
    return [player for team in teams for player in team.players]


def team_of(teams: Teams, player: PlayerId) -> Team:
    return next(team for team in teams if player in team.ids)


def names_in(teams: Teams) -> set[str]:
    return {name for team in teams for name in (team.name, *team.names)}


def checked(teams: Sequence[Team]) -> Teams:
    names = [player.name for player in players_of(teams)]
    if any(team.crowd for team in teams) and not is_class(teams):
        raise Refused(Refusal.NAMELESS, "a class has no players by name")
    if play_together(teams) or (is_class(teams) and FEWEST_TEAMS <= len(teams) <= MOST_TEAMS):
        names = [name for team in teams for name in (team.name, *team.names)]
    elif not play_alone(teams):
        if not FEWEST_TEAMS <= len(teams) <= MOST_TEAMS:
            message = f"a game needs {FEWEST_TEAMS} to {MOST_TEAMS} teams, not {len(teams)}"
            raise Refused(Refusal.TEAM_COUNT, message)
        for team in teams:
            if len(team.players) < 2:
                message = f"team {team.name!r} needs at least 2 players; only exactly 3 people play alone"
                raise Refused(Refusal.SMALL_TEAM, message, team.name)
        check_count(len(names))
        names += [team.name for team in teams]
    check_names(names)
    return tuple(teams)


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if not name.strip():
            raise Refused(Refusal.EMPTY_NAME, "a name is empty")
        if len(name) > LONGEST_NAME:
            message = f"the name {name[:LONGEST_NAME]!r}… is longer than {LONGEST_NAME} characters"
            raise Refused(Refusal.LONG_NAME, message)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refused(Refusal.BAD_NAME, f"the name {name!r} holds a character that cannot be shown")
        if not any(map(_is_visible, name)):
            raise Refused(Refusal.BAD_NAME, f"the name {name!r} has no letter that can be seen")
        if name_key(name) in seen:
            raise Refused(Refusal.NAME_TAKEN, f"the name {name!r} is used twice", name)
        seen.add(name_key(name))


def _is_visible(letter: str) -> bool:
    """Digits and emoji serve as letters."""
    return (letter.isalnum() or unicodedata.category(letter) == "So") and letter not in _BLANK_LETTERS


def check_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        reason = Refusal.TOO_FEW if players < FEWEST_PLAYERS else Refusal.TOO_MANY
        raise Refused(reason, f"a game needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}")


def name_problem(name: str, teams: Teams) -> Refusal | None:
    """Why a newcomer of this name cannot join."""
    try:
        check_names([*names_in(teams), name])
    except Refused as refused:
        return refused.reason
    return Refusal.TOO_MANY if len(players_of(teams)) >= MOST_PLAYERS else None


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
