"""The `voice-host` command. Each sub-command imports its heavy libraries only when it runs."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Annotated, Any

import typer

from voice_host.cli import cards, demo, doctor, history, judge, models, play
from voice_host.live import streams
from voice_host.system.errors import BadInput, Unavailable, fault, warn
from voice_host.words.texts import localised

_HUNG_UP = 129


def _expanded(value: object) -> object:
    if isinstance(value, list):
        return [_expanded(each) for each in value]
    return Path(os.path.expanduser(value)) if isinstance(value, Path) else value  # noqa: PTH111 (an unknown user stays)


def _with_home(command: Callable[..., Any]) -> Callable[..., Any]:
    """No shell expands the tilde in --flag=~/x, and those of Windows expand none."""
    return wraps(command)(lambda **options: command(**{name: _expanded(value) for name, value in options.items()}))


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play.play, demo.demo, doctor.doctor, judge.judge, models.models, history.history):
    app.command()(command)
app.add_typer(cards.app, name="cards")
for info in (*app.registered_commands, *cards.app.registered_commands):
    info.callback = info.callback and _with_home(info.callback)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"voice-host {version('voice-host')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """An offline host for a charades board game. With no command, it plays."""


class _Signalled(SystemExit):
    """Ends the program by way of every clean-up."""


def _stop(number: int, _: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # an impatient second Ctrl-C must not cut the clean-up short
    raise _Signalled(128 + number)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["play", *arguments]
    gc.set_threshold(10_000)  # a start makes many objects and little garbage
    streams.guard()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _stop)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin beside the recogniser
    try:
        status = app(arguments, prog_name="voice-host", standalone_mode=False)
        sys.stdout.flush()
    except _Signalled as stop:
        status = stop.code
        if status == _HUNG_UP:
            warn(f"voice-host: {localised('streams.hung_up')}")
    except (BadInput, Unavailable) as error:
        warn(f"voice-host: {error}")
        status = 2
    except ImportError as error:
        warn(f"voice-host: {fault('program', error)}")
        status = 2
    except typer.TyperException as error:
        warn(f"voice-host: {error.format_message()}")
        status = 2
    gc.freeze()  # or Python spends 0.1 s on taking its modules apart
    sys.exit(status)
