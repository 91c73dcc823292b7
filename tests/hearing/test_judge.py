import json

import numpy as np
import pytest
import soundfile
import soxr

from tests.support import phones, product
from tests.support.voices import RATE, in_a_row, speak
from voice_host.judge.table import read_rows
from voice_host.system.errors import BadInput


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


def test_phones_tell_who_guessed_and_that_the_demonstrator_slipped(tmp_path, subject_for):
    heard_by = phones.recorded(phones.taking_turns(["umbrella", "giraffe", "helicopter", "lemonade"]))
    for name, sound in zip(("laptop", "ann", "bob", "cy", "di"), heard_by, strict=True):
        soundfile.write(tmp_path / f"{name}.wav", sound, RATE)
    rows = [
        f"helicopter\tlaptop.wav\tmime\tAnn:{ann}:ann.wav|Bob:guesser:bob.wav|Cy:{cy}:cy.wav|Di:judge:di.wav\n"
        for ann, cy in (("demonstrator", "guesser"), ("judge", "demonstrator"), ("demonstrator", "judge"))
    ]
    file = table(tmp_path, "phrase\taudio\tmode\tphones\n" + "".join(rows) + "helicopter\tlaptop.wav\tmime\t\n")
    done = product.run("judge", file, *subject_for("en").options)
    answers = [(each["heard"], each.get("asked"), each["by"]) for each in map(json.loads, done.stdout.splitlines())]
    assert answers == [("guess", None, "Cy"), ("none", "foul", "Cy"), ("none", None, None), ("guess", None, None)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.wav\t\tmime\tAnn:a.wav", "must be Name:role:file"),
        ("a.wav\t\tmime\tAnn:referee:a.wav", "one of demonstrator, guesser, judge"),
        ("a.wav\t\tmime\tAnn:judge:gone.wav", 'no sound file "gone.wav"'),
        ("a.wav\t\tsing\tAnn:judge:a.wav", 'the mode "sing"'),
        ("a.wav\t\tmime\tAnn:judge:a.wav|Ann:guesser:a.wav", "the same name"),
        ("a.wav\t\tmime\tAnn:demonstrator:a.wav|Bob:demonstrator:a.wav", "two phones are the Demonstrator's"),
        ("a.wav\t\tmime\t" + "Ann:judge:a.wav|" * 17, "the limit is 16"),
        ("\tcat\tmime\tAnn:judge:a.wav", "the laptop's sound file"),
    ],
)
def test_bad_phones_are_refused_with_their_line(tmp_path, row, cause):
    (tmp_path / "a.wav").touch()
    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        read_rows(table(tmp_path, f"phrase\taudio\ttext\tmode\tphones\ncat\t{row}\n"))


def test_phones_may_be_written_loosely_and_a_mode_without_phones_is_not_read(tmp_path):
    (tmp_path / "a.wav").touch()
    text = "phrase\taudio\tMode\tPhones\ncat\ta.wav\tDraw\t Zoë : Judge : a.wav |\ncat\ta.wav\tby heart\t\n"
    lent, alone = read_rows(table(tmp_path, text))
    assert (lent.mode, [(each.name, each.role) for each in lent.phones]) == ("draw", [("Zoë", "judge")])
    assert alone.phones == ()


def test_bad_input_is_one_line_and_status_2(tmp_path):
    done = product.run("judge", table(tmp_path, "phrase\ttext\ncat\tcat\n"), "--model", tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
