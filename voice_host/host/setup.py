"""The questions before a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import zip_longest

from voice_host.game import lineup
from voice_host.game import teams as seating
from voice_host.game.changes import check_minutes, team_differences
from voice_host.game.lineup import Teams
from voice_host.game.pieces import Agreement, Edit, EditKind, Strictness, Team
from voice_host.game.rules import Game
from voice_host.host import reseating
from voice_host.host.change_lines import PACE_NAMES, edit_line, limit_line, team_lines
from voice_host.host.narrator import Narrator
from voice_host.host.reseating import OF_THE_TEAMS, team_names
from voice_host.host.terms import OF_THE_AGREEMENT, agreed, agreed_in_form
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Option, option

_LARGEST_COUNT_HEARD = 20


class Asked(StrEnum):
    PLAYERS = auto()
    STRICTNESS = auto()
    PACE = auto()
    RULES = auto()


_ANSWERS = {
    Asked.STRICTNESS: (Command.EXACT, Command.NORMAL, Command.LOOSE),
    Asked.PACE: (Command.SHORT, Command.NORMAL, Command.LONG),
    Asked.RULES: (Command.YES, Command.NO),
}


@dataclass(frozen=True)
class _Progress:
    agreement: Agreement
    settled: frozenset[str]  # the agreement's fields that are not asked for, nor taken from the last game
    teams: Teams = ()  # while names are collected, fewer than three may stand here
    named: bool = False  # the players are more than "Owl 1" and "Owl 2"
    questions: tuple[Asked, ...] = tuple(Asked)  # that are still to come


class Setup:
    """Its methods give what to say before the next question, or raise Refused and change nothing."""

    def __init__(self, narrator: Narrator, agreement: Agreement, settled: frozenset[str], last: Game | None) -> None:
        self._narrator, self._lines, self._language = narrator, narrator.lines, narrator.lines.language
        self._last = last
        self._steps = [_Progress(agreement, settled)]

    @property
    def teams(self) -> Teams:
        return self._now.teams

    @property
    def agreement(self) -> Agreement:
        return self._now.agreement

    @property
    def done(self) -> bool:
        return self._question is None

    def ask(self) -> list[str]:
        line, question = self._lines.line, self._question
        if question is Asked.PLAYERS and self.teams:
            return [line("setup_who_else_or_done" if self._has_enough else "setup_who_else")]
        if question is Asked.PLAYERS:
            return [line("ask_players"), line("setup_or_last_time" if self._last else "setup_or_names")]
        return [*(self._narrator.once("paper") if question is Asked.RULES else []), line(f"ask_{question}")]

    def options(self) -> list[Option]:
        language, question = self._language, self._question
        if question is None:
            return []
        answers = self._first_answers() if question is Asked.PLAYERS else self._later_answers(question)
        unasked = (*OF_THE_TEAMS * bool(self.teams), Command.MINUTES, Command.HOURGLASS)
        return answers + [option(language, command, offered=False) for command in unasked]

    def answer(self, intent: Intent) -> list[str]:
        command, agreement = intent.command, self.agreement
        match command:
            case Command.PLAYERS:
                return self._count_off(intent.value or 0)
            case Command.TEAMS:
                return self._split(intent.value or 0)
            case Command.NAMES:
                return self._take_names(intent.names)
            case Command.READY:
                self._answered()
                return self._read_back()
            case Command.SAME_AS_LAST_TIME:
                return self._as_last_time()
            case Command.YES:
                self._answered()
                return self._narrator.rules(agreement.hourglass, alone=seating.play_alone(self.teams))
            case Command.NO:
                self._answered()
            case _ if command in (*OF_THE_TEAMS, *OF_THE_AGREEMENT, Command.MINUTES):
                return self.change(intent)
            case _ if self._question is Asked.STRICTNESS:
                self._answered(replace(agreement, strictness=Strictness(command)))
            case _:
                self._answered(replace(agreement, pace=next(n for n, name in PACE_NAMES.items() if name == command)))
        return []

    def change(self, intent: Intent) -> list[str]:
        """Something that was not asked for. The question stays, unless this settles it."""
        now = self._now
        if intent.command is Command.JOIN and intent.team is None and self._question is Asked.PLAYERS:
            return self._take_names(intent.names)
        if intent.command is Command.LEAVE and self._question is Asked.PLAYERS:
            staying = tuple(name for name in self._in_order() if name not in intent.players)
            self._steps.append(replace(now, teams=reseating.joined(self._language, (), staying)))
            return [self._so_far()] if staying else []
        if intent.command in OF_THE_TEAMS:
            draft = reseating.drafted(self._language, now.teams, intent)
            enough = len(seating.players_of(draft.teams)) >= seating.FEWEST_PLAYERS
            teams = seating.checked(lineup.filled(draft.teams)) if enough else draft.teams
            self._steps.append(replace(now, teams=teams, named=now.named or not now.teams or bool(draft.renames)))
            edits = list(team_differences(now.teams, teams, draft.renames))
            if any(edit.kind is EditKind.REGROUPED for edit in edits):
                return team_lines(self._lines, teams) if enough else [self._so_far()]
            return [edit_line(self._lines, edit) for edit in edits] or [self._lines.line("refused_no_change")]
        if intent.command is Command.MINUTES:
            agreement = replace(now.agreement, minutes=check_minutes(intent.value) if intent.value else None)
        else:
            agreement = agreed(now.agreement, intent)
        self._steps.append(replace(now, agreement=agreement, settled=now.settled | {intent.command}))
        return [edit_line(self._lines, Edit(EditKind(intent.command), new=getattr(agreement, intent.command)))]

    def back(self) -> list[str]:
        if len(self._steps) == 1:
            return []
        question = self._question
        self._steps.pop()
        return [self._lines.line("change_undone")] if self._question is question else []

    def fill_in(self, form: SetUp) -> list[str]:
        """Takes the table's form in place of all the questions."""
        teams, agreement = reseating.from_form(self._language, self.teams, form).teams, self.agreement
        if form.minutes is not None:
            agreement = replace(agreement, minutes=check_minutes(form.minutes) if form.minutes else None)
        self._steps.append(replace(self._now, teams=teams, agreement=agreed_in_form(agreement, form), questions=()))
        return [limit_line(self._lines, agreement.minutes)] if agreement.minutes else []

    @property
    def _now(self) -> _Progress:
        return self._steps[-1]

    @property
    def _question(self) -> Asked | None:
        return next((question for question in self._now.questions if question not in self._now.settled), None)

    @property
    def _has_enough(self) -> bool:
        return len(seating.players_of(self.teams)) >= seating.FEWEST_PLAYERS

    def _answered(self, agreement: Agreement | None = None, teams: Teams = (), named: bool | None = None) -> None:
        now = self._now
        questions = tuple(question for question in now.questions if question is not self._question)
        named = now.named if named is None else named
        self._steps.append(_Progress(agreement or now.agreement, now.settled, teams or now.teams, named, questions))

    def _first_answers(self) -> list[Option]:
        language, collecting = self._language, bool(self.teams)
        counts = [
            replace(option(language, Command.PLAYERS, count, main=not collecting), offered=offered, label=str(count))
            for count in range(1, _LARGEST_COUNT_HEARD + 1)
            for offered in [seating.FEWEST_PLAYERS <= count <= seating.MOST_PLAYERS and not collecting]
        ]
        everyone = self._lines.line("setup_everyone")
        done = [replace(option(language, Command.READY, main=True), label=everyone)] if self._has_enough else []
        again = option(language, Command.SAME_AS_LAST_TIME, main=not collecting, offered=self._last is not None)
        return [*done, *counts, again, option(language, Command.NAMES, offered=False)]

    def _later_answers(self, question: Asked) -> list[Option]:
        answers = [option(self._language, command, main=True) for command in _ANSWERS[question]]
        if len(self._now.questions) < len(Asked) - 1:
            return answers
        return [*answers, *self._splits(), option(self._language, Command.NAMES, offered=False)]

    def _splits(self) -> list[Option]:
        counts = seating.team_counts(len(seating.players_of(self.teams)))
        return [option(self._language, Command.TEAMS, count) for count in counts if count != len(self.teams)]

    def _count_off(self, players: int) -> list[str]:
        if not seating.FEWEST_PLAYERS <= players <= seating.MOST_PLAYERS:
            return [self._lines.line("bad_count")]
        if self._now.named and players == len(seating.players_of(self.teams)):
            self._answered()
        else:
            self._answered(teams=self._numbered(players, seating.usual_team_count(players)), named=False)
        return self._read_back()

    def _split(self, count: int) -> list[str]:
        players = self._in_order()
        if self._now.named:
            teams = seating.deal_teams(players, team_names(self._language), count)
        else:
            teams = self._numbered(len(players), count)
        self._steps[-1] = replace(self._now, teams=teams)
        return self._teams_in_words()

    def _take_names(self, names: Sequence[str]) -> list[str]:
        """Three or more in one breath are the whole party. Fewer are added to it."""
        now, collecting = self._now, self._question is Asked.PLAYERS
        if not names:
            raise seating.Refused(seating.Refusal.UNCLEAR, "nobody is named")
        present = self._in_order() if now.named else []
        repeated = {name.casefold() for name in names} & {name.casefold() for name in present}
        whole = len(names) >= seating.FEWEST_PLAYERS
        if not collecting and not whole and (numbered := self._unnamed()):
            return [
                line
                for old, new in zip(numbered, names, strict=False)
                for line in self.change(Intent(Command.RENAME, players=(old,), names=(new,)))
            ]
        if not collecting and not whole:
            return self.change(Intent(Command.JOIN, names=tuple(names)))
        everybody = names if whole and (repeated or not present) else [*present, *names]
        teams = reseating.joined(self._language, (), tuple(everybody))
        if collecting and whole:
            self._answered(teams=teams, named=True)
        else:
            self._steps.append(replace(now, teams=teams, named=True))
        return self._read_back() if whole else [self._so_far()]

    def _as_last_time(self) -> list[str]:
        if not self._last:
            return [self._lines.line("setup_no_last_time")]
        given = {field: getattr(self.agreement, field) for field in self._now.settled}
        agreement = replace(self._last.agreement, **given)
        self._steps.append(replace(self._now, teams=self._last.teams, agreement=agreement, questions=()))
        limit = [limit_line(self._lines, agreement.minutes)] if agreement.minutes and "minutes" not in given else []
        return [self._lines.line("setup_as_last_time"), *team_lines(self._lines, self.teams), *limit]

    def _numbered(self, players: int, count: int) -> Teams:
        names = list(self._language.data["names"].items())
        if players == seating.FEWEST_PLAYERS:
            return seating.each_alone([member for _, member in names[:players]])
        return tuple(
            Team(name, tuple(f"{member} {n + 1}" for n in range(len(range(index, players, count)))))
            for index, (name, member) in enumerate(names[:count])
        )

    def _unnamed(self) -> list[str]:
        members = self._language.data["names"].values()
        return [player for player in seating.players_of(self.teams) if player.rstrip(" 0123456789") in members]

    def _in_order(self) -> list[str]:
        """The players as they came, which dealing them round into teams has kept."""
        return [name for row in zip_longest(*(team.players for team in self.teams)) for name in row if name]

    def _so_far(self) -> str:
        return self._lines.line("setup_names_so_far", names=self._lines.listing(self._in_order()))

    def _read_back(self) -> list[str]:
        said = self._teams_in_words()
        if self._now.named:
            said += self._narrator.once("setup_mend")
        if splits := self._splits():
            said.append(self._lines.line("other_teams", choices=self._narrator.choices(splits)))
        return said

    def _teams_in_words(self) -> list[str]:
        lines = self._lines
        if self._now.named:
            return team_lines(lines, self.teams)
        if seating.play_alone(self.teams):
            return [lines.line("formed_alone", names=lines.listing([team.name for team in self.teams]))]
        sizes = [
            lines.line("formed_team", team=team.name, players=lines.count("players", len(team.players)))
            for team in self.teams
        ]
        return [lines.line("formed_teams", teams=lines.listing(sizes))]
