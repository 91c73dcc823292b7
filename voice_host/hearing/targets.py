"""Turns what the host expects into what the engines listen for."""

from collections.abc import Iterator
from functools import lru_cache

from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.engine import Purpose, Target, Targets
from voice_host.messages.intents import Command, Intent
from voice_host.words import commands
from voice_host.words.commands import Context, Option
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.matching import Wording, wordings
from voice_host.words.understanding import understand
from voice_host.words.vocabulary import vocabulary

_FORMS, _WAYS, _RULED, _NAMES = 10, 3, 4, 9  # of each word, answer, ruling and team. The transcript catches the rest
_RULINGS = (Command.ACCEPT, Command.FOUL, Command.CONFESS, Command.REJECT, Command.GIVE_UP, Command.NOBODY)


def targets_for(language: Language, expectation: Expectation) -> Targets:
    context, phrase = expectation.context, expectation.phrase
    card = card_targets(language, phrase, expectation.strictness) if phrase else ()
    spotted, words = _commands(language, context)
    return Targets(
        each=(*card, *spotted),
        in_round=context.in_round,
        vocabulary=words,
        likely=() if context.in_round else _likely(language, context),
    )


def _likely(language: Language, context: Context) -> tuple[str, ...]:
    """Whisper may write these where nobody said them. So no change is among them, and no number: it would count on."""
    names = [name for team in context.teams for name in (team.name, *team.names)]
    plain = (each for each in context.options if each.main and each.offered and each.value is None)
    awaited = [each.ways[0] for each in plain if _target(language, each)]
    call = f"{language.host_word}, {commands.option(language, Command.REPEAT).ways[0]}"
    texts = (*names, call, *awaited)
    return _distinct(text[:1].upper() + text[1:] for text in texts)


@lru_cache(maxsize=8)
def card_targets(language: Language, phrase: Phrase, strictness: Strictness) -> tuple[Target, ...]:
    """The phrase as a whole and, if it has several words, each by itself: they may come in any order and form."""
    ways, exact = wordings(language, phrase, strictness), strictness is Strictness.EXACT
    texts = _distinct(way.text for way in ways) + (
        () if exact else _distinct(text for way in ways for text in _near(way))
    )
    lenient = _distinct(text for way in wordings(language, phrase, Strictness.NORMAL) for text in _near(way))
    whole = Target(
        Purpose.PHRASE, _distinct(iter(texts)), tuple(text for text in lenient if exact and text not in texts)
    )
    parts = {word.forms[0]: word.forms[:_FORMS] for way in ways if len(way.content) > 1 for word in way.content}
    return (whole, *(Target(Purpose.WORD, forms) for forms in parts.values())) if texts else ()


def _near(way: Wording) -> Iterator[str]:
    """The content words alone, and the wording with its last one in each form."""
    yield " ".join(word.forms[0] for word in way.content)
    said, last = way.text.split(), way.content[-1]
    for form in last.forms[:_FORMS]:
        yield " ".join([*said[: last.place], form, *said[last.place + 1 :]]) if len(way.content) > 1 else form


def _distinct(texts: Iterator[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


@lru_cache(maxsize=32)
def _commands(language: Language, context: Context) -> tuple[tuple[Target, ...], frozenset[str]]:
    spotted = [_target(language, option) for option in context.options if not option.needs_host]
    host = [Target(Purpose.HOST, (language.host_word,))] * bool(context.options)
    return (*filter(None, spotted), *host), vocabulary(language, context)


@lru_cache(maxsize=256)
def _target(language: Language, option: Option) -> Target | None:
    """A wording with an example in it is left to the transcript: "add Martin" must not be taken for "add Marta"."""
    if option.command is Command.CLAIM:
        by_number = commands.option(language, Command.CLAIM, option.value).ways[:_WAYS]
        return Target(Purpose.ANSWER, _distinct(iter((*option.ways[:_NAMES], *by_number))))
    if not option.ways or understand(language, option.ways[0], Context((option,))) != Intent(
        option.command, option.value
    ):
        return None
    if option.command in _RULINGS:
        return Target(Purpose.RULING, option.ways[:_RULED], language.hearing.denied.get(option.ways[0], ()))
    if option.main:
        return Target(Purpose.ANSWER, option.ways[:_WAYS])
    return Target(Purpose.ASIDE, option.ways[:1]) if option.offered else None
