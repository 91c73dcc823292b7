"""Nobody is stranded by a link that fails, or by a host that starts again."""

import json
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from tests.screens.live import PHONE, centre, text, wait_until
from tests.screens.process import Play
from tests.screens.remote import on_loopback
from tests.screens.scenes import scene, strings
from tests.screens.wifi import WiFi
from tests.support.product import TEAMS
from voice_host.game.pieces import State
from voice_host.messages.events import AccessChanged, AddressMoved, Drawn
from voice_host.screens.server import Screens


@pytest.fixture
def on_wifi(any_page):
    with ExitStack() as links:

        def seat(e, player):
            wifi = links.enter_context(closing(WiFi(e.urls["join"])))
            return e.seat(any_page(*PHONE), player, wifi.url), wifi

        yield seat


def line(page, *across):
    x, y = centre(page, ".sheet rect")
    page.mouse.move(x + across[0], y)
    page.mouse.down()
    for shift in across[1:]:
        page.mouse.move(x + shift, y + shift)
    page.mouse.up()


def test_a_link_cut_at_each_step_of_a_turn_never_costs_the_look_at_the_card(evening, any_page, on_wifi):
    e = evening()
    window, host = e.open(any_page(), "card"), e.table.host
    phones = {player: on_wifi(e, player) for player in ("Ann", "Cy")}
    for words, state, player, card_is_due in [
        ("four", "choosing_phrase", "Ann", True),
        ("one", "memorising", "Ann", True),
        ("ready", "showing", "Cy", True),
        ("ready", "performing", "Ann", False),
        ("host show card", "performing", "Ann", True),
        ("foul", "confirming", "Cy", False),
        ("/wait 3", "choosing_deck", "Cy", False),
    ]:
        phone, wifi = phones[player]
        wifi.cut()
        e.say(words)
        if card_is_due:
            assert not e.table.scene.secret.on_card_window
            e.wait(30)
            assert (e.table.state, host.evening.card_is_out) == (state, True)
            e.card_seen()
            assert "polar bear" in text(window, "#card")
            assert "look away" in " ".join(e.said[-2:])
        wifi.mend()
        e.reach(state, phone)
        e.until(lambda phone=phone, player=player: not text(phone, "#link") and player in text(phone, "#you"))
        e.until(lambda: e.phones == {"Ann", "Cy"})


def test_a_quick_reload_keeps_the_phrase_off_the_laptop(evening, any_page, monkeypatch):
    monkeypatch.setattr("voice_host.screens.limits.RELOAD_SECONDS", 60)  # this machine may be busy
    e = evening()
    window, ann = e.open(any_page(), "card"), e.seat(any_page(*PHONE), "Ann")
    for words in ("four", "one"):
        ann.goto("about:blank")
        e.until(lambda: centre(window, ".seat.away"))
        e.say(words)
        ann.goto(e.urls["join"])
        e.card_seen()
        ann.reload()
        e.until(lambda: "polar bear" in text(ann, "#card"))
    assert "look away" not in " ".join(e.said)
    e.wait(10)
    assert e.table.state == "showing"


def test_with_the_card_window_closed_the_host_waits_and_says_so(evening, new_page):
    e = evening(phones=False)
    table, window = e.open(new_page(), "table"), e.open(new_page(), "card")
    e.say("four")
    e.card_seen()
    window.close()
    e.say("one")
    e.until(lambda: "No screen" in text(table, ".question"))
    assert "No screen" in e.said[-1]
    e.wait(600)
    assert e.table.state == "memorising"
    window = e.open(new_page(), "card")
    e.card_seen()
    assert "look away" in e.said[-1]
    e.wait(9.9)
    assert e.table.state == "memorising"
    e.wait(0.1)
    assert e.table.state == "showing"


def test_ink_drawn_in_a_gap_arrives_even_after_the_ruling(evening, any_page, on_wifi):
    e = evening()
    table, (ann, wifi) = e.open(any_page(), "table"), on_wifi(e, "Ann")
    e.say("four", "one", "ready", "ready")
    e.reach("performing", ann)

    def strokes(page):
        return page.evaluate("[...document.querySelectorAll('.ink path')].map((path) => path.getAttribute('d'))")

    wifi.cut()
    line(ann, -90, -60, -30)
    e.until(lambda: text(ann, "#link"))
    line(ann, 0, 30)
    wifi.mend()
    e.until(lambda: [len(path.split()) for path in strokes(table)] == [7, 5] and not text(ann, "#link"))
    wifi.cut()
    line(ann, 60, 90)
    e.say("accept", "/wait 3")
    wifi.mend()
    e.until(lambda: e.posted(Drawn)[-1:] and e.posted(Drawn)[-1].drawing.count("[0,[") == 3)
    assert e.table.scene.played[0].drawing == e.posted(Drawn)[-1].drawing


def test_open_pages_and_seats_outlast_a_kill_and_a_quit_says_goodbye(tmp_path, any_page):
    pages = table, cy = any_page(), any_page(*PHONE)
    with Play(tmp_path, *TEAMS, "--phones") as host:
        urls = host.urls
        table.goto(urls["table"])
        cy.goto(on_loopback(urls["join"]))
        cy.mouse.click(*wait_until(lambda: centre(cy, '[name="sit Cy"][aria-disabled="false"]')))
        wait_until(lambda: "Cy" in text(cy, "#you"))
        host.type("next player")
        host.until("choosing_deck")
        host.process.kill()
        wait_until(lambda: all("No connection" in text(page, "#link") for page in pages))
    kept = [file for file in tmp_path.rglob("*") if file.is_file() and urls["join"][-22:].encode() in file.read_bytes()]
    assert [file.stat().st_mode & 0o777 for file in kept] == [0o600]

    with Play(tmp_path, "--resume") as host:
        assert host.urls == urls
        wait_until(lambda: not any(text(page, "#link") for page in pages))
        wait_until(lambda: "You judge" in text(cy, "#duty") and centre(table, ".seat.present"))
        host.type("quit")
        host.type("yes")
        wait_until(lambda: all("goodbye" in text(page, "#link") for page in pages))


def serve(events, **options):
    screens = Screens("pl", strings("pl"), events.append, float, phones=True, **{"port": None, **options})
    screens.show(scene(State.CHOOSING_DECK))
    return closing(screens)


def test_if_the_port_is_taken_the_host_asks_for_a_new_scan_and_the_seat_is_kept(new_page, events, table):
    phone, window = new_page(*PHONE), new_page()
    with serve(events) as first:
        phone.goto(on_loopback(first.urls["join"]))
        phone.get_by_role("button", name="Di", exact=True).click()
        wait_until(lambda: "Di" in text(phone, "#you"))
    access = [event.access for event in events if isinstance(event, AccessChanged)][-1]
    assert AddressMoved(phones=True) not in events
    with socket.create_server(("127.0.0.1", urlsplit(first.urls["join"]).port)), serve(events, access=access) as second:
        [moved] = [event for event in events if isinstance(event, AddressMoved)]
        assert "zeskanujcie" in table(lang="pl").post(moved).heard
        window.goto(second.urls["card"])
        phone.goto(on_loopback(second.urls["join"]))
        wait_until(lambda: "zeskanuj kod ponownie" in text(window, "#last") and "Di" in text(phone, "#you"))


def test_seats_that_were_stored_without_ids_go_by_their_names(new_page, events):
    tokens = {door: door * 5 for door in ("join", "table", "card")}
    stored = {"port": 0, "card_port": 0, "address": None, "tokens": tokens}
    seats = {"Gone": ["another", "10.0.0.7"], "Bob": ["not here", None], "Di": ["hers", None]}
    with serve(events, access=json.dumps(stored | {"seats": seats})) as screens:
        phone, url = new_page(*PHONE), on_loopback(screens.urls["join"])
        assert url.endswith(tokens["join"])
        phone.context.add_cookies([{"name": "phone", "value": "hers", "url": url}])
        phone.goto(url)
        wait_until(lambda: "Di" in text(phone, "#you"))


def test_a_page_of_an_earlier_game_turns_into_one_that_says_what_to_do(any_page, events):
    phone = any_page(*PHONE)
    with serve(events) as first:
        phone.goto(on_loopback(first.urls["join"]))
        wait_until(lambda: text(phone, "#lobby"))
    with serve(events, port=urlsplit(first.urls["join"]).port):
        wait_until(lambda: text(phone, ".dead-end h1") == strings("pl")["dead_title"], through_a_reload=True)
        assert phone.evaluate("document.documentElement.lang") == "pl"


def test_a_phone_without_a_network_does_not_blame_the_host(evening, new_page):
    e = evening()
    phone = e.seat(new_page(*PHONE), "Bob")
    phone.context.set_offline(True)
    e.until(lambda: "This phone is offline" in text(phone, "#link"))
    phone.context.set_offline(False)
    e.until(lambda: not text(phone, "#link"))
