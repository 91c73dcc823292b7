"""Speaks the built-in phrases in a quiet room, and hears them as `judge` does. A miss gets a second voice."""

import random

from tests.support import recordings
from tests.support.rooms import share
from tests.support.voices import speak, voices
from voice_host.cards import built_in


def run(subject, limit=None):
    judge = subject.judge()
    phrases = built_in(subject.lang)
    first, second = [], []
    for phrase in random.Random(0).sample(phrases, len(phrases))[:limit]:
        rulings = []
        for voice in voices(subject.lang)[:2]:
            rulings += judge.hear(recordings.in_room(speak(phrase.text, subject.lang, voice), "quiet", 0), [phrase])
            if rulings[-1].heard == "guess":
                break
        first.append(rulings[0].heard == "guess")
        second.append(rulings[-1].heard == "guess")
        if not first[-1]:
            transcripts = " / ".join(ruling.text for ruling in rulings)
            yield f"  {'one voice' if second[-1] else 'unheard'}: {phrase.text} ← {transcripts}"
    yield f"heard in the first voice: {share(first)}; in one of two: {share(second)}; the decks hold {len(phrases)}"
