"""Whole games with the built-in cards and board, played by chance, for what the host says in them."""

import random

from tests.support.table import Table
from tests.support.teams import make_team
from voice_host.cards import standard_board

NAMES = {
    "en": (["Owls", "Foxes", "Badgers", "Otters"], ["Ann", "Bob", "Chloe", "Dan", "Emma", "Frank", "Grace", "Harry"]),
    "pl": (["Sowy", "Lisy", "Borsuki", "Wydry"], ["Ola", "Bartek", "Kasia", "Darek", "Ewa", "Franek", "Zosia", "Kuba"]),
}
FOUL = {"en": "foul", "pl": "faul"}
SEATINGS = ("two teams", "four teams", "three alone", "numbered players")


def seated(folder, lang, seating, seed=1):
    names, players = NAMES[lang]
    teams = {
        "two teams": [make_team(names[n], tuple(players[n::2])) for n in range(2)],
        "four teams": [make_team(names[n], tuple(players[n::4])) for n in range(4)],
        "three alone": [make_team(player, (player,)) for player in players[:3]],
        "numbered players": [make_team(names[n], tuple(f"{players[n]} {k}" for k in (1, 2, 3))) for n in range(2)],
    }[seating]
    return Table(folder, (), tuple(teams), lang=lang, seed=seed, board=standard_board())


def moments(table, seed=1):
    """Plays to the finish. Yields the table at the start and after every utterance or wait."""
    chance = random.Random(seed)
    yield table
    while table.state != "finished":
        game = table.host.evening.game
        match table.state:
            case "choosing_deck":
                yield table.say(chance.choice("345"))
            case "choosing_phrase":
                yield table.say(chance.choice("123456"))
            case "performing" if (luck := chance.random()) < 0.75:
                yield table.wait(chance.randint(5, 59))
                yield table.say(table.card["phrase"] if luck < 0.68 else FOUL[table.host.evening.language.code])
            case "performing":
                yield table.wait(table.seconds_left)
            case "claiming":
                teams = [n for n, team in enumerate(game.teams) if not (game.alone and team.id == game.turn)]
                yield table.say(str(chance.choice(teams) + 1))
            case _:
                yield table.wait(table.scene.countdown or 1)


def words_a_turn(table, seed=1):
    """For each turn from the third lap on, all the words from its announcement to its remark."""
    counts = {}
    for _ in moments(table, seed):
        game = table.host.evening.game
        # What follows a ruling ends one turn and opens the next. It counts for the next, so the finish counts for none.
        if len(game.rulings) >= 2 * len(game.teams) and not game.winners:
            counts[len(game.rulings)] = counts.get(len(game.rulings), 0) + len(table.heard.split())
    return list(counts.values())
