"""Random talk at random tables must hold the rules, keep the secret, and never get stuck."""

import json
import random
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import THREE, Table
from voice_host.events import Condition, Health, Part, PhonesChanged
from voice_host.game.pieces import Board, Colour, Phrase, Team
from voice_host.screens.view import CARD_WINDOW, TABLE, phone, view

# Every word holds "zq", which no line of the host does, so that a part of a phrase is found too.
WORDS = [f"zq{first}{second}" for first in "abcdefghijkl" for second in "mnoprstuvw"]


@st.composite
def tables(draw):
    sizes = draw(st.lists(st.integers(2, 4), min_size=2, max_size=4))
    teams = tuple(Team(f"T{t}", tuple(f"P{t}{p}" for p in range(size))) for t, size in enumerate(sizes))
    words = iter(WORDS)
    return {
        "phrases": [Phrase(" ".join(next(words) for _ in range(n % 3 + 1)), open=n % 4 == 0) for n in range(60)],
        "teams": draw(st.sampled_from([teams, teams, THREE, ()])),
        "board": Board(tuple(draw(st.lists(st.sampled_from(Colour), min_size=1, max_size=20)))),
        "lang": draw(st.sampled_from(["en", "pl"])),
        "pace": draw(st.integers(-1, 1)),
        "strictness": draw(st.sampled_from(["exact", "normal", "loose"])),
        "seed": draw(st.integers(0, 999)),
    }


def act_at_random(t, chance):
    buttons = [button for button in t.scene.buttons if not (t.host.stage.asking and button.command in ("quit", "yes"))]
    roll = chance.random()
    if roll < 0.5:
        return t.say(chance.choice([button for button in buttons if button.main]).label)
    if roll < 0.7:
        return t.say(chance.choice(buttons).label)
    if roll < 0.8 and t.card:
        return t.say(chance.choice([t.card["phrase"], t.card["phrase"].split()[0], "banana"]))
    if roll < 0.84:
        players = [player for team in t.teams.values() for player in team]
        return t.post(PhonesChanged(frozenset(player for player in players if chance.random() < 0.7)))
    if roll < 0.88:
        return t.post(Health(Part.MICROPHONE, chance.choice([Condition.LOST, Condition.WORKING])))
    return t.wait(chance.choice([1, 3, 10, 31, 61]))


def expected_positions(before, scene):
    """The rules once more, written from the rule book and not from `game.rules`."""
    played, at, finish = scene.played[-1], list(before.positions), scene.board.finish
    alone, stride = len(scene.teams[0].players) == 1, played.deck + scene.agreement.pace

    def forward(team, fields):
        at[team] = min(at[team] + fields, finish)
        for other in range(len(at)):
            if other != team and at[other] == at[team] != finish and not alone:
                at[other] -= 1

    if played.outcome == "guessed" and alone:
        forward(played.team, stride)
        forward(played.guessed_by, stride)
    elif played.outcome == "guessed" and played.guessed_by == played.team:
        forward(played.team, 6 if played.open else stride)
    elif played.outcome == "guessed":
        assert played.open
        forward(played.guessed_by, 4)
        at[played.team] = max(0, at[played.team] - 2)
    return tuple(at)


def check_rules(before, scene, history):
    assert all(0 <= position <= scene.board.finish for position in scene.positions)
    assert (scene.state == "finished") == (scene.board.finish in scene.positions)
    if len(scene.played) > len(before.played):
        history.append(before.positions)
        assert scene.positions == expected_positions(before, scene)
        assert scene.winners or scene.turn.team == (before.turn.team + 1) % len(scene.teams)
    elif len(scene.played) < len(before.played) and scene.state == "confirming":
        assert scene.positions == history.pop()
    elif before.state not in ("setup", "finished"):
        assert scene.positions == before.positions
    if scene.state == "memorising" and scene.positions[scene.turn.team]:
        assert scene.turn.mode == scene.board.fields[scene.positions[scene.turn.team] - 1].mode


def check_secret(t, scene):
    if not scene.secret:
        return
    guessers = [
        player
        for index, team in enumerate(scene.teams)
        for player in team.players
        if player != scene.turn.demonstrator and (index == scene.turn.team or scene.turn.open or not t.card)
    ]
    roles = [TABLE, phone(None), *map(phone, guessers)]
    if scene.state not in ("choosing_phrase", "memorising", "showing") and not t.host.stage.peeking:
        roles.append(CARD_WINDOW)
    public = json.dumps([t.said, *(view(scene, role) for role in roles)])
    assert not [word for printed in scene.secret.phrases for word in printed.text.split() if word in public]
    assert "banana" not in public


def play_to_the_finish(t):
    for _ in range(400):
        if t.state == "finished":
            return
        t.say(next(b for b in t.scene.buttons if b.main and b.command not in ("nobody", "foul", "reject")).label)
    raise AssertionError(f"stuck in {t.state}")


@settings(max_examples=40)
@given(tables(), st.integers(0, 10**6), st.integers(20, 150))
def test_random_games(options, seed, length):
    with tempfile.TemporaryDirectory() as folder:
        t, chance, history = Table(Path(folder), **options), random.Random(seed), []
        for _ in range(length):
            before = t.scene
            scene = act_at_random(t, chance).scene
            check_rules(before, scene, history)
            check_secret(t, scene)
        if t.host.stage.asking:
            t.say(t.host.language.data["commands"]["no"][0])
        play_to_the_finish(t)
        t.journal.close()
