"""Phones as they really are, from their packets to the frames of each seat. No recogniser is needed."""

import random
from functools import cache

import numpy as np
import pytest
import soxr

from tests.support import phones
from tests.support.voices import RATE, in_a_row, speak
from voice_host.hearing.frontend import PAUSE
from voice_host.hearing.listener import frames_of
from voice_host.hearing.sources.phone import Packet
from voice_host.hearing.sources.seats import PATIENCE, SeatsFrontend

WORDS = ["umbrella", "giraffe", "helicopter", "lemonade"] * 3
PLAYERS, EVERY, PACKET = range(4), 1.4, RATE // 10
LAST_TURNS = 0.2 + 8 * EVERY  # from when each speaks for the last time


@cache
def table():
    laptop, *lent = phones.recorded(phones.taking_turns(WORDS, len(PLAYERS), EVERY))
    return frames_of(laptop), lent


def packets(player, sound, delay=0.05, first=0):
    starts = range(0, len(sound) - PACKET, PACKET)
    return [
        Packet(player, first + at, phones.pcm(sound[at : at + PACKET]), (at + PACKET) / RATE + delay) for at in starts
    ]


def seat_frames(of_player_1, lending=PLAYERS):
    """Each with the laptop's time when it came. The other phones are perfect."""
    laptop, lent = table()
    others = [packet for player in lending if player != 1 for packet in packets(player, lent[player])]
    seats, coming = SeatsFrontend(), sorted([*of_player_1, *others], key=lambda packet: -packet.at)
    for frame in laptop:
        while coming and coming[-1].at <= frame.until:
            seats.take(coming.pop())
        yield from ((frame.until, each) for each in seats.feed([frame], PLAYERS))


def talkers(frames):
    """Who is found to speak, in each of the last four turns."""
    turns = [set() for _ in PLAYERS]
    for _, frame in frames:
        said = frame.utterance
        if said and said.quiet == PAUSE and said.frames > 6 and said.start > LAST_TURNS:
            turns[int((said.start - LAST_TURNS) / EVERY)].add(frame.source)
    return turns


def with_gain_control(sound):
    level, gains = float(sound.var()), []
    for block in np.resize(sound, (len(sound) // 160 + 1, 160)):
        level += (block.var() - level) * (0.3 if block.var() > level else 0.01)
        gains.append((sound.var() / level) ** 0.3)
    return sound * np.repeat(gains, 160)[: len(sound)]


def with_noise_suppressed(sound):
    loud = np.convolve(np.square(sound), np.ones(320) / 320, "same")
    return sound * np.clip(1 - 3 * np.percentile(loud, 15) / loud, 0.1, 1)


def over_bad_wifi(sent):
    rng = random.Random(0)
    late = [Packet(1, each.number, each.pcm, each.at + rng.expovariate(15)) for each in sent if rng.random() > 0.04]
    return late + rng.sample(late, 10)


MISHAPS = {
    "none": lambda sound: packets(1, sound),
    "faint": lambda sound: packets(1, sound / 10),
    "dull": lambda sound: packets(1, np.convolve(sound, [0.5, 0.5, 0.3], "same")),
    "slow to capture": lambda sound: packets(1, np.pad(sound, (round(0.3 * RATE), 0))),
    "drifting clock": lambda sound: packets(1, soxr.resample(sound, RATE, RATE * 1.0002)),
    "gain control": lambda sound: packets(1, with_gain_control(sound)),
    "noise suppression": lambda sound: packets(1, with_noise_suppressed(sound)),
    "late, lost and doubled packets": lambda sound: over_bad_wifi(packets(1, sound)),
    "locked and unlocked": lambda sound: [*packets(1, sound)[:30], *packets(1, sound[5 * RATE :], delay=5.05)],
    "reloaded": lambda sound: [*packets(1, sound, first=10**7)[:40], *packets(1, sound[4 * RATE :], delay=4.05)],
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_each_word_is_its_own_talkers(mishap):
    assert talkers(seat_frames(MISHAPS[mishap](table()[1][1]))) == [{0}, {1}, {2}, {3}]


def test_a_player_with_no_phone_is_not_taken_for_a_neighbour():
    assert talkers(seat_frames([], lending=[0, 2])) == [{0}, set(), {2}, set()]


def test_a_phone_in_the_kitchen_is_not_listened_to():
    kitchen = in_a_row(*[speak("Where is the helicopter?", voice="f5"), 0.5] * 8)
    frames = list(seat_frames(packets(1, kitchen)))
    assert talkers(frames) == [{0}, set(), {2}, {3}] and not any(frame.source == 1 for _, frame in frames)


def test_a_phone_that_stops_in_mid_word_is_waited_for_only_a_moment():
    frames = list(seat_frames(packets(1, table()[1][1])[:76]))
    waits = [(frame.at, now - frame.until) for now, frame in frames if frame.source == 0 and frame.at < 16]
    assert max(wait for _, wait in waits) < PATIENCE + 0.1 and max(wait for at, wait in waits if at > 8.5) < 0.25
    assert [frame for _, frame in frames if frame.source == 1][-1].utterance.quiet == PAUSE


@pytest.mark.parametrize(
    ("number", "pcm"), [(0, b"odd"), (-1, b""), (2**50, b""), (0, bytes(2 * RATE + 2))], ids=range(4)
)
def test_a_bad_packet_is_refused(number, pcm):
    with pytest.raises(ValueError, match="a packet holds"):
        Packet(1, number, pcm, 0.0)
