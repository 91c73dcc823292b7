"""Start-up, memory and idle CPU of the real `voice-host play`: `python -m benchmarks.resources [--engine] [--model]`.

It uses the test sound card, and needs the models to be on the disk. The browser is not counted.

`--korean` puts Vosk's small Korean model in the place of the English and Polish ones, to weigh both engines where those
cannot be had. It decodes the same talk, but its grammars are all but empty, since it lacks the words.

`--against PATH` only compares the start with that of another checkout. PATH is its `PYTHONPATH`.
"""

import argparse
import contextlib
import os
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.support import korean
from tests.support.product import TEAMS, Product
from tests.support.soundcard import SoundCard, wait_for
from tests.support.table import Table, board
from tests.support.voices import speak
from voice_host.cards import built_in
from voice_host.game.decks import Wear, key
from voice_host.models.catalogue import catalogue
from voice_host.models.finding import location
from voice_host.storage import games
from voice_host.storage.database import transaction
from voice_host.storage.records import CardChoice

STARTS, STORED_GAMES, QUIET_SECONDS = 9, 1000, 20
LIBRARIES = {"Vosk": "libvosk", "Whisper": "onnx_cpp2py", "Piper": "espeakbridge"}


def fill(folder: Path) -> None:
    """A real game of some thirty rounds, stored a thousand times, and every built-in phrase used."""
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(Path(scratch), board=board())
        while table.state != "finished":
            table.guess("three")
        table.journal.close()
    with transaction(folder, write=True) as db:
        for _ in range(STORED_GAMES):
            games.update(db, games.add(db, "en", CardChoice()), table.host.evening.game, {}, unchanged=0, over=True)
        games.add_wear(db, "en", {key(phrase): Wear(n, n) for n, phrase in enumerate(built_in("en"), 1)})


def stand_in_for_vosk(folder: Path) -> None:
    folder.mkdir()
    for entry in catalogue():
        if place := korean.model_folder() if entry.engine == "vosk" else location(entry):
            (folder / entry.name).symlink_to(place)
    os.environ["VOICE_HOST_MODELS"] = str(folder)


def first_word(card: SoundCard, folder: Path, flags: list[str], path: str | None = None) -> float:
    card.speaker.forget()
    env = card.env | ({"PYTHONPATH": path, "PYTHONSAFEPATH": "1"} if path else {})
    began = time.monotonic()
    with Product("--json", "--no-window", "--data-dir", folder, *flags, env=env) as game:
        game.until("setup")
        time.sleep(1.5)  # looking at the recording meanwhile would take a core from the start
        return wait_for(lambda: card.speaker.onset(began)) - began


def compare_starts(card: SoundCard, scratch: Path, flags: list[str], other: str) -> None:
    paths = {"this": str(Path(__file__).parents[1]), "other": other}
    starts = [
        [first_word(card, scratch / name, flags, path) for name, path in paths.items()] for _ in range(STARTS + 1)
    ]
    for name, seconds in zip(paths, zip(*starts[1:], strict=True), strict=True):  # the first warms the disk's cache
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(
            f"{name} checkout, start to first word, median of {STARTS}: {statistics.median(seconds):.2f} s ({spread})"
        )


def family(game: Product) -> list[psutil.Process]:
    host = psutil.Process(game.process.pid)
    return [host, *host.children(recursive=True)]


def cpu_seconds(game: Product) -> float:
    total = 0.0
    for process in family(game):
        with contextlib.suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # with the children that have ended
    return total


def megabytes(game: Product) -> tuple[float, float]:
    sizes = []
    for process in family(game):
        with contextlib.suppress(psutil.Error):
            sizes.append(process.memory_full_info())
    return sum(size.pss for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def loaded(game: Product) -> str:
    """As the processes' memory shows it, since a host plays on without a model that does not load."""
    files = ""
    for process in family(game):
        with contextlib.suppress(psutil.Error):
            files += " ".join(mapped.path for mapped in process.memory_maps())
    return ", ".join(name for name, library in LIBRARIES.items() if library in files) or "no model"


def quiet_cpu(game: Product) -> float:
    before = cpu_seconds(game)
    time.sleep(QUIET_SECONDS)
    return (cpu_seconds(game) - before) / QUIET_SECONDS


def in_play(card: SoundCard, folder: Path, lang: str, flags: list[str]) -> str:
    talk = speak("one, two, three, four, five, six, seven, eight, nine, ten", lang)
    commands = ("4", "1") + ({"en": "ready", "pl": "gotowe"}[lang],) * 2
    arguments = ["--json", "--no-window", "--data-dir", folder, "--lang", lang, "--hourglass", 300, *TEAMS, *flags]
    with Product(*arguments, env=card.env) as game:
        game.until("choosing_deck")
        for command in commands:
            game.type(command)
        game.until("performing")
        time.sleep(15)
        cpu, sizes = quiet_cpu(game), []
        for _ in range(4):
            card.speak(talk)
            sizes.append(megabytes(game))
        models = loaded(game)
        if line := game.next(0):
            raise SystemExit(f"the round did not last: {line['said']}")
    pss, rss = max(sizes)
    memory = f"{pss:.0f} MB PSS ({rss:.0f} MB RSS)"
    return f"{lang}, with {models}: {memory}; {cpu:.1%} of a core in a quiet room with the sand running"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine")
    parser.add_argument("--model")
    parser.add_argument("--korean", action="store_true")
    parser.add_argument("--against", metavar="PATH")
    options = vars(parser.parse_args())
    flags = [word for name in ("engine", "model") if options[name] for word in (f"--{name}", options[name])]
    with tempfile.TemporaryDirectory() as scratch, SoundCard(noise=True) as card:
        if options["korean"]:
            stand_in_for_vosk(Path(scratch, "models"))
        if options["against"]:
            compare_starts(card, Path(scratch), flags, options["against"])
            return
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        fill(full)
        first_word(card, empty, flags)  # to warm the disk's cache
        starts = [[first_word(card, folder, flags) for folder in (empty, full)] for _ in range(STARTS)]
        none, many = map(statistics.median, zip(*starts, strict=True))
        print(f"start to first word, median of {STARTS}: {none:.2f} s")
        print(f"with {STORED_GAMES} stored games: {many:.2f} s ({many / none - 1:+.1%})")
        for lang in ("en", "pl"):
            print(in_play(card, Path(scratch, lang), lang, flags))


if __name__ == "__main__":
    main()
