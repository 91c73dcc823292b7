"""The pages in a real browser, shown scenes that are built by hand."""

import re
import time
from dataclasses import replace
from importlib.resources import files
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.screens.remote import PATIENCE, on_loopback
from tests.screens.scenes import PHRASE, played, scene, secret, strings
from voice_host.events import SetUp, Tapped
from voice_host.game.pieces import Board, Colour, State, Strictness, Team
from voice_host.scene import Award, Button, Sand
from voice_host.screens.server import Screens

PHONE = (390, 844)
LONG_PHRASE = ("Konstantynopolitańczykowianeczka spaceruje po Szczebrzeszynie " * 2)[:100]
CROWD = tuple(
    Team(f"{team} Nieustraszone Sowy z Mazowsza Wschodniego"[:40], names)
    for team in range(4)
    for names in [tuple(f"{team}{seat} Małgorzata Wojciechowska-Brzęczyszczykiewicz"[:40] for seat in range(4))]
)


def wait_for(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


@pytest.fixture
def visit(screens, new_page):
    screens.show(scene(State.CHOOSING_DECK))

    def open_page(name, *size, player=None, **options):
        page = new_page(*size, **options)
        page.goto(on_loopback(screens.urls[name]))
        expect(page.locator("body")).to_have_attribute("data-link", "up")
        if player:
            page.get_by_role("button", name=player, exact=True).click()
            expect(page.locator("#you")).to_contain_text(player)
        return page

    return open_page


def show(screens, now, *pages):
    screens.show(now)
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-state", now.state)


def test_both_languages_have_every_string_that_the_pages_ask_for():
    english, polish = strings("en"), strings("pl")
    assert english.keys() == polish.keys()
    for key in english:
        assert re.findall(r"\{\w+\}", str(english[key])) == re.findall(r"\{\w+\}", str(polish[key])), key
    scripts = "".join(file.read_text("utf-8") for file in (files("voice_host.screens") / "static").iterdir())
    assert set(re.findall(r'\bt\("(\w+)"', scripts)) <= english.keys()


def test_every_command_has_a_key_of_its_own(screens, events, visit, monkeypatch):
    monkeypatch.setattr("voice_host.screens.limits.ACTIONS", (100, 100))
    names = "accept foul reject give_up ready nobody play_again quit pause undo score time repeat help rules hint"
    buttons = [Button(name, name) for name in [*names.split(), "show_card", "next_player", "louder", "quieter"]]
    buttons += [Button("yes", "yes"), Button("no", "no"), Button("answer", "2", 2), Button("answer", "12", 12)]
    table = visit("table")
    show(screens, scene(State.PAUSED, buttons=tuple(buttons)), table)
    for button in table.locator("#commands button").all():
        key = button.get_attribute("aria-keyshortcuts")
        table.keyboard.type(" " if key == "Space" else key)
    wait_for(table, lambda: len(events) == len(buttons))
    assert [(tap.command, tap.value) for tap in events] == [(button.command, button.value) for button in buttons]


def test_a_double_tap_on_a_deck_picks_no_phrase(screens, events, visit):
    table = visit("table")
    table.click('[name="deck 4"]')
    wait_for(table, lambda: events)
    show(screens, scene(State.CHOOSING_PHRASE), table)
    table.locator('[name="phrase 4"]').dispatch_event("click", {"detail": 2})
    table.click('[name="phrase 5"]')
    wait_for(table, lambda: len(events) > 1)
    assert events == [Tapped("deck", 4, 1), Tapped("phrase", 5, 2)]


def test_the_set_up_form_heads_off_mistakes(screens, events, visit):
    table = visit("table")
    show(screens, scene(State.SETUP, teams=(), positions=()), table)
    table.get_by_role("button", name="Type the names").click()
    start, owls, others = table.get_by_role("button", name="Start the game"), *table.locator(".column").all()
    table.keyboard.type("Ann\nBob\n")
    others.locator(".player").first.fill("Cy")
    start.click()
    expect(table.locator("input:invalid")).to_have_js_property("validationMessage", strings("en")["need_two"])
    others.locator(".player").nth(1).fill(" ann ")
    start.click()
    expect(table.locator("input:invalid")).to_have_js_property("validationMessage", strings("en")["used_twice"])
    others.locator(".player").nth(1).fill("Di")
    owls.locator(".team-name").fill("Owls")
    table.get_by_label("Loose").check()
    table.get_by_label("Shorter").check()
    start.click()
    wait_for(table, lambda: events)
    assert events == [SetUp((("Owls", ("Ann", "Bob")), ("", ("Cy", "Di"))), Strictness.LOOSE, 1)]

    for number in range(12):
        owls.locator(".player").last.fill(f"Player {number}")
    expect(table.locator(".player")).to_have_count(16)
    show(screens, scene(State.CHOOSING_DECK), table)
    expect(start).to_be_hidden()


def test_names_and_phrases_are_text(screens, visit):
    markup = "<img src=x><b>bold</b></script>"
    pages = [visit("card"), visit("join", *PHONE)]
    ruled = {"played": (played(markup, demonstrator=markup),), "awards": (Award(markup, markup),), "winners": (0,)}
    for state in (State.MEMORISING, State.FINISHED):
        now = scene(state, teams=(Team(markup, (markup, "Bob")), CROWD[0]), secret=secret(markup), **ruled)
        show(screens, now, *pages)
        for page in pages:
            expect(page.locator("body")).to_contain_text(markup)
            expect(page.locator("img")).to_have_count(0)


def test_a_page_that_loses_the_host_hides_the_card_and_comes_back_by_itself(screens, new_page):
    window, links = new_page(), []

    def relay(link):
        links.append((link, link.connect_to_server()) if reachable else link.close())

    reachable = True
    window.route_web_socket("**/socket", relay)
    screens.show(scene(State.MEMORISING))
    window.goto(screens.urls["card"])
    expect(window.locator("#card")).to_contain_text(PHRASE)

    links[0][1].on_message(lambda _: None)  # the link goes silent without closing, as Wi-Fi does
    reachable = False
    expect(window.get_by_role("alert")).to_contain_text("The host is gone")
    assert PHRASE not in window.content()
    expect(window.locator("[data-command]")).to_have_count(0)

    reachable = True
    expect(window.locator("#card")).to_contain_text(PHRASE)
    expect(window.get_by_role("alert")).to_have_count(0)

    screens.close()
    expect(window.locator("#card")).to_be_empty()


def test_a_locked_phone_tells_the_host_and_returns_to_its_seat(events, visit):
    phone = visit("join", *PHONE, player="Cy")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for hidden, players in [(True, set()), (False, {"Cy"})]:
        phone.evaluate(hide, hidden)
        wait_for(phone, lambda players=players: events[-1].players == players)


def test_the_demonstrator_s_phone_covers_the_phrase_while_the_team_looks_on(screens, visit):
    phone = visit("join", *PHONE, player="Ann")
    show(screens, scene(State.PERFORMING), phone)
    assert PHRASE not in phone.content()
    phone.get_by_role("button", name="Hold to see").hover()
    phone.mouse.down()
    expect(phone.locator("#card")).to_contain_text(PHRASE)
    phone.mouse.up()
    expect(phone.locator("#card")).to_be_empty()


def test_a_finger_draws_and_the_table_follows_the_stroke(screens, visit):
    table, phone = visit("table"), visit("join", *PHONE, player="Ann", has_touch=True, is_mobile=True)
    show(screens, scene(State.PERFORMING), table, phone)
    expect(table.locator("#easel")).to_be_hidden()
    paper = phone.locator(".sheet rect").bounding_box()
    assert paper["width"] > 300
    finger = phone.context.new_cdp_session(phone)
    for kind, share in [("touchStart", 0.2), ("touchMove", 0.5), ("touchMove", 0.8)]:
        at = {"x": paper["x"] + share * paper["width"], "y": paper["y"] + share * paper["height"]}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    expect(table.locator(".ink path")).to_have_attribute("d", re.compile("^M200 200L.* 800 800$"))
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for button, strokes in [("Clear", 0), ("Undo", 1), ("Undo", 0)]:
        phone.get_by_role("button", name=button).click()
        expect(table.locator(".ink path")).to_have_count(strokes)


@pytest.mark.parametrize(
    ("motion", "expected"),
    [("no-preference", ["3,6", "4,6", "5,6", "6,6", "6,5"]), ("reduce", ["3,6", "6,5"])],
)
def test_pawns_walk_and_then_bump(screens, visit, motion, expected):
    screens.show(scene(State.CONFIRMING, positions=(3, 6)))
    table = visit("table", reduced_motion=motion)
    expect(table.locator('.walker[data-position="6"]')).to_be_visible()
    table.evaluate("""() => {
        const places = () => [...document.querySelectorAll(".walker")].map((pawn) => pawn.dataset.position).join();
        window.seen = new Set([places()]);
        new MutationObserver(() => seen.add(places())).observe(board, { subtree: true, attributes: true });
    }""")
    ruling = played(steps=[(0, 3, 6, False), (1, 6, 5, True)])
    screens.show(scene(State.CHOOSING_DECK, positions=(6, 5), played=(ruling,)))
    expect(table.locator(".walker").last).to_have_attribute("data-position", "5")
    assert table.evaluate("[...seen]") == expected


def test_the_sand_runs_on_the_page_and_stops_when_told(screens, visit):
    table = visit("table")
    screens.show(scene(State.PERFORMING, sand=Sand(1.5, running=True)))
    expect(table.get_by_role("timer")).to_have_text("0")
    screens.show(scene(State.CONFIRMING, at=time.monotonic() - 9, sand=Sand(41.5, running=False)))
    expect(table.get_by_role("timer")).to_have_text("42")


def test_a_board_of_any_length_fits_with_a_symbol_on_every_field(screens, visit):
    table = visit("table")
    boxes = "marks => marks.map((mark) => mark.getBoundingClientRect().toJSON())"
    for length in (1, 12, 49, 500):
        screens.show(scene(State.CHOOSING_DECK, board=Board(tuple(list(Colour)[n % 6] for n in range(length)))))
        expect(table.locator(".field .mark")).to_have_count(length)
        [stage], marks = table.locator("#board").evaluate_all(boxes), table.locator("#board .mark").evaluate_all(boxes)
        for mark in marks:
            assert stage["left"] < mark["left"] < mark["right"] < stage["right"]
            assert stage["top"] < mark["top"] < mark["bottom"] < stage["bottom"]
        assert all(dist((a["x"], a["y"]), (b["x"], b["y"])) > a["width"] for a, b in combinations(marks, 2))


OVERFLOWING = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const outside = (element) => {
        const { left, right, bottom, width } = element.getBoundingClientRect();
        return width && (left < 0 || right > innerWidth || (innerWidth > 700 && bottom > innerHeight));
    };
    const spills = ({ firstChild: text, clientHeight, clientWidth }) =>
        text.offsetHeight > clientHeight || text.scrollWidth > clientWidth ||
        (clientHeight && parseFloat(text.style.fontSize) < 10);
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [...all("main button, .team, .label").filter(outside), ...all(".fitted").filter(spills)]
        .map((element) => element.textContent);
}"""


def test_sixteen_long_names_and_the_longest_phrase_fit_in_every_state(new_page, events):
    screens = Screens("pl", strings("pl"), events.append, float, phones=True, port=None)
    demonstrator = CROWD[0].players[0]
    # Not the loop's first state: `show` knows that a scene has arrived by the change.
    screens.show(scene(State.CHOOSING_DECK, teams=CROWD, positions=(0,) * 4))
    window, phone = new_page(1920, 1080, reduced_motion="reduce"), new_page(*PHONE, reduced_motion="reduce")
    window.goto(screens.urls["card"])
    phone.goto(on_loopback(screens.urls["join"]))
    phone.get_by_role("button", name=demonstrator).click()
    expect(phone.locator("#you")).to_contain_text(demonstrator)
    for size in [{"width": 1920, "height": 1080}, {"width": 390, "height": 844}]:
        window.set_viewport_size(size)
        for state in State:
            now = scene(state, open=True, teams=CROWD, positions=(7,) * 4, played=(played(LONG_PHRASE),))
            phrases = [LONG_PHRASE] * (6 if state is State.CHOOSING_PHRASE else 1)
            card = secret(*phrases, on_card_window=state in (State.CHOOSING_PHRASE, State.MEMORISING))
            turn = now.turn and replace(now.turn, demonstrator=demonstrator)
            show(screens, replace(now, turn=turn, secret=now.secret and card, subtitle=LONG_PHRASE * 3), window, phone)
            assert window.evaluate(OVERFLOWING) == phone.evaluate(OVERFLOWING) == [], state
    screens.close()
