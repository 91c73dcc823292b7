"""What the host says in whole games on one laptop."""

import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.evenings import SEATINGS, moments, seated, words_a_turn

GAMES = 5


def count(lang: str) -> None:
    for seating in SEATINGS:
        counts = []
        for seed in range(GAMES):
            with tempfile.TemporaryDirectory() as folder:
                table = seated(Path(folder), lang, seating, seed)
                with closing(table.journal):
                    counts += words_a_turn(table, seed)
        print(f"{seating}: {statistics.mean(counts):.1f} words a turn from the third lap, in {len(counts)} turns")


def transcribe(lang: str, seating: str, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = seated(Path(folder), lang, seating, seed)
        with closing(table.journal):
            for _ in moments(table, seed):
                if table.said:
                    print(table.heard, end="\n" if table.state in ("choosing_deck", "finished") else " | ")
