"""Keeps the game in play in the store. Trouble with the disk is reported, and never stops the game."""

import sqlite3
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from voice_host.game.decks import Wear
from voice_host.game.rules import Game, Ruling
from voice_host.game.tally import Result
from voice_host.storage import games, playing
from voice_host.storage.database import FILE, PATIENCE, Damaged, Locked, set_aside, transaction
from voice_host.storage.records import CardChoice, StoredGame
from voice_host.system.errors import BadInput
from voice_host.words.texts import localised

_T = TypeVar("_T")
_BRIEFLY = 0.2  # a store that stays locked must not hold up every turn
SET_ASIDE_GAMES = "game-*.damaged-*.json"


class Journal:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self.failing = False  # the last save did not reach the disk
        self.locked = False  # by another program, when it was last tried
        self._language, self._cards = "", CardChoice()
        self._last: tuple[Game, Mapping[str, Wear], Mapping[int, str]] | None = None
        self._access: tuple[str, bool] | None = None
        self._lock: FileLock | None = None
        # What is in the store:
        self._number: int | None = None
        self._rulings: tuple[Ruling, ...] = ()
        self._wear: Mapping[str, Wear] = {}
        self._kept_access: tuple[str, bool] | None = None

    def unfinished(self, number: int | None = None, *, only_last: bool = False) -> StoredGame | None:
        """The game with this number, or else the unfinished one played last, that no other host has.

        A store that cannot be read is not an empty one, so that raises BadInput. With `only_last`, which is for an
        offer that nobody asked for, it is a warning, and only the game played last is looked at.
        """
        if only_last:
            last = self.last()
            return last if last and playing.is_free(self._folder, last.number) else None
        numbers = self._read(lambda db: list(games.numbers(db, unfinished=True)), needed=True) or []
        free = (n for n in numbers if number in (n, None) and playing.is_free(self._folder, n))
        return next(filter(None, (self._load(n, needed=True) for n in free)), None)

    def last(self) -> StoredGame | None:
        """The game played last, finished or not."""
        numbers = self._read(lambda db: list(games.numbers(db))) or []
        return next(filter(None, map(self._load, numbers)), None)

    def results(self) -> list[Result]:
        """Of the other games, from the newest back."""
        return self._read(lambda db: games.results(db, without=self._number)) or []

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
        self._lock = playing.claim(self._folder, stored.number)
        if self._lock:
            self._number, self._rulings = stored.number, stored.game.all_rulings

    def save(self, game: Game, wear: Mapping[str, Wear], drawings: Mapping[int, str], *, over: bool = False) -> None:
        """When this returns, the game is on the disk, or `failing` is set. What failed goes with the next save."""
        self._last = game, wear, drawings
        try:
            try:
                self._write(game, wear, drawings, over)
            except Damaged as error:
                self._set_aside(error)
                self._write(game, wear, drawings, over)
        except (OSError, sqlite3.Error, Damaged, Locked, BadInput) as error:
            if not self.failing:
                advice = "store.not_saved_locked" if isinstance(error, Locked) else "store.not_saved"
                self._warn(localised(advice, folder=self._folder, cause=error))
            self.failing, self.locked = True, isinstance(error, Locked)
        else:
            self.failing = self.locked = False
            self._write_access()

    def keep_access(self, access: str, *, phones: bool) -> None:
        """What lets the screens back in after a restart. It goes with the game in play, and with later ones."""
        self._access = access, phones
        self._write_access()

    def close(self) -> None:
        """Leave the game. A won one is over only now, so that a kill at the finish can still be resumed."""
        if self._last and (self._last[0].winners or self.failing):
            self.save(*self._last, over=bool(self._last[0].winners))
        over = self._number if self._last and self._last[0].winners and not self.failing else None
        self._last = None
        self._let_go()
        if over is not None:
            playing.forget(self._folder, over)

    @property
    def _patience(self) -> float:
        return _BRIEFLY if self.failing or self.locked else PATIENCE

    def _let_go(self) -> None:
        if self._lock:
            self._lock.release()
        self._number, self._lock, self._rulings, self._kept_access = None, None, (), None

    def _write(self, game: Game, wear: Mapping[str, Wear], drawings: Mapping[int, str], over: bool) -> None:
        with transaction(self._folder, write=True, patience=self._patience) as db:
            number, lock, unchanged = self._number, self._lock, self._unchanged(game)
            if number is None or not games.exists(db, number):
                number, unchanged = games.add(db, self._language, self._cards), 0
                lock = playing.claim(self._folder, number)
            games.update(db, number, game, drawings, unchanged=unchanged, over=over)
            games.add_wear(db, self._language, {key: new for key, new in wear.items() if self._wear.get(key) != new})
        self._number, self._lock, self._rulings, self._wear = number, lock, game.all_rulings, wear

    def _write_access(self) -> None:
        if self._number is None or self._access is None or self._access == self._kept_access:
            return
        self._kept_access = access, phones = self._access
        try:
            playing.keep_access(self._folder, self._number, access, phones=phones)
        except OSError as error:
            self._warn(localised("store.access_not_saved", cause=error.strerror))

    def _unchanged(self, game: Game) -> int:
        """The last stored ruling is always written again, since its drawing may have come after it."""
        same = 0
        for stored, ruling in zip(self._rulings[:-1], game.all_rulings, strict=False):
            if stored is not ruling:
                break
            same += 1
        return same

    def _load(self, number: int, *, needed: bool = False) -> StoredGame | None:
        try:
            stored = self._read(lambda db: games.load(db, number), needed=needed)
        except games.UnreadableGame:
            self._set_game_aside(number)
            return None
        return stored and playing.with_access(self._folder, stored)

    def _read(self, read: Callable[[sqlite3.Connection], _T], *, needed: bool = False) -> _T | None:
        try:
            try:
                with transaction(self._folder, write=False, patience=self._patience) as db:
                    return read(db)
            except Damaged as error:
                self._set_aside(error)
                return None
        except Locked as error:
            problem, known, self.locked = str(error), self.locked, True
        except (OSError, sqlite3.Error) as error:
            problem, known = localised("store.unreadable", path=self._folder / FILE, cause=error), False
        if needed:
            raise BadInput(problem)
        if not known:
            self._warn(problem)
        return None

    def _set_aside(self, error: Damaged) -> None:
        aside = set_aside(self._folder)
        self._warn(localised("store.set_aside", path=self._folder / FILE, cause=error, name=aside.name))
        self._let_go()
        self._wear = {}
        playing.forget(self._folder, None)

    def _set_game_aside(self, number: int) -> None:
        paths = (self._folder / f"game-{number}.damaged-{n}.json" for n in count(1))
        aside = next(path for path in paths if not path.exists())
        try:
            with transaction(self._folder, write=True, patience=self._patience) as db:
                aside.write_text(games.dump(db, number), encoding="utf-8")
                games.forget(db, number)
        except (OSError, sqlite3.Error, Damaged, Locked):
            self._warn(localised("store.game_unreadable", number=number))
        else:
            playing.forget(self._folder, number)
            self._warn(localised("store.game_set_aside", number=number, path=aside))
