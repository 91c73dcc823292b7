"""In every state, all that is shown is whole, on the screen, and clear of the rest."""

import pytest

from tests.screens.audit import FAULTS
from tests.screens.live import PHONE, SIDEWAYS, SMALLEST, centre
from tests.support.table import board
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent

LONG_PHRASE = ("Konstantynopolitańczykowianeczka spaceruje po Szczebrzeszynie " * 2)[:100]


def crowd(letters):
    def name(start):
        return f"{start} Ola Wojciechowska-Brzęczyszczykiewicz"[:letters]

    return tuple(make_team(name(team), tuple(name(team + seat) for seat in "abcd")) for team in "ABCD")


@pytest.mark.parametrize(
    ("lang", "letters", "big", "small"),
    [("pl", 21, (1280, 720), SIDEWAYS), ("en", 21, (1366, 768), PHONE), ("pl", 40, (1920, 1080), SMALLEST)],
)
def test_sixteen_long_names_and_the_longest_phrase_fit(evening, new_page, lang, letters, big, small):
    teams = crowd(letters)
    e = evening((Phrase(LONG_PHRASE), Phrase("polar bear", open=True)), teams, lang=lang, board=board(7))
    window = e.open(new_page(*big), "card")
    # One for each language is enough.
    narrow = None if small is SIDEWAYS else e.open(new_page(*SMALLEST), "table")
    first, second = (e.seat(new_page(*small), team.names[0]) for team in teams[:2])
    pages, faults = [page for page in (window, narrow, first, second) if page], []

    def look():
        e.shown_on(*pages)
        for page in pages:
            scrolls = page.viewport_size["width"] == SMALLEST[0] or (page is not window and e.table.state == "finished")
            faults.extend((e.table.state, page.viewport_size, fault) for fault in page.evaluate(FAULTS, scrolls))

    def give(command, value=None, **how):
        now = e.table.host.evening.now
        e.post(Heard("", now, now, intent=Intent(command, value, addressed=True), **how))
        if e.table.host.evening.card_is_out:
            e.card_seen()
        look()

    def draw(page):
        paper = page.locator(".sheet rect")
        assert paper.bounding_box()["width"] > min(280, page.viewport_size["width"] - 60)
        paper.drag_to(paper, target_position={"x": 40, "y": 40})
        e.until(lambda: all(centre(each, ".ink path") for each in (window, first, second)))
        look()

    give(Command.MINUTES, 90)
    for dialog in ("edit_game", "pawns", "phones") if small is SMALLEST else ():
        e.press(narrow, dialog)
        e.until(lambda: centre(narrow, "dialog[open]"))
        faults.extend((dialog, fault) for fault in narrow.evaluate(FAULTS, True))
        narrow.keyboard.press("Escape")
    if letters == 21:
        sizes = window.locator(".team li .name").evaluate_all("all => all.map((one) => one.offsetHeight)")
        assert len(sizes) == 16
        assert 13 <= min(sizes) <= max(sizes) < 24, "each on one line, in type that can be read"
    for command, value in [("deck", 5), ("phrase", 1), ("ready", None), ("ready", None)]:
        give(Command(command), value)
    draw(first)
    give(Command.FOUL, doubtful=True)
    for command in ("yes", "protest", "accept", "pause", "resume", "quit", "no"):
        give(Command(command))
    for command, value in [("deck", 4), ("phrase", 1), ("ready", None)]:
        give(Command(command), value)
    draw(second)
    for command, value in [("show_card", None), ("ready", None), ("accept", None), ("accept", None), ("claim", 0)]:
        give(Command(command), value)
    assert e.table.state == "finished"
    assert not faults, "\n".join(dict.fromkeys(map(str, faults)))
