"""Each state's stage, and all that can be said now: its own moves, the open question's, and those of every state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice_host.game.decks import Decks
from voice_host.game.machine import Play
from voice_host.game.pieces import Agreement, Board, Outcome, State, Teams
from voice_host.game.rules import new_game
from voice_host.host.evening import Evening, Move, Plan, Stage
from voice_host.host.party import changes, choices, games, own_cards, setup
from voice_host.host.responses import replied
from voice_host.host.timers import Timer, Timers
from voice_host.host.turn import breaks, dealing, rulings
from voice_host.host.voice import answers, narration
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Context, Option
from voice_host.words.language import Language
from voice_host.words.lines import Lines

STAGES: dict[State, Stage] = {
    State.SETUP: setup.SETUP,
    State.CHOOSING_DECK: dealing.CHOOSING_DECK,
    State.CHOOSING_PHRASE: dealing.CHOOSING_PHRASE,
    State.MEMORISING: dealing.MEMORISING,
    State.SHOWING: dealing.SHOWING,
    State.PERFORMING: rulings.PERFORMING,
    State.CONFIRMING: rulings.CONFIRMING,
    State.CLAIMING: rulings.CLAIMING,
    State.PAUSED: breaks.PAUSED,
    State.FINISHED: games.FINISHED,
}
# They leave the game, and a question of the host's, as they are.
HARMLESS = (*answers.ABOUT_THE_GAME, *answers.AT_ANY_TIME, Command.HELP, Command.LIST_THEMES, Command.RECORD)
_MOST_LISTED = 9  # fourteen numbers are no help to somebody who missed the question


def moves(e: Evening) -> list[Move]:
    """Where a wording fits two, it gives the earlier."""
    own = list(_of_the_state(e))
    if e.question and not e.question.about:
        own = [Move(replace(move.option, main=False), move.handler) for move in own]
    return [*(e.question.moves if e.question else ()), *own]


def options(e: Evening) -> list[Option]:
    return [move.option for move in moves(e)]


def context(e: Evening) -> Context:
    teams = rulings.claimants(e) if e.notes.number_asked else e.game.coming.teams
    teams = tuple(replace(team, players=()) if team.crowd else team for team in teams)
    missed = (e.play.outcome or e.notes.taken_back) is Outcome.NO_POINTS
    in_round, called = e.state is State.PERFORMING, Timer.CALL in e.timers
    return Context(tuple(options(e)), teams, in_round, called, missed, rulings.last_demonstrator(e))


def context_in(language: Language, state: State, teams: Teams = ()) -> Context:
    """What can be said on reaching a state, for those who listen with no evening."""
    plan = Plan(language, Board(()))
    play = Play(new_game(teams, plan.board, Agreement()), Decks({}, {}), state, State.CHOOSING_DECK)
    return context(Evening(plan, play, Lines(language), Timers(0.0)))


def buttons(e: Evening) -> list[Option]:
    """While the host waits for the answer to a question, no other button can be taken for one."""
    asked = [move.option for move in e.question.moves] if e.question else []
    if e.question and not e.question.about:
        return [each for each in asked if each.offered]
    return [each for each in options(e) if each.offered or each in asked]


def fitting(moves: Sequence[Move], intent: Intent) -> Move | None:
    of_no_team = intent == Intent(Command.CLAIM)
    same = (move for move in moves if move.option.command is intent.command)
    return next((move for move in same if of_no_team or move.option.value in (None, intent.value)), None)


def what_to_say(e: Evening) -> list[str]:
    """A question tells that best itself, where its answers are names or many numbers."""
    if e.question and not e.question.about:
        return [e.question.lines[-1]]
    if e.state is State.SETUP:
        return [*setup.SETUP.prompt(e), *[e.line("bad_count")] * (len(_awaited(e)) > _MOST_LISTED)]
    return [e.line("you_can_say", choices=narration.choices(e.lines, _awaited(e)))]


def reminder(e: Evening) -> list[str]:
    """Nobody has answered for a while."""
    if e.question or len(_awaited(e)) > _MOST_LISTED:
        return what_to_say(e)
    lesson = e.lines.once("teach_pause") if not e.play.round and e.game.teams else []
    return [e.line("still_there", choices=narration.choices(e.lines, _awaited(e))), *lesson]


def _of_the_state(e: Evening) -> Iterator[Move]:
    stage = STAGES[e.state]
    shared = [*breaks.pausing(e) * stage.breaks, *answers.moves(e), e.move(Command.HELP, _help), breaks.quitting(e)]
    for move in (*stage.moves(e), *shared):
        any_word_is_a_guess = e.state is State.PERFORMING and not move.option.main
        yield Move(replace(move.option, needs_host=True), move.handler) if any_word_is_a_guess else move
    if stage.changes and e.play.phase is not State.SETUP:
        yield from changes.moves(e)
    if stage.changes or e.state is State.SETUP:
        yield from (*choices.moves(e), *own_cards.moves(e))


def _awaited(e: Evening) -> list[Option]:
    return [each for each in options(e) if each.main and each.offered]


def _help(e: Evening, intent: Intent) -> Evening:
    others = [each for each in options(e) if not each.main]
    if e.question and not e.question.about:  # the state's commands would leave it unanswered
        own = [move.option for move in e.question.moves]
        others = [each for each in others if each in own or each.command in (*answers.AT_ANY_TIME, Command.HELP)]
    key = "or_after_host" if any(each.needs_host for each in others) else "or_say"
    also = e.line(key, host=e.language.host_word, choices=narration.choices(e.lines, others))
    return replied(e, *what_to_say(e), also)
