import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.product import run
from tests.support.table import board
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase
from voice_host.messages.events import Drawn

TEAMS = (make_team("=Owls", ("@Ann", "Bob")), make_team("Foxes'); --", ("Cy;=1", "Di")))


@pytest.fixture
def history(table, tmp_path):
    table([Phrase("+1 sword")], TEAMS, board=board(5)).guess().miss().guess().journal.close()
    table().guess().journal.close()
    return lambda *arguments: run("history", "--data-dir", tmp_path / "data", *arguments)


def test_the_list_and_a_recap(history):
    won, unfinished = history().stdout.splitlines()
    assert "won by =Owls" in won
    assert "Owls 4, Foxes 0; unfinished" in unfinished
    assert "Cy;=1: +1 sword (draw, deck 4): no points, 60 s" in history(1).stdout


def test_json_keeps_text_as_it_is(history):
    first, _ = map(json.loads, history("--json").stdout.splitlines())
    assert first["positions"] == {"=Owls": 6, "Foxes'); --": 0}
    assert [round["guessed_by"] for round in first["rounds"]] == ["=Owls", None, "=Owls"]


def test_a_csv_cell_never_becomes_a_formula(history):
    rows = list(csv.DictReader(io.StringIO(history("--csv").stdout)))
    assert [rows[0][column] for column in ("team", "demonstrator", "phrase")] == ["'=Owls", "'@Ann", "'+1 sword"]
    assert (rows[1]["demonstrator"], rows[3]["phrase"]) == ("Cy;'=1", "polar bear")


def test_a_recap_is_saved_as_a_page(history, tmp_path):
    assert history(1, "--html", tmp_path / "recap.html").returncode == 0
    assert "+1 sword" in (tmp_path / "recap.html").read_text(encoding="utf-8")
    failed = history(1, "--html", tmp_path / "no" / "recap.html")
    assert (failed.returncode, "recap.html cannot be written" in failed.stderr) == (2, True)


def test_forgetting(history, table, tmp_path):
    assert history(1, "--forget").returncode == 0
    assert history(1).returncode == history("--forget-all").returncode == 2
    playing = table(resume=True)
    assert "being played" in history("--forget-all", "--yes").stderr
    playing.journal.close()
    assert history("--forget-all", "--yes").returncode == 0
    assert "No games" in history().stdout
    assert b"polar" not in (tmp_path / "data" / "games.sqlite").read_bytes()
    assert list((tmp_path / "data" / "playing").iterdir()) == []


def test_forgetting_all_frees_the_space(table, tmp_path):
    table().guess().post(Drawn(1, "x" * 10**6)).journal.close()
    assert run("history", "--forget-all", "--yes", "--data-dir", tmp_path / "data").returncode == 0
    assert (tmp_path / "data" / "games.sqlite").stat().st_size < 10**5


def test_changes_are_in_the_recap_in_the_remembered_language_and_in_the_export(table, tmp_path):
    table().guess().say("host, Bob has left", "nobody").miss().say("host, move Cy forward two").journal.close()
    (tmp_path / "data" / "settings.toml").write_text('language = "pl"')
    recap = run("history", 1, "--data-dir", tmp_path / "data").stdout
    assert [line.strip() for line in recap.splitlines()[-4:]] == [
        "1  Ann: polar bear (rysowanie, talia 4): odgadnięte (Owls), 1 s",
        "Bob już nie gra. Mamy nowy podział.",
        "2  Cy: polar bear (rysowanie, talia 4, runda otwarta): bez punktów, 60 s",
        "Cy: 2 pola do przodu, na pole 2.",
    ]
    changes = json.loads(run("history", "--json", "--data-dir", tmp_path / "data").stdout)["changes"]
    assert [change["change"] for change in changes] == ["left", "regrouped", "pawn"]
    assert changes[-1] == {"after_round": 2, "change": "pawn", "player": None, "team": "Cy", "old": 0, "new": 2}


def test_a_game_that_cannot_be_read_is_left_out_and_can_be_forgotten(history, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "games.sqlite")) as db, db:
        db.execute("UPDATE games SET game = '{' WHERE number = 1")
    listed = history("--json")
    assert (listed.returncode, json.loads(listed.stdout)["game"], "Game 1" in listed.stderr) == (0, 2, True)
    assert history(1, "--forget").returncode == 0
    assert history().stderr == ""
