"""The built-in decks. They are ordinary card files, but every start loads them, so nothing about them is guessed."""

import csv
from functools import cache
from pathlib import Path

from voice_host.game.pieces import DECKS, Mode, Phrase
from voice_host.system import shipped


@cache
def built_in(language_code: str) -> tuple[Phrase, ...]:
    return tuple(phrase for deck in DECKS for phrase in read_deck(deck_path(language_code, deck)))


def deck_path(language_code: str, deck: int, folder: Path = shipped.CARDS) -> Path:
    return folder / language_code / f"deck{deck}.tsv"


def read_deck(path: Path) -> list[Phrase]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [_phrase(row) for row in csv.DictReader(file, delimiter="\t", restval="")]


def _phrase(row: dict[str, str]) -> Phrase:
    mode = Mode(row["mode"]) if row.get("mode") else None
    also = tuple(row["also"].split("|")) if row.get("also") else ()
    return Phrase(
        row["phrase"], mode, row.get("open") == "yes", also, row.get("theme") or None, row.get("child") == "yes"
    )
