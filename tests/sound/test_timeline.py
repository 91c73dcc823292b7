import numpy as np
import pytest

from voice_host.sound import timeline
from voice_host.sound.messages import RATE, Block
from voice_host.sound.microphone import LoudestChannel
from voice_host.sound.timeline import LEAD, Playback

COUNT = 480


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(timeline, "LONGEST_WAIT", 0)


def leads(seconds, *, drift=0.0, stall_at=None):
    """How far `far` is ahead of each microphone block. Every sample played holds its own number, to be known again."""
    random, played, found, in_air, at = np.random.default_rng(1), Playback(), [], [], 0.0
    for step in range(round(seconds * RATE / COUNT)):
        now = step * COUNT / RATE
        while at < now + 0.2:
            at += 0.12 if len(in_air) == stall_at else 0
            numbers = np.arange(COUNT, dtype=np.float32) + COUNT * len(in_air)
            late = random.exponential(0.002) + (0.05 if random.random() < 0.05 else 0)
            played.add(Block(numbers.tobytes(), RATE, 1, at + late, after_gap=False))
            in_air.append(at)
            at += COUNT / RATE * (1 + drift)
        block, offset = divmod(round(played.far(now, COUNT)[0]), COUNT)
        found.append(in_air[block] + offset / RATE - now)
    return np.array(found)


def test_jitter_does_not_move_the_far_signal():
    steady = leads(20)[50:]
    assert np.ptp(steady) < 1e-9
    assert steady[0] == pytest.approx(LEAD, abs=0.005)


@pytest.mark.parametrize("drift", [-2e-4, 2e-4])
def test_drift_is_followed_by_single_samples(drift):
    found = leads(200, drift=drift)[50:]
    assert np.abs(found - LEAD).max() < 0.02
    assert np.abs(np.diff(found)).max() < 1.5 / RATE


def test_the_lead_comes_back_after_the_speaker_stalls():
    assert leads(6, stall_at=100)[-50:] == pytest.approx(LEAD, abs=0.005)


def test_far_is_silent_outside_what_was_played():
    played = Playback()
    assert not played.far(0, COUNT).any()
    played.add(Block(np.ones(RATE, np.float32).tobytes(), RATE, 1, 10, after_gap=True))
    assert [played.far(at - LEAD, 320).sum() for at in (5, 9.99, 10.5, 10.99, 12)] == [0, 160, 320, 160, 0]
    played.end()
    assert not played.far(10.5, COUNT).any()


@pytest.mark.parametrize("wiring", [(0, 0, 0, 0, 1, 0), (1, -1), (1,)])
def test_the_microphone_is_found_on_any_channel(wiring):
    word = 0.2 * np.sin(np.arange(COUNT) * 0.3)
    frames = np.outer(word, wiring) + np.random.default_rng(0).normal(0, 0.001, (COUNT, len(wiring)))
    assert LoudestChannel(len(wiring)).pick(frames.astype(np.float32)) == pytest.approx(word, abs=0.01)
