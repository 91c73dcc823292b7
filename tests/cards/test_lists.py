import unicodedata

import pytest

from voice_host.cards import read_cards
from voice_host.errors import BadInput

ITEMS = ["cat", "Veni, vidi, vici", "3 musketeers", "101 Dalmatians", "1984", 'say "cheese"', "1.5 litres"]


@pytest.mark.parametrize(
    "mark",
    ["", "- ", "* ", "• ", "•\t", "\t– ", "- [ ] ", "{n}. ", "{n}) ", "({n}) ", "{n}.\t", "{n}\t", "{n} - ", "{n} "],
)
def test_bullets_and_numbers_go_and_the_phrases_stay_whole(texts, mark):
    assert texts("".join(f"{mark.format(n=n)}{item}\n" for n, item in enumerate(ITEMS, 1))) == ITEMS


@pytest.mark.parametrize(
    "content",
    [
        "1.cat\n2.dog\n3.\n",
        "a) cat\nb) dog",
        "a. cat\nb. dog",
        "-cat\n-dog",
        "• cat\n7. dog\n-\n",
        "phrase\ncat\ndog",
        "Hasło\n1. cat\n2. dog",
        "Ann's birthday\n\nHasło\ncat\ndog",
        "Kalambury na urodziny\nHasło\ncat\ndog",
        "Ann's birthday\nPhrase\ncat\ndog",
        "Ann's birthday\n\n- cat\n- dog",
        "# Pets\ncat\n-----\ndog",
        "cat;;\ndog;;\n",
        '"cat"\n"dog"\n',
        "cat\r\ndog\r\n\x1a",
    ],
)
def test_what_stands_around_a_list(texts, content):
    assert texts(content) == ["cat", "dog"]


@pytest.mark.parametrize(
    "items",
    [
        ["Veni, vidi, vici"],
        ["Hello, Dolly", "Veni, vidi, vici", "Lock, stock, barrel"],
        ["win, lose, draw", "cat", "dog"],
        ["word, sentence, story", "cat", "dog"],
        ["20,000 Leagues", "1,000 cranes"],
        ["1 penny", "2 pence"],
        ["1984", "300", "007"],
        ["*NSYNC", "-5 degrees", "#1 fan", "2001: A Space Odyssey", "E. coli", "1984."],
        ["kot", "hasło", "pies"],
        ['"Jaws" poster', '12" pizza', "„Lalka”"],
        ["cat", "cat", "Cat"],
        ["Ann 👩\u200d💻"],
    ],
)
def test_phrases_that_only_look_like_something_else(texts, items):
    assert texts("\n".join(items)) == items


def test_accents_are_composed(texts):
    assert texts(unicodedata.normalize("NFD", "żółć\ncafé")) == ["żółć", "café"]


def test_a_header_that_may_have_been_a_phrase_is_told(texts, caplog):
    assert texts("phrase\ncat") == ["cat"]
    assert not caplog.text
    assert texts("word\ncat") == ["cat"]
    assert '"word" is read as the header' in caplog.text


def test_a_doubtful_reading_is_told(texts, caplog):
    assert texts("Pets:\nkot\npies\n2. wojna światowa") == ["kot", "pies", "wojna światowa"]
    assert 'line 1: "Pets" is read as a heading' in caplog.text
    assert "line 4" in caplog.text


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        ("cat\n???\n", ["line 2", "no letter or digit"]),
        ("cat\n\x1b[31mdog\n", ["line 2", "control character"]),
        ('cat\n"dog\nbird\n', ["line 2", "never closed"]),
        ("Kot w butach\nhasło\npies\n", ["line 2", "header"]),
        ("", ["empty"]),
        ("\ufeff \n\n", ["empty"]),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", [".xls"]),
        (b"%PDF-1.7\n", ["PDF"]),
        (b"{\\rtf1\\ansi cat}", ["rich text"]),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), ["binary"]),
        ('[{"phrase": "cat"}]', ["JSON"]),
        ('# Short\nfields = ["pink"]', ["--board"]),
    ],
)
def test_what_is_no_list_is_refused(refusal, content, parts):
    message = refusal(content)
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(("name", "cause"), [("", "folder"), ("gone.txt", "no such file")])
def test_what_is_no_file_is_refused(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        read_cards(tmp_path / name, "en")


def test_the_limit_on_length(texts, refusal):
    assert texts("1. " + "ż" * 100) == ["ż" * 100]
    assert "line 2" in refusal("cat\n" + "a" * 101)


def test_the_limit_on_phrases(read, refusal):
    assert len(read("phrase\n" + "cat\n" * 50_000)) == 50_000
    assert "50,000" in refusal("cat\n" * 50_001)
    assert "50,000" in refusal("a\n" * 2_000_000)


def test_the_limit_on_size(texts, refusal):
    assert texts("cat".ljust(5 * 2**20, "\n")) == ["cat"]
    assert "5 MB" in refusal("cat".ljust(5 * 2**20 + 1, "\n"))
