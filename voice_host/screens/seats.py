"""Which phone belongs to which player, and which newcomers wait for a seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from voice_host.game.pieces import Player, PlayerId, TeamId, Teams
from voice_host.game.teams import MOST_PLAYERS, is_class, name_key, name_problem, players_of
from voice_host.messages.events import Joined
from voice_host.screens.view import Role, phone


@dataclass(frozen=True)
class Visitor:
    """`token` is the browser's cookie. `address` is None on the host's own machine, where many browsers are normal."""

    token: str
    address: str | None

    def shares_a_phone_with(self, other: "Visitor") -> bool:
        """A private tab has no cookie, but the same address."""
        return self.token == other.token or (self.address is not None and self.address == other.address)


@dataclass(frozen=True)
class Seat:
    """It outlasts its player's leaving, which may be undone. Somebody who comes under that name gets it then."""

    device: Visitor
    player: Player
    late: bool = False


class Turned(StrEnum):
    """Why a newcomer was turned away, as the key of what their phone says."""

    NAME_TAKEN = "join_name_taken"
    FULL = "join_full"
    BY_THE_HOST = "join_refused"


@dataclass
class _Newcomer:
    device: Visitor
    wish: Joined
    refusal: Turned | None = None


class Seats:
    def __init__(self, held: Sequence[Seat]) -> None:
        self._teams: Teams = ()
        self._present: dict[PlayerId, Player] = {}
        self._card: int | None = None
        self._seats = list(held)
        self._newcomers: list[_Newcomer] = []
        self._tickets = 0

    def follow(self, teams: Teams, card: int | None, answered: int) -> None:
        """`card` is the serial of the one in play, and `answered` the last ticket that the host has dealt with."""
        before, same_card = self._teams, card is not None and card == self._card
        self._teams, self._card = teams, card
        present = self._present = {player.id: player for player in players_of(teams)}
        for newcomer in self._waiting():
            wanted = name_key(newcomer.wish.player)
            if player := next((one for one in present.values() if name_key(one.name) == wanted), None):
                self._newcomers.remove(newcomer)
                self.take(newcomer.device, player.id)
            elif 0 < newcomer.wish.ticket <= answered:
                newcomer.refusal = self._obstacle(newcomer.wish.player, ()) or Turned.BY_THE_HOST
        free = {player.name: player for player in present.values() if player.id not in self.taken()}
        for place, seat in enumerate(self._seats):
            player = present.get(seat.player.id) or free.pop(seat.player.name, seat.player)
            moved = _team_of(before, player.id) != _team_of(teams, player.id)
            self._seats[place] = Seat(seat.device, player, late=same_card and (seat.late or moved))

    def role(self, device: Visitor) -> Role:
        seat = next((seat for seat in self._seated() if seat.device.token == device.token), None)
        return phone(seat.player.id, late=seat.late) if seat else phone(None)

    def offered(self, device: Visitor) -> list[PlayerId]:
        if self.role(device).player is not None:
            return []
        return self._held_by(device) or [player for player in self._present if player not in self.taken()]

    def take(self, device: Visitor, player: PlayerId) -> None:
        # Whoever sits down in the middle of a round may be a guesser after a look at the judges' card.
        if player in self.offered(device):
            self.withdraw(device)
            self._seats = [
                seat for seat in self._seats if seat.device.token != device.token and seat.player.id != player
            ]
            self._seats.append(Seat(device, self._present[player], late=self._card is not None))

    def free(self, player: PlayerId) -> None:
        self._seats = [seat for seat in self._seats if seat.player.id != player]

    def taken(self) -> list[PlayerId]:
        return [seat.player.id for seat in self._seated()]

    def held(self) -> list[Seat]:
        return [replace(seat, late=False) for seat in self._seats]

    def may_join(self, device: Visitor) -> bool:
        return len(players_of(self._teams)) < MOST_PLAYERS and not is_class(self._teams) and not self._held_by(device)

    def ask_to_join(self, device: Visitor, wish: Joined) -> None:
        self.withdraw(device)
        if not self._held_by(device):
            refusal = self._obstacle(wish.player, [one.wish.player for one in self._waiting()])
            forgotten = [one for one in self._newcomers if one.refusal][:-MOST_PLAYERS]
            self._newcomers = [one for one in self._newcomers if one not in forgotten]
            self._newcomers.append(_Newcomer(device, wish, refusal))

    def withdraw(self, device: Visitor) -> None:
        self._newcomers = [one for one in self._newcomers if not one.device.shares_a_phone_with(device)]

    def waiting_as(self, device: Visitor) -> str | None:
        return next((one.wish.player for one in self._waiting() if one.device.token == device.token), None)

    def refusal(self, device: Visitor) -> Turned | None:
        return next((one.refusal for one in self._newcomers if one.device.token == device.token), None)

    def next_newcomer(self) -> Joined | None:
        """One at a time, since the host may have a question about each. They sit when their name turns up."""
        first = next(iter(self._waiting()), None)
        if first is None or first.wish.ticket:
            return None
        self._tickets += 1
        first.wish = replace(first.wish, ticket=self._tickets)
        return first.wish

    def _waiting(self) -> list[_Newcomer]:
        return [one for one in self._newcomers if not one.refusal]

    def _obstacle(self, name: str, ahead: Sequence[str]) -> Turned | None:
        if len(players_of(self._teams)) + len(ahead) >= MOST_PLAYERS:
            return Turned.FULL
        return Turned.NAME_TAKEN if name_problem(name, self._teams) or name_key(name) in map(name_key, ahead) else None

    def _seated(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.player.id in self._present]

    def _held_by(self, device: Visitor) -> list[PlayerId]:
        return [seat.player.id for seat in self._seated() if seat.device.shares_a_phone_with(device)]


def _team_of(teams: Teams, player: PlayerId) -> TeamId | None:
    return next((team.id for team in teams if player in team.ids), None)
