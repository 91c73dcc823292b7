"""The tables that are too small or too large for teams of named players: two who play together, and a class."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.game import teams as seating
from voice_host.game.pieces import Player, PlayerId, Team, TeamId, Teams
from voice_host.game.rules import Game
from voice_host.game.teams import Ids, Refusal, Refused
from voice_host.messages.events import FormTeam
from voice_host.words.language import Language
from voice_host.words.lines import Lines


def head_count(teams: Teams) -> int:
    return sum(team.crowd or len(team.players) for team in teams)


def paired(language: Language, teams: Teams, ids: Ids) -> Teams:
    """Two people, however they stood so far, are one team. Any others stay as they are."""
    if head_count(teams) != seating.PAIR or seating.play_together(teams):
        return teams
    players = seating.players_of(teams)
    name = seating.spare_names(list(language.names), [player.name for player in players])[0]
    return (Team(TeamId(max(next(ids), *(team.id + 1 for team in teams))), name, tuple(players)),)


def class_of(language: Language, people: int, ids: Ids, teams: int = seating.MOST_TEAMS) -> Teams:
    names = list(language.names)[:teams]
    return class_named(language, [(name, len(range(place, people, teams))) for place, name in enumerate(names)], ids)


def class_named(language: Language, rows: Sequence[tuple[str, int]], ids: Ids) -> Teams:
    """From each team's name, and how many they are."""
    if sum(crowd for _, crowd in rows) > seating.MOST_IN_CLASS:
        raise Refused(Refusal.TOO_MANY, f"a game takes at most {seating.MOST_IN_CLASS} players")
    if min(crowd for _, crowd in rows) < seating.PAIR:
        raise Refused(Refusal.SMALL_TEAM, "each team needs at least 2 players")

    def team(name: str, crowd: int) -> Team:
        stand_in = str(Lines(language).line("class_player", team=name))
        return Team(TeamId(next(ids)), name, (Player(PlayerId(next(ids)), stand_in, crowd),))

    return seating.checked([team(*row) for row in rows])


def class_from_form(language: Language, game: Game, rows: Sequence[FormTeam]) -> Teams:
    """A team of a class that is playing keeps its pawn."""
    spare = iter(seating.spare_names(list(language.names), [row.name for row in rows]))
    named = [(seating.tidy(row.name) or next(spare), row.crowd) for row in rows]
    known: dict[TeamId | None, PlayerId] = {team.id: team.ids[0] for team in game.teams if team.crowd}
    return tuple(
        Team(row.id, team.name, (replace(team.players[0], id=known.pop(row.id)),))
        if row.id and row.id in known
        else team
        for row, team in zip(rows, class_named(language, named, game.new_ids()), strict=True)
    )


def reissued(teams: Teams, ids: Ids) -> Teams:
    """The same teams with new ids."""
    return tuple(
        Team(TeamId(next(ids)), team.name, tuple(replace(player, id=PlayerId(next(ids))) for player in team.players))
        for team in teams
    )
