"""Everyday wordings from tests/words/wordings, spoken in a quiet room, each in its situation."""

import random

from benchmarks.hearing import calls
from tests.support import recordings
from tests.support.rooms import share
from tests.support.talk import context_in, rows, written
from voice_host.words.expectation import Expectation


def run(subject, limit=None):
    # No voice can tell how a new name is spelled.
    own = [row for row in rows() if row.code == subject.lang and all(each and "+" not in each for each in row.meant)]
    voices, right = calls.voices(subject.lang), []
    for number, row in enumerate(random.Random(0).sample(own, min(len(own), limit or 30))):
        voice = voices[number % len(voices)]
        sound = recordings.in_room(calls.call(row.said, subject.lang, voice), "quiet", 0)
        heard = subject.room(Expectation(context_in(row.code, row.situation))).heard(sound)
        right.append(next((written(each.intent) for each in heard if each.intent), None) in row.meant)
        if not right[-1]:
            yield f"  {row.said} ({voice}) ← {' / '.join(each.text for each in heard)}"
    yield f"understood: {share(right)}"
