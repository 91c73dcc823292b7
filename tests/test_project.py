"""The package as it ships, its shape, and the docs that are drawn from the code."""

import ast
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
import typer

from scripts.diagram import diagram
from tests.support.hub import MockHub
from tests.support.product import TEAMS, environment, run
from voice_host.cli import app
from voice_host.words.language import available, load_language

ROOT = Path(__file__).parents[1]
GERMAN_MODEL = """
[[model]]
name = "vosk-de"
engine = "vosk"
languages = ["de"]
repo = "somebody/vosk"
files = ["de.zip"]
bytes = 3_000
licence = "MIT"
"""


def doc(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def nodes(folder):
    return (node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in nodes("voice_host") if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("folder", "barred"), [("tests", {"benchmarks"}), ("voice_host", {"training", "torch", "benchmarks", "tests"})]
)
def test_imports_between_the_top_folders_point_one_way(folder, barred):
    imports = [node for node in nodes(folder) if isinstance(node, ast.Import | ast.ImportFrom)]
    modules = {getattr(node, "module", None) or alias.name for node in imports for alias in node.names}
    packages = {module.partition(".")[0] for module in modules}
    assert "voice_host" in packages and packages & barred == set()


def test_a_new_language_is_its_data_files_a_folder_of_cards_and_a_catalogue_entry(tmp_path):
    clone = tmp_path / "clone"
    for folder in ("voice_host", "cards"):
        shutil.copytree(ROOT / folder, clone / folder)
    languages = clone / "voice_host/words/languages"
    for path in shutil.copytree(languages / "en", languages / "de").rglob("*.toml"):
        german = path.read_text(encoding="utf-8").replace('voice = "en-us"', 'voice = "de"')
        german = german.replace('ready = ["ready"', 'ready = ["fertig"').replace("Owls = ", "Eulen = ")
        path.write_text(german, encoding="utf-8")
    (clone / "cards/de").mkdir()
    for deck, phrase in {3: "Leuchtturm", 4: "kalter Kaffee", 5: "Salz und Pfeffer"}.items():
        (clone / f"cards/de/deck{deck}.tsv").write_text(f"phrase\tmode\n{phrase}\tdraw\n")
    (clone / "models").mkdir()
    (clone / "models/catalogue.toml").write_text((ROOT / "models/catalogue.toml").read_text() + GERMAN_MODEL)

    said = "four\none\nfertig\nfertig\nkalter Kaffee\n/wait 3\n"
    played = run("--script", "--lang", "de", "--players", "A,B,C,D", "--data-dir", tmp_path, stdin=said, cwd=clone)
    assert json.loads(played.stdout.splitlines()[-1])["positions"] == {"Eulen": 4, "Foxes": 0}
    assert "kalter Kaffee" in run("history", 1, "--data-dir", tmp_path, cwd=clone).stdout
    with MockHub(tmp_path) as hub:
        env = hub.env | {"PYTHONPATH": str(clone)}  # for the child that downloads
        assert run("models", "--fetch", "--lang", "de", "--engine", "vosk", env=env, cwd=clone).returncode == 0
    assert (hub.cache / "vosk-de/am/final.mdl").exists()


def test_the_wheel_holds_every_file_and_plays_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    files = [path for path in (ROOT / "voice_host").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert [path for path in files if not (tmp_path / "site" / path.relative_to(ROOT)).exists()] == []
    for name in ("models/spotter.safetensors", "models/catalogue.toml", "cards/board.toml"):
        assert (tmp_path / "site/voice_host/data" / name).read_bytes() == (ROOT / name).read_bytes()
    done = subprocess.run(
        [sys.executable, "-m", "voice_host", "--script", "--lang", "pl", "--data-dir", "data", *TEAMS],
        cwd=tmp_path,
        input="pięć\ndwa\n".encode(),
        capture_output=True,
        env=environment({"PYTHONPATH": str(tmp_path / "site")}),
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
    usual = [ways[0] for ways in load_language(code).commands.values()]
    patterns = [r"[\w ]+".join(map(re.escape, re.split(r"\{.*?\}", words))) for words in usual]
    assert [pattern for pattern in patterns if not re.search(pattern, doc("commands.md"))] == []


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [target for target in targets if not (page.parent / target).exists()] == [], page.name
