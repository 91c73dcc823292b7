"""Turns what a page sent into a checked value. Whether its sender may do that is for the hub to say."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_host.game.pieces import LONGEST_GAME, LONGEST_HOURGLASS, Mode, Need, PlayerId, Strictness, TeamId
from voice_host.game.teams import LONGEST_NAME, MOST_IN_CLASS
from voice_host.messages.events import CardWritten, FormChoices, FormTeam, Joined, PawnsPlaced, SetUp, Tapped
from voice_host.messages.intents import Command
from voice_host.screens.pad import PENS, SIDE, Piece

_LARGEST = 2**53

T = TypeVar("T")


class Malformed(Exception):
    """No page of ours sends this."""


@dataclass(frozen=True)
class Sit:
    player: PlayerId


@dataclass(frozen=True)
class Free:
    player: PlayerId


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
    withheld: bool = False  # the page has the card, and has yet to speak it


@dataclass(frozen=True)
class Withdraw:
    """A newcomer no longer wants to join."""


Message = Tapped | SetUp | CardWritten | PawnsPlaced | Joined | Withdraw | Sit | Free | Ink | Erase | Shown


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
        case {"type": "card", "text": text, "author": author, "keep": keep}:
            return CardWritten(_a(str, text), None if author is None else PlayerId(_id(author)), _a(bool, keep))
        case {"type": "place", "pawns": list(pawns), "step": step}:
            return PawnsPlaced(dict(map(_pawn, pawns)), _a(int, step))
        case {"type": "join", "player": player, "team": team} if 0 < len(_name(player)) <= LONGEST_NAME:
            return Joined(_name(player), None if team is None else TeamId(_id(team)))
        case {"type": "withdraw"}:
            return Withdraw()
        case {"type": "shown", "viewing": viewing}:
            return Shown(_a(int, viewing), _a(bool, sent.get("withheld", False)))
        case {"type": "sit", "player": player}:
            return Sit(PlayerId(_id(player)))
        case {"type": "free", "player": player}:
            return Free(PlayerId(_id(player)))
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
        players_before=None if before is None else frozenset(PlayerId(_id(player)) for player in _a(list, before)),
        choices=_choices(sent.get("choices")),
    )


def _choices(sent: Any) -> FormChoices | None:
    match sent:
        case None:
            return None
        case {"box": box, "modes": [_, *_] as modes, "themes": list(themes), "needs": list(needs)}:
            played = {Mode(_a(str, mode)) for mode in modes}
            return FormChoices(
                _a(bool, box),
                tuple(mode for mode in Mode if mode in played),
                tuple(dict.fromkeys(_a(str, theme) for theme in themes)),
                tuple(need for player in needs for need in _needs(player)),
            )
    raise Malformed


def _needs(sent: Any) -> list[tuple[str, Need]]:
    match sent:
        case [name, list(needs)] if _name(name):
            return [(_name(name)[:LONGEST_NAME], Need(_a(str, need))) for need in needs]
    raise Malformed


def _piece(sent: Any) -> Piece:
    match sent:
        case [stroke, pen, offset, list(points)] if points and len(points) % 2 == _a(int, offset) % 2 == 0:
            on_sheet = tuple(_within(at, 0, SIDE) for at in points)
            return Piece(
                _within(stroke, 0, _LARGEST), _within(pen, 0, PENS - 1), _within(offset, 0, _LARGEST), on_sheet
            )
    raise Malformed


def _pawn(sent: Any) -> tuple[TeamId, int]:
    match sent:
        case [team, position]:
            return TeamId(_id(team)), _within(position, 0, _LARGEST)
    raise Malformed


def _team(sent: Any) -> FormTeam:
    match sent:
        case [team, name, int(crowd)]:
            return FormTeam(
                _name(name), (), None if team is None else TeamId(_id(team)), _within(crowd, 1, MOST_IN_CLASS)
            )
        case [team, name, list(players)]:
            return FormTeam(_name(name), tuple(map(_player, players)), None if team is None else TeamId(_id(team)))
    raise Malformed


def _player(sent: Any) -> tuple[PlayerId | None, str]:
    match sent:
        case [player, name]:
            return None if player is None else PlayerId(_id(player)), _name(name)
    raise Malformed


def _id(sent: Any) -> int:
    return _within(sent, 1, _LARGEST)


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
