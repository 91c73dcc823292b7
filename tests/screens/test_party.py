"""A party that changes, on real pages with the real host."""

from tests.screens.live import text
from tests.screens.wiretap import Wiretap, leaked
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase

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
