"""How each game of the evening begins and ends: the opening, the game's clock, the finish, and the store's word."""

import random
from collections.abc import Mapping
from dataclasses import replace

from voice_host.game import machine, rules
from voice_host.game.decks import Decks, Wear, shuffle_decks
from voice_host.game.machine import Play
from voice_host.game.pieces import Asked, Setup, State
from voice_host.game.rules import Game, new_game
from voice_host.game.tally import Result, result_of
from voice_host.game.teams import rows_of, teams_named
from voice_host.host.evening import Evening, Moment, Plan, Question, Stage
from voice_host.host.responses import asked, continued, doing, moved, saved, told
from voice_host.host.timers import Timers
from voice_host.host.troubles import noted
from voice_host.host.turn.rulings import contradictions
from voice_host.host.undo import undo
from voice_host.host.voice import narration, remarks
from voice_host.host.voice.edits import limit_lines
from voice_host.messages.effects import CloseGame, TakeUpGame
from voice_host.messages.events import Condition, Health, Part
from voice_host.messages.intents import Command, Intent
from voice_host.storage.records import CardChoice
from voice_host.words.lines import Lines

C = Command
_TIME_TO_GO_ON = 15.0


def opened(plan: Plan, wear: Mapping[str, Wear], results: tuple[Result, ...], now: float) -> Evening:
    # The screens may keep the offered game's seats, so nobody else gets one of its ids.
    empty = new_game((), plan.board, plan.agreement, plan.offered.game.last_id if plan.offered else 0)
    play = Play(replace(empty, setup=Setup(tuple(Asked), plan.settled)), _decks(plan, plan.cards, wear))
    lines = Lines(plan.language, plan.seed if plan.cards.seed is None else plan.cards.seed)
    e = Evening(plan, play, lines, Timers(now), moment=Moment(since=now), results=results, volume=plan.volume)
    if plan.resumed:
        return _taken_up(e)
    if plan.teams:
        teams = teams_named(rows_of(plan.teams), empty.new_ids())
        play = machine.begin(play, new_game(teams, plan.board, plan.agreement), play.decks)
    e = moved(e, play, e.line("welcome"))
    if not plan.offered:
        return _as_planned(e)
    answers = [e.move(C.RESUME, _taken_up, offered=False), e.move(C.PLAY_AGAIN, _as_planned, offered=False)]
    answers += [e.move(C.YES, _taken_up, main=True), e.move(C.NO, _as_planned, main=True)]
    offer = e.line("offer_game", standing=narration.standing(lines, plan.offered.game))
    return asked(e, Question([offer], answers, _as_planned, _TIME_TO_GO_ON if plan.teams else None))


def begun(e: Evening, game: Game, *lines: str) -> Evening:
    """The evening's first game."""
    e = moved(e, machine.begin(e.play, game, e.play.decks), *lines)
    return saved(told(e, *narration.wins(e), *e.lines.once("paper")))


def begun_anew(e: Evening, game: Game, *lead: str) -> Evening:
    """The tally was given a moment ago, at the finish."""
    names = remarks.challengers(e.game, game)
    said = [*lead, e.line("new_game"), *limit_lines(e.lines, game.agreement.minutes)]
    said += [e.line("rematch", teams=e.lines.listing(names))] if names else []
    e = doing(e, CloseGame())
    e = replace(e, results=(result_of(e.game), *e.results), drawings={}, remarks=(), time_untold=False)
    return saved(moved(e, machine.begin(e.play, game, e.play.decks), *said))


FINISHED = Stage(
    lambda e: [*narration.finish(e.lines, e.game), *narration.wins(e), e.line("ask_again")],
    lambda e: [
        e.move(C.PLAY_AGAIN, lambda e, _: begun_anew(e, e.game.coming), main=True),
        *contradictions(e),
        e.move(C.UNDO, undo),
    ],
    breaks=False,
)


def time_passed(e: Evening, seconds: float) -> Evening:
    """Pauses, the set-up and the finish do not count."""
    if not e.begun or e.leaving or e.state in (State.SETUP, State.PAUSED, State.FINISHED):
        return e
    game = rules.let_time_pass(e.game, seconds)
    e = replace(
        e, play=replace(e.play, game=game), time_untold=game.last_lap and (e.time_untold or not e.game.last_lap)
    )
    if e.time_untold and e.state is State.CHOOSING_DECK:
        return saved(told(replace(e, time_untold=False), e.line("party_time_is_up")))
    return e


def stored(e: Evening, condition: Condition) -> Evening:
    troubles, trouble = noted(e.troubles, Health(Part.STORE, condition), e.now)
    e = replace(e, troubles=troubles)
    if not e.leaving:
        return told(e, e.line(trouble.line)) if trouble and e.state is not State.PERFORMING else e
    if "goodbye" in e.lines.told:  # a drawing came late
        return e
    kept = ["party_kept"] * narration.is_under_way(e.game) if condition is Condition.WORKING else ["party_not_kept"]
    return told(e, *map(e.line, kept), e.line("goodbye"))


def _decks(plan: Plan, cards: CardChoice, wear: Mapping[str, Wear]) -> Decks:
    chance = random.Random(plan.seed if cards.seed is None else cards.seed)
    return shuffle_decks(cards.instead or plan.built_in, cards.added, wear, chance.shuffle)


def _as_planned(e: Evening, intent: Intent | None = None) -> Evening:
    return begun(e, e.game, *limit_lines(e.lines, e.plan.agreement.minutes)) if e.plan.teams else continued(e)


def _taken_up(e: Evening, intent: Intent | None = None) -> Evening:
    stored = e.plan.resumed or e.plan.offered
    assert stored
    game, decks = replace(stored.game, last_id=max(stored.game.last_id, e.game.last_id)), e.play.decks
    decks = decks if stored.cards == e.plan.cards else _decks(e.plan, stored.cards, decks.wear)
    e = replace(e, drawings=stored.drawings, remarks=remarks.remarks_so_far(game, max(decks.offered)))
    e = narration.brief_if_due(doing(e, TakeUpGame()), game)
    e = moved(e, machine.begin(e.play, game, decks), e.line("resumed_game", standing=narration.standing(e.lines, game)))
    under_way = game.seconds_played or game.last_lap
    said = [] if game.winners else [*narration.wins(e), *(narration.time_left(e.lines, game) if under_way else [])]
    return saved(told(e, *said))
