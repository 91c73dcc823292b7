"""The drawing of the round in play, on a square of 1000 by 1000."""

import contextlib
import json
import secrets
from dataclasses import dataclass, replace
from typing import Any

from voice_host.screens.limits import DRAWING_POINTS

SIDE = 1000
PENS = 6


@dataclass(frozen=True)
class Piece:
    """Of a stroke, which its page has numbered. `points` is x, y, x, y and so on, and `offset` of those came before.

    A page sends again whatever it has not seen come back, so a piece may come twice, and pens may take turns.
    """

    stroke: int
    pen: int
    offset: int
    points: tuple[int, ...]


@dataclass(frozen=True)
class Seen:
    """How much of the drawing a screen has. An edition only grows; taking ink away begins a new one."""

    edition: int = -1
    pieces: int = 0


class Pad:
    def __init__(self) -> None:
        self._edition = 0
        self.new_sheet()

    @property
    def seen(self) -> Seen:
        return Seen(self._edition, len(self._pieces))

    @property
    def _room(self) -> int:
        """In points. Erased strokes are remembered, so their number has the same limit."""
        return DRAWING_POINTS - self._points if len(self._lengths) <= DRAWING_POINTS else 0

    def new_sheet(self) -> None:
        self.sheet = secrets.randbits(32)  # not a count: ink for an earlier sheet may come even after a restart
        self._cleared: list[Piece] = []
        self._lengths: dict[int, int] = {}  # of every stroke that was ever on the sheet
        self._replace([])

    def add(self, piece: Piece) -> None:
        known = self._lengths.get(piece.stroke, 0)
        points = piece.points[known - piece.offset :][: 2 * self._room] if piece.offset <= known else ()
        erased = known > 0 and piece.stroke not in self._strokes
        if points and not erased:
            self._points += len(points) // 2
            self._lengths[piece.stroke] = known + len(points)
            self._strokes.add(piece.stroke)
            self._pieces.append(replace(piece, offset=known, points=points))

    def restore(self, drawing: str) -> None:
        """From `as_json`. What cannot be read is left out, as in the recap."""
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            for stroke, (pen, points) in enumerate(json.loads(drawing)):
                self.add(Piece(stroke, int(pen), 0, tuple(map(int, points))))

    def undo(self) -> None:
        """Takes back the last stroke or, on an empty pad, the clearing of it."""
        if not self._pieces:
            self._replace(self._cleared)
            self._cleared = []
            return
        last = next(piece.stroke for piece in reversed(self._pieces) if piece.offset == 0)
        self._replace([piece for piece in self._pieces if piece.stroke != last])

    def clear(self) -> None:
        self._cleared = self._pieces or self._cleared
        self._replace([])

    def since(self, seen: Seen) -> dict[str, Any]:
        whole = seen.edition != self._edition
        pieces = [[piece.stroke, piece.pen, piece.points] for piece in self._pieces[0 if whole else seen.pieces :]]
        news = {"whole": whole, "pieces": pieces, "full": not self._room}
        return news | {"sheet": self.sheet, "erased": sorted(self._lengths.keys() - self._strokes)} if whole else news

    def as_json(self) -> str:
        """A list of strokes, each a pen and its points."""
        strokes: dict[int, tuple[int, list[int]]] = {}
        for piece in self._pieces:
            strokes.setdefault(piece.stroke, (piece.pen, []))[1].extend(piece.points)
        return json.dumps(list(strokes.values()), separators=(",", ":"))

    def _replace(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self._strokes = {piece.stroke for piece in pieces}
        self._points = sum(len(piece.points) for piece in pieces) // 2
        self._edition += 1
