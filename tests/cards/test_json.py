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


def test_the_deepest_json_is_read(texts):
    assert texts('{"a": ' * 49 + '["cat"]' + "}" * 49) == ["cat"]


@pytest.mark.parametrize(
    "content",
    [
        '{"mode": "draw", "words": ["cat", {"word": "dog", "mode": "mime"}, {"word": "owl", "mode": "any"}]}',
        '{"draw": ["cat", {"word": "dog", "mode": "mime"}, {"word": "owl", "mode": "any"}]}',
        "phrase,mode\n# Draw\ncat,\ndog,mime\nowl,any",
    ],
)
def test_the_mode_of_a_card_comes_before_that_of_its_group(read, content):
    assert read(content) == (Phrase("cat", Mode.DRAW), Phrase("dog", Mode.MIME), Phrase("owl"))


BANNED = {"Igloo": ["ice", "cold"], "Kite": ["wind", "string"]}


@pytest.mark.parametrize(
    "value",
    [
        BANNED,
        {"cards": BANNED},
        [{name: words} for name, words in BANNED.items()],
        {name: {"avoid": words} for name, words in BANNED.items()},
        [{"name": name, "avoid": words} for name, words in BANNED.items()],
    ],
)
def test_lists_that_may_be_banned_words_are_told(texts, warnings, value):
    assert texts(json.dumps(value)) == ["ice", "cold", "wind", "string"]
    assert 'write each as {"phrase": "Igloo", "taboo": [...]}' in warnings()


@pytest.mark.parametrize(
    ("value", "phrases"),
    [
        ([{"phrase": name, "taboo": words} for name, words in BANNED.items()], ["Igloo", "Kite"]),
        ({name: {"banned": words} for name, words in BANNED.items()}, ["Igloo", "Kite"]),
        ({"categories": BANNED}, ["ice", "cold", "wind", "string"]),
        ({"animals": ["cat"], "Unit 4": ["dog"], "easy": ["owl"]}, ["cat", "dog", "owl"]),
    ],
)
def test_lists_that_leave_no_doubt(texts, warnings, value, phrases):
    assert texts(json.dumps(value)) == phrases
    assert not warnings()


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
        ("[" * 9999, "limit of 50 levels"),
        ('[{"phrase": "sofa", "also": ' + "[" * 800 + "]" * 800 + "}]", "limit of 50 levels"),
        ('{"a": ' * 51 + '"cat"' + "}" * 51, "limit of 50 levels"),
        ("[" + "{}," * 200_000 + "{}]", "limit of 200,000 lists and objects"),
        ('["cat",' + "0," * 600_000 + "0]", "600,000 values"),
        (json.dumps(["cat"] * 50_001), "limit of 50,000"),
        (json.dumps([{"word": "cat", "also": ["puss"] * 201}]), "limit of 200"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_refused(refusal, content, part):
    assert part in refusal(content)
