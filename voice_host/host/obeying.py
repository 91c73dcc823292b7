"""What comes of an intent: it is obeyed, with whatever was said in the same breath, or asked about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rapidfuzz import fuzz, process

from voice_host.game import changes, machine
from voice_host.game.pieces import DECKS, State
from voice_host.game.rules import Deed
from voice_host.game.teams import Refused, players_of
from voice_host.host import states
from voice_host.host.evening import CARD_STATES, IN_ROUND, Cue, Evening, Move, Order, Question
from voice_host.host.party.choices import likeliest
from voice_host.host.responses import asked, card_put_away, continued, replied, saved, unasked
from voice_host.host.states import HARMLESS
from voice_host.host.timers import Timer
from voice_host.host.turn import rulings
from voice_host.host.voice.edits import refusal_line, team_lines
from voice_host.host.voice.readings import reading_of
from voice_host.messages.intents import Command, Intent
from voice_host.words.meaning import is_change

C = Command
_CALL, _TO_ANSWER, _TO_ANSWER_IN_ROUND = 5.0, 15.0, 5.0
_USUAL_HOURGLASS, _RATHER_THE_GAME = range(5, 301), 600  # seconds
_UNITS = {
    (C.MINUTES, "minutes"): 1,
    (C.HOURGLASS, "minutes"): 60,
    (C.HOURGLASS, "seconds"): 1,
    (C.PLAYERS, "people"): 1,
}
_UNITS |= {(command, "fields"): 1 for command in (C.MOVE_PAWN, C.PLACE_PAWN, C.DECK)}
_MERE_PIECES = (C.NAMES, C.PLAYERS, C.NOT_UNDERSTOOD)  # what a name or a number is, if it corrects nothing
_ALIKE = 60  # per cent


def obeyed(e: Evening, intent: Intent) -> Evening:
    e = replace(e, timers=e.timers.without(Timer.CALL))
    if intent.command is C.CORRECTION:
        return _corrected(e, intent)
    if intent.command in (C.CALL, C.NOT_UNDERSTOOD) and rulings.may_protest(e):
        return rulings.protested(e)  # a ruling waits for whoever calls
    if intent.command is C.CALL:
        return replied(replace(e, timers=e.timers.set(Timer.CALL, _CALL)), e.line("called"))
    if intent.command is C.NOT_UNDERSTOOD:
        intent = replace(intent, readings=likeliest(e, intent.readings))
        if intent.readings and not e.question:
            return _offered(e, intent.readings)
        if intent.readings and e.question and (intent.addressed or e.state is State.SETUP):
            return _offered(e, intent.readings, None if _is_offer(e.question) else e.question)
        if intent.names == ("",):
            return replied(e, e.line("ask_who"))
        if intent.names:
            return replied(
                e, e.line("no_such_player", player=intent.names[0]), *team_lines(e.lines, e.game.coming.teams)
            )
        return replied(e, e.line("not_understood"), *states.what_to_say(e))
    if intent.command is C.HOURGLASS and (intent.value or 0) >= _RATHER_THE_GAME and _is_unlikely(e, intent):
        return _offered(e, [replace(intent, command=C.MINUTES, value=(intent.value or 0) // 60), intent])
    return _offered(e, [intent]) if _is_unlikely(e, intent) else _carried_out(e, intent)


def _is_unlikely(e: Evening, intent: Intent) -> bool:
    """Clear words that are more often a slip, or a misreading, than meant."""
    if intent.command is C.HOURGLASS and not intent.relative:
        return e.play.between_turns and 0 < (intent.value or 0) <= 3600 and intent.value not in _USUAL_HOURGLASS
    return intent.command is C.MINUTES and intent.relative and e.game.coming.deadline is None


def _carried_out(e: Evening, intent: Intent) -> Evening:
    before, (first, *others) = e, _steps(intent)
    if others and e.play.between_turns and any(each.command not in HARMLESS for each in (first, *others)):
        e = replace(e, cue=e.cue or Cue())  # the next step's prompt must not break off this one's reply
    for each in (first, *others):
        e = _one(e, replace(each, addressed=intent.addressed))
    if others:
        return _as_one_step(before, e)
    if e.question or first.command in (*HARMLESS, C.UNDO) or e.play is before.play:
        return e
    return replace(e, order=Order(first, before.play, e.moment.step, e.now))


def _steps(intent: Intent) -> list[Intent]:
    """Two commands may be the halves of one: "Bob has left, and Marta is taking his place"."""
    steps = [replace(intent, then=()), *intent.then]
    match sorted(steps, key=lambda step: step.command):
        case [Intent(C.JOIN, team=None, players=(), names=[_]) as join, Intent(C.LEAVE, players=[leaver])]:
            return [replace(join, players=(leaver,))]
        case [Intent(C.NEXT_PLAYER), Intent(C.STAND_IN) as stand_in]:
            return [stand_in]
    return steps


def _one(e: Evening, intent: Intent) -> Evening:
    question = e.question
    answer = question and states.fitting(question.moves, intent)
    if not (move := answer or states.fitting(states.moves(e), intent)):
        return replied(e, *states.what_to_say(e)) if intent.addressed else e
    if question and not answer and intent.command not in HARMLESS:  # the table has moved on without an answer
        return _one(question.lapse(unasked(e)), intent)
    e = unasked(e) if answer else e
    try:
        return move.handler(e, intent)
    except Refused as refused:  # what came before it stands
        said = refusal_line(e.lines, refused)
        return continued(e, said) if answer else replied(e, said)


def _as_one_step(before: Evening, e: Evening) -> Evening:
    """What was changed in one breath is taken back by one "undo"."""
    deeds = [each.deed for each in e.game.undo[len(before.game.undo) :]]
    if len(deeds) > 1 and set(deeds) == {Deed.CHANGE}:
        with suppress(Refused):
            return saved(replace(e, play=replace(e.play, game=changes.recorded(before.game, e.game))))
    return e


# Asking


def _offered(e: Evening, readings: Sequence[Intent], over: Question | None = None) -> Evening:
    """Asks about the best reading, or which of two people is meant. It may stand `over` another question."""

    def back(e: Evening, *lines: str) -> Evening:
        return asked(continued(e, *lines), over) if over else continued(e, *lines)

    def taken(e: Evening, reading: Intent) -> Evening:
        e, reading = replace(e, question=over), replace(reading, addressed=True)
        after = _corrected(e, reading) if reading.command is C.CORRECTION else _carried_out(e, reading)
        return after if after.cue else continued(after)

    def declined(e: Evening, intent: Intent | None = None) -> Evening:
        return _offered(e, others, over) if intent and others else back(e, e.line("left_as_is"))

    first, *others = readings
    answers = [e.move(C.NEVER_MIND, lambda e, _: declined(e), offered=False)]
    answers.append(e.move(C.UNDO, lambda e, _: declined(e), offered=False))
    limit = _TO_ANSWER_IN_ROUND if e.state in IN_ROUND else _TO_ANSWER
    if not (people := _differing(readings)):
        answers += [e.move(C.YES, lambda e, _: taken(e, first), main=True), e.move(C.NO, declined, main=True)]
        return asked(e, Question([e.line("ask_reading", reading=reading_of(e, first))], answers, declined, limit))

    def chosen(e: Evening, intent: Intent) -> Evening:
        members = e.game.coming.team(intent.team).ids if intent.team else ()
        meant = {*intent.players, intent.value, intent.team, *members} - {None}
        fitting = [reading for one, reading in people.items() if one in meant]
        if not meant and first.command is C.LEAVE:  # "both"
            fitting = [replace(first, players=tuple(dict.fromkeys(one for each in readings for one in each.players)))]
        return taken(e, fitting[0]) if len(fitting) == 1 else _offered(e, readings, over)

    teams, person = e.game.coming.teams, e.move(C.PLAYER, chosen, main=True).option
    names: dict[int, str] = {team.id: team.name for team in teams} | {one.id: one.name for one in players_of(teams)}
    own = [Move(replace(person, value=id, label=names[id], ways=(names[id],)), chosen) for id in people]
    answers += [Move(replace(person, offered=False), chosen), e.move(C.NO, lambda e, _: declined(e))]
    answers.append(e.move(C.NOBODY, lambda e, _: declined(e), offered=False))
    for place in range(len(readings)):  # "the second one" picks from a list, as it does a phrase
        answers.append(
            e.move(C.PHRASE, lambda e, said: taken(e, readings[(said.value or 1) - 1]), place + 1, offered=False)
        )
    question = e.line("ask_which", choices=e.lines.listing([names[id] for id in people], "or_else"))
    return asked(e, Question([question], [*own, *answers], declined, limit))


def _is_offer(question: Question) -> bool:
    """A new reading takes the place of one that was offered."""
    return any(move.option.command is C.NEVER_MIND for move in question.moves)


def _differing(readings: Sequence[Intent]) -> dict[int, Intent]:
    """Each reading by the player or team that is in no other, if that is all in which they differ."""
    named = [{id for step in (each, *each.then) for id in (*step.players, step.team) if id} for each in readings]
    own = [ids - set.intersection(*named) for ids in named]
    if len({each.command for each in readings}) > 1 or any(len(players) != 1 for players in own):
        return {}
    return {players.pop(): reading for players, reading in zip(own, readings, strict=True)}


# Correcting


def _corrected(e: Evening, correction: Intent) -> Evening:
    """ "No, I meant five" takes the last command back, and gives it anew."""
    otherwise = correction.then[0] if correction.then else None
    if e.order and (anew := _amended(e.order.intent, correction, otherwise)):
        is_clear = correction.addressed or anew.command in (C.DECK, C.PHRASE, C.PLAYERS, C.NAMES)
        if is_clear and not (correction.names and _misheard(e.order.intent.names, correction.names[0]) is None):
            return _given_anew(e, e.order, anew)
        return _offered(e, [Intent(C.CORRECTION, then=(anew,)), *filter(None, [otherwise])])
    if otherwise:
        return obeyed(e, replace(otherwise, addressed=correction.addressed))
    return obeyed(e, Intent(C.NOT_UNDERSTOOD)) if correction.addressed else e


def _amended(last: Intent, piece: Intent, otherwise: Intent | None) -> Intent | None:
    if otherwise and otherwise.command is last.command and piece == Intent(C.CORRECTION, then=piece.then):
        return otherwise
    if unit := next((unit for _, unit in piece.picks), None):
        return _in_unit(last, piece.value or 0, unit)
    # "Sorry, it's Rob, not Bob" says which name was wrong, and "make it a short game" is whole by itself.
    if otherwise and is_change(otherwise.command) and otherwise.command not in (last.command, *_MERE_PIECES):
        return None
    if last.command is C.DECK and piece.value not in DECKS:
        return None
    if piece.value is not None and last.value is not None and last.command is not C.PACE:
        return replace(last, value=piece.value if last.value >= 0 else -piece.value)
    if piece.players and last.players:
        return replace(last, players=(*last.players[:-1], *piece.players))
    if piece.names and last.names:
        place = _misheard(last.names, piece.names[0])
        place = len(last.names) - 1 if place is None else place
        return replace(last, names=(*last.names[:place], *piece.names, *last.names[place + 1 :]))
    return replace(last, team=piece.team) if piece.team and (last.team or last.command is C.JOIN) else None


def _in_unit(last: Intent, number: int, unit: str) -> Intent | None:
    """A number with its unit corrects only a command that is counted in it."""
    value = number * _UNITS.get((last.command, unit), 0)
    if not value or (last.command is C.HOURGLASS and value >= _RATHER_THE_GAME):
        return None
    return replace(last, value=value if (last.value or 0) >= 0 else -value)


def _misheard(names: Sequence[str], new: str) -> int | None:
    """The place of the name that the new one puts right, if that is clear."""
    closest = process.extractOne(new, names, scorer=fuzz.ratio, score_cutoff=_ALIKE * (len(names) > 1))
    return closest[2] if closest else None


def _given_anew(e: Evening, order: Order, anew: Intent) -> Evening:
    if anew.command is C.DECK and e.state in CARD_STATES:
        back = replace(card_put_away(e, swapped=e.notes.swapped), play=machine.discard(e.play))
    elif anew.command is C.PHRASE:
        back = replace(e, play=replace(order.before, game=e.game))
    elif len(e.game.undo) == len(order.before.game.undo) + 1 and e.game.last_deed is not Deed.RULING:
        back = replace(e, play=machine.undo(e.play))
    else:
        return replied(e, *states.what_to_say(e))
    if not (move := states.fitting(states.moves(back), anew)):
        return replied(e, *states.what_to_say(e))
    try:
        after = move.handler(continued(back, e.line("change_undone")), anew)
    except Refused as refused:
        return replied(e, refusal_line(e.lines, refused))
    after = saved(after) if after.begun else after
    return replace(after, order=None if after.question else Order(anew, back.play, after.moment.step, e.now))
