"""The routes: who gets which page, and a link for each."""

import asyncio
import contextlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from aiohttp import web

from voice_host.screens import limits
from voice_host.screens.access import new_token
from voice_host.screens.gate import Gate, remote_address
from voice_host.screens.hub import Client, Hub
from voice_host.screens.lending import Lending
from voice_host.screens.link import Link
from voice_host.screens.pages import static_files
from voice_host.screens.seats import Visitor
from voice_host.screens.view import Screen

SECURE_DOOR = "microphone"  # the phones' page once more, over HTTPS
_COOKIE = "phone"
_COOKIE_SECONDS = 30 * 24 * 3600
_USUAL_PORTS = {"http": 80, "https": 443}
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@dataclass(frozen=True)
class Door:
    """The way in for one kind of screen. It opens only on its own port."""

    screen: Screen
    token: str
    port: int
    page: str
    edition: str  # of the page, so that one from before a restart knows whether to load itself again


class Site:
    def __init__(self, doors: Mapping[str, Door], dead_end: str, hub: Hub, gate: Gate, lending: Lending) -> None:
        self._doors, self._dead_end, self._hub, self._gate, self._lending = doors, dead_end, hub, gate, lending
        self._links: dict[tuple[Door, str], Link] = {}
        self._static = static_files()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        transport = request.transport
        if transport is None:
            raise asyncio.CancelledError
        address, port = transport.get_extra_info("sockname")
        # Another name for this address is a web page's attempt to reach us through its own DNS.
        hosts = {f"{name}:{port}" if port != _USUAL_PORTS[request.scheme] else name for name in (address, "localhost")}
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"{request.scheme}://{host}"):
            return _response(b"Forbidden", status=403)
        match request.method, request.path.split("/")[1:]:
            case "GET", ["static", name] if name in self._static:
                return _response(*self._static[name])
            case "GET", [name, token] if door := self._door(name, token, port):
                return _page(request, door)
            case "GET", [name, token, "link"] if door := self._door(name, token, port):
                return await self._stream(request, transport, door)
            case "POST", [name, token, "link", key, number] if door := self._door(name, token, port):
                if origin and (link := self._links.get((door, key))):
                    return await self._post(request, transport, link, number)
                return _response(b"Forbidden", status=403)
            case "GET", ["join", token, "lend"] if self._door("join", token, port):
                return self._send_over(request, transport)
            case "GET", [name, token, "seat", ticket] if name == SECURE_DOOR and self._door(name, token, port):
                return self._take_over(ticket, transport, f"/{name}/{token}")
            case "POST", [name, token, "sound", number] if name == SECURE_DOOR and self._door(name, token, port):
                return await self._sound(request, transport, number) if origin else _response(b"Forbidden", status=403)
            case "GET" | "POST", _:
                return _html(self._dead_end, status=404)
        return _response(b"Method not allowed", status=405)

    def _door(self, name: str, token: str, port: int) -> Door | None:
        door = self._doors.get(name)
        if door is None or door.port != port or not token.isascii():
            return None
        return door if secrets.compare_digest(token, door.token) else None

    async def _stream(self, request: web.BaseRequest, transport: asyncio.Transport, door: Door) -> web.StreamResponse:
        client, key = Client(door.screen), new_token()
        if door.screen is Screen.PHONE:
            client.device = _visitor(request, transport)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        link = self._links[door, key] = Link(self._hub, client, transport)
        self._gate.allow(transport, limits.SILENCE_SECONDS)
        try:
            with contextlib.suppress(ConnectionError):
                await response.prepare(request)
                await link.tell(response, {"edition": door.edition, "key": key})
        finally:
            del self._links[door, key]
            transport.abort()  # a polite close would wait for a client that may never read
        return response

    async def _post(
        self, request: web.BaseRequest, transport: asyncio.Transport, link: Link, number: str
    ) -> web.Response:
        size = request.content_length
        if size is None or size > limits.POST_BYTES or not link.take(number, await request.read()):
            link.stream.abort()
            return _response(b"Bad request", status=400)
        self._gate.allow(link.stream, limits.SILENCE_SECONDS)
        # This connection stays open too, or a pen would need thirty new ones a second.
        self._gate.allow(transport, limits.REQUEST_SECONDS)
        return web.Response(status=204, headers=_HEADERS)

    def _send_over(self, request: web.BaseRequest, transport: asyncio.Transport) -> web.Response:
        door, ticket = self._doors[SECURE_DOOR], self._lending.ticket_for(_visitor(request, transport))
        if ticket is None:
            return _redirect(request.path.removesuffix("/lend"))
        address = transport.get_extra_info("sockname")[0]
        return _redirect(f"https://{address}:{door.port}/{SECURE_DOOR}/{door.token}/seat/{ticket}")

    def _take_over(self, ticket: str, transport: asyncio.Transport, path: str) -> web.Response:
        response = _redirect(path)
        if token := self._lending.redeem(ticket, remote_address(transport)):
            _set_cookie(response, token, path, secure=True)
        return response

    async def _sound(self, request: web.BaseRequest, transport: asyncio.Transport, number: str) -> web.Response:
        size = request.content_length
        if size is None or size > limits.SOUND_BYTES:
            return _response(b"Too large", status=413)
        status = self._lending.take(_visitor(request, transport), number, await request.read())
        if status >= 400:
            return _response(status.phrase.encode(), status=status)
        self._gate.allow(transport, limits.REQUEST_SECONDS)
        return web.Response(status=status, headers=_HEADERS)


def _visitor(request: web.BaseRequest, transport: asyncio.Transport) -> Visitor:
    return Visitor(request.cookies.get(_COOKIE) or new_token(), remote_address(transport))


def _html(page: str, status: int = 200) -> web.Response:
    response = _response(page.encode(), "text/html", status)
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def _page(request: web.BaseRequest, door: Door) -> web.Response:
    response = _html(door.page)
    if door.screen is Screen.PHONE and not request.cookies.get(_COOKIE):
        _set_cookie(response, new_token(), request.path, secure=request.secure)
    return response


def _set_cookie(response: web.Response, token: str, path: str, *, secure: bool) -> None:
    # Lax, because a strict cookie is left out when a scanner app opens the link, and would then be replaced.
    response.set_cookie(
        _COOKIE, token, path=path, max_age=_COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
    )


def _redirect(to: str) -> web.Response:
    response = _response(b"", status=303)
    response.headers["Location"] = to
    return response


def _response(body: bytes, kind: str = "text/plain", status: int = 200) -> web.Response:
    response = web.Response(body=body, status=status, content_type=kind, charset="utf-8", headers=_HEADERS)
    response.force_close()  # idle connections would count against the limits
    return response
