"""Everyday wordings, spoken in a quiet room into the listener of a real host. ../shared/talk says what must follow.

$WORDINGS names a table other than that scorer's own.
"""

import csv
import os
import random
import runpy
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.hearing import calls
from tests.support import recordings
from tests.support.rooms import share
from tests.support.table import Table
from voice_host.game.pieces import Phrase, Team

TALK = recordings.FOLDER.parent / "talk"


def spoken_table(scorer):
    class SpokenTable(scorer["Table"]):
        """The scorer's table, in this process. What is `to_speak` goes through the listener, and the rest is typed."""

        def __init__(self, subject, folder, situation):
            named = (each.split(":") for each in scorer["TEAMS"][subject.lang] if situation != "players")
            teams = tuple(Team(name, tuple(players.split(","))) for name, players in named)
            phrases = [Phrase(text, open=situation == "claiming") for text in scorer["PHRASES"][subject.lang]]
            self.subject, self.table = subject, Table(Path(folder), phrases, teams, lang=subject.lang)
            self.words, self.now, self.to_speak, self.heard = scorer["WORDS"][subject.lang], self.table.line, None, []
            ready = self.words["ready"]
            for line in {
                "players": [],
                "deck": ["3", "3", ready, ready, self.words["accept"], "/wait 3"],
                "phrase": ["3"],
                "memorising": ["3", "3"],
                "showing": ["3", "3", ready],
                "performing": ["3", "3", ready, ready],
                "guessed": ["3", "3", ready, ready, None],
                "time-out": ["3", "3", ready, ready, "/wait 60"],
                "claiming": ["3", "3", ready, None, "/wait 3"],
                "paused": [self.words["pause"]],
            }[situation]:
                self.say(line or self.now["card"]["phrase"])

        def say(self, line):
            if self.to_speak is None:
                self.now = self.table.say(line).line
                return self.now
            sound, self.to_speak, script = self.to_speak, None, self.table.script
            self.heard, said = self.subject.room(self.table.host.expectation()).heard(sound), []
            for heard in self.heard:
                said += self.table.post(replace(heard, started=script.now, ended=script.now)).said
            self.now = self.table.line | {"said": said}
            return self.now

    return SpokenTable


def run(subject, limit=None):
    table_of, voices = spoken_table(runpy.run_path(TALK / "score.py")), calls.voices(subject.lang)
    with Path(os.environ.get("WORDINGS", TALK / "utterances.tsv")).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if row["lang"] == subject.lang and row["expected"] not in ("silence", "no action")]
    right = []
    for number, row in enumerate(random.Random(0).sample(rows, min(len(rows), limit or 30))):
        voice = voices[number % len(voices)]
        with tempfile.TemporaryDirectory() as folder:
            table = table_of(subject, folder, row["situation"])
            table.to_speak = recordings.in_room(calls.call(row["said"], subject.lang, voice), "quiet", 0)
            right.append(table.follows(row["said"], row["expected"]))
            table.table.journal.close()
        if not right[-1]:
            yield f"  {row['said']} ({voice}) ← {' / '.join(heard.text for heard in table.heard)}"
    yield f"understood: {share(right)}"
