"""The drawing of the round in play, on a square of 1000 by 1000."""

import json
from dataclasses import dataclass
from typing import Any

from voice_host.screens.limits import DRAWING_POINTS

SIDE = 1000
PENS = 6


@dataclass(frozen=True)
class Ink:
    """A piece of a stroke. `points` is x, y, x, y and so on."""

    starts: bool
    pen: int
    points: tuple[int, ...]


@dataclass(frozen=True)
class Seen:
    """How much of the drawing a screen has. An edition only grows; taking ink away begins a new one."""

    edition: int = -1
    pieces: int = 0


class Pad:
    def __init__(self) -> None:
        self._pieces: list[Ink] = []
        self._cleared: list[Ink] = []
        self._edition = 0
        self._points = 0

    @property
    def seen(self) -> Seen:
        return Seen(self._edition, len(self._pieces))

    def add(self, ink: Ink) -> None:
        if self._points + len(ink.points) // 2 > DRAWING_POINTS:
            return
        self._points += len(ink.points) // 2
        self._pieces.append(ink if self._pieces else Ink(True, ink.pen, ink.points))

    def undo(self) -> None:
        """Takes back the last stroke or, on an empty pad, the clearing of it."""
        if not self._pieces:
            self._replace(self._cleared)
            self._cleared = []
            return
        self._replace(self._pieces[: max(index for index, ink in enumerate(self._pieces) if ink.starts)])

    def clear(self) -> None:
        self._cleared = self._pieces or self._cleared
        self._replace([])

    def new_sheet(self) -> None:
        self._cleared = []
        self._replace([])

    def since(self, seen: Seen) -> dict[str, Any]:
        whole = seen.edition != self._edition
        pieces = self._pieces[0 if whole else seen.pieces :]
        return {"whole": whole, "pieces": [[ink.starts, ink.pen, ink.points] for ink in pieces]}

    def as_json(self) -> str:
        """A list of strokes, each a pen and its points."""
        strokes: list[tuple[int, list[int]]] = []
        for ink in self._pieces:
            if ink.starts:
                strokes.append((ink.pen, []))
            strokes[-1][1].extend(ink.points)
        return json.dumps(strokes, separators=(",", ":"))

    def _replace(self, pieces: list[Ink]) -> None:
        self._pieces = pieces
        self._points = sum(len(ink.points) for ink in pieces) // 2
        self._edition += 1
