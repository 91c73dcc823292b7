"""The package as it ships, and the docs that are drawn from the code."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import typer

from scripts.diagram import diagram
from tests.support.product import TEAMS, environment
from voice_host.cli import app
from voice_host.words.language import available, load_language

ROOT = Path(__file__).parents[1]


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_wheel_holds_every_file_and_plays_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    files = [path for path in (ROOT / "voice_host").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert [path for path in files if not (tmp_path / "site" / path.relative_to(ROOT)).exists()] == []
    done = subprocess.run(
        [sys.executable, "-m", "voice_host", "--script", "--lang", "pl", "--data-dir", "data", *TEAMS],
        cwd=tmp_path / "site",
        input="pięć\ndwa\n".encode(),
        capture_output=True,
        env=environment(),
        check=True,
    )
    assert len(json.loads(done.stdout.splitlines()[-1])["card"]["phrase"].split()) == 3


def test_the_diagram_is_the_machines():
    assert f"```mermaid\n{diagram()}\n```" in doc("architecture.md"), "paste in what scripts/diagram.py prints"


def test_every_flag_is_listed_as_public():
    def flags(command):
        own = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        return own + [flag for each in getattr(command, "commands", {}).values() for flag in flags(each)]

    assert set(flags(typer.main.get_command(app))) - set(re.findall(r"--[\w-]+", doc("interfaces.md"))) == set()


@pytest.mark.parametrize("code", available())
def test_every_command_is_in_the_docs(code):
    usual = [ways[0] for ways in load_language(code).data["commands"].values()]
    assert [words for words in usual if words not in doc("commands.md")] == []


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [target for target in targets if not (page.parent / target).exists()] == [], page.name
