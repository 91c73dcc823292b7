"""The recordings' own party.py on `voice-host judge`: guesses and rulings in slices of a lively round."""

import subprocess
import sys

from benchmarks.hearing import calls
from tests.support import recordings


def run(subject, limit=None):
    for what, how in (("guess", "once"), ("guess", "again"), ("ruling", "again"), ("ruling", "hush")):
        command = [sys.executable, "-B", recordings.FOLDER / "party.py", "--lang", subject.lang, "--call", how]
        command += ["--scenes", str(limit or 200), *(["--commands", calls.table(subject.lang)] * (what == "ruling"))]
        command += ["--", sys.executable, "-m", "voice_host", "judge", *subject.options]
        yield f"{what}, {how}: {subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()}"
