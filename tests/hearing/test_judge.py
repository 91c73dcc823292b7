import json

import numpy as np
import soundfile
import soxr

from tests.support import product
from tests.support.voices import RATE, in_a_row, speak


def table(folder, text):
    (folder / "trials.tsv").write_bytes(text.encode())
    return folder / "trials.tsv"


def heard(*arguments, **options):
    done = product.run("judge", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line)["heard"] for line in done.stdout.splitlines()]


def test_text_rows_need_no_model_and_each_is_a_fresh_round(tmp_path):
    rows = [
        ("black cat", "two black cats", "", "guess"),
        ("black cat", "black", "", "none"),
        ("black cat", "cat", "", "none"),
        ("sofa", "a couch", "settee|couch", "guess"),
        ("sofa", "Except!", "", "accept"),
        ("sofa", '"foul', "", "foul"),
        ("foul", "foul", "", "guess"),
        ("sofa", "give up", "", "none"),
        ("sofa", "", "", "none"),
    ]
    file = table(tmp_path, "phrase\ttext\talso\n" + "".join("\t".join(row[:3]) + "\n" for row in rows))
    env = {"VOICE_HOST_MODELS": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    assert heard(file, "--strictness", "loose", env=env) == [row[3] for row in rows]
    assert not (tmp_path / "cache").exists()


def test_sound_files_of_any_rate_and_text_rows_come_back_in_order(tmp_path, subject_for):
    subject = subject_for("en")
    stereo = soxr.resample(in_a_row(speak("Is it a helicopter?")), RATE, 44100)
    soundfile.write(tmp_path / "guess.flac", np.stack([stereo, stereo / 2], axis=1), 44100)
    soundfile.write(tmp_path / "accept.wav", soxr.resample(in_a_row(0.5, speak("accept")), RATE, 22050), 22050)
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 8000)
    rows = "helicopter\tguess.flac\t\ncat\t\tcats\ncat\taccept.wav\t\numbrella\tguess.flac\t\nyou\tempty.wav\t\n"
    file = table(tmp_path, "phrase\taudio\ttext\n" + rows)
    assert heard(file, *subject.options) == ["guess", "guess", "accept", "none", "none"]


def test_bad_input_is_one_line_and_status_2(tmp_path):
    done = product.run("judge", table(tmp_path, "phrase\ttext\ncat\tcat\n"), "--model", tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
