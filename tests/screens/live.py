"""The real host behind real screens, in this process. Its speech takes no time, and its timers move only when told."""

import contextlib
import queue
import time
from dataclasses import replace

from tests.screens.remote import PATIENCE, on_loopback
from tests.screens.scenes import strings
from voice_host.game.teams import players_of
from voice_host.host.turn.card import is_awaited
from voice_host.messages.events import Closing, Heard, PhonesChanged
from voice_host.messages.intents import Command, Intent
from voice_host.screens.server import Screens

PHONE, SIDEWAYS, SMALLEST = (375, 667), (740, 340), (320, 568)


class Evening:
    def __init__(self, table, resumed, *, phones=True):
        self.events, self.said, self._resumed, self._phones = [], [], resumed, phones
        self._serve(table, None)

    def _serve(self, table, access):
        self.table, self._queue = table, queue.SimpleQueue()
        code, post = table.host.evening.language.code, self._queue.put
        self.screens = Screens(code, strings(code), post, float, phones=self._phones, port=None, access=access)
        self.urls = {name: on_loopback(url) for name, url in self.screens.urls.items()}
        self._show()

    def restart(self, *, killed=False):
        """A new host and new screens, from what the store holds."""
        self.listen()
        self.screens.close()
        if not killed:
            self.table.post(Closing())
        self.table.kill()
        table = self._resumed()
        self._serve(table, table.host.evening.plan.resumed.access)

    def say(self, *utterances):
        for utterance in utterances:
            self.listen()
            self.table.say(utterance)
            self._show()

    def give(self, command, value=None, **more):
        """As if it had been said to the host, in any language."""
        now = self.table.host.evening.now
        self.listen()
        self.post(Heard("", now, now, intent=Intent(Command(command), value, addressed=True, **more)))

    def post(self, event):
        self.events.append(event)
        self.table.post(event)
        self._show()

    def listen(self):
        """Hands the host whatever the screens have posted."""
        while not self._queue.empty():
            self.post(self._queue.get())

    def wait(self, seconds):
        self.say(f"/wait {seconds}")

    def open(self, page, name):
        page.goto(self.urls[name])
        self.shown_on(page)
        return page

    def until(self, condition):
        return wait_until(lambda: self.listen() or condition())

    def reach(self, state, *pages):
        self.until(lambda: self.table.state == state)
        self.shown_on(*pages)

    def shown_on(self, *pages):
        for page in pages:
            self.until(
                lambda page=page: (
                    page.evaluate("document.body.dataset.step") == str(self.table.host.evening.moment.step)
                )
            )

    def card_seen(self):
        self.until(lambda: not is_awaited(self.table.host.evening))

    def press(self, page, name):
        """As a player does who has seen the button."""
        self.shown_on(page)
        button = f'[name="{name}"][aria-disabled="false"]'
        self.until(lambda: centre(page, button))
        page.evaluate("(button) => document.querySelector(button).scrollIntoView({ block: 'nearest' })", button)
        page.mouse.click(*centre(page, button))

    def seat(self, page, player, url=None):
        page.goto(url or self.urls["join"])
        self.press(page, f"sit {player}")
        self.until(lambda: player in text(page, "#you"))
        return page

    def posted(self, kind):
        self.listen()
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def phones(self):
        ids = next((event.players for event in reversed(self.posted(PhonesChanged))), set())
        return {player.name for player in players_of(self.table.scene.party) if player.id in ids}

    def _show(self):
        self.said += self.table.said
        self.screens.show(replace(self.table.scene, at=time.monotonic()))


def wait_until(condition, through_a_reload=False):
    """A page cannot be asked anything while it loads itself again."""
    deadline, pause = time.monotonic() + PATIENCE, 0.02
    while True:
        with contextlib.suppress(*[Exception] * through_a_reload):
            if found := condition():
                return found
        assert time.monotonic() < deadline
        time.sleep(pause := min(2 * pause, 0.2))


def escape(page):
    """Closes the open dialog. The page learns of that only with its next frame, and then holds its buttons back."""
    page.evaluate(
        """() => {
            const dialog = document.querySelector("dialog[open]");
            window.escaped = new Promise((done) => dialog.addEventListener("close", () => done(), { once: true }));
        }"""
    )
    page.keyboard.press("Escape")
    page.evaluate("escaped")


def centre(page, selector):
    return page.evaluate(
        """(selector) => {
            const box = document.querySelector(selector)?.getBoundingClientRect();
            return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
        }""",
        selector,
    )


def text(page, selector):
    """What can be seen of it."""
    return page.evaluate(
        "(selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility())"
        ".map((one) => one.innerText).join(' ')",
        selector,
    )
