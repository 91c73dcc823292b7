"""The routes: who gets which page, and one WebSocket for each."""

import asyncio
import contextlib
import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from voice_host.screens import limits
from voice_host.screens.access import new_token
from voice_host.screens.gate import remote_address
from voice_host.screens.hub import Client, Hub
from voice_host.screens.messages import Malformed, parse
from voice_host.screens.pages import static_files
from voice_host.screens.seats import Visitor
from voice_host.screens.view import Screen

_COOKIE = "phone"
_COOKIE_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# The socket is named in full because older Safari does not count ws: as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{host}; "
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
    def __init__(
        self, doors: Mapping[str, Door], dead_end: str, hub: Hub, keep: Callable[[asyncio.BaseTransport], None]
    ) -> None:
        self._doors, self._dead_end, self._hub, self._keep = doors, dead_end, hub, keep
        self._static = static_files()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        transport = request.transport
        if transport is None:
            raise asyncio.CancelledError
        address, port = transport.get_extra_info("sockname")
        # Another name for this address is a web page's attempt to reach us through its own DNS.
        hosts = {f"{name}:{port}" if port != 80 else name for name in (address, "localhost")}
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            return _response(b"Forbidden", status=403)
        if request.method != "GET":
            return _response(b"Method not allowed", status=405)
        match request.path.split("/")[1:]:
            case ["static", name] if name in self._static:
                return _response(*self._static[name])
            case [name, token] if door := self._door(name, token, port):
                return _page(request, door, host)
            case [name, token, "socket"] if door := self._door(name, token, port):
                return await self._socket(request, transport, door) if origin else _response(b"Forbidden", status=403)
        return _html(self._dead_end, host, status=404)

    def _door(self, name: str, token: str, port: int) -> Door | None:
        door = self._doors.get(name)
        if door is None or door.port != port or not token.isascii():
            return None
        return door if secrets.compare_digest(token, door.token) else None

    async def _socket(self, request: web.BaseRequest, transport: asyncio.Transport, door: Door) -> web.StreamResponse:
        # Pings are answered by hand, so that they count against the rate like anything else.
        socket = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_SECONDS, max_msg_size=limits.MESSAGE_BYTES, compress=False, autoping=False
        )
        if not socket.can_prepare(request):
            return _response(b"Bad request", status=400)
        await socket.prepare(request)
        self._keep(transport)
        client = Client(door.screen)
        if door.screen is Screen.PHONE:
            client.device = Visitor(request.cookies.get(_COOKIE) or new_token(), remote_address(transport))
        self._hub.connect(client)
        writing = asyncio.create_task(self._write(socket, client, door))
        try:
            with contextlib.suppress(Malformed, ConnectionError):
                await self._read(socket, client)
        finally:
            writing.cancel()
            self._hub.disconnect(client)
            transport.abort()  # a polite close would wait for a client that may never read
        return socket

    async def _read(self, socket: web.WebSocketResponse, client: Client) -> None:
        allowance = limits.Allowance(*limits.MESSAGES)
        async for message in socket:
            if not allowance.spend():
                return
            if message.type is WSMsgType.TEXT:
                self._hub.receive(client, parse(message.data))
            elif message.type is WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                return

    async def _write(self, socket: web.WebSocketResponse, client: Client, door: Door) -> None:
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"edition": door.edition})
            while await client.stale.wait():
                client.stale.clear()
                if news := self._hub.news(client):
                    await socket.send_str(json.dumps(news, separators=(",", ":")))


def _html(page: str, host: str, status: int = 200) -> web.Response:
    response = _response(page.encode(), "text/html", status)
    response.headers["Content-Security-Policy"] = _POLICY.format(host=host)
    return response


def _page(request: web.BaseRequest, door: Door, host: str) -> web.Response:
    response = _html(door.page, host)
    if door.screen is Screen.PHONE and not request.cookies.get(_COOKIE):
        # Lax, because a strict cookie is left out when a scanner app opens the link, and would then be replaced.
        response.set_cookie(
            _COOKIE, new_token(), path=request.path, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax"
        )
    return response


def _response(body: bytes, kind: str = "text/plain", status: int = 200) -> web.Response:
    response = web.Response(body=body, status=status, content_type=kind, charset="utf-8", headers=_HEADERS)
    response.force_close()  # idle connections would count against the limits
    return response
