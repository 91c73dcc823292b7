"""A host in this process, with time standing still, to talk to as at the table."""

import json

from tests.support.teams import make_team
from voice_host.game.pieces import Agreement, Board, Colour, Mode, Phrase, Strictness
from voice_host.game.teams import players_of
from voice_host.host import states
from voice_host.host.evening import Plan
from voice_host.host.host import Host
from voice_host.host.scenes import scene_of
from voice_host.host.script import Script
from voice_host.messages.effects import CatchUp, Say
from voice_host.messages.events import CaughtUp, FormTeam, Heard, SetUp, SpeechEnded
from voice_host.storage.journal import Journal
from voice_host.storage.records import CardChoice
from voice_host.words.language import load_language
from voice_host.words.understanding import understand

TEAMS = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Cy", "Di")))
THREE = tuple(make_team(name, (name,)) for name in ("Ann", "Bob", "Cy"))
PHRASES = (Phrase("lighthouse"), Phrase("polar bear"), Phrase("fish and chips"))
OPEN = tuple(Phrase(phrase.text, open=True) for phrase in PHRASES)


def board(fields=49, mode=Mode.DRAW):
    return Board((next(colour for colour in Colour if colour.mode is mode),) * fields)


class Table:
    def __init__(
        self, folder, phrases=PHRASES, teams=TEAMS, *, lang="en", added=(), seed=1, resume=False, offer=False, **options
    ):
        self.warnings = []
        self.journal = Journal(folder, self.warnings.append)
        agreement = Agreement(Strictness(options.pop("strictness", "normal")), options.pop("pace", 0))
        plan = Plan(
            load_language(lang),
            options.pop("board", board()),
            teams,
            agreement,
            cards=CardChoice(tuple(phrases), tuple(added), seed),
            resumed=self.journal.unfinished() if resume else None,
            offered=self.journal.unfinished(only_last=True) if offer else None,
            **{"spoken": True, **options},
        )
        self.host = Host(plan, self.journal, 0.0)
        self.script = Script(self.host)
        self._read()

    def __getattr__(self, key):
        """The keys of the last state line."""
        try:
            return self.__dict__["line"][key]
        except KeyError:
            raise AttributeError(key) from None

    @property
    def heard(self):
        return " ".join(self.said)

    @property
    def scene(self):
        return scene_of(self.host.evening)

    @property
    def game(self):
        return self.host.evening.game

    def id(self, name):
        """A player's or, failing that, a team's."""
        teams = self.game.coming.teams
        return next(each.id for each in (*players_of(teams), *teams) if each.name == name)

    def ids(self, *names):
        return frozenset(map(self.id, names))

    def fill_in(self, *columns, strictness=Strictness.NORMAL, **more):
        """A column is "Owls: Ann Bob>Rob +Marta": Bob is typed over, and Marta is on a new line.

        The columns stand where the teams did when the form was opened.
        """

        def line(text):
            old, _, new = text.removeprefix("+").partition(">")
            return None if text.startswith("+") else self.id(old), new or old

        teams = self.game.coming.teams
        ids = [team.id for team in teams if len(team.players) > 1] + [None] * 4
        rows = [column.split(":") for column in columns]
        form = (
            FormTeam(name, tuple(map(line, lines.split())), id) for (name, lines), id in zip(rows, ids, strict=False)
        )
        return self.post(SetUp(tuple(form), strictness, 0, **more))

    def kill(self):
        """Nothing more is written, and the system frees the lock."""
        self.journal._entry.let_go()

    def say(self, *utterances):
        for utterance in utterances:
            *_, line = self.script.run([utterance])
            self.line = json.loads(line)
        return self

    def wait(self, seconds):
        return self.say(f"/wait {seconds}")

    def post(self, event):
        self.script.post(event)
        return self._read()

    def start_round(self, deck="four", number="one"):
        self.say(deck)
        if self.state == "choosing_phrase":
            self.say(number)
        while self.state in ("memorising", "showing"):
            self.say(self.host.evening.language.commands["ready"][0])
        assert self.state == "performing"
        return self

    def guess(self, deck="four", number="one"):
        """A whole round, guessed at once."""
        return self.start_round(deck, number).say(self.card["phrase"]).wait(3)

    def miss(self, deck="four"):
        return self.start_round(deck).wait(63)

    def _read(self):
        self.line = json.loads(self.script.state_line())
        return self


class Slow:
    """Takes over a table. Nothing that the host asks for happens until the test says so."""

    def __init__(self, table):
        self.host, self.now, self.effects = table.host, table.script.now, []

    @property
    def scene(self):
        return scene_of(self.host.evening)

    @property
    def said(self):
        return [effect.text for effect in self.effects if isinstance(effect, Say)]

    def post(self, event, after=0.0):
        self.now += after
        self.host.handle(event, self.now)
        self.effects += self.host.take_effects()
        return self.scene

    def wait(self, seconds):
        return self.post(SpeechEnded(0), seconds)

    def finish_speaking(self, after=0.0):
        return self.post(SpeechEnded(max(effect.line for effect in self.effects if isinstance(effect, Say))), after)

    def catch_up(self):
        return self.post(CaughtUp(max(effect.until for effect in self.effects if isinstance(effect, CatchUp))))

    def hear(self, text, began, guess=False, *, lasted=None, **more):
        """Something that began so many seconds from now, understood as the listener would unless `intent` is given."""
        more.setdefault("intent", understand(self.host.evening.language, text, states.context(self.host.evening)))
        ended = self.now if lasted is None else self.now + began + lasted
        return self.post(Heard(text, self.now + began, ended, guess, **more))
