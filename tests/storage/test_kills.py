"""SIGKILL at random moments, while rulings and changes are being made as fast as the host can."""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from itertools import pairwise

from tests.support.product import environment
from tests.support.sizes import examples
from tests.support.soundcard import wait_for
from voice_host.game.pieces import EditKind
from voice_host.game.rules import Deed
from voice_host.game.teams import players_of
from voice_host.host.voice.edits import edit_line
from voice_host.storage.journal import Journal
from voice_host.words.language import load_language
from voice_host.words.lines import Lines

# Imports once and forks for each life, so that the hundred kills are not spent waiting for Python to start.
NURSERY = """
import os, sys
import tests.support.warm
from voice_host.cli import main
talk, said, sys.argv[1:] = sys.argv[1], sys.argv[2], sys.argv[3:]
while sys.stdin.readline():
    if not (child := os.fork()):
        os.dup2(os.open(talk, os.O_RDONLY), 0)
        os.dup2(os.open(said, os.O_WRONLY), 1)
        main()
    print(child, flush=True)
    print(os.waitpid(child, 0)[1], flush=True)
"""
LIVES = examples(100)
TURN = "three\none\nready\nready\naccept\n{}\n"
TEAMS = ["--team", "Owls:Ann,Bob,Ed", "--team", "Foxes:Cy,Di"]
MORE_TIME = "host, we have 90 minutes\n"
CHANGES = [
    "host, add Marta\n",
    "host, Marta has left\n",
    "host, move Ed to the Foxes\n",
    "host, move Ed to the Owls\n",
    "host, swap Ann and Di\n",
    "host, change Bob to Rob\n",
    "host, rename the Owls to Hawks\nhost, rename the Hawks to Owls\n",
    "host, move the Owls back two\n",
    "host, move the Foxes forward three\nundo\n",
    "host, make it 90 seconds\n",
    "host, make it 45 seconds\n",
    "host, make the game short\n",
    "host, make the game long\n",
    "host, be strict\n",
    "host, be loose\n",
    "host, no miming\n",
    "host, all modes\n",
    "host, only animals\nhost, all themes\n",
    "host, Ann is seven\n",
    "host, Ann is not a child\n",
    "host, we have our own cards\nhost, use your cards\n",
    f"host, last round\n{MORE_TIME}",
]
LINES = Lines(load_language("en"))


def regrouping(game):
    """Down to three who play alone, unless a kill has left them so, and back into teams."""
    leaving = [player.name for player in players_of(game.teams) if player.name in ("Cy", "Ed", "Marta")]
    away = f"host, {' and '.join(leaving)} left\nnobody\n" if leaving else ""
    return f"{away}host, add Cy\nyes\nhost, add Ed\n"


def some_talk(chance, opening):
    turns = [TURN.format(chance.choice(["accept", "foul", "foul"])) for _ in range(500)]
    return MORE_TIME + opening + "".join("".join(chance.sample(CHANGES, chance.randrange(3))) + turn for turn in turns)


def check_changes(before, after, talk, lines):
    """The store has what was said back, in order. One more change, or one more undo, may not have been said yet."""
    told = list(before)
    for command, line in zip(talk, lines[1:], strict=False):
        if command == "undo":
            told.pop()
        elif command.startswith(("host, ", "nobody", "yes")):
            told += said_back(line)
    assert told in (after, after[:-1]) or (told[:-1] == after and talk[len(lines) - 1] == "undo")


def said_back(line):
    """The change, if one was made: after it the host asks for the deck again, and names the Demonstrator."""
    said = [each for each in line["said"] if each != LINES.line("left_as_is")]  # of a question that nobody answered
    refusals = (LINES.line("no_such_player", player="Marta"), LINES.line("refused_no_change"))
    is_made = any(line["demonstrator"] in each for each in said[1:]) and said[0] not in refusals
    return said[:1] if is_made else []


def test_no_announced_ruling_or_change_is_lost_in_a_hundred_kills(tmp_path):
    chance, talk, said = random.Random(6), tmp_path / "talk", tmp_path / "said"
    (tmp_path / "cards.txt").write_text("lighthouse\numbrella\npenguin\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 500}")
    own = ["--cards", tmp_path / "cards.txt", "--board", tmp_path / "board.toml", "--pace", "-1"]
    flags = ["play", "--script", "--resume", "--data-dir", tmp_path, *TEAMS, *own]
    command = [sys.executable, "-c", NURSERY, talk, said, *flags]
    stored_before, changes_before, mid_round, game = 0, [], 0, None
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment()) as host:
        for life in range(LIVES):
            said.write_text("")
            opening = "host, use your cards\n" if game and game.agreement.box else ""
            opening += regrouping(game) if life % 10 == 9 or (game and game.alone) else ""
            talk.write_text(some_talk(chance, opening))
            print(file=host.stdin, flush=True)
            child, lines_wanted, deadline = int(host.stdout.readline()), chance.randrange(14), time.monotonic() + 60
            while said.read_text().count("\n") < (lines_wanted if life else 1) and time.monotonic() < deadline:
                time.sleep(0.001)
            time.sleep(chance.uniform(0, 0.01))
            os.kill(child, signal.SIGKILL)
            assert int(host.stdout.readline()) == signal.SIGKILL

            lines = [json.loads(line) for line in said.read_text().split("\n")[:-1]]
            announced = [new for old, new in pairwise(lines) if old["card"] and not new["card"]]
            warnings = []
            with contextlib.closing(Journal(tmp_path, warnings.append)) as journal:
                # A child that the host was just starting holds the game's lock until its exec.
                game = wait_for(journal.unfinished, what="the unfinished game").game
            assert warnings == []
            # One more may have been stored and not yet announced.
            assert len(game.rulings) - stored_before - len(announced) in (0, 1)
            parties = [step.before.teams for step in game.undo if step.deed is Deed.RULING][stored_before:]
            for line, ruling, teams in zip(announced, game.rulings[stored_before:], parties, strict=False):
                assert ruling.round.phrase.text in line["said"][0]
                names = {team.id: team.name for team in teams}
                assert all(line["positions"][names[step.team]] == step.end for step in ruling.steps)
            changes = [edit_line(LINES, change.edits[0]) for change in game.changes]
            check_changes(changes_before, changes, talk.read_text().splitlines(), lines)
            stored_before, changes_before = len(game.rulings), changes
            mid_round += bool(lines and lines[-1]["card"])
    assert stored_before > LIVES / 5
    assert mid_round > LIVES / 5
    kinds = {edit.kind for change in game.changes for edit in change.edits}
    assert len(kinds) >= examples(len(EditKind))
