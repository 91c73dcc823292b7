"""Reading and writing games and used phrases, inside a transaction."""

import sqlite3
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from voice_host.game.decks import Wear
from voice_host.game.rules import Game
from voice_host.storage import records
from voice_host.storage.database import Damaged
from voice_host.storage.records import CardChoice, StoredGame


def numbers(db: sqlite3.Connection, *, unfinished: bool = False) -> Iterator[int]:
    """The one played last comes first."""
    for (number,) in db.execute("SELECT number FROM games WHERE NOT (over AND ?) ORDER BY touched DESC", [unfinished]):
        yield number


def load(db: sqlite3.Connection, number: int) -> StoredGame | None:
    query = "SELECT language, started, games.game, cards FROM games JOIN cards ON cards.game = number WHERE number = ?"
    if not (row := db.execute(query, [number]).fetchone()):
        return None
    language, started, game_text, cards_text = row
    rows = db.execute("SELECT ruling, drawing FROM rulings WHERE game = ? ORDER BY place", [number]).fetchall()
    try:
        game, cards = records.read_game(game_text, [ruling for ruling, _ in rows]), records.read_cards(cards_text)
    except (ValueError, KeyError, TypeError) as error:
        raise Damaged(f"game {number} cannot be read") from error
    drawings = {
        ruling.round.serial: drawing for ruling, (_, drawing) in zip(game.rulings, rows, strict=True) if drawing
    }
    return StoredGame(number, language, started, game, cards, drawings)


def add(db: sqlite3.Connection, language: str, cards: CardChoice) -> int:
    started = datetime.now().astimezone().isoformat(timespec="seconds")
    number: int = (
        db.execute(
            "INSERT INTO games (language, started, touched, over, game) VALUES (?, ?, 0, 0, '')", [language, started]
        ).lastrowid
        or 0
    )
    db.execute("INSERT INTO cards VALUES (?, ?)", [number, records.write_cards(cards)])
    return number


def exists(db: sqlite3.Connection, number: int) -> bool:
    return db.execute("SELECT 1 FROM games WHERE number = ?", [number]).fetchone() is not None


def update(
    db: sqlite3.Connection, number: int, game: Game, drawings: Mapping[int, str], *, unchanged: int, over: bool
) -> None:
    """The first `unchanged` rulings are in the store already."""
    db.execute(
        "UPDATE games SET game = ?, over = ?, touched = (SELECT max(touched) + 1 FROM games) WHERE number = ?",
        [records.write_game(game), over, number],
    )
    db.execute("DELETE FROM rulings WHERE game = ? AND place >= ?", [number, unchanged])
    db.executemany(
        "INSERT INTO rulings VALUES (?, ?, ?, ?)",
        [
            (number, place, records.write_ruling(ruling), drawings.get(ruling.round.serial))
            for place, ruling in enumerate(game.rulings[unchanged:], unchanged)
        ],
    )


def forget(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM games WHERE number = ?", [number])


def load_wear(db: sqlite3.Connection, language: str) -> dict[str, Wear]:
    rows = db.execute("SELECT phrase, played, seen FROM wear WHERE language = ?", [language])
    return {phrase: Wear(played, seen) for phrase, played, seen in rows}


def add_wear(db: sqlite3.Connection, language: str, wear: Mapping[str, Wear]) -> None:
    """Never makes a phrase look fresher: another host may have played it meanwhile."""
    db.executemany(
        """INSERT INTO wear VALUES (?, ?, ?, ?) ON CONFLICT (language, phrase)
        DO UPDATE SET played = max(played, excluded.played), seen = max(seen, excluded.seen)""",
        [(language, phrase, *stamps) for phrase, stamps in wear.items()],
    )


def forget_wear(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM wear")


def claim(folder: Path, number: int) -> FileLock | None:
    """Mark a game as being played, or give None if another host has it. The system frees the lock after a kill."""
    lock = FileLock(folder / "playing" / f"{number}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError:
        pass  # where no lock can be written, no game can be either
    return lock


def is_free(folder: Path, number: int) -> bool:
    if lock := claim(folder, number):
        lock.release()
    return lock is not None
