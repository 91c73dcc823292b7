"""The phrases in JSON, as the rows of a table. Published lists come in many shapes, so the keys must tell."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from voice_host.cards.read.json_values import Translated, read_values
from voice_host.cards.read.vocabulary import Column, Detail, Vocabulary, key
from voice_host.cards.source import MAX_PHRASES, TOO_MANY, Row, Source, quote, tidy

_Card = dict[str, str]
_GROUP = "group"  # the name that a card's list stood under, if that name may itself have been meant as the phrase


def read_json(text: str, source: Source, words: Vocabulary) -> list[Row]:
    values = read_values(text, source, words)
    table = values[0] if values and isinstance(values[0], list) else []
    if table and all(isinstance(row, list) and len(row) == len(table[0]) < 5 for row in table):
        return _rows([[_text(cell) for cell in row] for row in table[: 2 * MAX_PHRASES]], 1)
    cards = list(islice(_cards(values, "", words), MAX_PHRASES + 1))
    if len(cards) > MAX_PHRASES:
        raise source.error(TOO_MANY)
    groups = [*dict.fromkeys(card[_GROUP] for card in cards if _GROUP in card)]
    if len(groups) > 1 and 2 * sum(_GROUP in card for card in cards) > len(cards):
        taken = f"the lists under {quote(groups[0])} and {len(groups) - 1:,} more names are read as groups of phrases"
        other = f'if the names are the phrases, write each as {{"phrase": {quote(groups[0])}, "taboo": [...]}}'
        source.note(f'{taken}; {other}, and if not, put the groups under "categories"', loud=True)
    header = [*Column, *Detail]
    return _rows([[*header], *([card.get(column, "") for column in header] for card in cards)], 0)


def _rows(lists: list[list[str]], first: int) -> list[Row]:
    cells = ({column: text for column, text in enumerate(own) if text} for own in lists)
    return [Row(item, own) for item, own in enumerate(cells, first) if own]


def _cards(value: Any, mode: str, words: Vocabulary) -> Iterator[_Card]:
    if isinstance(value, str) and value.strip():
        yield {Column.PHRASE: tidy(value), Column.MODE: mode}
    elif isinstance(value, list):
        for item in filter(None, value):
            yield from _cards(item, mode, words)
    elif isinstance(value, dict):
        yield from _from_object(value, mode, words)


def _from_object(value: dict[str, Any], mode: str, words: Vocabulary) -> Iterator[_Card]:
    """An object is one card, or a group of them, or maps each phrase to its details."""
    if len(value) > 2 * MAX_PHRASES:  # enough to be refused
        yield from _cards([*value], mode, words)
        return
    texts = {name: item for name, item in value.items() if isinstance(item, str)}
    labels = (words.mode_named(text) for name, text in texts.items() if words.is_detail(name) or name == "name")
    mode = next(filter(None, labels), mode)
    groups = [name for name, item in value.items() if isinstance(item, list | dict) and _is_group(name, item, words)]
    unknown = [name for name in texts if not words.is_detail(name)]
    translated = all(isinstance(texts[name], Translated) and not words.is_label(name) for name in unknown)
    if len(unknown) > 1 and (translated or all(name.isdecimal() or key(name) in words.groups for name in unknown)):
        yield from _cards([texts[name] for name in unknown], mode, words)  # {"1": "cat"}, {"animal": "cat"}
    elif _keys_are_phrases(value, words):
        for name, text in texts.items():
            own = words.mode_named(text)
            hint = "" if own or text.isdecimal() else tidy(text)
            yield {Column.PHRASE: tidy(name), Column.MODE: own or mode, Detail.HINT: hint}
    # With no known key, a text that was translated comes first.
    elif name := _phrase_key(value, words, groups) or (
        "" if groups else min(unknown, key=lambda n: type(texts[n]) is str, default="")
    ):
        details = _details(value, words)
        if not isinstance(value[name], str):
            details.pop(Detail.HINT, None)  # it describes the whole list
        # A card's own mode comes before that of its list.
        yield from (details | card for card in _cards(value[name], details.pop(Column.MODE, mode), words))
    else:
        yield from _from_groups(value, groups, mode, words)


def _from_groups(value: dict[str, Any], groups: list[str], mode: str, words: Vocabulary) -> Iterator[_Card]:
    for name in groups:
        item, card = value[name], None
        # {"Pets": ["cat", "dog"]} looks the same as {"cat": ["fur", "purr"]}.
        in_doubt = isinstance(item, list) and all(isinstance(each, str) for each in item) and not words.is_label(name)
        for card in _cards(item, words.mode_named(name) or mode, words):
            if words.is_detail(name) or key(name) in words.group_lists:
                card.pop(_GROUP, None)
            elif in_doubt:
                card[_GROUP] = _title(value, words) or name
            elif _GROUP in card and isinstance(item, dict) and len(item) == 1:  # {"cat": {"avoid": ["fur"]}}
                card[_GROUP] = name
            yield card
        if card is None and isinstance(item, dict) and item:  # {"cat": {"mode": "draw"}}
            yield {Column.PHRASE: tidy(name), Column.MODE: mode} | _details(item, words)


def _title(value: dict[str, Any], words: Vocabulary) -> str | None:
    """As in {"name": "cat", "avoid": ["fur"]}."""
    titles = (item for name, item in islice(value.items(), 5) if key(name) in words.maybe_phrase)
    return next((title for title in titles if isinstance(title, str)), None)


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
        *(name for name in value if len(name) < 6 and words.language_in(name) == (words.code, "")),
        *sorted((name for name in value if words.column(name) is Column.PHRASE), key=words.rank),
    ]
    if groups:  # "words" may be one group among others
        return next((name for name in ranked if name not in groups or len(name) < 3 or len(groups) == 1), "")
    return next(iter(ranked + [name for name in value if key(name) in words.maybe_phrase]), "")


def _details(value: dict[str, Any], words: Vocabulary) -> _Card:
    found = ((words.column(name) or words.detail(name), item) for name, item in value.items() if item)
    return {role: _text(item) for role, item in found if role and role is not Column.PHRASE}


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return "|".join(map(_text, value.values() if isinstance(value, dict) else value))
    return "" if value is None else tidy(str(value))
