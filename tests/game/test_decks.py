import random

from hypothesis import given
from hypothesis import strategies as st

from voice_host.game import decks as dealing
from voice_host.game.decks import shuffle_decks, worn
from voice_host.game.pieces import Colour, Mode, Phrase


def top_card(decks, deck):
    return tuple(dealt.phrase for dealt in dealing.top_card(decks, deck))


def top_phrase(decks, deck, mode):
    return dealing.top_phrase(decks, deck, mode).phrase


def decks_of(phrases, added=()):
    return shuffle_decks(phrases, added, {}, random.Random(0).shuffle)


def test_a_card_has_two_different_phrases_for_each_mode():
    card = top_card(decks_of([Phrase(f"{mode}{n}", mode) for mode in Mode for n in range(5)]), 3)
    assert [phrase.mode for phrase in card] == [colour.mode for colour in Colour]
    assert len(set(card)) == 6


def test_a_short_deck_repeats_and_borrows_and_an_empty_one_is_not_offered():
    cat, joke = Phrase("cat", Mode.DRAW), Phrase("that time in Rome")
    decks = decks_of([cat, joke])
    assert decks.offered == (3, 5)
    assert top_card(decks, 3) == (cat,) * 6
    assert top_phrase(decks, 5, Mode.MIME) == joke


@given(st.lists(st.integers(0, 6), min_size=12, max_size=12))
def test_however_it_is_picked_no_phrase_comes_twice_until_all_have_come(slots):
    decks, played = decks_of([Phrase(f"word{n}") for n in range(12)]), []
    for slot in slots:
        card = top_card(decks, 3) if slot < 6 else ()
        played.append(card[slot] if card else top_phrase(decks, 3, Mode.DRAW))
        decks = worn(worn(decks, card, played=False), played[-1:], played=True)
    assert len(set(played)) == 12
    for oldest in played:
        assert top_phrase(decks, 3, Mode.MIME) == oldest
        decks = worn(decks, [oldest], played=True)


def test_a_card_that_was_seen_goes_to_the_bottom():
    decks = decks_of([Phrase(f"word{n}") for n in range(12)])
    first = top_card(decks, 3)
    assert set(first).isdisjoint(top_card(worn(decks, first, played=False), 3))


def test_added_phrases_come_early_even_after_being_passed_over():
    own = [Phrase(f"joke{n}") for n in range(3)]
    decks = decks_of([Phrase(f"word{n}") for n in range(500)], own)
    decks, played = worn(decks, top_card(decks, 3), played=False), []
    for _ in range(6):
        played.append(top_phrase(decks, 3, Mode.DRAW))
        decks = worn(decks, played[-1:], played=True)
    assert set(own) < set(played)
