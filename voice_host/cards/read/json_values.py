"""JSON text to plain values: within the limits, in one language, and with no explanation where a phrase is sought."""

import json
import re
from typing import Any

from voice_host.cards.read.bilingual import chosen, in_one_language
from voice_host.cards.read.hints import are_explanations, are_names
from voice_host.cards.read.vocabulary import Column, Detail, Vocabulary, key
from voice_host.cards.source import MAX_CELLS, MAX_PHRASES, Source, quote

MAX_DEPTH = 50
MAX_CONTAINERS = 4 * MAX_PHRASES

LOOKS_LIKE_JSON = re.compile(r"""\s*+(?:```\w*+\s*+|//.*+\s*+)*+(?:\[\s*+["'{\[]|\{\s*+["'])""")

_NOT_JSON = re.compile(r"^[ \t]*+(?:```|//).*|,(?=\s*+[\]}])", re.MULTILINE)  # fences, comments and trailing commas
_START = re.compile(r"[^\s,;]")
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_TOO_DEEP = f"this JSON is nested more deeply than the limit of {MAX_DEPTH} levels"
_TOO_LARGE = f"this JSON is past the limit of {MAX_CONTAINERS:,} lists and objects, or of {MAX_CELLS:,} values"


class Translated(str):
    """A text that stood under its language's key, and so is meant to be read."""


def read_values(text: str, source: Source, words: Vocabulary) -> list[Any]:
    """There may be one value on each line."""
    text, values, end = _NOT_JSON.sub("", text), list[Any](), 0
    # The count is high by what stands inside strings, but it spares building what would be refused.
    if text.count("[") + text.count("{") > MAX_CONTAINERS or text.count(",") + text.count("\n") > 2 * MAX_CELLS:
        raise source.error(_TOO_LARGE)
    try:
        while len(values) <= MAX_CELLS and (start := _START.search(text, end)):
            value, end = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise Source(source.path).error(f"this is not valid JSON ({error.msg})", error.lineno) from None
    except RecursionError:
        raise source.error(_TOO_DEEP) from None
    _check_limits(values, source)
    return list(_plain(values, source, words))


def _check_limits(level: list[Any], source: Source) -> None:
    count = 0
    for _ in range(MAX_DEPTH + 1):
        if (count := count + len(level)) > MAX_CELLS:
            raise source.error(_TOO_LARGE)
        if not (
            inner := [each.values() if type(each) is dict else each for each in level if type(each) in (list, dict)]
        ):
            return
        level = [item for each in inner for item in each]
    raise source.error(_TOO_DEEP)


def _plain(value: Any, source: Source, words: Vocabulary) -> Any:
    if isinstance(value, list):
        value = [item if isinstance(item, str) else _plain(item, source, words) for item in value]
        _prefer_names(value, source, words)
    elif isinstance(value, dict):
        value = {name: item if isinstance(item, str) else _plain(item, source, words) for name, item in value.items()}
        if len(value) < 100 and any(map(words.language_in, value)):
            return _in_one_language(value, source, words)
        _prefer_names([*value.values()], source, words)
    return value


def _in_one_language(value: dict[str, Any], source: Source, words: Vocabulary) -> Any:
    tags = [words.language_in(name) or ("", name) for name in value]
    codes = [code for code, _ in tags]
    if not any(rest for _, rest in tags) and not words.playable.isdisjoint(codes):
        filled = {code: item for code, item in reversed([*zip(codes, value.values(), strict=True)]) if item}
        own = filled[chosen([*filled][::-1], source, words)] if filled else None
        return Translated(own) if isinstance(own, str) else own
    names = in_one_language({name: name for name in value}, source, words)
    if names is None:
        return value
    return {new: value[old] for old, new in names.items() if new is not Detail.HINT}


def _prefer_names(items: list[Any], source: Source, words: Vocabulary) -> None:
    """Where cards have no "phrase", a key such as "text" may hold what explains them. All the cards tell together."""
    cards = [item for item in items if isinstance(item, dict)]
    if not cards or len(cards[0]) < 2 or Column.PHRASE in map(words.column, cards[0]):
        return
    names = [name for name, item in cards[0].items() if isinstance(item, str) and not words.is_detail(name)][:20]
    names.sort(key=lambda name: key(name) not in words.maybe_phrase)
    texts = {name: [text for card in cards[:200] if isinstance(text := card.get(name), str)] for name in names}
    if not names or not are_explanations(texts[names[0]]):
        return
    if short := next((name for name in names[1:] if are_names(texts[name])), None):
        text = (
            f'{quote(short)} is read as the phrase and {quote(names[0])} as its hint; a key "phrase" would come first'
        )
        source.note_once(text, loud=not words.is_label(short))
        for card in cards:
            if short in card:  # under the key that would have been taken, so that a pack's title stays a title
                card[Detail.HINT], card[names[0]] = card.get(names[0]), card.pop(short)
