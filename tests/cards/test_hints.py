import json

import pytest

from voice_host.game.pieces import Mode, Phrase

PAIRS = [("kettle", "czajnik"), ("yo-yo", "jojo"), ("look after sth", "opiekować się, dbać"), ("to sneeze", "kichać")]
HINTED = tuple(Phrase(text, hint=hint) for text, hint in PAIRS)


def lines(form):
    return "".join(form.format(*pair, n=n) + "\n" for n, pair in enumerate(PAIRS, 1))


@pytest.mark.parametrize("divider", [" - ", " – ", "—", " = ", "=", " -> ", "- ", " -", ": ", " | ", "\t", ";"])
@pytest.mark.parametrize("title", ["", "Unit 4\n\n", "Lesson 2: At home\n", "# Home\n"])
def test_a_word_and_its_translation(read, divider, title):
    assert read(title + lines(f"{{}}{divider}{{}}")) == HINTED


@pytest.mark.parametrize(
    "content",
    [
        lines("{n}. {} - {}"),
        lines("- {} - {}"),
        lines('"{} - {}"'),
        "English - Polish\n" + lines("{} - {}"),
        "word - translation\n" + lines("{} - {}"),
        "Unit 4\n\n" + lines("{} - {}").replace("look", "\nUnit 5\nlook"),
        "English;Polish\n" + lines("{};{}"),
        "Słowo\tTłumaczenie\n" + lines("{}\t{}"),
        "word;polish\n" + lines("{};{}"),
        json.dumps([{"word": text, "translation": hint} for text, hint in PAIRS]),
    ],
)
def test_a_plain_glossary_needs_no_warning(read, warnings, content):
    assert read(content) == HINTED
    assert not warnings()


def test_a_title_of_any_name_is_told(read, warnings):
    assert read("Around the house\n" + lines("{} - {}")) == HINTED
    assert '"Around the house" has no hint' in warnings()


def test_a_line_may_lack_its_hint(texts):
    assert texts("owl\n" + lines("{} - {}") + "hen") == ["owl", *dict(PAIRS), "hen"]


def test_a_hint_and_a_mode(read):
    cards = (Phrase("cat", Mode.DRAW, hint="kot"), Phrase("dog", Mode.MIME, hint="pies"))
    assert read("cat - kot - draw\ndog - pies - mime") == read("phrase,mode\ncat - kot,draw\ndog - pies,mime") == cards


@pytest.mark.parametrize(
    "items",
    [
        ["yo-yo", "T-shirt", "x-ray"],
        ["Mission: Impossible", "Spider-Man: Homecoming", "Kill Bill: Volume One"],
        ["Pets - cat", "Pets - dog", "Pets - owl"],
        ["1914 - 1918", "1939 - 1945"],
        ["cat", "dog", "owl", "Chapter 11", "hen"],
    ],
)
def test_what_is_no_glossary(texts, items):
    assert texts("\n".join(items)) == items


def test_a_doubtful_dash_is_told_and_a_header_settles_it(texts, warnings):
    assert texts("cat\nping - pong\ndog") == ["cat", "ping - pong", "dog"]
    assert "is read as one phrase" in warnings()
    songs = ["Queen - Innuendo", "Abba - Waterloo"]
    assert texts("\n".join(songs)) == ["Queen", "Abba"]
    assert '"phrase;hint"' in warnings()
    assert texts("\n".join(["phrase;hint", *songs])) == songs


EXPLAINED = {"A clown": "Wears a red nose and very long shoes.", "An owl": "Sits in a tree and hoots all night."}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"Person": name, "Text": text, "Genre": "x", "Points": 1} for name, text in EXPLAINED.items()]),
        json.dumps({"cards": [{"blurb": text, "pack": "A", "who": name} for name, text in EXPLAINED.items()]}),
        json.dumps({n: {"text": text, "name": name} for n, (name, text) in enumerate(EXPLAINED.items())}),
        "Person,Text,Points\n" + "".join(f"{name},{text},1\n" for name, text in EXPLAINED.items()),
    ],
)
def test_an_explanation_is_the_hint_of_the_name_beside_it(read, content):
    assert {phrase.text: phrase.hint for phrase in read(content)} == EXPLAINED


def test_long_sayings_stay_the_phrases(texts):
    sayings = ["A bird in the hand is worth two in the bush", "Do not put all your eggs in one basket"]
    assert (
        texts(json.dumps([{"text": text, "origin": "English", "slug": f"s{len(text)}"} for text in sayings])) == sayings
    )
