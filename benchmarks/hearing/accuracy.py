"""Each trial as `voice-host judge` hears it, with the part that was never fitted on counted apart."""

import random
import time
from collections import defaultdict

from tests.support import recordings
from tests.support.rooms import ENDS_A_ROUND, share
from voice_host.game.pieces import Phrase
from voice_host.hearing.audio import RATE


def chosen(lang, limit):
    """So many of each kind. Those that share a recording come together, so that it is encoded once."""
    kinds = [recordings.trials(lang, kind) for kind in recordings.KINDS]
    for own in kinds:
        random.Random(0).shuffle(own)
    return sorted((trial for own in kinds for trial in own[:limit]), key=lambda trial: trial.audio)


def run(subject, limit=None):
    judge = subject.judge()
    for room in recordings.ROOMS:
        fired, false, seconds, began = defaultdict(list), [], 0.0, time.process_time()
        for trial in chosen(subject.lang, limit):
            sound = recordings.in_room(recordings.read(trial.audio), room, trial.audio)
            (answer,) = judge.hear(sound, [Phrase(trial.phrase)])
            seconds += len(sound) / RATE
            has_fired = answer.heard in (("guess",) if trial.kind in recordings.SAID else ENDS_A_ROUND)
            kind = "wrong or chatter" if trial.kind in ("wrong", "chatter") else trial.kind
            for part in ("all", "held out")[: 1 + trial.held_out]:
                fired[part, kind].append(has_fired)
            if has_fired and kind == "wrong or chatter":
                false.append(f"  false ending: {answer.heard} from {trial.label!r} under {trial.phrase!r}")
        for part in ("all", "held out"):
            cells = (f"{kind} {share(fired[part, kind])}" for kind in ("alone", "inside", "near", "wrong or chatter"))
            yield f"{room}, {part}: {', '.join(cells)}"
        yield f"{room}: {(time.process_time() - began) / seconds:.2f} s of work for a second of sound"
        yield from false
