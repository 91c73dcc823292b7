"""The screens as the host sees them: addresses to hand out, and a place to show scenes."""

import asyncio
import contextlib
import itertools
import logging
import socket
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from voice_host.messages.events import AccessChanged, AddressMoved, Post
from voice_host.messages.scene import Scene
from voice_host.screens import address
from voice_host.screens.access import read_access, write_access
from voice_host.screens.certificates import Certificates
from voice_host.screens.gate import Gate, listen, listen_again
from voice_host.screens.hub import Hub
from voice_host.screens.lending import Feed, Lending
from voice_host.screens.pages import dead_end, page
from voice_host.screens.seats import Seat
from voice_host.screens.site import SECURE_DOOR, Door, Site
from voice_host.screens.view import Screen

_TICK_SECONDS = 0.1
_TICKS_TO_A_PULSE = 15
_GOODBYE_SECONDS = 0.5

# aiohttp logs a traceback for every malformed request. Unless logging is set up, those stay off the players' terminal.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Screens:
    """Binds at once, or raises BadInput, and serves from its own thread. It calls `post`, `level` and `feed` there.

    `access` is that of an earlier `AccessChanged`. With it, the pages and seats of that start work again.
    `feed` takes the sound of lent microphones, and `certificates` is the folder for those of their page.
    """

    def __init__(
        self,
        language_code: str,
        strings: Mapping[str, Any],
        post: Post,
        level: Callable[[], float],
        *,
        phones: bool,
        port: int | None,
        access: str | None = None,
        feed: Feed = lambda player, number, pcm, at: None,
        certificates: Path | None = None,
    ) -> None:
        before = read_access(access)
        reach = "0.0.0.0" if phones else address.LOOPBACK
        shared = listen(reach, port) if port else listen_again(reach, before.port)
        # With a socket of its own, the card window is out of the network's reach whatever a request claims.
        private = listen_again(address.LOOPBACK, before.card_port) if phones else shared
        secure = listen_again(reach, port + 1 if port else before.secure_port) if phones else None
        self.network_address = address.network_address(address.interfaces()) if phones else None
        ports = {"port": shared.getsockname()[1], "card_port": private.getsockname()[1]}
        now = replace(before, address=self.network_address or before.address, **ports)
        now = replace(now, secure_port=secure.getsockname()[1]) if secure else now
        kept = before.address in (None, now.address) and before.secure_port in (None, now.secure_port)
        moved = access is not None and not (kept and before.port == now.port)
        self.urls: dict[str, str] = {}
        self._doors: dict[str, Door] = {}
        self._dead_end = dead_end(language_code, strings)

        def open_door(name: str, screen: Screen, host: str, listener: socket.socket, **settings: Any) -> None:
            text, edition = page(screen, language_code, {"strings": strings, **settings})
            door = self._doors[name] = Door(screen, now.tokens[name], listener.getsockname()[1], text, edition)
            self.urls[name] = f"http://{host}:{door.port}/{name}/{door.token}"

        def keep(seats: Sequence[Seat]) -> None:
            post(AccessChanged(write_access(replace(now, seats=seats)), phones))

        join = None
        if secure:
            open_door("join", Screen.PHONE, self.network_address or address.LOOPBACK, shared)
            self._doors[SECURE_DOOR] = replace(self._doors["join"], port=secure.getsockname()[1])
            url, reachable = self.urls["join"], self.network_address is not None
            join = {"url": url, "qr": address.qr_outline(url), "reachable": reachable, "moved": moved}
        open_door("table", Screen.TABLE, address.LOOPBACK, shared, join=join)
        open_door("card", Screen.CARD, address.LOOPBACK, private, join=join, table=self.urls["table"])
        keep(now.seats)
        if moved:
            post(AddressMoved(phones))

        self._level = level
        self._closing = threading.Event()
        self._stop = asyncio.Event()
        self._hub = Hub(lambda event: None if self._closing.is_set() else post(event), now.seats, keep)
        self._lending, self._certificates = Lending(self._hub.seat_of, feed), Certificates(certificates)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, args=({shared, private}, secure), name="screens", daemon=True)
        self._thread.start()

    def show(self, scene: Scene) -> None:
        """Never blocks."""
        self._soon(lambda: self._hub.show(scene))

    def close(self) -> None:
        """Says goodbye, and drops whoever has not hung up a moment later."""
        self._closing.set()
        self._soon(self._stop.set)
        self._thread.join(timeout=1 + _GOODBYE_SECONDS)

    def _soon(self, action: Callable[[], None]) -> None:
        with contextlib.suppress(RuntimeError):  # closed already
            self._loop.call_soon_threadsafe(action)

    def _run(self, plain: set[socket.socket], secure: socket.socket | None) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(plain, secure))

    async def _serve(self, plain: set[socket.socket], secure: socket.socket | None) -> None:
        gate = Gate(lambda: http(), self._certificates.context_for)
        site = Site(self._doors, self._dead_end, self._hub, gate, self._lending)
        http: web.Server = web.Server(
            site.handle,
            handler_cancellation=True,  # which is how a stream learns that its page has gone
            auto_decompress=False,
            logger=_log,
            access_log=None,
            lingering_time=0,
        )
        servers = [
            await self._loop.create_server(partial(gate.protocol, secure=listener is secure), sock=listener)
            for listener in (*plain, secure)
            if listener
        ]
        ticking = asyncio.create_task(self._tick())
        await self._stop.wait()
        ticking.cancel()
        for server in servers:
            server.close()
        self._hub.say_goodbye()
        deadline = self._loop.time() + _GOODBYE_SECONDS
        while not self._hub.deserted and self._loop.time() < deadline:
            await asyncio.sleep(0.01)
        gate.close()
        await asyncio.sleep(0)  # the sockets close on the loop's next turn

    async def _tick(self) -> None:
        for tick in itertools.count():
            await asyncio.sleep(_TICK_SECONDS)
            self._hub.hear(round(float(self._level()), 1))
            self._hub.check_presence()
            self._hub.show_lending(self._lending.players)
            if tick % _TICKS_TO_A_PULSE == 0:
                self._hub.pulse()
