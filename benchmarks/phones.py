"""How long a change takes to reach 16 phones while one of them draws: `python -m benchmarks.phones`.

It runs the real `voice-host play --phones` and connects over loopback, so Wi-Fi is not in the figures. A judge taps
Accept and then Reject, twice a second. Each time is from the tap, through the host, to the last of the 16 phones.
The phones are first bare links, and then real pages in Chromium, which all share this machine with the host.
"""

# The helpers that it shares with the tests have no annotations.
# mypy: allow-untyped-calls

import asyncio
import math
import os
import platform
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from tests.screens.process import Play
from tests.screens.remote import Room, on_loopback, until

TARGET_MS = 100
ROUNDS, ROUNDS_WITH_PAGES = 100, 30
REST_SECONDS = 0.5
INK_SECONDS = 0.033
PLAYERS = [f"Player {number}" for number in range(1, 17)]
ARTIST, JUDGE = 0, 4
TAPS = (("accept", "confirming"), ("reject", "performing"))

Times = dict[str, list[float]]

# All pages share this machine's clock.
NOTE_CHANGES = """() => {
    window.changes = [];
    let state = document.body.dataset.state;
    new MutationObserver(() => {
        if (state !== (state = document.body.dataset.state)) changes.push(Date.now());
    }).observe(document.body, { attributeFilter: ["data-state"] });
}"""
TAP = "name => { const at = Date.now(); document.querySelector(`[name=${name}]`).click(); return at; }"
SCRIBBLE = """() => setInterval(() => {
    const paper = document.querySelector(".paper .sheet"), { x, y, width, height } = paper.getBoundingClientRect();
    const turn = performance.now() / 200;
    const [clientX, clientY] = [x + width / 2 + 150 * Math.cos(turn), y + height / 2 + 150 * Math.sin(turn * 0.7)];
    paper.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
}, 16)"""


def start_drawing(host: Play) -> None:
    for state, words in [("choosing_phrase", "three"), ("memorising", "one"), ("showing", "ready")]:
        host.type(words)
        host.until(state)
    host.type("ready")
    host.until("performing")


async def with_links(host: Play) -> Times:
    arrivals: dict[object, list[float]] = defaultdict(list)
    inked: dict[object, float] = {}
    taps = []

    def note(news: dict[str, Any]) -> None:
        now = time.perf_counter()
        if state := news.get("view", {}).get("state"):
            arrivals[state].append(now)
        for _, _, points in news.get("ink", {}).get("pieces", ()):
            arrivals[tuple(points)].append(now)

    async def scribble() -> None:
        for piece in count():
            points = (piece % 1000, piece // 1000, 500, 500)
            inked[points] = time.perf_counter()
            await phones[ARTIST].draw(piece // 30, points, offset=piece % 30 * len(points))
            await asyncio.sleep(INK_SECONDS)

    async with Room(host.urls) as room:
        await room.open("table")
        await room.open("card")
        phones = [await room.seat(player) for player in PLAYERS]
        await asyncio.to_thread(start_drawing, host)
        for phone in phones:
            await phone.sees(state="performing")
            phone.on_news = note
        drawing = asyncio.create_task(scribble())
        for _ in range(ROUNDS):
            await asyncio.sleep(REST_SECONDS)
            for command, state in TAPS:
                tapped = time.perf_counter()
                await phones[JUDGE].tap(command)
                await until(lambda state=state: len(arrivals[state]) == len(phones))
                taps.append(max(arrivals.pop(state)) - tapped)
        drawing.cancel()
    # The last ink is still under way.
    ink = [max(arrivals[points]) - sent for points, sent in inked.items() if len(arrivals[points]) == len(phones)]
    return {"a tap, to 16 links": taps, "ink, to 16 links": ink}


def with_pages(host: Play) -> Times:
    chromium = shutil.which("chromium")
    if chromium is None:
        print("Chromium is not on the PATH, so real pages are left out.")
        return {}
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=chromium, args=offline)
        phones = [browser.new_page(viewport={"width": 390, "height": 844}) for _ in PLAYERS]
        for phone, player in zip(phones, PLAYERS, strict=True):
            phone.goto(on_loopback(host.urls["join"]))
            phone.get_by_role("button", name=player, exact=True).click()
            expect(phone.locator("#you")).to_contain_text(player)
        start_drawing(host)
        for phone in phones:
            expect(phone.locator("body")).to_have_attribute("data-state", "performing")
            phone.evaluate(NOTE_CHANGES)
        artist, judge, taps = phones[ARTIST], phones[JUDGE], []
        artist.evaluate(SCRIBBLE)
        for stroke in range(ROUNDS_WITH_PAGES):
            artist.locator(".mine .paper").hover()
            artist.mouse.down()
            expect(judge.locator(".ink path")).to_have_count(stroke + 1)
            time.sleep(REST_SECONDS)
            for command, state in TAPS:
                expect(judge.locator(f"[name={command}]")).to_be_enabled()
                taps.append(judge.evaluate(TAP, command))
                expect(judge.locator("body")).to_have_attribute("data-state", state)
            artist.mouse.up()
        for phone in phones:
            expect(phone.locator("body")).to_have_attribute("data-state", "performing")
        changes = [phone.evaluate("changes") for phone in phones]
    seconds = [(max(shown) - tapped) / 1000 for tapped, *shown in zip(taps, *changes, strict=True)]
    return {"a tap, to 16 pages": seconds}


def measure(way: Callable[[Play], Times]) -> Times:
    teams = [f"--team=Team {name}:{','.join(PLAYERS[4 * n : 4 * n + 4])}" for n, name in enumerate("ABCD")]
    arguments = ["--lang=en", "--phones", "--hourglass=3600", "--seed=1", *teams]
    with tempfile.TemporaryDirectory() as folder:
        cards = Path(folder, "cards.txt")
        cards.write_text("lighthouse\n")  # never red, so that there are judges
        with Play(Path(folder), *arguments, f"--cards={cards}") as host:
            return way(host)


def main() -> int:
    print(f"{platform.platform()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} before the run")
    results = measure(lambda host: asyncio.run(with_links(host))) | measure(with_pages)
    print("| change | samples | median, ms | 95th percentile, ms | worst, ms |\n|---|---|---|---|---|")
    slow = {}
    for name, seconds in results.items():
        ms = sorted(1000 * one for one in seconds)
        slow[name] = ms[math.ceil(0.95 * len(ms)) - 1]
        print(f"| {name} | {len(ms)} | {statistics.median(ms):.1f} | {slow[name]:.1f} | {ms[-1]:.1f} |")
    # The pages' row also counts 16 browsers' share of this processor, which no real table has to pay.
    return int(any(ms > TARGET_MS for name, ms in slow.items() if "links" in name))


if __name__ == "__main__":
    sys.exit(main())
