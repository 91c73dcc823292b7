"""A tap or a key does what the player meant. The pages' clock is the test's, so load cannot make a late tap timely."""

import pytest

from tests.screens.live import PHONE, SIDEWAYS, centre, text
from tests.support.table import OPEN, board
from voice_host.game.pieces import Phrase
from voice_host.messages.events import Heard, Tapped
from voice_host.messages.intents import Command, Intent

# What a page sends in answer to a hand is noted, and kept from the host.
TAKE_OVER = """() => {
    let now = performance.now();
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    window.skip = (ms) => { now += ms; dispatchEvent(new Event("resize")); };
    window.done = [];
    window.open = () => done.push("a window");
    const stringify = JSON.stringify;
    JSON.stringify = (message, ...rest) => {
        if (!message?.type || message.type === "shown") return stringify(message, ...rest);
        done.push(message.command ?? message.type);
        return stringify({ type: "ink", sheet: 0, pieces: [] });
    };
}"""
AIMED_AT = """() => {
    skip(1000);
    return [...document.querySelectorAll("main :is(.answer, .choice, [name=undo])")].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return [x + width / 2, y + height / 2, button.getAttribute("aria-keyshortcuts")];
    }).filter(([x]) => x);
}"""
DONE = "[...done.splice(0), ...[...document.querySelectorAll('dialog[open]')].map(({ id }) => id)]"
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .map((one) => ({ name: one.getAttribute("name"), ...one.getBoundingClientRect().toJSON() }))
    .filter(({ width }) => width)"""

ONE_RED = (Phrase("lighthouse"), Phrase("polar bear"), Phrase("fish and chips", open=True))
EVERY_CHANGE = [
    *[("four", "choosing_phrase"), ("undo", "choosing_deck"), ("four", "choosing_phrase"), ("one", "memorising")],
    *[("ready", "showing"), ("ready", "performing"), ("foul", "confirming"), ("reject", "performing")],
    *[("host pause", "paused"), ("resume", "performing"), ("/wait 60", "confirming"), ("/wait 3", "choosing_deck")],
    *[("five", "choosing_phrase"), ("one", "memorising"), ("ready", "performing"), ("accept", "confirming")],
    *[("/wait 3", "claiming"), ("Foxes", "finished"), ("undo", "confirming"), ("quit", "confirming")],
]


def test_a_late_tap_or_key_does_nothing_at_any_change_of_state(evening, any_page):
    e = evening(ONE_RED, board=board(5))
    window = e.open(any_page(), "card")
    pages = [window, e.seat(any_page(*PHONE), "Cy")]
    for page in pages:
        page.evaluate(TAKE_OVER)
    tried = 0
    for words, state in EVERY_CHANGE:
        aims = [page.evaluate(AIMED_AT) for page in pages]
        e.say(words)
        if e.table.host.evening.card_is_out:
            e.card_seen()
        e.reach(state, *pages)
        for page, aimed_at in zip(pages, aims, strict=True):
            page.evaluate("skip(200)")
            for x, y, key in aimed_at:
                page.mouse.click(x, y)
                if page is window and key:
                    page.keyboard.press(key)
                tried += 1
            assert page.evaluate(DONE) == [], (words, state)
    assert tried > 60

    window.evaluate("skip(400)")
    window.mouse.click(*centre(window, "[name=no]"))
    window.keyboard.press("y")
    assert window.evaluate(DONE) == ["no", "yes"]


def test_a_finger_that_came_down_too_soon_does_nothing_however_long_it_stays(evening, new_page):
    e = evening()
    table = e.open(new_page(), "table")
    table.evaluate(TAKE_OVER)
    e.say("next player")
    e.shown_on(table)
    table.mouse.move(*centre(table, '[name="deck 4"]'))
    for expected in ([], ["deck"]):
        table.mouse.down()
        table.evaluate("skip(1000)")
        table.mouse.up()
        assert table.evaluate(DONE) == expected


def test_nothing_that_ends_a_round_or_opens_a_window_takes_the_place_of_ready(evening, new_page):
    e = evening(OPEN, lang="pl")
    window, table = e.open(new_page(), "card"), e.open(new_page(), "table")
    upright, sideways = e.seat(new_page(*PHONE), "Cy"), e.seat(new_page(*SIDEWAYS), "Bob")
    for pages in [(window, table), (upright,), (sideways,)]:
        e.say("cztery", "jeden")
        e.until(lambda pages=pages: all(centre(page, "[name=ready]") for page in pages))
        places = [page.evaluate(BOXES, "[name=ready]")[0] for page in pages]
        e.say("gotowe")
        e.reach("performing", *pages)
        for page, ready in zip(pages, places, strict=True):
            buttons = page.evaluate(BOXES, "[data-command], #doors [name]")
            assert {"accept", "foul", "give_up"} <= {box["name"] for box in buttons}
            for box in buttons:
                apart = [box["right"] - ready["left"], ready["right"] - box["left"]]
                apart += [box["bottom"] - ready["top"], ready["bottom"] - box["top"]]
                assert min(apart) <= 0, box["name"]
        e.wait(63)


@pytest.mark.parametrize(
    ("ending", "labels"),
    [
        ("foul", {"accept": "Guessed after all", "foul": "Count the foul", "reject": "Play on"}),
        ("/wait 60", {"accept": "Guessed after all", "foul": "A foul instead", "reject": "No points"}),
    ],
)
def test_a_ruling_s_buttons_say_what_they_do(evening, new_page, ending, labels):
    e = evening()
    table = e.open(new_page(), "table")
    e.say("four", "one", "ready", "ready", ending)
    e.reach("confirming", table)
    assert {name: text(table, f"[name={name}] .words") for name in labels} == labels
    green = "rgb(123, 226, 154)"
    assert table.evaluate("getComputedStyle(document.querySelector('[name=accept]')).backgroundColor") != green
    e.press(table, "reject")
    e.reach("performing" if labels["reject"] == "Play on" else "choosing_deck")
    assert e.table.positions == {"Owls": 0, "Foxes": 0}


def test_ready_and_the_numbers_wait_for_the_card_and_space_means_ready(evening, new_page):
    e = evening()
    table = e.open(new_page(), "table")
    for words, state, name in [("four", "choosing_phrase", "phrase 1"), ("one", "memorising", "ready")]:
        window = e.open(new_page(), "card")
        window.evaluate("window.frames_ = []; requestAnimationFrame = (paint) => frames_.push(paint); 0")
        e.say(words)
        e.reach(state, table, window)
        assert centre(table, f'[name="{name}"]') is None
        window.evaluate("frames_.forEach((paint) => paint())")
        e.until(lambda name=name: centre(table, f'[name="{name}"][aria-disabled="false"]'))
    table.focus("[name=undo]")
    table.keyboard.press("Space")
    e.reach("showing")
    e.say("ready")
    e.until(lambda: centre(table, '[name=foul][aria-disabled="false"]'))
    table.focus("[name=foul]")
    table.keyboard.press("Space")
    table.keyboard.press("s")
    e.until(lambda: len(e.posted(Tapped)) > 1)
    assert [tap.command for tap in e.posted(Tapped)] == ["ready", "score"]


def test_the_question_about_a_faint_foul_has_buttons_and_moves_no_other(evening, new_page):
    e = evening()
    table, ann, cy = e.open(new_page(), "table"), e.seat(new_page(*PHONE), "Ann"), e.seat(new_page(*PHONE), "Cy")
    e.say("four", "one", "ready", "ready")
    e.reach("performing", table, cy)
    for page, answer, state in [(table, "no", "performing"), (cy, "yes", "confirming")]:
        foul = centre(page, "[name=foul]")
        e.post(Heard("", 0, 0, intent=Intent(Command.FOUL), doubtful=True))
        e.until(lambda: all("Foul?" in text(each, ".question") for each in (table, ann, cy)))
        assert centre(page, "[name=foul]") == foul
        assert centre(ann, f"[name={answer}]") is None
        e.press(page, answer)
        e.until(lambda page=page: not text(page, ".question"))
        assert e.table.state == state
    e.press(table, "protest")
    e.until(lambda: all("On hold" in text(each, ".question") for each in (table, cy)))
    e.wait(10)
    assert (e.table.state, e.table.outcome) == ("confirming", "foul")


def test_the_demonstrator_s_phone_asks_for_another_card_once(evening, new_page):
    e = evening((Phrase("polar bear"), Phrase("ice cream"), *(Phrase(f"room {letter}") for letter in "abcdefghij")))
    ann = e.seat(new_page(*PHONE), "Ann")
    e.say("four", "one")
    first = e.table.card["phrase"]
    e.press(ann, "new_card")
    e.reach("choosing_phrase", ann)
    assert first not in text(ann, "#card")
    assert centre(ann, "[name=new_card]") is None
