import json
import socket

import pytest

from tests.support.product import TEAMS, Product, run, script

ROUND = ["three", "one", "ready", "ready", "accept", "/wait 3"]


@pytest.fixture
def jokes(tmp_path):
    path = tmp_path / "jokes.txt"
    path.write_text("Bobzilla\nthe incident\nthat time in Rome\nsocks\nGrandma's dance\n")
    return path


def test_a_script_gets_one_state_line_for_each_line(tmp_path, jokes):
    lines = script(tmp_path, ["", "hello", *ROUND], *TEAMS, "--cards", jokes, "--hourglass", 20, "--pace", "-1")
    assert len(lines) == 9
    assert lines[0].keys() >= {"state", "team", "demonstrator", "positions", "card", "seconds_left", "said", "winners"}
    assert (lines[0]["urls"], lines[1]["said"], lines[4]["seconds_left"]) == ({}, [], 20)
    assert lines[4]["card"]["phrase"] in ("Bobzilla", "socks")
    assert lines[-1]["positions"] == {"Owls": 2, "Foxes": 0}
    assert script(tmp_path, [], "--resume")[0]["positions"] == {"Owls": 2, "Foxes": 0}


def test_a_script_is_answered_line_by_line_and_quit_ends_it(tmp_path):
    with Product("--script", "--data-dir", tmp_path, "--players", "Ann, Bob, Cy") as game:
        assert game.next()["positions"] == {"Ann": 0, "Bob": 0, "Cy": 0}
        for text in ("quit", "yes"):
            game.type(text)
            assert game.next()["said"]
        assert game.process.wait(30) == 0


def test_the_same_seed_plays_the_same_game(tmp_path):
    one, same, other = (
        script(tmp_path / name, ROUND * 2, *TEAMS, "--seed", seed) for name, seed in zip("abc", (1, 1, 2), strict=True)
    )
    assert one == same
    assert one[2]["card"] != other[2]["card"]


def test_added_cards_come_up_early(tmp_path, jokes):
    assert script(tmp_path, ROUND[:2], *TEAMS, "--add-cards", jokes)[-1]["card"]["phrase"] in ("Bobzilla", "socks")


def test_the_language_is_remembered(tmp_path):
    script(tmp_path, [], "--lang", "pl")
    assert "Ile osób gra?" in script(tmp_path, [])[0]["said"]


def test_where_nothing_can_be_written_the_game_goes_on_and_says_so(tmp_path, jokes):
    lines = script(jokes / "below-a-file", ROUND, *TEAMS, "--cards", jokes)
    assert "not being saved" in " ".join(lines[0]["said"])
    assert lines[-1]["positions"]["Owls"] == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--lang", "de"], "'de'"),
        (["--team", "Owls:Ann", "--team", "Foxes:Cy,Di"], "Owls"),
        (["--team", "Owls"], "no players"),
        ([*TEAMS, "--players", "a,b,c"], "not both"),
        (["--players", ",".join(f"p{n}" for n in range(100))], "100"),
        (["--players", "Ann,Bob,ann"], "twice"),
        (["--cards", "missing.txt"], "missing.txt"),
        (["--board", "missing.toml"], "missing.toml"),
        (["--model", "."], "model"),
        (["--engine", "siri"], "siri"),
        (["--strictness", "harsh"], "harsh"),
        (["--pace", "2"], "--pace"),
        (["--hourglass", "nan"], "--hourglass"),
        (["--minutes", "0"], "--minutes"),
        (["--volume", "300"], "volume"),
        (["--resume"], "no unfinished game"),
        (["--what"], "--what"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    done = run("--data-dir", tmp_path / "data", "--no-window", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
    assert not (tmp_path / "data").exists()


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("--data-dir", tmp_path, "--no-window", "--port", port)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert str(port) in done.stderr


@pytest.mark.parametrize("seconds", ["soon", "-1", "inf", ""])
def test_a_bad_wait_names_its_line(tmp_path, seconds):
    done = run("--script", "--data-dir", tmp_path, stdin=f"four\n/wait {seconds}\n")
    assert done.returncode == 2
    assert "line 2" in done.stderr


def test_minutes_end_the_game_with_a_lap_and_overruled_flags_are_named(tmp_path, jokes):
    lines = script(tmp_path, [*ROUND, "/wait 57"], *TEAMS, "--cards", jokes, "--minutes", 1, "--pace", 1)
    assert "last lap" in lines[-1]["said"][-1]
    flags = ["--resume", *TEAMS, "--pace", 1, "--hourglass", 30, "--minutes", 9, "--lang", "pl", "--add-cards", jokes]
    done = run("--script", "--data-dir", tmp_path, *flags, stdin="three\none\n/wait 78\n")
    assert done.stderr.endswith("have no effect: --lang, --hourglass, --minutes, --add-cards.\n")
    assert json.loads(done.stdout.splitlines()[-1])["winners"] == ["Owls"]


def test_ctrl_c_keeps_a_ruling_that_is_about_to_stand(tmp_path, jokes):
    with Product("--script", "--data-dir", tmp_path, *TEAMS, "--cards", jokes) as game:
        game.type("\n".join(ROUND[:-1]))
        game.until("confirming")
    assert script(tmp_path, [], "--resume")[0]["positions"] == {"Owls": 3, "Foxes": 0}
