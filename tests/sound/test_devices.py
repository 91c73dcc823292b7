import os
import subprocess
import sys
import threading
import time

import numpy as np
import psutil
import pytest
from pywebrtc_audio import EchoCanceller

from tests.support.soundcard import wait_for
from voice_host.messages.events import Condition, Part
from voice_host.sound.devices import choose, list_devices
from voice_host.sound.messages import RATE, Device
from voice_host.system.errors import Unavailable

WORKING, LOST, SILENT, MISSING = Condition.WORKING, Condition.LOST, Condition.SILENT, Condition.MISSING
TONE = 0.3 * np.sin(2 * np.pi * 1000 * np.arange(RATE // 2) / RATE)
HOST = """
import sys
from voice_host.sound.microphone import Microphone
from voice_host.sound.output import Sound

def post(event):
    sys.stdout.write(f"{event.part} {event.condition}\\n")

microphone = Microphone(post, lambda *block: None, Sound("en", post))
sys.stdin.read()
"""


def lead_of(far, near):
    size = 2 * len(near)
    return np.fft.irfft(np.fft.rfft(near, size) * np.fft.rfft(far, size).conj()).argmax() / RATE


def test_a_device_is_chosen_by_any_part_of_its_name():
    names = ["USB Mic Pro", "USB Mic", "default"]
    devices = [Device(name, index, 2, 48000, name == "default") for index, name in enumerate(names)]
    assert [choose(devices, name, "microphone").index for name in ("pRO", "usb mic", None, "")] == [0, 1, 2, 2]
    with pytest.raises(Unavailable, match="No microphone was found"):
        choose([], None, "microphone")


def test_listing_gives_up_on_a_frozen_server(table):
    card = table.plug_in()
    assert "pulse" in [device.name for device in list_devices(timeout=30).inputs]
    card.freeze()
    with pytest.raises(Unavailable, match="does not answer"):
        list_devices(timeout=1)


def test_an_unknown_speaker_is_named_and_the_microphone_works_on_one_channel_of_two(table):
    card = table.plug_in(rate=22050, channels=2)
    table.open_sound(device="jukebox")
    table.open_microphone(device="PULS")
    table.say(1, "Hello.")
    detail = table.wait_until(Part.SPEAKER, MISSING).detail
    assert '"jukebox"' in detail and '"pulse"' in detail

    silence = table.wait_until(Part.MICROPHONE, SILENT)
    assert table.posted_at[silence] - silence.since > 1.4
    card.pactl("set-source-volume", "room.monitor", "0%", "100%")
    began, _ = card.speak(TONE)
    near, far = table.heard(began - 0.2)
    assert table.conditions(Part.MICROPHONE)[:3] == [WORKING, SILENT, WORKING]
    assert np.abs(np.fft.rfft(near)).argmax() * RATE / len(near) == pytest.approx(1000, abs=5)
    assert np.abs(near).max() > 0.25 and not far.any()
    assert {(len(near), len(far)) for near, far, _ in table.blocks} <= {(160, 160), (320, 320), (480, 480)}
    first_loud = next(at for near, _, at in table.blocks if np.abs(near).max() > 0.1)
    assert first_loud == pytest.approx(card.room.onset(began - 0.2), abs=0.15)
    assert table.conditions(Part.SPEAKER) == [MISSING]


def test_without_portaudio_the_fix_is_given(table, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    table.open_sound()
    table.open_microphone()
    assert all("libportaudio2" in health.detail for health in table.wait_for_both(MISSING))


def test_the_echo_can_be_cancelled_after_a_freeze_and_a_restart(table):
    threads, files = threading.active_count(), psutil.Process().num_fds()
    card, sound = table.plug_in(echo=True, noise=0.0003), table.open_sound()
    microphone = table.open_microphone()
    table.wait_for_both()

    card.freeze()
    table.say(1, "Nobody hears this.")
    assert all(health.since < table.posted_at[health] - 0.9 for health in table.wait_for_both(LOST))
    card.thaw()
    table.wait_for_both()
    card.kill()
    table.wait_for_both(LOST)
    sound.run_sand(10, 60)
    restarted = time.monotonic()
    card.restart()
    table.wait_for_both()
    wait_for(lambda: card.speaker.onset(restarted), what="the hourglass")
    sound.stop_sand()
    assert table.conditions(Part.MICROPHONE) == table.conditions(Part.SPEAKER) == [WORKING, LOST] * 2 + [WORKING]

    # The canceller takes a line to learn from, and another if a busy machine makes the card itself stutter.
    canceller = EchoCanceller()
    for line in range(2, 8):
        began = time.monotonic()
        table.say(line, "Owls, it is your turn, and Ann will draw.")
        near, far = table.heard(began)
        cleaned = np.concatenate(list(map(canceller.process, near.reshape(-1, 160), far.reshape(-1, 160))))
        if cleaned.std() < near.std() / 20:
            break
    assert near.std() > 0.02 and cleaned.std() < near.std() / 20
    assert 0.03 < lead_of(far, near) < 0.4

    microphone.close()
    sound.close()
    card.kill()
    wait_for(lambda: threading.active_count() <= threads and psutil.Process().num_fds() <= files)


def test_the_speakers_monitor_does_not_pass_for_a_microphone(table):
    card = table.plug_in()
    table.open_microphone()
    table.wait_until(Part.MICROPHONE, WORKING)
    card.pactl("unload-module", 0)  # the room
    assert "speaker's own sound" in table.wait_until(Part.MICROPHONE, LOST).detail
    card.pactl("load-module", "module-null-sink", "sink_name=room", "norewinds=1")
    table.wait_until(Part.MICROPHONE, WORKING)


def test_a_suspended_host_cries_no_wolf_and_a_killed_one_leaves_no_process(table):
    card = table.plug_in(noise=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with psutil.Popen([sys.executable, "-u", "-c", HOST], **pipes) as host:
        reports = {host.stdout.readline().strip() for _ in range(3)}
        assert reports == {"microphone working", "speaker working", "voice working"}
        children = host.children()
        for asleep in [[host], [host, *children]]:
            for process in asleep:
                process.suspend()
            time.sleep(1.5)
            for process in asleep:
                process.resume()
            time.sleep(0.3)
        card.freeze()
        host.kill()
        assert host.stdout.read() == ""

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(children) == 3
    wait_for(lambda: all(map(gone, children)), what="the end of the children")
