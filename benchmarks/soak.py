"""500 turns without a restart: `python -m benchmarks.soak [--turns] [--lang] [--engine] [--model]`.

The live loop runs with its real store, screens, voice, speaker and recogniser. In every turn a synthetic voice says
the phrase. The commands are tapped or typed, and so is a phrase that was missed, without hearing the host out.
Memory, threads and open files are those of the host and all its children.
"""

import argparse
import contextlib
import os
import statistics
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from tests.support.soundcard import SoundCard, wait_for
from tests.support.table import TEAMS
from tests.support.voices import RATE, in_a_row, speak
from voice_host.cards import standard_board
from voice_host.host.evening import Plan
from voice_host.host.host import Host
from voice_host.live.loop import Live
from voice_host.live.room import Room
from voice_host.messages.events import Condition, Health, Part, Tapped, Typed
from voice_host.messages.intents import Command
from voice_host.storage.journal import Journal
from voice_host.storage.records import CardChoice
from voice_host.storage.settings import Settings
from voice_host.system.errors import warn
from voice_host.words.commands import option
from voice_host.words.language import Language, load_language

EVERY, BLOCK = 50, 480
PATIENCE = 3  # seconds of quiet after a phrase, in which it may still be heard


def usage() -> tuple[float, int, int]:
    ours = [child for child in psutil.Process().children() if child.name().startswith("python")]
    memory = threads = files = 0
    for process in [psutil.Process(), *ours]:
        with contextlib.suppress(psutil.Error):
            memory += process.memory_full_info().pss
            threads += process.num_threads()
            files += process.num_fds()
    return memory / 1e6, threads, files


class Players:
    def __init__(self, room: Room, card: SoundCard, language: Language, turns: int) -> None:
        self.room, self.card, self.language, self.turns = room, card, language, turns
        self.scene, self.turn, self.done, self.report = None, 0, False, []

    def watch(self, scene, _quiet) -> None:
        self.scene = scene

    def play(self) -> None:
        try:
            self._play()
        finally:
            self.done = True

    def _play(self) -> None:
        self.room.events.put(Health(Part.MICROPHONE, Condition.WORKING))
        wait_for(lambda: self.scene and self.scene.listening, timeout=120)
        began, heard, samples = time.monotonic(), 0, []
        while self.turn < self.turns:
            scene = self.scene
            if scene.state != "performing":
                self.room.events.put(self._answer(scene))
            else:
                heard += self._guess(scene)
                self.turn += 1
                self.card.speaker.forget()
                self.card.room.forget()
                if -self.turn % EVERY < 5:
                    samples.append(usage())
                if self.turn % EVERY == 0:  # a voice's process comes and goes, hence the median
                    memory, threads, files = map(statistics.median, zip(*samples[-5:], strict=True))
                    self.report.append(f"turn {self.turn:>4}: {memory:.0f} MB, {threads} threads, {files} open files")
            wait_for(lambda: self.scene.step != scene.step)  # noqa: B023
        self.report.append(f"heard {heard} of {self.turn} phrases in {time.monotonic() - began:.0f} s")

    def _answer(self, scene) -> Tapped | Typed:
        # These buttons would come only with the card, once the host has told the others to look away.
        if scene.state == "choosing_phrase":
            return Typed(str(self.turn % 6 + 1))
        if scene.state in ("memorising", "showing"):
            return Typed(option(self.language, Command.READY).ways[0])
        answers = [button for button in scene.buttons if button.main and button.command != "nobody"]
        numbered = [button for button in answers if button.value is not None]
        button = numbered[self.turn % len(numbered)] if numbered else answers[0]
        return Tapped(button.command, button.value, scene.step)

    def _guess(self, scene) -> bool:
        """In real time: sound that came in a burst would make the host take itself for slow, and change its model."""
        phrase = scene.secret.phrases[0].text
        audio = in_a_row(0.5, speak(phrase, self.language.code), PATIENCE)
        at = time.monotonic()
        for block in audio[: len(audio) // BLOCK * BLOCK].reshape(-1, BLOCK):
            if self.scene.step != scene.step:
                return True
            time.sleep(max(0.0, at + BLOCK / RATE - time.monotonic()))
            self.room.ears.feed(block, np.zeros_like(block), at)
            at += BLOCK / RATE
        self.room.events.put(Typed(phrase))
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=500)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--engine")
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    language = load_language(options.lang)
    with contextlib.ExitStack() as stack:
        folder, card = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(SoundCard())
        os.environ.update(card.env)
        stack.enter_context(contextlib.redirect_stdout(stack.enter_context(Path(os.devnull).open("w"))))
        journal = stack.enter_context(contextlib.closing(Journal(folder, warn)))
        room = Room(stack, language, Settings(engine=options.engine), model_folder=options.model, model_needed=True)
        host = Host(Plan(language, standard_board(), TEAMS, cards=CardChoice(seed=1)), journal, time.monotonic())
        players = Players(room, card, language, options.turns)
        threading.Thread(target=players.play, daemon=True).start()
        Live(host, room, on_scene=players.watch).run(until=lambda: players.done)
    print("\n".join(players.report))
    if players.turn < options.turns:
        raise SystemExit(f"the players got no further than turn {players.turn}")


if __name__ == "__main__":
    main()
