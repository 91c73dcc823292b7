"""Files that say which language they are in, or hold several. The game's own is taken, or else the first."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from voice_host.cards.read.vocabulary import Column, Detail, Vocabulary
from voice_host.cards.source import Row, Source, quote

_CODE_LINE = re.compile(r"(?i)[#\[ ]*(?:(\w+) ?[:=] ?)?([a-z]{2})(?:[-_][a-z]{2})?[\]: ]*")

_Key = TypeVar("_Key")


def chosen(codes: Sequence[str], source: Source, words: Vocabulary) -> str:
    if words.code in codes:
        return words.code
    text = f'phrases that are marked "{codes[0]}" are read, though the game is in "{words.code}"; --lang changes that'
    source.note_once(text)
    return codes[0]


def in_one_language(names: Mapping[_Key, str], source: Source, words: Vocabulary) -> dict[_Key, str] | None:
    """Plain names for columns such as "en", "Polish" and "also_pl". The phrase in another language is its hint."""
    tagged = {at: found for at, name in names.items() if (found := words.language_in(name))}
    codes = [code for code, _ in tagged.values()]
    others = {at: name for at, name in names.items() if at not in tagged}
    if len(set(codes)) < 2 or words.playable.isdisjoint(codes) or Column.PHRASE in map(words.column, others.values()):
        return None
    own, plain = chosen(codes, source, words), dict[str, _Key]()
    for at, (code, name) in tagged.items():
        if code == own:
            plain.setdefault(name or Column.PHRASE, at)
    for at, (code, name) in tagged.items():
        if code != own and (not name or words.column(name) is Column.PHRASE):
            plain.setdefault(Detail.HINT, at)
    return {at: name for name, at in plain.items()} | others


def own_section(rows: list[Row], source: Source, words: Vocabulary) -> list[Row]:
    """A list may open with its language's code, and go on under another's."""
    if len(rows) < 2 or not _code(rows[0], words):
        return rows
    sections: dict[str, list[Row]] = {}
    for row in rows:
        if code := _code(row, words):
            source.note(f"{quote(row.first)} is read as a language's code, not as a phrase", row.line)
            section = sections.setdefault(code, [])
        else:
            section.append(row)
    own = chosen([*sections], source, words)
    for code in sorted(sections.keys() - {own}):
        source.note(f'the phrases under "{code}" are left out, since the game is in another language', loud=True)
    return sections[own]


def _code(row: Row, words: Vocabulary) -> str | None:
    found = _CODE_LINE.fullmatch(": ".join(row.cells.values())[:40])
    if not found or (found[1] and found[1].lower() not in words.language_labels):
        return None
    code = found[2].lower()
    # "UK" and "It" are phrases.
    is_plain = found[2] == found[0] and (found[2] != code or code == "it")
    return code if code in words.playable or (code in words.languages and not is_plain) else None


def own_sheets(sheets: list[tuple[Source, list[Row]]], words: Vocabulary) -> list[tuple[Source, list[Row]]]:
    codes = [(words.language_in(place.sheet or "") or ("", ""))[0] for place, _ in sheets]
    if words.code not in codes:
        return sheets
    for (place, _), code in zip(sheets, codes, strict=True):
        if code not in ("", words.code):
            place.note("the sheet is left out, since the game is in another language", loud=True)
    return [sheet for sheet, code in zip(sheets, codes, strict=True) if code in ("", words.code)]
