"""The SQLite file: opening it, its format version, and what happens when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from voice_host.storage.folder import private_file
from voice_host.system.errors import BadInput
from voice_host.words.texts import localised

VERSION = 3
FILE = "games.sqlite"
PATIENCE = 4.0  # seconds to wait for another host's write; the table waits with us
_SCHEMA = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        language TEXT NOT NULL,
        started TEXT NOT NULL,
        touched INTEGER NOT NULL,  -- grows with every save, whatever the wall clock does
        over INTEGER NOT NULL,  -- won, and the host was there to say so
        game TEXT NOT NULL
    )""",
    "CREATE INDEX games_by_touch ON games (touched)",
    "CREATE TABLE cards (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, cards TEXT NOT NULL)",
    """CREATE TABLE rulings (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        ruling TEXT NOT NULL,
        drawing TEXT,
        PRIMARY KEY (game, place)
    )""",
    """CREATE TABLE wear (
        language TEXT NOT NULL,
        phrase TEXT NOT NULL,
        played INTEGER NOT NULL,
        seen INTEGER NOT NULL,
        PRIMARY KEY (language, phrase)
    ) WITHOUT ROWID""",
)


class Damaged(Exception):
    """The file is no store of ours, or not any more."""


class Locked(Exception):
    """Another program has held the file for longer than we wait."""


@contextmanager
def transaction(folder: Path, *, write: bool, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """One transaction on a connection of its own, so that nothing is held open while the host plays.

    Reading a store that is not there yet gives an empty one, and creates nothing.
    """
    path = folder / FILE
    if write:
        private_file(path)
    # SQLite takes a file of one byte for an empty one, and would write over it.
    size = path.stat().st_size if path.exists() else 0
    if size == 1:
        raise Damaged(localised("store.cut_short"))
    try:
        with closing(sqlite3.connect(path if write or size else ":memory:", patience)) as connection:
            connection.isolation_level = None
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # what is forgotten is gone from the file
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version = _version(connection, path)
            for statement in () if version else _SCHEMA:
                connection.execute(statement)
            if write and version < VERSION:  # the tables stay, and each game is migrated as it is read
                connection.execute(f"PRAGMA user_version = {VERSION}")
            yield connection
            if write:
                connection.commit()
    except sqlite3.DatabaseError as error:
        missing_part = str(error).startswith(("no such table", "no such column", "Could not decode"))
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if missing_part or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(str(error)) from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Locked(localised("store.locked", path=path)) from error
        raise


def shrink(folder: Path) -> None:
    """Give the space of what was forgotten back to the disk."""
    with closing(sqlite3.connect(folder / FILE, PATIENCE)) as connection:
        connection.execute("VACUUM")


def set_aside(folder: Path) -> Path:
    """Rename a damaged store, with its journal, to a name that is still free."""
    path = folder / FILE
    aside = next(name for n in count(1) if not (name := path.with_name(f"games.damaged-{n}.sqlite")).exists())
    for suffix in ("-journal", ""):
        if Path(f"{path}{suffix}").exists():
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for a new file."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(
            f"{path} was written by a newer voice-host (format version {version}, this one reads {VERSION}): "
            "upgrade, or give another --data-dir"
        )
    if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged(localised("store.foreign"))
    return max(version, 0)
