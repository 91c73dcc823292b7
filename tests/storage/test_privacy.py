"""The data folder holds people's names."""

import stat

import pytest

from tests.support.product import TEAMS, run, script
from voice_host.storage.folder import data_folder


def open_to_others(*paths):
    return [path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


def released(folder):
    """As version 1.0.0 left it."""
    (folder / "playing").mkdir(0o755, parents=True)
    for name in ("games.sqlite", "settings.toml", "games.damaged-1.sqlite", "game-3.damaged-1.json"):
        (folder / name).touch(0o644)
    folder.chmod(0o755)
    return list(folder.iterdir())


def test_a_new_folder_is_private(tmp_path):
    script(tmp_path / "new", ["four"], *TEAMS, "--volume", 50)
    files = list((tmp_path / "new").rglob("*"))
    assert len(files) > 3 and open_to_others(tmp_path / "new", *files) == []


@pytest.mark.parametrize("given", [True, False])
def test_a_folder_from_before_is_made_private(tmp_path, monkeypatch, given):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    files = released(folder := tmp_path / "voice-host")
    assert data_folder(folder if given else None) == folder
    assert open_to_others(folder, *files) == []


def test_in_a_folder_with_other_things_only_our_files_are(tmp_path):
    files = released(folder := tmp_path / "Public")
    (folder / "holiday.jpg").touch(0o644)
    data_folder(folder)
    assert open_to_others(folder, *files, folder / "holiday.jpg") == ["Public", "holiday.jpg"]


@pytest.mark.parametrize("damaged_too", [False, True])
def test_forgetting_all_leaves_no_name_behind(tmp_path, damaged_too):
    script(tmp_path, ["four"], *TEAMS)
    whole = (tmp_path / "games.sqlite").read_bytes()
    for name in ("games.damaged-1.sqlite", "games.damaged-1.sqlite-journal", "game-2.damaged-1.json"):
        (tmp_path / name).write_bytes(whole)
    if damaged_too:
        (tmp_path / "games.sqlite").write_bytes(b"not SQLite" + whole)
    assert run("history", "--forget-all", "--yes", "--data-dir", tmp_path).returncode == 0
    assert [path.name for path in tmp_path.rglob("*") if path.is_file() and b"Foxes" in path.read_bytes()] == []
