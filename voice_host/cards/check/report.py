"""`cards check`: every mechanical rule for the built-in decks, and advice for a player's own file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from voice_host.cards.check import balance, spelling, wording
from voice_host.cards.check.wording import Fault
from voice_host.cards.decks import deck_path
from voice_host.cards.read.reader import CardFile, read_file
from voice_host.cards.read.vocabulary import vocabulary
from voice_host.cards.source import Entry, quote
from voice_host.game.pieces import DECKS, Mode, Phrase
from voice_host.system import shipped
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language


class Level(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Observation(NamedTuple):
    place: str
    level: Level
    text: str


@dataclass
class Report:
    name: str
    phrases: list[Phrase]
    findings: list[Observation] = field(default_factory=list)

    def add(self, level: Level, faults: Iterable[Fault]) -> None:
        self.findings += [Observation(entry.place, level, text) for entry, text in faults]

    def add_at(self, place: object, level: Level, texts: Iterable[str]) -> None:
        self.findings += [Observation(str(place), level, text) for text in texts]

    def count(self, level: Level) -> int:
        return sum(finding.level is level for finding in self.findings)


def check_built_in(language: Language, model: Path | None = None, folder: Path = shipped.CARDS) -> Report:
    paths = {deck: deck_path(language.code, deck, folder) for deck in DECKS}
    decks = {deck: read_file(path, language.code).entries for deck, path in paths.items()}
    entries = [entry for deck in decks.values() for entry in deck]
    report = Report(language.code, [entry.phrase for entry in entries])
    _ask_model(report, language, entries, model)
    report.add_at(folder / language.code, Level.ERROR, balance.total(entries))
    report.add_at(folder / language.code, Level.ERROR, balance.themes(entries))
    report.add_at(folder / language.code, Level.ERROR, balance.for_children(entries))
    for deck, own in decks.items():
        report.add(Level.ERROR, balance.shapes(deck, own))
        report.add_at(paths[deck], Level.ERROR, balance.mix(language, deck, own))
        report.add_at(paths[deck], Level.ERROR, balance.templates(language, own))
    report.add(Level.ERROR, wording.duplicates(entries))
    report.add(Level.ERROR, wording.near_duplicates(language, entries))
    report.add(Level.ERROR, wording.idle_alternatives(entries))
    report.add(Level.ERROR, wording.commands(language, entries))
    report.add(Level.ERROR, wording.table_talk(language, entries))
    report.add(Level.WARNING, wording.nearly_commands(language, entries))
    report.add(Level.WARNING, wording.nearly_table_talk(language, entries))
    try:
        report.add(Level.ERROR, _misspelt(language, entries, folder / language.code / "spelling.txt"))
    except Unavailable as reason:
        report.add_at(folder / language.code, Level.NOTE, [f"the spelling check was skipped: {reason}"])
    return report


def check_own(path: Path, language: Language, model: Path | None = None) -> Report:
    """Whatever can be read can be played, so nothing here is an error. Inside jokes are in no dictionary."""
    file = read_file(path, language.code)
    report = Report(str(path), [entry.phrase for entry in file.entries])
    report.findings += [Observation(n.place, Level.WARNING if n.loud else Level.NOTE, n.text) for n in file.notes]
    report.add(Level.WARNING, _suspects(file, language))
    report.add(Level.WARNING, wording.duplicates(file.entries))
    report.add(Level.WARNING, wording.commands(language, file.entries))
    report.add(Level.WARNING, wording.nearly_commands(language, file.entries))
    report.add(Level.WARNING, wording.table_talk(language, file.entries))
    report.add(Level.WARNING, wording.nearly_table_talk(language, file.entries))
    _ask_model(report, language, file.entries, model)
    report.add_at(path, Level.NOTE, _gaps(report.phrases))
    return report


def _suspects(file: CardFile, language: Language) -> Iterator[Fault]:
    first = file.entries[0]
    if first.phrase.mode is None and vocabulary(language.code).sounds_like_title(first.phrase.text):
        yield first, f'{quote(first.phrase.text)} is read as a phrase; if it is a title, put "# " before it'
    for entry in file.entries:
        if re.search(r"\?[^\W\d]", entry.phrase.text):
            yield entry, f'{quote(entry.phrase.text)} may have lost letters; save the file as UTF-8 ("CSV UTF-8")'


def _gaps(phrases: Sequence[Phrase]) -> Iterator[str]:
    for deck in DECKS:
        modes = {phrase.mode for phrase in phrases if phrase.deck == deck}
        if not modes:
            yield f"deck {deck} has no phrases, so with --cards it is not offered"
        elif None not in modes and (missing := [mode for mode in Mode if mode not in modes]):
            yield f"deck {deck} has nothing to {' or '.join(missing)}, so with --cards it borrows from another mode"


def _written(entry: Entry) -> list[str]:
    return [word for text in (entry.phrase.text, *entry.phrase.also) for word in spelling.written_words(text)]


def _misspelt(language: Language, entries: Sequence[Entry], accepted_list: Path) -> list[Fault]:
    accepted = spelling.accepted_words(accepted_list)
    asked = {
        word
        for entry in entries
        for word in _written(entry)
        if accepted.isdisjoint({word.casefold(), word.casefold().removesuffix("'s")})
    }
    wrong = spelling.misspelt(asked, language.cards.dictionaries)
    return [
        (entry, f"{quote(word)} in {quote(entry.phrase.text)} is in neither the dictionary nor {accepted_list.name}")
        for entry in entries
        for word in dict.fromkeys(_written(entry))
        if word in wrong
    ]


def _ask_model(report: Report, language: Language, entries: Sequence[Entry], model: Path | None) -> None:
    if model is None:
        return
    users: dict[str, list[Entry]] = {}
    for entry in entries:
        texts = (entry.phrase.text, *entry.phrase.also)
        for word in dict.fromkeys(word for text in texts for word in wording.spoken(language, text)):
            users.setdefault(word, []).append(entry)
    unknown = spelling.unknown_to_model(users, model)
    for word, (first, *others) in users.items():
        if word in unknown:
            more = f" and {len(others)} more" if others else ""
            cause = f"the model does not know {quote(word)}, in {quote(first.phrase.text)}{more}"
            report.add(Level.WARNING, [(first, cause)])
    report.add_at(model, Level.NOTE, [f"the model knows {len(users) - len(unknown):,} of the {len(users):,} words"])
