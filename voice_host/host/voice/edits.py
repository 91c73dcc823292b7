"""Changes of players, pawns and time, in words."""

import math
from collections.abc import Sequence

from voice_host.game.pieces import Edit, EditKind, Teams
from voice_host.game.rules import START, Game
from voice_host.game.teams import Refused, is_class, play_alone
from voice_host.host.voice.choices import OF_THE_CHOICES, choice_line
from voice_host.words.lines import Lines

PACE_NAMES = {1: "short", 0: "normal", -1: "long"}


def edit_lines(lines: Lines, edits: Sequence[Edit], game: Game) -> list[str]:
    """Of the edits that led to this game. The table's choices are said by `choices.noted`."""
    said = []
    for edit in (edit for edit in edits if edit.kind not in OF_THE_CHOICES):
        said += [
            edit_line(lines, edit, game.board.finish),
            *team_lines(lines, game.teams) * (edit.kind is EditKind.REGROUPED),
        ]
    return said


def edit_line(lines: Lines, edit: Edit, finish: int | None = None) -> str:
    match edit:
        case Edit(kind) if kind in OF_THE_CHOICES:
            return choice_line(lines, edit)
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
        case Edit(EditKind.MINUTES, new=int() | float() as minutes) if minutes:
            return limit_lines(lines, minutes)[0]
        case Edit(EditKind.MINUTES):
            return lines.line("change_no_limit" if edit.new is None else "change_last_lap")
        case Edit(EditKind.LAST_LAP):
            return lines.line("change_last_lap" if edit.new else "change_not_last_lap")
    return lines.line("change_regrouped")


def limit_lines(lines: Lines, minutes: float | None) -> list[str]:
    if not minutes:
        return []
    unit, number = ("minutes", minutes) if minutes >= 1 else ("seconds", round(60 * minutes, 3))
    return [lines.line("change_minutes", minutes=lines.count(unit, math.ceil(number)))]


def team_lines(lines: Lines, teams: Teams) -> list[str]:
    if is_class(teams):
        return [lines.line("class_team", team=team.name, players=lines.count("players", team.crowd)) for team in teams]
    if play_alone(teams):
        return [lines.line("setup_alone", names=lines.listing([team.name for team in teams]))]
    return [lines.line("setup_team", team=team.name, names=lines.listing(team.names)) for team in teams]


def refusal_line(lines: Lines, refused: Refused) -> str:
    return lines.line(f"refused_{refused.reason}", name=refused.name)
