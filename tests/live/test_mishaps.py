"""The live process, when things are missing or break."""

import contextlib
import signal
import time

import psutil
import pytest

from tests.support.product import TEAMS, Product, children, command_of, without_models
from tests.support.soundcard import SoundCard, wait_for
from tests.support.speech import need_model

HOURGLASS = 300
SLACK = 3  # seconds: these tests hold the bookkeeping, not the speed


def live(tmp_path, env):
    (tmp_path / "cards.txt").write_text("lighthouse\n")
    flags = ["--cards", tmp_path / "cards.txt", "--hourglass", HOURGLASS, "--data-dir", tmp_path]
    return Product("--json", *TEAMS, *flags, env=env)


def start_round(game):
    game.until("choosing_deck")
    for command in ("three", "one", "ready", "ready"):
        game.type(command)
    game.until("performing")


def sand_left(game):
    game.type("pause")
    left = game.until("paused")["seconds_left"]
    game.type("resume")
    game.until("performing")
    return left


def run_the_sand(game, below):
    """Gives the sand and the time of a moment at which it is known to run."""
    for seconds in range(3, 30, 3):
        time.sleep(seconds)
        if (left := sand_left(game)) < below:
            time.sleep(2)
            return left, game.line["at"]
    raise AssertionError("the sand never ran")


def signal_all(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@pytest.fixture
def card():
    need_model()
    with SoundCard(noise=True) as card:
        yield card


def test_the_round_outlasts_a_killed_and_a_frozen_sound_server_and_a_muted_microphone(tmp_path, card):
    mishaps = [
        (card.kill, card.restart),
        (card.freeze, card.thaw),
        (
            lambda: card.pactl("set-source-mute", "room.monitor", 1),
            lambda: card.pactl("set-source-mute", "room.monitor", 0),
        ),
    ]
    with live(tmp_path, card.env) as game:
        start_round(game)
        left = HOURGLASS
        for fail, mend in mishaps:
            left, since = run_the_sand(game, below=left)
            ran = time.monotonic() - since
            fail()
            paused = game.until("paused")
            assert left - ran - SLACK < paused["seconds_left"] <= left
            assert any("microphone" in line or "speaker" in line for line in paused["said"])
            assert game.next(timeout=SLACK + 1) is None
            mend()
            left = game.until("performing")["seconds_left"]
            assert left == paused["seconds_left"]
        game.type("lighthouse")
        assert game.until("choosing_deck")["positions"]["Owls"] == 3


def test_a_crashed_recogniser_is_restarted_and_sleep_does_not_eat_the_round(tmp_path, card):
    with live(tmp_path, card.env) as game:
        start_round(game)
        left, since = run_the_sand(game, below=HOURGLASS)
        ran, everything = time.monotonic() - since, [psutil.Process(game.process.pid), *children(game.process.pid)]
        signal_all(everything, signal.SIGSTOP)
        time.sleep(8)
        signal_all(everything, signal.SIGCONT)
        assert game.until("paused")["seconds_left"] > left - ran - SLACK
        game.type("resume")
        game.until("performing")

        children(game.process.pid, "voice_host.hearing")[0].kill()
        game.until("paused")
        game.until("performing")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind_even_with_a_frozen_server(tmp_path, card, stop):
    with live(tmp_path, card.env) as game:
        start_round(game)
        started = wait_for(lambda: len(found := children(game.process.pid)) >= 3 and found)
        card.freeze()
        game.process.send_signal(stop)
        assert game.process.wait(15) in (128 + stop, -stop)
        _, alive = psutil.wait_procs(started, timeout=10)
        assert not any(map(command_of, alive))
        assert "Traceback" not in game.errors


def test_with_no_model_speaker_or_browser_it_says_so_and_plays_by_keys(tmp_path):
    with live(tmp_path, without_models(tmp_path)) as game:
        start_round(game)
        wait_for(lambda: all(part in game.errors for part in ("no speech model", "speaker", "card window")))
        assert "lighthouse" not in game.errors
        game.type("a light house")
        game.process.stdin.close()  # live play outlasts its input
        assert game.until("choosing_deck")["positions"]["Owls"] == 3
        assert "Traceback" not in game.errors
