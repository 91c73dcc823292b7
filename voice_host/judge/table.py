"""Reads the table that `voice-host judge` is given, and the sound files that it names."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_host.cards.source import Row, Source, decode, quote, read_bytes
from voice_host.cards.tables import RULE, SEPARATORS, cells_of, read_table
from voice_host.game.pieces import Phrase
from voice_host.hearing.audio import RATE, Samples
from voice_host.words.normalising import words

MAX_SECONDS = 600
RATES = range(4_000, 384_001)

_COLUMNS = ("phrase", "audio", "text", "also")
_HEADER = "the header must name the columns phrase, and audio or text, with tabs between them"


@dataclass(frozen=True)
class JudgeRow:
    phrase: Phrase
    audio: Path | None
    text: str
    source: Source
    line: int


def read_rows(path: Path) -> list[JudgeRow]:
    source = Source(path)
    text = decode(read_bytes(source), source)
    rows = read_table(text, _separator)
    header = next((row for row in rows if _is_header(row.cells.values())), None)  # a title may stand above it
    if header is None:
        raise source.error(_HEADER, 1) if text.strip() else source.error(f"the file is empty; {_HEADER}")
    names = {column: cell.lower() for column, cell in header.cells.items()}
    if twice := next((name for name in _COLUMNS if [*names.values()].count(name) > 1), None):
        raise source.error(f"there are two columns named {twice}", header.line)
    width = len(cells_of(header.written, _separator([header.written])))
    return [_row(names, width, row, source) for row in rows if not RULE.fullmatch(row.written.strip())]


def read_audio(row: JudgeRow) -> Samples:
    """The recording in mono, at the recogniser's rate."""
    import soundfile
    import soxr

    try:
        with soundfile.SoundFile(row.audio) as file:
            if (rate := file.samplerate) not in RATES:
                cause = f"claims a sample rate of {rate:,} Hz, and it must be {RATES[0]:,} to {RATES[-1]:,}"
                raise row.source.error(f"{row.audio} {cause}", row.line)
            # In blocks, since a header may be wrong about the length.
            blocks = [np.zeros(0, np.float32)]
            while len(block := file.read(rate, dtype="float32", always_2d=True)):
                if len(blocks) > MAX_SECONDS:
                    cause = f"is longer than the limit of {MAX_SECONDS // 60} minutes; cut it into pieces"
                    raise row.source.error(f"{row.audio} {cause}", row.line)
                blocks.append(np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1))
    except (soundfile.SoundFileError, OSError, TypeError, ValueError):
        raise row.source.error(f"{row.audio} is no sound file that can be read", row.line) from None
    mono = np.concatenate(blocks)
    mono /= max(1.0, np.abs(mono).max(initial=0))
    return np.asarray(soxr.resample(mono, rate, RATE) if rate != RATE and len(mono) else mono, dtype=np.float32)


def _is_header(cells: Iterable[str]) -> bool:
    names = {cell.lower() for cell in cells}
    return "phrase" in names and not names.isdisjoint({"audio", "text"})


def _separator(lines: list[str]) -> str:
    return next((sign for line in lines for sign in SEPARATORS if _is_header(cells_of(line, sign))), "\t")


def _row(names: dict[int, str], width: int, row: Row, source: Source) -> JudgeRow:
    if max(row.cells) >= width:
        raise source.error("the row has more cells than the header", row.line)
    cells = dict.fromkeys(_COLUMNS, "") | {name: str(row.cells.get(column, "")) for column, name in names.items()}
    if not words(cells["phrase"]):
        raise source.error("the phrase is missing", row.line)
    if not cells["audio"] and "text" not in names.values():
        raise source.error("the sound file is missing", row.line)
    audio = _sound_file(cells["audio"], source, row.line) if cells["audio"] else None
    also = tuple(filter(None, map(str.strip, cells["also"].split("|"))))
    return JudgeRow(Phrase(cells["phrase"], also=also), audio, cells["text"], source, row.line)


def _sound_file(name: str, source: Source, line: int) -> Path:
    for spelling in (name, name.replace("\\", "/")):
        try:
            if (path := source.path.parent / spelling).is_file():
                return path
        except OSError:  # too long for a name
            break
    raise source.error(f"there is no sound file {quote(name)} (looked in {source.path.parent.absolute()})", line)
