"""500 turns without a restart: `python -m benchmarks.soak [--turns] [--lang] [--engine] [--model]`.

The live loop runs with its real store, screens, voice, speaker and recogniser. In every turn a synthetic voice says
the phrase, and that audio is fed as fast as the recogniser takes it. The commands are typed, and so is a phrase that
was missed. Memory, threads and open files are those of the host and all its children.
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
from voice_host.errors import warn
from voice_host.events import Condition, Health, Part, Tapped, Typed
from voice_host.host.host import Host
from voice_host.host.live import Live
from voice_host.host.plan import Plan
from voice_host.host.room import Room
from voice_host.storage.journal import Journal
from voice_host.storage.records import CardChoice
from voice_host.storage.settings import Settings
from voice_host.words.language import load_language

EVERY, BLOCK = 50, 480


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
    def __init__(self, room: Room, card: SoundCard, lang: str, turns: int) -> None:
        self.room, self.card, self.lang, self.turns = room, card, lang, turns
        self.scene, self.done, self.report = None, False, []
        self._clock = self._audio = 0.0  # the audio's own time runs ahead of the host's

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
        began, turn, heard, samples = time.monotonic(), 0, 0, []
        while turn < self.turns:
            scene = self.scene
            if scene.state != "performing":
                answers = [button for button in scene.buttons if button.main and button.command != "nobody"]
                numbered = [button for button in answers if button.value is not None]
                button = numbered[turn % len(numbered)] if numbered else answers[0]
                self.room.events.put(Tapped(button.command, button.value, scene.step))
            else:
                turn += 1
                heard += self._guess(scene)
                self.card.speaker.forget()
                self.card.room.forget()
                samples.append(usage() if turn % EVERY > EVERY - 5 or turn % EVERY == 0 else None)
                if turn % EVERY == 0:  # a voice's process comes and goes, hence the median
                    memory, threads, files = map(statistics.median, zip(*samples[-5:], strict=True))
                    self.report.append(f"turn {turn:>4}: {memory:.0f} MB, {threads} threads, {files} open files")
            wait_for(lambda: self.scene.step != scene.step)  # noqa: B023
        pace = self._audio / (time.monotonic() - began)
        self.report.append(f"heard {heard} of {turn} phrases; audio was fed at {pace:.1f} times real time")

    def _guess(self, scene) -> bool:
        phrase = scene.secret.phrases[0].text
        audio = in_a_row(2, speak(phrase, self.lang), 1)
        self._clock = max(self._clock, time.monotonic())
        for block in audio.reshape(-1, BLOCK):
            self.room.ears.feed(block, np.zeros_like(block), self._clock)
            self._clock += BLOCK / RATE
        self._audio += len(audio) / RATE
        deadline = time.monotonic() + 1.5
        while self.scene.step == scene.step and time.monotonic() < deadline:
            time.sleep(0.01)
        if missed := self.scene.step == scene.step:
            self.room.events.put(Typed(phrase))
        return not missed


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
        players = Players(room, card, options.lang, options.turns)
        threading.Thread(target=players.play, daemon=True).start()
        Live(host, room, on_scene=players.watch).run(until=lambda: players.done)
    print("\n".join(players.report))


if __name__ == "__main__":
    main()
