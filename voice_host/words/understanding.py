"""What an utterance means, given what may be said now."""

import gc
from collections.abc import Sequence
from dataclasses import replace

from voice_host.game.teams import teams_named
from voice_host.messages.intents import Command, Intent
from voice_host.words import repairs
from voice_host.words.addressing import address, after_near_call
from voice_host.words.commands import Context, option
from voice_host.words.gist import with_gist
from voice_host.words.language import Language
from voice_host.words.meaning import GIVEN_ONCE, chained, is_change, is_clear, meaning, unsure
from voice_host.words.names import Closeness, usual_name
from voice_host.words.nearest import nearest, scattered_names
from voice_host.words.parsing import Parser
from voice_host.words.phrasebook import TemplateKind, wordings
from voice_host.words.tokens import Token, tokens, without

C = Command

_MOST_STRAYS, _SHORT = 2, 12  # words


def understand(
    language: Language, text: str, context: Context, *, typed: bool = False, spelled: bool = False
) -> Intent | None:
    """None for table talk. What is `typed` is meant for the host.

    In a text that a person has `spelled`, Ann and Anne are two names. In a recogniser's they are one.
    """
    said = tokens(language, text)
    confused = Closeness.SPELLING if typed else Closeness.FORM if spelled else Closeness.SOUND
    if call := address(language, said, context.in_round):
        if call.direct:
            intent = _read(language, call.words, context, True, confused)
        else:  # "a quiz host, correct!" rules nothing
            lifted = replace(context, options=tuple(replace(each, needs_host=False) for each in context.options))
            intent = meaning(Parser(language, call.words, lifted, False, confused), exact=True)
        if intent or call.direct:
            return replace(intent or Intent(C.NOT_UNDERSTOOD if call.words else C.CALL), addressed=True)
    addressed = typed or context.called
    intent = _read(language, said, context, addressed, confused)
    if not (intent or context.in_round) and (words := after_near_call(language, said)):
        intent = meaning(Parser(language, words, context, True, confused), exact=True)
        addressed = True
    if typed and said:
        intent = intent or Intent(C.NOT_UNDERSTOOD)
    return intent and replace(intent, addressed=addressed or intent.addressed)


def prepare(language: Language) -> None:
    """Does now what the first utterances would have to wait for."""
    for each in Command:
        for kind in TemplateKind:
            wordings(language, each, kind)
    usual_name(language, "")
    context = Context(tuple(option(language, each) for each in Command), teams_named([("Aa", ["Bb"])]))
    understand(language, f"{language.host_word}, Cc, {option(language, C.JOIN).ways[0]}, Dd", context)
    gc.freeze()  # a full collection would walk every template, and take far longer than the utterance that it falls in


def is_confession(language: Language, text: str, *, describing: bool) -> bool:
    """Whether the Demonstrator owns up anywhere in words that hold the phrase: "so a lighthouse is oh no I said it"."""
    parser = Parser(language, tokens(language, text), Context(), False, Closeness.SOUND)
    own_words = language.templates[C.CONFESS].in_round if C.CONFESS in language.templates else ()
    return any(parser.ends(own_words + language.talk.regrets * describing, place) for place in range(len(parser.said)))


def _read(
    language: Language, said: Sequence[Token], context: Context, addressed: bool, confused: Closeness
) -> Intent | None:
    others = tuple(each for each in context.options if each.command is not C.CORRECTION)
    parser = Parser(language, said, replace(context, options=others), addressed, confused)
    if parser.guessing:
        return meaning(parser)
    intent = _whole(parser)
    opening = repairs.correction_at(parser, 0)
    if not opening and addressed and said and parser.is_among(0, language.talk.contrasts):  # "not Bob, Gus"
        opening = repairs.Correction(0, 0, outright=False)
    adds = any(parser.is_among(place, language.talk.also) for place in range(len(parser.said)))
    if len(others) == len(context.options) or not opening or (adds and is_clear(intent)):
        return intent
    # The words may put right the command before this one.
    only = Context((option(language, C.CORRECTION),), context.teams)
    piece = meaning(Parser(language, parser.said[opening.end :], only, True, confused), exact=True)
    if opening.outright and not addressed:
        intent = (
            _whole(Parser(language, parser.said[opening.end :], parser.context, True, confused))
            if not piece
            else intent
        )
    if piece and is_clear(piece):
        return replace(piece, then=(intent,) if intent else (), addressed=opening.outright)
    if opening.outright and intent and is_clear(intent):
        return Intent(C.CORRECTION, then=(intent,), addressed=True)
    return intent if addressed or is_clear(intent) else None


def _whole(parser: Parser) -> Intent | None:
    """The first of these ways that accounts for every word, or else a reading to ask about."""
    repaired, may_contrast = _corrected(parser)
    if repaired and not may_contrast and not _is_renaming(parser):
        return repaired
    if is_clear(intent := meaning(parser)):
        return intent
    if repaired:
        return unsure(*(intent.readings if intent else ()), *(repaired.readings or (repaired,)))
    overhears = parser.addressed or any(each.eager for each in parser.context.options)
    if overhears and (whole := _both_changes(parser) or _about_the_named(parser)):
        return whole
    if parser.addressed and (words := repairs.parted(parser)) and is_clear(whole := _whole(parser.of(words))):
        return whole
    if not intent or intent.readings[0].command is C.NAMES:
        intent = scattered_names(parser) or intent
    intent = intent or _without_strays(parser) or (nearest(parser) if overhears else None)
    return with_gist(parser, intent) if parser.addressed else intent


def _is_renaming(parser: Parser) -> bool:
    """In "Di is actually Dee", both names are meant."""
    return [part.command for part in parser.parts if part.intent and not part.slight] == [C.RENAME] and is_clear(
        meaning(parser, exact=True)
    )


def _about_the_named(parser: Parser) -> Intent | None:
    """The name has kept its case, so in "Aleksandra is tired, take her off" it must not become Aleksander."""
    if not (words := repairs.resolved(parser)) or not (intent := meaning(parser.of(words))):
        return None
    steps = intent.readings or (intent,)
    if not all(is_change(each.command) and (each.players or each.names or each.team) for each in steps):
        return None
    has_pronoun = any(parser.is_among(place, parser.language.talk.pronouns) for place in range(len(parser.said)))
    if steps[0].command is C.NAMES or (steps[0].command is C.RENAME and not has_pronoun):  # "Di is ill, so is Lee"
        return None
    only = Context((option(parser.language, C.PLAYER),), parser.context.teams)
    scraps = Parser(parser.language, parser.said, only, True, Closeness.SOUND).scraps
    named = {id for part in scraps for each in (part.intent, *part.rivals) if each for id in each.players}
    return intent if all(named.issuperset(each.players) for each in steps) else None


def _corrected(parser: Parser) -> tuple[Intent | None, bool]:
    for words, may_contrast in repairs.corrected(parser):
        shorter = parser.of(words)
        intent = _corrected(shorter)[0] or meaning(shorter, exact=True) or _in_full(shorter)
        if intent and not (intent.command is C.CLAIM and repairs.is_apology(parser)):
            return intent, may_contrast
    return None, False


def _in_full(parser: Parser) -> Intent | None:
    intent = meaning(parser)
    return intent if intent and is_change(intent.command) else None


def _both_changes(parser: Parser) -> Intent | None:
    for first, second in repairs.gapped(parser):
        one = meaning(parser.of(first), exact=True)
        if one and is_clear(one) and is_change(one.command) and one.command not in (C.NAMES, *GIVEN_ONCE):
            rest = parser.of(second)
            other = meaning(rest, exact=True) or (_both_changes(rest) if len(second) < len(parser.said) else None)
            if other and other.command is one.command and other != one:
                return chained([one, other])
    return None


def _without_strays(parser: Parser) -> Intent | None:
    """An awaited answer may have a strange word before or in it: "I'll bloomin' take four"."""
    said = parser.said
    strays = [place for place in range(len(said) - 1) if parser.is_strange(place) and not said[place].ends_clause]
    if not 0 < len(strays) <= _MOST_STRAYS or len(said) > _SHORT:
        return None
    parser = parser.of(without(said, strays))
    intent = meaning(parser)
    if not intent or not parser.awaits(intent.command) or intent.command is C.NAMES:
        return None
    full = [part for part in parser.parts if part.intent == intent and part.sure and part.end - part.start > 1]
    gaps = [place - earlier for earlier, place in enumerate(strays)]
    return intent if all(any(gap < part.end for part in full) for gap in gaps) else None
