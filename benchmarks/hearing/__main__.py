"""Runs the hearing benchmarks. All of them take some hours on two cores; --limit makes each smaller."""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

from benchmarks.hearing import recordings
from benchmarks.hearing.room import Subject
from voice_host.errors import BadInput, Unavailable
from voice_host.storage.settings import ENGINES
from voice_host.words.language import available

PARTS = ("accuracy", "stream", "commands", "own_voice", "delay", "decks")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--lang", choices=available())
    parser.add_argument("--engine", choices=ENGINES)
    parser.add_argument("--model", type=Path, metavar="DIR")
    parser.add_argument("--limit", type=int, metavar="N", help="trials, rounds, voices, lines or phrases")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    if not recordings.FOLDER.is_dir():
        parser.error(f"the recordings are not in {recordings.FOLDER}; see docs/hearing.md")
    for lang in [arguments.lang] if arguments.lang else available():
        subject = Subject(lang, arguments.engine, arguments.model)
        print(f"# {lang}: {subject.model.name} on {os.cpu_count()} cores of {platform.machine()}", flush=True)
        for part in arguments.parts or PARTS:
            print(f"## {part}", flush=True)
            for line in importlib.import_module(f"benchmarks.hearing.{part}").run(subject, arguments.limit):
                print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (BadInput, Unavailable) as error:
        sys.exit(str(error))
