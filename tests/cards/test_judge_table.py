import numpy as np
import pytest
import soundfile

from voice_host.judge.table import MAX_SECONDS, read_audio, read_rows
from voice_host.system.errors import BadInput


def table(folder, text, encoding="utf-8"):
    (folder / "rows.tsv").write_bytes(text.encode(encoding))
    return folder / "rows.tsv"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("phrase\ttext\r\nżółw\tto żółw\r\n\r\n", "utf-8-sig"),
        ('phrase\ttext\nżółw\t"to\nżółw"\n', "utf-8"),
        ("Text\t Phrase \t\nto żółw\tżółw\t", "utf-16"),
        ('Results\n\n"phrase";"text"\n"żółw";"to żółw"\n;\n', "cp1250"),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, text, encoding):
    (row,) = read_rows(table(tmp_path, text, encoding))
    assert (row.phrase.text, row.text, row.audio) == ("żółw", "to żółw", None)


def test_stray_quotes_swallow_no_rows(tmp_path):
    rows = read_rows(table(tmp_path, 'phrase\ttext\ncat\t"a cat\ndog\ta dog"\n'))
    assert [row.phrase.text for row in rows] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("cat\tcats\n", "line 1: the header"),
        ("phrase\ttext\ttext\n", "line 1: there are two columns"),
        ("phrase\ttext\ncat\tcat\n\tdog\n", "line 3: the phrase is missing"),
        ("phrase\ttext\ncat\tcat\tdog\n", "line 2: the row has more cells"),
        ("phrase\taudio\ncat\n", "line 2: the sound file is missing"),
        ("phrase\taudio\ncat\tgone.wav\n", 'line 2: there is no sound file "gone.wav"'),
        ("phrase\taudio\ncat\trows.tsv\n", "line 2: .* is no sound file"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        [read_audio(row) for row in read_rows(table(tmp_path, text))]


def sound(folder, seconds, rate):
    soundfile.write(folder / "a.wav", np.zeros(int(seconds * rate), np.int16), rate)
    return read_audio(*read_rows(table(folder, "phrase\taudio\ncat\ta.wav\n")))


def test_the_limit_on_a_recording(tmp_path):
    assert len(sound(tmp_path, MAX_SECONDS, 4000)) == MAX_SECONDS * 16_000
    with pytest.raises(BadInput, match=r"line 2: .* limit of 10 minutes"):
        sound(tmp_path, MAX_SECONDS + 0.5, 4000)


@pytest.mark.parametrize("rate", [1, 2_000_000])
def test_an_impossible_sample_rate_is_named(tmp_path, rate):
    with pytest.raises(BadInput, match=f"{rate:,} Hz"):
        sound(tmp_path, 16_000 / rate, rate)
