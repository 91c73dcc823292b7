"""The schema of a language file: it has the English one's shape, and only keys that the program reads."""

import ast
import copy
import random
import re
import string
from fnmatch import fnmatch
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import voice_host
from voice_host.messages.events import Condition, Part
from voice_host.messages.intents import Command
from voice_host.words.language import available, load_language
from voice_host.words.lines import Lines

SOURCE = Path(voice_host.__file__).parent
ENGLISH = load_language("en").data
# Their keys are words of the language, and not names that the program knows.
OF_WORDS = ("names", "hearing.caution", "talk.misheard", "talk.short_forms", "talk.short_endings", "talk.lists.*")
# A language gives as much of these as it needs.
OPTIONAL = ("grammar.*", "talk.*", "brief.*", "cards.colours.*")


def entries(table, path=""):
    """Every key's dotted path, with its value."""
    for key, value in table.items():
        yield f"{path}{key}", value
        if isinstance(value, dict) and not any(fnmatch(f"{path}{key}", pattern) for pattern in OF_WORDS):
            yield from entries(value, f"{path}{key}.")


def shape(data):
    """The kind of value under each key that every language must have."""
    return {
        path: "table" if isinstance(value, dict) else "text" if isinstance(value, str | list) else "number"
        for path, value in entries(data)
        if not any(fnmatch(path, pattern) for pattern in OPTIONAL)
    }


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


def unknown_keys(data):
    """Those that neither the program nor one of the language's own templates asks for."""
    slots = frozenset(re.findall(r"[<{:](\w+)(?=[>}:])", str([data["talk"], data["commands"]])))
    styles = [*data["grammar"].get("number_styles", ()), *data["grammar"].get("ordinal_styles", ())]
    own = {"talk.lists": slots, "talk.examples": slots, "grammar": styles}
    fixed = {"commands": set(Command), "brief": data["lines"], "talk.parts": slots}
    return [
        path
        for path, _ in entries(data)
        for table, _, key in [path.rpartition(".")]
        if not (key in fixed[table] if table in fixed else is_read(key, names_in_the_source()))
        and key not in own.get(table, ())
    ]


def blanks(entry):
    wordings = [entry] if isinstance(entry, str) else entry
    return {name for text in wordings for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("code", available())
def test_no_key_is_missing_or_spare(code):
    assert shape(load_language(code).data) == shape(ENGLISH)


@pytest.mark.parametrize("code", available())
def test_every_key_is_one_that_is_read(code):
    assert unknown_keys(load_language(code).data) == []


@pytest.mark.parametrize(
    "table", ["lines", "brief", "commands", "talk", "talk.deck", "talk.parts", "grammar", "screens", "cards", "plurals"]
)
def test_a_mistyped_key_is_found(table):
    data = inner = copy.deepcopy(ENGLISH)
    for name in table.split("."):
        inner = inner[name]
    key = next(iter(inner))
    inner[f"{key}{key[-1]}x"] = inner.pop(key)
    assert f"{table}.{key}{key[-1]}x" in unknown_keys(data)


def test_every_line_that_is_asked_for_exists_and_gets_its_values():
    calls = [node for node in nodes() if isinstance(node, ast.Call) and node.args and is_text(node.args[0])]
    asked = [call for call in calls if re.search(r"(\b|_)(line|once)$", ast.unparse(call.func))]
    assert asked
    for call in asked:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        assert None in given or blanks(ENGLISH["lines"][key]) <= given, key


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("table", ["lines", "brief"])
def test_lines_fill_only_the_blanks_that_they_are_given(code, table):
    for key, entry in load_language(code).data[table].items():
        assert blanks(entry) <= blanks(ENGLISH["lines"][key]), key


def test_polish_plurals():
    lines = Lines(load_language("pl"), random.Random(0))
    assert [lines.count("fields", n) for n in (1, 2, 12, 22)] == ["jedno pole", "2 pola", "12 pól", "22 pola"]
    assert [lines.count("rounds", n) for n in (0, 2, 14, 23)] == ["0 rund", "dwie rundy", "14 rund", "23 rundy"]


def test_a_line_is_not_worded_the_same_twice_running_and_names_stay_text():
    lines = Lines(load_language("en"), random.Random(0))
    said = [lines.line("phrase_was", phrase="{0.__class__}") for _ in range(20)]
    assert all(first != second and "{0.__class__}" in first for first, second in pairwise(said))
