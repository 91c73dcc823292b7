"""Tells the recognisers what to expect, from the same templates that understand it."""

from dataclasses import dataclass
from functools import cache

from voice_host.words.commands import Context
from voice_host.words.language import Language
from voice_host.words.names import name_words
from voice_host.words.parsing import kinds
from voice_host.words.phrasebook import around_commands, wordings
from voice_host.words.templates import Template, compiled, leaves


@dataclass(frozen=True)
class KeyWords:
    """The bare words that matter while people guess, the usual one first."""

    accept: tuple[str, ...]
    foul: tuple[str, ...]
    give_up: tuple[str, ...]
    host: tuple[str, ...]


def key_words(language: Language) -> KeyWords:
    own = language.talk.key_words
    return KeyWords(own.accept, own.foul, own.give_up, language.host)


def vocabulary(language: Language, context: Context) -> frozenset[str]:
    """Every word that the templates allow now, with or without "host"."""
    templates = around_commands(language)
    for option in context.options:
        own = kinds(option, addressed=True, in_round=context.in_round)
        templates += [wordings(language, option.command, kind) for kind in own]
    # Without the denials, a recogniser that knows only these words would write "no foul" as "foul".
    lists = (language.talk.denials, language.talk.conditions)
    return frozenset(language.host).union(
        *(_words(language, template) for template in templates),
        *(text.split() for text in lists),
        name_words(language, context.teams),
    )


@cache
def _words(language: Language, template: Template) -> frozenset[str]:
    found = leaves([template])
    if any(leaf.slot == "number" for leaf in found):
        found += leaves(compiled(language, (f"{{{name}}}",)) for name in language.talk.counting)
    return frozenset(leaf.spelled for leaf in found if leaf.word)
