"""The human recordings and room sounds that lie beside the checkout, in ../shared/speech."""

import csv
import importlib.util
import random
import sys
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from tests.support.speech import FOLDER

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
        return self.audio.split("/")[1]

    @property
    def held_out(self):
        """Three recordings in five are never fitted on."""
        return zlib.crc32(self.audio.encode()) % 5 >= 2


@cache
def scorer():
    """The recordings' own scoring script, whose rooms the benchmarks share."""
    spec = importlib.util.spec_from_file_location("score", FOLDER / "score.py")
    module = importlib.util.module_from_spec(spec)
    sys.dont_write_bytecode = True
    spec.loader.exec_module(module)
    return module


@cache
def trials(lang):
    with (FOLDER / "trials.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Trial(**row) for row in rows if row["lang"] == lang]


def read(name):
    return scorer().read(FOLDER / name)


def in_room(clip, room, seed):
    return scorer().in_room(clip, room, random.Random(seed)).astype(np.float32)
