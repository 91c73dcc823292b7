"""What a client may ask of the server. docs/screens.md states the same figures."""

import time
from collections.abc import Callable

POST_BYTES = 8192
MESSAGES = (60, 200)  # a second, and at once: a pad sends 30 a second, and Wi-Fi delivers them in bursts
ACTIONS = (5, 20)  # of those, the ones that make work for the host or for every screen
SOUND_BYTES = 32_000  # in a POST, which is one second
SOUND = (12, 30)  # from one seat: tenths of a second of sound, a second and at once. A POST counts as at least one
NEW_CONNECTIONS = (30, 120)  # from one address on the network

CONNECTIONS_FROM_ONE_ADDRESS = 16
CONNECTIONS_FROM_THE_NETWORK = 128
CONNECTIONS_FROM_THIS_MACHINE = 96  # counted apart, so that the network cannot lock the card window out
REQUEST_SECONDS = 15.0
SILENCE_SECONDS = 12.0  # between two POSTs of a link; a page sends one about every three
CONFIRM_SECONDS = 3.0  # for a page to say that it shows the card
RELOAD_SECONDS = 4.0  # for a page that hung up to come back, before the host looks for another screen

DRAWING_POINTS = 10_000


class Allowance:
    """A token bucket."""

    def __init__(self, each_second: float, at_once: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._most, self._clock = each_second, at_once, clock
        self._left, self._at = at_once, clock()

    def spend(self) -> bool:
        now = self._clock()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
