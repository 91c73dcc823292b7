"""Formats that are not read. Taken for a list, they would give cards such as "points: 3", so they are named instead."""

import re

from voice_host.cards.read.json_values import LOOKS_LIKE_JSON
from voice_host.cards.read.vocabulary import Vocabulary, key
from voice_host.cards.source import Source

_HEAD = 4096
_SAVE = "save the phrases as .xlsx, .csv or .txt"
_BINARY = {b"%PDF-": "a PDF file", b"{\\rtf": "a rich text file", b"\x1f\x8b": "a compressed file"}
_TEXT = {
    r"\W*?<(?i:\?xml|!doctype|html|table)|\s*<\w[^<>]*>\s*<\w[^\0]*</\w": f"XML or a web page; {_SAVE}",
    r"(?:\s*+#.*+)*+\s*+fields *= *\[": "a board, not a list of phrases; pass it with --board",
    r"(?:.*\n)*?\[\[[\w.]+\]\]\s*\n\s*\w+ *=|(?:.*\n)*?(\w+) *= *\".*\n(?:.*\n)*?\1 *= *\"": f"TOML; {_SAVE}",
    r"(?:\s*+(?:#|//).*+)*+[\w\s.:\[\]]{1,60}= *[\[{]\s*+[\"'{/]": f"a program's code, or TOML; {_SAVE}, or as JSON",
}
_YAML_LINE = re.compile(r"""^( *)(- +\{? *)?["']?(\w[\w ]{0,30})["']?:(?: +(\S.*)| *)$""", re.MULTILINE)


def refuse_binary_format(data: bytes, source: Source) -> None:
    for start, what in _BINARY.items():
        if data.startswith(start):
            raise source.error(f"this is {what}; {_SAVE}")


def refuse_text_format(text: str, source: Source, words: Vocabulary) -> None:
    for start, what in _TEXT.items():
        if re.match(start, text[:_HEAD]):
            raise source.error(f"this is {what}")
    if not LOOKS_LIKE_JSON.match(text) and _is_yaml(text[:_HEAD], words):
        raise source.error(f"this is YAML, which is not read; {_SAVE}, or as JSON")


def _is_yaml(text: str, words: Vocabulary) -> bool:
    """Headings above bullets are YAML too, and are read well. What is not is a field, with a name and a value."""
    lines = [found.groups("") for found in _YAML_LINE.finditer(text)]
    fields = [(indent, dash, name) for indent, dash, name, value in lines if value and not words.mode_named(name)]
    if any("{" in dash for _, dash, _ in fields) or re.search(r"(?m)^ *\w+: \[.*,.*\] *$", text):
        return True
    # A list's item or a name with more names below it: "- word: igloo" and "  points: 3", each time the same.
    inner = [name for indent, dash, name in fields if indent and not dash]
    if len(inner) > len(set(inner)) and any(dash or not value for _, dash, _, value in lines):
        return True
    known = (words.columns, words.details, words.ignored, words.maybe_phrase)
    named = [(indent or dash) for indent, dash, name in fields if name.islower() and any(key(name) in k for k in known)]
    is_nested = bool(re.search(r"(?m)^ *\w+: *\n *- ", text))
    return 2 * sum(map(bool, named)) > max(len(fields), 1) or (bool(named) and is_nested)
