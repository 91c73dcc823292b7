"""`voice-host play`."""

import io
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cards import read_board, read_cards, standard_board
from voice_host.cli.options import (
    DataFolder,
    Engine,
    Lang,
    Microphone,
    ModelFolder,
    NoWindow,
    Speaker,
    StateLines,
    StrictnessOption,
    language_for,
    settings_for,
)
from voice_host.errors import BadInput, warn
from voice_host.game import teams as seating
from voice_host.game.pieces import Agreement, Strictness, Team
from voice_host.host.host import Host
from voice_host.host.plan import Plan
from voice_host.host.script import Script
from voice_host.host.setup import Question, team_names
from voice_host.storage.database import data_folder
from voice_host.storage.journal import Journal
from voice_host.storage.records import CardChoice
from voice_host.storage.settings import Settings, remember
from voice_host.words.language import Language, load_language

_LONGEST_HOURGLASS = 3600
Option = typer.Option


def play(
    lang: Lang = None,
    team: Annotated[list[str] | None, Option(metavar="NAME:ANN,BOB", help="2 to 4 times, in playing order.")] = None,
    players: Annotated[
        str | None, Option(metavar="ANN,BOB,CY", help="3 play alone; more are dealt into teams.")
    ] = None,
    strictness: StrictnessOption = None,
    pace: Annotated[int | None, Option(metavar="-1|0|1", help="Added to the deck's number.")] = None,
    hourglass: Annotated[float, Option(metavar="SECONDS", help="The length of a round.")] = Agreement.hourglass,
    seed: Annotated[int | None, Option(metavar="N", help="Shuffle the same way each time.")] = None,
    cards: Annotated[Path | None, Option(metavar="FILE", help="Play with these phrases only.")] = None,
    add_cards: Annotated[Path | None, Option(metavar="FILE", help="Mix these in, to come up early.")] = None,
    board: Annotated[Path | None, Option(metavar="FILE", help="A board of your own, in TOML.")] = None,
    engine: Engine = None,
    model: ModelFolder = None,
    microphone: Microphone = None,
    speaker: Speaker = None,
    voice: Annotated[str | None, Option(metavar="NAME", help="The host's voice.")] = None,
    rate: Annotated[int | None, Option(metavar="N", help="Words a minute, 80 to 400.")] = None,
    volume: Annotated[int | None, Option(metavar="N", help="Per cent.")] = None,
    data_dir: DataFolder = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the unfinished game played last.")] = False,
    game: Annotated[int | None, Option(metavar="N", help="Go on with this game of `voice-host history`.")] = None,
    no_window: NoWindow = False,
    phones: Annotated[bool, Option("--phones", help="Let phones on the same network join.")] = False,
    port: Annotated[int | None, Option(metavar="N", min=0, max=65535, help="Default: any free one.")] = None,
    state_lines: StateLines = False,
    script: Annotated[bool, Option("--script", help="Take standard input for speech; time stands still.")] = False,
) -> None:
    """Host a game."""
    folder = data_folder(data_dir)
    flags = Settings(lang and lang.lower(), microphone, speaker, voice, rate, volume, engine)
    settings = settings_for(folder, flags, model)
    language = language_for(settings.language)
    plan = Plan(
        language,
        board=read_board(board) if board else standard_board(),
        teams=_teams(language, team, players),
        agreement=_agreement(strictness, pace, hourglass),
        settled=frozenset([Question.STRICTNESS] * (strictness is not None) + [Question.PACE] * (pace is not None)),
        cards=CardChoice(
            instead=read_cards(cards, language.code) if cards else (),
            added=read_cards(add_cards, language.code) if add_cards else (),
            seed=seed,
        ),
        volume=settings.loudness,
        spoken=script,
    )
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(folder, warn)))
        plan = _with_stored_game(plan, journal, resume=resume, number=game)
        if script:
            host = Host(plan, journal, 0.0)
            _remember(folder, flags)
            return _run_script(host)

        from voice_host.host.live import Live
        from voice_host.host.room import Room

        room = Room(
            stack, plan.language, settings, model_folder=model, phones=phones, port=port, state_lines=state_lines
        )
        room.open_microphone()
        if not no_window:
            room.open_window("card")
        host = Host(plan, journal, time.monotonic())
        _remember(folder, flags)
        live = Live(host, room, state_lines=state_lines, on_volume=lambda to: _remember(folder, Settings(volume=to)))
        return live.run()


def _teams(language: Language, teams: list[str] | None, players: str | None) -> tuple[Team, ...]:
    def names(text: str) -> tuple[str, ...]:
        return tuple(" ".join(name.split()) for name in text.strip().removesuffix(",").split(","))

    if teams and players is not None:
        raise BadInput("give either --team or --players, not both")
    if players is not None:
        return seating.deal_teams(names(players), team_names(language))
    formed = []
    for text in teams or ():
        name, colon, members = text.partition(":")
        if not colon:
            raise BadInput(f'--team {text!r} has no players: write it like "Owls:Ann,Bob"')
        formed.append(Team(" ".join(name.split()), names(members)))
    if seating.play_alone(formed):
        raise BadInput("a team needs at least 2 players; three who play alone are given with --players")
    return seating.checked(formed) if formed else ()


def _agreement(strictness: Strictness | None, pace: int | None, hourglass: float) -> Agreement:
    if pace not in (None, -1, 0, 1):
        raise BadInput(f"--pace must be -1, 0 or 1, not {pace}")
    if not 0 < hourglass <= _LONGEST_HOURGLASS:
        raise BadInput(f"--hourglass must be more than 0 and at most {_LONGEST_HOURGLASS} seconds, not {hourglass:g}")
    return Agreement(strictness or Strictness.NORMAL, pace or 0, hourglass)


def _with_stored_game(plan: Plan, journal: Journal, *, resume: bool, number: int | None) -> Plan:
    if not resume and number is None:
        last = journal.unfinished(only_last=True)
        wanted = last and not plan.spoken and not last.game.winners and last.language == plan.language.code
        return replace(plan, offered=last if wanted else None)
    if stored := journal.unfinished(number):
        return replace(plan, language=load_language(stored.language), resumed=stored)
    if number is not None:
        raise BadInput(f"--game {number}: no such game is unfinished and free; `voice-host history` lists them")
    if not plan.teams:
        raise BadInput("--resume: there is no unfinished game, or another host is playing it")
    warn("There is no unfinished game to resume, so a new one begins.")
    return plan


def _remember(folder: Path, changes: Settings) -> None:
    try:
        remember(folder, changes)
    except (OSError, BadInput) as error:
        warn(f"The settings are not being saved: {error}")


def _run_script(host: Host) -> None:
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace", newline="\n")
    for line in Script(host).run(lines):
        print(line, flush=True)
