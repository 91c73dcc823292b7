"""Vosk's memory over half an hour of speech: `python -m benchmarks.vosk_memory [MODEL_FOLDER] [--recordings DIR]`.

Rounds of a minute alternate with 20 s between them, and the talk is the recordings one after another. Without a
folder it takes the tests' Korean model.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks import recordings as chosen
from tests.support import korean, recordings
from tests.support.rooms import Subject, at_level, expectation, hiss, trimmed
from voice_host.game.pieces import State
from voice_host.hearing.audio import RATE

MINUTES = 30


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.vosk_memory", description=__doc__)
    parser.add_argument("model", nargs="?", type=Path, metavar="MODEL_FOLDER")
    chosen.add_option(parser)
    arguments = parser.parse_args()
    chosen.use(arguments.recordings)
    subject = Subject("en", "vosk", arguments.model or korean.model_folder())
    subject.language, cards = (
        (subject.language, ("kettle", "giraffe")) if arguments.model else (korean.language(), korean.OTHERS)
    )
    talk = [trial.audio for trial in recordings.trials("en") if trial.kind in recordings.SAID]
    rng, room, sizes = random.Random(0), subject.room(expectation(subject.language)), []
    while room.now < MINUTES * 60:
        for state, seconds in ((State.PERFORMING, 60), (State.CHOOSING_DECK, 20)):
            card, until = rng.choice(cards) if state is State.PERFORMING else None, room.now + seconds
            room.listener.expect(expectation(subject.language, state, card, serial=len(sizes)), room.now)
            while room.now < until:
                clip = np.pad(at_level(trimmed(recordings.read(rng.choice(talk)))), (0, rng.randrange(RATE // 2)))
                room.heard(clip + hiss(len(clip)))
                sizes.append((room.now, psutil.Process().memory_info().rss / 1e6))
    for start in range(0, MINUTES, 5):
        most = max(size for at, size in sizes if 0 <= at / 60 - start < 5)
        print(f"minutes {start} to {start + 5}: at most {most:.0f} MB")
    print(f"{time.process_time() / room.now:.2f} s of work for a second of speech")


if __name__ == "__main__":
    main()
