import numpy as np
import pytest
from pywebrtc_audio import EchoCanceller

from tests.support.rooms import add, blocks
from tests.support.voices import RATE, in_a_row, speak
from voice_host.hearing.audio import decibels
from voice_host.hearing.frontend import Frontend

LINES = (
    "Over to the Owls. Pick a deck: three, four or five. Higher is harder and takes you further. Everybody look away"
)


@pytest.fixture(scope="module")
def played():
    return in_a_row(*[speak(LINES, pace=1.3)] * 3, noise=0)[: 16 * RATE]


def echo(played, delay):
    rng = np.random.default_rng(1)
    room = np.concatenate(
        [np.zeros(round(delay * RATE)), [0.8], rng.normal(0, 0.02, 2000) * np.exp(-np.arange(2000) / 400)]
    )
    return np.convolve(played, room)[: len(played)]


def cleaned(near, far):
    """What the engines are fed."""
    frontend = Frontend()
    return np.concatenate([frame.samples for block in blocks(near, far) for frame in frontend.feed(*block)])


@pytest.mark.parametrize("delay", [0.03, 0.3])
def test_the_host_is_removed_and_a_quieter_player_is_kept(played, delay):
    near, player = echo(played, delay), speak("banana lemonade", voice="f3") / 3
    add(near, player, 12.0)
    clean = cleaned(near, played)
    alone, across = slice(9 * RATE, 11 * RATE), slice(12 * RATE, 12 * RATE + len(player))
    assert decibels(clean[alone]) < decibels(near[alone]) - 25
    assert decibels(clean[across]) == pytest.approx(decibels(player), abs=3)


def test_it_recovers_when_the_delay_changes(played):
    near = np.concatenate([echo(played, 0.05)[: 8 * RATE], echo(played, 0.12)[8 * RATE :]])
    later = slice(12 * RATE, 15 * RATE)
    assert decibels(cleaned(near, played)[later]) < decibels(near[later]) - 20


def test_a_player_sounds_the_same_while_the_canceller_rests():
    player = in_a_row(0.1, speak("banana lemonade"), 0.5)
    silence, canceller = np.zeros(320, np.float32), EchoCanceller(RATE)
    rested = cleaned(player, np.zeros_like(player))
    whole = np.resize(player, (len(player) // 320, 320)).astype(np.float32)
    through = np.concatenate([canceller.process(block, silence) for block in whole])
    assert rested == pytest.approx(through[: len(rested)], abs=1e-4)
