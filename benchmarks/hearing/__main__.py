"""Runs the hearing benchmarks. All of them take some hours on two cores; --limit makes each smaller."""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

from benchmarks import recordings as chosen
from benchmarks.hearing import calls
from tests.support import recordings
from tests.support.rooms import Subject
from voice_host.storage.settings import ENGINES
from voice_host.system.errors import BadInput, Unavailable
from voice_host.words.language import available

PARTS = ("party", "table", "accuracy", "stream", "commands", "wordings", "own_voice", "delay", "decks")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--lang", choices=available())
    parser.add_argument("--engine", choices=ENGINES)
    parser.add_argument("--model", type=Path, metavar="DIR")
    parser.add_argument("--limit", type=int, metavar="N", help="trials, rounds, voices, lines or phrases")
    parser.add_argument("--kokoro", type=Path, metavar="DIR", help="Kokoro's voices, for the commands")
    chosen.add_option(parser)
    arguments = parser.parse_args()
    calls.KOKORO = arguments.kokoro
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    if arguments.kokoro and not any(arguments.kokoro.glob("*.bin")):
        parser.error(f"{arguments.kokoro} holds none of Kokoro's voices")
    chosen.use(arguments.recordings)
    for lang in [arguments.lang] if arguments.lang else available():
        if not all(recordings.trials(lang, kind) for kind in recordings.SAID):
            parser.error(f"{recordings.FOLDER} needs trials of the kinds alone and inside for --lang {lang}")
        subject = Subject(lang, arguments.engine, arguments.model)
        if not (names := " and ".join(model.name for model in subject.models)):
            parser.error(f"there is no model: run voice-host models --fetch --lang {lang}")
        print(f"# {lang}: {names} on {os.cpu_count()} cores of {platform.machine()}", flush=True)
        print(f"# {recordings.FOLDER}; commands by {', '.join(calls.voices(lang))}", flush=True)
        for part in arguments.parts or PARTS:
            print(f"## {part}", flush=True)
            for line in importlib.import_module(f"benchmarks.hearing.{part}").run(subject, arguments.limit):
                print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (BadInput, Unavailable) as error:
        sys.exit(str(error))
