"""How each game of the evening begins and ends: the opening, the game's clock, the finish, and the store's word."""

import random
from collections.abc import Mapping
from dataclasses import replace

from voice_host.game import machine, rules
from voice_host.game.decks import Decks, OwnCard, Wear, shuffle_decks
from voice_host.game.machine import Play
from voice_host.game.needs import with_needs_placed
from voice_host.game.pieces import Asked, Setup, State
from voice_host.game.rules import MINUTES_FOR_TWO, Game, new_game
from voice_host.game.tally import Result, result_of
from voice_host.host.evening import Evening, Moment, Plan, Question, Stage
from voice_host.host.party import choices, sizes
from voice_host.host.responses import asked, continued, doing, moved, saved, told
from voice_host.host.timers import Timers
from voice_host.host.troubles import noted
from voice_host.host.turn.rulings import contradictions
from voice_host.host.undo import undo
from voice_host.host.voice import narration, remarks
from voice_host.host.voice.edits import limit_lines
from voice_host.messages.effects import CloseGame, KeepCards, TakeUpGame
from voice_host.messages.events import Condition, Health, Part
from voice_host.messages.intents import Command, Intent
from voice_host.storage.records import CardChoice
from voice_host.words.lines import Lines

C = Command
_TIME_TO_GO_ON = 15.0


def opened(plan: Plan, wear: Mapping[str, Wear], results: tuple[Result, ...], now: float) -> Evening:
    # The screens may keep the offered game's seats, so nobody else gets one of its ids.
    empty = new_game((), plan.board, plan.agreement, plan.offered.game.last_id if plan.offered else 0)
    decks = _decks(plan, plan.cards, wear)
    decks = replace(decks, own=tuple(replace(card, since=decks.clock) for card in plan.own_cards))
    play = Play(replace(empty, setup=Setup(tuple(Asked), plan.settled)), decks)
    lines = Lines(plan.language, plan.seed if plan.cards.seed is None else plan.cards.seed)
    e = Evening(plan, play, lines, Timers(now), moment=Moment(since=now), results=results, volume=plan.volume)
    if plan.resumed:
        return _taken_up(e)
    if plan.teams:
        teams = sizes.reissued(plan.teams, empty.new_ids())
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
    game, said = choices.ready_to_play(e, game)
    if game.together:
        timed = game.agreement.minutes or "minutes" in e.game.setup.settled
        agreement = game.agreement if timed else replace(game.agreement, minutes=MINUTES_FOR_TWO)
        game = new_game(game.teams, game.board, agreement, game.last_id)
        minutes = e.lines.count("minutes", int(MINUTES_FOR_TWO))
        said += [e.line("pair_begin"), *[e.line("pair_time", minutes=minutes)] * (not timed)]
    e = moved(e, machine.begin(e.play, game, e.play.decks), *lines, *said)
    kept = [e.line("own_cards_from_before", number=len(e.play.decks.own))] * bool(e.plan.own_cards and e.play.decks.own)
    return saved(told(e, *narration.wins(e), *kept, *narration.paper(e)))


def begun_anew(e: Evening, game: Game, *lead: str) -> Evening:
    """The tally was given a moment ago, at the finish."""
    game, names = with_needs_placed(game), remarks.challengers(e.game, game)
    said = [*lead, e.line("new_game"), *limit_lines(e.lines, game.agreement.minutes)]
    said += [e.line("rematch", teams=e.lines.listing(names))] if names else []
    e = doing(e, CloseGame())
    e = replace(e, results=(result_of(e.game), *e.results), drawings={}, remarks=(), time_untold=False)
    return saved(moved(e, machine.begin(e.play, game, e.play.decks), *said))


def _result(e: Evening) -> list[str]:
    said = narration.finish_of_two(e) if e.game.together else narration.finish(e.lines, e.game)
    return [*said, *narration.wins(e), e.line("ask_again")]


FINISHED = Stage(
    _result,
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
        return saved(
            told(replace(e, time_untold=False), e.line("pair_last_card" if game.together else "party_time_is_up"))
        )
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


def _with_kept(own: tuple[OwnCard, ...], kept: tuple[OwnCard, ...]) -> tuple[OwnCard, ...]:
    """A stored game's own cards, and those that have been kept since. What was forgotten since stays so."""
    texts, kept_texts = {card.text for card in own}, {card.text for card in kept}
    staying = (replace(card, keep=card.text in kept_texts) for card in own if not card.keep or card.text in kept_texts)
    return (*staying, *(card for card in kept if card.text not in texts))


def _as_planned(e: Evening, intent: Intent | None = None) -> Evening:
    return begun(e, e.game, *limit_lines(e.lines, e.plan.agreement.minutes)) if e.plan.teams else continued(e)


def _taken_up(e: Evening, intent: Intent | None = None) -> Evening:
    stored = e.plan.resumed or e.plan.offered
    assert stored
    game, decks = replace(stored.game, last_id=max(stored.game.last_id, e.game.last_id)), e.play.decks
    decks = decks if replace(stored.cards, own=()) == e.plan.cards else _decks(e.plan, stored.cards, decks.wear)
    decks = replace(decks, own=_with_kept(stored.cards.own, e.play.decks.own))
    e = replace(e, drawings=stored.drawings, remarks=remarks.remarks_so_far(game, max(decks.offered)))
    e = narration.brief_if_due(doing(e, TakeUpGame(), KeepCards(decks.own)), game)
    e = moved(e, machine.begin(e.play, game, decks), e.line("resumed_game", standing=narration.standing(e.lines, game)))
    under_way = game.seconds_played or game.last_lap
    said = [] if game.winners else [*narration.wins(e), *(narration.time_left(e.lines, game) if under_way else [])]
    return saved(told(e, *said))
