"""From the end of a word in the microphone to the chime in the speaker, with the real game on the test sound card."""

import random
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.support import recordings
from tests.support.product import TEAMS, Product
from tests.support.rooms import trimmed
from tests.support.soundcard import SoundCard, wait_for
from voice_host.hearing.audio import RATE
from voice_host.hearing.engines.mel import log_mel
from voice_host.messages.intents import Command
from voice_host.models.finding import find_models
from voice_host.words.commands import option

AUDIBLE = 0.02
CHIME = 0.25  # louder than any grain of the hourglass
STOCK_SILENCE = 0.5


def words(subject, count):
    alone = [trial for trial in recordings.trials(subject.lang, "alone") if trial.held_out and " " not in trial.phrase]
    chosen = random.Random(0).sample(alone, min(count, len(alone)))
    return {trial.phrase: trimmed(recordings.read(trial.audio)) for trial in chosen}


def to_the_sand(game, language):
    answers = {
        "choosing_deck": "3",
        "choosing_phrase": "1",
        "memorising": option(language, Command.READY).ways[0],
        "showing": option(language, Command.READY).ways[0],
    }
    while game.line["state"] != "performing":
        game.type(answers[game.line["state"]])
        game.next()
    return game.line["card"]["phrase"]


def delays(subject, sounds, folder):
    (folder / "cards.txt").write_text("\n".join(sounds), encoding="utf-8")
    arguments = ["--json", "--no-window", "--volume", 100, "--cards", folder / "cards.txt", "--data-dir", folder]
    with SoundCard(noise=True) as card, Product("play", *TEAMS, *arguments, *subject.options, env=card.env) as game:
        game.until("choosing_deck")
        time.sleep(8)  # for the model to load
        for _ in sounds:
            sound = sounds[to_the_sand(game, subject.language)]
            sound = sound * 0.3 / np.abs(sound).max()
            time.sleep(1.5)
            wait_for(lambda: card.speaker.onset(time.monotonic() - 1.0, CHIME) is None, what="the host's silence")
            before = time.monotonic()
            card.speak(sound)
            if game.next(timeout=3):
                time.sleep(0.5)
                end = card.room.onset(before, AUDIBLE) + (len(sound) - np.argmax(np.abs(sound) > AUDIBLE)) / RATE
                yield card.speaker.onset(before, CHIME) - end
            else:
                yield None
            while game.line["state"] != "choosing_deck":
                game.type(option(subject.language, Command.FOUL).ways[0])
                game.next()
            card.room.forget()
            card.speaker.forget()


def stock_way(subject, sounds):
    """Half a second of silence, then Whisper with its 30 s window on one thread. No sound card is counted."""
    import ctranslate2

    (model,) = find_models(subject.language, "whisper", None, lambda _: None)
    whisper = ctranslate2.models.Whisper(str(model.path), compute_type="int8", intra_threads=1)
    prompt = ["<|startoftranscript|>", f"<|{subject.lang}|>", "<|transcribe|>", "<|notimestamps|>"]
    times = []
    for sound in list(sounds.values())[:5]:
        began = time.perf_counter()
        whisper.generate(
            ctranslate2.StorageView.from_array(log_mel(sound, 30.0, whisper.n_mels)[None]), [prompt], beam_size=1
        )
        times.append(STOCK_SILENCE + time.perf_counter() - began)
    return model.name, np.median(times)


def run(subject, limit=None):
    sounds = words(subject, limit or 30)
    with tempfile.TemporaryDirectory() as folder:
        measured = list(delays(subject, sounds, Path(folder)))
    heard = [delay for delay in measured if delay is not None]
    if not heard:
        yield "no word was heard"
        return
    median, slow = np.percentile(heard, [50, 95])
    yield f"{len(heard)} of {len(measured)} words heard: median {median:.2f} s, 95th percentile {slow:.2f} s"
    name, stock = stock_way(subject, sounds)
    yield f"the stock way with {name}: {stock:.2f} s, which is {stock / median:.1f} times as long"
