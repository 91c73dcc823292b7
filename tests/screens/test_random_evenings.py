"""Seeded evenings with joins, leaves, renames, reloads, undos and restarts, on six real pages."""

import json
import random
from collections import Counter

import pytest

from tests.screens.live import PHONE, centre
from tests.screens.wiretap import Wiretap, leaked
from tests.support.table import board
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase
from voice_host.game.teams import players_of
from voice_host.messages.intents import Command

TEAMS = (make_team("Owls", ("Ann", "Bob", "Ed")), make_team("Foxes", ("Cy", "Di", "Flo")))
STEMS = ("Mart", "Paul", "Robert", "Carl", "Albert", "Luc", "Marcel", "Claud")
NAMES = [f"{name}{ending}" for ending in ("a", "o", "ina", "ino", "ita", "ito") for name in STEMS]
# None of these is in a page or a line, and there are so many that no phrase comes twice.
CARDS = [Phrase(f"zq{number:04}", open=number % 4 == 0) for number in range(400)]
DEEDS = {"join", "leave", "rename", "swap", "reload", "undo", "restart", "judged", "guessed"}
SHOWN = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const words = (selector, within) => all(selector, within).map((one) => one.textContent);
    const team = (one) => [words("h2", one)[0], words("ul .name", one)];
    return {
        link: document.body.dataset.link,
        step: Number(document.body.dataset.step),
        state: document.body.dataset.state,
        teams: all("#teams .team").map(team),
        listed: all("#lobby:not([hidden]) section").map((one) => words(".sit", one)),
        pawns: all(".walker").map((one) => Number(one.dataset.position)),
        turn: words("#turn h1, #seat:not([hidden]) #duty p b")[0] ?? null,
        you: words("#seat:not([hidden]) #you .name"),
        duty: document.body.dataset.duty,
        winners: words("#recap:not([hidden]) h1"),
        card: words("#card .phrase"),
    };
}"""


class Party:
    def __init__(self, e, new_page, chance):
        self.e, self.chance, self.names, self.done = e, chance, iter(NAMES), Counter()
        self.window, self.table = new_page(), new_page()
        self.phones = [new_page(*PHONE) for _ in range(4)]
        self.taps = {page: Wiretap(page) for page in (self.table, *self.phones)}
        self.read = dict.fromkeys(self.taps, 0)
        e.open(self.window, "card"), e.open(self.table, "table")
        self.holders = {}
        for page, name in zip(self.phones, ("Ann", "Bob", "Cy", "Di"), strict=True):
            self.holders[e.seat(page, name)] = e.table.id(name)

    @property
    def players(self):
        return {player.id: player.name for player in players_of(self.e.table.scene.party)}

    def play(self):
        scene = self.e.table.scene
        answers = [one for one in scene.buttons if one.main and one.command is not Command.NEW_CARD]
        button = self.chance.choice(answers + [one for one in answers if one.command is Command.ACCEPT] * 5)
        if scene.state == "confirming" and scene.turn.outcome:
            self.e.wait(3)
        else:
            self.e.give(button.command, button.value)

    def join(self):
        page, name = self.chance.choice(self.free_phones()), next(self.names)
        self.e.until(lambda: centre(page, '[name=join][aria-disabled="false"]'))
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        self.e.until(lambda: name in self.players.values())
        self.holders[page] = self.e.table.id(name)

    def leave(self):
        teams = self.e.table.scene.party
        spare = [player for team in teams if len(team.ids) > 2 for player in team.ids]
        self.e.give(Command.LEAVE, players=(next((one for one in spare if one in self.holders.values()), spare[0]),))

    def rename(self):
        self.e.give(Command.RENAME, players=(self.chance.choice([*self.players]),), names=(next(self.names),))

    def swap(self):
        self.e.give(Command.SWAP, players=tuple(self.chance.choice(team.ids) for team in self.e.table.scene.party))

    def reload(self):
        self.chance.choice([self.window, *self.taps]).reload()

    def undo(self):
        self.e.give(Command.UNDO)

    def restart(self):
        self.e.restart(killed=self.chance.random() < 0.5)

    def free_phones(self):
        return [page for page, player in self.holders.items() if player not in self.players]

    def step(self):
        scene = self.e.table.scene
        deeds = [self.play] * 16 + [self.reload, self.undo, self.undo] + [self.restart] * (not scene.winners)
        if scene.changeable:
            deeds += [self.rename, self.swap] * 4 + [self.join] * 12 * bool(self.free_phones())
            deeds += [self.leave] * 5 * any(len(team.ids) > 2 for team in scene.party)
        deed = self.chance.choice(deeds)
        self.done[deed.__name__] += 1
        deed()
        return deed.__name__

    def expected(self, page):
        """From the state line. Only a seat's id, and the players of the next game, are not in it."""
        line, scene = self.e.table.line, self.e.table.scene
        turn = None if line["winners"] else line["demonstrator"]
        winners = [" · ".join(line["winners"])] * bool(line["winners"])
        shown = {"link": "up", "step": scene.step, "state": line["state"]}
        if page not in self.holders:
            teams, pawns = [[*team] for team in line["teams"].items()], [*line["positions"].values()]
            return shown | {"teams": teams, "pawns": pawns, "turn": turn, "winners": winners}
        party = {team.name: [*team.names] for team in scene.next_teams} or line["teams"]
        if not (name := self.players.get(self.holders[page])):
            return shown | {"you": [], "listed": [*party.values()], "duty": "none"}
        team = next(team for team, names in party.items() if name in names)
        guesses = team == line["team"] or (line["card"] and line["card"]["open"])
        duty = "onlooker" if winners else "demonstrator" if name == turn else "guesser" if guesses else "judge"
        return shown | {"you": [name, team], "duty": duty, "turn": None if name == turn else turn, "winners": winners}

    def check(self, deed):
        e = self.e
        if e.table.host.evening.card_is_out:
            e.card_seen()
        for page in (self.window, *self.taps):
            seen = {}

            def agrees(page=page, seen=seen):
                seen.update(page.evaluate(SHOWN))
                return self.expected(page).items() <= seen.items()

            try:
                e.until(agrees)
            except AssertionError:
                assert {key: seen[key] for key in self.expected(page)} == self.expected(page), deed
            if page in self.taps:
                self.check_secrets(page, seen, deed)

    def check_secrets(self, page, seen, deed):
        secret, messages = self.e.table.scene.secret, self.taps[page].messages
        fresh, self.read[page] = messages[self.read[page] :], len(messages)
        phrases = [printed.text for printed in secret.phrases] if secret else []
        if seen.get("duty") == "judge" and self.e.table.state == "performing":
            assert seen["card"] == phrases
            self.done["judged"] += 1
        elif phrases and seen.get("duty") not in ("judge", "demonstrator"):
            assert not leaked(phrases, [*fresh, json.dumps(seen)]), deed
            self.done["guessed"] += 1


@pytest.mark.parametrize(
    ("seed", "least"), [(16, 30), *(pytest.param(seed, 100, marks=pytest.mark.long) for seed in range(1, 7))]
)
def test_every_page_agrees_with_the_state_line_and_no_guesser_gets_the_phrase(evening, new_page, seed, least):
    """An evening goes on until it has had everything."""
    party, states = Party(evening(CARDS, TEAMS, board=board(4)), new_page, random.Random(seed)), []
    while len(states) < least or DEEDS - party.done.keys() or {"claiming", "finished"} - set(states):
        assert len(states) < 300, party.done
        party.check((len(states), party.step()))
        states.append(party.e.table.state)
