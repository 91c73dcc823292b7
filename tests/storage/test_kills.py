"""SIGKILL at random moments, while rulings are being made as fast as the host can."""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from itertools import pairwise

from tests.support.product import TEAMS, environment
from voice_host.storage.journal import Journal

# Imports once and forks for each life, so that the hundred kills are not spent waiting for Python to start.
NURSERY = """
import os, sys
from voice_host.cli import main
from voice_host.words import forms, language
forms.lemmas(language.load_language("en"), "words")
talk, said, sys.argv[1:] = sys.argv[1], sys.argv[2], sys.argv[3:]
while sys.stdin.readline():
    if not (child := os.fork()):
        os.dup2(os.open(talk, os.O_RDONLY), 0)
        os.dup2(os.open(said, os.O_WRONLY), 1)
        main()
    print(child, flush=True)
    print(os.waitpid(child, 0)[1], flush=True)
"""
TURN = "three\none\nready\nready\naccept\n{}\n"


def test_no_announced_ruling_is_lost_in_a_hundred_kills(tmp_path):
    chance, talk, said = random.Random(6), tmp_path / "talk", tmp_path / "said"
    talk.write_text("".join(TURN.format(chance.choice(["accept", "foul", "foul"])) for _ in range(2000)))
    (tmp_path / "cards.txt").write_text("lighthouse\numbrella\npenguin\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 500}")
    own = ["--cards", tmp_path / "cards.txt", "--board", tmp_path / "board.toml", "--pace", "-1"]
    flags = ["play", "--script", "--resume", "--data-dir", tmp_path, *TEAMS, *own]
    command = [sys.executable, "-c", NURSERY, talk, said, *flags]
    stored_before, mid_round = 0, 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment()) as host:
        for life in range(100):
            said.write_text("")
            print(file=host.stdin, flush=True)
            child, lines_wanted, deadline = int(host.stdout.readline()), chance.randrange(12), time.monotonic() + 60
            while said.read_text().count("\n") < (lines_wanted if life else 1) and time.monotonic() < deadline:
                time.sleep(0.001)
            time.sleep(chance.uniform(0, 0.01))
            os.kill(child, signal.SIGKILL)
            assert int(host.stdout.readline()) == signal.SIGKILL

            lines = [json.loads(line) for line in said.read_text().split("\n")[:-1]]
            announced = [new for old, new in pairwise(lines) if old["card"] and not new["card"]]
            warnings = []
            with contextlib.closing(Journal(tmp_path, warnings.append)) as journal:
                game = journal.unfinished().game
            assert warnings == []
            # One more may have been stored and not yet announced.
            assert len(game.rulings) - stored_before - len(announced) in (0, 1)
            for line, ruling in zip(announced, game.rulings[stored_before:], strict=False):
                assert ruling.round.phrase.text in line["said"][0]
                assert all(list(line["positions"].values())[step.team] == step.end for step in ruling.steps)
            stored_before = len(game.rulings)
            mid_round += bool(lines and lines[-1]["card"])
    assert stored_before > 20
    assert mid_round > 20
