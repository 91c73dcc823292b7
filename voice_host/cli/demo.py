"""`voice-host demo`."""

import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from voice_host.cli.options import (
    DataFolder,
    Engine,
    Lang,
    ModelFolder,
    NoWindow,
    StateLines,
    language_for,
    settings_for,
)
from voice_host.storage.folder import data_folder
from voice_host.storage.journal import Journal
from voice_host.storage.settings import Settings
from voice_host.system.errors import Unavailable, warn


def demo(
    lang: Lang = None,
    engine: Engine = None,
    model: ModelFolder = None,
    voice: Annotated[str | None, Option(metavar="NAME", help="The host's voice.")] = None,
    data_dir: DataFolder = None,
    no_window: NoWindow = False,
    state_lines: StateLines = False,
) -> None:
    """Listen to synthetic players play a short game. It needs no microphone, and stores nothing."""
    from voice_host.host.host import Host
    from voice_host.live.demo_players import DemoPlayers, demo_plan
    from voice_host.live.loop import Live
    from voice_host.live.room import Room

    settings = settings_for(data_folder(data_dir), Settings(lang, voice=voice, engine=engine), model)
    language = language_for(settings.language)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="voice-host-")))
        journal = stack.enter_context(closing(Journal(scratch, warn)))
        room = Room(stack, language, settings, model_folder=model, state_lines=state_lines, model_needed=True)
        if not no_window:
            room.open_window("table")
        host = Host(replace(demo_plan(language), volume=settings.loudness), journal, time.monotonic())
        players = stack.enter_context(closing(DemoPlayers(language, room)))
        Live(host, room, state_lines=state_lines, on_scene=players.watch).run(until=lambda: players.done)
        if players.failure:
            raise Unavailable(players.failure)
