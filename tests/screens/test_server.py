"""Who gets in, and what a bad client can and cannot do."""

import asyncio
import contextlib
import json
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil
import pytest
import segno

from tests.screens.remote import PATIENCE, Room, origin_of, run, until
from tests.screens.scenes import scene, strings
from tests.support.teams import id_of
from voice_host.game.own_cards import MOST_OWN_CARDS
from voice_host.game.pieces import State
from voice_host.messages.events import CardWritten, Tapped
from voice_host.screens import address, limits
from voice_host.screens.server import Screens
from voice_host.system.errors import BadInput


@pytest.fixture(autouse=True)
def a_turn_begins(screens):
    screens.show(scene(State.CHOOSING_DECK))


def serve(**options):
    return contextlib.closing(Screens("en", strings("en"), print, float, **options))


def bound_to(url):
    listening = (one.laddr for one in psutil.Process().net_connections() if one.status == psutil.CONN_LISTEN)
    return {ip for ip, port in listening if port == urlsplit(url).port}


def token(url):
    return url.rpartition("/")[2]


async def status(session, url, **options):
    async with session.get(url, **options) as response:
        return response.status


async def raw(room, source="127.0.0.1"):
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", urlsplit(room.urls["table"]).port, local_addr=(source, 0)
    )
    room.callback(writer.close)
    return reader, writer


async def rest_of(reader):
    with contextlib.suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


def test_only_phones_open_the_server_to_the_network_and_never_the_card_window(screens):
    assert bound_to(screens.urls["join"]) == {"0.0.0.0"}
    assert bound_to(screens.urls["card"]) == {"127.0.0.1"}
    with serve(phones=False, port=None) as private:
        assert {name: bound_to(url) for name, url in private.urls.items()} == {
            "table": {"127.0.0.1"},
            "card": {"127.0.0.1"},
        }
    assert bound_to(private.urls["table"]) == set()


@pytest.mark.parametrize("phones", [False, True])
def test_a_port_in_use_is_one_clear_line(phones):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=rf"^Port {port} is in use\..*--port[^\n]*$"):
            serve(phones=phones, port=port)
    with serve(phones=phones, port=port) as served:
        assert urlsplit(served.urls["table"]).port == port


def test_a_port_that_cannot_be():
    with pytest.raises(BadInput, match="no port 70000"):
        serve(phones=False, port=70000)


@run
async def test_each_token_opens_one_door_and_no_page_gives_away_a_stronger_one(screens):
    async with Room(screens.urls) as room:
        session, urls = await room.browser(), room.urls
        told = {}
        for name, url in urls.items():
            async with session.get(url) as page:
                told[name] = await page.text() + json.dumps((await room.open(name)).messages)
                assert "default-src 'none'" in page.headers["Content-Security-Policy"]
            for wrong in {*map(token, urls.values()), "", "ż"} - {token(url)}:
                assert await status(session, url.replace(token(url), wrong)) == 404
        assert token(urls["card"]) not in told["table"] + told["join"]
        assert token(urls["table"]) not in told["join"]
        public = origin_of(urls["join"])
        for path in (urlsplit(urls["card"]).path, "/", "/static/..%2Fview.py", "/static/table.html"):
            assert await status(session, public + path) == 404


@run
async def test_another_site_s_page_gets_nothing(screens):
    async with Room(screens.urls) as room:
        session, url = await room.browser(), room.urls["card"]
        assert await status(session, url, headers={"Host": f"example.invalid:{urlsplit(url).port}"}) == 403
        assert await status(session, url, headers={"Origin": "http://example.invalid"}) == 403
        assert await status(session, f"{url}/link", headers={"Origin": "http://example.invalid"}) == 403
        stranger = await room.listen("card")
        for origin in ("http://example.invalid", "null", origin_of(room.urls["join"]), None):
            assert await stranger.post_as(1, "", Origin=origin) == 403
        table = await room.open("table")
        screens.show(scene(State.PAUSED))
        await table.sees(state="paused")
        assert stranger.messages == []


@run
async def test_a_post_needs_its_door_s_token_and_its_link_s_key(screens, events):
    async with Room(screens.urls) as room:
        table, phone = await room.open("table"), await room.open("join")
        url = room.urls["table"]
        assert await status(table.session, f"{url}x/link") == 404
        for wrong, refusal in [
            (f"{url}x/link/{token(table.address)}", 404),
            (f"{url}/link/{token(phone.address)}", 403),
            (f"{url}/link/ż", 403),
        ]:
            table.address = wrong
            assert await table.post_as(2, tap(table)) == refusal
    assert events == []


def tap(remote, deck=3):
    return json.dumps({"type": "tap", "command": "deck", "value": deck, "step": remote.view["step"]})


@run
async def test_a_post_that_comes_twice_counts_once_and_one_out_of_turn_ends_the_link(screens, events):
    async with Room(screens.urls) as room:
        table = await room.open("table")
        assert await table.post(f"{tap(table, 5)}\n{tap(table, 4)}") == 204
        assert await table.post_as(table.posts, tap(table)) == 204
        assert await table.post_as(table.posts + 9, tap(table)) == 400
        await table.hung_up()
        assert await table.post(tap(table)) == 403
    assert [event.value for event in events] == [5, 4]


@pytest.mark.usefixtures("other_addresses")
@run
async def test_a_pen_s_posts_need_no_new_connections(screens, monkeypatch):
    monkeypatch.setattr(limits, "NEW_CONNECTIONS", (0, 4))
    async with Room(screens.urls) as room:
        phone = await room.open("join", await room.browser("127.0.0.2"))
        assert {await phone.post("") for _ in range(40)} == {204}


CHOICES = {"box": False, "modes": ["draw"], "themes": [], "needs": []}
BAD_MESSAGES = [
    " ",
    b"\xff",
    "[]",
    "[" * 5000,
    b"\x00",
    '{"type": "tap", "command": "deck", "value": true, "step": 1}',
    '{"type": "tap", "command": ["deck"], "value": 3, "step": 1}',
    '{"type": "ink", "sheet": 1, "pieces": [[1, 0, 0, [1, NaN]]]}',
    '{"type": "ink", "sheet": 1, "pieces": [[1, 0, 0, [1]]]}',
    '{"type": "ink", "sheet": 1, "pieces": [[1, 0, -2, [1, 1]]]}',
    '{"type": "ink", "sheet": 1, "pieces": [[1, 6, 0, [1, 1]]]}',
    '{"type": "join", "player": " ", "team": null}',
    '{"type": "place", "pawns": [[4, -1]], "step": 1}',
    '{"type": "sit", "player": "Ann"}',
    '{"type": "set_up", "teams": [], "strictness": "normal", "pace": 0, "hourglass": 0}',
    '{"type": "set_up", "teams": [[null, "", "Ann"]], "strictness": "normal", "pace": 0}',
    '{"type": "set_up", "teams": [], "strictness": "lax", "pace": 0}',
    '{"type": "set_up", "teams": [[null, "", 100]], "strictness": "normal", "pace": 0}',
    *(
        json.dumps({"type": "set_up", "teams": [], "strictness": "normal", "pace": 0, "choices": CHOICES | wrong})
        for wrong in ({"modes": []}, {"modes": ["sing"]}, {"themes": [3]}, {"needs": [["Ann", ["tall"]]]})
    ),
    '{"type": "card", "text": ["kettle"], "author": null, "keep": false}',
    json.dumps({"type": "free", "player": "x" * limits.POST_BYTES}),
]


@run
async def test_a_phone_writes_cards_only_in_its_own_name_and_up_to_the_limit(screens, events):
    async with Room(screens.urls) as room:
        cy = await room.seat("Cy")
        await cy.send("card", text="kettle", author=id_of("Ann"), keep=False)
        await cy.sees(receipt={"number": 1, "problem": None})
        screens.show(scene(State.CHOOSING_DECK, own_cards=MOST_OWN_CARDS))
        await cy.sees(own_cards=MOST_OWN_CARDS)
        await cy.send("card", text="teapot", author=None, keep=False)
        await cy.sees(receipt={"number": 2, "problem": "too_many"})
    assert [event for event in events if isinstance(event, CardWritten)] == [CardWritten("kettle", id_of("Cy"))]


@run
async def test_a_malformed_client_is_dropped_quietly_and_the_others_go_on(screens, events, capfd):
    async with Room(screens.urls) as room:
        good = await room.open("table")
        for message in BAD_MESSAGES:
            bad = await room.open("table")
            assert await bad.post(message) == 400
            await bad.hung_up()
        reader, writer = await raw(room)
        writer.write(b"\x16\x03\x01 this is no HTTP\r\n\r\n")
        assert b" 400 " in await rest_of(reader)
        await good.tap("deck", 3)
        await until(lambda: events)
    assert events == [Tapped("deck", 3, good.view["step"])]
    assert capfd.readouterr().err == ""


@run
async def test_a_flood_is_cut_off_and_little_of_it_reaches_the_host(screens, events, monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS", (0, limits.ACTIONS[1]))  # so that a slow machine lets no more through
    async with Room(screens.urls) as room:
        flood = await room.open("table")
        for _ in range(20):
            await flood.post("\n".join([tap(flood)] * 100))
        await flood.hung_up()
    assert len(events) == limits.ACTIONS[1]


@run
async def test_a_client_that_never_reads_holds_nobody_up(screens):
    async with Room(screens.urls) as room:
        good, (reader, writer), url = await room.open("table"), await raw(room), urlsplit(room.urls["table"])
        writer.write(f"GET {url.path}/link HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
        key = json.loads((await reader.readuntil(b"}")).partition(b"data: ")[2])["key"]
        await good.session.post(f"{url.geturl()}/link/{key}/1", headers={"Origin": f"http://{url.netloc}"})
        for number in range(30):  # 30 MB, far more than a socket's buffers hold
            subtitle = f"{number:>1000000}"
            screens.show(scene(State.CHOOSING_DECK, subtitle=subtitle))
            await good.sees(subtitle=subtitle)
        screens.close()
        await good.hung_up()
        assert len(await rest_of(reader)) < 20_000_000


@pytest.mark.usefixtures("other_addresses")
@run
async def test_connections_from_the_network_cannot_lock_this_machine_out(screens, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_FROM_THE_NETWORK", limits.CONNECTIONS_FROM_ONE_ADDRESS + 2)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 10 * PATIENCE)
    async with Room(screens.urls) as room:
        for source, room_for in [("127.0.0.2", limits.CONNECTIONS_FROM_ONE_ADDRESS), ("127.0.0.3", 2)]:
            held = [await raw(room, source) for _ in range(room_for)]
            with contextlib.suppress(ConnectionResetError):
                assert await rest_of((await raw(room, source))[0]) == b""
            assert not any(reader.at_eof() or reader.exception() for reader, _ in held)
        await room.open("table")
        await room.open("card")


@run
async def test_a_connection_that_asks_nothing_is_closed_but_a_screen_s_stays(screens, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 2)
    async with Room(screens.urls) as room:
        table = await room.open("table")
        assert await rest_of((await raw(room))[0]) == b""
        screens.show(scene(State.PAUSED))
        await table.sees(state="paused")


@run
async def test_a_phone_that_stops_answering_is_dropped(screens, events, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1.5)
    monkeypatch.setattr(limits, "RELOAD_SECONDS", 0.1)
    async with Room(screens.urls) as room:
        (await room.seat("Cy")).reading.cancel()
        await until(lambda: [event.players for event in events] == [{id_of("Cy")}, set()])


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "eth0": "10.0.0.5"}, "10.0.0.5"),
        (
            {"eth0": "169.254.3.3", "virbr0": "192.168.122.1", "enp1s0": "10.1.1.1", "wlan0": "172.20.10.2"},
            "172.20.10.2",
        ),
        ({"hyper-v virtual ethernet adapter": "192.168.56.1", "intel(r) wi-fi 6": "192.168.1.7"}, "192.168.1.7"),
    ],
)
def test_the_address_for_phones(interfaces, expected):
    assert address.network_address([(name, IPv4Address(ip)) for name, ip in interfaces.items()]) == expected


def test_the_terminal_s_qr_code_has_the_modules_of_the_address():
    url = "http://192.168.1.7:8000/join/token"
    lines = address.qr_text(url).split("\n")
    dark = [[letter in half for letter in line] for line in lines for half in (" ▄", " ▀")]
    expected = [list(map(bool, row)) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    assert dark[: len(expected)] == expected
