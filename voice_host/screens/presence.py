"""Tells the host which phones, and whether a card window, it can count on to show a card."""

from collections.abc import Collection

from voice_host.game.pieces import PlayerId
from voice_host.messages.events import PhonesChanged, Post, WindowChanged
from voice_host.screens import limits
from voice_host.screens.view import CARD_WINDOW, Role


class Presence:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._last_seen: dict[Role, float] = {}
        self._phones: frozenset[PlayerId] = frozenset()
        self._window = False

    def note(self, answering: Collection[Role], silent: Collection[Role], now: float) -> None:
        """A page that hangs up still counts for as long as a reload takes. A silent one has had its time."""
        self._last_seen = {
            role: at for role, at in self._last_seen.items() if now - at < limits.RELOAD_SECONDS and role not in silent
        } | dict.fromkeys(answering, now)
        # A late phone shows no card, so the host must not count on it in place of the card window.
        phones = frozenset(role.player for role in self._last_seen if role.player is not None and not role.late)
        if phones != self._phones:
            self._phones = phones
            self._post(PhonesChanged(phones))
        if (CARD_WINDOW in self._last_seen) != self._window:
            self._window = not self._window
            self._post(WindowChanged(self._window))
