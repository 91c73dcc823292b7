"""`voice-host cards`: list phrases, and check them."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cli.options import Lang, language_for
from voice_host.game.pieces import DECKS, Phrase
from voice_host.words.language import available

app = typer.Typer(help="List or check the built-in phrases, or a file of your own.", no_args_is_help=True)

File = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="A list, a table or a workbook. Default: the built-in decks.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object for each phrase.")]
VoskModel = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="A Vosk model: list the words that it does not know.")
]


@app.command("list")
def list_phrases(file: File = None, lang: Lang = None, as_json: AsJson = False) -> None:
    """Print the phrases as the game reads them."""
    from voice_host.cards import built_in, read_cards

    code = language_for(lang).code
    phrases = built_in(code) if file is None else read_cards(file, code)
    _print([_json_line(phrase) for phrase in phrases] if as_json else _table(phrases))


@app.command()
def check(file: File = None, lang: Lang = None, model: VoskModel = None) -> None:
    """Check a file of your own, or the built-in decks of every language."""
    from voice_host.cards.check.report import Level, check_built_in, check_own

    # A model knows one language.
    codes = available() if file is None and lang is None and model is None else [lang]
    errors = 0
    for language in map(language_for, codes):
        report = check_built_in(language, model) if file is None else check_own(file, language, model)
        errors += report.count(Level.ERROR)
        counts = ", ".join(_count(report.count(level), level) for level in (Level.ERROR, Level.WARNING))
        findings = [f"{finding.place}: {finding.level}: {finding.text}" for finding in report.findings]
        _print([*findings, f"{report.name}: {_summary(report.phrases)}; {counts}"])
    if errors:
        raise typer.Exit(1)


def _json_line(phrase: Phrase) -> str:
    line = {"phrase": phrase.text, "deck": phrase.deck, "mode": phrase.mode, "open": phrase.open, "also": phrase.also}
    line |= {"theme": phrase.theme, "child": phrase.child, "hint": phrase.hint}
    text = json.dumps(line, ensure_ascii=False)
    # Escapes are right in any encoding, as when Windows pipes the output through a code page.
    return text if text.isprintable() and _encoding().lower() == "utf-8" else json.dumps(line)


def _table(phrases: Sequence[Phrase]) -> list[str]:
    # Not a rich table, which takes many seconds over a large file.
    from rich.cells import cell_len

    rows = [("deck", "mode", "open", "child", "theme", "phrase", "also", "hint")]
    for p in phrases:
        marks = ("yes" * p.open, "yes" * p.child)
        rows.append((str(p.deck), p.mode or "any", *marks, p.theme or "", p.text, " | ".join(p.also), p.hint))
    shown = [column for column in zip(*rows, strict=True) if any(column[1:])]
    widths = [min(40, max(map(cell_len, column))) for column in shown]
    padded = ([cell + " " * (width - cell_len(cell)) for cell in own] for own, width in zip(shown, widths, strict=True))
    lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    return [*lines, "", _summary(phrases)]


def _summary(phrases: Sequence[Phrase]) -> str:
    decks = ", ".join(f"{sum(phrase.deck == deck for phrase in phrases):,} in deck {deck}" for deck in DECKS)
    return f"{_count(len(phrases), 'phrase')} ({decks}; {sum(phrase.open for phrase in phrases):,} open)"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _encoding() -> str:
    return sys.stdout.encoding or "utf-8"


def _print(lines: Sequence[str]) -> None:
    from voice_host.cards.source import printable

    text = "\n".join(line if line.isprintable() else printable(line) for line in lines)
    print(text.encode(_encoding(), "backslashreplace").decode(_encoding()), flush=True)
