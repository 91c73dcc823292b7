"""A language is checked as it is loaded. Its free texts have the English ones' keys, and only keys that are read."""

import ast
import re
import shutil
import string
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import voice_host
from voice_host.messages.events import Condition, Part
from voice_host.system.errors import BadInput
from voice_host.words.denials import is_denied
from voice_host.words.language import FOLDER, available, load_language
from voice_host.words.lines import Lines
from voice_host.words.templates import compiled

SOURCE = Path(voice_host.__file__).parent
ENGLISH = load_language("en")


def free_keys(language):
    """The keys that no field names."""
    tables = {name: getattr(language, name) for name in ("plurals", "lines", "remarks", "screens", "terminal")}
    tables |= {f"texts.{name}": table for name, table in language.texts.items()}
    return {(name, key) for name, table in tables.items() for key in table}


@cache
def nodes():
    return [node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


@cache
def names_in_the_source():
    """Short strings, and the values of enums. The pages' scripts are read as plain words."""
    texts = [node.value for node in nodes() if is_text(node) and " " not in node.value]
    members = (line for node in nodes() if isinstance(node, ast.ClassDef) for line in node.body)
    texts += [ast.unparse(line.targets[0]).lower() for line in members if isinstance(line, ast.Assign)]
    texts += [path.read_text(encoding="utf-8") for kind in ("js", "html") for path in SOURCE.rglob(f"*.{kind}")]
    return frozenset(re.findall(r"\w+", " ".join(texts)))


def is_read(key, names):
    """Whether the source names it, whole or in parts, as in f"rules_{mode}"."""
    return key in names or any(
        (is_read(key[:cut], names) and f"_{key[cut + 1 :]}" in names)
        or (f"{key[:cut]}_" in names and is_read(key[cut + 1 :], names))
        or (key[:cut] in set(Part) and key[cut + 1 :] in set(Condition))
        for cut, letter in enumerate(key)
        if letter == "_"
    )


def blanks(entry):
    wordings = [entry] if isinstance(entry, str) else entry
    return {name for text in wordings for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("code", available())
def test_no_key_is_missing_or_spare(code):
    language = load_language(code)
    assert free_keys(language) == free_keys(ENGLISH)
    assert language.commands.keys() == ENGLISH.commands.keys()


@pytest.mark.parametrize("code", available())
def test_every_key_is_one_that_is_read(code):
    language = load_language(code)
    talk = language.talk
    assert [(table, key) for table, key in free_keys(language) if not is_read(key, names_in_the_source())] == []
    slots = re.findall(r"[<{:](\w+)(?=[>}:])", str([talk, language.templates, language.commands]))
    assert {*talk.lists, *talk.parts, *talk.examples} <= {*slots, *talk.counting, *language.commands}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER / "en", tmp_path / "xx")


def test_a_new_language_is_a_folder_as_editors_save_it(folder):
    for path in folder.rglob("*.toml"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    (folder / "._language.toml").write_bytes(b"\0\5\26\7")
    language = load_language(folder)
    assert (language.code, language.commands, language.grammar) == ("xx", ENGLISH.commands, ENGLISH.grammar)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("grammar.toml", "articles =", "artikles =", "grammar.artikles is an unknown key"),
        ("grammar.toml", 'lemmas = "en"', "lemmas = 5", "grammar.lemmas must be text"),
        ("grammar.toml", '["e?$", "ing"]', '["e?$"]', "grammar.verb_endings[0] must have 2 items"),
        ("language.toml", 'host = ["host"]', 'host = "host"', "host must be a list"),
        ("language.toml", "[names]", "[names", "line 5"),
        ("commands.toml", "foul =", "fowl =", "commands.fowl is no known command"),
        ("talk/common.toml", "named =", "# named =", "talk.named is missing"),
        ("talk/rulings.toml", "[templates.foul]", "[templates.foul]\nsur = []", "templates.foul.sur is an unknown key"),
        ("talk/turn.toml", "[templates.ready]", "[templates.foul]", "is given twice"),
        ("lines.toml", "[lines]", "[lines]\nodd = 1", "lines.odd must be text or a list"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(folder, file, old, new, message):
    path = folder / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(BadInput, match=f"{re.escape(str(path))}: .*{re.escape(message)}"):
        load_language(folder)


@pytest.mark.parametrize("template", ["(take|have", "take] four", "[take) four", "<chose> four"])
def test_a_broken_template_is_quoted(template):
    with pytest.raises(BadInput, match=re.escape(template)):
        compiled(ENGLISH, (template,))


@pytest.mark.parametrize(
    ("code", "sentence", "command", "denied"),
    [
        ("en", "no foul", "foul", True),
        ("en", "not that foul", "foul", True),
        ("en", "don't accept", "accept", True),
        ("en", "no, foul", "foul", False),
        ("en", "no we give up", "we give up", False),
        ("en", "nobody got it", "nobody", False),
        ("pl", "nie zaliczone", "zaliczone", True),
        ("pl", "Niezaliczone", "zaliczone", True),
        ("pl", "nie, zaliczone", "zaliczone", False),
    ],
)
def test_denials(code, sentence, command, denied):
    assert is_denied(load_language(code), sentence, command) == denied


def test_every_line_that_is_asked_for_exists_and_gets_its_values():
    calls = [node for node in nodes() if isinstance(node, ast.Call) and node.args and is_text(node.args[0])]
    asked = [call for call in calls if re.search(r"(\b|_)(line|once)$", ast.unparse(call.func))]
    assert asked
    for call in asked:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        assert None in given or blanks(ENGLISH.lines[key]) <= given, key


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("table", ["lines", "brief"])
def test_lines_fill_only_the_blanks_that_they_are_given(code, table):
    for key, entry in getattr(load_language(code), table).items():
        assert blanks(entry) <= blanks(ENGLISH.lines[key]), key


def test_polish_plurals():
    lines = Lines(load_language("pl"))
    assert [lines.count("fields", n) for n in (1, 2, 12, 22)] == ["jedno pole", "2 pola", "12 pól", "22 pola"]
    assert [lines.count("rounds", n) for n in (0, 2, 14, 23)] == ["0 rund", "dwie rundy", "14 rund", "23 rundy"]


def test_a_line_is_not_worded_the_same_twice_running_and_names_stay_text():
    lines = Lines(load_language("en"))
    said = []
    for _ in range(20):
        said.append(lines.line("phrase_was", phrase="{0.__class__}"))
        lines = lines.after(said[-1:])
    assert all(first != second and "{0.__class__}" in first for first, second in pairwise(said))
