"""What an open page needs to get back in after a restart: the ports, the tokens and the seats."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from voice_host.game.pieces import Player, PlayerId
from voice_host.screens.seats import Seat, Visitor

_DOORS = ("join", "table", "card")


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Access:
    port: int | None = None
    card_port: int | None = None
    address: str | None = None  # that phones were given
    tokens: Mapping[str, str] = field(default_factory=lambda: {door: new_token() for door in _DOORS}, repr=False)
    seats: Sequence[Seat] = field(default=(), repr=False)
    secure_port: int | None = None


def write_access(access: Access) -> str:
    """It is stored with the game, so its keys stay as they are."""
    return json.dumps(
        {
            "port": access.port,
            "card_port": access.card_port,
            "secure_port": access.secure_port,
            "address": access.address,
            "tokens": access.tokens,
            "seats": [
                [seat.player.name, seat.device.token, seat.device.address, seat.player.id] for seat in access.seats
            ],
        }
    )


def read_access(text: str | None) -> Access:
    """Without a text that can be read, everything is new."""
    try:
        kept = json.loads(text or "")
        seats = kept["seats"]
        if isinstance(seats, dict):  # format version 2 has no ids
            seats = [[name, *device, 0] for name, device in seats.items()]
        return Access(
            int(kept["port"]),
            int(kept["card_port"]),
            kept["address"],
            {door: str(kept["tokens"][door]) for door in _DOORS},
            [Seat(Visitor(token, address), Player(PlayerId(id), name)) for name, token, address, id in seats],
            int(kept.get("secure_port") or 0) or None,
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return Access()
