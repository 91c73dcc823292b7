"""Stored games as JSON and CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from voice_host.game.needs import needs_by_name
from voice_host.game.pieces import Edit
from voice_host.game.rules import Game, Ruling
from voice_host.storage.records import StoredGame

_COLUMNS = ["game", "started", "round", "team", "demonstrator", "phrase", "mode", "deck", "open"]
_COLUMNS += ["outcome", "guessed_by", "seconds", "guesser"]


def game_record(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    return {
        "game": stored.number,
        "started": stored.started,
        "language": stored.language,
        "teams": {team.name: team.names for team in game.teams},
        "strictness": game.agreement.strictness,
        "pace": game.agreement.pace,
        "hourglass": game.agreement.hourglass,
        "positions": {team.name: game.positions[team.id] for team in game.teams},
        "winners": [team.name for team in game.winners],
        "rounds": [_round_record(game, number, ruling) for number, ruling in enumerate(game.rulings, 1)],
        "minutes": game.agreement.minutes,
        "seconds_played": round(game.seconds_played, 1),
        "changes": [_change_record(change.rounds, edit) for change in game.changes for edit in change.edits],
        "head_count": sum(team.crowd or len(team.players) for team in game.teams),
        "box": game.agreement.box,
        "modes": game.agreement.modes,
        "themes": game.agreement.themes,
        "needs": [{"player": name, "need": need} for name, need in needs_by_name(game)],
    }


def as_csv(stored_games: Sequence[StoredGame]) -> str:
    """A row for each round."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for record in map(game_record, stored_games):
        for round in record["rounds"]:
            writer.writerow(_as_text((record | round).get(column)) for column in _COLUMNS)
    return out.getvalue()


def _round_record(game: Game, number: int, ruling: Ruling) -> dict[str, Any]:
    round = ruling.round
    return {
        "round": number,
        "team": game.team(round.team).name,
        "demonstrator": game.player(round.demonstrator).name,
        "phrase": round.phrase and round.phrase.text,
        "mode": round.mode,
        "deck": round.deck,
        "open": round.open,
        "outcome": ruling.outcome,
        "guessed_by": None if ruling.guessed_by is None else game.team(ruling.guessed_by).name,
        "seconds": ruling.seconds,
    } | ({} if ruling.guesser is None else {"guesser": game.player(ruling.guesser).name})


def _change_record(rounds: int, edit: Edit) -> dict[str, Any]:
    return {
        "after_round": rounds,
        "change": edit.kind,
        "player": edit.player,
        "team": edit.team,
        "old": edit.old,
        "new": edit.new,
    }


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, and one set for semicolons starts a cell after each."""
    return re.sub(r"(^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@＝＋－＠])", "'", cell) if isinstance(cell, str) else cell
