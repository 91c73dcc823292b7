"""What the screens say is so."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.screens.live import PHONE, centre, text
from tests.screens.scenes import played, scene
from tests.support.product import run
from tests.support.table import TEAMS, board
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase, State
from voice_host.messages.events import Condition, Drawn, Health, Part
from voice_host.messages.scene import Award, Progress
from voice_host.screens.recap_page import recap_page
from voice_host.words.language import load_language


@pytest.mark.parametrize("teams", [(), TEAMS])
def test_the_question_about_a_game_of_one_round_shows_and_then_its_pawns(evening, new_page, table, teams):
    table().guess().journal.close()
    e = evening(teams=teams, offer=True)
    e.post(Health(Part.MICROPHONE, Condition.MISSING))
    window, phone = e.open(new_page(), "card"), e.open(new_page(*PHONE), "join")
    question = e.table.scene.question
    assert "Owls" in question
    assert question in text(window, ".question")
    assert question in text(phone, "#lobby")
    if teams:
        e.seat(phone, "Ann")
        assert question in text(phone, ".question")
        assert centre(phone, '[name="deck 4"]') is centre(window, '[name="deck 4"]') is None
    e.press(phone if teams else window, "yes")
    e.until(lambda: not text(window, ".question"))
    expect(window.locator(".walker").first).to_have_attribute("data-position", "4")


def test_phones_follow_a_draw_round_from_the_deck_to_the_outcome(evening, new_page):
    e = evening()
    ann, bob, cy = (e.seat(new_page(*PHONE), player) for player in ("Ann", "Bob", "Cy"))
    for words in ("four", "one", "ready", "ready"):
        assert "Shout" not in text(bob, "main")
        e.say(words)
        e.shown_on(ann, bob)
    assert "Shout" in text(bob, "main")
    ann.locator(".sheet rect").drag_to(ann.locator(".sheet rect"), target_position={"x": 40, "y": 40})
    e.until(lambda: centre(cy, ".ink path"))
    e.say("foul")
    expect(cy.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(cy.locator("#verdict")).to_contain_text("Foul!")


def test_a_download_shows_on_the_card_window(screens, new_page):
    window = new_page()
    window.goto(screens.urls["card"])
    screens.show(scene(State.CHOOSING_DECK, progress=(Progress("Whisper: 120 of 480 MB", 0.25),)))
    expect(window.get_by_role("progressbar", name="Whisper: 120 of 480 MB")).to_have_js_property("value", 0.25)
    screens.show(scene(State.CHOOSING_DECK))
    expect(window.get_by_role("progressbar")).to_have_count(0)


def test_the_recap_and_its_saved_page_agree_with_the_award_and_the_history(evening, new_page, tmp_path):
    e = evening((Phrase("lighthouse"), Phrase("polar bear")), board=board(3))
    table = e.open(new_page(reduced_motion="reduce"), "table")
    e.say("three", "one", "ready", "ready", "foul", "/wait 3", "four", "one", "ready", "ready", "/wait 12.5")
    e.post(Drawn(2, "[[1,[100,100,900,900]]]"))
    e.say("accept", "/wait 3")
    e.reach("finished", table)
    history = ["history", 1, "--data-dir", tmp_path / "data"]
    assert "13 s" in run(*history).stdout
    assert run(*history, "--html", tmp_path / "recap.html").returncode == 0
    saved = new_page(java_script_enabled=False)
    requests = []
    saved.on("request", lambda request: requests.append(request.url))
    saved.goto((tmp_path / "recap.html").as_uri())
    for page in (table, saved):
        expect(page.locator(".standings h2")).to_have_text(["Foxes", "Owls"])
        expect(page.locator(".standings p")).to_have_text(["Finish", "Start"])
        expect(page.locator(".story small")).to_have_text(["Round 1", "Round 2"])
        expect(page.locator(".round").last).to_contain_text("13 s")
        expect(page.locator(".awards li").first).to_contain_text("13 seconds")
        expect(page.locator(".round .move")).to_have_text(["2+4"])  # the pawn's number, and its move
        sheet = page.locator(".round .sheet")
        for least, most in [(500, 720), (50, 150)]:
            sheet.click()
            assert least < sheet.bounding_box()["height"] < most
    assert requests == [saved.url]


@pytest.mark.parametrize(
    ("lang", "again", "wins"), [("en", "play again", "games won"), ("pl", "jeszcze raz", "wygrane")]
)
def test_the_recap_keeps_each_team_s_wins_from_the_second_game_on(evening, new_page, lang, again, wins):
    e = evening(lang=lang, board=board(3))
    table = e.open(new_page(reduced_motion="reduce"), "table")

    def win(team):
        if e.table.team != team:
            e.table.start_round("4", "1").wait(63)
        e.table.guess("4", "1")
        e.wait(0)
        e.reach("finished", table)
        expect(table.locator(".standings h2").first).to_have_text(team)

    win("Owls")
    expect(table.locator(".standings .hint")).to_have_count(0)
    for team, first, second in [("Owls", 2, 0), ("Foxes", 1, 2)]:
        e.say(again)
        win(team)
        expect(table.locator(".standings .hint")).to_have_text([f"{wins}: {first}", f"{wins}: {second}"])
        expect(table.locator(".standings .hint").last).to_be_in_viewport(ratio=1)


def test_quitting_early_leaves_the_standings_on_the_screen(evening, new_page):
    e = evening()
    table = e.open(new_page(reduced_motion="reduce"), "table")
    e.say("four", "one", "ready", "ready", "accept", "/wait 3", "three", "one", "quit", "yes")
    e.shown_on(table)
    e.screens.close()
    expect(table.locator("#link")).to_contain_text("goodbye")
    expect(table.locator(".standings p")).to_have_text(["field 4", "Start"])
    assert "lighthouse" not in table.content()


def test_in_the_saved_page_all_text_stays_text(new_page):
    markup = '"><img src=x></style></title><script>'
    rounds = (played(markup, demonstrator=markup, rival=markup, drawing='[["\\"><img>", [1, "\\"><img>"]]]'),)
    teams = (make_team(markup, (markup, "Bob")), TEAMS[1])
    over = scene(State.FINISHED, teams=teams, winners=teams[:1])
    over = replace(over, played=(*rounds, played(drawing="[[")), awards=(Award(markup, markup),))
    page = new_page()
    page.set_content(recap_page(over, load_language("pl")))
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".round")).to_have_count(2)
    expect(page.locator("img, script")).to_have_count(0)
