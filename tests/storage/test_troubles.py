"""A locked store, a game that cannot be read, and the screens' secrets."""

import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.table import THREE, board
from voice_host.storage import games, journal
from voice_host.storage.database import FILE
from voice_host.system.errors import BadInput


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Another program's connection."""
    monkeypatch.setattr(journal, "PATIENCE", 0.01)
    monkeypatch.setattr(journal, "_BRIEFLY", 0.01)
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / FILE, isolation_level=None)) as db:
        yield db


def test_a_locked_store_is_called_locked_and_the_game_is_saved_later(table, store):
    table().guess().journal.close()
    store.execute("BEGIN EXCLUSIVE")
    with pytest.raises(BadInput, match="locked by another program"):
        table(resume=True)
    t = table(teams=THREE, offer=True)
    assert "locked" in t.heard
    assert ["locked" in warning and "space" not in warning for warning in t.warnings] == [True, True]
    store.execute("ROLLBACK")
    t.guess().say("Bob").journal.close()
    assert table(resume=True).positions == {"Ann": 4, "Bob": 4, "Cy": 0}


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET game = substr(game, 1, 50) WHERE number = 2",
        "UPDATE games SET game = '[]' WHERE number = 2",
        "UPDATE games SET game = CAST(x'ff00fe' AS TEXT) WHERE number = 2",
        "UPDATE games SET game = json_set(game, '$.turn', 7) WHERE number = 2",
        "UPDATE games SET game = json_set(game, '$.positions[0]', 'far') WHERE number = 2",
        "UPDATE games SET language = 'xx' WHERE number = 2",
        "UPDATE rulings SET ruling = json_set(ruling, '$.team', 3) WHERE game = 2",
        "DELETE FROM cards WHERE game = 2",
    ],
)
def test_a_game_that_cannot_be_read_is_set_aside_alone(table, store, tmp_path, damage):
    table().guess().journal.close()
    table().guess("five").journal.close()
    store.execute(damage)
    t = table(resume=True)
    assert t.positions == {"Owls": 4, "Foxes": 0}
    assert [warning.startswith("Game 2 cannot be read") for warning in t.warnings] == [True]
    assert "fish and chips" in (tmp_path / "data" / "game-2.damaged-1.json").read_text()
    assert store.execute("SELECT number FROM games").fetchall() == [(1,)]


def test_only_the_owner_can_read_what_lets_the_screens_back_in(table, tmp_path):
    t = table()
    t.journal.keep_access("first token", phones=False)
    t.journal.keep_access("second token", phones=True)
    t.guess().journal.close()
    table(resume=True).guess().journal.close()  # with no screens
    holders = [path for path in (tmp_path / "data").rglob("*.*") if b"token" in path.read_bytes()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in holders] == [0o600]
    stored = t.journal.unfinished()
    assert (stored.access, stored.phones) == ("second token", True)


@pytest.fixture
def disk(monkeypatch):
    def add_wear(*arguments):
        if disk.full:
            raise sqlite3.OperationalError("database or disk is full")
        real(*arguments)

    real, disk = games.add_wear, SimpleNamespace(full=False)
    monkeypatch.setattr(games, "add_wear", add_wear)
    return disk


def test_games_that_could_not_be_saved_go_with_the_next_save_that_works(table, disk):
    t, disk.full = table(board=board(2)), True
    t.guess().say("play again").miss().guess().say("play again")
    disk.full = False
    t.say("four")
    assert [bool(result.winners) for result in t.journal.results()] == [False, True, True]
    assert [len(t.journal._load(number).game.rulings) for number in (1, 2, 3)] == [1, 2, 0]
    assert t.journal.unfinished(1) is None


def test_the_table_is_told_when_the_evening_ends_with_games_unsaved(table, disk):
    t, disk.full = table(board=board(2)), True
    assert "could not save" in t.guess().say("play again", "quit", "yes").heard
    t.journal.close()
    assert "lost from the history: 2" in t.warnings[-1]
