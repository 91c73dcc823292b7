"""Puts remarks into words, and remembers which were made in this game."""

import zlib
from dataclasses import dataclass, replace

from voice_host.game.rules import Game
from voice_host.host.remarks import Remark, challengers, next_remark, remarks_so_far
from voice_host.words.lines import Lines


@dataclass(frozen=True)
class Commentary:
    """A remark stays made when its ruling is taken back: the table has heard it."""

    highest_deck: int = 0
    made: tuple[Remark, ...] = ()
    finished: Game | None = None  # the game that has just ended, until the next turn

    def at_turn(self, game: Game, highest_deck: int, lines: Lines) -> tuple["Commentary", list[str]]:
        if game.rounds_played:
            taken_up = not self.highest_deck
            return Commentary(highest_deck, remarks_so_far(game, highest_deck) if taken_up else self.made), []
        names = challengers(self.finished, game) if self.finished else []
        return Commentary(highest_deck), [lines.line("rematch", teams=lines.listing(names))] if names else []

    def at_ruling(self, game: Game, lines: Lines) -> tuple["Commentary", list[str]]:
        if not (remark := next_remark(game, self.highest_deck, self.made)):
            return self, []
        wordings: list[str] = lines.language.data["remarks"][remark.feat]
        # Each game begins the wordings elsewhere, by something that a resumed game still knows.
        first = zlib.crc32(game.all_rulings[0].round.phrase.text.encode())
        wording = wordings[(first + sum(each.feat is remark.feat for each in self.made)) % len(wordings)]
        counts = {unit: lines.count(unit, remark.count) for unit in ("phrases", "seconds")}
        return replace(self, made=(*self.made, remark)), [wording.format(name=remark.name, **counts)]
