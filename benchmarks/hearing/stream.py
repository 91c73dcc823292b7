"""Rounds of a minute in which three people talk across each other, with laughter and the hourglass's echo.

One of them never pauses. In every other round a fourth calls the phrase once, 3 to 6 dB louder than they talk. Only
recordings that were not fitted on are used. The sound is fed as fast as it is decoded, and the lag is that of a queue
with the measured decoding times and nothing skipped.
"""

import random
import time

import numpy as np

from benchmarks.hearing import recordings
from benchmarks.hearing.room import add, at_level, blocks, echo_of, hiss, responses, reverberated, share, trimmed
from voice_host.cards import built_in
from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import RATE
from voice_host.hearing.engine import streams
from voice_host.hearing.listener import Interpreter
from voice_host.hearing.segments import Segmenter, Stage
from voice_host.sound.tones import grain
from voice_host.words.commands import find_command
from voice_host.words.matching import Guesses
from voice_host.words.understanding import expectation, options

SECONDS = 60
# The coffee orders are labelled with their items only.
UNLABELLED = "can could I get have like want give make brew me a an with and some of please may would cup drink"


def cards(subject, count, rng):
    """Each round's phrase, with the recording of it if it is planted."""
    alone = {
        trial.phrase: trial for trial in recordings.trials(subject.lang) if trial.kind == "alone" and trial.held_out
    }
    planted = rng.sample(sorted(alone), count - count // 2)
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
    response = rng.choice(responses())
    room = talker(talk, 0.0, rng) + talker(talk, 6.0, rng) + talker(talk, 9.0, rng)
    for _ in range(2):
        laughter = recordings.read(rng.choice(sorted(recordings.FOLDER.glob("room/noise-*laughter*"))))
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
    return at_level(reverberated(room, response)) + echo_of(played, 0) + hiss(len(room)), played, called


def run(subject, limit=None):
    count = limit or {"en": 40}.get(subject.lang, 20)
    segmenter, interpreter = Segmenter(), Interpreter(subject.language, subject.model, subject.engine)
    commands = options(subject.language, State.PERFORMING)
    hits, delays, false, lags, free_at, busy = [], [], [], [], 0.0, 0.0
    for number, (phrase, planted) in enumerate(cards(subject, count, random.Random(0))):
        near, far, called = one_round(subject, phrase, planted, random.Random(number))
        began, guesses, answered = number * SECONDS, Guesses(subject.language, phrase, Strictness.NORMAL), []
        interpreter.expect(expectation(subject.language, State.PERFORMING, phrase, serial=number), began)
        interpreter.prepare()
        pieces = [piece for block in blocks(near, far, began) for piece in segmenter.feed(*block)]
        for stretch in pieces + segmenter.flush(began + SECONDS):
            if stretch.stage is not Stage.DONE and not streams(subject.model):
                continue
            clock = time.perf_counter()
            heard = interpreter.hear(stretch)
            cost = time.perf_counter() - clock
            free_at, busy = max(free_at, stretch.ready) + cost, busy + cost
            lags.append(free_at - stretch.ready)
            guess = heard and (heard.guess or guesses.hear(heard.text))
            if guess and called and stretch.at < began + called[1] and stretch.ended > began + called[0]:
                answered.append(free_at - began - called[1])
            elif guess or (heard and find_command(subject.language, heard.text, commands)):
                false.append(f"{heard.text!r} under {phrase.text!r}")
        hits += [bool(answered)] * bool(called)
        delays += answered[:1]
    yield f"{count} minutes: {len(false)} false endings; planted phrases heard: {share(hits)}"
    if delays:
        yield f"from the phrase's end to its ruling: median {np.median(delays):.1f} s"
    yield f"lag: median {np.median(lags):.2f} s, at most {max(lags):.2f} s"
    yield f"the engine works {busy / count / SECONDS:.0%} of the time"
    yield from (f"  false ending: {each}" for each in false)
