"""Whisper has the last word. Beside it stands a Vosk that is wrong on purpose."""

import math
from dataclasses import replace

import pytest

from tests.support.rooms import Hearing, expectation
from tests.support.teams import make_team
from tests.support.voices import in_a_row, speak
from voice_host.game.pieces import State
from voice_host.hearing.engine import Hit, Purpose, Target
from voice_host.hearing.engines.leaning import leaning
from voice_host.hearing.frontend import PAUSE
from voice_host.messages.intents import Command

TEAMS = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Tom", "Di")))


class WrongVosk:
    """It is sure that each utterance was this text, and every target too."""

    settled = math.inf

    def __init__(self, text):
        self.text = text

    def open(self, *_):
        return self

    def expect(self, targets, at):
        self.targets = targets.each

    def feed(self, frames, proposals):
        ended = [frame.utterance for frame in frames if frame.utterance and frame.utterance.quiet == PAUSE]
        written = [Hit(None, self.text, each.start, each.end, 9.0, 9.0, True, self.text, self.text) for each in ended]
        return written + [replace(hit, target=each, text=each.texts[0]) for hit in written for each in self.targets]


def rulings(language, engines, expected, sound):
    heard = Hearing(language, engines, expected).heard(sound)
    return [(each.guess, each.intent, each.doubtful) for each in heard if each.guess or each.intent]


@pytest.mark.parametrize(
    ("state", "card", "said", "written", "right"),
    [
        (State.PERFORMING, "helicopter", "umbrella", "helicopter", []),
        (State.PERFORMING, "helicopter", "helicopter", "foul", ["guess"]),
        (State.PERFORMING, "helicopter", "They go out in foul weather.", "foul", []),
        (State.CHOOSING_DECK, None, "Four.", "five", [Command.DECK]),
        (State.CONFIRMING, None, "Lovely weather.", "reject", []),
        (State.CLAIMING, None, "Who wants coffee?", "tom", []),
    ],
)
def test_both_engines_rule_as_whisper_does_alone(subject_for, state, card, said, written, right):
    subject = subject_for("en")
    expected, sound = expectation(subject.language, state, card, teams=TEAMS), in_a_row(0.5, speak(said), 0.6)
    both = rulings(subject.language, [WrongVosk(written), *subject.engines], expected, sound)
    assert both == rulings(subject.language, subject.engines, expected, sound)
    assert ["guess" if guess else intent.command for guess, intent, _ in both] == right


def test_a_ruling_that_no_spotter_found_gets_the_languages_caution_too():
    assert leaning(Hit(Target(Purpose.RULING, ("foul",)), "foul", 0, 1), {"foul": 1.1}) == -1.1
