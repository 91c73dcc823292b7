import pytest

from voice_host.storage.settings import FILE, Settings, overridden, read_settings, remember
from voice_host.system.errors import BadInput


def test_remembering_keeps_what_people_wrote(tmp_path):
    (tmp_path / FILE).write_text('# ours\nrate = 150 # slow\nlanguage = "en"\n')
    remember(tmp_path, Settings(language="pl", microphone='Mic "2"\n'))
    assert read_settings(tmp_path) == Settings(language="pl", microphone='Mic "2"\n', rate=150)
    assert "# ours\nrate = 150 # slow\n" in (tmp_path / FILE).read_text()


def test_nobody_else_can_read_them(tmp_path):
    folder = tmp_path / "data"
    remember(folder, Settings(volume=50))
    assert [path.stat().st_mode & 0o777 for path in (folder, folder / FILE)] == [0o700, 0o600]


def test_every_line_of_a_new_file_is_valid_once_its_mark_is_taken_off(tmp_path):
    remember(tmp_path, Settings())
    lines = (tmp_path / FILE).read_text().splitlines()
    (tmp_path / FILE).write_text("\n".join(line.removeprefix("# ") for line in lines if " = " in line))
    assert None not in vars(read_settings(tmp_path)).values()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / FILE).write_bytes('language = "PL"\r\nspeaker = "Głośniki\xa0USB"\r\n'.encode(encoding))
    assert read_settings(tmp_path) == Settings(language="pl", speaker="Głośniki USB")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('langauge = "pl"', "did you mean 'language'"),
        ('language = "de"', '"en" or "pl"'),
        ("language = pl", "looks like"),
        ("volume = 0.5", "whole number"),
        ("volume = true", "whole number"),
        ("rate = 200", "overwrite"),
        ("[voice]", "a name"),
    ],
)
def test_a_wrong_entry_is_named_with_its_line(tmp_path, entry, cause):
    (tmp_path / FILE).write_text(f"# volume = 3\nrate = 150\n{entry}\n\n")
    with pytest.raises(BadInput, match=f"settings.toml, line 3: .*{cause}"):
        read_settings(tmp_path)


def test_an_empty_name_goes_back_to_the_systems_device():
    assert overridden(Settings(speaker="USB", rate=150), Settings(speaker="")) == Settings(rate=150)
