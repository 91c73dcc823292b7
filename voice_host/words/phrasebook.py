"""The templates and word lists of a language's `[talk]` table, compiled when they are first needed."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import Any

from voice_host.messages.intents import Command
from voice_host.words.language import Language
from voice_host.words.sounds import sound
from voice_host.words.templates import Template, compiled, leaves
from voice_host.words.tokens import Token, keys


class TemplateKind(StrEnum):
    """The kinds of template that a command has. docs/talk.md says when each counts."""

    WAYS = auto()
    IN_ROUND = auto()
    SURE = auto()
    ALONE = auto()
    ANSWERS = auto()
    AFTER_HOST = auto()
    REMARKS = auto()


@cache
def wordings(language: Language, command: Command, kind: TemplateKind) -> Template:
    if kind is TemplateKind.WAYS:
        return compiled(language, tuple(language.data["commands"].get(command, ())))
    return compiled(language, tuple(language.data["talk"].get(command, {}).get(kind, ())))


@cache
def phrases(language: Language, name: str) -> Template:
    """Templates that belong to no command, such as the "asides"."""
    return compiled(language, tuple(language.data["talk"].get(name, ())))


@cache
def word_list(language: Language, name: str) -> frozenset[str]:
    return frozenset(key for word in language.data["talk"].get(name, "").split() for key in keys(language, word))


@cache
def numbers(language: Language) -> Mapping[str, int]:
    """Every word that counts, with its value."""
    talk = language.data["talk"]
    return {
        leaf.word: int(value)
        for name in talk["counting"]
        for value, text in talk["lists"][name].items()
        for leaf in leaves([compiled(language, (text,))])
    }


@cache
def everyday_words(language: Language) -> frozenset[str]:
    """The words that the templates spell out. Such a word is unlikely to be a name."""
    templates = [wordings(language, command, kind) for command in Command for kind in TemplateKind]
    templates += [
        phrases(language, name) for name in ("noises", "skipped", "fillers", "people", "asides", "prefaces", "doubts")
    ]
    guards = word_list(language, "denials") | word_list(language, "conditions")
    return guards.union(numbers(language), (leaf.word for leaf in leaves(templates) if leaf.word))


def homophones(language: Language, token: Token) -> frozenset[str]:
    """The words of the short wordings that a recogniser may have meant by this one."""
    if token.key in word_list(language, "conditions") and not token.ends_clause:  # "czy to faul" holds no "trzy"
        return frozenset()
    return _homophones(language, token.written.casefold()) - {token.key}


@lru_cache(maxsize=2048)
def _homophones(language: Language, word: str) -> frozenset[str]:
    listed = language.data["talk"].get("misheard", {}).get(word, "")
    alike = _by_sound(language).get(sound(language, word), set()) if word else set()
    return frozenset({*alike, *(keys(language, listed) if listed else ())})


@cache
def _by_sound(language: Language) -> Mapping[str, set[str]]:
    talk = language.data["talk"]
    counting = [talk["lists"][name] for name in talk["counting"]]
    found = defaultdict(set)
    for word in _written([language.data["commands"], counting, language.data["host"]]):
        if len(own := keys(language, word)) == 1:
            found[sound(language, word)].add(own[0])
    return found


def _written(entry: Any) -> set[str]:
    if isinstance(entry, str):
        return set(re.findall(r"[^\W\d_][\w']*", re.sub(r"<\w+>|\{[\w:]+\}", " ", entry.casefold())))
    return {word for each in (entry.values() if isinstance(entry, dict) else entry) for word in _written(each)}
