"""Keeps every connected screen up to date, and passes on what its role allows it to do. Runs on the server's thread."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from voice_host.game.own_cards import card_problem
from voice_host.game.pieces import PlayerId
from voice_host.game.teams import players_of
from voice_host.messages.events import CardShown, CardWritten, Joined, PawnsPlaced, Post, SetUp, Tapped
from voice_host.messages.scene import Scene
from voice_host.screens import limits
from voice_host.screens.drawing import Drawing
from voice_host.screens.messages import Erase, Free, Ink, Message, Shown, Sit, Withdraw
from voice_host.screens.pad import Seen
from voice_host.screens.presence import Presence
from voice_host.screens.seats import Seat, Seats, Visitor
from voice_host.screens.view import Role, Screen, View, buttons, card_in_play, may_draw, view

_SAME_MOMENT = 0.1  # seconds; the end of the sand is worked out anew for every scene


@dataclass(eq=False)
class Client:
    """It has no queue. It is sent the difference from what it has, so a slow one skips states and costs nothing."""

    screen: Screen
    device: Visitor | None = None
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    has: View = field(default_factory=dict)
    ink: Seen = field(default_factory=Seen)
    edition: int = -1
    pulse_due: bool = False
    level: float | None = None
    confirmed: int | None = None  # the viewing that it last said it shows
    owes_since: float | None = None  # that word on a later one
    receipt: View | None = None  # for the last card that was typed on it
    actions: limits.Allowance = field(default_factory=lambda: limits.Allowance(*limits.ACTIONS))


class Hub:
    def __init__(self, post: Post, seats: Sequence[Seat], keep_seats: Callable[[Sequence[Seat]], None]) -> None:
        self._post, self._keep_seats = post, keep_seats
        self._scene: Scene | None = None
        self._edition = 0  # of the scene and the seats
        self._clients: set[Client] = set()
        self._seats, self._kept = Seats(seats), list(seats)
        self._presence = Presence(post)
        self._drawing = Drawing(post)
        self._level = 0.0
        self._lending: frozenset[PlayerId] = frozenset()
        self._leaving = False

    def show(self, scene: Scene) -> None:
        self._scene = scene
        card = scene.turn.serial if scene.turn and card_in_play(scene) else None
        self._seats.follow(scene.party, card, scene.answered)
        self._drawing.follow(scene)
        self._changed()

    def connect(self, client: Client) -> None:
        self._clients.add(client)
        self._changed()

    def disconnect(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self._changed()

    def hear(self, level: float) -> None:
        if level != self._level:
            self._level = level
            for client in self._clients:
                if client.screen is not Screen.PHONE:
                    client.stale.set()

    def show_lending(self, players: frozenset[PlayerId]) -> None:
        if players != self._lending:
            self._lending = players
            self._changed()

    def seat_of(self, device: Visitor) -> PlayerId | None:
        return self._seats.role(device).player

    def pulse(self) -> None:
        """A page must notice a dead link, to hide its card. Its answers show that it is still there."""
        self._drawing.hand_over()
        for client in self._clients:
            client.pulse_due = True
            client.stale.set()

    def check_presence(self) -> None:
        now = time.monotonic()
        silent = {one for one in self._clients if now - (one.owes_since or now) > limits.CONFIRM_SECONDS}
        self._presence.note({*map(self._role, self._clients - silent)}, {*map(self._role, silent)}, now)

    def say_goodbye(self) -> None:
        self._leaving = True
        self._wake()

    @property
    def deserted(self) -> bool:
        return not self._clients

    def receive(self, client: Client, message: Message) -> None:
        scene, role = self._scene, self._role(client)
        if scene is None or not (isinstance(message, Ink | Shown) or client.actions.spend()):
            return
        shared = role.screen is not Screen.PHONE
        match message:
            case Tapped(command, value, step) if step == scene.step:
                if any((button.command, button.value) == (command, value) for button in buttons(scene, role)):
                    self._post(message)
            case SetUp(choices=choices) if choices and not set(choices.themes) <= dict(scene.themes).keys():
                pass
            case SetUp() | PawnsPlaced() if shared and scene.changeable:
                self._post(message)
            case CardWritten() if not scene.leaving:
                self._take_card(scene, client, message)
            case Shown(viewing, withheld):
                client.owes_since = None
                self.check_presence()
                if not withheld and viewing == client.has.get("viewing") != client.confirmed:
                    client.confirmed = viewing
                    self._post(CardShown(viewing, role.player))
            case Sit() | Joined() | Withdraw() if client.device is not None:
                self._seat(client.device, message)
            case Free(player) if shared:
                self._seats.free(player)
                self._changed()
            case Ink():
                self._drawing.add(role, message)
                self._wake()
            case Erase(everything) if may_draw(scene, role):
                (self._drawing.pad.clear if everything else self._drawing.pad.undo)()
                self._wake()

    def news(self, client: Client) -> dict[str, Any] | None:
        """What the client lacks, which it is then taken to have.

        Nothing is sent for a change that a role may not see. The mere arrival of a message when a forbidden word is
        noted would tell the guessers that they had just said a part of the phrase.
        """
        news: dict[str, Any] = {}
        if self._scene is not None and client.edition != self._edition:
            client.edition = self._edition
            fresh = view(self._scene, self._role(client)) | {"seats": self._seating(client), "receipt": client.receipt}
            changes = {
                key: new for key, new in fresh.items() if key not in client.has or _differs(client.has[key], new)
            }
            if changes:
                client.has |= changes
                news["view"] = changes
            if changes.get("viewing"):
                client.confirmed, client.owes_since = None, client.owes_since or time.monotonic()
        if client.ink != (pad := self._drawing.pad).seen:
            news["ink"], client.ink = pad.since(client.ink), pad.seen
        if self._leaving:
            news["goodbye"] = True
        if client.screen is not Screen.PHONE and client.level != self._level:
            news["level"] = client.level = self._level
        if not news and not client.pulse_due:
            return None
        client.pulse_due = False
        return news | {"now": round(time.monotonic(), 3)}

    def _role(self, client: Client) -> Role:
        return Role(client.screen) if client.device is None else self._seats.role(client.device)

    def _take_card(self, scene: Scene, client: Client, card: CardWritten) -> None:
        """A refusal is for its writer's screen alone. A phone with a seat writes only in its own name."""
        if not (problem := card_problem(card.text, scene.own_cards)):
            named = card.author if any(player.id == card.author for player in players_of(scene.party)) else None
            self._post(replace(card, author=self._role(client).player or named))
        client.receipt = {"number": client.receipt["number"] + 1 if client.receipt else 1, "problem": problem}
        client.edition = -1
        client.stale.set()

    def _seating(self, client: Client) -> dict[str, Any]:
        seats = self._seats
        if (device := client.device) is not None:
            return {
                "offered": seats.offered(device),
                "may_join": seats.may_join(device),
                "waiting": seats.waiting_as(device),
                "refusal": seats.refusal(device),
            }
        present = {self._role(other).player for other in self._clients}
        return {
            "taken": seats.taken(),
            "present": [player for player in seats.taken() if player in present],
            "lending": [player for player in seats.taken() if player in self._lending],
        }

    def _seat(self, device: Visitor, message: Sit | Joined | Withdraw) -> None:
        match message:
            case Sit(player):
                self._seats.take(device, player)
            case Joined():
                self._seats.ask_to_join(device, message)
            case Withdraw():
                self._seats.withdraw(device)
        self._changed()

    def _changed(self) -> None:
        self._edition += 1
        self._wake()
        self.check_presence()
        if self._scene and self._scene.admitting and (wish := self._seats.next_newcomer()):
            self._post(wish)
        if (held := self._seats.held()) != self._kept:
            self._kept = held
            self._keep_seats(held)

    def _wake(self) -> None:
        for client in self._clients:
            client.stale.set()


def _differs(old: Any, new: Any) -> bool:
    match old, new:
        case {"ends": one}, {"ends": other}:
            return bool(abs(one - other) > _SAME_MOMENT)
    return bool(old != new)
