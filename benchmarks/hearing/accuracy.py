"""The recordings' own score.py on `voice-host judge`, with the part that was never fitted on counted apart."""

import json
import subprocess
import sys
from collections import Counter

from tests.support import recordings


def run(subject, limit=None, rooms=recordings.ROOMS):
    for room in rooms:
        command = [
            sys.executable,
            "-B",
            recordings.FOLDER / "score.py",
            "--lang",
            subject.lang,
            "--room",
            room,
            "--errors",
        ]
        command += ["--limit", str(limit or 10**6), "--", sys.executable, "-m", "voice_host", "judge", *subject.options]
        *errors, summary = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
        wrong = {(kind, phrase, audio) for kind, phrase, _, audio, _ in (line.split("\t") for line in errors)}
        asked, fired = Counter(), Counter()
        for kind in recordings.KINDS:
            for trial in [trial for trial in recordings.trials(subject.lang) if trial.kind == kind][:limit]:
                erred = (kind, trial.phrase, trial.audio) in wrong
                for part in ("all", "held out")[: 1 + trial.held_out]:
                    asked[part, kind] += 1
                    fired[part, kind] += erred != (kind in recordings.SAID)
        for part in ("all", "held out"):
            cells = [
                f"{kind} {fired[part, kind] / max(1, asked[part, kind]):.1%}" for kind in ("alone", "inside", "near")
            ]
            false, chances = (count[part, "wrong"] + count[part, "chatter"] for count in (fired, asked))
            yield f"{room}, {part}: {', '.join(cells)}, wrong or chatter {false} of {chances}"
        yield f"{room}: {json.loads(summary)['real_time_factor']} s of work for a second of sound"
        yield from (f"  false ending: {line}" for line in errors if line.startswith(("wrong", "chatter")))
