import json

import pytest

from voice_host.game.pieces import Mode, Phrase

CAT, DOG = {"en": "cat", "pl": "kot"}, {"pl": "pies", "en": "dog"}


@pytest.mark.parametrize(
    "content",
    [
        *map(
            json.dumps,
            [
                [CAT, DOG],
                {"cat": CAT, "dog": DOG},
                {"English": ["cat", "dog"], "Polski": ["kot", "pies"], "de": ["Hund"]},
                {"version": 1, "pl-PL": {"easy": ["kot", "pies"]}, "en-GB": {"easy": ["cat", "dog"]}},
                {"name": {"en": "Pets", "pl": "Zwierzaki"}, "words": [CAT, DOG]},
                [{"title": {"en": "Pets", "pl": "Zwierzaki"}, "items": [CAT, DOG]}],
                [{"id": 1, "text": each, "category": {"en": "Pets", "pl": "Dom"}} for each in (CAT, DOG)],
                [{"id": 1, "translations": each} for each in (CAT, DOG)],
                [{"key": "a", "translations": each} for each in (CAT, DOG)],
                [{"word_en": each["en"], "word_pl": each["pl"], "points": 1} for each in (CAT, DOG)],
                [{"en": {"word": each["en"]}, "pl": {"word": each["pl"]}, "points": 1} for each in (CAT, DOG)],
            ],
        ),
        "en,pl\ncat,kot\ndog,pies",
        "Polish, English\nkot, cat\npies, dog",
        "nr;Phrase (PL);Phrase (EN);de\n1;kot;cat;Katze\n2;pies;dog;Hund",
        "en:\n  - cat\n  - dog\npl:\n  - kot\n  - pies",
        "[pl]\nkot\npies\n\n[en]\ncat\ndog",
    ],
)
def test_the_language_of_the_game_is_taken(texts, content):
    assert [texts(content, code) for code in ("en", "pl")] == [["cat", "dog"], ["kot", "pies"]]


def test_every_value_of_a_card_may_be_in_several_languages(read):
    card = {
        "phrase": CAT,
        "mode": {"en": "draw", "pl": "rysowanie"},
        "also": {"en": ["puss"], "pl": ["kotek", "kicia"]},
        "hint": {"en": "purrs", "pl": "mruczy"},
    }
    assert read(json.dumps([card]), "pl") == (Phrase("kot", Mode.DRAW, also=("kotek", "kicia"), hint="mruczy"),)


@pytest.mark.parametrize("content", ['{"en": ["cat"], "de": ["Katze"]}', "en\ncat", "en,de\ncat,Katze"])
def test_a_file_without_the_language_of_the_game_is_told(texts, warnings, content):
    assert texts(content, "pl") == ["cat"]
    assert "--lang" in warnings()


@pytest.mark.parametrize("line", ["en", "EN", "en-GB", "en_US", "lang: en", "language=en", "Język: en", "# en"])
@pytest.mark.parametrize("body", ["cat\ndog", "phrase\ncat\ndog", "cat,draw\ndog,mime"])
def test_a_language_code_on_the_first_line(texts, warnings, line, body):
    assert texts(f"{line}\n{body}") == ["cat", "dog"]
    assert not warnings()


@pytest.mark.parametrize("first", ["ox", "UK", "It", "TV", "English"])
def test_a_short_first_phrase_is_no_code(texts, first):
    assert texts(f"{first}\ncat") == [first, "cat"]
