"""The real command, when its standard streams fail."""

import fcntl
import os
import signal
import subprocess
import termios
from pathlib import Path

import pytest

from tests.support.product import COMMAND, TEAMS, environment, run, script, without_models
from tests.support.soundcard import wait_for


def start(folder, *arguments, **streams):
    command = [*COMMAND, *arguments, "--data-dir", folder]
    with (folder / "errors").open("wb") as errors:
        return subprocess.Popen(command, env=environment(without_models(folder)), stderr=errors, **streams)


def errors(folder):
    text = (folder / "errors").read_text()
    assert "Traceback" not in text and "Exception" not in text
    return text


@pytest.fixture
def unread():
    """A pipe whose reader has left."""
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_told_in_one_line(tmp_path):
    with Path("/dev/full").open("wb") as full:
        assert start(tmp_path, "history", "--csv", stdout=full).wait(60) == 2
    assert errors(tmp_path) == "voice-host: the output is cut short: the disk is full\n"


def test_a_script_says_that_its_reader_left(tmp_path, unread):
    assert start(tmp_path, "--script", *TEAMS, stdin=subprocess.DEVNULL, stdout=unread).wait(60) == 2
    assert errors(tmp_path) == "voice-host: the output is cut short: its reader has left\n"


def test_closed_streams_are_told(tmp_path):
    assert start(tmp_path, "--script", *TEAMS, preexec_fn=lambda: (os.close(0), os.close(1))).wait(60) == 2
    assert "Standard input is closed" in errors(tmp_path) and "cut short: it is closed" in errors(tmp_path)


def test_a_live_game_outlasts_its_reader(tmp_path, unread):
    with start(tmp_path, "--json", "--no-window", *TEAMS, stdin=subprocess.PIPE, stdout=unread) as game:
        try:
            wait_for(lambda: "The game goes on" in errors(tmp_path), 60)
            game.communicate(b"quit\nyes\n", timeout=60)
        finally:
            game.kill()
    assert game.returncode == 0 and errors(tmp_path).count("The game goes on") == 1


def test_a_closed_terminal_ends_the_game_in_good_order(tmp_path):
    def take_the_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup

    screen, terminal = os.openpty()
    own = {"start_new_session": True, "preexec_fn": take_the_terminal}
    with start(tmp_path, "--no-window", *TEAMS, stdin=terminal, stdout=terminal, **own) as game:
        try:
            os.close(terminal)
            while b"Owls" not in os.read(screen, 65536):
                pass
            os.close(screen)
            assert game.wait(60) == 129
        finally:
            game.kill()
    assert errors(tmp_path).endswith("voice-host: the terminal was closed\n")
    assert script(tmp_path, [], "--resume")[0]["state"] == "choosing_deck"


def test_every_path_expands_its_tilde(tmp_path):
    (tmp_path / "own.txt").write_text("lighthouse\n")
    home = {"env": {"HOME": str(tmp_path)}, "cwd": tmp_path}
    played = run("--script", *TEAMS, "--data-dir=~/x", "--cards=~/own.txt", stdin="three\none\n", **home)
    assert "lighthouse" in played.stdout and (tmp_path / "x/games.sqlite").exists()
    assert "lighthouse" in run("cards", "list", "~/own.txt", **home).stdout
    assert not (tmp_path / "~").exists()
