"""Everyday wordings and table talk between rounds, spoken in a quiet room, each in its situation.

The sets are in spoken/. Each has its own wordings, names and voices.
"""

import random
import re
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from benchmarks.hearing import calls
from tests.support import recordings, talk, voices
from tests.support.rooms import trimmed
from voice_host.game.pieces import State, Teams
from voice_host.game.teams import teams_named
from voice_host.hearing.audio import RATE
from voice_host.hearing.likeness import sounds
from voice_host.host.states import context_in
from voice_host.messages.intents import Command
from voice_host.words.expectation import Expectation
from voice_host.words.understanding import understand

SETS = Path(__file__).parent / "spoken"
_NO_ACT = (Command.CALL, Command.NOT_UNDERSTOOD, Command.UNCLEAR_CLAIM, Command.NOT_READY)


class Wording(NamedTuple):
    lang: str
    situation: str
    said: str
    meant: str | None  # None for table talk
    voice: str
    teams: Teams
    recording: str = ""  # in place of the voice

    @property
    def context(self):
        if self.situation == "claiming":
            return context_in(talk.load_language(self.lang), State.CLAIMING, self.teams)
        usual = talk.context_in(self.lang, self.situation)
        return replace(usual, teams=self.teams if usual.teams else ())

    @property
    def sound(self):
        if self.recording:
            return recordings.in_room(recordings.read(self.recording), "quiet", 0)
        path = calls.CACHE / ("-".join(["wording", self.lang, self.voice, *re.findall(r"\w+", self.said)]) + ".flac")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, trimmed(voices.speak(self.said, self.lang, self.voice)), RATE)
        return recordings.in_room(soundfile.read(path, dtype="float32")[0], "quiet", 0)


def wordings(name, lang):
    _, teams, speakers, *lines = (SETS / f"{name}-{lang}.txt").read_text(encoding="utf-8").splitlines()
    sides = (side.split(": ") for side in teams.removeprefix("teams: ").split(" | "))
    teams, speakers = teams_named([(side, players.split(", ")) for side, players in sides]), speakers.split()[1:]
    found = []
    for line in filter(None, lines):
        if line.startswith("["):
            situation = line.strip("[]").split()[1]
            continue
        meant, said = line.split(": ", 1)
        for text in said.split(" | "):
            voice = speakers[len(found) % len(speakers)]
            found.append(Wording(lang, situation, text, None if meant == "-" else meant, voice, teams))
    return found


def recorded(subject, count=40):
    """The recordings' lone numbers as head counts, and their sentences as table talk."""
    lang, teams = subject.lang, wordings("held-out", subject.lang)[0].teams
    said = {trial.audio: trial for trial in recordings.trials(lang, "alone", "inside", "chatter") if trial.held_out}
    found, situations = {"numbers": [], "talk": []}, cycle(("choosing_deck", "players", "claiming", "confirming"))
    for trial in said.values():
        count_of = Wording(lang, "players", trial.label, None, "people", teams, trial.audio)
        if trial.kind != "alone":
            found["talk"].append(count_of._replace(situation=next(situations)))
        elif (intent := understand(subject.language, trial.label, count_of.context)) and 2 < (intent.value or 0) < 17:
            found["numbers"].append(count_of._replace(meant=talk.written(intent)))
    return [each for own in found.values() for each in random.Random(0).sample(own, min(count, len(own)))]


def outcome(language, wording, intents):
    """A new name is right if it sounds right, since no voice can tell how it is spelled."""

    def meaning(intent, new_name=lambda name: sounds(language, name[0])):
        text = intent if isinstance(intent, str) else talk.written(intent, wording.teams)
        return re.sub(r"(?<=\+)[^+@]+", new_name, text)

    acts = [intent for intent in intents if intent.command not in _NO_ACT]
    if len(acts) > 1 and acts[0].command is Command.PROTEST:  # "no", a pause, and then the ruling
        del acts[0]
    if len(acts) > 1 and all(each.command is Command.NAMES for each in acts):  # a list may be said with pauses
        acts = [replace(acts[0], names=tuple(name for each in acts for name in each.names))]
    readings = [each for intent in intents for each in intent.readings[:1]]
    if wording.meant is None:
        return "acted on" if acts else "asked about" if readings else "left alone"
    if not acts:
        return "asked about" if meaning(wording.meant) in map(meaning, readings) else "missed"
    if {meaning(each) for each in acts} == {meaning(wording.meant)}:
        return "right"
    nameless = {re.sub(r" ?\+", "", meaning(each, "")) for each in (*acts, wording.meant)}
    return "a new name misheard" if len(nameless) == 1 else "taken for another"


def measured(subject, chosen):
    language, tallies, seconds, typed = subject.language, defaultdict(Counter), [], 0
    for wording in chosen:
        sound, room, began = wording.sound, subject.room(Expectation(wording.context)), time.process_time()
        heard = room.heard(sound)
        seconds.append(time.process_time() - began)
        result = outcome(language, wording, [each.intent for each in heard if each.intent])
        for kind in ("wordings", f"  by {wording.voice}") if wording.meant else ("table talk",):
            tallies[kind][result] += 1
        as_text = understand(language, wording.said, wording.context)
        typed += outcome(language, wording, [as_text] if as_text else []) == "right"
        if result not in ("right", "left alone"):
            got = " / ".join(f"{each.text} [{talk.written(each.intent, wording.teams)}]" for each in heard)
            yield f"  {result}: {wording.said} ({wording.voice}) ← {got}"
    for kind, tally in sorted(tallies.items(), reverse=True):
        yield f"{kind}, {tally.total()}: " + ", ".join(f"{count} {result}" for result, count in tally.most_common())
    yield f"right from a faultless transcript: {typed}"
    yield f"CPU for an utterance: mean {np.mean(seconds):.2f} s, 95th percentile {np.percentile(seconds, 95):.2f} s"


def run(subject, limit=None):
    sets = {name: wordings(name, subject.lang) for name in ("development", "held-out")}
    for name, chosen in (sets | {"recorded": recorded(subject)}).items():
        yield f"### {name}"
        yield from measured(subject, chosen[:: max(1, len(chosen) // (limit or len(chosen)))])
