"""`voice-host play`."""

import io
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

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
from voice_host.cli.tables import check_needs, choices_of, flag_of, teams_of
from voice_host.game import teams as seating
from voice_host.game.changes import check_hourglass, check_minutes
from voice_host.game.needs import needs_by_name
from voice_host.game.pieces import PACES, Agreement, Need, Strictness
from voice_host.host.evening import Plan
from voice_host.storage.folder import CERTIFICATES, data_folder
from voice_host.storage.journal import Journal
from voice_host.storage.records import CardChoice, StoredGame
from voice_host.storage.settings import Settings, remember
from voice_host.system.errors import BadInput, warn
from voice_host.words.texts import localised

Option = typer.Option


def play(
    lang: Lang = None,
    team: Annotated[list[str] | None, Option(metavar="NAME:ANN,BOB", help="2 to 4 times, in playing order.")] = None,
    players: Annotated[
        str | None,
        Option(metavar="ANN,BOB,CY", help="2 play together, 3 alone, more in teams. A class gives its number."),
    ] = None,
    strictness: StrictnessOption = None,
    pace: Annotated[int | None, Option(metavar="-1|0|1", help="Added to the deck's number.")] = None,
    hourglass: Annotated[float | None, Option(metavar="SECONDS", help="The length of a round. Default: 60.")] = None,
    minutes: Annotated[float | None, Option(metavar="N", help="End with the lap in which N minutes pass.")] = None,
    box: Annotated[bool, Option("--box", help="Play with your own printed cards.")] = False,
    modes: Annotated[str | None, Option(metavar="draw,describe,mime", help="Play only these.")] = None,
    themes: Annotated[str | None, Option(metavar="animals,food", help="Deal only phrases of these themes.")] = None,
    child: Annotated[list[str] | None, Option(metavar="NAME", help="Shows only children's cards.")] = None,
    guess_only: Annotated[list[str] | None, Option(metavar="NAME", help="Is never the Demonstrator.")] = None,
    cannot_see: Annotated[
        list[str] | None, Option(metavar="NAME", help="Hears the phrase; the team describes.")
    ] = None,
    cannot_read: Annotated[list[str] | None, Option(metavar="NAME", help="Hears the phrase in private.")] = None,
    headphones: Annotated[str | None, Option(metavar="NAME", help="The device on which they hear it.")] = None,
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
    choice = CardChoice(
        instead=read_cards(cards, language.code) if cards else (),
        added=read_cards(add_cards, language.code) if add_cards else (),
        seed=seed,
    )
    needs = {Need.CHILD: child, Need.GUESS_ONLY: guess_only, Need.CANNOT_SEE: cannot_see, Need.CANNOT_READ: cannot_read}
    terms = _terms(strictness, pace, hourglass, minutes)
    terms |= choices_of(language, choice, box=box, modes=modes, themes=themes, needs=needs)
    plan = Plan(
        language,
        board=read_board(board) if board else standard_board(),
        teams=teams_of(language, team, players),
        agreement=Agreement(**terms),
        settled=frozenset(terms),
        cards=choice,
        volume=settings.loudness,
        spoken=script,
    )
    check_needs(plan.teams, plan.agreement, dealt=players is not None)
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(folder, warn)))
        plan = _with_stored_game(plan, journal, resume=resume, number=game)
        if stored := plan.resumed or plan.offered:
            _name_overruled(plan, stored, lang=flags.language, dealt=players is not None, board=board is not None)
        if script:
            _remember(folder, flags)
            return _run_script(plan, journal)

        from voice_host.host.host import Host
        from voice_host.live.loop import Live
        from voice_host.live.room import Room

        room = Room(
            stack,
            plan.language,
            settings,
            model_folder=model,
            phones=phones or bool(plan.resumed and plan.resumed.phones),
            port=port,
            access=stored.access if stored else None,
            headphones=headphones,
            certificates=folder / CERTIFICATES,
            state_lines=state_lines,
        )
        room.open_microphone()
        if not (no_window or (plan.resumed.game if plan.resumed else plan).agreement.box):
            room.open_window("card")
        host = Host(plan, journal, time.monotonic())
        _remember(folder, flags)
        live = Live(
            host,
            room,
            state_lines=state_lines,
            card_window=not no_window,
            on_volume=lambda to: _remember(folder, Settings(volume=to)),
        )
        return live.run()


def _terms(
    strictness: Strictness | None, pace: int | None, hourglass: float | None, minutes: float | None
) -> dict[str, Any]:
    """The fields of the agreement that flags give."""
    if pace not in (None, *PACES):
        raise BadInput(f"--pace must be -1, 0 or 1, not {pace}")
    terms = {
        "strictness": strictness,
        "pace": pace,
        "hourglass": None if hourglass is None else check_hourglass(hourglass),
        "minutes": None if minutes is None else check_minutes(minutes),
    }
    return {term: value for term, value in terms.items() if value is not None}


def _with_stored_game(plan: Plan, journal: Journal, *, resume: bool, number: int | None) -> Plan:
    if not resume and number is None:
        last = journal.unfinished(only_last=True)
        wanted = last and not plan.spoken and not last.game.winners and last.language == plan.language.code
        return replace(plan, offered=last if wanted else None)
    if stored := journal.unfinished(number):
        return replace(plan, language=language_for(stored.language), resumed=stored)
    if number is not None:
        raise BadInput(f"--game {number}: no such game is unfinished and free; `voice-host history` lists them")
    if not plan.teams:
        raise BadInput("--resume: there is no unfinished game, or another host is playing it")
    warn(localised("store.nothing_to_resume"))
    return plan


def _name_overruled(plan: Plan, stored: StoredGame, *, lang: str | None, dealt: bool, board: bool) -> None:
    game, cards = stored.game, plan.cards
    differs = {
        "--lang": lang not in (None, stored.language),
        "--players" if dealt else "--team": seating.rows_of(plan.teams) not in ([], seating.rows_of(game.teams)),
        **{
            f"--{term}": getattr(plan.agreement, term) != getattr(game.agreement, term)
            for term in sorted(plan.settled - {"needs"})
        },
        **{flag_of(need): True for name, need in plan.agreement.needs if (name, need) not in needs_by_name(game)},
        "--seed": cards.seed not in (None, stored.cards.seed),
        "--cards": cards.instead not in ((), stored.cards.instead),
        "--add-cards": cards.added not in ((), stored.cards.added),
        "--board": board and plan.board != game.board,
    }
    if flags := ", ".join(flag for flag, overruled in differs.items() if overruled):
        warn(localised("store.overruled" if plan.resumed else "store.overruled_if", number=stored.number, flags=flags))


def _remember(folder: Path, changes: Settings) -> None:
    try:
        remember(folder, changes)
    except (OSError, BadInput) as error:
        warn(localised("store.settings_not_saved", cause=error))


def _run_script(plan: Plan, journal: Journal) -> None:
    from voice_host.host.host import Host
    from voice_host.host.script import Script

    host = Host(plan, journal, 0.0)
    lines = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace", newline="\n")
    try:
        for line in Script(host).run(lines):
            print(line, flush=True)
    except SystemExit:  # a signal. The end of the input is a round cut off, and no decision to stop
        host.close()
        raise
