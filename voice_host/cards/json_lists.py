"""The phrases in JSON, as the rows of a table. Published lists come in many shapes, so the keys must tell."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from voice_host.cards.source import MAX_PHRASES, Row, Source, tidy
from voice_host.cards.vocabulary import Column, Detail, Vocabulary, key

LOOKS_LIKE_JSON = re.compile(r"""\s*+(?:```\w*+\s*+|//.*+\s*+)*+(?:\[\s*+["'{\[]|\{\s*+["'])""")

_NOT_JSON = re.compile(r"^[ \t]*+(?:```|//).*|,(?=\s*+[\]}])", re.MULTILINE)  # fences, comments and trailing commas


def read_json(text: str, source: Source, words: Vocabulary) -> list[Row]:
    text, values, end = _NOT_JSON.sub("", text), [], 0
    try:
        while start := re.compile(r"[^\s,;]").search(text, end):  # there may be one value on each line
            value, end = json.JSONDecoder(strict=False, parse_int=str, parse_float=str).raw_decode(text, start.start())
            values.append(value)
        lists = values[0]
        if all(isinstance(row, list) and len(row) == len(lists[0]) < 5 for row in lists):
            return _rows(lists, 1)  # the rows of a table
        cards = list(islice(_cards(values, "", words), 2 * MAX_PHRASES))  # enough to be refused as too many
    except json.JSONDecodeError as error:
        raise Source(source.path).error(f"this is not valid JSON ({error.msg})", error.lineno) from None
    except RecursionError:
        raise source.error("this JSON is nested too deeply") from None
    header = [*Column, *Detail]
    return _rows([header, *([card.get(column) for column in header] for card in cards)], 0)


def _rows(lists: list[list[Any]], first: int) -> list[Row]:
    cells = ({column: text for column, value in enumerate(own) if (text := tidy(_text(value)))} for own in lists)
    return [Row(item, own) for item, own in enumerate(cells, first) if own]


def _cards(value: Any, mode: str, words: Vocabulary) -> Iterator[dict[str, Any]]:
    if isinstance(value, str) and value.strip():
        yield {Column.PHRASE: value, Column.MODE: mode}
    elif isinstance(value, list):
        for item in value:
            yield from _cards(item, mode, words)
    elif isinstance(value, dict):
        yield from _from_object(value, mode, words)


def _from_object(value: dict[str, Any], mode: str, words: Vocabulary) -> Iterator[dict[str, Any]]:
    """An object is one card, or a group of them, or maps each phrase to its details."""
    texts = {name: item for name, item in value.items() if isinstance(item, str)}
    labels = (words.mode_named(text) for name, text in texts.items() if words.is_detail(name) or name == "name")
    mode = next(filter(None, labels), mode)
    groups = [name for name, item in value.items() if isinstance(item, list | dict) and _is_group(name, item, words)]
    unknown = [name for name in texts if not words.is_detail(name)]
    if len(unknown) > 1 and all(name.isdecimal() or key(name) in words.groups for name in unknown):
        yield from _cards([texts[name] for name in unknown], mode, words)  # {"1": "cat"}, {"animal": "cat"}
    elif _keys_are_phrases(value, words):
        for name, text in texts.items():
            yield {Column.PHRASE: name, Column.MODE: words.mode_named(text) or mode}
    elif name := _phrase_key(value, words, groups) or ("" if groups else next(iter(unknown), "")):
        for card in _cards(value[name], mode, words):
            yield card | _details(value, words)
    else:
        for name in groups:
            found = list(_cards(value[name], words.mode_named(name) or mode, words))
            if not found and isinstance(value[name], dict) and value[name]:  # {"cat": {"mode": "draw"}}
                found = [{Column.PHRASE: name, Column.MODE: mode} | _details(value[name], words)]
            yield from found


def _keys_are_phrases(value: dict[str, Any], words: Vocabulary) -> bool:
    """As in {"cat": "draw"} and {"cat": "it purrs"}. A card has few keys, and one of them is known."""
    if not all(isinstance(item, str) for item in value.values()):
        return False
    known = any(map(words.is_detail, value)) or _phrase_key(value, words, [])
    return len(value) > 20 or (not known and (len(value) > 4 or all(map(words.mode_named, value.values()))))


def _is_group(name: str, item: Any, words: Vocabulary) -> bool:
    """Not the "tags" or the "synonyms" of a card. But "category" may well hold groups of cards."""
    of_texts = all(isinstance(each, str) for each in (item.values() if isinstance(item, dict) else item))
    return not (words.is_detail(name) and of_texts)


def _phrase_key(value: dict[str, Any], words: Vocabulary, groups: list[str]) -> str:
    """The key of the game's language, or else "phrase" or its like. Beside a list, "name" only names that list."""
    ranked = [
        *(name for name in value if re.fullmatch(rf"{words.code}([-_]\w\w)?", name.lower())),
        *(name for best in words.preferred for name in value if key(name) == best),
        *(name for name in value if words.column(name) is Column.PHRASE),
    ]
    if groups:  # "words" may be one group among others
        return next((name for name in ranked if name not in groups or len(name) < 3 or len(groups) == 1), "")
    return next(iter(ranked + [name for name in value if key(name) in words.maybe_phrase]), "")


def _details(value: dict[str, Any], words: Vocabulary) -> dict[str, Any]:
    found = ((words.column(name) or words.detail(name), item) for name, item in value.items() if item)
    return {role: item for role, item in found if role and role is not Column.PHRASE}


def _text(value: Any) -> str:
    return "|".join(map(_text, value)) if isinstance(value, list) else "" if value is None else str(value)
