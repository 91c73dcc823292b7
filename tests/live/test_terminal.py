import contextlib
import io
import os
import pty
import subprocess
import termios
import threading
from dataclasses import replace
from functools import partial
from unittest.mock import Mock, patch

from rich.console import Console

from tests.support.product import COMMAND, environment, without_models
from tests.support.soundcard import wait_for
from tests.support.table import Table
from voice_host.live import terminal
from voice_host.messages.events import CardShown, WindowChanged
from voice_host.messages.scene import Progress
from voice_host.words.language import load_language


@contextlib.contextmanager
def terminal_in(lang, *, panel):
    """A terminal in this process, with its screen, what it posts, and a function that types a line."""
    screen, posted = io.StringIO(), []
    console = partial(Console, file=screen, force_terminal=panel, width=100, _environ={})
    with (
        patch.object(terminal, "Keyboard", return_value=Mock(draft="")) as keyboard,
        patch.object(terminal, "Console", console),
        contextlib.closing(terminal.Terminal(load_language(lang), posted.append, lambda: 0.0, aside=False)) as opened,
    ):
        yield opened, screen, posted, keyboard.call_args.args[0]


def test_without_a_panel_a_download_is_told_at_each_tenth(tmp_path):
    scene = Table(tmp_path).scene
    with terminal_in("en", panel=False) as (plain, screen, _, _):
        for percent in (0, 4, 11, 19, 57):
            plain.show(replace(scene, progress=(Progress(f"{percent}%", percent / 100),)))
    assert screen.getvalue().splitlines() == ["Owls 0 | Foxes 0", "0%", "11%", "57%"]


def test_the_polish_panel_stands_in_for_the_card_window_and_confirms_the_card_once(tmp_path):
    scene = replace(Table(tmp_path, lang="pl").say("trzy").scene, progress=(Progress("Pobieram głos", 0.5),))
    with terminal_in("pl", panel=True) as (panel, screen, posted, type_line):
        panel.show(scene)
        assert posted == []
        type_line("Karty tutaj")
        panel.show(scene)
        panel.show(scene)
    assert posted == [WindowChanged(open=True), CardShown(scene.secret.viewing, None)]
    for text in ("rysowanie: lighthouse", "Pobieram głos", "Mikrofon", "Powiedz lub wpisz"):
        assert text in screen.getvalue()


def test_the_panel_shows_the_game_and_the_card_only_on_request(tmp_path):
    (tmp_path / "cards.txt").write_text("lighthouse\n")
    ours, theirs = pty.openpty()
    env = environment({"TERM": "xterm", "COLUMNS": "120", **without_models(tmp_path)})
    flags = ["--no-window", "--players", "[bold]Ann,Bob,Cy", "--cards", tmp_path / "cards.txt", "--data-dir", tmp_path]
    shown = bytearray()

    def read():
        with os.fdopen(ours, "rb", buffering=0) as screen, contextlib.suppress(OSError):
            while data := screen.read(4096):
                shown.extend(data)

    def expect(text):
        wait_for(lambda: text.encode() in shown, timeout=60, what=text)

    threading.Thread(target=read, daemon=True).start()
    with subprocess.Popen([*COMMAND, *flags], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as host:
        try:
            expect("▶ [bold]Ann")
            expect("Microphone")
            os.write(ours, b"threx\x7fe\none\n")
            expect("Sand")
            os.write(ours, b"show card\n")
            expect("look away")
            assert b"lighthouse" not in shown
            os.write(ours, b"cards here\n")
            expect("draw: lighthouse")
        finally:
            host.terminate()
    assert termios.tcgetattr(theirs)[3] & termios.ECHO
    os.close(theirs)
