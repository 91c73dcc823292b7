"""From a typed ruling to its first sound, in the real `voice-host play` on the test sound card."""

import contextlib
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.product import TEAMS, Product
from tests.support.soundcard import SoundCard, wait_for
from voice_host.models.finding import Model
from voice_host.sound.natural import natural_model
from voice_host.words.language import load_language

RULINGS = 11
WORDS = {"en": ("ready", "accept", "foul"), "pl": ("gotowe", "zaliczone", "faul")}
AFTER_THE_CHIME = 1.2  # seconds. The ruling would stand by itself after 3


def _voice_only(folder: Path, voice: Model | None) -> dict[str, str]:
    folder.mkdir()
    if voice:
        (folder / voice.name).symlink_to(voice.path)
    return {"VOICE_HOST_MODELS": str(folder), "HF_HUB_OFFLINE": "1"}


def measure(lang: str, voice: str | None, *, deaf: bool) -> None:
    (ready, accept, foul), delays = WORDS[lang], []
    model = natural_model(load_language(lang).voice, voice)
    with contextlib.ExitStack() as stack:
        folder, card = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(SoundCard())
        flags = ["--json", "--no-window", "--lang", lang, "--seed", 1, "--data-dir", folder, *TEAMS]
        env = card.env | (_voice_only(folder / "models", model) if deaf else {})
        game = stack.enter_context(Product(*flags, *(["--voice", voice] if voice else []), env=env))

        def answer(text: str) -> str:
            """As a table would: when the host has had its say."""
            wait_for(lambda: card.speaker.onset(game.line["at"]), 60)
            wait_for(lambda: not card.speaker.onset(time.monotonic() - 0.9), 120)
            game.type(text)
            return game.next()["state"]

        state = game.until("choosing_deck")["state"]
        while len(delays) < RULINGS:
            ruling = foul if len(delays) % 3 == 2 or (game.line["card"] and game.line["card"]["open"]) else accept
            if state == "confirming":
                time.sleep(max(0.0, game.line["at"] + AFTER_THE_CHIME - time.monotonic()))
                typed = time.monotonic()
                game.type(ruling)
                state = game.next()["state"]
                delays.append(wait_for(lambda typed=typed: card.speaker.onset(typed), 30) - typed)
            else:
                state = answer({"choosing_deck": "3", "choosing_phrase": "1", "performing": ruling}.get(state, ready))
    print(f"{model.name if model else voice or lang}: {' '.join(f'{delay:.2f}' for delay in delays)}")
    print(f"from a ruling to its first sound: median {statistics.median(delays):.2f} s, longest {max(delays):.2f} s")
