"""Who is who in a round, and what is left of an utterance once a phone has told whose voice it is."""

from dataclasses import replace

from voice_host.game.pieces import Mode, Outcome, State
from voice_host.host.evening import IN_ROUND, Evening
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.messages.roles import Roles, VoiceRole

_RULINGS = (Command.ACCEPT, Command.FOUL, Command.CONFESS)
_DEAD_HEAT = 0.3  # seconds between the starts of two guesses


def roles_of(e: Evening) -> Roles:
    """A ruling that was taken back is for the whole table to give again, since all know the phrase by then."""
    round, game = e.play.round, e.game
    if not round or e.state not in (*IN_ROUND, State.CLAIMING) or e.notes.taken_back:
        return Roles()
    of = {
        player: VoiceRole.GUESSER if round.open or team.id == round.team else VoiceRole.JUDGE
        for team in game.teams
        for player in team.ids
    }
    # Two who play together have no judges, and a printed card may be red without the host's knowing.
    judges_alone = VoiceRole.JUDGE in of.values() and round.phrase is not None
    return Roles(
        of | {round.demonstrator: VoiceRole.DEMONSTRATOR}, not judges_alone, round.mode in (Mode.DRAW, Mode.MIME)
    )


def applied(e: Evening, heard: Heard) -> tuple[Evening, Heard]:
    """A voice with no role counts for anything."""
    roles = roles_of(e)
    match None if heard.by is None else roles.of.get(heard.by):
        case VoiceRole.GUESSER:
            return e, _without(heard, *_RULINGS)
        case VoiceRole.JUDGE:
            return e, _no_guess(heard)
        case VoiceRole.DEMONSTRATOR:
            return _of_the_demonstrator(e, heard if roles.is_open else _without(heard, Command.ACCEPT), roles)
    return e, replace(heard, by=None)


def is_dead_heat(e: Evening, heard: Heard) -> bool:
    """Another team, or nobody knows who, called the phrase as soon as the player who was credited with it."""
    first, credited = e.notes.guessed_at, e.play.credited
    if first is None or credited is None or not heard.guess:
        return False
    if heard.by is None:
        return heard.ended <= first  # otherwise it may be the same call
    return heard.started < first + _DEAD_HEAT and heard.by not in e.game.team(credited).ids


def _of_the_demonstrator(e: Evening, heard: Heard, roles: Roles) -> tuple[Evening, Heard]:
    said = e.notes.words.forgotten().with_slips(heard).slips if e.notes.words else ()
    is_doubted_foul = heard.doubtful and heard.intent == Intent(Command.FOUL)  # as the listener reports a slip
    if not (is_doubted_foul or (not heard.intent and (heard.guess or said))):
        is_talk = roles.is_silent and not heard.intent and e.state is State.PERFORMING
        return replace(e, notes=replace(e.notes, talk=heard.text)) if is_talk else e, _no_guess(heard)
    # Once the phrase is guessed, the Demonstrator is sure to shout it too.
    led_to_it = e.play.outcome is Outcome.GUESSED and heard.started < (e.notes.guessed_at or 0)
    if e.state is not State.PERFORMING and not led_to_it:
        return e, replace(_no_guess(heard), intent=None)
    e = replace(e, notes=replace(e.notes, talk=", ".join(said), slipped=True))
    # A second slip is no answer to the question about the first.
    return e, replace(_no_guess(heard), intent=None if e.question else Intent(Command.FOUL), doubtful=True)


def _no_guess(heard: Heard) -> Heard:
    return replace(heard, text="", guess=False, slips=())


def _without(heard: Heard, *commands: Command) -> Heard:
    return replace(heard, intent=None, doubtful=False) if heard.intent and heard.intent.command in commands else heard
