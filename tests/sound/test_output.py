import time

import numpy as np

from tests.support.soundcard import wait_for
from voice_host.messages.events import Condition, Part, SpeechEnded, SpeechStarted
from voice_host.sound.messages import RATE
from voice_host.sound.output import Chime
from voice_host.sound.tones import CHIMES


def speech(table):
    return [event for event in table.events if isinstance(event, SpeechStarted | SpeechEnded)]


def test_lines_follow_the_chime_in_order_and_end_after_they_have_sounded(table):
    card, sound = table.plug_in(), table.open_sound()
    table.wait_until(Part.SPEAKER, Condition.WORKING)
    chimed = time.monotonic()
    sound.chime(Chime.GUESSED)
    sound.say(1, "Nice! Owls.")
    sound.say(2, "")
    table.say(3, "Your turn.")

    first, second, *ends, last, end = speech(table)
    assert [first.text, second.text, *ends, last.text] == [
        "Nice!",
        "Owls.",
        SpeechEnded(1),
        SpeechEnded(2),
        "Your turn.",
    ]
    assert chimed + CHIMES[Chime.GUESSED].seconds <= first.at < first.until < second.at < second.until < last.at
    assert table.posted_at[end] > last.until - 0.1
    pitch = np.abs(np.fft.rfft(card.recorded(chimed, chimed + 1), RATE)).argmax()
    assert min(abs(pitch - note.pitch) for note in CHIMES[Chime.GUESSED].notes) < 3
    assert card.recorded(last.at, last.until + 0.3).std() > 0.03


def test_hush_drops_the_line_and_those_behind_it(table):
    card, sound = table.plug_in(), table.open_sound()
    table.wait_until(Part.SPEAKER, Condition.WORKING)
    began = time.monotonic()
    sound.say(1, "This goes on and on, " * 10)
    sound.say(2, "Never said.")
    wait_for(lambda: card.speaker.onset(began))
    sound.hush()
    table.say(3, "Go.")

    long, short, end = speech(table)
    assert (short.text, end) == ("Go.", SpeechEnded(3))
    wait_for(lambda: not card.recorded(time.monotonic() - 0.5).any())
    assert time.monotonic() < long.until


def test_nothing_is_rendered_ahead_for_a_speaker_that_is_missing(table, monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", "unix:/nonexistent")
    foreseen = []
    monkeypatch.setattr("voice_host.sound.output.RenderQueue.foresee", lambda _, texts: foreseen.extend(texts))
    sound = table.open_sound(device="jukebox")
    sound.foresee(["While it opens."])
    table.wait_until(Part.SPEAKER, Condition.MISSING)
    sound.foresee(["For nobody."])
    assert foreseen == ["While it opens."]


def test_without_a_voice_lines_still_end_and_the_rest_still_sounds(table):
    card, sound = table.plug_in(), table.open_sound("xx", volume=0.5)
    table.say(1, "Hello.")
    assert "espeak-ng" in table.wait_until(Part.VOICE, Condition.MISSING).detail
    assert speech(table) == [SpeechEnded(1)]

    table.wait_until(Part.SPEAKER, Condition.WORKING)
    began = time.monotonic()
    sound.play(0.4 * np.sin(np.arange(RATE // 2) * 0.2))
    onset = wait_for(lambda: card.speaker.onset(began))
    assert 0.17 < np.abs(card.recorded(onset, onset + 0.3)).max() < 0.25
