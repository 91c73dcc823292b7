"""Setting up, and changing the party, on a big screen and from a newcomer's phone."""

from playwright.sync_api import expect

from tests.screens.live import PHONE, centre, text
from tests.screens.scenes import strings
from tests.support.table import THREE
from voice_host.game.pieces import Agreement, Strictness
from voice_host.messages.events import SetUp, Tapped

EN = strings("en")


def field(page, name):
    """The line of the form that holds this name."""
    values = page.locator(".row input").evaluate_all("inputs => inputs.map(({ value }) => value)")
    return page.locator(".row").nth(values.index(name))


def test_enter_leads_from_name_to_name_and_the_form_heads_off_mistakes(evening, new_page):
    e = evening(teams=())
    table = e.open(new_page(), "table")
    e.press(table, "type_names")
    table.keyboard.type("Ann\nBob\n\nCy\n\n\n")
    expect(table.locator("#set-up input:invalid")).to_have_js_property("validationMessage", EN["need_two"])
    table.keyboard.type(" ann \n\n\n")
    expect(table.locator("#set-up input:invalid")).to_have_js_property("validationMessage", EN["used_twice"])
    assert not e.posted(SetUp)
    field(table, " ann ").locator("input").fill("Di")
    table.locator(".team-name").last.fill("Bats")
    table.get_by_label("Loose").check()
    table.get_by_label("Shorter").check()
    table.get_by_role("button", name="Start the game").click()
    e.reach("choosing_deck", table)
    assert e.table.teams == {"Owls": ["Ann", "Bob"], "Bats": ["Cy", "Di"]}
    assert e.table.scene.agreement == Agreement(Strictness.LOOSE, 1)
    expect(table.locator("#set-up")).to_be_hidden()


def test_fewer_teams_drop_nobody_and_start_stays_in_sight(evening, new_page):
    e = evening(teams=())
    table = e.open(new_page(1366, 625), "table")
    e.press(table, "type_names")
    table.get_by_label("3 teams").check()
    table.locator(".player").first.focus()
    names = [f"P{number}" for number in range(16)]
    table.keyboard.type("\n\n".join("\n".join(team) for team in (names[:12], names[12:14], names[14:])))
    expect(table.locator(".player")).to_have_count(16)
    start = table.get_by_role("button", name="Start the game")
    expect(start).to_be_in_viewport(ratio=1)
    table.get_by_label("2 teams").check()
    expect(table.locator("#set-up .reply")).to_have_text("Regrouped: P14, P15.")
    table.get_by_label("Three, each alone").check()
    expect(table.locator("#set-up input:invalid")).to_have_js_property("validationMessage", EN["only_three"])
    table.get_by_label("4 teams").check()
    start.click()
    e.reach("choosing_deck")
    assert list(e.table.teams.values()) == [names[team::4] for team in range(4)]


def test_a_number_is_read_to_its_end_and_y_and_n_answer_the_last_question(evening, new_page):
    e = evening(teams=())
    table = e.open(new_page(), "table")
    expect(table.locator('[name="players 7"]')).to_be_enabled()
    table.keyboard.type("17")
    expect(table.locator("#toasts")).to_have_text("Type a number from 2 to 16.")
    for keys, name in [("12", "players 12"), ("3", "loose"), ("2", "normal"), ("n", "no")]:
        e.until(lambda name=name: centre(table, f'[name="{name}"][aria-disabled="false"]'))
        step = e.table.host.evening.moment.step
        table.keyboard.type(keys)
        e.until(lambda step=step: e.table.host.evening.moment.step > step)
        e.shown_on(table)
    assert [(tap.command, tap.value) for tap in e.posted(Tapped)] == [
        *[("players", 12), ("loose", None), ("normal", None), ("no", None)]
    ]
    assert e.table.state == "choosing_deck"


def test_every_change_between_turns_can_be_made_on_a_big_screen(evening, new_page):
    e = evening()
    table, bob = e.open(new_page(), "table"), e.seat(new_page(*PHONE), "Bob")

    e.press(table, "edit_game")
    table.keyboard.type("Marta")
    field(table, "Bob").locator("input").fill("Robert")
    field(table, "Ann").locator("select").select_option(label="2")
    table.get_by_role("button", name="Remove Di").click()
    table.get_by_label("Exact").check()
    table.get_by_label("Longer").check()
    table.locator("[name=hourglass]").fill("90")
    table.locator("[name=minutes]").fill("30")
    table.get_by_role("button", name="Apply").click()
    e.until(lambda: e.posted(SetUp))
    assert e.table.teams == {"Owls": ["Robert", "Marta"], "Foxes": ["Cy", "Ann"]}
    expect(table.locator("#set-up")).to_be_hidden()
    agreed = e.table.scene.agreement
    assert (agreed.strictness, agreed.pace, agreed.hourglass) == ("exact", -1, 90)
    e.until(lambda: "Robert" in text(bob, "#you") and text(table, "#clock") == text(bob, "#clock") == "30 min left")

    e.press(table, "pawns")
    owls, foxes = (table.get_by_role("group", name=team) for team in ("Owls", "Foxes"))
    owls.get_by_role("spinbutton").fill("5")
    for nudge in ("Forward", "Forward", "Forward", "Back"):
        foxes.get_by_role("button", name=nudge).click()
    table.get_by_role("button", name="Move", exact=True).click()
    e.until(lambda: e.table.positions == {"Owls": 5, "Foxes": 2})
    e.press(table, "undo")
    e.until(lambda: e.table.positions == {"Owls": 0, "Foxes": 0})
    e.press(table, "last_round")
    e.until(lambda: text(table, "#clock") == "Last lap")

    # A name that is being typed when the game moves on must not turn into commands.
    e.press(table, "edit_game")
    taps = e.posted(Tapped)
    e.say("four")
    e.shown_on(table)
    expect(table.locator("#set-up")).to_be_hidden()
    table.keyboard.type("Paula Pupu", delay=100)
    assert e.posted(Tapped) == taps


def test_a_newcomer_joins_between_turns_and_sees_no_card_before(evening, new_page):
    e = evening()
    table, cy, marta = e.open(new_page(), "table"), e.seat(new_page(*PHONE), "Cy"), e.open(new_page(*PHONE), "join")
    e.say("four", "one", "ready", "ready")
    name, join = marta.get_by_label("Your name"), marta.get_by_role("button", name="Join: Foxes")
    name.fill("ann")
    expect(name).to_have_js_property("validationMessage", EN["used_twice"])
    name.fill("Marta <b>")
    join.click()
    expect(marta.locator(".waiting")).to_contain_text("between two turns")
    e.until(lambda: "polar bear" in text(cy, "#card"))
    assert "polar bear" not in marta.content()
    e.say("give up", "/wait 3")
    e.until(lambda: "Marta <b>" in text(marta, "#you") and "Marta <b>" in text(table, "#teams"))
    assert e.table.teams["Foxes"] == ["Cy", "Di", "Marta <b>"]

    e.say("host, move Cy to the Owls", "four", "one", "ready", "ready")
    assert e.table.demonstrator == "Di"
    e.reach("performing", cy, marta)
    assert "polar bear" in text(cy, "#card")
    assert "polar bear" not in marta.content()


def test_a_fourth_on_a_phone_gets_a_seat_when_the_three_agree_to_teams(evening, new_page):
    e = evening(teams=THREE)
    table, di = e.open(new_page(), "table"), e.open(new_page(*PHONE), "join")
    expect(di.get_by_role("button", name="Join the game")).to_be_enabled()
    di.get_by_label("Your name").press_sequentially("Di\n")
    e.until(lambda: text(table, ".question"))
    e.press(table, "yes")
    e.until(lambda: "Di" in text(di, "#you"))
    assert sorted(map(len, e.table.teams.values())) == [2, 2]


def test_same_as_last_time_is_a_button_and_the_form_opens_when_asked_for(evening, new_page, table):
    table().guess().journal.close()
    e = evening(teams=())
    window = e.open(new_page(), "card")
    e.press(window, "same_as_last_time")
    e.reach("choosing_deck", window)
    assert e.table.teams == {"Owls": ["Ann", "Bob"], "Foxes": ["Cy", "Di"]}
    e.say("host, open the form")
    expect(window.locator(".player").first).to_have_value("Ann")
    expect(window.locator("#set-up")).to_be_visible()
    e.say("host, add Marta")
    expect(window.locator("#set-up")).to_be_hidden()
