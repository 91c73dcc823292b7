"""A party that changes, on real pages with the real host."""

import re

from playwright.sync_api import expect

from tests.screens.audit import FAULTS
from tests.screens.live import PHONE, SMALLEST, centre, escape, text
from tests.screens.test_form import EN, field
from tests.screens.test_links import line
from tests.screens.wiretap import Wiretap, leaked
from tests.support.table import OPEN, TEAMS, THREE, board
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase
from voice_host.messages.events import Drawn, PawnsPlaced, SetUp

SIX = (make_team("Owls", ("Ann", "Bob", "Ed")), make_team("Foxes", ("Cy", "Di", "Flo")))
WORDS = [Phrase(word) for word in ("aardvark", "bagpipes", "cormorant", "dulcimer", "eggplant", "flamingo")]


def test_who_joins_or_changes_team_gets_only_the_cards_of_the_other_side(evening, new_page):
    e = evening(WORDS, SIX)
    ed, marta = new_page(390, 800), new_page(390, 800)
    taps = {"Ed": Wiretap(ed), "Marta": Wiretap(marta)}
    e.seat(ed, "Ed")

    def who_was_sent_the_card(meanwhile=lambda: None):
        starts = {name: len(tap.messages) for name, tap in taps.items()}
        e.say("three", "one", "ready", "ready")
        meanwhile()
        e.reach("performing", ed, marta)
        phrase = e.table.card["phrase"]
        seen = {name for name, tap in taps.items() if leaked([phrase], tap.messages[starts[name] :])}
        e.say("foul", "foul")
        e.reach("choosing_deck", ed, marta)
        return seen

    def join_the_foxes():
        marta.goto(e.urls["join"])
        marta.locator("input.newcomer").fill("Marta")
        marta.locator('[name="join 1"]').click()
        e.until(lambda: "Marta" in text(marta, ".waiting"))

    assert who_was_sent_the_card(join_the_foxes) == set()  # the Owls play, and Marta is not yet a judge
    e.until(lambda: "Marta" in text(marta, "#you"))
    assert who_was_sent_the_card() == {"Ed"}  # the Foxes play
    e.say("host, swap Ed and Marta")
    assert who_was_sent_the_card() == {"Ed"}  # the Owls play
    assert who_was_sent_the_card() == {"Marta"}
    e.say("host, Ed has left")
    assert (e.table.demonstrator, who_was_sent_the_card()) == ("Marta", {"Marta"})


def test_changes_on_the_table_screen(evening, new_page):
    e, page = evening(teams=(SIX[0], make_team("Foxes", ("Cy", "Di")))), new_page()
    page.goto(e.urls["table"])
    e.reach("choosing_deck", page)
    e.say("host, open the form")
    page.get_by_label("Remove Bob").click()
    page.locator('[data-team="1"] .player').last.fill("Marta")
    page.locator('#set-up [name="minutes"]').fill("20")
    page.locator('#set-up [type="submit"]').click()
    e.until(lambda: e.table.teams == {"Owls": ["Ann", "Ed"], "Foxes": ["Cy", "Di", "Marta"]})
    e.until(lambda: "20" in text(page, "#clock") or "19:" in text(page, "#clock"))

    e.press(page, "pawns")
    page.get_by_role("group", name="Foxes").get_by_role("spinbutton").fill("7")
    page.keyboard.press("Enter")
    e.until(lambda: e.table.positions == {"Owls": 0, "Foxes": 7})

    e.say("host, Ann has left")
    e.press(page, f"player {e.table.id('Di')}")
    e.until(lambda: e.table.teams == {"Owls": ["Ed", "Di"], "Foxes": ["Cy", "Marta"]})
    e.press(page, "last_round")
    e.until(lambda: e.table.host.evening.game.last_lap)


def open_form(e, page, button="edit_game"):
    e.press(page, button)
    expect(page.locator("#set-up")).to_be_visible()


def apply(e, page):
    sent = len(e.posted(SetUp))
    page.locator('#set-up [type="submit"]').click()
    e.until(lambda: len(e.posted(SetUp)) > sent)
    e.shown_on(page)
    expect(page.locator("#set-up")).to_be_hidden()


def values(page, selector):
    return page.locator(selector).evaluate_all("inputs => inputs.map(({ value }) => value).filter(Boolean)")


def colours(page):
    return page.locator("#teams .body").evaluate_all("pawns => pawns.map((pawn) => getComputedStyle(pawn).fill)")


def test_the_form_through_an_evening_of_three_teams(evening, new_page):
    teams = (*TEAMS, make_team("Bats", ("Ed", "Flo")))
    e = evening(teams=teams, board=board(9))
    window = e.open(new_page(), "card")
    e.table.guess("three").guess("four")
    e.say("host, put the Bats on 2")

    for leave in (window.get_by_role("button", name="Close").click, lambda: escape(window)):
        open_form(e, window)
        assert values(window, ".player") == ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
        field(window, "Ann").locator("input").fill("Abandoned")
        leave()

    open_form(e, window)
    assert "Abandoned" not in values(window, ".player")
    window.locator(".team-name").nth(0).fill("Bats")
    window.locator(".team-name").nth(2).fill("Owls")
    window.locator("[name=minutes]").fill("0.5")
    expect(window.locator("[name=minutes]:invalid")).to_have_count(1)
    window.locator("[name=minutes]").fill("30")
    apply(e, window)
    assert e.table.positions == {"Bats": 3, "Foxes": 4, "Owls": 2}
    assert e.table.teams["Bats"] == ["Ann", "Bob"]

    first, _, third = colours(window)
    open_form(e, window)
    for player in ("Cy", "Di"):
        window.get_by_role("button", name=f"Remove {player}").click()
    window.get_by_label("2 teams").check()
    apply(e, window)
    assert e.table.positions == {"Bats": 3, "Owls": 2}
    assert colours(window) == [first, third]

    e.say("host, put the Owls on 10")
    e.reach("finished", window)
    expect(window.locator(".round .who")).to_have_text(["1Ann", "Cy"])  # a pawn's number, if it is still there
    open_form(e, window, "regroup")
    assert values(window, "[name=minutes]") == ["30"]
    window.get_by_role("button", name="Remove Flo").click()
    window.locator('[data-team="1"] .player').last.fill("Marta")
    apply(e, window)
    expect(window.locator(".standings small").first).to_have_text("Ed, Flo")
    open_form(e, window, "regroup")
    assert values(window, ".player") == ["Ann", "Bob", "Ed", "Marta"]
    escape(window)
    e.press(window, "play_again")
    e.reach("choosing_deck", window)
    assert e.table.teams == {"Bats": ["Ann", "Bob"], "Owls": ["Ed", "Marta"]}
    assert text(window, "#clock") == "30 min left"
    e.wait(30 * 60 - 30)
    expect(window.locator("#clock")).to_have_text(re.compile(r"^[123]\d s left$"))


def test_three_replace_one_of_them_and_are_warned_of_a_fourth(evening, new_page):
    e = evening(teams=THREE)
    window, di = e.open(new_page(), "card"), e.open(new_page(*PHONE), "join")
    e.post(PawnsPlaced({e.table.game.teams[n].id: n + 1 for n in range(3)}, e.table.scene.step))
    open_form(e, window)
    window.get_by_role("button", name="Remove Bob").click()
    window.locator(".player").last.fill("Marta")
    apply(e, window)
    assert e.table.positions == {"Ann": 1, "Marta": 2, "Cy": 3}

    open_form(e, window)
    window.get_by_label("2 teams").check()
    window.locator('[data-team="1"] .player').last.fill("Ed")
    apply(e, window)
    assert "start again" in text(window, ".question")
    e.press(window, "no")
    e.until(lambda: not text(window, ".question"))
    assert e.table.positions == {"Ann": 1, "Marta": 2, "Cy": 3}

    ask_to_join(di, "Di")
    e.press(window, "no")
    e.until(lambda: text(di, ".refusal") == EN["join_refused"])
    di.get_by_role("button", name="Join the game").click()
    e.press(window, "yes")
    e.until(lambda: "Di" in text(di, "#you"))


def ask_to_join(phone, name):
    expect(phone.locator("[name=join]")).to_be_enabled()
    phone.get_by_label("Your name").fill(name)
    phone.keyboard.press("Enter")


def test_seats_and_newcomers_from_the_set_up_to_the_finish(evening, new_page):
    e = evening(WORDS, teams=(), board=board(4))
    e.say("Ann, Cy, Bob and Di")
    table, (one, two, three) = e.open(new_page(), "table"), (new_page(*SMALLEST) for _ in range(3))
    e.seat(one, "Bob")
    e.say("host, rename Bob to Robert")
    e.until(lambda: "Robert" in text(one, "#you"))
    e.say("normal", "normal", "no")

    # A latecomer answers the question about a team that is short, and a leaving is undone.
    e.open(two, "join")
    e.say("host, Robert has left")
    e.until(lambda: "a player short" in text(two, "#lobby"))
    ask_to_join(two, "Marta")
    e.until(lambda: "Marta" in text(two, "#you"))
    assert e.table.teams == {"Owls": ["Ann", "Marta"], "Foxes": ["Cy", "Di"]}
    e.say("undo")
    e.until(lambda: "Robert" in text(one, "#you") and text(two, "#lobby"))

    # The Demonstrator takes another phone, which gets the next card and not this one.
    e.seat(three, "Ann")
    e.say("three", "one")
    e.card_seen()
    three.goto("about:blank")
    e.press(table, "phones")
    e.press(table, "free Ann")
    escape(table)
    e.seat(two, "Ann")
    assert EN["late_hint"] in text(two, "#idle")
    e.say("host, another card")
    e.until(lambda: centre(two, ".choice"))
    e.say("one", "ready", "ready")

    # Two wait under one name, and the game ends.
    e.press(table, "phones")
    e.press(table, "free Robert")
    e.open(three, "join")
    ask_to_join(one, "Zoe")
    e.until(lambda: "Zoe" in text(one, ".waiting"))
    ask_to_join(three, "zoe")
    e.until(lambda: text(three, ".refusal") == EN["join_name_taken"])
    expect(three.locator(".refusal")).to_be_in_viewport(ratio=1)
    assert [fault for page in (one, three) for fault in page.evaluate(FAULTS, True)] == []
    e.say("accept", "accept")
    e.until(lambda: "Zoe" in text(one, "#you"))
    e.say("host, last round", "three", "one", "ready", "ready")
    ask_to_join(three, "Zed")
    e.until(lambda: "Zed" in text(three, ".waiting"))
    e.say("accept", "accept")
    e.until(lambda: "Zed" in text(three, "#you") and text(table, "#recap"))
    assert e.table.state == "finished"
    assert "Zed" not in text(table, "#recap") + text(three, "#recap") + str(e.table.teams)


def test_a_restart_keeps_the_buttons_of_the_claim_and_the_drawing_for_an_undo(evening, new_page):
    e = evening(OPEN)
    table, ann = e.open(new_page(), "table"), e.seat(new_page(*PHONE), "Ann")
    e.say("three", "one", "ready")
    e.until(lambda: centre(ann, ".mine .paper"))
    line(ann, -90, -60, -30)
    e.until(lambda: centre(table, ".ink path"))
    e.say("accept", "accept")
    e.reach("claiming", ann)
    e.until(lambda: e.posted(Drawn))
    e.restart()
    e.until(lambda: not text(ann, "#link") and centre(ann, '[name="claim 1"]'))
    e.until(lambda: not text(table, "#link") and centre(table, "#easel .ink path"))
    e.press(ann, "claim 1")
    e.reach("choosing_deck", table)
    assert e.table.positions["Foxes"] == 4
    e.restart()
    e.until(lambda: centre(table, "[name=undo]"))
    expect(table.locator(".ink path")).to_have_count(0)
    e.press(table, "undo")
    e.until(lambda: centre(table, "#easel .ink path"))
