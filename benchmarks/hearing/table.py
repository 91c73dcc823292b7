"""Party scenes at a modelled table of eight: by the laptop alone, and with phones of every kind."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle, islice

from benchmarks.hearing import scenes
from tests.support import phones, recordings
from tests.support.rooms import ENDS_A_ROUND, share
from voice_host.game.pieces import Mode, Phrase
from voice_host.judge.hearing import PhoneSound
from voice_host.messages.roles import VoiceRole

ECHOES = 3  # distinct early ones, beside the diffuse reverberation


@dataclass(frozen=True)
class Lending:
    distance: float = phones.HELD
    seats: tuple[int, ...] = tuple(range(len(scenes.ROLES)))
    troubled: bool = False


LENDINGS = {
    "the laptop alone": Lending(seats=()),
    "eight held": Lending(),
    "eight lying": Lending(phones.LYING),
    "eight held, with every fault": Lending(troubled=True),
    "three held, with every fault": Lending(seats=(0, 1, 4), troubled=True),
}


def answers(judge, scene, number, lending, cards):
    laptop, *own = phones.recorded(scene.tracks, lending.distance, scene.noise * 1.3, number, ECHOES)
    lent = [
        PhoneSound(str(seat), scene.roles[seat], phones.as_it_may_come(own[seat], f"{number}/{seat}", lending.troubled))
        for seat in lending.seats
    ]
    return judge.hear(laptop, map(Phrase, cards), lent, Mode(scene.mode))


def run(subject, limit=None):
    """A guesser calls the phrase once. In every fourth scene the Demonstrator does too, in the guesser's place."""
    judge, marks = subject.judge(), defaultdict(lambda: defaultdict(list))
    for number, trial in enumerate(islice(cycle(scenes.card_like(subject.lang)), limit or 200)):
        said = (subject.lang, number, trial.phrase, recordings.read(trial.audio), "once", 1)
        scene = scenes.scene(*said)
        slip = scenes.scene(*said, by=VoiceRole.DEMONSTRATOR) if number % 8 < 2 else None
        for name, lending in LENDINGS.items():
            own, other = answers(judge, scene, number, lending, [trial.phrase, *scene.unsaid])
            found = {scene.mode: own.heard == "guess", "taken for a slip": "foul" in (own.heard, own.asked)}
            found["false endings"] = other.heard in ENDS_A_ROUND
            if own.heard == "guess":
                found |= {"right player": own.by == str(scene.caller)}
                found |= {"wrong player": own.by not in (None, str(scene.caller))}
            if slip:
                (own,) = answers(judge, slip, number, lending, [trial.phrase])
                found |= {"slip scored": own.heard == "guess", "slip asked about": "foul" in (own.heard, own.asked)}
            for what, is_so in found.items():
                marks[name][what].append(is_so)
    for name, own in marks.items():
        yield f"{name}: " + ", ".join(f"{what} {share(each)}" for what, each in sorted(own.items()))
