"""The end of a crowded game, and a drawing at its limits."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.screens.live import PHONE, SMALLEST, wait_until
from tests.screens.remote import on_loopback
from tests.screens.scenes import played, scene, strings
from tests.screens.test_fit import crowd
from tests.screens.test_links import line
from voice_host.game.pieces import State
from voice_host.game.teams import players_of
from voice_host.messages.scene import Award
from voice_host.screens.recap_page import recap_page
from voice_host.words.language import load_language

# A page turns when the test says so, and at once.
BY_HAND = """
const [repeat, scroll] = [setInterval, Element.prototype.scrollTo];
window.setInterval = (action, ms) => (ms > 5000 ? (window.turnPage = action) : repeat(action, ms));
Element.prototype.scrollTo = function ({ top }) { scroll.call(this, { top }); };
"""
SEEN_WHOLE = """() => {
    const rounds = [...document.querySelectorAll(".round")], seen = new Set();
    const onTop = (one, x, y) => one.contains(document.elementFromPoint(x, y));
    let beginnings = 0;
    for (let turn = 0; turn < 40; turn++) {
        for (const one of rounds) {
            const { x, width, top, bottom } = one.getBoundingClientRect();
            if ([top + 2, bottom - 2].every((y) => onTop(one, x + width / 2, y))) seen.add(one);
        }
        turnPage();
        beginnings += [...recap.children].every((part) => !part.scrollTop);
    }
    return [seen.size, beginnings > 0];
}"""
SPLIT = """() => [...document.querySelectorAll("span, h1, h2, p, small")].flatMap((one) => [...one.childNodes])
    .filter((node) => node.data?.includes("Brzęczyszczykiewicz")).map((node) => {
        const range = new Range(), at = node.data.indexOf("Brzęczyszczykiewicz");
        range.setStart(node, at);
        range.setEnd(node, at + 19);
        return range.getClientRects().length > 1;
    })"""


def crowded_finish():
    teams = crowd(40)
    players = [player.name for player in players_of(teams)]
    moves = ((0, 0, 4, False), (1, 4, 3, True))
    return scene(
        State.FINISHED,
        teams=teams,
        positions=(50, 9, 8, 7),
        winners=teams[:1],
        played=tuple(played("lighthouse", moves, teams, demonstrator=name) for name in players),
        awards=tuple(Award(f"Award {number}", ", ".join(players)) for number in range(6)),
    )


def test_every_round_appears_however_many_share_the_awards_and_o_opens_the_form(screens, new_page):
    screens.show(crowded_finish())
    table = new_page(1366, 768, reduced_motion="no-preference")
    table.add_init_script(BY_HAND)
    table.goto(screens.urls["table"])
    expect(table.locator(".round")).to_have_count(16)
    expect(table.locator("[name=regroup]")).to_be_enabled()
    assert table.evaluate(SEEN_WHOLE) == [16, True]
    table.keyboard.press("o")
    expect(table.locator("#set-up")).to_be_visible()


def test_the_saved_page_has_the_moves_and_whole_surnames(new_page):
    page = new_page(*SMALLEST)
    page.set_content(recap_page(crowded_finish(), load_language("pl")))
    expect(page.locator(".round").first.locator(".move")).to_have_text(["1+4", "2\N{MINUS SIGN}1"])
    for width in (SMALLEST[0], 1366):
        page.set_viewport_size({"width": width, "height": 768})
        assert set(page.evaluate(SPLIT)) == {False}
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("stored", "strokes"), [("[[1,[100,100,900,900]],[2,[5,5]]]", 2), ("[[1,[1,1]],[2]]", 1)])
def test_an_undone_round_shows_a_drawing_from_before_the_restart(screens, new_page, stored, strokes):
    undone = scene(State.CONFIRMING)
    screens.show(replace(undone, turn=replace(undone.turn, drawing=stored)))
    table = new_page()
    table.goto(screens.urls["table"])
    expect(table.locator("#easel")).to_be_visible()
    expect(table.locator(".ink path")).to_have_count(strokes)


def test_the_pad_says_when_the_ink_has_run_out_and_shows_only_what_the_others_see(screens, new_page, monkeypatch):
    monkeypatch.setattr("voice_host.screens.pad.DRAWING_POINTS", 5)
    screens.show(scene(State.CHOOSING_DECK))
    phone = new_page(*PHONE)
    phone.goto(on_loopback(screens.urls["join"]))
    phone.get_by_role("button", name="Ann", exact=True).click()
    expect(phone.locator("#you")).to_contain_text("Ann")
    screens.show(replace(scene(State.PERFORMING), secret=None))
    expect(phone.locator(".mine .paper")).to_be_visible()
    line(phone, -90, -60, -30)
    line(phone, 0, 20, 40, 60)
    expect(phone.locator(".no-ink")).to_have_text(strings("en")["pad_full"])
    expect(phone.locator(".no-ink")).to_be_in_viewport(ratio=1)
    line(phone, 70, 90)
    expect(phone.locator(".wet path")).to_have_count(0)
    expect(phone.locator(".ink path")).to_have_count(2)
    phone.get_by_role("button", name="Clear").click()
    expect(phone.locator(".no-ink")).to_be_hidden()
    line(phone, 0, 30)
    wait_until(lambda: phone.locator(".ink path").count() == 1)
