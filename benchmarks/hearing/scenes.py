"""Slices of a lively round, mixed from the recordings. Levels are in dB against the call's."""

import random
from dataclasses import dataclass
from functools import partial

import numpy as np

from tests.support import recordings
from tests.support.rooms import add
from voice_host.hearing.audio import RATE
from voice_host.messages.roles import VoiceRole

SECONDS = 8
MODES = ("mime", "describe")
_GUESSES = 0.5  # wrong ones in a second
_DEMONSTRATOR, _LAUGHTER, _NOISE, _INSISTING = -6, -3, -15, 4
_HUSH = 0.7  # seconds of silence before a call that the table has hushed for
ROLES = (VoiceRole.DEMONSTRATOR, *[VoiceRole.GUESSER] * 3, *[VoiceRole.JUDGE] * 4)


@dataclass(frozen=True)
class Scene:
    mode: str
    tracks: np.ndarray  # what comes from each seat
    roles: list[VoiceRole]
    caller: int
    response: np.ndarray
    noise: np.ndarray
    unsaid: list[str]  # cards that nobody says

    @property
    def sound(self):
        """At one microphone in a real room."""
        dry = self.tracks.sum(axis=0)
        wet = recordings.reverberated(dry, self.response)
        return recordings.at_half_scale(wet * np.sqrt(np.square(dry).sum() / np.square(wet).sum()) + self.noise)


def card_like(lang):
    """Hardly a card has under five letters."""
    return [trial for trial in recordings.trials(lang, "alone") if len(trial.phrase) >= 5]


def scene(lang, number, phrase, clip, how, cards, by=VoiceRole.GUESSER):
    """The clip is called "once", "again" while the others go on, or in a "hush"."""
    rng, mode = random.Random(f"{lang}{number}"), MODES[number % 2]
    tracks, seating = np.zeros((len(ROLES), SECONDS * RATE)), random.Random(number)
    roles = seating.sample(ROLES, len(ROLES))
    caller = seating.choice([seat for seat, role in enumerate(roles) if role is by])

    def track_of(wanted):
        return tracks[seating.choice([seat for seat, role in enumerate(roles) if role is wanted and seat != caller])]

    call = _twice(_voice(clip)) if how == "again" else _voice(clip)
    at, said = rng.uniform(1, max(1, SECONDS - 1.2 - len(call) / RATE)), [phrase]
    said += _wrong_guesses(partial(track_of, VoiceRole.GUESSER), lang, phrase, rng)
    said += _description(tracks[roles.index(VoiceRole.DEMONSTRATOR)], lang, phrase, rng) if mode == "describe" else ()
    if rng.random() < 0.25:
        add(track_of(VoiceRole.JUDGE), _voice(rng.choice(recordings.laughs()), _LAUGHTER), rng.uniform(0, SECONDS - 1))
    if how == "hush":
        tracks[:, round((at - _HUSH) * RATE) :] = 0
    tracks[caller, round(at * RATE) :][: len(call)] = call
    response, noise = rng.choice(recordings.responses()), recordings.background(SECONDS * RATE, rng)
    talk, phrases = " ".join(said).lower(), {trial.phrase for trial in card_like(lang)}
    unsaid = sorted(each for each in phrases if all(word[:4] not in talk for word in each.split()))
    noise = noise * 10 ** (_NOISE / 20) / noise.std()
    return Scene(mode, tracks, roles, caller, response, noise, rng.sample(unsaid, min(cards, len(unsaid))))


def _voice(clip, decibels=0):
    first, *_, last = np.flatnonzero(20 * np.abs(clip) > np.abs(clip).max())
    clip = clip[max(0, first - RATE // 20) : last + RATE // 10]
    return clip * 10 ** (decibels / 20) / np.sqrt(recordings.speech_power(clip))


def _twice(call):
    """The second time it is louder, and a little slower."""
    second = np.interp(np.arange(0, len(call), 0.96), np.arange(len(call)), call)
    return np.concatenate([call, np.zeros(round(0.8 * RATE)), second * 10 ** (_INSISTING / 20)])


def _wrong_guesses(next_track, lang, phrase, rng):
    others, at = [trial for trial in recordings.trials(lang, "alone") if trial.phrase != phrase], 0.0
    while (at := at + rng.expovariate(_GUESSES)) < SECONDS - 1:
        guess = rng.choice(others)
        add(next_track(), _voice(recordings.read(guess.audio), rng.uniform(-3, 3)), at)
        yield guess.label


def _description(track, lang, phrase, rng):
    fair, at = [trial for trial in recordings.trials(lang, "inside") if phrase[:4] not in trial.label.lower()], 0.0
    while at < SECONDS:
        sentence = rng.choice(fair)
        add(track, sound := _voice(recordings.read(sentence.audio), _DEMONSTRATOR), at)
        at += len(sound) / RATE + rng.uniform(0, 0.4)
        yield sentence.label
