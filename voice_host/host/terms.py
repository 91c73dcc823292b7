"""What a command or the form asks of the agreement."""

from dataclasses import replace

from voice_host.game.changes import check_hourglass
from voice_host.game.pieces import PACES, Agreement
from voice_host.game.teams import Refusal, Refused
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent

OF_THE_AGREEMENT = (Command.HOURGLASS, Command.PACE, Command.STRICTNESS)


def agreed(agreement: Agreement, intent: Intent) -> Agreement:
    """Raises Refused."""
    match intent:
        case Intent(Command.HOURGLASS, seconds):
            return replace(agreement, hourglass=check_hourglass(seconds or 0))
        case Intent(Command.PACE, int(pace)) if pace in PACES:
            return replace(agreement, pace=pace)
        case Intent(Command.STRICTNESS, strictness=strictness) if strictness:
            return replace(agreement, strictness=strictness)
    raise Refused(Refusal.UNCLEAR, "no value is named")


def agreed_in_form(agreement: Agreement, form: SetUp) -> Agreement:
    hourglass = agreement.hourglass if form.hourglass is None else check_hourglass(form.hourglass)
    return agreed(replace(agreement, strictness=form.strictness, hourglass=hourglass), Intent(Command.PACE, form.pace))
