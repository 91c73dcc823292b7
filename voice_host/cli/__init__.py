"""The `voice-host` command. Each sub-command imports its heavy libraries only when it runs."""

import io
import os
import signal
import sys
from importlib.metadata import version
from types import FrameType
from typing import Annotated

import typer

from voice_host.cli import cards, demo, doctor, history, judge, models, play
from voice_host.errors import BadInput, Unavailable, warn

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play.play, demo.demo, doctor.doctor, judge.judge, models.models, history.history):
    app.command()(command)
app.add_typer(cards.app, name="cards")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"voice-host {version('voice-host')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An offline host for a charades board game. With no command, it plays."""


def _stop(number: int, _: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # an impatient second Ctrl-C must not cut the clean-up short
    sys.exit(128 + number)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["play", *arguments]
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin beside the recogniser
    try:
        status = app(arguments, prog_name="voice-host", standalone_mode=False)
    except (BadInput, Unavailable) as error:
        warn(f"voice-host: {error}")
        status = 2
    except typer.TyperException as error:
        warn(f"voice-host: {error.format_message()}")
        status = 2
    sys.exit(status)
