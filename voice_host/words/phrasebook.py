"""The templates and word lists of a language, compiled when they are first needed."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import Any

from voice_host.messages.intents import Command
from voice_host.words.language import Language
from voice_host.words.sounds import foresee_sounds, sound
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
    UNSURE = auto()
    REMARKS = auto()
    CUES = auto()


@cache
def wordings(language: Language, command: Command, kind: TemplateKind) -> Template:
    if kind is TemplateKind.WAYS:
        return compiled(language, language.commands.get(command, ()))
    return compiled(language, getattr(language.templates.get(command), kind, ()))


@cache
def keys_of(language: Language, *lists: str) -> frozenset[str]:
    """The words of these lists of `language.talk`, as tokens have them."""
    return frozenset(key for word in " ".join(lists).split() for key in keys(language, word))


def around_commands(language: Language) -> list[Template]:
    """What may be said beside any command."""
    talk = language.talk
    lists = (talk.noises, talk.skipped, talk.skipped_after_host, talk.fillers, talk.people, talk.asides, talk.prefaces)
    return [compiled(language, texts) for texts in lists]


@cache
def numbers(language: Language) -> Mapping[str, int]:
    """Every word that counts, with its value."""
    talk = language.talk
    return {
        leaf.word: int(value)
        for name in talk.counting
        for value, text in talk.lists[name].items()
        for leaf in leaves([compiled(language, (text,))])
    }


@cache
def everyday_words(language: Language) -> frozenset[str]:
    """The words that the templates spell out. Such a word is unlikely to be a name."""
    templates = [wordings(language, command, kind) for command in Command for kind in TemplateKind]
    templates += [*around_commands(language), compiled(language, language.talk.doubts)]
    guards = keys_of(language, language.talk.denials, language.talk.conditions)
    return guards.union(numbers(language), (leaf.word for leaf in leaves(templates) if leaf.word))


def homophones(language: Language, token: Token) -> frozenset[str]:
    """The words of the short wordings that a recogniser may have meant by this one."""
    if (
        token.key in keys_of(language, language.talk.conditions) and not token.ends_clause
    ):  # "czy to faul" holds no "trzy"
        return frozenset()
    return _homophones(language, token.written.casefold()) - {token.key}


@lru_cache(maxsize=2048)
def _homophones(language: Language, word: str) -> frozenset[str]:
    listed = language.talk.misheard.get(word, "")
    alike = _by_sound(language).get(sound(language, word), set()) if word else set()
    return frozenset({*alike, *(keys(language, listed) if listed else ())})


@cache
def _by_sound(language: Language) -> Mapping[str, set[str]]:
    talk = language.talk
    counting = [talk.lists[name] for name in talk.counting]
    found = defaultdict(set)
    written = _written([language.commands, counting, language.host])
    foresee_sounds(language, written)
    for word in written:
        if len(own := keys(language, word)) == 1:
            found[sound(language, word)].add(own[0])
    return found


def _written(entry: Any) -> set[str]:
    if isinstance(entry, str):
        return set(re.findall(r"[^\W\d_][\w']*", re.sub(r"<\w+>|\{[\w:]+\}", " ", entry.casefold())))
    return {word for each in (entry.values() if isinstance(entry, dict) else entry) for word in _written(each)}
