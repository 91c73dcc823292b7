"""How long card files take to load: `python benchmarks/cards.py`.

Each load runs in a fresh process and includes the imports, as at the start of a game.
"""

import csv
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from voice_host.cards import built_in

SIZES = (2_640, 13_200, 26_400)
RUNS = 3
TARGET_SECONDS = 2.0
LOAD = """
import resource, sys, time
wall, cpu = time.perf_counter(), time.process_time()
from voice_host.cards import built_in, read_cards
from voice_host.system.errors import BadInput
try:
    phrases = read_cards(sys.argv[1], "pl") if sys.argv[1:] else built_in("pl")
except BadInput:
    phrases = ()
times = time.perf_counter() - wall, time.process_time() - cpu
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(len(phrases), *times, peak / 2**20)
"""


def write_files(folder: Path, size: int) -> dict[str, Path]:
    """The Polish decks over and over, numbered so that no two phrases are the same."""
    phrases = enumerate(islice(cycle(built_in("pl")), size))
    rows = [(f"{p.text} {n}", str(p.mode), "tak" if p.open else "", "|".join(p.also)) for n, p in phrases]
    table = [("Hasło", "Sposób", "Otwarta", "Synonimy"), *rows]
    files = {
        "numbered list, UTF-8": folder / "list.txt",
        "CSV, UTF-8, all quoted": folder / "quoted.csv",
        "CSV, Windows-1250, no header": folder / "bare.csv",
        "xlsx": folder / "cards.xlsx",
    }
    numbered, quoted, bare, xlsx = files.values()
    numbered.write_text("".join(f"{n}. {row[0]}\n" for n, row in enumerate(rows, 1)), encoding="utf-8")
    with quoted.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(table)
    with bare.open("w", encoding="cp1250", errors="ignore", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table:
        sheet.append([cell or None for cell in row])
    book.save(xlsx)
    return files


def write_extremes(folder: Path) -> Iterator[tuple[str, int, Path]]:
    """Files near the limits, with the number of phrases that each gives: 0 if it is refused."""
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "kot", "pies", "oops"
    book.save(folder / "far.xlsx")
    yield "xlsx with a far-off cell", 2, folder / "far.xlsx"
    cards = [
        {"word": f"kot {n}", "hint": "It sits there all day long.", "genre": "pets", "id": n} for n in range(50_000)
    ]
    for name, size, value in ("JSON, 50,000 cards", 50_000, cards), ("JSON, a million objects", 0, [{}] * 10**6):
        (folder / "large.json").write_text(json.dumps(value), encoding="utf-8")
        yield name, size, folder / "large.json"


def measure(name: str, size: int, *path: Path) -> float:
    runs = [subprocess.check_output([sys.executable, "-c", LOAD, *path], text=True).split() for _ in range(RUNS)]
    if any(int(run[0]) != size for run in runs):
        raise SystemExit(f"{name}: {runs[0][0]} phrases were read, not {size}")
    wall, cpu, peak = (statistics.median(float(run[column]) for run in runs) for column in (1, 2, 3))
    print(f"{name:30} {size:7,} phrases  {wall:5.2f} s  ({cpu:.2f} s of CPU)  {peak:.0f} MB", flush=True)
    return cpu


def main() -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, median of {RUNS} runs")
    slowest = measure("built-in decks", len(built_in("pl")))
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            for name, path in write_files(Path(folder), size).items():
                slowest = max(slowest, measure(name, size, path))
        for name, size, path in write_extremes(Path(folder)):
            measure(name, size, path)
    if slowest > TARGET_SECONDS:
        raise SystemExit(f"the slowest load took {slowest:.2f} s of CPU, and the target is {TARGET_SECONDS:.0f} s")


if __name__ == "__main__":
    main()
