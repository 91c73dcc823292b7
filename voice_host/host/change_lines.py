"""Changes of players, pawns and time, in words."""

import math
from collections.abc import Sequence

from voice_host.game.pieces import Edit, EditKind, Team
from voice_host.game.rules import START
from voice_host.game.teams import Refused, play_alone
from voice_host.words.lines import Lines

PACE_NAMES = {1: "short", 0: "normal", -1: "long"}


def edit_line(lines: Lines, edit: Edit, finish: int | None = None) -> str:
    match edit:
        case Edit(EditKind.JOINED) if edit.player == edit.team:
            return lines.line("change_joined_game", player=edit.player)
        case Edit(EditKind.JOINED):
            return lines.line("change_joined", player=edit.player, team=edit.team)
        case Edit(EditKind.LEFT):
            return lines.line("change_left", player=edit.player)
        case Edit(EditKind.MOVED):
            return lines.line("change_moved", player=edit.player, team=edit.new)
        case Edit(EditKind.RENAMED):
            return lines.line("change_renamed", old=edit.old, new=edit.new)
        case Edit(EditKind.TEAM_RENAMED):
            return lines.line("change_team_renamed", old=edit.old, new=edit.new)
        case Edit(EditKind.PAWN, old=int(start), new=int(end)):
            place = lines.line({START: "change_start", finish: "change_finish"}.get(end, "change_field"), number=end)
            key = "change_pawn_forward" if end > start else "change_pawn_back"
            return lines.line(key, team=edit.team, fields=lines.count("fields", abs(end - start)), place=place)
        case Edit(EditKind.HOURGLASS, new=int() | float() as seconds):
            return lines.line("change_hourglass", seconds=lines.count("seconds", math.ceil(seconds)))
        case Edit(EditKind.PACE, new=int(pace)):
            return lines.line(f"change_pace_{PACE_NAMES[pace]}")
        case Edit(EditKind.STRICTNESS):
            return lines.line(f"change_strictness_{edit.new}")
        case Edit(EditKind.MINUTES, new=int() | float() as minutes):
            return limit_line(lines, minutes)
        case Edit(EditKind.MINUTES):
            return limit_line(lines, None)
        case Edit(EditKind.LAST_LAP):
            return lines.line("change_last_lap" if edit.new else "change_not_last_lap")
    return lines.line("change_regrouped")


def limit_line(lines: Lines, minutes: float | None) -> str:
    if minutes is None:
        return lines.line("change_no_limit")
    return lines.line("change_minutes", minutes=lines.count("minutes", math.ceil(minutes)))


def team_lines(lines: Lines, teams: Sequence[Team]) -> list[str]:
    if play_alone(teams):
        return [lines.line("setup_alone", names=lines.listing([team.name for team in teams]))]
    return [lines.line("setup_team", team=team.name, names=lines.listing(team.players)) for team in teams]


def refusal_line(lines: Lines, refused: Refused) -> str:
    return lines.line(f"refused_{refused.reason}", name=refused.name)
