"""What eight lent microphones add to the memory and the CPU of the real `voice-host play`:
`python -m benchmarks.lending`.

The same round of a modelled table is played to the test sound card twice. The second time, eight bare links send their
own recordings of it over HTTPS.
"""

import asyncio
import tempfile
import time

from benchmarks.resources import cpu_seconds, megabytes
from tests.screens.remote import Room, cross, send, ticket
from tests.support import phones
from tests.support.product import Product
from tests.support.soundcard import RATE, SoundCard

PLAYERS = ("Ann", "Bob", "Cy", "Di", "Eve", "Gus", "Hal", "Ivy")
TALK = ("a gorilla", "a snowman", "my sister", "the piano", "a sandwich")
TURNS, PACKET = 40, RATE // 10


async def lend(phone, page, sound, began):
    for at in range(0, len(sound) - PACKET, PACKET):
        await asyncio.sleep(began + (at + PACKET) / RATE - time.monotonic())
        if (status := await send(phone.session, page, at, phones.pcm(sound[at : at + PACKET]))) >= 300:
            raise SystemExit(f"a phone's sound was refused with {status}")


async def measured(card, game, laptop, own):
    async with Room(game.until("choosing_deck")["urls"]) as room:
        seats = [await room.seat(player) for player in PLAYERS]
        pages = [await cross(seat.session, await ticket(room, seat.session)) for seat in seats]
        for command in ("4", "1", "ready", "ready"):
            game.type(command)
        await asyncio.to_thread(game.until, "performing")
        await asyncio.sleep(15)  # for the model to load
        began, cpu, sizes = time.monotonic(), cpu_seconds(game), []
        card.speak(laptop, wait=False)
        sending = asyncio.gather(*(lend(*each, began) for each in zip(seats, pages, own, strict=False)))
        while (seconds := time.monotonic() - began) < len(laptop) / RATE:
            sizes.append((await asyncio.to_thread(megabytes, game))[0])
            await asyncio.sleep(3)
        await sending
        return f"{max(sizes):.0f} MB PSS, {(cpu_seconds(game) - cpu) / seconds:.0%} of a core"


def main():
    laptop, *own = phones.recorded(phones.taking_turns([TALK[turn % len(TALK)] for turn in range(TURNS)], 8, 1.0))
    teams = ["--team", f"Owls:{','.join(PLAYERS[:4])}", "--team", f"Foxes:{','.join(PLAYERS[4:])}"]
    for name, sent in (("seated", ()), ("lending", own)):
        with tempfile.TemporaryDirectory() as folder, SoundCard(noise=True) as card:
            flags = ["--json", "--no-window", "--phones", "--hourglass", 300, "--seed", 1, "--data-dir", folder]
            with Product(*flags, *teams, env=card.env) as game:
                print(f"eight phones {name}: {asyncio.run(measured(card, game, laptop, sent))}", flush=True)


if __name__ == "__main__":
    main()
