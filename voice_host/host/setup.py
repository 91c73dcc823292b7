"""The questions before a game."""

from dataclasses import replace
from enum import Enum, auto

from voice_host.events import SetUp
from voice_host.game import teams as seating
from voice_host.game.pieces import Agreement, Strictness, Team
from voice_host.host.narrator import Narrator
from voice_host.words.commands import Option, command, number_ways
from voice_host.words.language import Language

_PACES = {"short": 1, "normal": 0, "long": -1}
_LARGEST_COUNT_HEARD = 20


class Question(Enum):
    PLAYERS = auto()
    STRICTNESS = auto()
    PACE = auto()
    RULES = auto()


def team_names(language: Language) -> list[str]:
    return list(language.data["names"])


class Setup:
    """What is `settled` by a flag is not asked."""

    def __init__(self, narrator: Narrator, agreement: Agreement, settled: frozenset[Question] = frozenset()) -> None:
        self.teams: tuple[Team, ...] = ()
        self.agreement = agreement
        self._narrator, self._language = narrator, narrator.lines.language
        self._questions = [question for question in Question if question not in settled]
        self._place = 0

    @property
    def done(self) -> bool:
        return self._place == len(self._questions)

    def ask(self) -> list[str]:
        question = self._questions[self._place]
        paper = self._narrator.once("paper") if question is Question.RULES else []
        return [*paper, self._narrator.line(f"ask_{question.name.lower()}")]

    def options(self) -> list[Option]:
        """Every option is an `answer`, whose value is its place in this list."""
        return [replace(option, command="answer", value=place) for place, option in enumerate(self._choices())]

    def answer(self, place: int) -> list[str]:
        """Takes an answer, and gives what to say before the next question."""
        choice, question = self._choices()[place], self._questions[self._place]
        said: list[str] = []
        if choice.command == "teams":
            return self._form(sum(len(team.players) for team in self.teams), choice.value or 0)
        if question is Question.PLAYERS:
            if not choice.offered or not choice.value:
                return [self._narrator.line("bad_count")]
            said = self._form(choice.value, seating.usual_team_count(choice.value))
            if splits := self._splits():
                said.append(self._narrator.line("other_teams", choices=self._narrator.choices(splits)))
        elif question is Question.STRICTNESS:
            self.agreement = replace(self.agreement, strictness=Strictness(choice.command))
        elif question is Question.PACE:
            self.agreement = replace(self.agreement, pace=_PACES[choice.command])
        elif choice.command == "yes":
            said = self._narrator.rules(self.agreement.hourglass, alone=seating.play_alone(self.teams))
        self._place += 1
        return said

    def back(self) -> None:
        self._place = max(0, self._place - 1)

    def fill_in(self, form: SetUp) -> None:
        """Takes the table's form in place of all the questions, or raises BadInput."""
        rows = [(name.strip(), tuple(player.strip() for player in players)) for name, players in form.teams]
        spare = iter(seating.spare_names(team_names(self._language), [n for row in rows for n in (row[0], *row[1])]))
        alone = len(rows) == seating.FEWEST_PLAYERS and all(len(players) == 1 for _, players in rows)
        teams = [Team(players[0] if alone else name or next(spare), players) for name, players in rows]
        self.teams = seating.checked(teams)
        self.agreement = replace(self.agreement, strictness=form.strictness, pace=form.pace)
        self._place = len(self._questions)

    def _choices(self) -> list[Option]:
        question = self._questions[self._place]
        if question is Question.PLAYERS:
            allowed = range(seating.FEWEST_PLAYERS, seating.MOST_PLAYERS + 1)
            ways = {n: number_ways(self._language, "players", n) for n in range(1, _LARGEST_COUNT_HEARD + 1)}
            return [Option("players", ways[n], n, main=True, offered=n in allowed, label=str(n)) for n in ways]
        names = {Question.STRICTNESS: [str(level) for level in Strictness], Question.PACE: list(_PACES)}
        choices = [command(self._language, name, main=True) for name in names.get(question, ["yes", "no"])]
        return choices + (self._splits() if self._place == 1 else [])

    def _splits(self) -> list[Option]:
        counts = seating.team_counts(sum(len(team.players) for team in self.teams))
        return [Option("teams", number_ways(self._language, "teams", n), n) for n in counts if n != len(self.teams)]

    def _form(self, players: int, count: int) -> list[str]:
        lines, names = self._narrator.lines, list(self._language.data["names"].items())
        if players == seating.FEWEST_PLAYERS:
            self.teams = tuple(Team(member, (member,)) for _, member in names[:players])
            return [lines.line("formed_alone", names=lines.listing([team.name for team in self.teams]))]
        self.teams = tuple(
            Team(name, tuple(f"{member} {n + 1}" for n in range(len(range(index, players, count)))))
            for index, (name, member) in enumerate(names[:count])
        )
        sizes = [
            lines.line("formed_team", team=team.name, players=lines.count("players", len(team.players)))
            for team in self.teams
        ]
        return [lines.line("formed_teams", teams=lines.listing(sizes))]
