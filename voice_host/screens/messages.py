"""Turns what a page sent into a checked value. Whether its sender may do that is for the hub to say."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_host.events import SetUp, Tapped
from voice_host.game.pieces import Strictness
from voice_host.screens.pad import PENS, SIDE, Ink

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


Message = Tapped | SetUp | Sit | Free | Ink | Erase


def parse(text: str) -> Message:
    try:
        return _message(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise Malformed from error


def _message(sent: Any) -> Message:
    match sent:
        case {"type": "tap", "command": command, "value": value, "step": step}:
            return Tapped(_a(str, command), None if value is None else _a(int, value), _a(int, step))
        case {"type": "set_up", "teams": list(teams), "strictness": strictness, "pace": pace}:
            return SetUp(tuple(map(_team, teams)), Strictness(_a(str, strictness)), _within(pace, -1, 1))
        case {"type": "sit", "player": player}:
            return Sit(_a(str, player))
        case {"type": "free", "player": player}:
            return Free(_a(str, player))
        case {"type": "ink", "starts": starts, "pen": pen, "points": list(points)} if points and len(points) % 2 == 0:
            return Ink(_a(bool, starts), _within(pen, 0, PENS - 1), tuple(_within(at, 0, SIDE) for at in points))
        case {"type": "erase", "everything": everything}:
            return Erase(_a(bool, everything))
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
