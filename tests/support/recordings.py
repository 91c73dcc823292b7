"""A folder of recordings and room sounds, in the layout that docs/benchmarks.md gives.

The tests look for human ones beside the checkout. A benchmark sets `FOLDER` before it reads anything.
"""

import csv
import random
import zlib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_host.hearing.audio import RATE
from voice_host.system.errors import BadInput

FOLDER = Path(__file__).parents[3] / "shared" / "speech"
ROOMS = ("quiet", "table")
KINDS = ("alone", "inside", "near", "wrong", "chatter")
SAID = ("alone", "inside")


@dataclass(frozen=True)
class Trial:
    lang: str
    kind: str
    phrase: str
    audio: str
    label: str

    @property
    def source(self):
        return Path(self.audio).parent.name

    @property
    def held_out(self):
        """Three recordings in five are never fitted on."""
        return zlib.crc32(self.audio.encode()) % 5 >= 2


COLUMNS = tuple(column.name for column in fields(Trial))


def trials(lang, *kinds):
    return [trial for trial in _table(FOLDER / "trials.tsv") if trial.lang == lang and trial.kind in (kinds or KINDS)]


@cache
def _table(path):
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"{path} cannot be read as UTF-8 text: {error}") from error
    rows, found = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""), []
    if missing := [name for name in COLUMNS if name not in (rows.fieldnames or ())]:
        raise BadInput(f"{path} lacks the tab-separated columns {', '.join(missing)}")
    for row in (row for row in rows if any(row[name].strip() for name in COLUMNS)):
        found.append(trial := Trial(*(row[name].strip() for name in COLUMNS)))
        if trial.kind not in KINDS:
            raise BadInput(f"{path}, line {rows.line_num}: the kind is none of {', '.join(KINDS)}")
        if not (path.parent / trial.audio).is_file():
            raise BadInput(f"{path}, line {rows.line_num}: there is no file {trial.audio!r}")
    return found


def read(name):
    try:
        sound, rate = soundfile.read(FOLDER / name, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise BadInput(str(error)) from error
    return soxr.resample(sound.mean(axis=1), rate, RATE) if rate != RATE else sound.mean(axis=1)


def responses():
    """Each from just before its direct sound."""
    return [sound[max(0, int(np.abs(sound).argmax()) - 16) :] for sound in _of_the_room(FOLDER, "rir-", False)]


def noises():
    return _of_the_room(FOLDER, "noise-", False)


def laughs():
    return _of_the_room(FOLDER, "noise-", True)


@cache
def _of_the_room(folder, prefix, laughter):
    paths = [path for path in sorted(folder.glob(f"room/{prefix}*")) if ("laughter" in path.name) == laughter]
    if not paths:
        raise BadInput(f"{folder} has no room/{prefix}{'laughter' * laughter}*")
    return [read(path) for path in paths]


def speech_power(sound):
    """Over the 20 ms frames that come within 20 dB of the loudest."""
    power = np.square(sound[: len(sound) - len(sound) % 320]).reshape(-1, 320).mean(axis=1)
    return float(power[100 * power > power.max()].mean())


def reverberated(sound, response):
    size = len(sound) + len(response)
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)[: len(sound)]


def background(length, rng):
    noise = rng.choice(noises())
    return np.resize(np.roll(noise, rng.randrange(len(noise))), length)


def at_half_scale(sound):
    return (0.5 * sound / np.abs(sound).max()).astype(np.float32)


def in_room(clip, room, seed):
    """With silence round it. A "table" echoes, and has noise 10 dB under the voice."""
    sound, rng = np.pad(clip, (RATE // 2, RATE)), random.Random(seed)
    if room == "table":
        sound = reverberated(sound, rng.choice(responses()))
        noise = background(len(sound), rng)
        sound = sound + noise * np.sqrt(speech_power(sound) / (10 * np.square(noise).mean()))
    return at_half_scale(sound)
