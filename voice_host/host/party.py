"""Who plays, and what they have agreed: the opening, the set-up, changes between turns, and the parting."""

from collections.abc import Callable, Sequence

from voice_host.game.changes import latest
from voice_host.game.machine import Turns
from voice_host.game.pieces import Agreement, State, Team
from voice_host.game.rules import Game, new_game
from voice_host.game.teams import Refused
from voice_host.host.change_lines import limit_line, refusal_line
from voice_host.host.changing import CHANGES, OF_THE_END, OF_THE_PAWNS, Changes
from voice_host.host.ending import Ending
from voice_host.host.narrator import Narrator
from voice_host.host.plan import Plan, decks_for
from voice_host.host.responses import Continued, Handler, Moved, Question, Reply, Response
from voice_host.host.saving import Saving
from voice_host.host.setup import Setup
from voice_host.messages import events
from voice_host.messages.intents import Command, Intent
from voice_host.storage.records import StoredGame
from voice_host.words.commands import Option, option

_TIME_TO_GO_ON = 15.0
_GOING_ON = (Command.YES, Command.RESUME)


class Party:
    def __init__(self, plan: Plan, turns: Turns, narrator: Narrator, saving: Saving) -> None:
        self._plan, self._turns, self._narrator, self._saving = plan, turns, narrator, saving
        last = None if plan.teams or plan.resumed else plan.offered or saving.journal.last()
        self.setup = Setup(narrator, plan.agreement, plan.settled, last.game if last else None)
        self.ending = Ending(turns, narrator.lines)
        self._changes = Changes(turns, narrator.lines, saving, self._begin_anew)
        self.forms_asked = 0
        self._newcomers: list[events.Joined] = []  # from phones; they wait until the teams can change
        self.handlers: dict[Command, Handler] = {
            **dict.fromkeys(CHANGES, self._change),
            Command.OPEN_FORM: self._open_form,
            Command.PLAY_AGAIN: self._play_again,
        }
        saving.journal.choose(plan.language.code, plan.cards)

    @property
    def teams(self) -> tuple[Team, ...]:
        return self.setup.teams if self._in_setup else self._turns.game.teams

    @property
    def agreement(self) -> Agreement:
        return self.setup.agreement if self._in_setup else self._turns.game.agreement

    @property
    def seconds_left(self) -> float | None:
        return (self.agreement.minutes and 60 * self.agreement.minutes) if self._in_setup else self._game.seconds_left

    @property
    def last_lap(self) -> bool:
        return not self._in_setup and self._game.last_lap

    @property
    def tally(self) -> tuple[int, ...]:
        return () if self._in_setup else self.ending.tally

    @property
    def renamed(self) -> tuple[tuple[str, str], ...]:
        return self._changes.renamed

    # The opening

    def open(self) -> Response:
        plan, narrator, welcome = self._plan, self._narrator, self._narrator.line("welcome")
        if plan.resumed:
            return self._take_up(plan.resumed)
        if plan.teams:
            self._turns.begin(new_game(plan.teams, plan.board, plan.agreement))
        if offered := plan.offered:
            return Question(
                [welcome, narrator.line("offer_game", standing=narrator.standing(offered.game))],
                [
                    *(option(plan.language, each, offered=False) for each in (Command.RESUME, Command.PLAY_AGAIN)),
                    *(option(plan.language, each, main=True) for each in (Command.YES, Command.NO)),
                ],
                lambda intent: self._take_up(offered) if intent.command in _GOING_ON else self._decline(),
                self._decline,
                limit=_TIME_TO_GO_ON if plan.teams else None,
            )
        return self._begin_as_planned(welcome) if plan.teams else Moved([welcome])

    def setup_prompt(self) -> list[str]:
        return self.setup.ask()

    def setup_reminder(self) -> list[str]:
        """For a question with too many answers to list."""
        return [*self.setup.ask(), self._narrator.line("bad_count")]

    def setup_options(self) -> list[Option]:
        return [*self.setup.options(), option(self._plan.language, Command.OPEN_FORM, offered=False)]

    def setup_answer(self, intent: Intent) -> Response | None:
        """Takes whatever fits `setup_options`."""
        if intent.command is Command.OPEN_FORM:
            return self._open_form(intent)
        return self._unless_refused(lambda: self._after_answer(self.setup.answer(intent)))

    # Changes

    def change_options(self) -> list[Option]:
        """With a card out, only the game's end can be changed. The rest is understood, to be put off."""
        language, free = self._plan.language, self._turns.between_turns
        offered = {Command.OPEN_FORM: free, Command.LAST_ROUND: free and not (self.last_lap or self._game.winners)}
        in_break = free and self._turns.state is State.PAUSED and latest(self._game) is not None
        return [option(language, Command.UNDO)] * in_break + [
            option(language, command, needs_host=True, offered=offered.get(command, False))
            for command in (*CHANGES, Command.OPEN_FORM)
        ]

    def take(self, event: events.Event) -> Response | None:
        match event:
            case events.AccessChanged(access, phones):
                self._saving.journal.keep_access(access, phones=phones)
            case events.SetUp() if self._turns.state is State.SETUP:
                return self._unless_refused(lambda: self._after_answer(self.setup.fill_in(event)))
            case events.SetUp() if self._turns.between_turns:
                return self._unless_refused(lambda: self._changes.fill_in(event))
            case events.SetUp():
                return Reply([self._narrator.line("change_held")])
            case events.Changed(intent) if intent.command in CHANGES:
                return self._change(intent)
            case events.Joined(player, team) if self._in_setup or (self._may_admit and self._game.alone):
                return self._change(Intent(Command.JOIN, team=team, names=(player,)))
            case events.Joined():
                self._newcomers.append(event)
                if said := self._admit():
                    return Reply(said, waits=True)
        return None

    def undo(self) -> Response | None:
        """None leaves it to the card or the ruling."""
        if self._turns.state is State.SETUP:
            return Moved(self.setup.back())
        return self._changes.undo()

    # Time

    def time_passes(self, seconds: float) -> list[str]:
        """Of play: pauses, the set-up and the finish do not count. Gives what to say once the host is quiet."""
        if not self._saving.has_begun:
            return []
        self.ending.time_passes(seconds)
        said = [*self._admit(), *(self.ending.time_is_up() if self._turns.state is State.CHOOSING_DECK else [])]
        if said:
            self._saving.store()
        return said

    def time_left(self) -> list[str]:
        return [] if self._in_setup else self.ending.time_left()

    def news(self) -> list[str]:
        """Said after a ruling, and before the game is stored."""
        return [*self._admit(), *self.ending.after_a_turn()]

    # The parting

    def farewell(self) -> list[str]:
        line = self._narrator.line
        under_way = self._saving.has_begun and (self._game.rounds_played or any(self._game.positions))
        if not under_way or self._game.winners:
            return [line("goodbye")]
        kept = [] if self._saving.journal.failing else [line("party_kept")]
        return [self.ending.leader(), *self._narrator.recap(self._game), *kept, line("goodbye")]

    @property
    def _game(self) -> Game:
        return self._turns.game

    @property
    def _in_setup(self) -> bool:
        return self._turns.phase is State.SETUP

    @property
    def _may_admit(self) -> bool:
        return self._turns.between_turns and self._saving.has_begun and not self._changes.asking

    def _unless_refused(self, attempt: Callable[[], Response]) -> Response:
        try:
            return attempt()
        except Refused as refused:
            return Reply([refusal_line(self._narrator.lines, refused)])

    def _change(self, intent: Intent) -> Response:
        if self._in_setup and intent.command in (*OF_THE_PAWNS, Command.LAST_ROUND):
            return Reply([self._narrator.line("no_game_yet")])
        if self._in_setup:
            return self._unless_refused(lambda: self._after_answer(self.setup.change(intent)))
        if self._turns.between_turns or intent.command in OF_THE_END:
            return self._unless_refused(lambda: self._changes.make(intent))
        return Reply([self._narrator.line("change_held")])

    def _admit(self) -> list[str]:
        """A newcomer leaves the turn as it is, so the state need not be prompted again."""
        said: list[str] = []
        while self._newcomers and self._may_admit:
            newcomer = self._newcomers.pop(0)
            if self._game.alone:
                said.append(self._narrator.line("change_join_later", player=newcomer.player))
            else:
                response = self._change(Intent(Command.JOIN, team=newcomer.team, names=(newcomer.player,)))
                assert isinstance(response, Moved | Reply)
                said += response.lines
                self._saving.store()
        return said

    def _open_form(self, intent: Intent) -> Response:
        if not (self._in_setup or self._turns.between_turns):
            return Reply([self._narrator.line("change_held")])
        self.forms_asked += 1
        return Reply([self._narrator.line("change_form")])

    def _decline(self) -> Response:
        return self._begin_as_planned() if self._plan.teams else Continued()

    def _begin_as_planned(self, *lead: str) -> Moved:
        minutes = self._plan.agreement.minutes
        return self._begun([*lead, *([limit_line(self._narrator.lines, minutes)] if minutes else [])])

    def _begun(self, lead: Sequence[str], *, paper: bool = True) -> Moved:
        said = [*self.ending.begin(self._saving.journal.results()), *(self._narrator.once("paper") if paper else [])]
        return Moved([*lead, *said], save=True)

    def _take_up(self, stored: StoredGame) -> Response:
        turns, narrator = self._turns, self._narrator
        self._saving.journal.take_up(stored)
        self._saving.drawings = dict(stored.drawings)
        turns.decks = decks_for(self._plan.language, stored.cards, turns.decks.wear)
        turns.begin(stored.game)
        return self._begun([narrator.line("resumed_game", standing=narrator.standing(stored.game))], paper=False)

    def _after_answer(self, said: list[str]) -> Response:
        if not self.setup.done:
            return Moved(said)
        self._turns.begin(new_game(self.setup.teams, self._plan.board, self.setup.agreement))
        return self._begun(said)

    def _play_again(self, intent: Intent) -> Response:
        return self._begin_anew(new_game(self._game.teams, self._game.board, self._game.agreement))

    def _begin_anew(self, game: Game) -> Moved:
        self._saving.journal.close()
        self._saving.drawings = {}
        self._turns.begin(game)
        self.ending.begin(self._saving.journal.results())  # the tally was given a moment ago, at the finish
        limit = [limit_line(self._narrator.lines, game.agreement.minutes)] if game.agreement.minutes else []
        return Moved([self._narrator.line("new_game"), *limit], save=True)
