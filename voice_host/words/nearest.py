"""What comes nearest to an utterance that is no command as it stands. Most of it is only a reading."""

from dataclasses import replace

from voice_host.game.teams import players_of
from voice_host.messages.intents import Command, Intent
from voice_host.words.meaning import ONE_QUESTION, QUESTIONS, is_change, is_clear, meaning, unsure
from voice_host.words.new_names import NewName, names_among, new_names, undeclined
from voice_host.words.parsing import Parser, PartRole, SentencePart
from voice_host.words.tokens import tokens, without

C = Command

_TELLING, _MOST_LEFT, _SHORT_ANSWER, _MOST_STRAYS = 3, 4, 8, 2  # words
_NEVER_OFFERED = (C.YES, C.NO, C.NEVER_MIND, C.UNCLEAR_CLAIM, C.PROTEST)


def nearest(parser: Parser) -> Intent | None:
    if not parser.addressed:
        return _best_scrap(parser)
    return _about_a_stranger(parser) or _without_strange_words(parser) or _by_cue(parser) or _best_scrap(parser)


def scattered_names(parser: Parser) -> Intent | None:
    """So many names, when the host has asked for them, are an answer whatever stands between them."""
    may_answer = parser.allows(C.PLAYERS) and not any("?" in token.after for token in parser.said[-1:])
    names = names_among(parser.language, parser.said) if may_answer else ()
    return unsure(Intent(C.NAMES, names=names)) if len(set(names) - {""}) >= _TELLING else None


def _about_a_stranger(parser: Parser) -> Intent | None:
    """The words would be a command, if their first unknown name, or their "him", were a player's name."""
    language, said, players = parser.language, parser.said, players_of(parser.context.teams)
    unknown = [place for place in range(len(said)) if not parser.begins("{side}", place)]
    names = [(place, one) for place in unknown for one in new_names(language, said, place) if one.sureness == 1]
    names += [(place, NewName(place + 1, "", 1)) for place in unknown if parser.is_among(place, language.talk.pronouns)]
    if not (players and names):
        return None
    start, name = names[0]
    own = [replace(token, before=" ", after=" ") for token in tokens(language, players[0].name)]
    intent = meaning(parser.of((*said[:start], *own, *said[name.end :])), exact=True)
    if intent and any(each.players for each in (intent, *intent.readings)):
        return Intent(C.NOT_UNDERSTOOD, names=(undeclined(language, name.text),))
    return None


def _without_strange_words(parser: Parser) -> Intent | None:
    """Such a word may turn the meaning round: "give the Owls two penalty fields"."""
    said, talk = parser.said, parser.language.talk
    inner = (place for place in range(1, len(said) - 1) if not said[place].ends_clause)
    strays = [place for place in inner if parser.is_unknown(place) and not parser.begins("{name}", place)]
    if not 0 < len(strays) <= _MOST_STRAYS or any(parser.is_among(place, talk.denials) for place in range(len(said))):
        return None
    intent = meaning(parser.of(without(said, strays)), exact=True)
    if intent and intent.command in QUESTIONS and len(said) - len(strays) >= _TELLING:
        return intent
    return unsure(intent) if intent and is_clear(intent) and is_change(intent.command) else None


def _by_cue(parser: Parser) -> Intent | None:
    """A question in any words is taken to be about what it mentions. "Can we…" asks for something, or for a rule."""
    said, talk = parser.said, parser.language.talk
    places = range(len(said))
    words = [place for place in places if not parser.is_among(place, talk.greetings)]
    openings = [*words[:2], *(place for place in words if said[place].starts_clause)]
    is_question = any("?" in each.after for each in said) or any(parser.is_among(p, talk.questioning) for p in openings)
    if not is_question or len(said) < _TELLING:
        return None
    is_request = any(parser.is_among(place, talk.requests) for place in places)
    cues = [part for part in parser.cues() if not is_request or part.command in (C.EXPLAIN, C.RULES)]
    best = max(cues, key=lambda part: (part.command is C.EXPLAIN, part.end - part.start, part.end), default=None)
    scraps = (part.end - part.start - len(part.unread) for part in parser.scraps if part.command in QUESTIONS)
    return best.intent if best and max(scraps, default=0) < _TELLING else None


def _best_scrap(parser: Parser) -> Intent | None:
    """The longest command that leaves words over in its own clause."""
    talk = parser.language.talk
    given = [part for part in parser.scraps if part.intent and not (part.slight or part.misheard)]
    given = [part for part in given if parser.addressed or _may_answer(parser, part)]
    if not (best := max(given, key=lambda part: part.end - part.start - len(part.unread), default=None)):
        return None
    left = [part.start for part in parser.scraps if part.role is PartRole.OTHER]
    covered, intent = best.end - best.start - len(best.unread), best.intent
    if not intent or any(parser.is_among(place, talk.denials) for place in left):
        return None
    if best.command in QUESTIONS:
        return intent if covered >= _TELLING else None
    if _is_plain_answer(parser, best, left) or (best.command in (C.PAUSE, C.WAIT) and best.start == 0 and covered > 1):
        return intent
    is_supposed = best.command is not C.PLAYERS and any(
        parser.is_among(place, talk.conditions) for place in left if place < best.start
    )
    is_a_value = intent.value is not None or best.command in (C.NAMES, C.CLAIM, C.PLAYER)
    is_a_scrap = covered == 1 and (is_a_value or len(left) > _MOST_LEFT or any(map(parser.is_number, left)))
    if is_supposed or is_a_scrap or best.command in _NEVER_OFFERED or (best.command is C.NAMES and not intent.names):
        return None
    return unsure(intent, *best.rivals)


def _is_plain_answer(parser: Parser, part: SentencePart, left: list[int]) -> bool:
    """Two words or more that answer the set-up's question, amid small words only: "as strict as you like"."""
    talk, command = parser.language.talk, part.command
    if not (command and parser.has_asked_for(command) and any(command in each for each in ONE_QUESTION)):
        return False
    others = {each.command for each in parser.scraps if each.intent and not each.slight} - {command}
    guards = (talk.weighty, talk.conditions)
    is_small = not any(parser.is_unknown(p) or parser.is_number(p) or parser.is_among(p, *guards) for p in left)
    return part.end - part.start > 1 and is_small and not others and "?" not in parser.said[-1].after


def _may_answer(parser: Parser, part: SentencePart) -> bool:
    """Whether words amid others can be told from chatter, with no "host": "six of us but one is asleep"."""
    said = parser.said
    if part.command is C.PLAYERS:
        is_counted = parser.is_number(part.end - 1) and not said[part.end - 1].ends_clause  # "there are six beers"
        return part.sure and parser.awaits(C.PLAYERS) and not is_counted
    if part.command is C.NAMES:
        return part.sure and not part.doubtful and parser.allows(C.PLAYERS)
    if part.command is C.MINUTES:
        return parser.awaits(C.MINUTES)
    is_plain = len(said) <= _SHORT_ANSWER and not any(map(parser.is_strange, range(len(said))))
    return (is_plain or part.end - part.start >= _TELLING) and any(part.command in each for each in ONE_QUESTION)
