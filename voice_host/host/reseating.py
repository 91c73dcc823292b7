"""What a command or the form asks of the teams. The set-up and a running game both start from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_host.game import lineup
from voice_host.game import teams as seating
from voice_host.game.lineup import Teams
from voice_host.game.pieces import Team
from voice_host.game.teams import Refusal, Refused
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent
from voice_host.words.language import Language

OF_THE_TEAMS = (Command.JOIN, Command.LEAVE, Command.MOVE_PLAYER, Command.SWAP, Command.RENAME)


@dataclass(frozen=True)
class Draft:
    """A team may still be a player short."""

    teams: Teams
    renames: Mapping[str, str] = field(default_factory=dict)  # of players


def team_names(language: Language) -> list[str]:
    return list(language.data["names"])


def drafted(language: Language, teams: Teams, intent: Intent) -> Draft:
    """Raises Refused."""
    names, team = tuple(map(_tidy, intent.names)), intent.team
    if not set(intent.players) <= set(seating.players_of(teams)) or team not in (None, *range(len(teams))):
        raise Refused(Refusal.UNCLEAR, "no such player or team")
    match intent.command, intent.players, names:
        case Command.JOIN | Command.NAMES, _, [_, *_]:
            return Draft(joined(language, teams, names, team))
        case Command.LEAVE, [_, *_], _:
            return Draft(lineup.removed(teams, intent.players))
        case Command.MOVE_PLAYER | Command.SWAP, _, _ if seating.play_alone(teams):
            raise Refused(Refusal.ALONE, "three who play alone have no teams")
        case Command.MOVE_PLAYER, [player], _ if team is not None:
            return Draft(lineup.moved(teams, player, team))
        case Command.MOVE_PLAYER, [player], _ if len(teams) == seating.FEWEST_TEAMS:
            return Draft(lineup.moved(teams, player, 1 - seating.team_of(teams, player)))
        case Command.SWAP, [one, other], _ if seating.team_of(teams, one) == seating.team_of(teams, other):
            raise Refused(Refusal.TEAMMATES, "they are in one team")
        case Command.SWAP, [one, other], _:
            return Draft(lineup.swapped(teams, one, other))
        case Command.RENAME, [player], [name]:
            return _renamed(teams, player, name)
        case Command.RENAME, [], [name] if team is not None:
            return _renamed(teams, teams[team].name, name)
    raise Refused(Refusal.UNCLEAR, "a player or a team is not named")


def joined(language: Language, teams: Teams, names: tuple[str, ...], to: int | None = None) -> Teams:
    """Those who played alone are dealt into teams once there are four."""
    players = seating.players_of(teams)
    seating.check_names([*{*players, *(team.name for team in teams)}, *names])
    if len(players) + len(names) < seating.FEWEST_PLAYERS:
        return seating.each_alone([*players, *names])
    seating.check_count(len(players) + len(names))
    if len(players) > len(teams):
        return lineup.added(teams, names, to)
    if to is not None and len(players) == seating.FEWEST_PLAYERS:  # the second and the fourth are dealt together
        players.insert(1, players.pop(to))
    return seating.deal_teams([*players, *names], team_names(language))


def from_form(language: Language, teams: Teams, form: SetUp) -> Draft:
    """Raises Refused."""
    present = seating.players_of(teams)
    rows = [(_tidy(name), tuple(map(_tidy, players))) for name, players in form.teams]
    listed = [player for _, players in rows for player in players]
    if form.players_before is not None and set(present) - form.players_before - set(listed):
        raise Refused(Refusal.OUTDATED, "somebody has joined since the form was opened")
    spare = iter(seating.spare_names(team_names(language), [*listed, *(name for name, _ in rows)]))
    if len(rows) == seating.FEWEST_PLAYERS and all(len(players) == 1 for _, players in rows):
        formed = seating.each_alone(listed)
    else:
        formed = tuple(Team(name or next(spare, name), players) for name, players in rows)
    # A name typed over with that of somebody else in the game is a move, and no new name.
    gone, new = set(present) - set(listed), set(listed) - set(present)
    old_names = {_tidy(name): old for old, name in form.renamed if old in gone and _tidy(name) in new}
    return Draft(seating.checked(formed), {old: name for name, old in old_names.items()})


def _renamed(teams: Teams, old: str, new: str) -> Draft:
    players = seating.players_of(teams)
    seating.check_names([*({*players, *(team.name for team in teams)} - {old}), new])
    return Draft(lineup.renamed(teams, {old: new}), {old: new} if old in players else {})


def _tidy(name: str) -> str:
    return " ".join(name.split())
