"""A turn from the moment that the sand runs: guesses, the outcome, and the ruling."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from voice_host.game import machine
from voice_host.game.pieces import Mode, Outcome, PlayerId, State, TeamId, Teams
from voice_host.game.rules import Deed
from voice_host.host.evening import Evening, Move, Notes, Question, Stage
from voice_host.host.responses import asked, card_put_away, doing, moved, replied, reprompted, saved, told
from voice_host.host.timers import Timer
from voice_host.host.turn import box, card
from voice_host.host.undo import reopened
from voice_host.host.voice import narration
from voice_host.messages.effects import Ring
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Context, claims, option
from voice_host.words.language import Language
from voice_host.words.understanding import is_confession, understand

C = Command
_CONFIRMATION, _PROTEST, _DOUBT, _CONTRADICTION = 3.0, 15.0, 3.0, 5.0
OUTCOMES = {
    C.ACCEPT: Outcome.GUESSED,
    C.FOUL: Outcome.FOUL,
    C.CONFESS: Outcome.FOUL,
    C.GIVE_UP: Outcome.NO_POINTS,
    C.REJECT: Outcome.NO_POINTS,
    C.NOBODY: Outcome.NO_POINTS,
}
_AGAINST = {
    Outcome.GUESSED: (C.FOUL, C.CONFESS, C.REJECT),
    Outcome.FOUL: (C.NO_FOUL, C.ACCEPT),
    Outcome.NO_POINTS: (C.ACCEPT,),
}

# While the sand runs


def _start(e: Evening) -> list[str]:
    if e.peeking:
        return card.warning(e)
    if e.timers.left(Timer.SAND) != e.game.agreement.hourglass:
        return [*card.call_back(e), e.line("carry_on")]
    judging = "box_judging" if e.game.agreement.box else "judging"
    lesson = e.lines.once(judging) or e.lines.once("teach_host")  # one a round, while the phrase is fresh
    return [*card.call_back(e), *lesson, e.line("go")]


def _performing(e: Evening) -> Iterator[Move]:
    yield e.move(C.ACCEPT, _accepted, main=True)
    for command in (C.FOUL, C.GIVE_UP):
        yield e.move(command, lambda e, said: ended(e, OUTCOMES[said.command]), main=True)
    yield e.move(C.CONFESS, lambda e, _: ended(e, Outcome.FOUL), main=True, offered=False)
    if e.notes.slipped:
        yield e.move(C.NO_FOUL, _no_slip, main=True, offered=False)
    if e.peeking:
        yield e.move(C.READY, card.peek_ended)
    yield from box.moves(e) if e.game.agreement.box else [e.move(C.SHOW_CARD, card.show_again)]


def _accepted(e: Evening, intent: Intent) -> Evening:
    """In an open round, "host, Bob got it" also says who."""
    if not e.play.is_open or len(intent.named) != 1 or intent.named[0] == e.game.demonstrator.id:
        return ended(e, Outcome.GUESSED)
    guesser = e.game.player(intent.named[0])
    return ended(e, Outcome.GUESSED, e.line("credited", player=guesser.name), guesser=guesser.id)


PERFORMING = Stage(_start, _performing, changes=False)


def listened(e: Evening, heard: Heard, *, late: bool = False) -> tuple[Evening, bool]:
    """Ends a running round if the words hold its phrase, and tells whether they did."""
    if not (e.notes.words and e.play.round and (late or e.state is State.PERFORMING)):
        return e, False
    may_be_slip = e.play.round.mode is Mode.DESCRIBE and heard.by is None
    words, verdict = (e.notes.words.with_slips(heard) if may_be_slip else e.notes.words).after(heard)
    e = replace(e, notes=replace(e.notes, words=words))
    if verdict != "guess":
        return e, False
    if heard.by is None and is_confession(e.language, heard.text, describing=may_be_slip):
        return ended(e, Outcome.FOUL, e.line("pending_foul")), True
    e, said = replace(e, notes=replace(e.notes, guessed_at=heard.started)), list[str]()
    if heard.by is not None and e.play.is_open:
        said += [e.line("credited", player=e.game.player(heard.by).name), *e.lines.once("teach_credited")]
    if e.notes.slipped:
        said.append(e.line("slipped", player=e.game.demonstrator.name))
        return protested(ended(e, Outcome.GUESSED, *said, guesser=heard.by)), True
    return ended(e, Outcome.GUESSED, *said, *[e.line("slip")] * may_be_slip, guesser=heard.by), True


def doubted(e: Evening, command: Command) -> Evening:
    """Takes a faint accept or foul, or the Demonstrator's slip."""
    if command not in (C.ACCEPT, C.FOUL) or e.peeking:
        return e
    if e.state is not State.PERFORMING:
        return protested(e) if may_protest(e) and OUTCOMES[command] is not e.play.outcome else e
    answers = [
        e.move(C.YES, lambda e, _: ended(e, OUTCOMES[command]), offered=False),
        e.move(C.NO, _no_slip if command is C.FOUL else lambda e, _: e, offered=False),
    ]
    return asked(e, Question([e.line(f"doubt_{command}")], answers, lambda e: e, _DOUBT, about=command))


def _no_slip(e: Evening, intent: Intent) -> Evening:
    return replace(e, notes=replace(e.notes, slipped=False, talk=None))


def timed_out(e: Evening) -> Evening:
    e = ended(e, Outcome.NO_POINTS)
    return replace(e, notes=replace(e.notes, timed_out=True))


def ended(e: Evening, outcome: Outcome, *lines: str, guesser: PlayerId | None = None) -> Evening:
    used = e.game.agreement.hourglass - e.timers.left(Timer.SAND)
    e = doing(replace(e, notes=replace(e.notes, protested=False, timed_out=False)), Ring(outcome))
    return moved(e, machine.end_round(e.play, outcome, round(used, 1), guesser), *lines)


# The outcome is about to stand


def _confirming(e: Evening) -> Iterator[Move]:
    outcome, held = e.play.outcome, e.notes.protested
    if e.play.credited is not None:  # "I said it first" is then no accept
        yield e.move(C.UNCLEAR_CLAIM, _object, offered=False)
    if outcome is Outcome.FOUL:  # "correct" then agrees with the foul
        yield e.move(C.LET_STAND, let_stand, main=held, offered=False)
        yield from [e.move(C.YES, let_stand, main=True, offered=False)] * (not held)
    for command in (C.ACCEPT, C.FOUL, C.REJECT):
        yield e.move(command, _judge, main=True)
    if outcome and outcome is not Outcome.FOUL:
        yield e.move(C.LET_STAND, let_stand, main=held, offered=False)
    if outcome is not Outcome.NO_POINTS:
        yield e.move(C.CONFESS, _judge, main=True, offered=False)
    yield e.move(C.NO_FOUL, _no_foul, main=outcome is Outcome.FOUL, offered=False)
    if outcome is Outcome.GUESSED and e.play.is_open:  # the claim need not wait for the question
        claimed = claims(e.language, e.game.teams)
        yield from (Move(replace(each, main=False, offered=False), _claim) for each in claimed)
        yield e.move(C.UNCLEAR_CLAIM, let_stand, offered=False)  # which asks who
    # A bare "yes!" is the other team's cheer after the horn, and no answer to "Accept, foul or reject?".
    if outcome is Outcome.GUESSED and not held:
        yield e.move(C.YES, let_stand, offered=False)
    yield e.move(C.PROTEST, _object, offered=may_protest(e))
    yield e.move(C.UNDO, _object, offered=False)


def _time_to_object(e: Evening) -> float | None:
    """Once a ruling is taken back, nothing is about to stand."""
    return None if not e.play.outcome else _PROTEST if e.notes.protested else _CONFIRMATION


def let_stand(e: Evening, intent: Intent | None = None) -> Evening:
    return _ruled(e, e.play.outcome or Outcome.NO_POINTS)


CONFIRMING = Stage(
    lambda e: [] if e.play.outcome else [e.line("ask_ruling")],
    _confirming,
    limit=_time_to_object,
    run_out=let_stand,
    changes=False,
)


def may_protest(e: Evening) -> bool:
    return e.state is State.CONFIRMING and bool(e.play.outcome) and not e.notes.protested


def protested(e: Evening) -> Evening:
    e = replace(e, notes=replace(e.notes, protested=True))
    return reprompted(e, e.line(f"pending_{e.play.outcome}"), e.line("ask_ruling"), afresh=True)


def disputed(e: Evening) -> Evening:
    """An open round that was about to go to its guesser is asked about after all."""
    return _ruled(replace(e, play=machine.without_guesser(e.play)), Outcome.GUESSED)


def _object(e: Evening, intent: Intent) -> Evening:
    if e.play.credited is not None:
        return disputed(e)
    return protested(e) if may_protest(e) else replied(e, e.line("ask_ruling"))


def _no_foul(e: Evening, intent: Intent) -> Evening:
    """It takes a foul back, and answers "Guessed, or foul?"."""
    if e.play.outcome is Outcome.GUESSED:
        return let_stand(e)
    if e.play.outcome is not Outcome.FOUL:
        return _object(e, intent)
    return told(_judge(e, Intent(C.REJECT)), e.line("no_foul"))


def _judge(e: Evening, intent: Intent) -> Evening:
    if intent.command is not C.REJECT or not e.notes.words or e.timers.left(Timer.SAND) <= 0:
        return _ruled(e, OUTCOMES[intent.command])
    notes = Notes(e.notes.words.forgotten(), e.notes.swapped)
    return moved(
        replace(e, notes=notes, moment=replace(e.moment, hearing=e.moment.hearing + 1)), machine.reject(e.play)
    )


# Who got it?


def _claiming(e: Evening) -> Iterator[Move]:
    for command in (C.NOBODY, C.FOUL, C.REJECT):
        yield e.move(command, _judge, main=True)
    teams = claimants(e) if e.notes.number_asked else e.game.teams
    yield from (Move(each, _claim) for each in claims(e.language, teams, e.game.turn if e.game.alone else None))
    yield e.move(C.UNCLEAR_CLAIM, _claim, offered=False)


CLAIMING = Stage(lambda e: [narration.ask_claim(e.lines, e.game)], _claiming)


def claimants(e: Evening) -> Teams:
    """Once the host has asked for a team's number, "two" is that number, and no longer a player called Tu."""
    return _without_number_names(e.language, e.game.teams)


@lru_cache(maxsize=4)
def _without_number_names(language: Language, teams: Teams) -> Teams:
    numbers = [option(language, C.CLAIM, place, main=True) for place in range(len(teams))]
    others = [option(language, command) for command in (C.NOBODY, C.FOUL, C.REJECT, C.UNCLEAR_CLAIM, *C)]
    nameless = Context((*numbers, *(each for each in others if each.command not in (C.NAMES, C.PLAYER))))

    def is_plain(name: str) -> bool:
        return understand(language, name, nameless) is None

    return tuple(
        replace(team, name=team.name * is_plain(team.name), players=tuple(p for p in team.players if is_plain(p.name)))
        for team in teams
    )


def _claim(e: Evening, intent: Intent) -> Evening:
    game = e.game
    if intent.value is None and e.state is State.CONFIRMING:
        return e
    if intent.value is None:
        choices = e.lines.listing(narration.claim_choices(e.lines, game, "team_number"), "or")
        return replied(replace(e, notes=replace(e.notes, number_asked=True)), e.line("ask_number", choices=choices))
    if (game.alone and game.teams[intent.value].id == game.turn) or intent.named == (game.demonstrator.id,):
        return replied(e, e.line("not_the_demonstrator", player=game.demonstrator.name))
    if intent.named and e.play.guesser not in intent.named:
        e = replace(e, play=machine.without_guesser(e.play))
    return _ruled(e, Outcome.GUESSED, game.teams[intent.value].id)


# The ruling


def _ruled(e: Evening, outcome: Outcome, guessed_by: TeamId | None = None) -> Evening:
    play = machine.rule(e.play, outcome, guessed_by)
    e = doing(e, *[Ring(outcome)] * (outcome is not e.play.outcome))
    if play.round:
        return moved(e, play)
    e, said = narration.remarked(card_put_away(e), play.game)
    said = [narration.ruling(e.lines, play.game.rulings[-1]), *said, *e.lines.once("teach_undo")]
    said += narration.last_lap(e.lines, play.game, time_is_up=e.time_untold)
    e = moved(narration.brief_if_due(replace(e, time_untold=False), play.game), play, *said)
    return saved(replace(e, timers=e.timers.set(Timer.CONTRADICTION, _CONTRADICTION)))


def last_demonstrator(e: Evening) -> PlayerId | None:
    """Of the round that a ruling would be about."""
    if e.play.round:
        return e.game.demonstrator.id
    return e.game.rulings[-1].round.demonstrator if e.game.rulings else None


def is_fresh(e: Evening) -> bool:
    """The last ruling is being announced, or was a moment ago."""
    return Timer.CONTRADICTION in e.timers and e.game.last_deed is Deed.RULING


def contradicts(e: Evening, command: Command) -> bool:
    if not is_fresh(e):
        return False
    return command in _AGAINST[e.game.rulings[-1].outcome]


def contradictions(e: Evening) -> list[Move]:
    """The shouts that take a fresh ruling back. Later they need "host", until the game has moved on."""
    if e.game.last_deed is not Deed.RULING:
        return []
    shouts = (e.move(command, _overruled, offered=False) for command in _AGAINST[e.game.rulings[-1].outcome])
    return [Move(replace(move.option, needs_host=not is_fresh(e)), move.handler) for move in shouts]


def _overruled(e: Evening, intent: Intent) -> Evening:
    """A shout only opens the ruling again. What the host is told in so many words takes its place."""
    e = reopened(e, "reopened")
    is_plain = intent.addressed and intent.command in (C.ACCEPT, C.FOUL, C.CONFESS)
    return _ruled(e, OUTCOMES[intent.command]) if is_plain else e
