"""How long card files take to load: `python benchmarks/cards.py`.

Each load runs in a fresh process and includes the imports, as at the start of a game.
"""

import csv
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from voice_host.cards import built_in

SIZES = (2_640, 13_200, 26_400)
RUNS = 5
TARGET_SECONDS = 2.0
LOAD = """
import sys, time
wall, cpu = time.perf_counter(), time.process_time()
from voice_host.cards import built_in, read_cards
phrases = read_cards(sys.argv[1], "pl") if sys.argv[1:] else built_in("pl")
print(len(phrases), time.perf_counter() - wall, time.process_time() - cpu)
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


def measure(name: str, size: int, *path: Path) -> float:
    runs = [subprocess.check_output([sys.executable, "-c", LOAD, *path], text=True).split() for _ in range(RUNS)]
    if any(int(run[0]) != size for run in runs):
        raise SystemExit(f"{name}: {runs[0][0]} phrases were read, not {size}")
    wall, cpu = (statistics.median(float(run[column]) for run in runs) for column in (1, 2))
    print(f"{name:30} {size:7,} phrases  {wall:5.2f} s  ({cpu:.2f} s of CPU)", flush=True)
    return wall


def main() -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, median of {RUNS} runs")
    slowest = measure("built-in decks", len(built_in("pl")))
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            for name, path in write_files(Path(folder), size).items():
                slowest = max(slowest, measure(name, size, path))
    if slowest > TARGET_SECONDS:
        raise SystemExit(f"the slowest load took {slowest:.2f} s, and the target is {TARGET_SECONDS:.0f} s")


if __name__ == "__main__":
    main()
