"""Reads the table that `voice-host judge` is given, and the sound files that it names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from voice_host.cards.source import Row, Source, decode, quote, read_bytes
from voice_host.cards.tables import RULE, SEPARATORS, cells_of, read_table
from voice_host.game.pieces import Mode, Phrase
from voice_host.hearing.audio import RATE, Samples
from voice_host.messages.roles import VoiceRole
from voice_host.words.normalising import words

MAX_SECONDS = 600
MAX_PHONES = 16
RATES = range(4_000, 384_001)

_COLUMNS = ("phrase", "audio", "text", "also", "mode", "phones")
_HEADER = "the header must name the columns phrase, and audio or text, with tabs between them"


@dataclass(frozen=True)
class PhoneFile:
    name: str
    role: VoiceRole
    audio: Path


@dataclass(frozen=True)
class JudgeRow:
    phrase: Phrase
    audio: Path | None
    text: str
    source: Source
    line: int
    mode: Mode = Mode.DESCRIBE
    phones: tuple[PhoneFile, ...] = ()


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


def read_audio(row: JudgeRow, phone: PhoneFile | None = None) -> Samples:
    """The laptop's recording or a phone's, in mono at the recogniser's rate."""
    import soundfile
    import soxr

    path = phone.audio if phone else row.audio
    try:
        with soundfile.SoundFile(path) as file:
            if (rate := file.samplerate) not in RATES:
                cause = f"claims a sample rate of {rate:,} Hz, and it must be {RATES[0]:,} to {RATES[-1]:,}"
                raise row.source.error(f"{path} {cause}", row.line)
            # In blocks, since a header may be wrong about the length.
            blocks = [np.zeros(0, np.float32)]
            while len(block := file.read(rate, dtype="float32", always_2d=True)):
                if len(blocks) > MAX_SECONDS:
                    cause = f"is longer than the limit of {MAX_SECONDS // 60} minutes; cut it into pieces"
                    raise row.source.error(f"{path} {cause}", row.line)
                blocks.append(np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1))
    except (soundfile.SoundFileError, OSError, TypeError, ValueError):
        raise row.source.error(f"{path} is no sound file that can be read", row.line) from None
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
    plain = JudgeRow(Phrase(cells["phrase"], also=also), audio, cells["text"], source, row.line)
    phones = list(filter(None, map(str.strip, cells["phones"].split("|"))))
    return _with_phones(plain, cells["mode"].lower() or plain.mode, phones) if phones else plain


def _with_phones(row: JudgeRow, mode: str, listed: list[str]) -> JudgeRow:
    if not row.audio:
        raise row.source.error("phones need the laptop's sound file beside them, under audio", row.line)
    if mode not in list(Mode):
        raise row.source.error(f"the mode {quote(mode)} is none of {', '.join(Mode)}", row.line)
    if len(listed) > MAX_PHONES:
        raise row.source.error(f"there are {len(listed):,} phones, and the limit is {MAX_PHONES}", row.line)
    phones = tuple(_phone(each, row) for each in listed)
    if len({phone.name for phone in phones}) < len(phones):
        raise row.source.error("two phones have the same name", row.line)
    if sum(phone.role is VoiceRole.DEMONSTRATOR for phone in phones) > 1:
        raise row.source.error("two phones are the Demonstrator's", row.line)
    return replace(row, mode=Mode(mode), phones=phones)


def _phone(written: str, row: JudgeRow) -> PhoneFile:
    name, role, file = (part.strip() for part in [*written.split(":", 2), "", ""][:3])
    if not (name and file) or role.lower() not in list(VoiceRole):
        cause = f"must be Name:role:file, and the role one of {', '.join(VoiceRole)}"
        raise row.source.error(f"the phone {quote(written)} {cause}", row.line)
    return PhoneFile(name, VoiceRole(role.lower()), _sound_file(file, row.source, row.line))


def _sound_file(name: str, source: Source, line: int) -> Path:
    for spelling in (name, name.replace("\\", "/")):
        try:
            if (path := source.path.parent / spelling).is_file():
                return path
        except OSError:  # too long for a name
            break
    raise source.error(f"there is no sound file {quote(name)} (looked in {source.path.parent.absolute()})", line)
