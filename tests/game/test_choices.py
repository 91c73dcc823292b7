"""What a table's choices do to the board, the cards and the order of turns."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from voice_host.cards.board import standard_board
from voice_host.cards.decks import built_in
from voice_host.game.decks import OwnCard, Wish, shuffle_decks, top_card, top_phrase, worn
from voice_host.game.own_cards import card_problem, card_text
from voice_host.game.pieces import DECKS, Mode, Phrase


def decks_of(phrases):
    return shuffle_decks(phrases, (), {}, random.Random(0).shuffle)


def deal(decks, turns, deck, mode, wish):
    dealt = []
    for _ in range(turns):
        dealt.append(top_phrase(decks, deck, mode, wish))
        decks = worn(decks, [dealt[-1].phrase], played=True)
    return dealt


@pytest.mark.parametrize("modes", [*combinations(Mode, 1), *combinations(Mode, 2)])
def test_the_fields_of_a_mode_that_is_left_out_take_the_others_in_turn(modes):
    board = standard_board()
    pairs = list(zip(board.fields, board.limited_to(modes).fields, strict=True))
    assert all(old is new for old, new in pairs if old.mode in modes)
    taken = [new.mode for old, new in pairs if old.mode not in modes]
    assert set(taken) == set(modes)
    assert taken[len(modes) :] == taken[: -len(modes)]


@pytest.mark.parametrize("code", ["en", "pl"])
def test_the_built_in_cards_keep_to_the_themes_and_suit_a_child_in_every_deck_and_mode(code):
    decks = decks_of(built_in(code))
    for deck in DECKS:
        for mode in Mode:
            for_child = deal(decks, 4, deck, mode, Wish(child=True))
            assert {(each.phrase.child, each.phrase.deck, each.mode) for each in for_child} == {(True, deck, mode)}
            both = deal(decks, 4, deck, mode, Wish(themes=("animals", "food"), child=True))
            assert all(each.phrase.child and each.phrase.theme in ("animals", "food") for each in both)
            assert len(set(both)) == 4
    card = top_card(decks, 4, Wish((Mode.DESCRIBE, Mode.MIME), ("food",)))
    assert Counter((each.mode, each.phrase.theme) for each in card) == {("describe", "food"): 3, ("mime", "food"): 3}


def test_a_thin_deck_borrows_from_another_before_it_repeats_or_leaves_the_theme():
    phrases = [Phrase(f"pet {n}", theme="animals") for n in range(9)] + [Phrase("cat", theme="animals")]
    decks = decks_of([*phrases, *(Phrase(f"dish{n}", theme="food") for n in range(9))])
    assert {each.phrase for each in deal(decks, 10, 3, Mode.DRAW, Wish(themes=("animals",)))} == set(phrases)


def test_a_child_gets_other_themes_before_the_same_card_again_or_a_hard_one():
    phrases = [Phrase("drum", theme="music", child=True), Phrase("oboe", theme="music")]
    decks = decks_of([*phrases, *(Phrase(f"pet{n}", theme="animals", child=True) for n in range(9))])
    dealt = {each.phrase for each in deal(decks, 10, 3, Mode.DRAW, Wish(themes=("music",), child=True))}
    assert (len(dealt), all(phrase.child for phrase in dealt)) == (10, True)


def test_own_cards_come_soon_once_each_and_never_two_in_a_row():
    own = tuple(OwnCard(text) for text in ("Bobzilla", "the incident", "that time in Rome"))
    decks = replace(decks_of([Phrase(f"word{n}") for n in range(30)]), own=own)
    texts = [each.phrase.text for each in deal(decks, 20, 3, Mode.DRAW, Wish())]
    places = sorted(texts.index(card.text) for card in own)
    assert (len(set(texts)), places) == (20, [0, 4, 6])
    assert not any(each.phrase.text == "Bobzilla" for each in deal(decks, 9, 3, Mode.DRAW, Wish(child=True)))


@pytest.mark.parametrize(
    ("text", "written", "problem"),
    [
        ("x" * 60, 99, None),
        ("x" * 61, 0, "long"),
        ("x" * 10**6, 0, "long"),
        ("a b c d e f g h i", 0, "long"),
        (" ?! \u200b", 0, "empty"),
        ("cake", 100, "too_many"),
    ],
    ids=range(6),
)
def test_the_limits_of_own_cards(text, written, problem):
    assert card_problem(text, written) == problem


def test_an_own_card_is_one_printable_line():
    assert card_text(" z\u0307ółw\t\x1b\u202e ninja\n") == "żółw ninja"
