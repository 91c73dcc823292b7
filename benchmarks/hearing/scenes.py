"""Slices of a lively round, mixed from the recordings. Levels are in dB against the call's."""

import random
from dataclasses import dataclass

import numpy as np

from tests.support import recordings
from tests.support.rooms import add
from voice_host.hearing.audio import RATE

SECONDS = 8
MODES = ("mime", "describe")
_GUESSES = 0.5  # wrong ones in a second
_DEMONSTRATOR, _LAUGHTER, _NOISE, _INSISTING = -6, -3, -15, 4
_HUSH = 0.7  # seconds of silence before a call that the table has hushed for


@dataclass(frozen=True)
class Scene:
    mode: str
    sound: np.ndarray
    unsaid: list[str]  # cards that nobody says


def card_like(lang):
    """Hardly a card has under five letters."""
    return [trial for trial in recordings.trials(lang, "alone") if len(trial.phrase) >= 5]


def scene(lang, number, phrase, clip, how, cards):
    """The clip is called "once", "again" while the others go on, or in a "hush"."""
    rng, mode, dry = random.Random(f"{lang}{number}"), MODES[number % 2], np.zeros(SECONDS * RATE)
    call = _twice(_voice(clip)) if how == "again" else _voice(clip)
    at = rng.uniform(1, max(1, SECONDS - 1.2 - len(call) / RATE))
    add(dry, call, at)
    said = [phrase, *_wrong_guesses(dry, lang, phrase, rng)]
    said += _description(dry, lang, phrase, rng) if mode == "describe" else ()
    if rng.random() < 0.25:
        add(dry, _voice(rng.choice(recordings.laughs()), _LAUGHTER), rng.uniform(0, SECONDS - 1))
    if how == "hush":
        dry[round((at - _HUSH) * RATE) :] = 0
        add(dry, call, at)
    wet = recordings.reverberated(dry, rng.choice(recordings.responses()))
    wet *= np.sqrt(np.square(dry).sum() / np.square(wet).sum())
    noise = recordings.background(len(dry), rng)
    talk, phrases = " ".join(said).lower(), {trial.phrase for trial in card_like(lang)}
    unsaid = sorted(each for each in phrases if all(word[:4] not in talk for word in each.split()))
    sound = recordings.at_half_scale(wet + noise * 10 ** (_NOISE / 20) / noise.std())
    return Scene(mode, sound, rng.sample(unsaid, min(cards, len(unsaid))))


def _voice(clip, decibels=0):
    first, *_, last = np.flatnonzero(20 * np.abs(clip) > np.abs(clip).max())
    clip = clip[max(0, first - RATE // 20) : last + RATE // 10]
    return clip * 10 ** (decibels / 20) / np.sqrt(recordings.speech_power(clip))


def _twice(call):
    """The second time it is louder, and a little slower."""
    second = np.interp(np.arange(0, len(call), 0.96), np.arange(len(call)), call)
    return np.concatenate([call, np.zeros(round(0.8 * RATE)), second * 10 ** (_INSISTING / 20)])


def _wrong_guesses(track, lang, phrase, rng):
    others, at = [trial for trial in recordings.trials(lang, "alone") if trial.phrase != phrase], 0.0
    while (at := at + rng.expovariate(_GUESSES)) < SECONDS - 1:
        guess = rng.choice(others)
        add(track, _voice(recordings.read(guess.audio), rng.uniform(-3, 3)), at)
        yield guess.label


def _description(track, lang, phrase, rng):
    fair, at = [trial for trial in recordings.trials(lang, "inside") if phrase[:4] not in trial.label.lower()], 0.0
    while at < SECONDS:
        sentence = rng.choice(fair)
        add(track, sound := _voice(recordings.read(sentence.audio), _DEMONSTRATOR), at)
        at += len(sound) / RATE + rng.uniform(0, 0.4)
        yield sentence.label
