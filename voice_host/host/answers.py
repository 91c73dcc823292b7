"""Answers to the commands that change nothing in the game."""

from collections.abc import Callable, Sequence

from voice_host.game import rules
from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.game.teams import play_alone
from voice_host.host.effects import Effect, SetVolume
from voice_host.host.narrator import Narrator
from voice_host.host.pacing import Pacing
from voice_host.host.party import Party
from voice_host.host.prompts import MOST_LISTED
from voice_host.host.responses import Handler, Reply
from voice_host.host.speech import Speech
from voice_host.host.timers import Timer, Timers
from voice_host.messages.intents import Command, Intent, Topic
from voice_host.words.commands import Option

ABOUT_THE_GAME = (Command.SCORE, Command.LEADER, Command.WHOSE_TURN, Command.DISTANCE, Command.TIME)
AT_ANY_TIME = (Command.REPEAT, Command.HELP, Command.RULES, Command.EXPLAIN, Command.LOUDER, Command.QUIETER)
UNLISTED = (Command.LEADER, Command.WHOSE_TURN, Command.DISTANCE, Command.EXPLAIN)

_VOLUME_STEP, _QUIETEST, _LOUDEST = 20, 10, 100
_OTHER_WHEN_ALONE = (Topic.OPEN_ROUND, Topic.BUMP, Topic.JUDGES)


class Answers:
    def __init__(
        self,
        turns: Turns,
        narrator: Narrator,
        party: Party,
        timers: Timers,
        speech: Speech,
        pacing: Pacing,
        options: Callable[[], Sequence[Option]],
    ) -> None:
        self._turns, self._narrator, self._party, self._timers = turns, narrator, party, timers
        self._speech, self._pacing, self._options, self._line = speech, pacing, options, narrator.line
        answers: dict[Command, Callable[[Intent], Sequence[str]]] = {
            Command.SCORE: self._about_the_game(self._score),
            Command.LEADER: self._about_the_game(self._leader),
            Command.WHOSE_TURN: self._about_the_game(self._whose_turn),
            Command.DISTANCE: self._about_the_game(self._distance),
            Command.TIME: lambda _: self._time(),
            Command.REPEAT: lambda _: self._repeat(),
            Command.HELP: lambda _: self._help(),
            Command.RULES: lambda _: self._rules(),
            Command.EXPLAIN: self._explain,
            Command.HINT: lambda _: narrator.hint(turns.game, turns.decks.offered),
            Command.CALL: lambda _: [self._line("called")],
            Command.NOT_UNDERSTOOD: lambda _: [self._line("not_understood"), *self.what_to_say()],
        }
        self.handlers = {command: _replying(answer) for command, answer in answers.items()}

    def what_to_say(self) -> list[str]:
        """A question tells that best itself, where its answers are names or many numbers."""
        awaited = [each for each in self._options() if each.main and each.offered]
        if (question := self._pacing.question) and not question.about:
            return [question.lines[-1]]
        if self._turns.state is State.SETUP:
            return self._party.setup_reminder() if len(awaited) > MOST_LISTED else self._party.setup_prompt()
        return [self._line("you_can_say", choices=self._narrator.choices(awaited))]

    def _help(self) -> list[str]:
        question, options = self._pacing.question, self._options()
        if question and not question.about:  # the state's commands would leave it unanswered
            options = [*question.options, *(each for each in options if each.command in AT_ANY_TIME)]
        return [*self.what_to_say(), self._narrator.help(options)[-1]]

    def _about_the_game(self, answer: Callable[[rules.Game], str]) -> Callable[[Intent], list[str]]:
        turns = self._turns
        return lambda _: [self._line("no_game_yet") if turns.phase is State.SETUP else answer(turns.game)]

    def _score(self, game: rules.Game) -> str:
        return f"{self._narrator.standing(game)}."

    def _leader(self, game: rules.Game) -> str:
        lines, furthest = self._narrator.lines, max(game.positions)
        if game.winners:
            return self._line("lead_won", teams=lines.listing([game.teams[team].name for team in game.winners]))
        ahead = [game.teams[team].name for team in game.leaders]
        if len(ahead) == 1:
            margin = furthest - sorted(game.positions)[-2]
            return self._line("lead_one", team=ahead[0], fields=lines.count("fields", margin))
        key = "lead_none" if furthest == rules.START else "lead_shared"
        return self._line(key, teams=lines.listing(ahead), number=furthest)

    def _whose_turn(self, game: rules.Game) -> str:
        if game.winners:
            return self._line("whose_turn_over")
        return self._line(
            "whose_turn_alone" if game.alone else "whose_turn", player=game.demonstrator, team=game.team.name
        )

    def _distance(self, game: rules.Game) -> str:
        left = [
            self._line(
                "distance_of", team=team.name, fields=self._narrator.lines.count("fields", game.board.finish - at)
            )
            for team, at in zip(game.teams, game.positions, strict=True)
        ]
        return self._leader(game) if game.winners else self._line("distance", distances=", ".join(left))

    def _time(self) -> list[str]:
        if self._turns.round:
            return [self._line("time_left", seconds=self._narrator.seconds(self._timers.left(Timer.SAND)))]
        whole = self._line("time_whole", seconds=self._narrator.seconds(self._party.agreement.hourglass))
        return [*self._party.time_left(), whole]

    def _repeat(self) -> Sequence[str]:
        if self._turns.state is State.CONFIRMING and self._turns.outcome:  # the last thing heard was a chime
            return [self._line(f"pending_{self._turns.outcome}")]
        return self._speech.last

    def _rules(self) -> list[str]:
        if self._turns.round and self._turns.state is not State.PAUSED:
            return [self._line(f"rules_{self._turns.round.mode}")]
        return self._narrator.rules(self._party.agreement.hourglass, alone=play_alone(self._party.teams))

    def _explain(self, intent: Intent) -> list[str]:
        match intent.topic:
            case None:
                return self._rules()
            case Topic.DRAW | Topic.DESCRIBE | Topic.MIME:
                return [self._line(f"rules_{intent.topic}")]
            case Topic.FOUL if self._turns.round:
                return [self._line("explain_foul_now"), self._line(f"rules_{self._turns.round.mode}")]
            case Topic.STRICTNESS if self._turns.phase is not State.SETUP:
                return [self._line("explain_strictness"), self._line(f"agreed_{self._party.agreement.strictness}")]
        alone = intent.topic in _OTHER_WHEN_ALONE and play_alone(self._party.teams)
        return [self._line(f"explain_{intent.topic}" + "_alone" * alone)]


class VolumeControl:
    def __init__(self, narrator: Narrator, emit: Callable[[Effect], None], percent: int) -> None:
        self._line, self._emit, self._percent = narrator.line, emit, percent
        self.handlers: dict[Command, Handler] = {
            Command.LOUDER: lambda _: self._turn(_VOLUME_STEP) if self._percent < _LOUDEST else self._say("loudest"),
            Command.QUIETER: lambda _: (
                self._turn(-_VOLUME_STEP) if self._percent > _QUIETEST else self._say("quietest")
            ),
        }

    def _turn(self, step: int) -> Reply:
        self._percent = max(_QUIETEST, min(self._percent + step, _LOUDEST))
        self._emit(SetVolume(self._percent))
        return self._say("volume")

    def _say(self, key: str) -> Reply:
        return Reply([self._line(key)])


def _replying(answer: Callable[[Intent], Sequence[str]]) -> Handler:
    return lambda intent: Reply(answer(intent))
