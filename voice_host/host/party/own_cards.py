"""Phrases that people type at the table. They are no step of the game.

Phones write at any time, so "undo" takes back a card only if it was just typed on the laptop.
"""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game.decks import OwnCard
from voice_host.game.own_cards import (
    LONGEST_CARD,
    MOST_OWN_CARDS,
    MOST_WORDS_ON_CARD,
    card_problem,
    card_text,
    with_card,
)
from voice_host.game.pieces import State
from voice_host.game.teams import players_of
from voice_host.host.evening import Evening, Move, Order, Question
from voice_host.host.responses import asked, continued, doing, replied, told
from voice_host.messages.effects import KeepCards
from voice_host.messages.events import CardWritten
from voice_host.messages.intents import Command, Intent
from voice_host.words.language import Language

C = Command


def moves(e: Evening) -> Iterator[Move]:
    if e.play.phase is State.SETUP or e.play.between_turns:
        yield e.move(C.WRITE_CARDS, _explain, offered=False)
        yield e.move(C.KEEP_CARDS, _keep, offered=not all(card.keep for card in e.play.decks.own))
        yield e.move(C.FORGET_CARDS, _ask_forget, offered=bool(e.play.decks.own))


def typed(language: Language, line: str) -> CardWritten | None:
    """A line such as "card: birthday cake"."""
    word, colon, text = line.partition(":")
    return CardWritten(text) if colon and word.strip().casefold() in language.lines["own_card_words"] else None


def written(e: Evening, event: CardWritten) -> Evening:
    """While a card is out the host keeps quiet, and the screens show that it has one more."""
    cards = e.play.decks.own
    if problem := card_problem(event.text, len(cards)):
        limits = {"letters": LONGEST_CARD, "words": MOST_WORDS_ON_CARD, "cards": MOST_OWN_CARDS}
        return told(e, e.line(f"own_card_{problem}", **limits))
    name = next((player.name for player in players_of(e.game.coming.teams) if player.id == event.author), "")
    cards = with_card(cards, OwnCard(card_text(event.text), event.author, name, event.keep, e.play.decks.clock))
    before, e = e.play, replace(_with(e, cards), order=None if is_undoable(e) else e.order)
    if not (e.play.phase is State.SETUP or e.play.between_turns):
        return e
    if event.author is None:
        e = replace(e, order=Order(Intent(C.WRITE_CARDS), before, e.moment.step, e.now))
    notes = e.lines.once("own_cards_wait") if e.game.coming.agreement.box else e.lines.once("own_cards_soon")
    notes += [] if event.keep else e.lines.once("own_cards_how_to_keep")
    return told(e, e.line("own_card_added", number=len(cards)), *notes)


def is_undoable(e: Evening) -> bool:
    """Whether the last thing done was to write, keep or forget cards."""
    if not e.order or e.order.step != e.moment.step or e.order.before.decks.own == e.play.decks.own:
        return False
    return e.order.intent.command in (C.WRITE_CARDS, C.KEEP_CARDS, C.YES)


def undone(e: Evening) -> Evening:
    assert e.order
    cards = e.order.before.decks.own
    kept = sum(card.keep for card in cards)
    said = e.line("change_undone"), e.line("own_cards_now", number=len(cards), kept=kept)
    return replied(replace(_with(e, cards), order=None), *said)


def _with(e: Evening, cards: tuple[OwnCard, ...]) -> Evening:
    return doing(replace(e, play=replace(e.play, decks=replace(e.play.decks, own=cards))), KeepCards(cards))


def _explain(e: Evening, intent: Intent) -> Evening:
    return replied(replace(e, cards_asked=e.cards_asked + 1), e.line("own_cards_how"))


def _keep(e: Evening, intent: Intent) -> Evening:
    if not (cards := e.play.decks.own):
        return replied(e, e.line("own_cards_none"), e.line("own_cards_how"))
    keep = intent.value != 0
    e = _with(e, tuple(replace(card, keep=keep) for card in cards))
    return replied(e, e.line("own_cards_kept" if keep else "own_cards_not_kept"))


def _ask_forget(e: Evening, intent: Intent) -> Evening:
    if not e.play.decks.own:
        return replied(e, e.line("own_cards_none"))
    answers = [
        e.move(C.YES, lambda e, _: continued(_with(e, ()), e.line("own_cards_forgotten")), main=True),
        e.move(C.NO, lambda e, _: continued(e), main=True),
    ]
    return asked(e, Question([e.line("own_cards_ask_forget")], answers, continued))
