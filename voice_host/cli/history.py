"""`voice-host history`."""

import json
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cli.options import DataFolder
from voice_host.errors import BadInput
from voice_host.storage import export, games
from voice_host.storage.database import FILE, Damaged, data_folder, transaction
from voice_host.storage.records import StoredGame


def history(
    number: Annotated[int | None, typer.Argument(metavar="[GAME]", max=2**62, min=1, help="Show its recap.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Export: a JSON object for each game.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Export: a CSV row for each round.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Forget this game. Its phrases stay used.")] = False,
    forget_all: Annotated[bool, typer.Option("--forget-all", help="Forget all games and used phrases.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before forgetting all.")] = False,
    data_dir: DataFolder = None,
) -> None:
    """List stored games, show a recap, export them or forget them."""
    if as_json + as_csv + forget + forget_all > 1:
        raise BadInput("give only one of --json, --csv, --forget and --forget-all")
    if (forget and number is None) or (forget_all and number is not None):
        raise BadInput("--forget needs a game's number, and --forget-all takes none")
    folder = data_folder(data_dir)
    try:
        stored = _load(folder, number)
        if forget or forget_all:
            if forget_all and not yes and not (sys.stdin.isatty() and typer.confirm("Forget everything?")):
                raise BadInput("nothing was forgotten; --forget-all needs a yes, or --yes")
            return _forget(folder, stored, phrases_too=forget_all)
    except Damaged as error:
        raise BadInput(f"{folder / FILE} is damaged ({error}); the next game sets it aside") from error
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"{folder / FILE} cannot be used: {error}") from error
    if as_json:
        sys.stdout.writelines(json.dumps(export.game_record(game)) + "\n" for game in stored)
    elif as_csv:
        sys.stdout.buffer.write(export.as_csv(stored).encode())
    else:
        print("\n".join(_listing(stored) if number is None else _recap(stored[0])))
    return None


def _load(folder: Path, number: int | None) -> list[StoredGame]:
    with transaction(folder, write=False) as db:
        numbers = sorted(games.numbers(db)) if number is None else [number]
        stored = [game for each in numbers if (game := games.load(db, each))]
    if number is not None and not stored:
        raise BadInput(f"there is no game {number}; `voice-host history` lists them")
    return stored


def _forget(folder: Path, stored: Sequence[StoredGame], *, phrases_too: bool) -> None:
    for game in stored:
        if not games.is_free(folder, game.number):
            raise BadInput(f"game {game.number} is being played; nothing was forgotten")
    with transaction(folder, write=True) as db:
        for game in stored:
            games.forget(db, game.number)
        if phrases_too:
            games.forget_wear(db)
    print(f"Forgotten: {len(stored)} game{'' if len(stored) == 1 else 's'}.")


def _listing(stored: Sequence[StoredGame]) -> list[str]:
    return [_headline(game) for game in stored] or ["No games are stored yet."]


def _headline(stored: StoredGame) -> str:
    record = export.game_record(stored)
    standing = ", ".join(f"{team} {position}" for team, position in record["positions"].items())
    result = f"won by {' and '.join(record['winners'])}" if record["winners"] else "unfinished"
    started = stored.started[:16].replace("T", " ")
    return f"{stored.number:>4}  {started}  {stored.language}  rounds: {len(record['rounds']):<3}  {standing}; {result}"


def _recap(stored: StoredGame) -> list[str]:
    record = export.game_record(stored)
    lines = [_headline(stored), ""]
    lines += [f"      {team}: {', '.join(players)}" for team, players in record["teams"].items()] + [""]
    for round in record["rounds"]:
        kind = f"{round['mode']}, deck {round['deck']}" + ", open" * round["open"]
        result = round["outcome"].replace("_", " ") + (f" by {round['guessed_by']}" if round["guessed_by"] else "")
        shown = f"{round['demonstrator']}: {round['phrase']} ({kind})"
        lines.append(f"{round['round']:>4}  {shown}: {result}, {round['seconds']:.0f} s")
    return lines
