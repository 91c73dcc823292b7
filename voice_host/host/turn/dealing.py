"""A turn until the sand runs: the deck, the phrase, memorising and showing."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game import machine
from voice_host.game.machine import Play
from voice_host.game.pieces import DECKS, Colour, Need
from voice_host.host.evening import Evening, Move, Place, Stage
from voice_host.host.responses import card_put_away, moved, replied, saved
from voice_host.host.timers import Timer
from voice_host.host.turn import box, card
from voice_host.host.turn.rulings import contradictions
from voice_host.host.undo import undo
from voice_host.host.voice import narration
from voice_host.messages.intents import Command, Intent
from voice_host.words.round_words import RoundWords

C = Command


def _ask_deck(e: Evening) -> list[str]:
    lesson = e.lines.once("teach_pause") if len(e.game.rulings) >= len(e.game.teams) else []
    return [*lesson, *narration.turn(e.lines, e.game, e.play.offered)]


def _choosing_deck(e: Evening) -> Iterator[Move]:
    for deck in DECKS:
        yield e.move(C.DECK, _pick_deck, deck, main=True, offered=deck in e.play.offered)
    yield from contradictions(e)
    yield e.move(C.HINT, lambda e, _: replied(e, *narration.hint(e.lines, e.game, e.play.offered)))
    yield e.move(C.NEXT_PLAYER, _next_player)
    if not e.game.alone:
        move = e.move(C.STAND_IN, _stand_in, offered=False)
        yield Move(replace(move.option, needs_host=True), move.handler)
    yield e.move(C.UNDO, undo)


def _choosing_phrase(e: Evening) -> Iterator[Move]:
    for number in range(1, len(Colour) + 1):
        yield e.move(
            C.PHRASE, lambda e, said: _dealt(e, machine.pick_phrase(e.play, said.value or 0)), number, main=True
        )
    yield from _with_a_card(e, may_swap=True)


def _with_a_card(e: Evening, *, may_swap: bool) -> Iterator[Move]:
    if may_swap:
        yield e.move(C.NEW_CARD, _new_card, offered=not e.notes.swapped)
    yield e.move(C.UNDO, undo)
    yield from box.moves(e) if e.game.agreement.box else [e.move(C.SHOW_CARD, card.show_again)]


def _time_to_memorise(e: Evening) -> float:
    """It takes a while to find a phrase on a printed card, and to hear one."""
    agreement = e.game.agreement
    return 20.0 if agreement.listens(e.game.demonstrator.id) else 15.0 if agreement.box else 10.0


def _call_judges(e: Evening) -> list[str]:
    if e.game.agreement.box:
        return [narration.judges(e.lines, e.game, "box_judges")]
    if card.has_no_screen(e):
        return card.warning(e)
    if e.viewing.place is Place.WINDOW:
        # Where the Demonstrator had the card on a phone, nobody has been told to look away yet.
        return [narration.judges(e.lines, e.game, "judges_next" if e.viewing.looking_away else "show_judges")]
    return [narration.judges(e.lines, e.game, "judges_phones"), *card.call_back(e)]


def _ready(e: Evening, intent: Intent | None = None) -> Evening:
    return moved(e, machine.ready(e.play))


CHOOSING_DECK = Stage(_ask_deck, _choosing_deck)
CHOOSING_PHRASE = Stage(lambda e: [e.line("ask_phrase"), *card.warning(e)], _choosing_phrase)
MEMORISING = Stage(
    lambda e: box.take_card(e) if e.game.agreement.box else card.warning(e),
    lambda e: [e.move(C.READY, _ready, main=True), *_with_a_card(e, may_swap=True)],
    limit=_time_to_memorise,
    run_out=_ready,
)
SHOWING = Stage(
    _call_judges,
    lambda e: [e.move(C.READY, _ready, main=True), *_with_a_card(e, may_swap=False)],
    limit=lambda e: 5.0,
    run_out=_ready,
)


def _pick_deck(e: Evening, intent: Intent) -> Evening:
    offered = e.play.offered
    if intent.value is None or intent.value not in offered:
        return replied(e, e.line("empty_deck", decks=narration.decks(e.lines, offered)))
    return _dealt(e, machine.pick_deck(e.play, intent.value))


def _new_card(e: Evening, intent: Intent) -> Evening:
    if e.notes.swapped:
        return replied(e, e.line("no_new_card"))
    assert e.play.deck
    play = machine.pick_deck(machine.discard(e.play), e.play.deck)
    key = "new_card_not_open" if e.play.is_open and not play.is_open else "new_card"
    return _dealt(card_put_away(e, swapped=True), play, key)


def _dealt(e: Evening, play: Play, *keys: str) -> Evening:
    if round := play.round:
        agreement = play.game.agreement
        e = replace(
            e,
            notes=replace(e.notes, words=RoundWords(e.language, round.phrase, agreement.strictness)),
            lines=replace(e.lines, secret=round.phrase),
            moment=replace(e.moment, hearing=e.moment.hearing + 1),
            timers=e.timers.set(Timer.SAND, agreement.hourglass),
        )
    return saved(moved(e, play, *map(e.line, keys), *(narration.round(e.lines, play.game, round) if round else ())))


def _stand_in(e: Evening, intent: Intent) -> Evening:
    player = e.game.player(intent.players[0]) if intent.players else e.game.demonstrator
    if player.id not in e.game.playing.ids:
        return replied(e, e.line("not_in_this_team", player=player.name, team=e.game.playing.name))
    if e.game.agreement.has(player.id, Need.GUESS_ONLY):
        return replied(e, e.line("choice_guess_only", player=player.name))
    if player == e.game.demonstrator:
        return replied(e, e.line("refused_no_change"))
    return saved(moved(e, machine.pass_over(e.play, player.id)))


def _next_player(e: Evening, intent: Intent) -> Evening:
    if intent.players and e.game.demonstrator.id not in intent.players:
        return replied(e, e.line("not_up", player=e.game.player(intent.players[0]).name, up=e.game.demonstrator.name))
    play = machine.pass_over(e.play)
    if play.game.demonstrator == e.game.demonstrator and not e.game.playing.crowd:
        return replied(e, e.line("nobody_else_shows", player=e.game.demonstrator.name))
    e = card_put_away(e, swapped=e.notes.swapped and not e.game.alone)
    return saved(moved(e, play, *narration.last_lap(e.lines, play.game, time_is_up=False) * e.game.alone))
