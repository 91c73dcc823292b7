"""A list of recordings: a TSV with the columns audio, lang, kind, speaker and text."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_host.hearing.audio import RATE, Samples

_COLUMNS = ("audio", "lang", "kind", "speaker", "text")


@dataclass(frozen=True)
class Recording:
    audio: Path
    lang: str
    kind: str  # word, sentence, rir or noise; or list, for lone words with pauses between them
    speaker: str
    text: str  # speech without one serves as murmur

    @property
    def held_out(self) -> bool:
        """The head never hears these speakers and rooms, so that the decision can be fitted on them."""
        return zlib.crc32((self.speaker if self.text else self.audio.name).encode()) % 7 == 4

    def read(self) -> Samples:
        sound, rate = soundfile.read(self.audio, dtype="float32", always_2d=True)
        return np.asarray(soxr.resample(sound[:, 0].copy(), rate, RATE), dtype=np.float32)


def read_manifest(path: Path) -> list[Recording]:
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Recording(path.parent / row["audio"], *(row[name] for name in _COLUMNS[1:])) for row in rows]
