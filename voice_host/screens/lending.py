"""Seats that lend their microphones: their way over to HTTPS, and their sound, which is passed on and not kept."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from http import HTTPStatus

from voice_host.game.pieces import PlayerId
from voice_host.screens import limits
from voice_host.screens.access import new_token
from voice_host.screens.seats import Visitor

Feed = Callable[[PlayerId, int, bytes, float], None]  # whose, the samples before these, the samples, their arrival

_PACKET_BYTES = 3200  # a tenth of a second
_NUMBER_DIGITS = 12  # two years of samples
_QUIET_SECONDS = 1.5  # without a packet, after which a microphone counts as off


class Lending:
    def __init__(
        self, seat_of: Callable[[Visitor], PlayerId | None], feed: Feed, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._seat_of, self._feed, self._clock = seat_of, feed, clock
        self._tickets: dict[PlayerId, tuple[str, Visitor]] = {}
        self._allowances = defaultdict[PlayerId, limits.Allowance](lambda: limits.Allowance(*limits.SOUND, clock))
        self._heard: dict[PlayerId, float] = {}

    @property
    def players(self) -> frozenset[PlayerId]:
        """Whose sound is coming in."""
        return frozenset(player for player, at in self._heard.items() if self._clock() - at < _QUIET_SECONDS)

    def ticket_for(self, device: Visitor) -> str | None:
        """HTTPS is another origin, where a browser need not send the cookie that holds the seat."""
        if (player := self._seat_of(device)) is None:
            return None
        self._tickets[player] = new_token(), device
        return self._tickets[player][0]

    def redeem(self, ticket: str, address: str | None) -> str | None:
        """The seat's cookie: once, and only for the device that got the ticket."""
        for player, (given, device) in self._tickets.items():
            if (given, device.address) == (ticket, address):
                del self._tickets[player]
                return device.token
        return None

    def take(self, device: Visitor, number: str, pcm: bytes) -> HTTPStatus:
        if (player := self._seat_of(device)) is None:
            return HTTPStatus.FORBIDDEN
        if not all(self._allowances[player].spend() for _ in range(max(1, math.ceil(len(pcm) / _PACKET_BYTES)))):
            return HTTPStatus.TOO_MANY_REQUESTS
        if not (pcm and len(pcm) % 2 == 0 and number.isascii() and number.isdigit() and len(number) <= _NUMBER_DIGITS):
            return HTTPStatus.BAD_REQUEST
        self._heard[player] = self._clock()
        self._feed(player, int(number), pcm, self._heard[player])
        return HTTPStatus.NO_CONTENT
