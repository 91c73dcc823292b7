"""Bytes to text. The encoding is decided on what the file holds, never on the language of the game."""

import codecs
import re
from contextlib import suppress

from voice_host.cards.source import Source, quote

_SAVE = 'save it as UTF-8 (in Excel: "CSV UTF-8")'
# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_EVIDENCE_BYTES = 100_000

# Bytes that one code page turns into Polish spelling, and the other into nothing that anybody writes.
_POLISH = re.compile(
    r"""(?x)
      [^\W\d][ąż] | [^\W\dm]ł | [łŁĄ][^\W\d] | \bż(?![^?\n]{0,100}\?)
    | [^\W\d][ŁĄŻ] | Ż | [źŹ] | [ńŃ](?![aeiouáéíóúAEIOUÁÉÍÓÚ]) | [śŚ](?![aeiudAEIUD])
    | (?i:ć(?:\b|[bmpw]|k[aoi]) | [ijłz]ę | (?<!voc)ę\b | ę(?:[bdgkz]|c(?!h)|s[a-z]|t[aoyknu]|p[inu]))
    | (?i:[dkn]r?ęt|pęcherz|[kpst]ęp)
    """
)
# The reverse: French, Spanish, Nordic and Portuguese spelling, prices and fractions.
_WESTERN = re.compile(
    r"""(?x)
      (?i:ñ[aeiouáéíóú] | œ[ui] | æ[aeiou] | (?<=[a-z])æ[dlnrst] | ê[mqrv] | mêl | (?:cr|gu)êp | (?:\b[bft]|qu)ête
    | pêche(?!r) | orêt\b
    | [àãåìïðòõùûþ] | (?<=[a-z])è | ø(?![aáeéií]))
    | £\ ?\d | \d\ ?£ | ¥\d | ¿[^?\n]{0,100}\? | ¡[A-Z] | [¼½¾](?![a-z]) | (?<![a-z])[ck]?m³(?![a-z])
    """
)
# What other encodings, such as ISO 8859-2, Mac Roman and Windows-1251, look like through these two.
_FOREIGN = re.compile(
    r"[a-z][±¶¤¦§¨©¬µ¸†‡ˆ‰‹›˜˛ˇ˘¢][a-z]|[a-z][±¶]|¶[a-z]|[a-z][ŽŠŤĽ]|[À-ž]{7}|(?<![\w])[à-ÿ]{4,}(?![\w])|\ufffd"
)


def decode(data: bytes, source: Source) -> tuple[str, str]:
    """The text, with every kind of line break made a newline, and the name of its encoding."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _bare_utf16(data)
    if encoding in (None, "UTF-8"):
        # Old Windows tools end a file with Ctrl-Z or padding.
        data = data.rstrip(b"\x00\x1a")
        if len(_CONTROL.findall(data[:4096])) > max(2, min(len(data), 4096) // 50):
            raise source.error("this is a binary file, not text")
    if encoding is None:
        encoding = "UTF-8" if _is_utf8(data) else _code_page(data, source)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise source.error(f"this is not valid {encoding} text; {_SAVE}", _line(before, len(before))) from None
    return _newlines(text.removeprefix("\ufeff").rstrip("\x00\x1a")), encoding


def _newlines(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def _line(text: str, position: int) -> int:
    return _newlines(text[:position]).count("\n") + 1


def _bare_utf16(data: bytes) -> str | None:
    """In UTF-16 most Latin letters have a zero byte, always on the same side."""
    sample = data[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 6 > len(sample) and min(even, odd) * 10 < max(even, odd):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _is_utf8(data: bytes) -> bool:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    # "PÓŁKA" in Windows-1250 happens to be valid UTF-8, with a Cyrillic letter in the middle.
    by_chance = rb"(?<=[A-Za-z])(?:[\xca\xd3][\x8c\x8f\xa3\xa5\xaf]|\xea[\x9c\x9f\xb3\xb9\xbf]{2})"
    return text.isascii() or not re.sub(by_chance, b"", data).isascii()


def _code_page(data: bytes, source: Source) -> str:
    central, western = data.decode("cp1250", "replace"), data.decode("cp1252", "replace")
    _refuse_mixture(data, central, source)
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_EVIDENCE_BYTES]
    polish = len(_POLISH.findall(telling.decode("cp1250", "replace")))
    other = len(_WESTERN.findall(telling.decode("cp1252", "replace")))
    # Only a clear majority makes it Western, since Windows-1252 has no room for Polish letters at all.
    if central == western or other > 3 * polish:
        encoding, text = "Windows-1252", western
    elif polish > other:
        encoding, text = "Windows-1250", central
    else:
        at = next(index for index, pair in enumerate(zip(central, western, strict=True)) if pair[0] != pair[1])
        raise source.error(
            f"the encoding is ambiguous: {_word(central, at)} in Windows-1250, "
            f"or {_word(western, at)} in Windows-1252; {_SAVE}",
            _line(central, at),
        )
    if foreign := _FOREIGN.search(text):
        raise source.error(
            f"{_word(text, foreign.start())} is not in UTF-8, UTF-16, Windows-1250 or -1252; {_SAVE}",
            _line(text, foreign.start()),
        )
    return encoding


def _refuse_mixture(data: bytes, text: str, source: Source) -> None:
    """Two files joined together: either encoding would garble the other's part."""
    utf8 = re.search(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]", data)
    if utf8 is None:
        return
    try:
        data.decode()
    except UnicodeDecodeError as error:
        raise source.error(f"the file mixes UTF-8 with another encoding; {_SAVE}", _line(text, error.start)) from None


def _word(text: str, position: int) -> str:
    before = re.split(r"[\s,;]", text[max(0, position - 30) : position])[-1]
    return quote(before + re.split(r"[\s,;]", text[position : position + 30])[0])


def is_double_encoded(text: str) -> bool:
    """Whether this is UTF-8 that some program read as a code page and saved again, as in "cafÃ©"."""
    if re.search("[ÃÄÅĂĹ][^ -~]|â€", text):
        for page in ("cp1252", "cp1250"):
            with suppress(UnicodeError):
                return text.encode(page).decode() != text
    return False
