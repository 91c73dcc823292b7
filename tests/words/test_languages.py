"""Every language file has the shape of the English one."""

import random
import string
from itertools import pairwise

import pytest

from voice_host.words.language import available, load_language
from voice_host.words.lines import Lines

ENGLISH = load_language("en").data


def keys(table):
    return {key: keys(value) if isinstance(value, dict) else None for key, value in table.items()}


def blanks(entry):
    wordings = [entry] if isinstance(entry, str) else entry
    return {frozenset(name for _, name, _, _ in string.Formatter().parse(text) if name) for text in wordings}


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("table", ["commands", "numbers", "plurals", "lines", "terminal", "demo", "doctor", "screens"])
def test_no_key_is_missing_or_spare(code, table):
    assert keys(load_language(code).data[table]) == keys(ENGLISH[table])


@pytest.mark.parametrize("code", available())
def test_lines_fill_only_the_blanks_that_they_are_given(code):
    for key, entry in load_language(code).data["lines"].items():
        assert frozenset().union(*blanks(entry)) <= frozenset().union(*blanks(ENGLISH["lines"][key])), key


def test_polish_plurals():
    lines = Lines(load_language("pl"), random.Random(0))
    assert [lines.count("fields", n) for n in (1, 2, 12, 22)] == ["jedno pole", "2 pola", "12 pól", "22 pola"]
    assert [lines.count("rounds", n) for n in (0, 2, 14, 23)] == ["0 rund", "dwie rundy", "14 rund", "23 rundy"]


def test_a_line_is_not_worded_the_same_twice_running_and_names_stay_text():
    lines = Lines(load_language("en"), random.Random(0))
    said = [lines.line("guessed", phrase="{0.__class__}") for _ in range(20)]
    assert all(first != second and "{0.__class__}" in first for first, second in pairwise(said))
