"""The microphone's page in Chromium, whose made-up microphone plays a file."""

import itertools
import shutil
from contextlib import closing

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from tests.screens.audit import audit
from tests.screens.conftest import CHROMIUMS, QUIET
from tests.screens.live import wait_until
from tests.screens.remote import on_loopback
from tests.screens.scenes import scene, strings
from voice_host.game.pieces import State
from voice_host.screens.server import Screens

RESAMPLED = """async ([rate, pitches]) => {
    const context = new OfflineAudioContext(1, Math.round(rate * 0.55), rate);
    await context.audioWorklet.addModule("/static/packets.js");
    const node = new AudioWorkletNode(context, "packets", { outputChannelCount: [1] });
    const buffer = context.createBuffer(1, context.length, rate);
    const wave = (at) => pitches.reduce((sum, pitch) => sum + 0.3 * Math.sin((2 * Math.PI * pitch * at) / rate), 0);
    buffer.copyToChannel(Float32Array.from({ length: context.length }, (_, at) => wave(at)), 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(node).connect(context.destination);
    source.start();
    const packets = [];
    const five = new Promise((done) => {
        node.port.onmessage = ({ data }) => packets.push([data.number, [...data.samples]]) === 5 && done();
    });
    await context.startRendering();
    await five;
    return packets;
}"""
SPY = """
    window.streams = [];
    const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
    if (ask) navigator.mediaDevices.getUserMedia = async (wish) => {
        if (window.refusing) throw new DOMException("", "NotAllowedError");
        return streams[streams.push(await ask(wish)) - 1];
    };
    window.lock = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (path := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        pytest.skip("needs Chromium on the PATH (sudo apt install chromium)")
    tone = tmp_path_factory.mktemp("sound") / "tone.wav"
    soundfile.write(tone, 0.3 * np.sin(2 * np.pi * 440 * np.arange(48000) / 48000), 48000, "PCM_16")
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        arguments = [*QUIET, *fake, f"--use-file-for-fake-audio-capture={tone}"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


def test_any_sample_rate_gives_numbered_16_khz_with_nothing_folded_down(screens, new_page):
    page = new_page()
    page.goto(screens.urls["table"])
    for rate in (8000, 16000, 22050, 44100, 48000, 96000):
        numbers, packets = zip(*page.evaluate(RESAMPLED, [rate, [3000, *[9500] * (rate > 20000)]]), strict=True)
        assert numbers == (0, 1600, 3200, 4800, 6400)
        error = np.concatenate(packets) / 32767 - 0.3 * np.sin(2 * np.pi * 3000 * np.arange(8000) / 16000)
        assert np.abs(error[100:]).max() < 0.005, rate


def test_a_microphone_is_open_only_by_its_owner_s_tap_and_while_both_screens_say_so(new_page):
    fed, words = [], strings("en")
    screens = Screens("en", words, bool, float, phones=True, port=None, feed=lambda *packet: fed.append(packet))
    with closing(screens):
        screens.show(scene(State.CHOOSING_DECK, listening=True))
        table, phone = new_page(), new_page(320, 568, ignore_https_errors=True)
        table.goto(screens.urls["table"])
        phone.add_init_script(SPY)
        phone.goto(on_loopback(screens.urls["join"]))
        sign, banner = table.locator("#teams .seat.lending"), phone.locator("#lend")

        def tap(name):
            phone.click(f'[name="{name}"]:not([aria-disabled="true"])')

        def open_streams():
            return phone.evaluate("streams.filter((one) => one.active).length")

        for name in ("sit Cy", "lend"):
            tap(name)
        expect(phone.locator("#lend-steps")).to_contain_text(words["warning_chrome"])
        audit(phone)
        tap("lend_continue")
        expect(banner).to_have_text(words["microphone_start"])
        assert phone.url.startswith("https://") and "Cy" in phone.inner_text("#you") and not open_streams()

        phone.evaluate("refusing = true")
        tap("microphone_start")
        expect(banner).to_contain_text(words["microphone_refused"])
        phone.evaluate("refusing = false")
        tap("microphone_start")
        expect(banner).to_contain_text(words["microphone_on"])
        expect(sign).to_have_count(1)
        audit(phone)
        wait_until(lambda: len(fed) > 5)
        spectrum = sum(np.abs(np.fft.rfft(np.frombuffer(pcm, "<i2")[:1600])) for _, _, pcm, _ in fed[:])
        assert spectrum.argmax() * 10 == 440

        phone.evaluate("Object.defineProperty(speechSynthesis, 'speaking', { value: true, configurable: true })")
        wait_until(lambda: not any(fed[-1][2]))
        phone.evaluate("delete speechSynthesis.speaking")

        phone.evaluate("lock(true)")
        assert not open_streams()
        expect(sign).to_have_count(0)
        phone.evaluate("lock(false)")
        expect(sign).to_have_count(1)
        tap("microphone_stop")
        assert not open_streams()
        assert all(one[1] + len(one[2]) // 2 <= then[1] for one, then in itertools.pairwise(fed))

        tap("microphone_start")
        expect(banner).to_contain_text(words["microphone_on"])
        for name in ("phones", "free Cy"):
            table.click(f'[name="{name}"][aria-disabled="false"]')
        wait_until(lambda: not open_streams())
