"""Turns what a page sent into a checked value. Whether its sender may do that is for the hub to say."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_host.game.pieces import LONGEST_GAME, LONGEST_HOURGLASS, Strictness
from voice_host.game.teams import LONGEST_NAME, MOST_TEAMS
from voice_host.messages.events import Changed, Joined, SetUp, Tapped
from voice_host.messages.intents import Command, Intent
from voice_host.screens.pad import PENS, SIDE, Piece

_LARGEST = 2**53

T = TypeVar("T")


class Malformed(Exception):
    """No page of ours sends this."""


@dataclass(frozen=True)
class Sit:
    player: str


@dataclass(frozen=True)
class Free:
    player: str


@dataclass(frozen=True)
class Erase:
    everything: bool


@dataclass(frozen=True)
class Ink:
    sheet: int
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Shown:
    viewing: int


@dataclass(frozen=True)
class Withdraw:
    """A newcomer no longer wants to join."""


Message = Tapped | SetUp | Changed | Joined | Withdraw | Sit | Free | Ink | Erase | Shown


def parse(line: bytes) -> Message:
    try:
        return _message(json.loads(line.decode()))
    except (ValueError, RecursionError) as error:
        raise Malformed from error


def _message(sent: Any) -> Message:
    match sent:
        case {"type": "tap", "command": command, "value": value, "step": step}:
            return Tapped(Command(_a(str, command)), None if value is None else _a(int, value), _a(int, step))
        case {"type": "set_up"}:
            return _form(sent)
        case {"type": "place", "team": team, "field": position, "step": step}:
            pawn = Intent(Command.PLACE_PAWN, _within(position, 0, _LARGEST), _within(team, 0, MOST_TEAMS - 1))
            return Changed(pawn, _a(int, step))
        case {"type": "join", "player": player, "team": team} if 0 < len(_name(player)) <= LONGEST_NAME:
            return Joined(_name(player), None if team is None else _within(team, 0, MOST_TEAMS - 1))
        case {"type": "withdraw"}:
            return Withdraw()
        case {"type": "shown", "viewing": viewing}:
            return Shown(_a(int, viewing))
        case {"type": "sit", "player": player}:
            return Sit(_a(str, player))
        case {"type": "free", "player": player}:
            return Free(_a(str, player))
        case {"type": "ink", "sheet": sheet, "pieces": list(pieces)}:
            return Ink(_a(int, sheet), tuple(map(_piece, pieces)))
        case {"type": "erase", "everything": everything}:
            return Erase(_a(bool, everything))
    raise Malformed


def _form(sent: dict[str, Any]) -> SetUp:
    hourglass, minutes, before = sent.get("hourglass"), sent.get("minutes"), sent.get("before")
    return SetUp(
        tuple(map(_team, _a(list, sent.get("teams")))),
        Strictness(_a(str, sent.get("strictness"))),
        _within(sent.get("pace"), -1, 1),
        hourglass=None if hourglass is None else float(_within(hourglass, 1, LONGEST_HOURGLASS)),
        minutes=None if minutes is None else _within(minutes, 0, LONGEST_GAME),
        players_before=None if before is None else frozenset(_a(str, name) for name in _a(list, before)),
        renamed=tuple((_a(str, old), _name(new)) for old, new in _a(dict, sent.get("renamed", {})).items()),
    )


def _piece(sent: Any) -> Piece:
    match sent:
        case [stroke, pen, offset, list(points)] if points and len(points) % 2 == _a(int, offset) % 2 == 0:
            on_sheet = tuple(_within(at, 0, SIDE) for at in points)
            return Piece(
                _within(stroke, 0, _LARGEST), _within(pen, 0, PENS - 1), _within(offset, 0, _LARGEST), on_sheet
            )
    raise Malformed


def _team(sent: Any) -> tuple[str, tuple[str, ...]]:
    match sent:
        case [name, list(players)]:
            return _name(name), tuple(map(_name, players))
    raise Malformed


def _name(sent: Any) -> str:
    # Names go on to the terminal and the store, where an escape or half a surrogate pair would do harm.
    name = " ".join(_a(str, sent).split())
    return "".join(letter for letter in name if letter.isprintable() or letter == "\N{ZERO WIDTH JOINER}")


def _a(kind: type[T], sent: Any) -> T:
    if type(sent) is not kind:
        raise Malformed
    return sent


def _within(sent: Any, least: int, most: int) -> int:
    number = _a(int, sent)
    if not least <= number <= most:
        raise Malformed
    return number
