"""Which phone belongs to which player, and which newcomers wait for a seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_host.game.pieces import Team
from voice_host.game.teams import MOST_PLAYERS, name_problem, players_of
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


@dataclass
class _Seat:
    device: Visitor
    late: bool = False


@dataclass
class _Newcomer:
    device: Visitor
    wish: Joined
    passed_on: bool = False


class Seats:
    def __init__(self, held: Mapping[str, Visitor]) -> None:
        self._team_of: dict[str, int] = {}
        self._teams: Sequence[Team] = ()
        self._card_in_play = False
        self._taken = {player: _Seat(device) for player, device in held.items()}
        self._newcomers: list[_Newcomer] = []

    def rename(self, renamed: Sequence[tuple[str, str]], teams: Sequence[Team]) -> None:
        players = players_of(teams)
        for old, new in renamed:
            if old in self._taken and old not in players and new in players and new not in self._taken:
                self._taken[new] = self._taken.pop(old)

    def follow(self, teams: Sequence[Team], *, card_in_play: bool, settled: bool) -> None:
        """Until the teams are `settled`, a seat is kept for a player who is not in them: an old game may go on."""
        before, self._card_in_play = self._team_of, card_in_play
        self._team_of = {player: index for index, team in enumerate(teams) for player in team.players}
        self._teams = teams
        if settled:
            self._taken = {player: seat for player, seat in self._taken.items() if player in self._team_of}
        for player, seat in self._taken.items():
            seat.late = card_in_play and (seat.late or before.get(player) != self._team_of.get(player))
        for newcomer in [one for one in self._newcomers if one.wish.player in self._team_of]:
            self._newcomers.remove(newcomer)
            self.take(newcomer.device, newcomer.wish.player)

    def role(self, device: Visitor) -> Role:
        for player, seat in self._seated().items():
            if seat.device.token == device.token:
                return phone(player, late=seat.late)
        return phone(None)

    def offered(self, device: Visitor) -> list[str]:
        if self.role(device).player is not None:
            return []
        return self._held_by(device) or [player for player in self._team_of if player not in self._taken]

    def take(self, device: Visitor, player: str) -> None:
        # Whoever sits down in the middle of a round may be a guesser after a look at the judges' card.
        if player in self.offered(device):
            self.withdraw(device)
            self._taken = {other: seat for other, seat in self._taken.items() if seat.device.token != device.token}
            self._taken[player] = _Seat(device, late=self._card_in_play)

    def free(self, player: str) -> None:
        self._taken.pop(player, None)

    def taken(self) -> list[str]:
        return list(self._seated())

    def held(self) -> dict[str, Visitor]:
        return {player: seat.device for player, seat in self._taken.items()}

    def may_join(self, device: Visitor) -> bool:
        return len(self._team_of) < MOST_PLAYERS and not self._held_by(device)

    def ask_to_join(self, device: Visitor, wish: Joined) -> None:
        self.withdraw(device)
        asked = wish.player.casefold() in {one.wish.player.casefold() for one in self._newcomers}
        has_room = self.may_join(device) and len(self._newcomers) < MOST_PLAYERS
        if has_room and not asked and name_problem(wish.player, self._teams) is None:
            self._newcomers.append(_Newcomer(device, wish))

    def withdraw(self, device: Visitor) -> None:
        self._newcomers = [one for one in self._newcomers if not one.device.shares_a_phone_with(device)]

    def waiting_as(self, device: Visitor) -> str | None:
        return next((one.wish.player for one in self._newcomers if one.device.token == device.token), None)

    def next_newcomer(self) -> Joined | None:
        """Each is given once, and gets the seat when the name turns up in a team."""
        for newcomer in self._newcomers:
            if not newcomer.passed_on:
                newcomer.passed_on = True
                return newcomer.wish
        return None

    def _seated(self) -> dict[str, _Seat]:
        return {player: seat for player, seat in self._taken.items() if player in self._team_of}

    def _held_by(self, device: Visitor) -> list[str]:
        return [player for player, seat in self._seated().items() if seat.device.shares_a_phone_with(device)]
