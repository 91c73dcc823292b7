"""Phones as they really are, from their packets to the frames of each voice. No recogniser is needed."""

import random
from functools import cache

import numpy as np
import pytest

from tests.support import phones
from tests.support.rooms import add, at_level
from tests.support.voices import RATE, in_a_row, speak
from voice_host.hearing.frontend import PAUSE
from voice_host.hearing.listener import frames_of
from voice_host.hearing.sources.phone import Packet
from voice_host.hearing.sources.recorded import with_phones
from voice_host.hearing.sources.seats import NOBODY, PATIENCE, SeatsFrontend

WORDS = ["umbrella", "giraffe", "helicopter", "lemonade"] * 3
PLAYERS, EVERY, PACKET = range(4), 1.4, RATE // 10
LAST_TURNS = 0.2 + 8 * EVERY  # from when each speaks for the last time


@cache
def table(distance=phones.HELD, echoes=0):
    laptop, *lent = phones.recorded(phones.taking_turns(WORDS, len(PLAYERS), EVERY), distance, echoes=echoes)
    return frames_of(laptop), lent


def packets(player, sound, delay=0.05, first=0):
    starts = range(0, len(sound) - PACKET, PACKET)
    return [
        Packet(player, first + at, phones.pcm(sound[at : at + PACKET]), (at + PACKET) / RATE + delay) for at in starts
    ]


def seat_frames(of_player_1, lending=PLAYERS, room=()):
    """Each with the laptop's time when it came. The other phones are perfect."""
    laptop, lent = table(*room)
    others = [packet for player in lending if player != 1 for packet in packets(player, lent[player])]
    seats, coming = SeatsFrontend(), sorted([*of_player_1, *others], key=lambda packet: -packet.at)
    for frame in laptop:
        while coming and coming[-1].at <= frame.until:
            seats.take(coming.pop())
        yield from ((frame.until, each) for each in seats.feed([frame], PLAYERS))


def talkers(frames):
    """Who is named, in each of the last four turns."""
    turns = [set() for _ in PLAYERS]
    for _, frame in frames:
        said = frame.utterance
        if said and said.quiet == PAUSE and said.frames > 6 and said.start > LAST_TURNS and frame.talker.sure:
            turns[int((said.start - LAST_TURNS) / EVERY)].add(frame.talker.player)
    return turns


def over_bad_wifi(sent):
    rng = random.Random(0)
    late = [Packet(1, each.number, each.pcm, each.at + rng.expovariate(15)) for each in sent if rng.random() > 0.04]
    return late + rng.sample(late, 10)


MISHAPS = {
    "none": lambda sound: packets(1, sound),
    "faint": lambda sound: packets(1, sound / 10),
    "dull": lambda sound: packets(1, np.convolve(sound, [0.5, 0.5, 0.3], "same")),
    "slow to capture": lambda sound: packets(1, np.pad(sound, (round(0.3 * RATE), 0))),
    "drifting clock": lambda sound: packets(1, phones.drifting(sound)),
    "gain control": lambda sound: packets(1, phones.with_gain_control(sound)),
    "noise suppression": lambda sound: packets(1, phones.with_noise_suppressed(sound)),
    "wired the other way round": lambda sound: packets(1, -sound),
    "waved about": lambda sound: packets(1, phones.waved_about(sound)),
    "late, lost and doubled packets": lambda sound: over_bad_wifi(packets(1, sound)),
    "locked and unlocked": lambda sound: [*packets(1, sound)[:30], *packets(1, sound[5 * RATE :], delay=5.05)],
    "reloaded": lambda sound: [*packets(1, sound, first=10**7)[:40], *packets(1, sound[4 * RATE :], delay=4.05)],
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_each_word_is_its_own_talkers(mishap):
    assert talkers(seat_frames(MISHAPS[mishap](table()[1][1]))) == [{0}, {1}, {2}, {3}]


@pytest.mark.parametrize("room", [(phones.LYING, 0), (phones.LYING, 3), (phones.HELD, 3)], ids=str)
def test_so_it_is_with_phones_on_the_table_and_with_early_echoes(room):
    assert talkers(seat_frames(packets(1, table(*room)[1][1]), room=room)) == [{0}, {1}, {2}, {3}]


def test_two_who_talk_at_once_each_get_a_sound_in_which_their_own_voice_is_the_louder():
    tracks = phones.taking_turns([*WORDS[:4], None], 8, EVERY)
    for player, word in ((1, "a yellow submarine"), (5, "washing machines")):
        add(tracks[player], at_level(speak(word, voice="m1" if player == 1 else "f3")) * 3, 5.7)
    laptop, *lent = phones.recorded(tracks)
    steps = with_phones(frames_of(laptop), dict(enumerate(lent)), range(8))
    together = [frame for step in steps for frame in step[1:] if 5.7 < frame.at < 6.8 and frame.talker.certain]
    assert {frame.talker.player for frame in together} == {1, 5}
    for player, other in ((1, 5), (5, 1)):
        sound = np.concatenate([frame.samples for frame in together if frame.talker.player == player])
        own, others = (np.abs(np.correlate(tracks[each, 5 * RATE :], sound)).max() for each in (player, other))
        assert own > 3 * others


def test_one_word_is_enough_to_place_and_level_every_phone():
    laptop, *lent = phones.recorded(phones.taking_turns(["helicopter", None, None], 8), phones.LYING)
    sent = {player: phones.as_it_may_come(sound, player) for player, sound in enumerate(lent)}
    frames = [frame for step in with_phones(frames_of(laptop), sent, range(8)) for frame in step]
    assert {frame.talker.player for frame in frames if frame.talker.sure} == {0}


def test_a_player_with_no_phone_is_not_taken_for_a_neighbour():
    assert talkers(seat_frames([], lending=[0, 2])) == [{0}, set(), {2}, set()]


def test_a_phone_in_the_kitchen_is_not_listened_to():
    kitchen = in_a_row(*[speak("Where is the helicopter?", voice="f5"), 0.5] * 8)
    frames = list(seat_frames(packets(1, kitchen)))
    assert talkers(frames) == [{0}, set(), {2}, {3}] and not any(frame.talker.player == 1 for _, frame in frames)


def test_a_phone_that_stops_in_mid_word_is_waited_for_only_a_moment():
    frames = list(seat_frames(packets(1, table()[1][1])[:76]))
    waits = [(frame.at, now - frame.until) for now, frame in frames if frame.source == NOBODY and frame.at < 16]
    assert max(wait for _, wait in waits) < PATIENCE + 0.1 and max(wait for at, wait in waits if at > 8.5) < 0.25
    assert talkers(frames) == [{0}, set(), {2}, {3}]


@pytest.mark.parametrize(
    ("number", "pcm"), [(0, b"odd"), (-1, b""), (2**50, b""), (0, bytes(2 * RATE + 2))], ids=range(4)
)
def test_a_bad_packet_is_refused(number, pcm):
    with pytest.raises(ValueError, match="a packet holds"):
        Packet(1, number, pcm, 0.0)
