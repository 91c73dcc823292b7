"""A stored game, and its JSON in format version 1. Keys are spelled out, so that renaming a field changes nothing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from voice_host.game.pieces import Agreement, Board, Colour, Mode, Outcome, Phrase, Step, Strictness, Team
from voice_host.game.rules import Game, Round, Ruling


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


def write_cards(cards: CardChoice) -> str:
    return json.dumps(
        {
            "instead": [_write_phrase(phrase) for phrase in cards.instead],
            "added": [_write_phrase(phrase) for phrase in cards.added],
            "seed": cards.seed,
        }
    )


def read_cards(text: str) -> CardChoice:
    data = json.loads(text)
    return CardChoice(tuple(map(_read_phrase, data["instead"])), tuple(map(_read_phrase, data["added"])), data["seed"])


def write_game(game: Game) -> str:
    """Everything but the rulings, which have a row each."""
    return json.dumps(
        {
            "teams": [{"name": team.name, "players": team.players} for team in game.teams],
            "fields": game.board.fields,
            "strictness": game.agreement.strictness,
            "pace": game.agreement.pace,
            "hourglass": game.agreement.hourglass,
            "positions": game.positions,
            "turn": game.turn,
            "up_next": game.up_next,
        }
    )


def read_game(text: str, rulings: Sequence[str]) -> Game:
    data = json.loads(text)
    return Game(
        teams=tuple(Team(team["name"], tuple(team["players"])) for team in data["teams"]),
        board=Board(tuple(map(Colour, data["fields"]))),
        agreement=Agreement(Strictness(data["strictness"]), data["pace"], data["hourglass"]),
        positions=tuple(data["positions"]),
        turn=data["turn"],
        up_next=tuple(data["up_next"]),
        rulings=tuple(map(_read_ruling, rulings)),
    )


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


def _read_ruling(text: str) -> Ruling:
    data = json.loads(text)
    phrase, mode = _read_phrase(data["phrase"]), Mode(data["mode"])
    round = Round(data["serial"], data["team"], data["demonstrator"], data["deck"], phrase, mode, data["open"])
    steps = tuple(Step(team, start, end, bumped) for team, start, end, bumped in data["steps"])
    return Ruling(round, Outcome(data["outcome"]), data["guessed_by"], data["seconds"], steps)


def _write_phrase(phrase: Phrase) -> dict[str, Any]:
    return {"text": phrase.text, "mode": phrase.mode, "open": phrase.open, "also": phrase.also}


def _read_phrase(data: Mapping[str, Any]) -> Phrase:
    return Phrase(data["text"], data["mode"] and Mode(data["mode"]), data["open"], tuple(data["also"]))
