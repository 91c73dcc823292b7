"""`voice-host history`."""

import json
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cli.options import DataFolder, language_for
from voice_host.game.awards import whole_seconds
from voice_host.game.rules import Game, Ruling
from voice_host.host.voice.edits import edit_line, team_lines
from voice_host.storage import export, games, playing
from voice_host.storage.database import FILE, Damaged, Locked, set_aside, shrink, transaction
from voice_host.storage.folder import SET_ASIDE, data_folder, erase
from voice_host.storage.records import StoredGame
from voice_host.storage.settings import read_settings
from voice_host.system.errors import BadInput, warn
from voice_host.words.language import Language, load_language
from voice_host.words.lines import Lines
from voice_host.words.texts import localised

_INDENT = " " * 6


def history(
    number: Annotated[int | None, typer.Argument(metavar="[GAME]", max=2**62, min=1, help="Show its recap.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Export: a JSON object for each game.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Export: a CSV row for each round.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the recap as a page to share.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget this game. Its phrases stay used.")] = False,
    forget_all: Annotated[bool, typer.Option("--forget-all", help="Forget all games and used phrases.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before forgetting all.")] = False,
    data_dir: DataFolder = None,
) -> None:
    """List stored games, show a recap, export them or forget them."""
    if as_json + as_csv + (html is not None) + forget + forget_all > 1:
        raise BadInput("give only one of --json, --csv, --html, --forget and --forget-all")
    if (forget and number is None) or (forget_all and number is not None):
        raise BadInput("--forget needs a game's number, and --forget-all takes none")
    if html and number is None:
        raise BadInput("--html needs a game's number; `voice-host history` lists them")
    folder = data_folder(data_dir)
    lines = Lines(_language(folder))
    try:
        if forget or forget_all:
            return _forget(folder, number, sure=yes)
        stored = _load(folder, number)
    except Locked as error:
        raise BadInput(str(error)) from error
    except Damaged as error:
        raise BadInput(localised("history.damaged", path=folder / FILE, cause=error)) from error
    except (OSError, sqlite3.Error) as error:
        raise BadInput(localised("history.unusable", path=folder / FILE, cause=error)) from error
    if html:
        _save_page(stored[0], html)
    elif as_json:
        sys.stdout.writelines(json.dumps(export.game_record(game)) + "\n" for game in stored)
    elif as_csv:
        sys.stdout.buffer.write(export.as_csv(stored).encode(errors="replace"))
    else:
        text = [_headline(lines, game) for game in stored] if number is None else _recap(lines, stored[0])
        print("\n".join(text or [localised("history.none")]))
    return None


def _language(folder: Path) -> Language:
    """A mistake in the settings must not keep anybody from their games."""
    with suppress(BadInput):
        return language_for(read_settings(folder).language)
    return language_for(None)


def _save_page(stored: StoredGame, path: Path) -> None:
    from voice_host.host.scenes import recap_of
    from voice_host.screens.recap_page import recap_page

    page = recap_page(recap_of(stored), load_language(stored.language))
    try:
        path.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise BadInput(localised("history.not_written", path=path, cause=error.strerror)) from error
    print(localised("history.saved", path=path))


def _numbers(db: sqlite3.Connection, number: int | None) -> list[int]:
    if number is not None and not games.exists(db, number):
        raise BadInput(localised("history.no_such_game", number=number))
    return sorted(games.numbers(db)) if number is None else [number]


def _load(folder: Path, number: int | None) -> list[StoredGame]:
    stored = []
    with transaction(folder, write=False) as db:
        for each in _numbers(db, number):
            try:
                stored.append(games.load(db, each))
            except games.UnreadableGame as error:
                if number is not None:
                    raise BadInput(localised("history.game_unreadable", number=each)) from error
                warn(localised("store.game_unreadable", number=each))
    return [game for game in stored if game]


def _forget(folder: Path, number: int | None, *, sure: bool) -> None:
    """One game, or with None everything."""
    if number is None and not sure and not _confirmed():
        raise BadInput(localised("history.not_confirmed"))
    try:
        with transaction(folder, write=False) as db:
            numbers = _numbers(db, number)
    except Damaged:
        if number is not None:
            raise
        numbers = []
        set_aside(folder)
    with transaction(folder, write=True) as db:
        for each in numbers:
            if not playing.is_free(folder, each):
                raise BadInput(localised("history.in_play", number=each))
            games.forget(db, each)
        if number is None:
            games.forget_wear(db)
    playing.forget(folder, number)
    for path in [path for pattern in SET_ASIDE for path in folder.glob(pattern)] if number is None else ():
        erase(path)
    try:
        shrink(folder)
    except sqlite3.Error as error:
        warn(localised("history.not_shrunk", cause=error))
    print(localised("history.forgotten", count=len(numbers)))


def _confirmed() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(localised("history.ask_forget"), end="", flush=True)
    return sys.stdin.readline().strip().lower()[:1] in ("y", localised("history.yes"))


def _headline(lines: Lines, stored: StoredGame) -> str:
    game = stored.game
    won = "history.won" if game.finish_reached else "history.won_on_time"
    winners = lines.listing([team.name for team in game.winners])
    return localised(
        "history.headline",
        number=stored.number,
        started=stored.started[:16].replace("T", " "),
        language=stored.language,
        rounds=len(game.rulings),
        standing=", ".join(f"{team.name} {game.positions[team.id]}" for team in game.teams),
        result=localised(won, teams=winners) if winners else localised("history.unfinished"),
    )


def _recap(lines: Lines, stored: StoredGame) -> Sequence[str]:
    game = stored.game
    text = [_headline(lines, stored), "", *(_INDENT + line for line in team_lines(lines, game.teams)), ""]
    text += _changes(lines, game, 0)
    for number, ruling in enumerate(game.rulings, 1):
        text += [_round(game, number, ruling), *_changes(lines, game, number)]
    return text


def _changes(lines: Lines, game: Game, rounds: int) -> Iterator[str]:
    for change in game.changes:
        if change.rounds == rounds:
            yield _INDENT + " ".join(edit_line(lines, edit, game.board.finish) for edit in change.edits)


def _round(game: Game, number: int, ruling: Ruling) -> str:
    round, team = ruling.round, None if ruling.guessed_by is None else game.team(ruling.guessed_by).name
    if ruling.guesser is not None and (player := game.player(ruling.guesser).name) != team:
        team = f"{team} ({player})"
    return localised(
        "history.round",
        number=number,
        player=game.player(round.demonstrator).name,
        phrase=round.phrase.text if round.phrase else "–",
        mode=localised(f"history.{round.mode}") if round.mode else "–",
        deck=round.deck,
        open=localised("history.open") * round.open,
        outcome=localised(f"history.{ruling.outcome}", team=team),
        seconds=whole_seconds(ruling.seconds),
    )
