import contextlib
import os
import pty
import subprocess
import termios
import threading

from tests.support.product import COMMAND, environment, without_models
from tests.support.soundcard import wait_for


def test_the_panel_shows_the_game_and_the_card_only_on_request(tmp_path):
    (tmp_path / "cards.txt").write_text("lighthouse\n")
    ours, theirs = pty.openpty()
    env = environment({"TERM": "xterm", "COLUMNS": "120", **without_models(tmp_path)})
    flags = ["--players", "[bold]Ann,Bob,Cy", "--cards", tmp_path / "cards.txt", "--data-dir", tmp_path]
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
