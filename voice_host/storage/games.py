"""Reading and writing games and used phrases, inside a transaction."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from voice_host.game.decks import Wear
from voice_host.game.rules import Game
from voice_host.game.tally import Result
from voice_host.storage import records
from voice_host.storage.records import UNREADABLE, CardChoice, StoredGame
from voice_host.words.language import available


class UnreadableGame(Exception):
    """One game's rows make no sense. The rest of the store may be sound."""


def numbers(db: sqlite3.Connection, *, unfinished: bool = False) -> Iterator[int]:
    """The one played last comes first."""
    for (number,) in db.execute("SELECT number FROM games WHERE NOT (over AND ?) ORDER BY touched DESC", [unfinished]):
        yield number


def load(db: sqlite3.Connection, number: int) -> StoredGame | None:
    if not (rows := _rows(db, number)):
        return None
    (language, started, game_text, cards_text), *rounds = rows
    try:
        game, cards = records.read_game(game_text, [ruling for ruling, _ in rounds]), records.read_cards(cards_text)
        pairs = zip(game.rulings, rounds, strict=True)
        drawings = {ruling.round.serial: drawing.decode() for ruling, (_, drawing) in pairs if drawing}
        drawings |= records.read_unclaimed_drawing(game_text, game)
        stored = StoredGame(number, language.decode(), started.decode(), game, cards, drawings)
    except UNREADABLE as error:
        raise UnreadableGame(number) from error
    if stored.language not in available():
        raise UnreadableGame(number)
    return stored


def dump(db: sqlite3.Connection, number: int) -> str:
    """A game's rows as JSON, whatever is in them."""
    return json.dumps(_rows(db, number), indent=1, default=lambda cell: cell.decode(errors="backslashreplace"))


def results(db: sqlite3.Connection, *, without: int | None) -> list[Result]:
    """The one played last comes first."""
    found = []
    query = "SELECT CAST(game AS BLOB) FROM games WHERE number IS NOT ? ORDER BY touched DESC"
    for (text,) in db.execute(query, [without]):
        with suppress(*UNREADABLE):
            found.append(records.read_result(text))
    return found


def _rows(db: sqlite3.Connection, number: int) -> list[tuple[bytes, ...]]:
    """The game's row, then its rulings'. As bytes, since SQLite's module gives up on text that is not UTF-8."""
    game = """SELECT CAST(language AS BLOB), CAST(started AS BLOB), CAST(games.game AS BLOB), CAST(cards AS BLOB)
        FROM games LEFT JOIN cards ON cards.game = number WHERE number = ?"""
    rulings = "SELECT CAST(ruling AS BLOB), CAST(drawing AS BLOB) FROM rulings WHERE game = ? ORDER BY place"
    rows = db.execute(game, [number]).fetchall()
    return rows and rows + db.execute(rulings, [number]).fetchall()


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


def update_cards(db: sqlite3.Connection, number: int, cards: CardChoice) -> None:
    db.execute("UPDATE cards SET cards = ? WHERE game = ?", [records.write_cards(cards), number])


def exists(db: sqlite3.Connection, number: int) -> bool:
    return db.execute("SELECT 1 FROM games WHERE number = ?", [number]).fetchone() is not None


def update(
    db: sqlite3.Connection, number: int, game: Game, drawings: Mapping[int, str], *, unchanged: int, over: bool
) -> None:
    """The first `unchanged` rulings are in the store already."""
    db.execute(
        "UPDATE games SET game = ?, over = ?, touched = (SELECT max(touched) + 1 FROM games) WHERE number = ?",
        [records.write_game(replace(game, undo=()) if over else game, drawings), over, number],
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
