import unicodedata

import pytest

from voice_host.cards import read_cards
from voice_host.system.errors import BadInput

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
        "---\npets:\n  - cat\n  - dog\n",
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
        ["BMW", "cat", "dog"],
        [
            "Gdy kota nie ma, myszy harcują",
            "Kto pyta, nie błądzi",
            "Raz na wozie, raz pod wozem",
            "Nie ma, nie ma, i już",
        ],
        ["Paris, Texas", "Hello, Dolly", "Monsters, Inc.", "I, Robot"],
        ["Sister - Act", "cat", "dog", "Spider-Man: Homecoming"],
        ["Ann 👩\u200d💻"],
    ],
)
def test_phrases_that_only_look_like_something_else(texts, items):
    assert texts("\n".join(items)) == items


def test_accents_are_composed(texts):
    assert texts(unicodedata.normalize("NFD", "żółć\ncafé")) == ["żółć", "café"]


def test_a_header_that_may_have_been_a_phrase_is_told(texts, warnings):
    assert texts("phrase\ncat") == ["cat"]
    assert not warnings()
    assert texts("word\ncat") == ["cat"]
    assert '"word" is read as the header' in warnings()


def test_a_doubtful_reading_is_told(texts, warnings):
    assert texts("Pets:\nkot\npies\n2. wojna światowa") == ["kot", "pies", "wojna światowa"]
    heading, number = warnings().splitlines()
    assert 'line 1: warning: "Pets" is read as a heading' in heading
    assert "line 4" in number


SIX = ["cat", "dog", "polar bear", "kettle", "ladder", "lamp"]


@pytest.mark.parametrize(
    "content",
    [
        "cat, dog, polar bear, kettle, ladder, lamp",
        "cat,dog,polar bear,kettle,ladder,lamp,",
        "cat|dog|polar bear|kettle|ladder|lamp",
        "cat; dog; polar bear; kettle; ladder; lamp",
        '"cat", "dog", "polar bear", "kettle", "ladder", "lamp"',
        "cat, dog, polar bear,\nkettle, ladder, lamp",
        "cat, dog, polar bear, kettle\nladder, lamp",
        "cat,dog,polar bear,kettle\nladder,lamp",
        "cat,dog,polar bear,kettle,ladder\nlamp",
        "cat\tdog\tpolar bear\nkettle\tladder\tlamp",
        "cat,\ndog,\npolar bear,\nkettle,\nladder,\nlamp",
        "Animals: cat, dog, polar bear\nThings: kettle, ladder, lamp",
        "Animals\ncat, dog, polar bear\n\nThings\nkettle, ladder, lamp",
        "# Animals\ncat, dog, polar bear\n# Things\nkettle, ladder, lamp",
        "1. cat, 2. dog, 3. polar bear, 4. kettle, 5. ladder, 6. lamp",
        "Easy,Medium,Hard\ncat,dog,polar bear\nkettle,ladder,lamp",
    ],
)
def test_many_phrases_on_a_line(texts, content):
    assert texts(content) == SIX


@pytest.mark.parametrize("word", ["word", "act", "red", "drawing"])
@pytest.mark.parametrize("separator", [",", ", "])
def test_a_line_of_phrases_may_hold_a_word_of_the_tables(texts, word, separator):
    assert texts(separator.join([*SIX, word])) == [*SIX, word]


@pytest.mark.parametrize(
    "heading",
    ["{}\n-------", "\n{}\n=====", "=====\n{}\n=====", "[{}]", "**{}**", "== {} ==", "--- {} ---", "// {}", "\n{}"],
)
@pytest.mark.parametrize("titles", [("KITCHEN", "GARDENS"), ("Animals", "Objects")])
def test_headings_are_no_phrases(texts, heading, titles):
    assert texts("\n".join([heading.format(titles[0]), *SIX[:3], heading.format(titles[1]), *SIX[3:]])) == SIX


def test_long_titles_on_one_line(texts):
    films = ["Gone with the Wind", "Back to the Future", "Jaws", "The Silence of the Lambs", "Planet of the Apes"]
    assert texts(", ".join(films)) == films


def test_known_headings_with_a_gap_below(texts):
    assert texts("Easy\n\ncat\ndog\npolar bear\n\nHard\n\nkettle\nladder\nlamp") == SIX


def test_plain_lines_above_bullets_are_headings(texts):
    assert texts("Zoo\n- cat\n- dog\n- polar bear\nShed\n1. kettle\n2. ladder\n3. lamp") == SIX


@pytest.mark.parametrize("content", ["cat\ndog\npolar bear\n\nkettle\nladder\nlamp", "\n-----\n".join(SIX)])
def test_gaps_and_rules_alone_make_no_headings(texts, content):
    assert texts(content) == SIX


@pytest.mark.parametrize(
    "line", [b"caf\xc3\x83\xc2\xa9", b"caf\xe9", b"\xff\xfe\x01", b"d\x00g", b"???", b'"dog', b"a" * 101, b"a\tb"]
)
def test_one_garbled_line_in_a_long_list_costs_that_line(texts, warnings, line):
    good = [f"żółw {n}" for n in range(20)]
    assert texts(b"\n".join([*map(str.encode, good[:5]), line, *map(str.encode, good[5:])])) == good
    (warning,) = warnings().splitlines()
    assert "line 6: warning" in warning


def test_a_flood_of_warnings_is_cut_short(texts, warnings):
    assert len(texts("cat\n" * 200 + "???\n" * 15)) == 200
    assert warnings().splitlines()[10].endswith("5 more warnings")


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
        ("<html><p>cat", ["web page"]),
        ('export const words = [\n  "cat",\n]', ["code"]),
        ("<cards>\n<card>cat</card>\n</cards>", ["XML"]),
        ("<html><p>cat".encode("utf-16"), ["web page"]),
        ('[[cards]]\nword = "cat"', ["TOML"]),
        ('[one]\nword = "cat"\n[two]\nword = "dog"', ["TOML"]),
        ("title: Friday\ncards:\n  - word: cat\n    points: 3", ["YAML"]),
        ("name: Pets\nwords:\n- cat\n- dog", ["YAML"]),
        ("- word: cat\n- word: dog", ["YAML"]),
        ("- Tier: cat\n  Wert: 3\n- Tier: dog\n  Wert: 4", ["YAML"]),
        ("cat:\n  mode: draw\ndog:\n  mode: mime", ["YAML"]),
        ("- {word: cat, points: 3}", ["YAML"]),
        ("easy: [cat, dog]\nhard: [owl, hen]", ["YAML"]),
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
    assert "50,000" in refusal("a, " * 60_000)
    assert "600,000 cells" in refusal(("ab," * 30 + "\n") * 50_000)


def test_the_limit_on_size(texts, refusal):
    assert texts("cat".ljust(5 * 2**20, "\n")) == ["cat"]
    assert "5 MB" in refusal("cat".ljust(5 * 2**20 + 1, "\n"))
