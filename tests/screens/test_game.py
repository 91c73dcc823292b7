"""Whole games in a real browser, against the real `voice-host play`."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.screens.process import Play
from tests.screens.remote import on_loopback
from tests.screens.scenes import PHRASE, scene
from tests.screens.wiretap import Wiretap, leaked
from tests.support.product import TEAMS
from voice_host.game.pieces import State

# No word here is in the pages or in the host's lines, so a single one that turns up is a leak.
ONE_WORD = ["aardvark", "bagpipes", "cormorant", "dulcimer", "eggplant", "flamingo"]
RED = ["gondola gherkin", "harpoon hyacinth", "igloos iguana", "jackal jacuzzi", "kumquat kayaks", "lasagne llamas"]
THREE_WORDS = ["mongoose marzipan monocle"]


@pytest.fixture
def play(tmp_path):
    rows = [f"{phrase}\t{'yes' * (phrase in RED)}" for phrase in ONE_WORD + RED + THREE_WORDS]
    (tmp_path / "cards.tsv").write_text("\n".join(["phrase\topen", *rows]))
    (tmp_path / "board.toml").write_text(f"fields = {['blue'] * 7}")
    files = ["--cards", tmp_path / "cards.tsv", "--board", tmp_path / "board.toml", "--hourglass", "600"]
    with ExitStack() as hosts:
        yield lambda *arguments: hosts.enter_context(Play(tmp_path, *files, *arguments))


def reach(state, *pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-state", state)


def press(page, key):
    expect(page.locator(f'[aria-keyshortcuts="{key}"]')).to_be_enabled()
    page.keyboard.press(key)


def scribble(page):
    paper = page.locator(".sheet rect")
    paper.hover()
    page.mouse.down()
    paper.hover(position={"x": 40, "y": 40})
    page.mouse.up()


def hurry(host, *states):
    """These states also end by themselves, so they are answered as the host reports them, whatever the pages show."""
    for state in states:
        line = host.until(state)
        host.type("accept" if state == "confirming" else "ready")
    return line["card"]["phrase"]


def test_the_card_window_through_a_turn_on_a_lone_laptop(play, new_page):
    host = play(*TEAMS)
    window = new_page(painted=True, reduced_motion="no-preference")
    tap = Wiretap(window)
    window.goto(host.urls["card"])
    expect(window.locator("#turn")).to_contain_text("Ann")
    window.get_by_role("button", name="three").first.click()
    expect(window.locator(".choice")).to_have_count(6)
    phrase = window.locator(".choice .phrase").first.inner_text()
    press(window, "1")
    expect(window.locator(".card .phrase")).to_have_text(phrase)
    assert hurry(host, "memorising") == phrase
    reach("performing", window)
    assert phrase not in window.content()
    expect(window.get_by_role("timer")).to_be_visible()

    scribble(window)
    expect(window.locator(".ink path")).to_have_count(1)
    host.type(f"is it a {phrase}")
    hurry(host, "confirming")
    expect(window.locator("#last")).to_contain_text(phrase)
    expect(window.locator(".walker").first).to_have_attribute("data-position", "3")
    expect(window.locator("#turn")).to_contain_text("Cy")
    shown = {state: phrases for state, phrases in tap.cards() if phrases}
    assert sorted(shown.pop("choosing_phrase")) == ONE_WORD
    assert shown == {"memorising": [phrase], "showing": [phrase]}

    with window.context.expect_page() as opened:
        window.get_by_role("link", name="Open the table screen").click()
    expect(opened.value).to_have_url(host.urls["table"])
    host.process.kill()
    expect(window.get_by_role("alert")).to_contain_text("No connection to the host")


def test_a_game_with_four_phones_keeps_every_secret(play, new_page):
    host = play(*TEAMS, "--phones")
    taps = {}
    for name in ("table", "card", "Ann", "Bob", "Cy", "Di"):
        shared = name in host.urls
        page = new_page(*((960, 540) if shared else (390, 844)))
        taps[name] = Wiretap(page)
        page.goto(host.urls[name] if shared else on_loopback(host.urls["join"]))
        if not shared:
            page.get_by_role("button", name=name).click()
            expect(page.locator("#you")).to_contain_text(name)
    table, _, ann, bob, cy, di = pages = [tap.page for tap in taps.values()]

    def begin():
        reach("choosing_deck", *pages)
        return {name: len(tap.messages) for name, tap in taps.items()}

    def knew(phrases, starts):
        """Who was sent any of it before the ruling. Every screen has the phrase by now, so none lags behind."""
        for page in pages:
            expect(page.locator(".reveal, #recap").filter(has_text=phrases[0]).first).to_be_attached()
        return {name for name, tap in taps.items() if leaked(phrases, tap.until_ruling(starts[name]))}

    # Ann draws. Nobody needs the card window, and only she ever sees the five phrases that she passed over.
    starts = begin()
    ann.click('[name="deck 3"]')
    ann.click('[name="phrase 1"]')
    drawn = hurry(host, "memorising", "showing")
    reach("performing", *pages)
    expect(di.locator("#card")).to_contain_text(drawn)
    expect(bob.locator("[data-command]")).to_have_count(0)
    scribble(ann)
    expect(table.locator(".ink path")).to_be_attached()
    cy.click("[name=accept]")
    assert knew([drawn], starts) == {"Ann", "Cy", "Di"}
    passed_over = [phrase for phrase in ONE_WORD if phrase != drawn]
    assert {name for name, tap in taps.items() if leaked(passed_over, tap.messages)} == {"Ann"}

    # The ruling is taken back, and the phrase is a secret again, also for a page that is loaded anew.
    starts = begin()
    press(table, "u")
    reach("confirming", *pages)
    assert leaked([drawn], [table.content(), bob.content()]) == set()
    for name in ("table", "Bob", "Di"):
        taps[name].files()
        taps[name].page.reload()
    reach("confirming", *pages)
    expect(di.locator("#card")).to_contain_text(drawn)
    di.click("[name=accept]")
    assert knew([drawn], starts) == {"Ann", "Cy", "Di"}

    # Cy gets a red phrase. Everybody else guesses, and he rules and names who got it.
    starts = begin()
    cy.click('[name="deck 4"]')
    cy.click('[name="phrase 5"]')
    red = hurry(host, "memorising")
    reach("performing", *pages)
    for page in (ann, bob, di):
        expect(page.locator("[data-command]")).to_have_count(0)
    cy.click("[name=accept]")
    hurry(host, "confirming")
    cy.get_by_role("button", name="Owls").click()
    assert knew([red, *RED], starts) == {"Cy"}

    # Bob describes, and a word of the phrase is heard. Only the judges are told.
    starts = begin()
    bob.click('[name="deck 5"]')
    described = hurry(host, "memorising", "showing")
    reach("performing", *pages)
    host.type("a sort of marzipan")
    expect(cy.locator("#slips")).to_contain_text("marzipan")
    host.type(described)
    hurry(host, "confirming")
    assert knew([described], starts) == {"Bob", "Cy", "Di"}

    reach("finished", *pages)
    expect(table.locator("#recap h1")).to_have_text("Owls")
    expect(table.locator(".round h2")).to_have_text([drawn, red, described])
    expect(table.locator(".round").first.locator(".sheet path")).to_have_count(1)
    expect(table.locator(".awards li").first).to_be_visible()
    assert leaked([phrase for phrase in passed_over + RED if phrase != red], taps["table"].messages) == set()
    for tap in taps.values():
        assert all(part in " ".join(tap.files()) for part in ("<!doctype html>", "function showCard", ".card {"))
        assert leaked(ONE_WORD + RED + THREE_WORDS, tap.files()) == set()
        assert all(url.startswith("http://127.0.0.1:") for url in tap.urls)


@pytest.mark.parametrize("careless", [False, True])
def test_the_wiretap_catches_a_leak_that_no_page_shows(screens, new_page, monkeypatch, careless):
    if careless:
        monkeypatch.setattr(
            "voice_host.screens.view._slips", lambda now, _: [now.secret and now.secret.phrases[0].text]
        )
    tap = Wiretap(new_page())
    screens.show(scene(State.CHOOSING_DECK))
    tap.page.goto(screens.urls["table"])
    reach("choosing_deck", tap.page)
    for state in (State.PERFORMING, State.CHOOSING_DECK):
        screens.show(scene(state))
        reach(state, tap.page)
        assert PHRASE not in tap.page.content()
    assert leaked([PHRASE], tap.until_ruling(0)) == (set(PHRASE.split()) if careless else set())


def test_a_typed_set_up_starts_the_game_in_polish(play, new_page):
    host = play("--lang", "pl")
    table = new_page()
    table.goto(host.urls["table"])
    table.get_by_role("button", name="Wpisz imiona").click()
    table.get_by_label("Trzy osoby, bez drużyn").check()
    table.locator(".player").first.focus()
    table.keyboard.type("Łucja\nJaś\nZośka\n\n")
    assert host.until("choosing_deck")["positions"] == {"Łucja": 0, "Jaś": 0, "Zośka": 0}
    expect(table.locator("#turn")).to_contain_text("Otwarta runda")
    expect(table.locator("html")).to_have_attribute("lang", "pl")
