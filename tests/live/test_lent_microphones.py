"""A whole game with four browsers as phones, each with its own recording of one modelled table as its microphone."""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import psutil
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from tests.screens.conftest import CHROMIUMS, QUIET
from tests.screens.remote import on_loopback
from tests.support import phones
from tests.support.product import TEAMS, Product, children, run
from tests.support.soundcard import RATE, SoundCard, wait_for
from tests.support.speech import need_model
from tests.support.voices import UNTRAINED, host_voice, speak

VOICES = {"Ann": "ljspeech", "Bob": "john", "Cy": UNTRAINED, "Di": "cori"}
CARDS = "phrase,open\ncomputer,\nwashing machine,yes\nfish and chips,\n"
SECONDS = 172.25  # with the reverberation, a length whose FFT is quick
OPEN, SLIP, SILENT, LAST = 36, 66, 110, 145  # when each round's talk begins
CHATTER = ["what a lovely evening", "pass me the lemonade", "the soup was delicious", "my sister lives in Spain"]
TALK = [
    *((3 + 2.2 * turn, [*VOICES][turn % 4], CHATTER[turn % 4]) for turn in range(8)),
    (OPEN, "Bob", "a gorilla"),
    (OPEN + 2, "Cy", "a snowman"),
    (OPEN + 4, "Di", "washing machine"),
    (OPEN + 7, "Di", "washing machine"),  # as people do. Piper never says a thing twice alike
    (SLIP, "Di", "a piano"),
    (SLIP + 2, "Ann", "computer"),
    (SLIP + 5, "Di", "accept"),
    (SLIP + 8, "Cy", "this is really hard to show"),
    (SLIP + 14, "Cy", "computer"),
    (SILENT, "Ann", "a sandwich"),
    (SILENT + 5, "Ann", "fish and chips"),
    (SILENT + 8, "Ann", "fish and chips"),
    (LAST, "Cy", "a typewriter"),
    (LAST + 3, "Cy", "computer"),
]
# The file plays from the moment that the microphone opens.
NOTE_THE_OPENING = """
    const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
    const note = () => (window.opened = Date.now() / 1000);
    if (ask) navigator.mediaDevices.getUserMedia = (wish) => ask(wish).finally(note);
"""


def recordings():
    """The laptop's, and then each phone's."""
    tracks = np.zeros((len(VOICES), round(SECONDS * RATE)), np.float32)
    for at, player, words in TALK:
        sound = speak(words, voice=VOICES[player])
        tracks[[*VOICES].index(player), round(at * RATE) :][: len(sound)] += sound
    return phones.recorded(tracks)


@contextmanager
def browser_hearing(sound, playwright, path, profile):
    """Playwright would start it in a session of its own, and Linux would give each as much time as the whole host."""
    profile.mkdir()
    soundfile.write(recording := profile / "microphone.wav", sound, RATE, "PCM_16")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    flags += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", "--disable-audio-output"]
    flags += [f"--use-file-for-fake-audio-capture={recording}%noloop", *QUIET]
    with subprocess.Popen([path, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "DevToolsActivePort"
            port = wait_for(lambda: told.exists() and told.read_text().split(), 60, "the browser")[0]
            yield playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
        finally:
            for each in (*children(process.pid), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def tap(page, name):
    page.click(f'[name="{name}"]:not([aria-disabled="true"])', force=True)  # which waits for no frames


def seated_on_https(browser, url, player, warned):
    size = {"width": 375, "height": 667}
    page = browser.new_page(viewport=size, reduced_motion="reduce", ignore_https_errors=not warned)
    page.add_init_script(NOTE_THE_OPENING)
    page.goto(url)
    for name in (f"sit {player}", "lend", "lend_continue"):
        tap(page, name)
    if warned:
        page.click("#details-button")
        page.click("#proceed-link")
    page.wait_for_selector('[name="microphone_start"][aria-disabled="false"]')
    return page


def turn_on_together(pages):
    """When their recordings began, on the wall clock. A browser is slow to open its microphone the first time."""
    click = "() => document.querySelector('[name=microphone_start]').click()"
    for _ in range(6):
        at = time.time() + 1.5
        for page in pages:
            page.evaluate(f"(at) => void (window.opened = 0, setTimeout({click}, at * 1000 - Date.now()))", at)
        opened = [page.wait_for_function("() => window.opened", polling=200).json_value() for page in pages]
        if max(opened) - min(opened) < 0.4:
            return (max(opened) + min(opened)) / 2
        for page in pages:
            tap(page, "microphone_stop")
        for page in pages:
            page.wait_for_selector('[name="microphone_start"][aria-disabled="false"]')
    raise AssertionError("the machine is too busy to start four recordings at once")


@pytest.mark.long
def test_a_game_with_four_phones_credits_a_guess_calls_a_slip_and_outlasts_a_silent_phone(tmp_path):
    need_model()
    host_voice()
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium on the PATH (sudo apt install chromium)")
    laptop, *own = recordings()
    (tmp_path / "cards.csv").write_text(CARDS)
    (tmp_path / "board.toml").write_text(f"fields = {['orange'] * 6}")
    flags = ["--cards", tmp_path / "cards.csv", "--board", tmp_path / "board.toml", "--rate", 260, "--seed", 1]
    flags += ["--json", "--no-window", "--phones", "--data-dir", tmp_path / "data", *TEAMS]
    expect.set_options(timeout=10_000)
    with ExitStack() as stack:
        card = stack.enter_context(SoundCard(noise=0.0003))
        game = stack.enter_context(Product(*flags, env=card.env))
        playwright = stack.enter_context(sync_playwright())
        stack.callback(lambda: print(game.errors))
        urls, pages = game.until("choosing_deck")["urls"], {}
        for player, sound in zip(VOICES, own, strict=True):
            warned = not pages  # only the whole browser has the warning, and it costs twice the processor time
            path = chromium if warned else next(filter(None, map(shutil.which, CHROMIUMS)))
            browser = stack.enter_context(browser_hearing(sound, playwright, path, tmp_path / player))
            pages[player] = seated_on_https(browser, on_loopback(urls["join"]), player, warned)
        ann, bob, cy, di = pages.values()
        table = browser.new_page(reduced_motion="reduce")
        table.goto(urls["table"])
        expect(table.locator("#microphone.listening")).to_be_visible(timeout=60_000)
        began = turn_on_together([*pages.values()])
        card.speak(laptop[round((time.time() - began) * RATE) :], wait=False)
        expect(table.locator("#teams .seat.lending")).to_have_count(4)
        table.goto("about:blank")  # it would be painted all game long

        def wait_until(second):
            ann.wait_for_timeout(1000 * max(0, began + second - time.time()))

        def start_round(demonstrator, deck, talk_begins):
            tap(demonstrator, f"deck {deck}")
            if game.until("choosing_phrase", "memorising")["state"] == "choosing_phrase":
                tap(demonstrator, "phrase 5")
            tap(demonstrator, "ready")
            game.until("performing")
            assert time.time() < began + talk_begins, "the game fell behind its recordings"

        wait_until(21)
        start_round(ann, 4, OPEN)
        assert "Di got it" in " ".join(game.until("confirming", timeout=30)["said"]), game.errors
        assert (game.next()["state"], game.line["positions"]) == ("choosing_deck", {"Owls": 0, "Foxes": 4})

        start_round(cy, 3, SLIP)
        wait_until(SLIP + 8)
        assert game.next(timeout=0) is None, "a judge guessed, or a guesser ruled"
        expect(bob.locator("#slips")).to_contain_text("Cy")
        assert not di.inner_text("#slips") and not bob.inner_text("#question")
        wait_until(SLIP + 14)
        expect(bob.locator("#question")).to_contain_text("Foul?")
        tap(bob, "yes")
        assert game.until("confirming")["outcome"] == "foul"
        assert game.until("choosing_deck")["positions"] == {"Owls": 0, "Foxes": 4}

        start_round(bob, 5, SILENT)
        wait_until(SILENT + 2)
        ann.context.set_offline(True)
        assert game.until("confirming", timeout=15)["outcome"] == "guessed"
        assert game.until("choosing_deck")["positions"] == {"Owls": 5, "Foxes": 4}

        start_round(di, 3, LAST)
        assert game.until("finished", timeout=45)["winners"] == ["Foxes"]
        table.goto(urls["table"])
        expect(table.locator("#teams .seat.lending")).to_have_count(3)
        expect(table.locator("#recap")).to_contain_text("Guessed by: Di")
    (stored,) = map(json.loads, run("history", "--json", "--data-dir", tmp_path / "data").stdout.splitlines())
    assert [round.get("guesser") for round in stored["rounds"]] == ["Di", None, None, "Cy"]
    assert sum(path.stat().st_size for path in (tmp_path / "data").rglob("*")) < 500_000  # a phone sent 5 MB
