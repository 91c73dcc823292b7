"""The listening sockets, and the limits on connections, which apply before a byte of HTTP or TLS is read."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from typing import cast
from weakref import WeakKeyDictionary

from voice_host.screens import limits
from voice_host.screens.address import LOOPBACK
from voice_host.system.errors import BadInput

_ADDRESSES_REMEMBERED = 1024


def listen(address: str, port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise BadInput(f"There is no port {port}. Give --port a number from 1 to 65535, or leave it out.")
    try:
        return socket.create_server((address, port or 0))
    except OSError as error:
        if port and error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Give another with --port, or leave it out.") from None
        if port and error.errno == errno.EACCES:
            raise BadInput(f"Port {port} is not allowed. Give one above 1023 with --port, or leave it out.") from None
        raise BadInput(f"The screens cannot listen on {address}, port {port or 'any'}: {error.strerror}.") from None


def listen_again(address: str, port: int | None) -> socket.socket:
    """On the port of an earlier start, or else on any."""
    try:
        return listen(address, port)
    except BadInput:
        return listen(address, None)


def remote_address(transport: asyncio.BaseTransport) -> str | None:
    """None for a connection from this machine."""
    peer = (transport.get_extra_info("peername") or ("unknown",))[0]
    return None if peer in (LOOPBACK, transport.get_extra_info("sockname")[0]) else str(peer)


class Gate:
    """`context_for` gives the TLS context for one of this machine's addresses. It may block."""

    def __init__(self, serve: Callable[[], asyncio.Protocol], context_for: Callable[[str], ssl.SSLContext]) -> None:
        self._serve, self._context_for = serve, context_for
        self._handshakes: set[asyncio.Task[None]] = set()
        self._carriers = WeakKeyDictionary[asyncio.Transport, asyncio.Transport]()  # of those with TLS
        self._open: dict[asyncio.Transport, str | None] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        self._arrivals: dict[str, limits.Allowance] = {}

    def protocol(self, *, secure: bool) -> asyncio.Protocol:
        return _Arrival(lambda transport: self._admit(transport, secure))

    def allow(self, transport: asyncio.Transport, seconds: float) -> None:
        """Every connection has a deadline. This puts a new one in its place."""
        transport = self._carriers.get(transport, transport)
        if earlier := self._deadlines.get(transport):
            earlier.cancel()
        self._deadlines[transport] = asyncio.get_running_loop().call_later(seconds, self._expire, transport)

    def close(self) -> None:
        for transport in self._open:
            transport.abort()

    def _admit(self, transport: asyncio.Transport, secure: bool) -> None:
        self._open = {other: address for other, address in self._open.items() if not other.is_closing()}
        address = remote_address(transport)
        if not self._has_room(address):
            transport.abort()
            return
        self._open[transport] = address
        self.allow(transport, limits.REQUEST_SECONDS)
        if secure:
            self._handshakes.add(handshake := asyncio.create_task(self._shake_hands(transport)))
            handshake.add_done_callback(self._handshakes.remove)
        else:
            self._hand_over(transport)

    async def _shake_hands(self, carrier: asyncio.Transport) -> None:
        carrier.pause_reading()
        early = _EarlyData()
        try:
            context = await asyncio.to_thread(self._context_for, carrier.get_extra_info("sockname")[0])
            if carrier.is_closing():
                return
            transport = await asyncio.get_running_loop().start_tls(carrier, early, context, server_side=True)
        except OSError:  # as when a browser hangs up to show its warning
            transport = None
        if transport is None or carrier.is_closing():
            carrier.abort()
            return
        self._carriers[transport] = carrier
        self._hand_over(transport).data_received(early.data)

    def _hand_over(self, transport: asyncio.Transport) -> asyncio.Protocol:
        protocol = self._serve()
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        return protocol

    def _has_room(self, address: str | None) -> bool:
        addresses = list(self._open.values())
        if address is None:
            return addresses.count(None) < limits.CONNECTIONS_FROM_THIS_MACHINE
        if len(self._arrivals) > _ADDRESSES_REMEMBERED:
            self._arrivals.clear()
        return (
            self._arrivals.setdefault(address, limits.Allowance(*limits.NEW_CONNECTIONS)).spend()
            and addresses.count(address) < limits.CONNECTIONS_FROM_ONE_ADDRESS
            and len(addresses) - addresses.count(None) < limits.CONNECTIONS_FROM_THE_NETWORK
        )

    def _expire(self, transport: asyncio.Transport) -> None:
        del self._deadlines[transport]
        if not transport.is_closing() or transport.get_write_buffer_size():
            transport.abort()


class _EarlyData(asyncio.Protocol):
    """Holds a request that came with the end of the handshake, before `start_tls` returned."""

    data = b""

    def data_received(self, data: bytes) -> None:
        self.data += data


class _Arrival(asyncio.Protocol):
    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast(asyncio.Transport, transport))
