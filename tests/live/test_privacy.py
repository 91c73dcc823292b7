"""A game with voice, window and a phone, in a fresh home and a network namespace with no route out."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.screens.remote import Room, until
from tests.support import korean, product, sealed
from tests.support.soundcard import SoundCard, wait_for
from tests.support.speech import need_model
from tests.support.voices import host_voice
from voice_host.models.catalogue import listings
from voice_host.models.finding import location

LIBRARIES = ("onnxruntime", "espeakbridge", "onnx_cpp2py", "libvosk", "libpulse")
TYPED = {"choosing_deck": "three", "choosing_phrase": "one", "memorising": "ready", "performing": "accept"}
# Devices, shared memory, and the system's own index of fonts, which any program that root starts brings up to date.
NOBODYS_FILES = ("/dev", "/proc", "/var/cache/fontconfig")


def play(log, env):
    """Runs inside the namespace, where only the host is traced."""
    product.COMMAND = sealed.traced(product.COMMAND, log)
    flags = ["--json", "--phones", "--cards", "cards.txt", "--board", "board.toml", "--rate", 400, *product.TEAMS]
    with product.Product(*flags, env=env) as game:
        asyncio.run(with_a_phone(game))


async def with_a_phone(game):
    urls = game.until("choosing_deck")["urls"]
    assert sealed.ADDRESS in urls["join"]
    wait_for_libraries(game)
    window = f"0100007F:{urlsplit(urls['card']).port:04X} 01"  # a connection to its port, as Linux lists it
    wait_for(lambda: window in Path("/proc/net/tcp").read_text(), 60, "the card window")
    async with Room(urls) as room:
        phone = await room.open("join")
        await phone.send("sit", player=phone.view["seats"]["offered"][-1])
        await until(lambda: phone.view["you"])
        await asyncio.to_thread(to_the_finish, game)


def wait_for_libraries(game):
    awaited, deadline = set(LIBRARIES), time.monotonic() + 90
    while awaited:
        assert time.monotonic() < deadline, f"{awaited} did not load:\n{game.errors}"
        time.sleep(1)
        for child in product.children(game.process.pid, "voice_host."):
            with contextlib.suppress(OSError):
                loaded = Path(f"/proc/{child.pid}/maps").read_text()
                awaited = {name for name in awaited if name not in loaded}


def to_the_finish(game):
    """A host that was starved has paused itself."""
    deadline = time.monotonic() + 120
    while game.line["state"] != "finished":
        assert time.monotonic() < deadline, game.errors
        if typed := TYPED.get(game.line["state"]):
            game.type(typed)
        if not game.next(timeout=4):
            game.type("resume")


def test_a_game_connects_to_nothing_and_writes_only_in_its_own_folders(tmp_path, display):
    command = sealed.sealed([sys.executable, "-m", __name__, tmp_path / "calls"])
    host_voice()
    home = tmp_path / "home"
    data, cache = home / ".local/share/voice-host", home / ".cache/voice-host"
    vosk, voice = listings("vosk", "en")[0], listings("piper", "en")[0]
    models = {vosk.name: location(vosk) or korean.model_folder(), voice.name: location(voice)}
    (cache / "models").mkdir(parents=True)
    for name, folder in (models | {"whisper-small": need_model().path}).items():
        (cache / "models" / name).symlink_to(folder)
    data.parent.mkdir(parents=True)
    (tmp_path / "cards.txt").write_text("lighthouse\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 2}")

    with SoundCard(noise=True) as card, tempfile.TemporaryDirectory() as scratch:
        env = {
            **{name: os.environ[name] for name in ("PATH", "DISPLAY")},
            **{name: value for name, value in card.env.items() if name != "PULSE_COOKIE"},
            **{"HOME": str(home), "TMPDIR": scratch, "HF_HUB_OFFLINE": "0", "PYTHONDONTWRITEBYTECODE": "1"},
        }
        paths = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")])}
        players = env | paths | {"HOME": str(tmp_path)}
        subprocess.run([*command, json.dumps(env)], env=players, cwd=tmp_path, check=True)
        left = list(Path(scratch).iterdir())

    own = (data, cache, scratch, *NOBODYS_FILES)
    made = sealed.created(tmp_path / "calls")
    strays = sorted(str(path) for path in made if not any(map(path.is_relative_to, own)))
    assert (sealed.attempts(tmp_path / "calls"), strays, left) == ([], [], [])
    assert data / "games.sqlite" in made


if __name__ == "__main__":
    play(sys.argv[1], json.loads(sys.argv[2]))
