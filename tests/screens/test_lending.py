"""Lent microphones without a browser: the certificate, the way over to HTTPS, and who may send how much."""

import ssl
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import pytest
from cryptography import x509

from tests.screens.remote import TENTH, Room, cross, run, send, ticket, until
from tests.screens.scenes import scene, strings
from voice_host.game.pieces import State
from voice_host.messages.events import AccessChanged, AddressMoved
from voice_host.screens import certificates, limits
from voice_host.screens.certificates import Certificates
from voice_host.screens.lending import Lending
from voice_host.screens.seats import Visitor
from voice_host.screens.server import Screens


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """A folder of certificates, since each key takes a moment to make."""
    return tmp_path_factory.mktemp("data") / "certificates"


@pytest.fixture
def fed():
    return []


def serve(events, fed, kept, **options):
    more = {"port": None, "feed": lambda *packet: fed.append(packet), "certificates": kept, **options}
    screens = Screens("en", strings("en"), events.append, float, phones=True, **more)
    screens.show(scene(State.CHOOSING_DECK))
    return closing(screens)


@pytest.fixture
def screens(events, fed, kept):
    with serve(events, fed, kept) as served:
        yield served


def certificate(folder, address="192.168.1.5"):
    Certificates(folder).context_for(address)
    return x509.load_pem_x509_certificate((folder / f"{address}.pem").read_bytes())


def test_a_certificate_is_private_suits_apple_and_is_kept_for_its_address(tmp_path):
    folder = tmp_path / "data" / "certificates"
    first, moved = certificate(folder), certificate(folder, "10.0.0.7")
    assert certificate(folder) == first
    for made, address in ((first, "192.168.1.5"), (moved, "10.0.0.7")):
        extension = {type(each.value): each.value for each in made.extensions}
        assert list(extension[x509.SubjectAlternativeName]) == [x509.IPAddress(IPv4Address(address))]
        assert list(extension[x509.ExtendedKeyUsage]) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
        assert not extension[x509.BasicConstraints].ca
        assert (made.public_key().key_size, made.signature_hash_algorithm.name) == (2048, "sha256")
        assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert sorted(stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())) == [0o600, 0o600, 0o700]


@pytest.mark.parametrize("fault", ["cut", "no key", "expired"])
def test_a_certificate_that_cannot_serve_is_made_anew(tmp_path, monkeypatch, fault):
    with monkeypatch.context() as patch:
        if fault == "expired":
            patch.setattr(certificates, "_LIFE", timedelta(hours=-1))
        old, file = certificate(tmp_path), tmp_path / "192.168.1.5.pem"
    text = file.read_text()
    file.write_text({"cut": text[:-200], "no key": text[text.index("-----BEGIN CERT") :], "expired": text}[fault])
    new = certificate(tmp_path)
    assert new != old and new.not_valid_after_utc > datetime.now(UTC) + timedelta(days=365)


def test_a_folder_that_cannot_be_written_still_gives_a_certificate(tmp_path):
    (tmp_path / "file").touch()
    assert isinstance(Certificates(tmp_path / "file" / "certificates").context_for("192.168.1.5"), ssl.SSLContext)


@run
async def test_a_seat_carries_over_to_https_and_the_table_sees_its_microphone(events, fed, tmp_path, monkeypatch):
    monkeypatch.setattr("voice_host.screens.lending._QUIET_SECONDS", 0.5)
    with serve(events, fed, tmp_path / "new") as screens:
        async with Room(screens.urls) as room:
            table, phone = await room.open("table"), await room.seat("Cy")
            assert screens.urls["join"].startswith("http://") and not (tmp_path / "new").exists()
            other_origin = await room.browser()  # with none of the first page's cookies
            page = await cross(other_origin, await ticket(room, phone.session))
            trusting = ssl.create_default_context(cafile=tmp_path / "new" / "127.0.0.1.pem")
            async with other_origin.get(page, ssl=trusting) as answer:
                assert answer.status == 200
            assert await send(other_origin, page, 4800) == 204
            (cy,) = table.view["seats"]["taken"]
            assert [packet[:3] for packet in fed] == [(cy, 4800, TENTH)]
            await until(lambda: table.view["seats"]["lending"] == [cy])
            await until(lambda: table.view["seats"]["lending"] == [])
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["127.0.0.1.pem"]


@run
async def test_only_a_seat_sends_sound_and_only_well_formed_over_https(screens, fed, other_addresses):
    async with Room(screens.urls) as room:
        table, phone = await room.open("table"), await room.seat("Cy", await room.browser("127.0.0.2"))
        stranger = await room.open("join", await room.browser("127.0.0.3"))
        assert await ticket(room, stranger.session) == urlsplit(room.urls["join"]).path
        url = await ticket(room, phone.session)
        assert await send(stranger.session, await cross(stranger.session, url)) == 403
        page, again = await cross(phone.session, url), await room.browser("127.0.0.2")
        assert await send(again, await cross(again, url)) == 403

        assert await send(phone.session, room.urls["join"]) == 404
        assert await send(phone.session, room.urls["join"].replace("/join/", "/microphone/")) == 404
        assert [await send(phone.session, page, origin=origin) for origin in (None, "https://other.test")] == [403] * 2
        assert [await send(phone.session, page, number) for number in (-1, "1e3", "²", 10**12)] == [400] * 4
        assert [await send(phone.session, page, pcm=pcm) for pcm in (b"", b"odd")] == [400] * 2
        assert await send(phone.session, page, pcm=bytes(limits.SOUND_BYTES + 2)) == 413
        assert fed == []

        assert await send(phone.session, page, 10**12 - 1, bytes(limits.SOUND_BYTES)) == 204
        await table.send("free", player=fed[0][0])
        assert await send(phone.session, page) == 403
        assert len(fed) == 1


def test_a_seat_may_send_as_fast_as_it_records_and_little_faster(fed):
    now = 0.0
    lending = Lending(lambda device: int(device.token), lambda *packet: fed.append(packet), lambda: now)
    steady, flooding, trickling = (Visitor(token, None) for token in "123")
    for tenth in range(600):
        now = tenth / 10
        if tenth % 10 == 0:  # as after a gap in the Wi-Fi
            assert lending.take(steady, "0", TENTH * 10) == 204
        for _ in range(5):
            lending.take(flooding, "0", TENTH)
            lending.take(trickling, "0", b"\0\0")
    assert lending.take(flooding, "0", TENTH * 3) == 429
    for player in (2, 3):
        assert 600 < sum(packet[0] == player for packet in fed) <= 60 * 12 + 30


@run
async def test_a_lent_microphone_goes_on_after_a_restart(events, fed, kept):
    with serve(events, fed, kept) as screens:
        async with Room(screens.urls) as room:
            phone = await room.seat("Cy")
            page = await cross(phone.session, await ticket(room, phone.session))
            cookies = {cookie.key: cookie.value for cookie in phone.session.cookie_jar}
    access = [event.access for event in events if isinstance(event, AccessChanged)][-1]
    with serve(events, fed, kept, access=access) as screens:
        async with Room(screens.urls) as room:
            await room.open("table")
            session = await room.browser()
            session.cookie_jar.update_cookies(cookies)
            assert await send(session, page) == 204
    assert not [event for event in events if isinstance(event, AddressMoved)]
