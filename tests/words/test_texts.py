import ast
import os
import string
import subprocess
import sys
from pathlib import Path

import pytest

import voice_host
from voice_host.words.language import available, load_language
from voice_host.words.texts import VARIABLE, localised, write_in


def blanks_by_key(code):
    return {
        f"{table}.{name}": {blank for _, blank, _, _ in string.Formatter().parse(wording) if blank}
        for table, entries in load_language(code).texts.items()
        for name, wording in entries.items()
    }


def calls():
    """The key and the values of every call that names its key outright."""
    for path in Path(voice_host.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_call = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "localised"
            if is_call and isinstance(key := node.args[0], ast.Constant):
                yield key.value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("code", available())
def test_every_language_has_every_text_with_the_same_blanks(code):
    assert blanks_by_key(code) == blanks_by_key("en")


def test_every_text_that_the_code_asks_for_exists_and_gets_its_values():
    english, asked = blanks_by_key("en"), list(calls())
    assert asked
    assert [key for key, given in asked if key not in english or (None not in given and english[key] - given)] == []


def test_the_language_reaches_child_processes_and_values_stay_text(monkeypatch):
    monkeypatch.setenv(VARIABLE, "en")
    assert localised("report.to_mend", count="{0}") == "To mend: {0}."
    write_in(load_language("pl"))
    program = "from voice_host.words.texts import localised; print(localised('report.ready'))"
    child = subprocess.run([sys.executable, "-c", program], capture_output=True, env=os.environ | {"PYTHONUTF8": "1"})
    assert child.stdout.decode().strip() == "Można grać."
