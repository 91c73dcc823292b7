"""The benchmarks' folders of recordings."""

import numpy as np
import pytest
import soundfile

from tests.support import recordings
from voice_host.hearing.audio import RATE
from voice_host.system.errors import BadInput

HEADER = "lang\tkind\tphrase\taudio\tlabel\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "FOLDER", tmp_path)
    return tmp_path


def test_a_folder_as_people_save_it_is_read(folder):
    soundfile.write(folder / "cat.wav", np.zeros((44100, 2)), 44100)
    (folder / "trials.tsv").write_text(HEADER + "en\talone\tcat\tcat.wav\tcat\n\t\t\t\t\n", "utf-8-sig", newline="\r\n")
    (trial,) = recordings.trials("en")
    assert (trial.label, recordings.read(trial.audio).shape) == ("cat", (RATE,))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("lang,kind\n", "lacks the tab-separated columns"),
        (HEADER + "en\tlone\tcat\tcat.wav\tcat\n", "line 2: the kind"),
        (HEADER + "en\talone\tcat\tcat.wav\tcat\n", "line 2: there is no file"),
    ],
)
def test_a_wrong_table_is_named(folder, table, cause):
    (folder / "trials.tsv").write_text(table)
    with pytest.raises(BadInput, match=cause):
        recordings.trials("en")
