"""Random evenings of rulings, changes, passes, undos and restarts, beside a model that knows nothing of ids."""

import copy
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sizes import examples
from tests.support.table import Table, board
from tests.support.teams import make_team
from voice_host.messages.events import Heard, Joined
from voice_host.messages.intents import Command, Intent

FINISH = 14
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Leo", "Mia", "Ned", "Oli", "Pat"]
TEAM_NAMES = ["Owls", "Foxes", "Otters", "Badgers", "Hares"]


@dataclass
class Side:
    name: str
    queue: list[str]
    field: int = 0


@dataclass
class Model:
    sides: list[Side]
    alone: bool
    turn: int = 0
    last_lap: bool = False
    laps_over: bool = False
    hourglass: int = 60
    rounds: list[str] = field(default_factory=list)

    @property
    def over(self):
        return self.laps_over or any(side.field == FINISH for side in self.sides)

    def next_side(self):
        self.turn = (self.turn + 1) % len(self.sides)
        self.laps_over = self.last_lap and self.turn == 0

    def rotate(self):
        queue = self.sides[self.turn].queue
        queue.append(queue.pop(0))

    def forward(self, side, fields):
        side.field = min(side.field + fields, FINISH)
        for other in self.sides:
            other.field -= other is not side and other.field == side.field != FINISH and not self.alone

    def rule(self, outcome):
        if outcome == "guessed":
            self.forward(self.sides[self.turn], 4)
        if outcome == "guessed" and self.alone:
            self.forward(self.sides[self.turn - 1], 4)
        self.rounds.append(outcome)
        self.rotate()
        self.next_side()

    def label(self, side, place, name):
        side.queue[place] = name
        side.name = name if self.alone else side.name


class Evening:
    def __init__(self, folder, sizes):
        names, alone = iter(NAMES), sizes == [1, 1, 1]
        queues = [[next(names) for _ in range(size)] for size in sizes]
        sides = [Side(queue[0] if alone else name, queue) for name, queue in zip(TEAM_NAMES, queues, strict=False)]
        self.folder, self.model, self.stack = folder, Model(sides, alone), []
        self.t = Table(folder, teams=tuple(make_team(side.name, side.queue) for side in sides), board=board(FINISH - 1))

    def check(self):
        model, t = self.model, self.t
        assert list(t.positions.items()) == [(side.name, side.field) for side in model.sides]
        queues = [[t.game.player(player).name for player in t.game.queues[team.id]] for team in t.game.teams]
        assert queues == [side.queue for side in model.sides]
        assert t.demonstrator == (None if model.over else model.sides[model.turn].queue[0])
        furthest = max(side.field for side in model.sides)
        assert t.winners == [side.name for side in model.sides if model.over and side.field == furthest]
        assert (t.scene.agreement.hourglass, [each.outcome for each in t.scene.played]) == (
            model.hourglass,
            model.rounds,
        )

    def tell(self, command, value=None, **more):
        now = self.t.script.now
        self.t.post(Heard("", now, now, intent=Intent(command, value, addressed=True, **more)))

    def form(self, lines=(), names=None):
        """The lines of these players are replaced."""
        sides, lines = self.model.sides, dict(lines)
        players = [" ".join(lines.get(name, name) for name in side.queue) for side in sides]
        self.t.fill_in(*map("{}: {}".format, names or [side.name for side in sides], players))

    def judge(self, outcome):
        self.t.say({"guessed": "accept", "foul": "foul"}[outcome])
        if self.t.state == "claiming":
            self.tell(Command.CLAIM, (self.model.turn - 1) % 3)
        self.model.rule(outcome)
        self.t.wait(6)

    def undo(self, outcome):
        self.t.say("host, undo")
        if not self.stack:
            assert "nothing to take back" in self.t.heard
            return
        was, self.model = self.model, self.stack.pop()
        if was.rounds != self.model.rounds:
            assert self.t.state == "confirming"
            self.check()
            self.stack.append(copy.deepcopy(self.model))
            self.judge(outcome)

    def act(self, action, number):
        outcome = ("guessed", "foul")[number % 2]
        if action == "restart":
            self.t.kill()
            self.t = Table(self.folder, resume=True)
        elif action == "undo" or self.model.over:
            self.undo(outcome)
        else:
            before = copy.deepcopy(self.model)
            self.do(action, number, outcome)
            self.stack += [before] * (before != self.model)

    def do(self, action, number, outcome):
        model, t = self.model, self.t
        side = model.sides[number % len(model.sides)]
        place = number // 4 % len(side.queue)
        # Names come round again, so that people get those which others had before.
        old, new = side.queue[place], next(name for name in NAMES if all(name not in s.queue for s in model.sides))
        roomy = not model.alone and sum(len(each.queue) for each in model.sides) < 15
        match action:
            case "rule":
                t.start_round().say("give up")
                self.judge(outcome)
            case "pass":
                t.say("next player")
                model.next_side() if model.alone else model.rotate()
            case "pawn":
                self.tell(Command.PLACE_PAWN, number % (FINISH + 1), team=t.game.teams[model.sides.index(side)].id)
                side.field = number % (FINISH + 1)
            case "hourglass":
                self.tell(Command.HOURGLASS, 30 + number)
                model.hourglass = 30 + number
            case "last lap":
                t.say("host, last round")
                model.last_lap = True
            case "rename":
                self.tell(Command.RENAME, players=(t.id(old),), names=(new,))
                model.label(side, place, new)
            case "type over" | "replace":
                self.form({old: f"{old}>{new}" if action == "type over" else f"+{new}"})
                model.label(side, place, new)
            case "swap team names" if not model.alone:
                names = [each.name for each in model.sides]
                names.append(names.pop(0))
                self.form(names=names)
                for each, name in zip(model.sides, names, strict=True):
                    each.name = name
            case "leave" if len(side.queue) > 2:
                self.tell(Command.LEAVE, players=(t.id(old),))
                side.queue.remove(old)
            case "phone" if roomy:
                t.post(Joined(new, t.id(side.name)))
                place = t.game.queues[t.id(side.name)].index(t.id(new))
                assert place > 0, "whoever is up next stays so"
                side.queue.insert(place, new)


ACTIONS = ["rule", "undo"] * 4 + ["pass", "restart", "rename", "replace"] * 2
ACTIONS += ["pawn", "hourglass", "last lap", "type over", "swap team names", "leave", "phone"]


@settings(max_examples=examples(30))
@given(
    st.one_of(st.just([1, 1, 1]), st.lists(st.integers(2, 3), min_size=2, max_size=4)),
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 59)), min_size=15, max_size=40),
)
def test_random_evenings(sizes, steps):
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), sizes)
        for action, number in steps:
            evening.act(action, number)
            evening.check()
        evening.t.journal.close()
