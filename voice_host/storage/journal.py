"""Keeps the game in play in the store. Trouble with the disk is reported, and never stops the game."""

import sqlite3
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from voice_host.errors import BadInput
from voice_host.game.decks import Wear
from voice_host.game.rules import Game, Ruling
from voice_host.storage import games
from voice_host.storage.database import FILE, PATIENCE, Damaged, set_aside, transaction
from voice_host.storage.records import CardChoice, StoredGame

_T = TypeVar("_T")
_BRIEFLY = 0.2  # a store that stays locked must not hold up every turn


class Journal:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self.failing = False  # the last save did not reach the disk
        self._language, self._cards = "", CardChoice()
        self._last: tuple[Game, Mapping[str, Wear], Mapping[int, str]] | None = None
        self._lock: FileLock | None = None
        # What is in the store:
        self._number: int | None = None
        self._rulings: tuple[Ruling, ...] = ()
        self._wear: Mapping[str, Wear] = {}

    def unfinished(self, number: int | None = None, *, only_last: bool = False) -> StoredGame | None:
        """The game with this number, or else the unfinished one played last that no other host has."""

        def find(db: sqlite3.Connection) -> StoredGame | None:
            candidates = islice(games.numbers(db), 1) if only_last else games.numbers(db, unfinished=True)
            free = (n for n in candidates if number in (n, None) and games.is_free(self._folder, n))
            return next((games.load(db, n) for n in free), None)

        return self._read(find)

    def wear(self, language: str) -> Mapping[str, Wear]:
        self._wear = self._read(lambda db: games.load_wear(db, language)) or {}
        return self._wear

    def choose(self, language: str, cards: CardChoice) -> None:
        """What new games are played with."""
        self._language, self._cards = language, cards

    def take_up(self, stored: StoredGame) -> None:
        """Save into a stored game from now on. If another host was quicker, this one carries on in a copy."""
        self.close()
        self.choose(stored.language, stored.cards)
        self._lock = games.claim(self._folder, stored.number)
        if self._lock:
            self._number, self._rulings = stored.number, stored.game.rulings

    def save(self, game: Game, wear: Mapping[str, Wear], drawings: Mapping[int, str], *, over: bool = False) -> None:
        """When this returns, the game is on the disk, or `failing` is set. What failed goes with the next save."""
        self._last = game, wear, drawings
        try:
            try:
                self._write(game, wear, drawings, over)
            except Damaged as error:
                self._set_aside(error)
                self._write(game, wear, drawings, over)
        except (OSError, sqlite3.Error, Damaged, BadInput) as error:
            if not self.failing:
                self._warn(
                    f"The game is not being saved in {self._folder}: {error}. Free some space, or use --data-dir."
                )
            self.failing = True
        else:
            self.failing = False

    def close(self) -> None:
        """Leave the game. A won one is over only now, so that a kill at the finish can still be resumed."""
        if self._last and (self._last[0].winners or self.failing):
            self.save(*self._last, over=bool(self._last[0].winners))
        self._last = None
        self._let_go()

    def _let_go(self) -> None:
        if self._lock:
            self._lock.release()
        self._number, self._lock, self._rulings = None, None, ()

    def _write(self, game: Game, wear: Mapping[str, Wear], drawings: Mapping[int, str], over: bool) -> None:
        with transaction(self._folder, write=True, patience=_BRIEFLY if self.failing else PATIENCE) as db:
            number, lock, unchanged = self._number, self._lock, self._unchanged(game)
            if number is None or not games.exists(db, number):
                number, unchanged = games.add(db, self._language, self._cards), 0
                lock = games.claim(self._folder, number)
            games.update(db, number, game, drawings, unchanged=unchanged, over=over)
            games.add_wear(db, self._language, {key: new for key, new in wear.items() if self._wear.get(key) != new})
        self._number, self._lock, self._rulings, self._wear = number, lock, game.rulings, wear

    def _unchanged(self, game: Game) -> int:
        """The last stored ruling is always written again, since its drawing may have come after it."""
        same = 0
        for stored, ruling in zip(self._rulings[:-1], game.rulings, strict=False):
            if stored is not ruling:
                break
            same += 1
        return same

    def _read(self, read: Callable[[sqlite3.Connection], _T]) -> _T | None:
        try:
            try:
                with transaction(self._folder, write=False) as db:
                    return read(db)
            except Damaged as error:
                self._set_aside(error)
        except (OSError, sqlite3.Error) as error:
            self._warn(f"{self._folder / FILE} cannot be read: {error}.")
        return None

    def _set_aside(self, error: Damaged) -> None:
        aside = set_aside(self._folder)
        self._warn(
            f"{self._folder / FILE} is damaged ({error}). It is set aside as {aside.name}, and a new one begins."
        )
        self._let_go()
        self._wear = {}
