"""A page's link to the hub: one stream of server-sent events down, and numbered POSTs up."""

import asyncio
import json
from typing import Any

from aiohttp import web

from voice_host.screens import limits
from voice_host.screens.hub import Client, Hub
from voice_host.screens.messages import Malformed, parse


class Link:
    """It counts as a screen, and is told of the game, from its first POST on: only a POST shows the page's origin."""

    def __init__(self, hub: Hub, client: Client, stream: asyncio.Transport) -> None:
        self._hub, self._client, self.stream = hub, client, stream
        self._allowance = limits.Allowance(*limits.MESSAGES)
        self._posts = 0

    async def tell(self, response: web.StreamResponse, greeting: dict[str, str]) -> None:
        """Until the stream's connection ends, which cancels this."""
        try:
            await response.write(_event(greeting))
            while await self._client.stale.wait():
                self._client.stale.clear()
                if news := self._hub.news(self._client):
                    await response.write(_event(news))
        finally:
            self._hub.disconnect(self._client)

    def take(self, number: str, body: bytes) -> bool:
        """One message a line, or none as a sign of life. False if the page broke a rule, and the link must end."""
        lines = body.splitlines()
        if self.stream.is_closing() or not all(self._allowance.spend() for _ in lines or [b""]):
            return False
        if number != str(self._posts + 1):
            return self._posts > 0 and number == str(self._posts)  # a browser sends again when its connection broke
        try:
            messages = [parse(line) for line in lines]
        except Malformed:
            return False
        self._posts += 1
        if self._posts == 1:
            self._hub.connect(self._client)
        for message in messages:
            self._hub.receive(self._client, message)
        return True


def _event(news: dict[str, Any]) -> bytes:
    return f"data: {json.dumps(news, separators=(',', ':'))}\n\n".encode()
