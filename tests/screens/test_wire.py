"""The link in a real browser: its order, its share of the browser's connections, and browsers that cannot have it."""

import pytest
from playwright.sync_api import expect

from tests.screens.live import text, wait_until
from tests.screens.remote import on_loopback
from tests.screens.scenes import scene, strings
from voice_host.game.pieces import State
from voice_host.screens import limits

# The first POST is slow, as on a busy Wi-Fi. The burst behind it is more than one POST holds.
BURST = """async ([step, count]) => {
    const { openWire } = await import("/static/wire.js"), post = fetch;
    const { send } = await new Promise((go) => { const wire = openWire(({ view }) => view && go(wire), () => {}); });
    window.posts = 0;
    window.fetch = async (...request) => {
        if (!posts++) await new Promise((go) => setTimeout(go, 200));
        return post(...request);
    };
    const padding = "ż".repeat(400);
    for (let n = 0; n < count; n++) send({ type: "tap", command: "deck", value: 3 + n % 3, step, padding });
}"""


@pytest.fixture(autouse=True)
def a_turn_begins(screens):
    screens.show(scene(State.CHOOSING_DECK))


def test_messages_keep_their_order_and_share_posts(screens, events, any_page):
    page, count = any_page(), limits.ACTIONS[1]
    page.goto(screens.urls["table"])
    wait_until(lambda: text(page, "#turn"))
    page.evaluate(BURST, [scene(State.CHOOSING_DECK).step, count])
    wait_until(lambda: len(events) == count)
    assert [tap.value for tap in events] == [3 + n % 3 for n in range(count)]
    assert page.evaluate("posts") < count / 2


def test_a_screen_opened_again_and_again_leaves_a_connection_for_taps(screens, events, new_page):
    first = new_page(640, 360)
    tables = [first, *(first.context.new_page() for _ in range(5))]
    for table in tables:
        table.goto(screens.urls["table"])
        expect(table.locator("body")).to_have_attribute("data-link", "up")
    for table in tables[:-2]:
        expect(table.get_by_role("alert")).to_have_text(strings("en")["elsewhere"])
    tables[0].get_by_role("alert").click()
    tables[0].locator('[name="deck 4"]').click()
    wait_until(lambda: [tap.value for tap in events] == [4])
    expect(tables[-2].locator("body")).to_have_attribute("data-link", "elsewhere")
    tables[0].goto("about:blank")
    expect(tables[-2].locator("body")).to_have_attribute("data-link", "up")


@pytest.mark.parametrize("lack", ["CSS.supports = () => false", "delete window.BroadcastChannel", None])
def test_a_browser_that_cannot_show_the_game_says_so_and_counts_as_no_screen(screens, new_page, lack):
    page, asked = new_page(320, 568, java_script_enabled=lack is not None), []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(lack or "")
    for name in ("card", "join"):
        page.goto(on_loopback(screens.urls[name]))
        expect(page.locator(".dead-end:visible")).to_have_count(1)
        assert page.locator(".dead-end:visible").inner_text() == strings("en")["too_old"]
        expect(page.locator("main:visible")).to_have_count(0)
    assert not [url for url in asked if url.endswith("/link")]
