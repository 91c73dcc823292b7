"""Which buttons there are, and which taps count."""

from collections.abc import Sequence

from voice_host.host.responses import Question
from voice_host.messages.events import Tapped
from voice_host.messages.intents import Intent
from voice_host.words.commands import Option


def tappable(options: Sequence[Option], question: Question | None) -> list[Option]:
    """While the host waits for the answer to a question, no other button can be taken for one."""
    if question and not question.about:
        return [each for each in question.options if each.offered]
    return [each for each in options if each.offered or (question and each in question.options)]


def meaning(tap: Tapped, buttons: Sequence[Option], step: int) -> Intent | None:
    for each in buttons:
        if (each.command, each.value, step) == (tap.command, tap.value, tap.step):
            return Intent(each.command, each.value)
    return None
