"""Recordings of a table, as the live game would take them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.activity import CHUNK
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.frontend import STEP, Frame
from voice_host.hearing.sources.phone import Packet
from voice_host.hearing.sources.seats import SeatsFrontend

_PACKET = RATE // 10
_KNOWN = round(20 / STEP)  # frames


def with_phones(
    laptop: Sequence[Frame], phones: Mapping[PlayerId, Samples], players: Collection[PlayerId]
) -> list[list[Frame]]:
    """Each of the laptop's frames, with the voices' frames that are ready by then.

    In a game the phones are on before the round, so their place and level are known. Here they are learnt from a first
    pass through the recordings' beginning.
    """
    if not phones:
        return [[frame] for frame in laptop]
    seats, before = SeatsFrontend(), laptop[:_KNOWN]
    seconds = len(before) * STEP
    earlier = [replace(frame, at=frame.at - seconds) for frame in before]
    pcm = {player: _pcm(sound, len(before) * CHUNK) for player, sound in phones.items()}
    steps, sent = [], 0
    for frame in (*earlier, *laptop):
        while (at := (sent + _PACKET) / RATE - seconds) <= frame.until:
            for player, sound in pcm.items():
                seats.take(Packet(player, sent, sound[2 * sent : 2 * (sent + _PACKET)].ljust(2 * _PACKET, b"\0"), at))
            sent += _PACKET
        ready = seats.feed([frame], players if frame.at > 0 else (), stopped=frame is laptop[-1])
        steps.append([frame, *(_afresh(each) for each in ready if each.at >= 0)])
    return steps[len(earlier) :]


def _pcm(sound: Samples, again: int) -> bytes:
    """So many samples of the beginning, and then all of it."""
    twice = np.concatenate([np.pad(sound, (0, again))[:again], sound])
    return bytes((np.clip(twice, -1, 1) * 32767).astype("<i2"))


def _afresh(frame: Frame) -> Frame:
    utterance = frame.utterance
    return replace(frame, utterance=replace(utterance, start=0.0)) if utterance and utterance.start < 0 else frame
