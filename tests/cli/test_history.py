import csv
import io
import json

import pytest

from tests.support.product import run
from tests.support.table import board
from voice_host.game.pieces import Phrase, Team

TEAMS = (Team("=Owls", ("@Ann", "Bob")), Team("Foxes'); --", ("Cy;=1", "Di")))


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


def test_forgetting(history, table, tmp_path):
    assert history(1, "--forget").returncode == 0
    assert history(1).returncode == history("--forget-all").returncode == 2
    playing = table(resume=True)
    assert "being played" in history("--forget-all", "--yes").stderr
    playing.journal.close()
    assert history("--forget-all", "--yes").returncode == 0
    assert "No games" in history().stdout
    assert b"polar" not in (tmp_path / "data" / "games.sqlite").read_bytes()
