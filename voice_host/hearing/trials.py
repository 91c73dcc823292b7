"""Reads the table that `voice-host judge` is given, and the sound files that it names."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_host.cards.decoding import decode
from voice_host.cards.source import Source, quote, read_bytes, tidy
from voice_host.game.pieces import Phrase
from voice_host.hearing.audio import RATE, Samples
from voice_host.words.normalising import words

_COLUMNS = ("phrase", "audio", "text", "also")
_HEADER = "the header must name the columns phrase, and audio or text, with tabs between them"


@dataclass(frozen=True)
class Trial:
    phrase: Phrase
    audio: Path | None
    text: str
    source: Source
    line: int


def read_trials(path: Path) -> list[Trial]:
    source = Source(path)
    text, _ = decode(read_bytes(source), source)
    lines = text.split("\n")
    for number, line in enumerate(lines):  # a title may stand above the header
        for delimiter in "\t;,":
            names = [_unquoted(cell).lower() for cell in line.split(delimiter)]
            if "phrase" in names and ("audio" in names or "text" in names):
                if twice := next((name for name in _COLUMNS if names.count(name) > 1), None):
                    raise source.error(f"there are two columns named {twice}", number + 1)
                rows = _rows(lines[number + 1 :], delimiter, source, number + 1)
                return [_trial(names, cells, source, at) for at, cells in rows if any(cells)]
    raise source.error(_HEADER, 1) if text.strip() else source.error(f"the file is empty; {_HEADER}")


def read_audio(trial: Trial) -> Samples:
    """The recording in mono, at the recogniser's rate."""
    import soundfile
    import soxr

    try:
        channels, rate = soundfile.read(trial.audio, dtype="float32", always_2d=True)
    except (soundfile.SoundFileError, OSError, TypeError, ValueError):
        raise trial.source.error(f"{trial.audio} is no sound file that can be read", trial.line) from None
    mono = np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1)
    mono /= max(1.0, np.abs(mono).max(initial=0))
    return np.asarray(soxr.resample(mono, rate, RATE) if rate != RATE and len(mono) else mono, dtype=np.float32)


def _rows(lines: list[str], delimiter: str, source: Source, before: int) -> list[tuple[int, list[str]]]:
    """A spreadsheet quotes a cell that holds a line break. A script writes a quote that was said just as it is."""
    tabs = delimiter == "\t"
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(before + reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        if not tabs:
            raise source.error(f"the row cannot be read ({error})", before + reader.line_num) from None
    else:
        swallowed = any("\n" in cell and "\t" in cell for _, cells in rows for cell in cells)
        if not (tabs and swallowed):
            return [(number, [tidy(cell) for cell in cells]) for number, cells in rows]
    return [(number, list(map(_unquoted, line.split("\t")))) for number, line in enumerate(lines, before + 1)]


def _unquoted(cell: str) -> str:
    cell = tidy(cell)
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _trial(names: list[str], cells: list[str], source: Source, line: int) -> Trial:
    if any(cells[len(names) :]):
        raise source.error("the row has more cells than the header", line)
    row = dict.fromkeys(_COLUMNS, "") | dict(zip(names, cells, strict=False))
    if not words(row["phrase"]):
        raise source.error("the phrase is missing", line)
    if not row["audio"] and "text" not in names:
        raise source.error("the sound file is missing", line)
    audio = _sound_file(row["audio"], source, line) if row["audio"] else None
    also = tuple(filter(None, map(str.strip, row["also"].split("|"))))
    return Trial(Phrase(row["phrase"], also=also), audio, row["text"], source, line)


def _sound_file(name: str, source: Source, line: int) -> Path:
    for spelling in (name, name.replace("\\", "/")):
        try:
            if (path := source.path.parent / spelling).is_file():
                return path
        except OSError:  # too long for a name
            break
    raise source.error(f"there is no sound file {quote(name)} (looked in {source.path.parent.absolute()})", line)
