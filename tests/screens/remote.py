"""A screen without a browser: the page's link, and a record of all that came over it."""

import asyncio
import contextlib
import functools
import json
import re
import time

import aiohttp

PATIENCE = 20
ALIVE_SECONDS = 2.5
TENTH = bytes(range(200)) * 16  # of a second of sound


def on_loopback(url):
    """The join address names the machine's network interface, but tests stay on loopback."""
    return re.sub(r"//[^:/]+", "//127.0.0.1", url)


def origin_of(url):
    return "/".join(url.split("/")[:3])


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


async def next_event(stream):
    line = await stream.content.readline()
    await stream.content.readline()
    return line and json.loads(line.removeprefix(b"data: "))


async def ticket(room, session):
    async with session.get(f"{room.urls['join']}/lend", allow_redirects=False) as answer:
        return answer.headers["Location"]


async def cross(session, url):
    async with session.get(url, ssl=False) as page:
        page.raise_for_status()
        return str(page.url)


async def send(session, page, number=0, pcm=TENTH, origin=True):
    headers = {"Origin": origin_of(page)} if origin is True else {"Origin": origin} if origin else {}
    async with session.post(f"{page}/sound/{number}", data=pcm, headers=headers, ssl=False) as answer:
        return answer.status


class Remote:
    def __init__(self, session, url, stream, key):
        self.session, self.stream, self.address = session, stream, f"{url}/link/{key}"
        self.posts, self._turn, self._posted_at = 0, asyncio.Lock(), 0
        self.view, self.pieces, self.messages = {}, [], []
        self.sheet, self.confirms = None, True
        self.on_news = lambda news: None
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        with contextlib.suppress(aiohttp.ClientError):
            await self._follow()

    async def _follow(self):
        while news := await next_event(self.stream):
            self.messages.append(news)
            self.view |= news.get("view", {})
            if ink := news.get("ink"):
                self.pieces = ([] if ink["whole"] else self.pieces) + ink["pieces"]
                self.sheet = ink.get("sheet", self.sheet)
            self.on_news(news)
            if self.confirms and (viewing := news.get("view", {}).get("viewing")):
                await self.send("shown", viewing=viewing)
            if news.get("goodbye"):
                self.stream.close()
            elif time.monotonic() - self._posted_at > ALIVE_SECONDS:
                await self.post("")

    async def post(self, body):
        async with self._turn:
            self.posts, self._posted_at = self.posts + 1, time.monotonic()
            return await self.post_as(self.posts, body)

    async def post_as(self, number, body, **headers):
        headers = {name: value for name, value in ({"Origin": origin_of(self.address)} | headers).items() if value}
        async with self.session.post(f"{self.address}/{number}", data=body, headers=headers) as answer:
            return answer.status

    async def send(self, kind, **fields):
        await self.post(json.dumps({"type": kind, **fields}))

    async def tap(self, command, value=None):
        await self.send("tap", command=command, value=value, step=self.view["step"])

    async def draw(self, stroke, points, offset=0, pen=1):
        await self.send("ink", sheet=self.sheet, pieces=[[stroke, pen, offset, points]])

    async def sees(self, **expected):
        await until(lambda: all(key in self.view and self.view[key] == value for key, value in expected.items()))

    async def hung_up(self):
        await until(self.reading.done)


class Room(contextlib.AsyncExitStack):
    """Opens screens, and closes them all at the end."""

    def __init__(self, urls):
        super().__init__()
        self.urls = {name: on_loopback(url) for name, url in urls.items()}

    async def browser(self, address="127.0.0.1"):
        """Other loopback addresses stand for other devices, since the server takes only 127.0.0.1 for its own."""
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True))
        return await self.enter_async_context(session)

    async def listen(self, name, session=None):
        """Opens the stream, and posts nothing yet."""
        session, url = session or await self.browser(), self.urls[name]
        async with session.get(url) as page:
            page.raise_for_status()
        stream = await session.get(f"{url}/link", read_bufsize=1 << 21, timeout=aiohttp.ClientTimeout())
        remote = Remote(session, url, stream, (await next_event(stream))["key"])
        self.callback(stream.close)
        self.callback(remote.reading.cancel)
        return remote

    async def open(self, name, session=None):
        remote = await self.listen(name, session)
        await remote.post("")
        await until(lambda: remote.view)
        return remote

    async def seat(self, player, session=None):
        remote = await self.open("join", session)
        ids = {one["name"]: one["id"] for team in remote.view["party"] for one in team["players"]}
        await remote.send("sit", player=ids[player])
        await until(lambda: remote.view["you"])
        return remote


def run(test):
    """Lets a test be a coroutine."""

    @functools.wraps(test)
    def wrapper(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return wrapper
