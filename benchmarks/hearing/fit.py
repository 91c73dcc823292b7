"""Fits Whisper's weights on two recordings in five, and prints them for voice_host/hearing/weights.toml.

    python -m benchmarks.hearing.fit --cache FOLDER

Measuring takes about an hour of one core and is kept in the folder, so fitting again is free.
"""

import argparse
import json
import math
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.hearing import recordings
from benchmarks.hearing.measures import measure
from voice_host.hearing.phrase_finder import BY_ITSELF
from voice_host.hearing.weights import limited, weights_for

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
    ("unrelated", "bias", 0.0012, {}),
    ("part", "bias", 0.02, {}),
    ("near", "bias", 0.075, {"lang": "en", "room": "table"}),
    ("near", "in_pl", 0.10, {"lang": "pl", "room": "table"}),
    ("near", "clarity_en", 0.065, {"lang": "en", "room": "quiet"}),
    ("near", "clarity_pl", 0.18, {"lang": "pl", "room": "quiet"}),
    ("near", "closely", 0.07, {"lang": "en", "room": "table"}),
    ("unrelated", "closely", 0.0006, {}),
)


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


def score(found, weights):
    if found["written"] and found["sureness"] >= weights.sure:
        return math.inf
    promising = found["written"] or found["promise"] + BY_ITSELF * found["whole"] >= weights.worth_weighing
    return weights.score(found["measures"]) if found["measures"] and promising else -math.inf


def fires(row, tests):
    """The second hearing is left out until its weights are being set."""
    weights = replace(weights_for("whisper"), tests=tests)
    again = any("closely" in test for test in tests.values())
    return any(
        score(found.get("closer", found) if again and weights.doubts(score(found, weights)) else found, weights) > 0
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
