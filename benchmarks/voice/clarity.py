"""Whisper small listens to every wording of every line, with names and numbers filled in."""

import itertools
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator

import ctranslate2
import numpy as np
from rapidfuzz.distance import Levenshtein
from tokenizers import Tokenizer

from tests.support.evenings import NAMES
from tests.support.voices import HostVoice
from voice_host.hearing.engines.mel import log_mel
from voice_host.models.finding import find_models
from voice_host.sound.messages import RATE
from voice_host.sound.sentences import sentences
from voice_host.words.language import Language, load_language
from voice_host.words.lines import Lines
from voice_host.words.normalising import readings
from voice_host.words.sounds import sound

WINDOW, GAP = 30 * RATE, RATE // 3


class Blanks(dict[str, str]):
    """Gives each blank of a line the next of the values that a game would put there."""

    def __init__(self, language: Language) -> None:
        lines, (teams, players) = Lines(language), NAMES[language.code]
        numbers = [str(7 * n % 49 + 1 + n // 7) for n in range(49)]
        values = {unit: [lines.count(unit, n) for n in (3, 12, 5, 2, 40, 4, 8)] for unit in language.plurals}
        values |= dict.fromkeys(("team", "teams", "judges"), teams)
        values |= dict.fromkeys(("number", "count", "place"), numbers)
        values |= dict.fromkeys(("deck", "decks", "choices"), ("3", "4", "5"))
        values["does"] = [lines.line(f"does_{mode}") for mode in ("draw", "describe", "mime")]
        values["phrase"] = [text for _, text in language.demo.phrases]
        values["host"] = [language.host_word]
        self._values = {blank: itertools.cycle(each) for blank, each in values.items()}
        self._players = itertools.cycle(players)

    def __missing__(self, blank: str) -> str:
        return next(self._values.get(blank, self._players))


def every_sentence(language: Language) -> list[str]:
    entries = [entry for table in (language.lines, language.brief, language.remarks) for entry in table.values()]
    wordings = dict.fromkeys(text for entry in entries for text in ([entry] if isinstance(entry, str) else entry))
    blanks = Blanks(language)
    # A wording that ends in no stop is a part of other lines.
    said = [each for text in wordings if text[-1:] in tuple(".!?") for each in sentences(text.format_map(blanks))]
    said = list(dict.fromkeys(said))
    random.Random(0).shuffle(said)  # so that like wordings do not help or confuse each other
    return said


def windows(texts: list[str], speak: Callable[[str], np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
    said, parts = [], []
    for text in texts:
        samples = np.pad(speak(text), (0, GAP))
        if sum(map(len, parts)) + len(samples) > WINDOW:
            yield " ".join(said), np.concatenate(parts)
            said, parts = [], []
        said.append(text)
        parts.append(samples)
    yield " ".join(said), np.concatenate(parts)


def listener(language: Language) -> Callable[[np.ndarray], str]:
    (model,) = find_models(language, "whisper", None, print)
    whisper = ctranslate2.models.Whisper(str(model.path), compute_type="int8", intra_threads=1)
    tokenizer = Tokenizer.from_file(str(model.path / "tokenizer.json")).compile()
    prompt = [f"<|{token}|>" for token in ("startoftranscript", language.code, "transcribe", "notimestamps")]

    def listen(samples: np.ndarray) -> str:
        features = ctranslate2.StorageView.from_array(log_mel(samples, WINDOW / RATE, whisper.n_mels)[None])
        return tokenizer.decode(whisper.generate(features, [prompt], beam_size=1)[0].sequences_ids[0])

    return listen


def measure(lang: str, voice: str | None, every: int) -> None:
    """A word is right if Whisper wrote it, or one that sounds the same, in its place."""
    language, right, total = load_language(lang), Counter[str](), Counter[str]()
    names = {name.casefold() for group in NAMES[lang] for name in group}
    listen, texts, errors = listener(language), every_sentence(language)[::every], 0
    host = HostVoice(language, voice)
    for text, samples in windows(texts, host.say):
        said, heard = (readings(language, each)[0] for each in (text, listen(samples)))
        edits = Levenshtein.opcodes(*([sound(language, word.spelled) for word in each] for each in (said, heard)))
        for edit in edits:
            ours, theirs = said[edit.src_start : edit.src_end], heard[edit.dest_start : edit.dest_end]
            kinds = ["numbers" if word.numeral else "names" if word.spelled in names else "others" for word in ours]
            total.update(kinds)
            if edit.tag == "equal":
                right.update(kinds)
            else:
                errors += max(len(ours), len(theirs))
                around = said[max(0, edit.src_start - 2) : edit.src_end + 1]
                print(
                    json.dumps(
                        [" ".join(word.spelled for word in each) for each in (around, ours, theirs)],
                        ensure_ascii=False,
                    )
                )
    print(f"{host.name}: {len(texts)} sentences")
    print(f"word error rate {errors / total.total():.1%} of {total.total()} words")
    for kind in ("names", "numbers"):
        print(f"{kind}: {right[kind]} of {total[kind]} right")
