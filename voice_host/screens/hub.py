"""Keeps every connected screen up to date, and passes on what its role allows it to do. Runs on the server's thread."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from voice_host.events import Drawn, PhonesChanged, Post, SetUp, Tapped
from voice_host.game.pieces import State
from voice_host.scene import Scene
from voice_host.screens import limits
from voice_host.screens.messages import Erase, Free, Message, Sit
from voice_host.screens.pad import Ink, Pad, Seen
from voice_host.screens.seats import Device, Seats
from voice_host.screens.view import BETWEEN_CARDS, Role, Screen, View, buttons, may_draw, view

_SAME_MOMENT = 0.1  # seconds; the end of the sand is worked out anew for every scene


@dataclass(eq=False)
class Client:
    """It has no queue. It is sent the difference from what it has, so a slow one skips states and costs nothing."""

    screen: Screen
    device: Device | None = None
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    has: View = field(default_factory=dict)
    ink: Seen = field(default_factory=Seen)
    edition: int = -1
    pulse_due: bool = False
    level: float | None = None
    actions: limits.Allowance = field(default_factory=lambda: limits.Allowance(*limits.ACTIONS))


class Hub:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._scene: Scene | None = None
        self._edition = 0  # of the scene and the seats
        self._clients: set[Client] = set()
        self._seats = Seats()
        self._phones: frozenset[str] = frozenset()
        self._pad = Pad()
        self._pad_serial: int | None = None
        self._pad_posted = self._pad.seen
        self._level = 0.0

    def show(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        players = [player for team in scene.teams for player in team.players]
        self._seats.follow(players, card_in_play=scene.state not in BETWEEN_CARDS)
        self._keep_pad(before, scene)
        self._changed()

    def connect(self, client: Client) -> None:
        self._clients.add(client)
        self._changed()

    def disconnect(self, client: Client) -> None:
        self._clients.discard(client)
        self._changed()

    def hear(self, level: float) -> None:
        if level != self._level:
            self._level = level
            for client in self._clients:
                if client.screen is not Screen.PHONE:
                    client.stale.set()

    def pulse(self) -> None:
        """A page cannot see pings, and must notice a dead link to hide its card."""
        for client in self._clients:
            client.pulse_due = True
            client.stale.set()

    def receive(self, client: Client, message: Message) -> None:
        scene, role = self._scene, self._role(client)
        if scene is None or not (isinstance(message, Ink) or client.actions.spend()):
            return
        shared = role.screen is not Screen.PHONE
        match message:
            case Tapped(command, value, step) if step == scene.step:
                if any((button.command, button.value) == (command, value) for button in buttons(scene, role)):
                    self._post(message)
            case SetUp() if shared and scene.state is State.SETUP:
                self._post(message)
            case Sit(player) if client.device is not None:
                self._seats.take(client.device, player)
                self._changed()
            case Free(player) if shared:
                self._seats.free(player)
                self._changed()
            case Ink() | Erase() if may_draw(scene, role):
                self._draw(message)

    def news(self, client: Client) -> dict[str, Any] | None:
        """What the client lacks, which it is then taken to have.

        Nothing is sent for a change that a role may not see. The mere arrival of a message when a forbidden word is
        noted would tell the guessers that they had just said a part of the phrase.
        """
        news: dict[str, Any] = {}
        if self._scene is not None and client.edition != self._edition:
            client.edition = self._edition
            fresh = view(self._scene, self._role(client)) | {"seats": self._seating(client)}
            changes = {
                key: new for key, new in fresh.items() if key not in client.has or _differs(client.has[key], new)
            }
            if changes:
                client.has |= changes
                news["view"] = changes
        if client.ink != self._pad.seen:
            news["ink"], client.ink = self._pad.since(client.ink), self._pad.seen
        if client.screen is not Screen.PHONE and client.level != self._level:
            news["level"] = client.level = self._level
        if not news and not client.pulse_due:
            return None
        client.pulse_due = False
        return news | {"now": round(time.monotonic(), 3)}

    def _role(self, client: Client) -> Role:
        return Role(client.screen) if client.device is None else self._seats.role(client.device)

    def _seating(self, client: Client) -> dict[str, list[str]]:
        if client.device is not None:
            return {"offered": self._seats.offered(client.device)}
        present = {self._role(other).player for other in self._clients}
        taken = self._seats.taken()
        return {"taken": taken, "present": [player for player in taken if player in present]}

    def _changed(self) -> None:
        self._edition += 1
        self._wake()
        # A late phone shows no card, so the host must not count on it in place of the card window.
        roles = map(self._role, self._clients)
        phones = frozenset(role.player for role in roles if role.player is not None and not role.late)
        if phones != self._phones:
            self._phones = phones
            self._post(PhonesChanged(phones))

    def _wake(self) -> None:
        for client in self._clients:
            client.stale.set()

    def _draw(self, message: Ink | Erase) -> None:
        if isinstance(message, Ink):
            self._pad.add(message)
        elif message.everything:
            self._pad.clear()
        else:
            self._pad.undo()
        self._wake()

    def _keep_pad(self, before: Scene | None, scene: Scene) -> None:
        if scene.state is not State.PERFORMING and self._pad_serial is not None and self._pad.seen != self._pad_posted:
            self._pad_posted = self._pad.seen
            self._post(Drawn(self._pad_serial, self._pad.as_json()))
        if scene.turn is None or scene.state in BETWEEN_CARDS or scene.state is State.PAUSED:
            return
        # The sheet outlasts the ruling, for an undo. Serials begin again with each game, so they alone do not tell.
        drew_a_card = before is not None and before.state in BETWEEN_CARDS and scene.state is not State.CONFIRMING
        if drew_a_card or scene.turn.serial != self._pad_serial:
            self._pad.new_sheet()
            self._pad_serial, self._pad_posted = scene.turn.serial, self._pad.seen


def _differs(old: Any, new: Any) -> bool:
    match old, new:
        case {"ends": one}, {"ends": other}:
            return bool(abs(one - other) > _SAME_MOMENT)
    return bool(old != new)
