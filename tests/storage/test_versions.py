"""Stores as each release wrote them. The fixtures are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.product import run
from tests.support.table import TEAMS, board
from voice_host.game import rules
from voice_host.game.pieces import Agreement, Strictness
from voice_host.game.teams import rows_of
from voice_host.storage import games
from voice_host.storage.database import FILE

HERE = Path(__file__).parent


@pytest.fixture
def store(tmp_path):
    def copy(name):
        (tmp_path / "data").mkdir()
        return Path(shutil.copy(HERE / f"{name}.sqlite", tmp_path / "data" / FILE))

    return copy


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def check_history(path, name):
    """Against what `history --json` printed when the store was written."""
    then = [json.loads(line) for line in (HERE / f"{name}.jsonl").read_text().splitlines()]
    now = [json.loads(line) for line in run("history", "--json", "--data-dir", path.parent).stdout.splitlines()]
    assert [{key: game[key] for key in then[0]} for game in now] == then


def test_version_1_lists_whole_and_is_migrated_by_its_first_write(store, table):
    path = store("version-1-evenings")
    check_history(path, "version-1-evenings")
    assert version(path) == 1
    t = table(resume=True)
    assert (t.demonstrator, t.positions, version(path)) == ("Ed", {"Owls": 4, "Foxes": 0}, 3)
    assert "Games won so far: Owls with 1 win, Foxes with none." in t.said
    check_history(path, "version-1-evenings")
    assert [t.miss("three").demonstrator for _ in range(4)] == ["Ann", "Cy", "Bob", "Di"]


def test_a_migration_that_fails_leaves_version_1_as_it_was(store, table, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    path = store("version-1-evenings")
    before = path.read_bytes()
    monkeypatch.setattr(games, "add_wear", fail)
    assert table(resume=True).journal.failing
    assert path.read_bytes() == before


def test_a_game_of_format_version_1_opens_whole(store, table):
    store("version-1")
    t = table(resume=True)
    assert (t.demonstrator, t.positions) == ("Di", {"Owls": 1, "Foxes": 4})
    assert (t.scene.agreement, t.scene.board.finish) == (Agreement(Strictness.LOOSE, 1), 21)
    assert [(round.phrase, round.outcome, round.rival, round.drawing) for round in t.scene.played] == [
        ("żółw", "guessed", None, "[]"),
        ("polar bear", "foul", None, None),
        ("fish and chips", "guessed", "Foxes", None),
    ]
    assert t.start_round("three").card["phrase"] == "sofa"
    assert t.say("couch").state == "confirming"


def test_a_game_of_format_version_2_opens_whole_and_can_be_undone_to_its_start(store, table):
    check_history(store("version-2"), "version-2")
    t = table(resume=True)
    assert (t.state, t.host.evening.game.last_lap, t.host.evening.game.seconds_left) == ("claiming", True, 1200)
    assert t.say("Cy").positions == {"Di": 3, "Anna": 1, "Cy": 3}
    game = t.host.evening.game
    while game.rulings or game.changes:
        game = rules.taken_back(game)
    assert rows_of(game.teams) == rows_of(TEAMS)
    assert replace(game, seconds_played=0) == rules.new_game(
        game.teams, game.board, Agreement(minutes=30), game.last_id
    )


def test_version_3_opens_whole_with_a_record_a_class_and_a_familys_choices(store, table):
    check_history(store("version-3"), "version-3")
    t = table(resume=True)
    agreement, (card,) = t.game.agreement, t.host.evening.play.decks.own
    assert (t.demonstrator, t.positions) == ("Di", {"Owls": 3, "Foxes": 0})
    assert (agreement.modes, agreement.themes) == (("describe", "mime"), ("animals",))
    assert agreement.needs == ((t.id("Bob"), "child"), (t.id("Cy"), "guess_only"), (t.id("Di"), "cannot_see"))
    assert (card.text, card.author) == ("Bobzilla", t.id("Ann"))
    assert t.say("undo").game.agreement.themes == ()
    two = table(teams=(), board=board(2)).say("Ann and Bob", "that's everyone", "just start", "what's the record?")
    assert two.said == ["Your record is the finish in 33 seconds."]
