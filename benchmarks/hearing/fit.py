"""Fits Whisper's weights on two recordings in five, and prints them for voice_host/hearing/weights.toml.

    python -m benchmarks.hearing.fit --cache FOLDER

Measuring takes half an hour and is kept in the folder, so fitting again is free.
"""

import argparse
import json
import random
import zlib
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from benchmarks.hearing import recordings
from voice_host.cards import built_in
from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.engine import load_engine
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.listener import stretches
from voice_host.hearing.models import choose_model
from voice_host.hearing.phrase_finder import PhraseFinder
from voice_host.hearing.weights import limited, weights_for
from voice_host.words.language import load_language
from voice_host.words.matching import Guesses
from voice_host.words.normalising import words
from voice_host.words.sounds import sound

FOLDS = 5
# What each test tells the phrase from, and by which measures.
TESTS = {
    "unrelated": (("wrong", "chatter", "card"), ("gain", "prompted", "likeness")),
    "part": (("part",), ("margin", "prompted", "lopsided")),
    "near": (("near",), ("gain", "free", "prompted", "margin")),
}
# The weight that is moved until so few of a test's false trials fire. Noise hides what tells near words apart, so
# that test is set for each language at the table, and then for clear sound.
LIMITS = (
    ("unrelated", "bias", 0.002, {}),
    ("part", "bias", 0.02, {}),
    ("near", "bias", 0.085, {"lang": "en", "room": "table"}),
    ("near", "in_pl", 0.10, {"lang": "pl", "room": "table"}),
    ("near", "clarity_en", 0.065, {"lang": "en", "room": "quiet"}),
    ("near", "clarity_pl", 0.18, {"lang": "pl", "room": "quiet"}),
)


def questions(language, own_trials, deck, rng):
    """The recording's trials, and wrong cards that the trials lack: a real one, and one of which it says a part."""
    asked = [(trial.kind, trial.phrase) for trial in own_trials]
    label = own_trials[0].label.lower()
    card = rng.choice(
        [text for text in rng.sample(deck, 20) if not any(word[:4] in label for word in text.lower().split())] or [None]
    )
    if card:
        asked.append(("card", card))
    said = next((trial.phrase for trial in own_trials if trial.kind in recordings.SAID), "")
    other = rng.choice([text for text in deck if " " not in text and text[:4].lower() not in label])
    if said and rng.random() < 0.35:
        kept = max(said.split(), key=len)
        asked.append(("part", f"{kept} {other}" if said.startswith(kept) and rng.random() < 0.6 else f"{other} {kept}"))
    return asked + near_card(language, own_trials, deck)


def near_card(language, own_trials, deck):
    """The trials have few near words in Polish. So the decks are searched for a word one or two sounds away."""
    kinds, said = {trial.kind for trial in own_trials}, own_trials[0].label.lower()
    if language.code != "pl" or "near" in kinds or "alone" not in kinds or " " in said:
        return []
    own = sound(language, said)
    distances = {word: Levenshtein.distance(own, sound(language, word)) for word in vocabulary(tuple(deck))}
    close = sorted((distance, word) for word, distance in distances.items() if 0 < distance <= min(2, len(own) // 3))
    return [("near", word) for _, word in close if not Guesses(language, Phrase(word), Strictness.NORMAL).hear(said)][
        :2
    ]


@cache
def vocabulary(deck):
    return {word for text in deck for word in words(text) if len(word) > 2}


def measure(lang, room, path):
    language = load_language(lang)
    engine = load_engine(language, choose_model(language, "whisper", None, print))
    # Every lead with any promise is weighed, and all but the surest transcripts, so that both limits can be fitted.
    weights = replace(weights_for("whisper"), worth_weighing=3.0, sure=-0.7)
    deck = [phrase.text for phrase in built_in(lang)]
    by_recording = defaultdict(list)
    for trial in recordings.trials(lang):
        if not trial.held_out:
            by_recording[trial.audio].append(trial)
    with path.with_suffix(".partial").open("w", encoding="utf-8", buffering=1) as file:
        for audio, own in by_recording.items():
            cut = stretches(recordings.in_room(recordings.read(audio), room, audio))
            for kind, text in questions(language, own, deck, random.Random(audio + room)):
                finder, found = PhraseFinder(language, weights, Phrase(text), Strictness.NORMAL), []
                for stretch in cut:
                    inquiry = Inquiry(language, engine, stretch)
                    finding = finder.find(inquiry)
                    sureness = inquiry.transcript.sureness[finding.place.start : finding.place.stop]
                    found.append(
                        {
                            "text": inquiry.transcript.text,
                            "way": finding.text,
                            "seconds": stretch.ended - stretch.started,
                            "written": finder.in_text(inquiry.transcript.text),
                            "sureness": sum(sureness) / max(1, len(sureness)),
                            "promise": inquiry.leads([finding.text or text])[0].promise,
                            "measures": finding.evidence and finding.evidence.measures,
                        }
                    )
                row = {"lang": lang, "room": room, "kind": kind, "source": own[0].source, "audio": audio}
                print(json.dumps(row | {"phrase": text, "found": found}, ensure_ascii=False), file=file)
    path.with_suffix(".partial").rename(path)


def examples(rows, against):
    """Measures that were taken, with whether the phrase was said. Of a recording that holds it, only the best count."""
    for row in rows:
        weighed = [found for found in row["found"] if found["measures"]]
        if row["kind"] in against:
            yield from ((found["measures"], False) for found in weighed)
        elif row["kind"] in recordings.SAID and weighed and not any(map(is_settled, row["found"])):
            yield max(weighed, key=lambda found: found["measures"]["gain"] + found["promise"])["measures"], True


def is_settled(found):
    return found["written"] and not found["measures"]


def regression(pairs, names):
    table = np.array([[limited(measures, name) for name in names] for measures, _ in pairs])
    spread = table.std(axis=0)
    model = LogisticRegression().fit(table / spread, [said for _, said in pairs])
    return dict(zip(("bias", *names), [model.intercept_[0], *model.coef_[0] / spread], strict=True))


def fitted(rows):
    """The other tests learn only from what passes for the phrase in the first."""
    tests = {}
    for name, (against, names) in TESTS.items():
        first = replace(weights_for("whisper"), tests=dict(list(tests.items())[:1]))
        pairs = [pair for pair in examples(rows, against) if not tests or first.score(pair[0]) > 0]
        tests[name] = regression(pairs, names)
    return tests


def shifted(tests, shifts):
    return {
        name: test | {key: test.get(key, 0) + by for key, by in shifts.get(name, {}).items()}
        for name, test in tests.items()
    }


def fires(row, tests):
    weights = replace(weights_for("whisper"), tests=tests)
    return any(
        (found["written"] and found["sureness"] >= weights.sure)
        or (
            found["measures"]
            and (found["written"] or found["promise"] >= weights.worth_weighing)
            and weights.score(found["measures"]) > 0
        )
        for found in row["found"]
    )


class CrossValidation:
    """Each recording is decided by weights that were fitted without it."""

    def __init__(self, rows):
        self._rows = [(zlib.adler32(row["audio"].encode()) % FOLDS, row) for row in rows]
        self._tests = [fitted([row for own, row in self._rows if own != fold]) for fold in range(FOLDS)]

    def share(self, shifts, kinds, lang=None, room=None):
        """Only the tests named in `shifts` apply."""
        tests = [{name: test for name, test in shifted(each, shifts).items() if name in shifts} for each in self._tests]
        chosen = [
            (fold, row)
            for fold, row in self._rows
            if row["kind"] in kinds and lang in (None, row["lang"]) and room in (None, row["room"])
        ]
        return np.mean([fires(row, tests[fold]) for fold, row in chosen])

    def thresholds(self):
        """One by one, the mildest that holds its limit."""
        shifts = {}
        for name, key, limit, where in LIMITS:
            for step in np.arange(1.5, -5, -0.05):
                shifts[name] = shifts.get(name, {}) | {key: step}
                if self.share(shifts, TESTS[name][0], **where) <= limit:
                    break
        return shifts


def plot(check, shifts, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    moves = np.arange(-3, 3.1, 0.25)
    moved = [{name: shift | {"bias": shift["bias"] + move} for name, shift in shifts.items()} for move in moves]
    false = [100 * check.share(each, TESTS["unrelated"][0]) for each in moved]
    for lang, name, colour in (("en", "English", "#0072b2"), ("pl", "Polish", "#d55e00")):
        for room, line in zip(recordings.ROOMS, ("-", "--"), strict=True):
            hits = [100 * check.share(each, ("alone",), lang, room) for each in moved]
            axes.plot(false, hits, line, color=colour, marker="o", markevery=[len(moves) // 2], label=f"{name}, {room}")
    axes.axvline(0.3, color="grey", linewidth=0.8)
    axes.set(
        xlabel="false endings on unrelated speech (%)", ylabel="lone phrases heard (%)", xlim=(0, 1.5), ylim=(0, 100)
    )
    axes.set_title("Whisper small, cross-validated. Dots: the game's thresholds. Line: the limit.", fontsize=10)
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cache", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--plot", type=Path, metavar="FILE.png")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    rows, conditions = [], [(lang, room) for lang in ("en", "pl") for room in recordings.ROOMS]
    for lang, room in conditions:
        if not (path := arguments.cache / f"{lang}-{room}.jsonl").exists():
            measure(lang, room, path)
        rows += map(json.loads, path.read_text(encoding="utf-8").splitlines())
    check = CrossValidation(rows)
    shifts = check.thresholds()
    for lang, room in conditions:
        shares = (
            f"{kind} {check.share(shifts, (kind,), lang, room):.1%}" for kind in (*recordings.KINDS, "card", "part")
        )
        print(f"# {lang}, {room}: {', '.join(shares)}")
    for name, test in shifted(fitted(rows), shifts).items():
        print(f"\n[whisper.tests.{name}]", *(f"{key} = {weight:.2f}" for key, weight in test.items()), sep="\n")
    if arguments.plot:
        plot(check, shifts, arguments.plot)


if __name__ == "__main__":
    main()
