"""Rounds of a minute in which three people talk across each other, with laughter and the hourglass's echo.

One of them never pauses. In every other round a fourth calls the phrase once, 3 to 6 dB louder than they talk. Only
recordings that were not fitted on are used. The listener gets at once all the sound that would have come while it
worked, as it does live. Each round is heard by one microphone in a real room, and with eight held phones at a modelled
table.
"""

import random
import time
from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from benchmarks.hearing.scenes import ROLES
from benchmarks.hearing.table import ECHOES
from tests.support import phones, recordings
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
from voice_host.hearing.sources.phone import Packet
from voice_host.hearing.sources.seats import SeatsFrontend
from voice_host.messages.intents import Command
from voice_host.messages.roles import Roles
from voice_host.sound.tones import grain
from voice_host.words.matching import Guesses

SECONDS, PACKET = 60, RATE // 10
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
    """What comes from each seat, what the speaker plays, and when the phrase is called."""
    guesses = Guesses(subject.language, phrase, Strictness.NORMAL)
    talk = [trial for trial in recordings.trials(subject.lang) if trial.held_out and trial.kind in recordings.SAID]
    talk = [trial for trial in talk if not guesses.hear(f"{trial.label} {UNLABELLED}") or guesses.hear(UNLABELLED)]
    tracks = np.zeros((len(ROLES), SECONDS * RATE))
    tracks[:3] = [talker(talk, pause, rng) for pause in (0.0, 6.0, 9.0)]
    for judge in tracks[-2:]:
        add(judge, at_level(rng.choice(recordings.laughs())), rng.uniform(0, SECONDS))
    called = None
    if planted:
        clip, at = trimmed(recordings.read(planted)), rng.uniform(5, SECONDS - 8)
        add(tracks[3], at_level(clip, rng.uniform(3, 6)), at)
        called = (at, at + len(clip) / RATE)
    played = np.zeros(SECONDS * RATE)
    for left in range(SECONDS):
        if tune := grain(left, SECONDS):
            add(played, tune.samples(RATE), SECONDS - left)
    return tracks, played, called


def with_phones(tracks, seed):
    """The laptop's sound, and the phones' packets in the order in which they come."""
    laptop, *own = phones.recorded(tracks, seed=seed, echoes=ECHOES)
    sent = [phones.pcm(phones.as_it_may_come(sound, f"{seed}/{seat}")) for seat, sound in enumerate(own)]
    return laptop, [
        Packet(seat, at, sound[2 * at : 2 * (at + PACKET)], (at + PACKET) / RATE)
        for at in range(0, len(laptop), PACKET)
        for seat, sound in enumerate(sent)
    ]


def as_live(room, near, far, packets):
    """For each batch: when it is done, what it cost, how late each of its blocks is, and what was heard."""
    seats, waiting, packets, now = SeatsFrontend(), deque(blocks(near, far)), deque(packets), 0.0
    while waiting:
        batch = [waiting.popleft()]
        now = max(now, batch[0][2] + BLOCK / RATE)
        while waiting and waiting[0][2] + BLOCK / RATE <= now:
            batch.append(waiting.popleft())
        clock = time.perf_counter()
        while packets and packets[0].at <= now:
            seats.take(packets.popleft())
        frames = [frame for block in batch for frame in room.frontend.feed(*block)]
        events = room.listener.hear([*frames, *seats.feed(frames, room.listener.players)])
        now += (cost := time.perf_counter() - clock)
        yield now, cost, [now - at - BLOCK / RATE for _, _, at in batch], events


@dataclass
class Tally:
    hits: list = field(default_factory=list)
    delays: list = field(default_factory=list)
    false: list = field(default_factory=list)
    lags: list = field(default_factory=list)
    questions: int = 0
    busy: float = 0.0

    def add(self, batches, phrase, called):
        answered = []
        for now, cost, lags, events in batches:
            self.busy += cost
            self.lags += lags
            for heard in events:
                if heard.guess and called and heard.started < called[1] and heard.ended > called[0]:
                    answered.append(now - called[1])
                elif heard.doubtful:
                    self.questions += 1
                elif heard.guess or (heard.intent and heard.intent.command in ENDINGS):
                    self.false.append(f"{heard.text!r} under {phrase.text!r}")
        self.hits += [bool(answered)] * bool(called)
        self.delays += answered[:1]

    def lines(self, minutes):
        yield f"{len(self.false)} false endings, {self.questions} questions; planted phrases heard: {share(self.hits)}"
        if self.delays:
            yield f"from the phrase's end to its ruling: median {np.median(self.delays):.1f} s"
        behind = np.percentile(self.lags, [50, 99, 100])
        yield "behind: median {:.2f} s, 99th percentile {:.2f} s, at most {:.2f} s".format(*behind)
        yield f"the listener works {self.busy / minutes / SECONDS:.0%} of the time"
        yield from (f"false ending: {each}" for each in self.false)


def run(subject, limit=None):
    rounds = cards(subject, limit or {"en": 40}.get(subject.lang, 20), random.Random(0))
    alone, lent = Tally(), Tally()
    for number, (phrase, planted) in enumerate(rounds):
        tracks, played, called = one_round(subject, phrase, planted, rng := random.Random(number))
        in_room = recordings.reverberated(tracks.sum(axis=0), rng.choice(recordings.responses()))
        for tally, laptop, packets in ((alone, in_room, ()), (lent, *with_phones(tracks, number))):
            roles = Roles(dict(enumerate(ROLES)) if packets else {})
            room = subject.room(replace(expectation(subject.language, phrase=phrase), roles=roles))
            near = at_level(laptop) + echo_of(played, 0) + hiss(len(laptop))
            tally.add(as_live(room, near, played, packets), phrase, called)
    for name, tally in (("the laptop alone", alone), ("eight phones", lent)):
        yield f"{name}, {len(rounds)} minutes"
        yield from (f"  {line}" for line in tally.lines(len(rounds)))
