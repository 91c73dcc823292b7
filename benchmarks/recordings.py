"""Chooses the recordings that a benchmark listens to, and makes synthetic ones where it is given none."""

import random
import shutil
import sys
from pathlib import Path

import numpy as np
import soundfile
from platformdirs import user_cache_path
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from tests.support import recordings
from tests.support.voices import ESPEAK, speak
from voice_host.cards import built_in
from voice_host.game.pieces import DECKS
from voice_host.hearing.audio import RATE
from voice_host.hearing.likeness import sounds
from voice_host.messages.intents import Command
from voice_host.system.errors import BadInput
from voice_host.words.commands import option
from voice_host.words.language import available, load_language

WORDS = 150  # of each language. A third of them come in a sentence too
# Model-written. A language that has none says the word amid other cards.
SENTENCES = {
    "en": ("I think it might be {} or something", "wait, is the answer {} this time", "maybe {}, but I am not sure"),
    "pl": ("to chyba będzie {} albo coś takiego", "czekaj, czy to jest {} tym razem", "może {}, ale nie wiem na pewno"),
}


def add_option(parser):
    parser.add_argument("--recordings", type=Path, metavar="DIR", help="see docs/benchmarks.md; default: synthetic")


def use(folder):
    recordings.FOLDER = folder.resolve() if folder else user_cache_path("voice-host", appauthor=False) / "recordings"
    if not folder and not (recordings.FOLDER / "trials.tsv").exists():
        print(f"Making synthetic recordings in {recordings.FOLDER}", file=sys.stderr)
        make(recordings.FOLDER)


def make(folder, count=WORDS):
    if not shutil.which("espeak-ng"):
        raise BadInput("synthetic recordings need the package espeak-ng")

    def write(name, sound):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / name, recordings.at_half_scale(sound), RATE)

    rows, clips, rng = [recordings.COLUMNS], {}, random.Random(0)
    for lang in available():
        for kind, phrase, said in _trials(load_language(lang), count, rng):
            if (lang, said) not in clips:
                clips[lang, said] = f"clips/{lang}/{len(clips)}.flac"
                write(clips[lang, said], speak(said, lang, rng.choice(list(ESPEAK))))
            rows.append((lang, kind, phrase, clips[lang, said], said))
    for name, sound in _room_sounds(np.random.default_rng(0)):
        write(f"room/{name}.flac", sound)
    # Last, so that an interrupted run is made again.
    (folder / "trials.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def _trials(language, count, rng):
    """The kind, the card, and what is said."""
    cards = sorted({phrase.text for phrase in built_in(language.code) if phrase.text.isalpha()})
    chosen = rng.sample(cards, 2 * count)
    spoken = {card: sounds(language, card) for card in cards}
    yield from (("alone", *[option(language, Command.DECK, deck).ways[0]] * 2) for deck in DECKS)
    for number, (word, other) in enumerate(zip(chosen[:count], chosen[count:], strict=True)):
        yield from (("alone", word, word), ("wrong", other, word))
        like = process.extract(spoken[word], spoken, scorer=Levenshtein.distance, score_cutoff=2)
        yield from [("near", card, word) for _, distance, card in like if distance and card[:3] != word[:3]][:1]
        if number % 3 == 0:
            sentence = rng.choice(SENTENCES.get(language.code) or [" {} ".join(rng.sample(cards, 2))]).format(word)
            yield from (("inside", word, sentence), ("chatter", other, sentence))


def _room_sounds(random):
    times = np.arange(RATE) / RATE
    for seconds in (0.3, 0.5, 0.8):  # in which the echo falls by 60 dB. It is as strong as the direct sound
        tail = random.normal(size=RATE) * 10 ** (-3 * times / seconds) * (times > 0.004)
        yield f"rir-{seconds}", tail / np.linalg.norm(tail) + (times == 0)
    spectrum = np.fft.rfft(random.normal(size=20 * RATE))
    yield "noise-pink", np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 2000))
    yield "noise-laughter", speak("ha ha ha ha ha ha", voice="f4", pace=1.5)
