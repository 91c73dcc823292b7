import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voice_host.cards import read_cards
from voice_host.game.pieces import Mode, Phrase
from voice_host.system.errors import BadInput

CARDS = (
    Phrase("lighthouse", Mode.DRAW, True, ("beacon", "pharos")),
    Phrase("Veni, vidi, vici", Mode.DESCRIBE),
    Phrase("3 musketeers", Mode.MIME),
    Phrase("1984"),
)
BODY = 'lighthouse,draw,yes,beacon|pharos\n"Veni, vidi, vici",describe,,\n3 musketeers,mime,no,\n1984,,,\n'
CLEAN = "phrase,mode,open,also\n" + BODY
SEMICOLONS = (
    "phrase;mode;open;also\nlighthouse;draw;yes;beacon|pharos\nVeni, vidi, vici;describe;;\n3 musketeers;mime\n1984"
)

SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "quoted sep line": '"sep=,"\n' + CLEAN,
    "capitals": CLEAN.replace("phrase,mode,open,also", "PHRASE,Mode,Open (yes/no),Also:").replace("draw", "DRAW"),
    "polish": "Hasło;Sposób;Otwarta;Synonimy\nlighthouse;Rysowanie;tak;beacon | pharos\n"
    "Veni, vidi, vici;opis słowny;;\n3 musketeers;pantomima;nie;\n1984;;FAŁSZ;\n",
    "polish without accents": CLEAN.replace("phrase,mode", "haslo,sposob"),
    "title": "Party cards, June 2024;;;\nby Ann\n\n" + SEMICOLONS,
    "empty rows": "\n,,,\n" + CLEAN.replace("\n", "\n,,,\n \n"),
    "padded": CLEAN.replace(",d", " , d").replace('"Veni', ' "Veni').replace(",mode,", " , mode , "),
    "no header": BODY,
    "no header, semicolons": SEMICOLONS.partition("\n")[2],
    "no header, tabs": SEMICOLONS.partition("\n")[2].replace(";", "\t"),
    "a title and no header": "Phrases\n" + BODY,
    "other order, other columns": "no.,also,notes,open,mode,phrase\n1,beacon|pharos,tall,x,draw,lighthouse\n"
    '2,,"a\nnote",,describe,"Veni, vidi, vici"\n3,-,,0,mime,3 musketeers\n4,,,,any,1984\n5,,,FALSE,,\n',
    "modes under another name": CLEAN.replace(",mode,", ",what to do,"),
    "an empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "the header again": CLEAN.replace("3 musk", "phrase,mode,open,also\n3 musk"),
    "whole lines in one cell": "".join('"{}"\n'.format(line.replace('"', '""')) for line in CLEAN.splitlines()),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "odd spaces": CLEAN.replace("3 m", "3\u00a0 m").replace("light", "\u200blight\u00ad").replace("mode", "mode\u00a0"),
    "a line break in a cell": CLEAN.replace("vidi, ", "vidi,\n"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_table_gives_the_same_cards_however_it_was_saved(read, content, language):
    assert read(content, language) == CARDS


@pytest.mark.parametrize("word", ["yes", "x", "X", "1", "true", "TRUE", "tak", "PRAWDA"])
def test_ways_to_mark_an_open_phrase(read, word):
    assert [phrase.open for phrase in read(f"phrase,open\ncat,{word}\ndog,\n")] == [True, False]


@pytest.mark.parametrize(
    "content",
    [
        "cat,draw\ndog,mime",
        "cat, draw\ndog, mime",
        "draw;cat\nmime;dog",
        "1,cat,draw\n2,dog,mime",
        "1.\tcat\tdraw\n2.\tdog\tmime",
        "draw,mime\ncat,dog",
        "cat - draw\ndog - mime",
        "1. cat – Rysowanie\n2. dog – pantomima",
        "cat (draw)\ndog [act out]",
        "cat: draw\ndog | mime",
        "draw: cat\nmime - dog",
        "Words to draw\n-----\ncat\n\nMime (easy)\n=====\ndog",
        "id,name,type\n1,cat,draw\n2,dog,mime",
        "Draw:\n- cat\n\n# Mime\n- dog",
        "| phrase | mode |\n|---|---|\n| cat | draw |\n| dog | mime |",
    ],
)
def test_other_ways_to_give_modes(read, content):
    assert read(content) == (Phrase("cat", Mode.DRAW), Phrase("dog", Mode.MIME))


@pytest.mark.parametrize(
    ("content", "left_out"),
    [
        ("phrase,mdoe,opne\ncat,draw,yes\ndog,mime,no\nowl,,", ['"mdoe" is read as the mode', '"opne"']),
        ("cat,pets\ndog,pets\nowl,pets", ['"pets"']),
        ("PETS;cat\nPETS;dog\nPETS;owl", ['"PETS"']),
        ("1,cat,easy,3\n2,dog,easy,3\n3,owl,hard,5", ['"easy"']),
        ("cat\tit purrs\ndog\tit barks\nowl\tit hoots", ['"it purrs"']),
        ("id,category,text,difficulty\n1,pets,cat,1\n2,pets,dog,1\n3,birds,owl,2", []),
        ("Kategoria;Zwierzak\ndom;cat\ndom;dog\nlas;owl", []),
        ("phrase,notes,theme\ncat,a,b\ndog,,\nowl,,", []),
    ],
)
def test_other_columns_are_left_out_and_named_unless_they_are_known(texts, warnings, content, left_out):
    assert texts(content) == ["cat", "dog", "owl"]
    told = warnings()
    assert bool(told) == bool(left_out)
    assert all(name in told for name in left_out)


@pytest.mark.parametrize("row", ['"dog,draw', "dog,drow", "Veni, vidi, vici,draw", ",draw"])
def test_one_wrong_row_in_a_long_table_costs_that_row(texts, warnings, row):
    assert texts(f"phrase,mode\n{row}\n" + '"cat",draw\n' * 9) == ["cat"] * 9
    assert "line 2: warning" in warnings()


@pytest.mark.parametrize(
    "content",
    [
        "phrase,theme,child,hint\ncat,Pets,yes,kot\ndog,Our street,,-",
        "Podpowiedź;Hasło;Dla dzieci?;Kategoria\nkot;cat;tak;zwierzęta\n;dog;nie;Our street",
        '[{"word": "cat", "theme": "animals", "child": true, "hint": "kot"}, {"word": "dog", "topic": "Our street"}]',
    ],
)
def test_theme_child_and_hint(read, warnings, content):
    assert read(content) == (Phrase("cat", theme="animals", child=True, hint="kot"), Phrase("dog", theme="Our street"))
    assert not warnings()


def test_an_odd_detail_costs_no_phrase(read, warnings):
    assert read(f"phrase,child,hint\ncat,Lily,{'a' * 300}") == (Phrase("cat", hint="a" * 199 + "…"),)
    assert '"Lily" in the column "child"' in warnings()


def test_what_may_be_the_title_of_a_bare_table_is_told(texts, warnings):
    assert texts("Friday\ncat,draw\ndog,mime\nowl,draw") == ["Friday", "cat", "dog", "owl"]
    assert "if it is a title" in warnings()


def test_one_open_phrase_makes_a_list_a_table(read):
    assert read("cat,,yes\ndog\nbird") == (Phrase("cat", open=True), Phrase("dog"), Phrase("bird"))


def test_a_name_of_a_column_may_be_a_phrase(read):
    assert read("hasło;opis\nkot;rysowanie") == (Phrase("hasło", Mode.DESCRIBE), Phrase("kot", Mode.DRAW))


def test_a_first_row_that_only_resembles_a_header(read):
    assert read("year;no\ncat;yes") == (Phrase("year"), Phrase("cat", open=True))


def test_a_name_of_a_mode_may_head_notes(texts):
    assert texts("hasło;opis\nkot;mruczy\npies;szczeka") == ["kot", "pies"]


def test_a_bilingual_file_gives_the_language_of_the_game(texts):
    assert [texts("phrase,hasło\ncat,kot", language) for language in ("en", "pl")] == [["cat"], ["kot"]]


def test_quotes_inside_a_cell_stay(texts):
    content = 'phrase,mode\n"Jaws" poster,draw\n12" pizza,draw\n"say ""cheese""",mime\n'
    assert texts(content) == ['"Jaws" poster', '12" pizza', 'say "cheese"']


def test_an_ordinal_in_a_table_is_no_list_number(texts):
    assert texts("hasło;sposób\n2. wojna światowa;opis\nkot;rysowanie") == ["2. wojna światowa", "kot"]


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        ("phrase,mode\ncat,draw\n\ndog,sing\n", ["line 4", '"sing"']),
        ("sep=;\r\nphrase;open\r\ncat;maybe\r\n", ["line 3", '"maybe"']),
        ('phrase,notes,mode\ncat,"a\nb",draw\ndog,,sing\n', ["line 4", '"sing"']),
        ("cat,draw\ndog,drow\n", ["line 2", '"drow"']),
        ("phrase,mode\n,draw\n", ["line 2", "no phrase"]),
        ("phrase,mode\nVeni, vidi, vici,draw\n", ["line 2", "no header"]),
        ("phrase,theme\ncat,pets\nHello, world\n", ["line 3", '"Hello, world"']),
        ("notes,mode,open\ncat,draw,\n", ["line 1", 'no "phrase" column']),
        ("mode,open,child\ndraw,yes,no\n", ["line 1", 'no "phrase" column']),
        ("phrase,mode,Phrase\ncat,draw,dog\n", ["line 1", "two phrase columns"]),
        ('phrase,mode\ncat,draw\n"dog,draw\nbird,mime\n', ["line 3", "quote"]),
        ('phrase,mode\n"dog,draw\n"bird",mime\n', ["line 2", "quote"]),
        ('phrase,mode\n"dog,draw\npizza 12",mime\n', ["line 2", "quote"]),
        ("phrase,also\ncat,puss|???\n", ["line 2", '"???"']),
        ("phrase,mode\ncat,draw\ndog;mime\n", ["line 3", "separator"]),
        ("phrase mode\ncat draw\n", ["line 1", "spaces"]),
        ("phrase,mode\n", ["no phrases"]),
    ],
)
def test_a_wrong_row_is_named(refusal, content, parts):
    message = refusal(content)
    assert all(part in message for part in parts), message


QUICK = settings(
    max_examples=80, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
WORDS = st.text("ałé7,;\"'", max_size=4).map("b{}".format)


@QUICK
@given(
    st.lists(
        st.builds(Phrase, st.lists(WORDS, min_size=1, max_size=4).map(" ".join), st.sampled_from(Mode)), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_comes_back(read, phrases, delimiter, quoting):
    file = io.StringIO()
    rows = [("phrase", "mode"), *((phrase.text, phrase.mode) for phrase in phrases)]
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert read(file.getvalue()) == tuple(phrases)


PIECES = [*b'phrase mode draw mime yes cat 1 1. - # : " , ; | sep= \xb3 \xea \xc5\x82 \xff\xfe \0'.split(), b" ", b"\t"]


@QUICK
@given(st.lists(st.sampled_from(PIECES) | st.just(b"\n"), max_size=25).map(b"".join))
def test_any_file_gives_phrases_or_one_line(save, content):
    try:
        phrases = read_cards(save(content), "en")
    except BadInput as error:
        assert str(error).isprintable()
    else:
        assert phrases
        assert all(phrase.text.split() for phrase in phrases)
