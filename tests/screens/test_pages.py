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
from tests.screens.scenes import PHRASE, TEAMS, played, scene, secret, strings
from tests.screens.wifi import WiFi
from tests.support.teams import id_of, make_team
from voice_host.game.pieces import Board, Colour, State
from voice_host.messages.scene import Award, Button, Sand

PHONE = (390, 844)


def wait_for(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


@pytest.fixture
def visit(screens, new_page):
    screens.show(scene(State.CHOOSING_DECK))

    def open_page(name, *size, player=None, **options):
        page = new_page(*size, **{"reduced_motion": "no-preference", **options})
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
    later = "new_card protest last_round same_as_last_time explain_more talk_less yes no red"
    buttons += [*(Button(name, name) for name in later.split()), Button("teams", "two teams", 2)]
    table = visit("table")
    show(screens, scene(State.PAUSED, buttons=tuple(buttons)), table)
    for button in table.locator("#commands [data-command], #ready button").all():
        expect(button).to_be_enabled()
        key = button.get_attribute("aria-keyshortcuts")
        table.keyboard.type(" " if key == "Space" else key)
    wait_for(table, lambda: len(events) == len(buttons))
    assert {(tap.command, tap.value) for tap in events} == {(button.command, button.value) for button in buttons}


def test_names_and_phrases_are_text(screens, visit):
    markup = "<img src=x><b>bold</b></script>"
    pages = [visit("card"), visit("join", *PHONE)]
    teams = (replace(make_team(markup, (markup, "Bob")), id=TEAMS[0].id), TEAMS[1])
    ruled = {"played": (played(markup, demonstrator=markup),), "awards": (Award(markup, markup),), "winners": teams[:1]}
    for state in (State.MEMORISING, State.FINISHED):
        now = scene(state, teams=teams, secret=secret(markup), **ruled)
        show(screens, now, *pages)
        for page in pages:
            expect(page.locator("body")).to_contain_text(markup)
            expect(page.locator("img")).to_have_count(0)


def test_a_page_that_loses_the_host_hides_the_card_and_comes_back_by_itself(screens, new_page, request):
    window, wifi = new_page(), WiFi(screens.urls["card"])
    request.addfinalizer(wifi.close)
    screens.show(scene(State.MEMORISING))
    window.goto(wifi.url)
    expect(window.locator("#card")).to_contain_text(PHRASE)

    wifi.cut()
    expect(window.get_by_role("alert")).to_contain_text("No connection to the host")
    assert PHRASE not in window.content()
    expect(window.locator("[data-command]")).to_have_count(0)

    wifi.mend()
    expect(window.locator("#card")).to_contain_text(PHRASE)
    expect(window.get_by_role("alert")).to_have_count(0)

    screens.close()
    expect(window.locator("#card")).to_be_empty()


def test_a_locked_phone_tells_the_host_and_returns_to_its_seat(events, visit, monkeypatch):
    monkeypatch.setattr("voice_host.screens.limits.RELOAD_SECONDS", 0.1)
    phone = visit("join", *PHONE, player="Cy")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for hidden, players in [(True, set()), (False, {id_of("Cy")})]:
        phone.evaluate(hide, hidden)
        wait_for(phone, lambda players=players: events[-1].players == players)


def test_the_demonstrator_s_phone_covers_the_phrase_while_the_team_looks_on(screens, visit):
    phone = visit("join", *PHONE, player="Ann")
    show(screens, scene(State.PERFORMING), phone)
    assert PHRASE not in phone.content()
    expect(phone.get_by_role("button", name="Hold to see")).to_be_enabled()
    phone.get_by_role("button", name="Hold to see").hover()
    phone.mouse.down()
    expect(phone.locator("#card")).to_contain_text(PHRASE)
    phone.mouse.up()
    expect(phone.locator("#card")).to_be_empty()


def test_a_finger_draws_while_another_rests_and_the_table_follows_the_stroke(screens, visit):
    table, phone = visit("table"), visit("join", *PHONE, player="Ann", has_touch=True, is_mobile=True)
    show(screens, scene(State.PERFORMING), table, phone)
    expect(table.locator("#easel")).to_be_hidden()
    paper = phone.locator(".sheet rect").bounding_box()
    assert paper["width"] > 300
    finger = phone.context.new_cdp_session(phone)
    resting = {"id": 0, "x": paper["x"] + 20, "y": paper["y"] + paper["height"] - 20}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [resting]})
    for kind, share in [("touchStart", 0.2), ("touchMove", 0.5), ("touchMove", 0.8)]:
        at = {"id": 1, "x": paper["x"] + share * paper["width"], "y": paper["y"] + share * paper["height"]}
        trembling = resting | {"x": resting["x"] + 3 * share}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [trembling, at]})
    expect(table.locator(".ink path")).to_have_attribute("d", re.compile("^M200 200L.* 800 800$"))
    phone.wait_for_timeout(400)  # a briefer touch is a dot
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(table.locator(".ink path")).to_have_count(1)
    for button, strokes in [("Clear", 0), ("Undo", 1), ("Undo", 0)]:
        phone.get_by_role("button", name=button).click()
        expect(table.locator(".ink path")).to_have_count(strokes)


def test_two_pens_at_once_make_two_lines(screens, visit):
    pens = window, phone = visit("card"), visit("join", *PHONE, player="Ann")
    show(screens, scene(State.PERFORMING, secret=None), *pens)
    for step, across in enumerate([0.2, 0.4, 0.6, 0.8]):
        for page, down in zip(pens, [0.25, 0.75], strict=True):
            paper = page.locator(".sheet rect").bounding_box()
            page.mouse.move(paper["x"] + across * paper["width"], paper["y"] + down * paper["height"])
            if not step:
                page.mouse.down()
    for page in (window, phone):
        lines = page.locator(".ink path")
        for line, height in [(lines.first, r"2[45]\d"), (lines.last, r"7[45]\d")]:
            expect(line).to_have_attribute("d", re.compile(rf"^M\d+ {height}L(\d+ {height} ?){{4}}$"))
        expect(lines).to_have_count(2)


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
