"""Keeps the game in play in the store. Trouble with the disk is reported, and never stops the game."""

import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from voice_host.game.decks import OwnCard, Wear
from voice_host.game.rules import Game, Ruling
from voice_host.game.tally import Result
from voice_host.storage import games, kept_cards, playing
from voice_host.storage.database import FILE, PATIENCE, Damaged, Locked, set_aside, transaction
from voice_host.storage.folder import private_file
from voice_host.storage.records import CardChoice, StoredGame
from voice_host.system.errors import BadInput
from voice_host.words.texts import localised

_T = TypeVar("_T")
_BRIEFLY = 0.2  # a store that stays locked must not hold up every turn


@dataclass
class _Entry:
    """A game of this evening, and how much of it is in the store."""

    language: str = ""
    cards: CardChoice = field(default_factory=CardChoice)
    game: Game | None = None
    drawings: Mapping[int, str] = field(default_factory=dict)
    over: bool = False
    number: int | None = None
    lock: FileLock | None = None
    rulings: tuple[Ruling, ...] = ()
    own: tuple[OwnCard, ...] | None = None
    access: tuple[str, bool] | None = None

    def let_go(self) -> None:
        if self.lock:
            self.lock.release()
        self.number, self.lock, self.rulings, self.access = None, None, (), None


class Journal:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self.failing = False  # the last save did not reach the disk
        self.locked = False  # by another program, when it was last tried
        self._entry = _Entry()
        self._unsaved: list[_Entry] = []  # games that the table has left, and that go with the next save
        self._access: tuple[str, bool] | None = None
        self._wear: Mapping[str, Wear] = {}
        self._stored_wear: Mapping[str, Wear] = {}
        self._kept: tuple[OwnCard, ...] = ()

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

    def results(self, without: int | None = None) -> tuple[Result, ...]:
        """From the newest back."""
        return tuple(self._read(lambda db: games.results(db, without=without)) or ())

    def wear(self, language: str) -> Mapping[str, Wear]:
        self._stored_wear = self._read(lambda db: games.load_wear(db, language)) or {}
        return self._stored_wear

    def kept_cards(self, language: str) -> tuple[OwnCard, ...]:
        try:
            self._kept = kept_cards.read(self._folder, language)
        except OSError as error:
            self._warn(localised("own_cards.unreadable", path=error.filename, cause=error.strerror))
        return self._kept

    def keep_cards(self, cards: tuple[OwnCard, ...]) -> None:
        """All go with the game in play and with later ones, and those marked to keep into a file of their own."""
        self._entry.cards, kept = replace(self._entry.cards, own=cards), tuple(card for card in cards if card.keep)
        try:
            kept_cards.change(self._folder, self._entry.language, self._kept, kept)
            self._kept = kept
        except OSError as error:
            self._warn(localised("own_cards.not_kept", folder=self._folder, cause=error.strerror))
        self._flush()

    def choose(self, language: str, cards: CardChoice) -> None:
        """What new games are played with."""
        self._entry = _Entry(language, cards)

    def take_up(self, stored: StoredGame) -> None:
        """Save into a stored game from now on. If another host was quicker, this one carries on in a copy."""
        lock = playing.claim(self._folder, stored.number)
        self._entry = _Entry(stored.language, stored.cards, number=stored.number if lock else None, lock=lock)

    def save(self, game: Game, wear: Mapping[str, Wear], drawings: Mapping[int, str]) -> None:
        """When this returns, the game is on the disk, or `failing` is set. What failed goes with the next save."""
        self._entry.game, self._entry.drawings, self._wear = game, drawings, wear
        self._flush()

    def keep_access(self, access: str, *, phones: bool) -> None:
        """What lets the screens back in after a restart. It goes with the game in play, and with later ones."""
        self._access = access, phones
        self._write_access()

    def close_game(self) -> None:
        """A won one is over only now, so that a kill at the finish can still be resumed."""
        entry, self._entry = self._entry, _Entry(self._entry.language, self._entry.cards)
        entry.over = bool(entry.game and entry.game.winners)
        if entry.game and (entry.over or self.failing):
            self._unsaved.append(entry)
        else:
            entry.let_go()
        self._flush()

    def close(self) -> None:
        """The evening ends."""
        lost = self.failing
        self.close_game()
        if lost and self._unsaved:
            self._warn(localised("store.games_lost", count=len(self._unsaved), folder=self._folder))
        for entry in self._unsaved:
            entry.let_go()
        self._unsaved = []

    @property
    def _patience(self) -> float:
        return _BRIEFLY if self.failing or self.locked else PATIENCE

    def _flush(self) -> None:
        if not (entries := [entry for entry in (*self._unsaved, self._entry) if entry.game]):
            return
        try:
            try:
                self._write(entries)
            except Damaged as error:
                self._set_aside(error)
                self._write(entries)
        except (OSError, sqlite3.Error, Damaged, Locked, BadInput) as error:
            if not self.failing:
                advice = "store.not_saved_locked" if isinstance(error, Locked) else "store.not_saved"
                self._warn(localised(advice, folder=self._folder, cause=error))
            self.failing, self.locked = True, isinstance(error, Locked)
            return
        for entry in self._unsaved:
            number = entry.number
            entry.let_go()
            if entry.over:
                playing.forget(self._folder, number)
        self.failing, self.locked, self._unsaved = False, False, []
        self._write_access()

    def _write(self, entries: list[_Entry]) -> None:
        written = []
        with transaction(self._folder, write=True, patience=self._patience) as db:
            for entry in entries:
                assert entry.game
                number, lock, unchanged = entry.number, entry.lock, _unchanged(entry.rulings, entry.game)
                if number is None or not games.exists(db, number):
                    number, unchanged = games.add(db, entry.language, entry.cards), 0
                    lock = playing.claim(self._folder, number)
                elif entry.own != entry.cards.own:
                    games.update_cards(db, number, entry.cards)
                games.update(db, number, entry.game, entry.drawings, unchanged=unchanged, over=entry.over)
                written.append((number, lock, entry.game.rulings, entry.cards.own))
            worn = {key: new for key, new in self._wear.items() if self._stored_wear.get(key) != new}
            games.add_wear(db, entries[-1].language, worn)
        for entry, now_stored in zip(entries, written, strict=True):
            entry.number, entry.lock, entry.rulings, entry.own = now_stored
        self._stored_wear = self._wear

    def _write_access(self) -> None:
        entry = self._entry
        if entry.number is None or self._access is None or self._access == entry.access:
            return
        entry.access = access, phones = self._access
        try:
            playing.keep_access(self._folder, entry.number, access, phones=phones)
        except OSError as error:
            self._warn(localised("store.access_not_saved", cause=error.strerror))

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
        for entry in (*self._unsaved, self._entry):
            entry.let_go()
        self._stored_wear = {}
        playing.forget(self._folder, None)

    def _set_game_aside(self, number: int) -> None:
        paths = (self._folder / f"game-{number}.damaged-{n}.json" for n in count(1))
        aside = next(path for path in paths if not path.exists())
        try:
            with transaction(self._folder, write=True, patience=self._patience) as db:
                private_file(aside).write_text(games.dump(db, number), encoding="utf-8")
                games.forget(db, number)
        except (OSError, sqlite3.Error, Damaged, Locked):
            self._warn(localised("store.game_unreadable", number=number))
        else:
            playing.forget(self._folder, number)
            self._warn(localised("store.game_set_aside", number=number, path=aside))


def _unchanged(stored: tuple[Ruling, ...], game: Game) -> int:
    """The last stored ruling is always written again, since its drawing may have come after it."""
    pairs = zip(stored[:-1], game.rulings, strict=False)
    return len(list(takewhile(lambda pair: pair[0] is pair[1], pairs)))
