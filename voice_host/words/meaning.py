"""What a divided utterance means. It is a command only if all of it is accounted for, and otherwise a reading."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from voice_host.messages.intents import Command, Intent
from voice_host.words.names import usual_name
from voice_host.words.new_names import is_kin, names_among
from voice_host.words.parsing import Parser, PartRole, SentencePart
from voice_host.words.phrasebook import keys_of

C = Command

_SHORT_CLAUSE, _CONTRAST = 4, 3  # words
_SHORT_LIST = 3  # names
QUESTIONS = {C.SCORE, C.LEADER, C.WHOSE_TURN, C.DISTANCE, C.TIME, C.REPEAT, C.HELP, C.RULES, C.EXPLAIN, C.HINT}
QUESTIONS |= {C.ROSTER, C.LAST_TURN, C.LIST_THEMES}
# Of two that are said together, the earlier here is meant: "they got it, but he said the word".
_PRECEDENCE = (C.CONFESS, C.FOUL, C.REJECT, C.CLAIM, C.NOBODY, C.ACCEPT, C.NO_FOUL, C.PROTEST, C.NO, C.LEADER)
# With a question mark these only ask about the command: "Foul?", "Ready?", "Bob has left?"
_RULINGS = {C.ACCEPT, C.FOUL, C.NO_FOUL, C.CONFESS, C.GIVE_UP, C.REJECT, C.CLAIM, C.LET_STAND, C.NOBODY}
_NEVER_ASKED = {*_RULINGS, C.UNCLEAR_CLAIM, C.UNDO, C.YES, C.NO, C.NOT_READY}
_NEVER_ASKED |= {C.READY, C.RESUME, C.QUIT, C.NAMES, C.JOIN, C.LEAVE, C.RENAME, C.PLAYER, C.LAST_ROUND}
_NEVER_ASKED |= {C.NEED, C.RED, C.NAME_MODE}
# These cost nothing if they are wrong, or are shouted amid other talk by their nature.
_LIGHT = {*QUESTIONS, *_RULINGS, C.UNCLEAR_CLAIM, C.PROTEST, C.PAUSE, C.WAIT, C.NOT_READY, C.YES, C.NO, C.QUIT}
_LIGHT |= {C.LOUDER, C.QUIETER, C.EXPLAIN_MORE, C.TALK_LESS, C.NEVER_MIND, C.SHOW_CARD, C.OPEN_FORM}
_WITHDRAWN = {C.ACCEPT, C.FOUL, C.GIVE_UP, C.CLAIM}  # by "no wait", though not by a shrug such as "never mind"
_EXPLAINED = {C.LEAVE, C.NEXT_PLAYER}  # what follows about the player is the reason
_OF_A_TURN = {C.DECK, C.PHRASE, C.READY, C.NEW_CARD, C.RESUME, C.PLAY_AGAIN, C.PLAYER, C.UNDO}
GIVEN_ONCE = {C.MINUTES, C.HOURGLASS, C.PACE, C.STRICTNESS, C.PLAYERS, C.TEAMS, C.DECK, C.PHRASE, C.STAND_IN}
ONE_QUESTION = ({C.EXACT, C.NORMAL, C.LOOSE}, {C.SHORT, C.NORMAL, C.LONG})


def unsure(*readings: Intent) -> Intent:
    return Intent(C.NOT_UNDERSTOOD, readings=readings)


def is_clear(intent: Intent | None) -> bool:
    return intent is not None and intent.command is not C.NOT_UNDERSTOOD


def is_change(command: Command | None) -> bool:
    """Several of these may be asked for in one breath."""
    return command is not None and command not in _LIGHT and command not in _OF_A_TURN


def chained(intents: Sequence[Intent]) -> Intent:
    first, *others = (each for intent in intents for each in (replace(intent, then=()), *intent.then))
    return replace(first, then=tuple(others))


def meaning(parser: Parser, exact: bool = False) -> Intent | None:
    """`exact` allows no word that the templates do not name."""
    given = [part for part in parser.parts if part.intent and not _is_asked(parser, part)]
    intent = _choose(parser, [part for part in given if not _only_opens(parser, part)])
    if not intent or (exact and any(part.loose or part.role is PartRole.OTHER for part in parser.parts)):
        return None
    if intent.readings:
        return intent if parser.addressed or parser.awaits(C.PLAYERS) else None
    meant = {each.command for each in (intent, *intent.then)}
    own = [part for part in given if part.intent in (replace(intent, then=()), *intent.then)] or given
    talk = parser.language.talk
    taking_back = talk.withdrawals if intent.command in _WITHDRAWN else talk.retractions + talk.withdrawals
    if (intent.command in _WITHDRAWN or intent.command not in _LIGHT) and _ends_with(parser, taking_back, own[-1].end):
        if parser.allows(C.PROTEST):
            return Intent(C.PROTEST)
        return Intent(C.NEVER_MIND) if parser.addressed and parser.allows(C.NEVER_MIND) else None
    if not all(_may_stand(parser, part, intent.command, own) for part in parser.parts):
        contests = intent.command in (C.REJECT, C.NO_FOUL) and parser.clause(own[0]) == range(own[0].end)
        return Intent(C.PROTEST) if contests and parser.allows(C.PROTEST) else None  # "wrong, nodding is fine"
    if rivalled := next((part for part in own if part.rivals and meant - _LIGHT), None):
        steps = (replace(intent, then=()), *intent.then)
        others = (chained([rival if one == rivalled.intent else one for one in steps]) for rival in rivalled.rivals)
        return unsure(intent, *others)
    if intent.command is C.NAMES and not intent.names:  # only who is not playing was said
        return None
    if intent.command is C.NAMES and not any(part.sure for part in own) and not parser.addressed:
        return _bare_names(parser, intent, own)
    is_open = meant - _LIGHT and ((parser.is_cut and parser.addressed) or _leaves_over(parser, intent, own))
    settled = {part.intent for part in own if not part.doubtful}
    return unsure(intent) if is_open or any(part.intent not in settled for part in own) else intent


def _ends_with(parser: Parser, templates: tuple[str, ...], place: int) -> bool:
    """Of the words from this place on. Fillers may follow."""
    size = len(parser.said)
    closing = (part for part in reversed(parser.parts) if part.role is not PartRole.FILLER)
    ends = {size, next(closing, parser.parts[-1]).end}
    return any(not ends.isdisjoint(parser.ends(templates, each)) for each in range(place, size))


def _bare_names(parser: Parser, intent: Intent, own: Sequence[SentencePart]) -> Intent | None:
    """With nothing to say that it is a player's, one name may be a call or an order: "Mum!", "Guinness please"."""
    talk, doubtful = parser.language.talk, any(part.doubtful for part in own)
    leading = (place for place in range(own[0].start) if not parser.is_among(place, talk.greetings, talk.joining))
    following = (place for place in range(own[-1].end, len(parser.said)) if not parser.is_among(place, talk.also))
    is_alone = next(leading, None) is None and next(following, None) is None
    if len(intent.names) > 1:  # "Margherita, Pepperoni and Hawaiian" has capitals, and no usual name
        words = (word for name in intent.names for word in name.split())
        is_usual = len(intent.names) > _SHORT_LIST or any(usual_name(parser.language, word) for word in words)
        return intent if is_usual and not doubtful else unsure(intent)
    if not is_alone:
        return None if doubtful or is_kin(parser.language, intent.names[0]) else unsure(intent)
    is_call = "!" in parser.said[-1].after and is_kin(parser.language, intent.names[0])
    return unsure(intent) if doubtful or is_call else intent


def _leaves_over(parser: Parser, intent: Intent, own: Sequence[SentencePart]) -> bool:
    """Whether words that could alter the command were not read, or gave one that is not obeyed."""
    if not (parser.addressed or is_change(intent.command)) or (parser.awaits(intent.command) and not parser.addressed):
        return False
    for part in parser.parts:
        dropped = part.intent and part not in own and not part.slight and part.command not in _LIGHT
        unread: Iterable[int] = range(part.start, part.end) if part.role is PartRole.OTHER else part.unread
        if part.role is PartRole.REMARK and intent.command in part.supports and not is_change(intent.command):
            continue
        if _matters(parser, list(unread), intent) or (dropped and not _is_corrected(parser, part, own[-1])):
            return True
    return False


def _matters(parser: Parser, places: Sequence[int], intent: Intent) -> bool:
    talk = parser.language.talk
    if not places:
        return False
    contrasts = parser.is_among(places[0], talk.contrasts) and len(places) <= _CONTRAST  # "Gus has left, not Bob"
    if contrasts and any(parser.begins("{side}|{number}", place) for place in places[1:]):
        return False
    opening = next((place for place in places if not parser.is_among(place, talk.greetings, talk.joining)), places[0])
    if parser.is_among(opening, talk.ordering) or any(parser.is_among(place, talk.weighty) for place in places):
        return True
    if intent.command in _EXPLAINED and parser.is_among(opening, talk.explaining):  # "he's driving Ann home at six"
        return any(parser.begins("{team}", place) for place in places)
    is_plain = len(places) <= _SHORT_CLAUSE and not any(map(parser.is_strange, places))
    return any(
        parser.is_number(place)
        or (parser.is_among(place, talk.denials) and is_plain)
        or (is_change(intent.command) and parser.begins("{side}|{name}", place))
        for place in places
    )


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
    if (doubted and meant not in (*QUESTIONS, C.NO_FOUL)) or all(each.misheard for each in own):
        return False
    if part.unread and parser.follows_number(part.start) and parser.is_among(part.start, parser.language.talk.counted):
        return False  # "four points for the Foxes"
    if part.role is PartRole.OTHER and parser.is_number(part.start) and _follows_correction(parser, part, own[-1]):
        return False  # "I'll have three, no, four potatoes"
    # One strange word beside an awaited answer is an oath or a pet name: "Blimey, five". Beside a name, it is talk.
    answered = parser.awaits(meant) and not (parser.guessing or all(each.slight for each in own))
    oath = len(clause) == 1 and not parser.is_number(part.start) and meant not in (C.CLAIM, C.NAMES, C.PLAYER)
    against_the_clock = meant in (C.WAIT, C.NOT_READY) and parser.allows(C.NOT_READY)
    asked_for = parser.has_asked_for(meant) and not (all(each.slight for each in own) and own[0].start > part.start)
    return meant in part.supports or (apart and (sure or against_the_clock or asked_for or (answered and oath)))


def _follows_correction(parser: Parser, part: SentencePart, command: SentencePart) -> bool:
    places = range(command.end, part.start) if command.intent and command.intent.value is not None else ()
    return any(part.start in parser.ends(parser.language.talk.corrections, place) for place in places)


def _only_opens(parser: Parser, part: SentencePart) -> bool:
    """A bare "what" asks for a repeat, but not where it opens a longer question."""
    is_bare = part.command is C.REPEAT and part.end - part.start == 1 and not parser.said[part.start].ends_clause
    return is_bare and any(other.start == part.end and other.loose for other in parser.parts)


def _is_asked(parser: Parser, part: SentencePart) -> bool:
    """Whether it is a question about the command, as "foul, right?" is, and no request, as "can we go on?" is."""
    said, talk = parser.said, parser.language.talk
    start = parser.clause(part).start
    until = part.start if part.command in _RULINGS else part.end
    # "Can you accept that?" asks for a ruling, but "can we accept that?" asks about one.
    requests = keys_of(parser.language, talk.you if part.command in _RULINGS else talk.requests)
    wonders = part.command in (C.DECK, C.PHRASE) and any(parser.is_among(p, talk.wondering) for p in range(part.end))
    if not (wonders or part.command in _NEVER_ASKED) or any(token.key in requests for token in said[start:until]):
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
        return not part.slight and part.command is not C.NEVER_MIND, not vague or is_change(part.command)

    if any(part.command is C.NO for part in given):  # "no, go ahead"
        given = [part for part in given if part.slight or part.command is not C.YES]
    # "Wait, what was that?" must hold the ruling.
    greetings = keys_of(parser.language, parser.language.talk.greetings)
    if any(part.command is C.PROTEST and parser.said[part.start].key not in greetings for part in given):
        given = [part for part in given if part.command not in QUESTIONS]
    if any(part.command is not C.NEVER_MIND for part in given):
        given = [part for part in given if part.command is not C.NEVER_MIND]
    rivals = [part for part in given if weight(part) == max(map(weight, given))]
    for earlier, later in pairwise(rivals):
        if earlier.intent == later.intent or earlier.command is later.command is C.NAMES:
            continue
        if _is_corrected(parser, earlier, later):
            rivals = rivals[rivals.index(later) :]
        elif parser.guessing or _run_together(parser, earlier, later):
            return None
    if not rivals:
        return None
    named = [part.command for part in rivals]
    if any(map(is_change, named)) and len({part.intent for part in rivals}) > 1:
        return _in_turn(parser, rivals)
    if len(asked := [part.intent for part in rivals if part.intent and part.sure]) > 1 and set(named) <= QUESTIONS:
        return chained(list(dict.fromkeys(asked)))
    acts = (each for each in reversed(named) if each not in QUESTIONS)
    chosen = next((each for each in _PRECEDENCE if each in named), None) or next(acts, named[-1])
    meant = [(part.intent, part.sure) for part in rivals if part.intent and part.command is chosen]
    intents = [intent for intent, sure in meant if sure] or [intent for intent, _ in meant]
    if len(set(intents)) == 1 or chosen in QUESTIONS:
        return intents[0]
    return Intent(C.UNCLEAR_CLAIM) if chosen is C.CLAIM else None


def _in_turn(parser: Parser, parts: Sequence[SentencePart]) -> Intent | None:
    """Several commands are all obeyed, unless they answer one question twice, or one is a mere number."""
    intents = list(dict.fromkeys(part.intent for part in parts if part.intent))
    if lists := [intent for intent in intents if intent.command is C.NAMES]:
        absent = {name for each in lists for _, name in each.picks}
        names = Intent(C.NAMES, names=tuple(name for each in lists for name in each.names if name not in absent))
        intents = list(dict.fromkeys(names if each in lists else each for each in intents))
        counts = [each for each in intents if each.command is C.PLAYERS]
        if counts and absent and not names.names:  # "six of us, but Gran is only watching"
            return unsure(replace(counts[-1], value=(counts[-1].value or 0) - len(absent)), counts[-1])
        if counts and len(every := names_among(parser.language, parser.said)) == counts[-1].value and not absent:
            intents = [Intent(C.NAMES, names=every) if one == names else one for one in intents if one not in counts]
        elif counts and len(names.names) == 1:  # "five, Dave is playing too"
            intents.remove(names)
        else:  # the names say how many there are
            intents = [each for each in intents if each not in counts or each.value != len(names.names)]
    commands = [intent.command for intent in intents]
    if {C.NAMES, C.OWN_TEAMS} <= set(commands):  # some were cut off from their side
        return None
    twice = any(commands.count(each) > 1 for each in GIVEN_ONCE)
    if twice and len(sure := {part.intent for part in parts if part.sure}) == 1 and len(set(commands)) == 1:
        return sure.pop()
    if twice or any(len(answers.intersection(commands)) > 1 for answers in ONE_QUESTION):
        return unsure(*reversed(intents))
    if any(part.command in (C.DECK, C.PHRASE, C.PLAYER) and not part.sure for part in parts):
        return unsure(*(each for each in intents if is_change(each.command)))
    return chained(intents)


def _is_corrected(parser: Parser, earlier: SentencePart, later: SentencePart) -> bool:
    both = is_change(earlier.command) and is_change(later.command)
    # The "no" of "no drawing, no films" and the "make it" of "we have an hour, make it short" are the command's own.
    is_own = bool(later.intent and later.intent.picks) or (both and earlier.command is not later.command)
    talk, between = parser.language.talk, range(earlier.end, later.start + (not is_own))
    if both and any(
        parser.is_among(place, talk.also, talk.joining) for place in between
    ):  # "oh wait, and Bob has left"
        return False
    return any(parser.ends(talk.corrections, place) for place in between)


def _run_together(parser: Parser, earlier: SentencePart, later: SentencePart) -> bool:
    """Two commands in one clause, one of them a mere word, are a sentence that no template knows: "skip time"."""
    parted = any(token.ends_clause for token in parser.said[earlier.end - 1 : later.start])
    joined = any(parser.is_among(place, parser.language.talk.joining) for place in range(earlier.end, later.start))
    both = joined and (is_change(earlier.command) or is_change(later.command))
    return not (parted or both or earlier.slight or (earlier.sure and later.sure))
