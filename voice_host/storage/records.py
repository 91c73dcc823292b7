"""A stored game, and its JSON. Keys are spelled out, so that renaming a field changes nothing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from voice_host.game.pieces import (
    PACES,
    Agreement,
    Board,
    Colour,
    Edit,
    EditKind,
    Mode,
    Outcome,
    Phrase,
    Step,
    Strictness,
    Team,
)
from voice_host.game.rules import Change, Game, Round, Ruling, with_rulings
from voice_host.game.tally import Result
from voice_host.game.teams import checked
from voice_host.system.errors import BadInput

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, BadInput)


@dataclass(frozen=True)
class CardChoice:
    """The players' own phrases, which stand `instead` of the built-in ones or are `added`, and the shuffle."""

    instead: tuple[Phrase, ...] = ()
    added: tuple[Phrase, ...] = ()
    seed: int | None = None


@dataclass(frozen=True)
class StoredGame:
    number: int
    language: str
    started: str  # ISO 8601, with the time zone
    game: Game
    cards: CardChoice = CardChoice()
    drawings: Mapping[int, str] = field(default_factory=dict)  # by the round's serial
    access: str | None = field(default=None, repr=False)  # what lets its screens back in; only they read it
    phones: bool = False


def write_cards(cards: CardChoice) -> str:
    return json.dumps(
        {
            "instead": [_write_phrase(phrase) for phrase in cards.instead],
            "added": [_write_phrase(phrase) for phrase in cards.added],
            "seed": cards.seed,
        }
    )


def read_cards(text: bytes) -> CardChoice:
    data = json.loads(text)
    return CardChoice(tuple(map(_read_phrase, data["instead"])), tuple(map(_read_phrase, data["added"])), data["seed"])


def write_game(game: Game) -> str:
    """Everything but the rulings, which have a row each."""
    return json.dumps(
        _write_standing(game)
        | {
            "fields": game.board.fields,
            "changes": [_write_change(change) for change in game.changes],
            "unclaimed": game.unclaimed and write_ruling(game.unclaimed),
            "winners": game.winners,
        }
    )


def read_game(text: bytes, rulings: Sequence[bytes]) -> Game:
    """Raises one of `UNREADABLE`. The keys that have a default here are not in format version 1."""
    data = json.loads(text)
    board = Board(tuple(map(Colour, data["fields"])))
    game = replace(
        _read_standing(data, board),
        changes=tuple(_read_change(change, board) for change in data.get("changes", ())),
        unclaimed=_read_ruling(data["unclaimed"]) if data.get("unclaimed") else None,
    )
    game = with_rulings(game, [_read_ruling(ruling) for ruling in rulings])
    for part in game.parts:
        for ruling in part.rulings:
            teams = {ruling.round.team, ruling.guessed_by or 0, *(step.team for step in ruling.steps)}
            _require(teams <= set(range(len(part.teams))) and ruling.seconds >= 0)
    return game


def read_result(text: bytes) -> Result:
    """Who played and who won, without the work of reading the rounds."""
    data = json.loads(text)
    on_finish = [team for team, position in enumerate(data["positions"]) if position > len(data["fields"])]
    teams, before = _read_teams(data), [_read_teams(change["before"]) for change in data.get("changes", ())]
    return Result((*before, teams), tuple(teams[team].name for team in data.get("winners", on_finish)))


def write_ruling(ruling: Ruling) -> str:
    round = ruling.round
    return json.dumps(
        {
            "serial": round.serial,
            "team": round.team,
            "demonstrator": round.demonstrator,
            "deck": round.deck,
            "phrase": _write_phrase(round.phrase),
            "mode": round.mode,
            "open": round.open,
            "outcome": ruling.outcome,
            "guessed_by": ruling.guessed_by,
            "seconds": ruling.seconds,
            "steps": [[step.team, step.start, step.end, step.bumped] for step in ruling.steps],
        }
    )


def _read_ruling(text: str | bytes) -> Ruling:
    data = json.loads(text)
    phrase, mode = _read_phrase(data["phrase"]), Mode(data["mode"])
    round = Round(data["serial"], data["team"], data["demonstrator"], data["deck"], phrase, mode, data["open"])
    steps = tuple(Step(team, start, end, bumped) for team, start, end, bumped in data["steps"])
    return Ruling(round, Outcome(data["outcome"]), data["guessed_by"], data["seconds"], steps)


def _write_standing(game: Game) -> dict[str, Any]:
    return {
        "teams": [{"name": team.name, "players": team.players} for team in game.teams],
        "strictness": game.agreement.strictness,
        "pace": game.agreement.pace,
        "hourglass": game.agreement.hourglass,
        "minutes": game.agreement.minutes,
        "positions": game.positions,
        "turn": game.turn,
        "queues": game.queues,
        "seconds_played": game.seconds_played,
        "deadline": game.deadline,
        "final_lap": game.final_lap,
    }


def _read_standing(data: Mapping[str, Any], board: Board) -> Game:
    teams = checked(_read_teams(data))
    queues = data.get("queues") or [
        team.players[first:] + team.players[:first] for team, first in zip(teams, data["up_next"], strict=True)
    ]
    game = Game(
        teams,
        board,
        Agreement(Strictness(data["strictness"]), data["pace"], data["hourglass"], data.get("minutes")),
        positions=tuple(data["positions"]),
        turn=data["turn"],
        queues=tuple(map(tuple, queues)),
        seconds_played=float(data.get("seconds_played", 0)),
        deadline=data.get("deadline"),
        final_lap=data.get("final_lap"),
    )
    _require(game.turn in range(len(teams)) and game.agreement.pace in PACES and game.agreement.hourglass > 0)
    for team, queue, position in zip(teams, game.queues, game.positions, strict=True):
        _require(sorted(queue) == sorted(team.players) and position in range(board.finish + 1))
    return game


def _read_teams(data: Mapping[str, Any]) -> tuple[Team, ...]:
    return tuple(Team(team["name"], tuple(team["players"])) for team in data["teams"])


def _write_change(change: Change) -> dict[str, Any]:
    return {
        "rounds": change.rounds,
        "edits": [[edit.kind, edit.player, edit.team, edit.old, edit.new] for edit in change.edits],
        "before": _write_standing(change.before),
        "demonstrators": change.demonstrators,
    }


def _read_change(data: Mapping[str, Any], board: Board) -> Change:
    edits = tuple(Edit(EditKind(kind), player, team, old, new) for kind, player, team, old, new in data["edits"])
    return Change(data["rounds"], edits, _read_standing(data["before"], board), tuple(data["demonstrators"]))


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("its parts do not fit together")


def _write_phrase(phrase: Phrase) -> dict[str, Any]:
    marks = {"theme": phrase.theme, "child": phrase.child, "hint": phrase.hint}
    return {"text": phrase.text, "mode": phrase.mode, "open": phrase.open, "also": phrase.also} | marks


def _read_phrase(data: Mapping[str, Any]) -> Phrase:
    marks = data.get("theme"), data.get("child", False), data.get("hint", "")
    return Phrase(data["text"], data["mode"] and Mode(data["mode"]), data["open"], tuple(data["also"]), *marks)
