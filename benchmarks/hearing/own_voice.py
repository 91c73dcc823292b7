"""The speaker looped into the microphone, 6 dB louder than a player: the host alone, and players across it."""

import random
from collections import defaultdict

import numpy as np

from benchmarks.hearing import recordings
from benchmarks.hearing.room import add, at_level, echo_of, hiss, listen, share, trimmed
from tests.support.voices import speak, voices
from voice_host.game.pieces import State
from voice_host.hearing.audio import RATE
from voice_host.sound.voice import render
from voice_host.words.commands import command, find_command
from voice_host.words.understanding import expect, options

ECHO = 6.0
GAP = 1.2


class _Anything:
    """Fills the gaps of a line with a deck's number, the likeliest thing to be obeyed."""

    def __init__(self, word):
        self._word = word

    def __format__(self, _):
        return self._word


def host_lines(language, count):
    entries = language.data["lines"].values()
    number = _Anything(language.data["numbers"]["names"]["4"][0])
    wordings = [text for entry in entries for text in ([entry] if isinstance(entry, str) else entry) if len(text) < 120]
    lines = [text.format_map(defaultdict(lambda: number)) for text in wordings]
    random.Random(0).shuffle(lines)
    return (lines * count)[:count]


def played(subject, lines, gap):
    """What the speaker plays, and each line with its times."""
    parts, times, at = [np.zeros(RATE)], [], 1.0
    for line in lines:
        sound = render(line, subject.lang)
        parts += [sound, np.zeros(round(gap * RATE))]
        times.append((line, at, at + len(sound) / RATE))
        at += (len(sound) + len(parts[-1])) / RATE
    return np.concatenate(parts), times


def actions(subject, known, far, times, players=0.0):
    listener, near = subject.listener(), echo_of(far, ECHO) + hiss(len(far)) + players
    listener.expect(expect(known), 0.0)
    edges = [0, *(round(at * RATE) // 480 * 480 for _, at, _ in times[1:]), len(far)]
    for line, start, stop in zip(times, edges, edges[1:], strict=False):
        listener.host_speaks(*line)
        for heard in listen(listener, near[start:stop], far[start:stop], start / RATE):
            if option := find_command(subject.language, heard.text, known):
                yield option, heard


def run(subject, limit=None):
    language, count = subject.language, limit or 200
    # Far more than any one state listens for.
    every = options(language, State.CHOOSING_PHRASE)[:6] + [
        command(language, name) for name in language.data["commands"]
    ]
    obeyed = [heard.text for _, heard in actions(subject, every, *played(subject, host_lines(language, count), GAP))]
    yield f"{count} of the host's lines: {len(obeyed)} actions {obeyed or ''}"

    known = options(language, State.CHOOSING_DECK)
    alone = [trial for trial in recordings.trials(subject.lang) if trial.kind == "alone"]
    said = [(deck, speak(deck.ways[0], subject.lang, voice)) for deck in known[:3] for voice in voices(subject.lang)]
    said += [
        (deck, trimmed(recordings.read(each.audio)))
        for deck in known[:3]
        for each in alone
        if each.phrase == deck.ways[0]
    ]
    said = random.Random(0).sample(said, len(said))[:limit]
    lines = [line for line in host_lines(language, 1000) if len(line) > 35][: len(said) + 2]
    far, times = played(subject, lines, 2.5)
    for name, over in (("waits", False), ("talks over the host", True)):
        players, spoken = np.zeros(len(far)), []
        for (deck, sound), (_, at, until) in zip(said, times[2:], strict=True):  # the first two teach the canceller
            spoken.append((deck, (at + until - len(sound) / RATE) / 2 if over else until + 0.7))
            add(players, at_level(sound), spoken[-1][1])
        acted = list(actions(subject, known, far, times, players))
        heard = [any(option == deck and abs(each.started - at) < 1 for option, each in acted) for deck, at in spoken]
        yield f"a player who {name} is heard: {share(heard)}"
