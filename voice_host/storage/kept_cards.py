"""The table's own cards that are kept for later evenings: a line for each, with its author's name after a tab."""

import errno
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile

from voice_host.game.decks import OwnCard
from voice_host.game.own_cards import MOST_OWN_CARDS, card_problem, card_text
from voice_host.storage.folder import private_file
from voice_host.words.texts import localised

_LARGEST = 1_000_000  # bytes


def read(folder: Path, language: str) -> tuple[OwnCard, ...]:
    """Lines beyond the limits stay in the file, and are not dealt."""
    cards = (card for card in map(_card, _lines(folder, language)) if not card_problem(card.text, 0))
    return tuple(dict.fromkeys(cards))[:MOST_OWN_CARDS]


def change(folder: Path, language: str, before: Sequence[OwnCard], after: Sequence[OwnCard]) -> None:
    """Only the lines that differ are touched, so that what a person or another host has added stays."""
    old, new = (list(map(_line, cards)) for cards in (before, after))
    if set(old) == set(new):
        return
    staying = [line for line in _lines(folder, language) if _line(_card(line)) not in set(old) - set(new)]
    lines = dict.fromkeys([*staying, *(line for line in new if line not in old)])
    path = private_file(_path(folder, language))
    with NamedTemporaryFile("w", encoding="utf-8", dir=folder, prefix=f"{path.name}.", delete=False) as draft:
        draft.writelines(f"{line}\n" for line in lines)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def _path(folder: Path, language: str) -> Path:
    return folder / f"own-cards.{language}.txt"


def _lines(folder: Path, language: str) -> list[str]:
    """A file that cannot be read as it is raises OSError, so that it is never written back damaged."""
    if not (path := _path(folder, language)).exists():
        return []
    if path.stat().st_size > _LARGEST:
        raise OSError(errno.EFBIG, localised("own_cards.too_large"), str(path))
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise OSError(errno.EILSEQ, localised("own_cards.not_utf_8"), str(path)) from None


def _card(line: str) -> OwnCard:
    text, _, author = line.partition("\t")
    return OwnCard(card_text(text), author_name=author.strip(), keep=True)


def _line(card: OwnCard) -> str:
    return f"{card.text}\t{card.author_name}".strip()
