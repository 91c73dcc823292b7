"""What an utterance means, given what may be said now."""

import gc
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voice_host.game.teams import teams_named
from voice_host.messages.intents import Command, Intent
from voice_host.words.addressing import address, after_near_call
from voice_host.words.commands import Context, option
from voice_host.words.language import Language
from voice_host.words.names import Closeness
from voice_host.words.parsing import Parser, PartRole, SentencePart
from voice_host.words.phrasebook import TemplateKind, keys_of, wordings
from voice_host.words.tokens import Token, tokens, without

C = Command

_MOST_STRAYS, _SHORT = 2, 12  # words
_QUESTIONS = {C.SCORE, C.LEADER, C.WHOSE_TURN, C.DISTANCE, C.TIME, C.REPEAT, C.HELP, C.RULES, C.EXPLAIN, C.HINT}
# Of two that are said together, the earlier here is meant: "they got it, but he said the word".
_PRECEDENCE = (C.FOUL, C.REJECT, C.CLAIM, C.NOBODY, C.ACCEPT, C.PROTEST, C.NO, C.LEADER)
# With a question mark these only ask about the command: "Foul?", "Ready?", "Bob has left?"
_RULINGS = {C.ACCEPT, C.FOUL, C.GIVE_UP, C.REJECT, C.CLAIM, C.LET_STAND, C.NOBODY}
_NEVER_ASKED = {*_RULINGS, C.UNCLEAR_CLAIM, C.UNDO, C.YES, C.NO}
_NEVER_ASKED |= {C.READY, C.RESUME, C.QUIT, C.NAMES, C.JOIN, C.LEAVE, C.RENAME, C.PLAYER, C.LAST_ROUND}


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
            intent = _meaning(Parser(language, call.words, lifted, False, confused), exact=True)
        if intent or call.direct:
            return replace(intent or Intent(C.NOT_UNDERSTOOD if call.words else C.CALL), addressed=True)
    addressed = typed or context.called
    intent = _read(language, said, context, addressed, confused)
    if not (intent or context.in_round) and (words := after_near_call(language, said)):
        intent = _meaning(Parser(language, words, context, True, confused), exact=True)
        addressed = True
    if typed and said:
        intent = intent or Intent(C.NOT_UNDERSTOOD)
    return intent and replace(intent, addressed=addressed)


def prepare(language: Language) -> None:
    """Does now what the first utterances would have to wait for."""
    for each in Command:
        for kind in TemplateKind:
            wordings(language, each, kind)
    context = Context(tuple(option(language, each) for each in Command), teams_named([("Aa", ["Bb"])]))
    understand(language, f"{language.host_word}, Cc, {option(language, C.JOIN).ways[0]}, Dd", context)
    gc.freeze()  # a full collection would walk every template, and take far longer than the utterance that it falls in


def _read(
    language: Language, said: Sequence[Token], context: Context, addressed: bool, confused: Closeness
) -> Intent | None:
    """Failing all else, an awaited answer may have a strange word before or in it: "I'll bloomin' take four"."""
    parser = Parser(language, said, context, addressed, confused)
    if (intent := _meaning(parser)) or parser.guessing:
        return intent
    said = parser.said
    strays = [place for place in range(len(said) - 1) if parser.is_strange(place) and not said[place].ends_clause]
    if not 0 < len(strays) <= _MOST_STRAYS or len(said) > _SHORT:
        return None
    parser = Parser(language, without(said, strays), context, addressed, confused)
    intent = _meaning(parser)
    if not intent or not parser.awaits(intent.command) or intent.command is C.NAMES:
        return None
    full = [part for part in parser.parts if part.intent == intent and part.sure and part.end - part.start > 1]
    gaps = [place - earlier for earlier, place in enumerate(strays)]
    return intent if all(any(gap < part.end for part in full) for gap in gaps) else None


def _meaning(parser: Parser, exact: bool = False) -> Intent | None:
    """`exact` allows no word that the templates do not name."""
    given = [part for part in parser.parts if part.intent and not _is_asked(parser, part)]
    intent = _choose(parser, given)
    own = [part for part in given if part.intent == intent] or given
    if not intent or (exact and any(part.loose or part.role is PartRole.OTHER for part in parser.parts)):
        return None
    return intent if all(_may_stand(parser, part, intent.command, own) for part in parser.parts) else None


def _may_stand(parser: Parser, part: SentencePart, meant: Command, own: Sequence[SentencePart]) -> bool:
    """Whether a part leaves alone the command that the parts in `own` give."""
    clause = parser.clause(part)
    apart = not any(other.intent and other.start < clause.stop and other.end > clause.start for other in parser.parts)
    sure = parser.addressed or any(each.sure and not each.slight for each in own)
    if part.role is PartRole.ASIDE and parser.guessing:  # "I think, foul" rules, and "I think foul" may be a guess
        return sure or apart
    if part.role not in (PartRole.REMARK, PartRole.OTHER):
        return True
    doubted = any(
        clause.stop in parser.ends(parser.language.talk.doubts, place) for place in (clause.start, part.start)
    )
    if (doubted and meant not in _QUESTIONS) or all(each.misheard for each in own):
        return False
    # One strange word beside an awaited answer is an oath or a pet name: "Blimey, five". Beside a name, it is talk.
    answered = parser.awaits(meant) and not (parser.guessing or all(each.slight for each in own))
    oath = len(clause) == 1 and not parser.is_number(part.start) and meant not in (C.CLAIM, C.NAMES, C.PLAYER)
    return meant in part.supports or (apart and (sure or (answered and oath)))


def _is_asked(parser: Parser, part: SentencePart) -> bool:
    """Whether it is a question about the command, as "foul, right?" is, and no request, as "can we go on?" is."""
    said, talk = parser.said, parser.language.talk
    start = parser.clause(part).start
    until = part.start if part.command in _RULINGS else part.end
    # "Can you accept that?" asks for a ruling, but "can we accept that?" asks about one.
    requests = keys_of(parser.language, talk.you if part.command in _RULINGS else talk.requests)
    if part.command not in _NEVER_ASKED or any(token.key in requests for token in said[start:until]):
        return False
    if part.command in _RULINGS and said[start].key in keys_of(parser.language, parser.language.talk.asking):
        return True
    later = (other for other in parser.parts if other.start >= part.end)
    end = next((other.start for other in later if not (other.slight or other.role is PartRole.FILLER)), len(said))
    marks = (mark for token in said[part.end - 1 : end] for mark in token.after if mark in "?!.")
    return next(marks, "") == "?"


def _choose(parser: Parser, given: Sequence[SentencePart]) -> Intent | None:
    """The command that is meant, if that is clear."""

    def weight(part: SentencePart) -> tuple[bool, bool]:
        vague = part.command is C.UNCLEAR_CLAIM or (part.loose and part.command not in _PRECEDENCE)
        return not part.slight, not vague

    if any(part.command is C.NO for part in given):  # "no, go ahead"
        given = [part for part in given if part.slight or part.command is not C.YES]
    # "Wait, what was that?" must hold the ruling.
    greetings = keys_of(parser.language, parser.language.talk.greetings)
    if any(part.command is C.PROTEST and parser.said[part.start].key not in greetings for part in given):
        given = [part for part in given if part.command not in _QUESTIONS]
    rivals = [part for part in given if weight(part) == max(map(weight, given))]
    for earlier, later in pairwise(rivals):
        if earlier.intent == later.intent or earlier.command is later.command is C.NAMES:
            continue
        if any(parser.ends(parser.language.talk.corrections, place) for place in range(earlier.end, later.start + 1)):
            rivals = rivals[rivals.index(later) :]
        elif parser.guessing or _run_together(parser, earlier, later):
            return None
    if not rivals:
        return None
    named = [part.command for part in rivals]
    acts = (each for each in reversed(named) if each not in _QUESTIONS)
    chosen = next((each for each in _PRECEDENCE if each in named), None) or next(acts, named[-1])
    meant = [(part.intent, part.sure) for part in rivals if part.intent and part.command is chosen]
    if chosen is C.NAMES:
        return Intent(chosen, names=tuple(dict.fromkeys(name for intent, _ in meant for name in intent.names)))
    intents = [intent for intent, sure in meant if sure] or [intent for intent, _ in meant]
    if len(set(intents)) == 1 or chosen in _QUESTIONS:
        return intents[0]
    return Intent(C.UNCLEAR_CLAIM) if chosen is C.CLAIM else None


def _run_together(parser: Parser, earlier: SentencePart, later: SentencePart) -> bool:
    """Two commands in one clause, one of them a mere word, are a sentence that no template knows: "skip time"."""
    parted = any(token.ends_clause for token in parser.said[earlier.end - 1 : later.start])
    return not (parted or earlier.slight or (earlier.sure and later.sure))
