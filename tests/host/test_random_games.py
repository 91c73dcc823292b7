"""Random talk and changes at random tables must hold the rules, keep the secret, and never get stuck."""

import json
import random
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sizes import examples
from tests.support.table import THREE, Table
from tests.support.teams import make_team
from voice_host.game.pieces import Board, Colour, Mode, Need, Phrase, Strictness
from voice_host.game.teams import players_of
from voice_host.host import states
from voice_host.host.party.sizes import class_of
from voice_host.messages.events import (
    CardShown,
    CardWritten,
    Condition,
    FormChoices,
    FormTeam,
    HeadphonesChanged,
    Health,
    Heard,
    Joined,
    Part,
    PawnsPlaced,
    PhonesChanged,
    SetUp,
    Tapped,
)
from voice_host.messages.intents import Command, Intent
from voice_host.screens.view import CARD_WINDOW, TABLE, phone, view
from voice_host.words.language import load_language

# Every word holds "zq", which no line of the host does, so that a part of a phrase is found too.
WORDS = [f"zq{first}{second}" for first in "abcdefghijkl" for second in "mnoprstuvw"]
THEMES = ("animals", "food")
PAIR = (make_team("T", ("P0", "P1")),)
CLASS = class_of(load_language("en"), 23, count(1))


@st.composite
def tables(draw):
    sizes = draw(st.lists(st.integers(2, 4), min_size=2, max_size=4))
    teams = tuple(make_team(f"T{t}", tuple(f"P{t}{p}" for p in range(size))) for t, size in enumerate(sizes))
    words = iter(WORDS)
    texts = [" ".join(next(words) for _ in range(n % 3 + 1)) for n in range(60)]
    return {
        "phrases": [
            Phrase(text, open=n % 4 == 0, theme=THEMES[n % 5 < 2], child=n % 7 < 4) for n, text in enumerate(texts)
        ],
        "teams": draw(st.sampled_from([teams, teams, THREE, (), PAIR, CLASS])),
        "board": Board(tuple(draw(st.lists(st.sampled_from(Colour), min_size=1, max_size=20)))),
        "lang": draw(st.sampled_from(["en", "pl"])),
        "pace": draw(st.integers(-1, 1)),
        "strictness": draw(st.sampled_from(["exact", "normal", "loose"])),
        "seed": draw(st.integers(0, 999)),
    }


def change_at_random(t, chance):
    """By voice, by phone, or with the controls and the form of a big screen, whatever the state."""
    players, step = [(player.id, player.name) for player in players_of(t.scene.party)], t.scene.step
    one, other = chance.choices([id for id, _ in players] or [999], k=2)
    team, new = chance.choice([team.id for team in t.scene.party] or [999]), f"New{chance.randrange(30)}"
    wanted, need = chance.choice(["only", "without", "also"]), chance.choice(list(Need))
    intents = [
        Intent(Command.JOIN, team=chance.choice([None, team]), names=(new,)),
        *[Intent(Command.LEAVE, players=(one,))] * 3,
        Intent(Command.MOVE_PLAYER, team=team, players=(one,)),
        Intent(Command.SWAP, players=(one, other)),
        Intent(Command.RENAME, players=(one,), names=(new,)),
        Intent(Command.RENAME, team=team, names=(new,)),
        Intent(Command.MOVE_PAWN, chance.randint(-9, 9), team),
        Intent(Command.PLACE_PAWN, chance.randint(-2, 25), team),
        Intent(Command.HOURGLASS, chance.choice([0, 20, 60])),
        Intent(Command.PACE, chance.randint(-1, 1)),
        Intent(Command.STRICTNESS, strictness=chance.choice(list(Strictness))),
        Intent(Command.MINUTES, chance.randint(0, 4)),
        Intent(Command.LAST_ROUND),
        Intent(Command.SHUFFLE),
        Intent(Command.BOX, chance.choice([0, 0, 1])),
        Intent(Command.MODES, picks=((wanted, chance.choice(list(Mode))),)),
        Intent(Command.THEMES, picks=((wanted, chance.choice([*THEMES, "all"])),)),
        *[Intent(Command.NEED, players=(one,), picks=((chance.choice(["has", "has", "lacks"]), need),))] * 3,
    ]
    intent, columns, now = chance.choice(intents), chance.randint(2, 4), t.script.now
    chance.shuffle(players)
    form = SetUp(tuple(FormTeam("", tuple(players[n::columns])) for n in range(columns)), Strictness.NORMAL, 0)
    chosen = FormChoices(
        modes=tuple(chance.sample(list(Mode), 2)), needs=tuple((name, need) for _, name in players[:2])
    )
    form = replace(form, choices=chance.choice([None, chosen]))
    card = CardWritten(f"zqown{chance.randrange(99):02}", chance.choice([None, one]))
    heard = Heard("", now, now, intent=replace(intent, addressed=True))
    pawn = PawnsPlaced({team: chance.randint(0, 25)}, step)
    return t.post(chance.choice([*[heard] * 9, pawn, Joined(new, team), form, card]))


def awaited(t):
    """The words for each answer. They count also while its button waits for a screen to show the card."""
    answers = [each for each in states.buttons(t.host.evening) if each.main and each.command != "same_as_last_time"]
    return {each.label or each.ways[0]: each.command for each in answers}


def tap(t, button):
    return t.post(Tapped(button.command, button.value, t.scene.step))


def act_at_random(t, chance):
    buttons = [button for button in t.scene.buttons if button.command != "quit"]
    roll = chance.random()
    if roll < (0.35 if t.host.evening.play.between_turns else 0.08):
        return change_at_random(t, chance)
    roll = chance.random()
    if roll < 0.5:
        return t.say(chance.choice(list(awaited(t))))
    if roll < 0.62:
        return t.say(chance.choice(buttons).label)
    if roll < 0.7:
        return tap(t, next((button for button in buttons if button.command == "undo"), buttons[0]))
    if roll < 0.8 and t.card and t.card["phrase"]:
        return t.say(chance.choice([t.card["phrase"], t.card["phrase"].split()[0], "banana"]))
    if roll < 0.81:
        return t.post(HeadphonesChanged(chance.random() < 0.7))
    if roll < 0.84:
        players = [player.id for player in players_of(t.scene.teams)]
        return t.post(PhonesChanged(frozenset(player for player in players if chance.random() < 0.7)))
    if roll < 0.86 and t.scene.secret:
        return t.post(CardShown(t.scene.secret.viewing, chance.choice([None, t.scene.turn.demonstrator.id])))
    if roll < 0.88:
        return t.post(Health(Part.MICROPHONE, chance.choice([Condition.LOST, Condition.WORKING])))
    return t.wait(chance.choice([1, 3, 10, 31, 61]))


def expected_positions(before, scene):
    """The rules once more, written from the rule book and not from `game.rules`."""
    played, at, finish = scene.played[-1], dict(zip(ids(before), before.positions, strict=True)), scene.board.finish
    guessed_by = next((team.id for team in scene.teams if team.name == played.rival), played.team)
    alone, stride = len(scene.teams[0].names) == 1, played.deck + scene.agreement.pace

    def forward(team, fields):
        at[team] = min(at[team] + fields, finish)
        for other in at:
            if other != team and at[other] == at[team] != finish and not alone:
                at[other] -= 1

    if played.outcome == "guessed" and alone:
        forward(played.team, stride)
        forward(guessed_by, stride)
    elif played.outcome == "guessed" and guessed_by == played.team:
        forward(played.team, 6 if played.open else stride)
    elif played.outcome == "guessed":
        assert played.open
        forward(guessed_by, 4)
        at[played.team] = max(0, at[played.team] - 2)
    return tuple(at.values())


def ids(scene):
    return [team.id for team in scene.teams]


def game_of(t):
    return None if t.host.evening.play.phase == "setup" else t.host.evening.game


def check_party(scene):
    players, sizes = [name for team in scene.teams for name in team.names], [len(t.players) for t in scene.teams]
    assert len(players) == len(set(players)) <= 16
    sizes = [team.crowd or size for team, size in zip(scene.teams, sizes, strict=True)]
    assert sizes in ([2], [1, 1, 1]) or (2 <= len(sizes) <= 4 and min(sizes) >= 2)
    assert not (players and any(team.crowd for team in scene.teams))
    assert all(0 <= position <= scene.board.finish for position in scene.positions)
    assert scene.winners or scene.turn.demonstrator in scene.teams[ids(scene).index(scene.turn.team)].players
    assert (scene.state == "finished") == bool(scene.winners) >= (scene.board.finish in scene.positions)
    assert all(scene.positions[scene.teams.index(team)] == max(scene.positions) for team in scene.winners)


def check_rules(before, scene, was, game, history):
    """`history` has the teams, pawns and agreement from before each ruling and change that still stands."""
    steps = len(game.undo)
    if steps == 0 and was.winners and not game.winners and not any(scene.positions):  # a new game, or its first step
        history.clear()
    elif steps > len(history) and game.last_deed == "ruling" and len(game.rulings) == len(was.rulings):
        history.append(None)  # a phone was let in under a fresh ruling
    elif steps > len(history):
        history += [(before.party, before.positions, before.agreement), *[None] * (steps - len(history) - 1)]
    elif steps < len(history):
        assert history.pop() in (None, (scene.party, scene.positions, scene.agreement))
    else:
        assert (scene.teams, scene.positions) == (before.teams, before.positions)
    if len(game.rulings) > len(was.rulings):
        place = ids(before).index(before.turn.team)
        assert scene.positions == expected_positions(before, scene)
        up = [n for n, team in enumerate(scene.teams) if showing(game, team.players)] or range(len(scene.teams))
        later = [n for n in up if n > place]
        assert scene.winners or ids(scene).index(scene.turn.team) == [*later, *up][0]
        assert not (scene.winners and later) or scene.board.finish in scene.positions, "time ends only with a lap"
    elif before.secret and scene.secret:
        assert scene.teams == before.teams, "nobody who has seen the card becomes a guesser"
    if scene.state == "memorising":
        check_card(scene, game)


def showing(game, players):
    return [player for player in players if (player.id, "guess_only") not in game.agreement.needs]


def check_card(scene, game):
    agreement, turn, position = game.agreement, scene.turn, game.positions[scene.turn.team]
    everybody, team = players_of(game.teams), game.team(turn.team)
    assert showing(game, [turn.demonstrator]) or not showing(game, everybody)
    if agreement.box:
        assert scene.secret is None
        return
    if any((player.id, "cannot_see") in agreement.needs for player in (everybody if game.alone else team.players)):
        assert turn.mode == "describe"
    else:
        assert turn.mode in agreement.modes
        assert not position or turn.mode == scene.board.fields[position - 1].mode
    if scene.secret.phrases[0].text.startswith("zqown"):
        return
    number = WORDS.index(scene.secret.phrases[0].text.split()[0])
    number = number // 6 * 3 + (0, 1, 1, 2, 2, 2)[number % 6]
    if (turn.demonstrator.id, "child") in agreement.needs:
        assert number % 7 < 4
    else:
        assert THEMES[number % 5 < 2] in (agreement.themes or THEMES)


def check_stored(t, game):
    """Only the clock runs on between two saves."""
    stored = t.journal.last().game
    assert replace(stored, seconds_played=0, final_lap=None, unclaimed=None) == replace(
        game, seconds_played=0, final_lap=None
    )


def check_secret(t, scene):
    if not scene.secret:
        return
    guessers = [
        player.id
        for team in scene.teams
        for player in team.players
        if player != scene.turn.demonstrator and (team.id == scene.turn.team or scene.turn.open or not t.card)
    ]
    roles = [TABLE, phone(None), *map(phone, guessers)]
    if scene.state not in ("choosing_phrase", "memorising", "showing") and not t.host.evening.peeking:
        roles.append(CARD_WINDOW)
    public = json.dumps([t.said, *(view(scene, role) for role in roles)])
    assert not [word for printed in scene.secret.phrases for word in printed.text.split() if word in public]
    assert "banana" not in public


def play_to_the_finish(t):
    for _ in range(400):
        if t.state == "finished":
            return
        answers = awaited(t)
        t.say(min(answers, key=lambda words: answers[words] in ("nobody", "foul", "reject")))
    raise AssertionError(f"stuck in {t.state}")


@settings(max_examples=examples(40))
@given(tables(), st.integers(0, 10**6), st.integers(20, 150))
def test_random_games(options, seed, length):
    with tempfile.TemporaryDirectory() as folder:
        t, chance, history = Table(Path(folder), **options), random.Random(seed), []
        for _ in range(length):
            before, was = t.scene, game_of(t)
            scene, game = act_at_random(t, chance).scene, game_of(t)
            check_secret(t, scene)
            if was:
                check_party(scene)
                check_rules(before, scene, was, game, history)
            if was and scene.step != before.step and (game.changes != was.changes or game.rulings != was.rulings):
                check_stored(t, game)
        play_to_the_finish(t)
        t.journal.close()
