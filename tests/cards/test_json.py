import json

import pytest

from voice_host.game.pieces import Mode, Phrase

PETS = ["cat", "polar bear", "1984", "żółw", "owl"]


@pytest.mark.parametrize(
    "value",
    [
        PETS,
        ["cat", "polar bear", 1984, "", None, "żółw", "owl"],
        [PETS[:2], PETS[2:]],
        {"name": "Party", "version": 2, "words": PETS, "tags": ["fun"]},
        {"easy": PETS[:2], "hard": PETS[2:]},
        {"words": PETS[:2], "movies": PETS[2:]},
        {"categories": {"zoo": {"easy": PETS[:2], "hard": PETS[2:]}}},
        {"category": [{"name": "Zoo", "icon": "z", "items": PETS[:2]}, {"name": "Rest", "items": PETS[2:]}]},
        {"en": PETS, "pl": ["kot"]},
        {str(n): text for n, text in enumerate(PETS)},
        {f"id{n}": {"word": text} for n, text in enumerate(PETS)},
        dict.fromkeys(PETS, "a hint"),
        dict.fromkeys(PETS, 3),
        {text: {"difficulty": 1} for text in PETS},
        [{"id": 1, "word": text, "category": "Draw a pet", "taboo": ["fur"]} for text in PETS],
        [{"id": "a1", "text": text, "tags": ["zoo"]} for text in PETS],
        [{"title": text, "director": "Ann", "cast": ["Bob"], "year": 1990} for text in PETS],
        [{"Difficulty": 0, "EN_US": text} for text in PETS],
        [{"word": {"pl": "kot", "en": text}} for text in PETS],
        [{"level": "easy", "zwierzak": text} for text in PETS],
    ],
    ids=lambda value: json.dumps(value)[:50],
)
def test_the_shapes_of_published_lists(texts, value):
    assert texts(json.dumps(value, indent=2)) == PETS


@pytest.mark.parametrize(
    "content",
    [
        '{"draw": ["cat"], "Mime": ["dog"]}',
        '[{"phrase": "cat", "mode": "draw"}, {"Hasło": "dog", "Sposób": "pantomima", "open": false},]',
        '{"word": "cat", "type": "draw"}\n{"word": "dog", "type": "mime"}\n',
        '[{"name": "Draw", "words": ["cat"]}, {"mode": "mime", "words": ["dog"]}]',
        '```json\n// pets\n{"cat": {"mode": "draw"}, "dog": {"mode": "mime"}}\n```',
        '{"cat": "draw", "dog": "mime"}',
        '[["phrase", "mode"], ["cat", "draw"], ["dog", "mime"]]',
    ],
)
def test_modes(read, content):
    assert read(content) == (Phrase("cat", Mode.DRAW), Phrase("dog", Mode.MIME))


def test_what_cards_list_prints_is_read_back(read):
    line = '{"phrase": "sofa", "deck": 3, "mode": null, "open": true, "also": ["couch", "settee"]}\n'
    assert read(line * 2) == (Phrase("sofa", None, True, ("couch", "settee")),) * 2


@pytest.mark.parametrize(
    ("content", "part"),
    [
        ('[\n"cat"\n"dog"]', "line 3: this is not valid JSON"),
        ("['cat', 'dog']", "not valid JSON"),
        ('["cat", "???"]', "item 2"),
        ('{"words": []}', "no phrases"),
        ("[]", "no letter"),
        ("[" * 9999, "too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_refused(refusal, content, part):
    assert part in refusal(content)
