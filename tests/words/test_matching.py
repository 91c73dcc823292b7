import copy

import pytest

from voice_host.game.pieces import Phrase, Strictness
from voice_host.messages.events import Heard
from voice_host.words import forms, sounds
from voice_host.words.language import load_language
from voice_host.words.matching import Guesses
from voice_host.words.native import NativeLibrary
from voice_host.words.round_words import RoundWords


def counts(code, phrase, said, strictness="normal", also=()):
    language = load_language(code) if isinstance(code, str) else code
    return Guesses(language, Phrase(phrase, also=also), Strictness(strictness)).hear(said)


@pytest.mark.parametrize("strictness", list(Strictness))
@pytest.mark.parametrize(
    ("code", "phrase", "said"),
    [
        ("en", "lighthouse", "Is it a LIGHTHOUSE?!"),
        ("en", "lighthouse", "light house"),
        ("en", "ice cream", "icecream"),
        ("en", "jack-in-the-box", "jack in the box"),
        ("en", "T-shirt", "tee shirt"),
        ("en", "Three Musketeers", "the 3 musketeers"),
        ("en", "101 Dalmatians", "one hundred and one dalmatians"),
        ("en", "1984", "nineteen eighty-four"),
        ("en", "Henry VIII", "Henry the 8th"),
        ("en", "knight", "night"),
        ("en", "flower", "flour"),
        ("en", "colour blind", "color-blind"),
        ("en", "café", "cafe"),
        ("en", "Noah's ark", "noahs arc"),
        ("en", "fish and chips", "fish & chips"),
        ("en", "Doctor Who", "Dr. Who"),
        ("en", "underwear", "under wear"),
        ("pl", "żółw", "chyba ZOLW"),
        ("pl", "morze", "może"),
        ("pl", "góra", "gura"),
        ("pl", "Trzej muszkieterowie", "3 muszkieterowie"),
        ("pl", "Jan III Sobieski", "Jan trzeci Sobieski"),
        ("pl", "samochód", "samo chód"),
    ],
)
def test_writing_never_matters(code, phrase, said, strictness):
    assert counts(code, phrase, said, strictness)


@pytest.mark.parametrize(
    ("code", "phrase", "said"),
    [
        ("en", "leaf", "leaves"),
        ("en", "mouse", "mice"),
        ("en", "swimming", "he swam"),
        ("en", "painting", "paint"),
        ("en", "building", "build"),
        ("en", "knight", "nights"),
        ("en", "lighthouse", "light houses"),
        ("en", "Pikachu", "two pikachus"),
        ("en", "Noah's ark", "the ark of Noah"),
        ("en", "Statue of Liberty", "liberty statues"),
        ("en", "brushing your teeth", "brush your tooth"),
        ("pl", "kot", "kocie"),
        ("pl", "rok", "lata"),
        ("pl", "sen", "we śnie"),
        ("pl", "żółw", "zolwiami"),
        ("pl", "Kot w butach", "buty kota"),
        ("pl", "mycie zębów", "myje zęby"),
        ("pl", "Mikołaj Kopernik", "Kopernika Mikołaja"),
        ("pl", "Gargamel", "Gargamela"),
    ],
)
def test_other_forms_and_orders_count_unless_exact(code, phrase, said):
    assert counts(code, phrase, said)
    assert not counts(code, phrase, said, "exact")


@pytest.mark.parametrize("strictness", list(Strictness))
@pytest.mark.parametrize(
    ("code", "phrase", "said"),
    [
        ("en", "cat", "category"),
        ("en", "cat", "cut"),
        ("en", "house", "lighthouse"),
        ("en", "lighthouse", "house"),
        ("en", "goat", "have a go at it"),
        ("en", "bee", "what is it"),
        ("en", "sea", "I saw it"),
        ("en", "saw", "I see"),
        ("en", "news", "something new"),
        ("en", "farm", "farmer"),
        ("en", "ring", "red"),
        ("en", "inside joke", "a joke"),
        ("en", "eye to eye", "an eye"),
        ("en", "fish and chips", "fish and"),
        ("en", "cat", ""),
        ("en", "?!", "?!"),
        ("pl", "kot", "kotlet"),
        ("pl", "piła", "pij"),
        ("pl", "koło ratunkowe", "ratunkowe"),
        ("pl", "palenie", "niepalenie"),
    ],
)
def test_what_is_no_guess(code, phrase, said, strictness):
    assert not counts(code, phrase, said, strictness)


def test_alternatives_count_only_when_loose():
    assert [counts("en", "sofa", "couches", level, ("couch",)) for level in Strictness] == [False, False, True]


@pytest.mark.parametrize(("strictness", "second"), [(Strictness.NORMAL, False), (Strictness.LOOSE, True)])
def test_only_loose_collects_words_across_utterances(strictness, second):
    words, first = RoundWords(load_language("en"), Phrase("polar bear"), strictness).after(Heard("bears", 0, 0))
    assert [first, words.after(Heard("polar", 0, 0))[1]] == ["none", "guess" if second else "none"]
    assert words.forgotten().after(Heard("polar", 0, 0))[1] == "none"


def test_forbidden_words_are_the_content_words_in_any_form():
    guesses = Guesses(load_language("en"), Phrase("Statue of Liberty"), Strictness.NORMAL)
    assert guesses.words_in("one of those statues") == ("statue",)


@pytest.fixture
def uncached():
    """A language that no cache has seen yet."""
    return lambda code: copy.copy(load_language(code))


@pytest.mark.parametrize(("code", "text"), [("en", "polar bear"), ("pl", "gospodarzu pięć")])
def test_pipers_espeak_stands_in_for_the_systems(monkeypatch, uncached, code, text):
    own = sounds.phonemes(uncached(code), text)
    monkeypatch.setattr(sounds, "_espeak", NativeLibrary("pipers_espeak"))
    assert own and sounds.phonemes(uncached(code), text) == own
    sounds._espeak.close()


def test_spelling_rules_stand_in_without_espeak(monkeypatch, uncached):
    monkeypatch.setattr(sounds, "_espeak", NativeLibrary())
    assert counts(uncached("en"), "knight", "night")
    assert counts(uncached("pl"), "morze", "może")
    assert not counts(uncached("en"), "cat", "cut")


def test_polish_forms_without_morfeusz(monkeypatch, uncached):
    monkeypatch.setattr(forms, "_dictionary", NativeLibrary())
    assert counts(uncached("pl"), "Kot w butach", "buty kota")
    assert counts(uncached("pl"), "pies", "piesek")
    assert not counts(uncached("pl"), "kot", "kotlet")
