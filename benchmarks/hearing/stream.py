"""Rounds of a minute in which three people talk across each other, with laughter and the hourglass's echo.

One of them never pauses. In every other round a fourth calls the phrase once, 3 to 6 dB louder than they talk. Only
recordings that were not fitted on are used. The listener gets at once all the sound that would have come while it
worked, as it does live.
"""

import random
import time
from collections import deque

import numpy as np

from tests.support import recordings
from tests.support.rooms import (
    add,
    at_level,
    blocks,
    echo_of,
    expectation,
    hiss,
    share,
    trimmed,
)
from voice_host.cards import built_in
from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.audio import RATE
from voice_host.hearing.listener import BLOCK
from voice_host.messages.intents import Command
from voice_host.sound.tones import grain
from voice_host.words.matching import Guesses

SECONDS = 60
ENDINGS = (Command.ACCEPT, Command.FOUL, Command.GIVE_UP)
# The label of a sentence may give only its main words. No card that these could complete is used.
UNLABELLED = "can could I get have like want give make brew me a an with and some of please may would cup drink"


def cards(subject, count, rng):
    """Each round's phrase, with the recording of it if it is planted."""
    alone = {
        trial.phrase: trial for trial in recordings.trials(subject.lang) if trial.kind == "alone" and trial.held_out
    }
    planted = rng.sample(sorted(alone), min(len(alone), count - count // 2))
    count = min(count, 2 * len(planted))
    others = rng.sample(built_in(subject.lang), count // 2)
    return [
        (others[number // 2], None) if number % 2 else (Phrase(planted[number // 2]), alone[planted[number // 2]].audio)
        for number in range(count)
    ]


def talker(talk, pause, rng):
    track, at = np.zeros(SECONDS * RATE), rng.uniform(0, pause)
    while at < SECONDS:
        kind = "inside" if rng.random() < 0.6 else "alone"
        clip = trimmed(recordings.read(rng.choice([trial for trial in talk if trial.kind == kind]).audio))
        add(track, at_level(clip, rng.uniform(-3, 3)), at)
        at += len(clip) / RATE + rng.uniform(0, pause)
    return track


def one_round(subject, phrase, planted, rng):
    """The microphone, the speaker, and when the phrase is called."""
    guesses = Guesses(subject.language, phrase, Strictness.NORMAL)
    talk = [trial for trial in recordings.trials(subject.lang) if trial.held_out and trial.kind in recordings.SAID]
    talk = [trial for trial in talk if not guesses.hear(f"{trial.label} {UNLABELLED}") or guesses.hear(UNLABELLED)]
    response = rng.choice(recordings.responses())
    room = talker(talk, 0.0, rng) + talker(talk, 6.0, rng) + talker(talk, 9.0, rng)
    for _ in range(2):
        laughter = rng.choice(recordings.laughs())
        add(room, at_level(laughter), rng.uniform(0, SECONDS))
    called = None
    if planted:
        clip, at = trimmed(recordings.read(planted)), rng.uniform(5, SECONDS - 8)
        add(room, at_level(clip, rng.uniform(3, 6)), at)
        called = (at, at + len(clip) / RATE)
    played = np.zeros(SECONDS * RATE)
    for left in range(SECONDS):
        if tune := grain(left, SECONDS):
            add(played, tune.samples(RATE), SECONDS - left)
    return at_level(recordings.reverberated(room, response)) + echo_of(played, 0) + hiss(len(room)), played, called


def run(subject, limit=None):
    count = limit or {"en": 40}.get(subject.lang, 20)
    hits, delays, false, questions, lags, busy = [], [], [], 0, [], 0.0
    count = len(rounds := cards(subject, count, random.Random(0)))
    for number, (phrase, planted) in enumerate(rounds):
        near, far, called = one_round(subject, phrase, planted, random.Random(number))
        room, answered = subject.room(expectation(subject.language, phrase=phrase)), []
        waiting, now = deque(blocks(near, far)), 0.0
        while waiting:
            batch = [waiting.popleft()]
            now = max(now, batch[0][2] + BLOCK / RATE)
            while waiting and waiting[0][2] + BLOCK / RATE <= now:
                batch.append(waiting.popleft())
            clock = time.perf_counter()
            events = room.listener.hear([frame for block in batch for frame in room.frontend.feed(*block)])
            cost = time.perf_counter() - clock
            now, busy = now + cost, busy + cost
            lags += [now - at - BLOCK / RATE for _, _, at in batch]
            for heard in events:
                if heard.guess and called and heard.started < called[1] and heard.ended > called[0]:
                    answered.append(now - called[1])
                elif heard.doubtful:
                    questions += 1
                elif heard.guess or (heard.intent and heard.intent.command in ENDINGS):
                    false.append(f"{heard.text!r} under {phrase.text!r}")
        hits += [bool(answered)] * bool(called)
        delays += answered[:1]
    yield f"{count} minutes: {len(false)} false endings, {questions} questions; planted phrases heard: {share(hits)}"
    if delays:
        yield f"from the phrase's end to its ruling: median {np.median(delays):.1f} s"
    yield "behind: median {:.2f} s, 99th percentile {:.2f} s, at most {:.2f} s".format(
        *np.percentile(lags, [50, 99, 100])
    )
    yield f"the listener works {busy / count / SECONDS:.0%} of the time"
    yield from (f"  false ending: {each}" for each in false)
