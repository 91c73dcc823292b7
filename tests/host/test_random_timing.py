"""Late, faint and overlapping speech, at random, must never crash the host or leave it waiting for nothing."""

import random

import pytest

from tests.support.table import OPEN, PHRASES, TEAMS, THREE, Slow, board
from voice_host.host import states
from voice_host.host.party import changes as party_changes
from voice_host.messages.effects import Say
from voice_host.messages.events import CaughtUp, Condition, Health, Part, SpeechEnded
from voice_host.messages.intents import Command, Intent

BY_THEMSELVES = ("memorising", "showing", "performing")


def intents(host):
    """What the listener could report now. Changes of party need values, and have random games of their own."""
    changes = {move.option.command for move in party_changes.moves(host.evening)}
    options = [each for each in states.options(host.evening) if each.command not in changes]
    weighted = [each for each in options for _ in range(8 if each.main else 1)]
    found = [Intent(each.command, each.value) for each in weighted]
    return [*found, Intent(Command.CALL, addressed=True), Intent(Command.NOT_UNDERSTOOD, addressed=True)]


def finish_speaking(s):
    return s.post(SpeechEnded(max((effect.line for effect in s.effects if isinstance(effect, Say)), default=0)))


def act_at_random(s, chance, earlier):
    roll, began = chance.random(), -chance.choice([0, 0, 0.5, 4])
    if roll < 0.45:
        intent = chance.choice(earlier if roll < 0.1 else intents(s.host))
        if not (
            intent.command is Command.YES and s.host.evening.question and not s.host.evening.question.about
        ):  # to "quit"
            s.hear("", began, intent=intent)
    elif roll < 0.55:
        s.hear("", began, intent=Intent(chance.choice([Command.ACCEPT, Command.FOUL])), doubtful=True)
    elif roll < 0.6:
        s.hear("", began, guess=True, slips=("bear",))
    elif roll < 0.78:
        finish_speaking(s)
    elif roll < 0.84:
        s.post(CaughtUp(s.now + began))
    elif roll < 0.86:
        s.post(Health(Part.MICROPHONE, chance.choice([Condition.LOST, Condition.WORKING]), since=s.now + began))
    else:
        s.wait(chance.choice([0.3, 1, 3, 16, 61]))


@pytest.mark.parametrize("seed", range(4))
def test_random_timing(table, seed):
    s = Slow(table([OPEN[0], *PHRASES[1:]], THREE if seed % 4 == 0 else TEAMS, board=board(15)))
    chance, earlier, states = random.Random(seed), intents(s.host), set()
    for _ in range(500):
        before = intents(s.host)
        act_at_random(s, chance, earlier)
        earlier, scene = before, s.scene
        states.add(scene.state)
        assert not (scene.sand and scene.sand.running and (scene.state != "performing" or s.host.evening.question))
        if s.host.evening.speech.quiet and (
            scene.state in BY_THEMSELVES or (s.host.evening.play.state == "confirming" and scene.turn.outcome)
        ):
            assert s.host.evening.timers.next()
    assert {"performing", "confirming", "paused"} <= states
