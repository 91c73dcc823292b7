"""Which phone belongs to which player."""

from collections.abc import Collection
from dataclasses import dataclass

from voice_host.screens.view import Role, phone


@dataclass(frozen=True)
class Device:
    """`token` is the browser's cookie. `address` is None on the host's own machine, where many browsers are normal."""

    token: str
    address: str | None


@dataclass
class _Seat:
    device: Device
    late: bool


class Seats:
    def __init__(self) -> None:
        self._players: Collection[str] = ()
        self._card_in_play = False
        self._taken: dict[str, _Seat] = {}

    def follow(self, players: Collection[str], *, card_in_play: bool) -> None:
        self._players, self._card_in_play = players, card_in_play
        self._taken = {player: seat for player, seat in self._taken.items() if player in players}
        if not card_in_play:
            for seat in self._taken.values():
                seat.late = False

    def role(self, device: Device) -> Role:
        for player, seat in self._taken.items():
            if seat.device.token == device.token:
                return phone(player, late=seat.late)
        return phone(None)

    def offered(self, device: Device) -> list[str]:
        """A private tab has no cookie but the same address, so it is offered only the seat that its phone holds."""
        if self.role(device).player is not None:
            return []
        held = [player for player, seat in self._taken.items() if seat.device.address == device.address]
        if held and device.address is not None:
            return held
        return [player for player in self._players if player not in self._taken]

    def take(self, device: Device, player: str) -> None:
        # Whoever sits down in the middle of a round may be a guesser after a look at the judges' card.
        if player in self.offered(device):
            self._taken[player] = _Seat(device, late=self._card_in_play)

    def free(self, player: str) -> None:
        self._taken.pop(player, None)

    def taken(self) -> list[str]:
        return list(self._taken)
