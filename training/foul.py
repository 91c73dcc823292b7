"""Adds the detector of "foul" to the spotter's weights. Run it again whenever the head is trained anew."""

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from torch import nn
from torch.nn import functional

from training import alignment, synthetic
from training.alignment import Aligned
from training.manifest import Recording, read_manifest
from training.mixtures import Mixer, Sources
from training.steps import kept
from voice_host.hearing.audio import Samples
from voice_host.hearing.engines.detector import STRIDES, TAPS, WORDS, inputs
from voice_host.hearing.engines.network import FirstLayers
from voice_host.hearing.engines.spotter import FILE, FRAME, WINDOW, weights
from voice_host.hearing.engines.symbols import ALPHABET
from voice_host.models.finding import cache_folder
from voice_host.words.normalising import words

_Slice = tuple[Samples, list[tuple[str, float, float]]]  # the spotter's odds, and each known word with its time

# The same voices say the word and its near words, so that being synthetic is no sign of it.
_SOURCES: Sources = {
    "en": {
        ("en", "foul"): (18, 0), ("pl", "foul"): (14, 0), ("en", "list"): (24, 0), ("pl", "list"): (14, 0),
        ("en", "near"): (7, 0), ("en", "word"): (8, 0), ("pl", "word"): (3, 0),
        ("en", "sentence"): (9, 75), ("pl", "sentence"): (3, 25),
    }
}  # fmt: skip
_SHARD, _BATCH, _WIDTH, _MOST_CALLS = 200, 32, 48, 4
_MEMBERS = 5  # each errs on other words, so their mean errs less


class Detector(nn.Module):  # type: ignore[misc, unused-ignore]
    """`voice_host.hearing.engines.detector` runs the same sums in NumPy."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(2 * len(ALPHABET), _WIDTH)
        self.near, self.far = (
            nn.Conv1d(_WIDTH, _WIDTH, TAPS, padding="same", dilation=stride) for stride in STRIDES.values()
        )
        self.last = nn.Linear(_WIDTH, 1)
        self.last.bias.data -= 4

    def forward(self, rows: Any) -> Any:
        rows = functional.dropout1d(rows.transpose(1, 2), 0.1, self.training).transpose(1, 2)
        state = self.first(rows).relu().transpose(1, 2)
        state = functional.dropout1d(state + self.near(state).relu(), 0.1, self.training)
        return self.last(self.far(state).relu().transpose(1, 2))[..., 0]


def speech(recordings: Sequence[Recording], lists: Sequence[Recording], encoder: FirstLayers) -> list[Aligned]:
    """The word, its near words, and other talk, in which no word need be known."""
    like = {lang: text.split(",") for lang, text in synthetic.LIKE_FOUL.items()}
    sentences = [each for each in recordings if (each.lang, each.kind) == ("en", "sentence")]
    short = [each for each in sentences if len(each.text) < 80]
    near = [each for word in sorted(like["en"]) for each in [one for one in short if word in words(one.text)][:2]]
    found = []
    for spoken in alignment.align_by_spotter([*lists, *dict.fromkeys(near)], encoder, weights()):
        recording = spoken.recording
        for word in spoken.words:
            if (recording.kind == "list" or word.text in like[recording.lang]) and 8 <= word.stop - word.start <= 60:
                kind = "foul" if word.text in WORDS else "list" if recording.kind == "list" else "near"
                found.append(Aligned(replace(recording, kind=kind), spoken.samples, (replace(word, last=True),)))
    others = random.Random(0).sample(sentences, min(300, len(sentences)))
    others += [each for each in recordings if each.kind == "word" or each.lang == "pl"]
    return found + [alignment.cut_blindly(each) for each in others]


def trained(slices: Sequence[_Slice], epochs: int, seed: int) -> Detector:
    """Some frame of each call must fire, and none in any second without one."""
    torch.manual_seed(seed)
    rows = torch.from_numpy(np.stack([inputs(odds) for odds, _ in slices]))
    times = torch.arange(rows.shape[1]) * 2 * FRAME
    elsewhere = torch.ones(rows.shape[:2], dtype=torch.bool)
    calls = torch.zeros(len(slices), _MOST_CALLS, len(times), dtype=torch.bool)
    for row, (_, said) in enumerate(slices):
        for number, (_, start, end) in enumerate(each for each in said if each[0] in WORDS):
            elsewhere[row] &= (times <= start - 0.2) | (times >= end + 0.3)
            if start > -FRAME and end < WINDOW and number < _MOST_CALLS:
                calls[row, number] = (times > start + 0.05) & (times < end)
    detector = Detector()
    optimiser = torch.optim.AdamW(detector.parameters(), weight_decay=0.1)
    steps = epochs * -(-len(slices) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.15)
    for batch in (batch for _ in range(epochs) for batch in torch.randperm(len(slices)).split(_BATCH)):
        fired = detector(rows[batch])
        right = fired[:, None].masked_fill(~calls[batch], -30).amax(2)[calls[batch].any(2)]
        wrong = functional.max_pool1d(fired.masked_fill(~elsewhere[batch], -30), 25)
        optimiser.zero_grad()
        ((functional.softplus(-right).sum() + functional.softplus(wrong).sum()) / _BATCH).backward()
        optimiser.step()
        schedule.step()
    return detector


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.foul", description=__doc__)
    parser.add_argument("manifest", type=Path, help="a TSV with the columns audio, lang, kind, speaker and text")
    parser.add_argument("--work", type=Path, required=True, help="a folder outside the repository")
    parser.add_argument("--kokoro", type=Path, required=True, help="the folder of Kokoro's voices")
    parser.add_argument("--shards", type=int, default=7, help=f"of {_SHARD} mixtures each")
    parser.add_argument("--epochs", type=int, default=9)
    options = parser.parse_args()
    if not (small := cache_folder() / "whisper-small").is_dir():
        parser.error("first run: voice-host models --fetch whisper-small")
    torch.set_flush_denormal(True)
    encoder, recordings = FirstLayers(small, threads=1), read_manifest(options.manifest)
    lists = list(synthetic.fouls(options.work / "fouls", options.kokoro))
    spoken = cache(lambda: kept(options.work, "foul-speech", lambda: speech(recordings, lists, encoder)))

    def shard(seed: int) -> list[_Slice]:
        mixer = Mixer(spoken(), recordings, seed, _SOURCES)
        return [
            (
                weights().odds(encoder.features(mixture.samples, WINDOW)),
                [(word, each.at + a, each.at + b) for each in mixture.pieces for word, a, b in each.words if word],
            )
            for mixture in (mixer.mix(WINDOW, "en") for _ in range(_SHARD))
        ]

    seeds = range(1, options.shards + 1)
    slices = [each for seed in seeds for each in kept(options.work, f"foul-mixtures-{seed}", partial(shard, seed))]
    members = [trained(slices, options.epochs, seed).state_dict() for seed in range(_MEMBERS)]
    found = {name: torch.stack([each[name] for each in members]) for name in members[0]}
    with safe_open(FILE, framework="numpy") as file:
        metadata = file.metadata()
    arrays = {name: value.copy() for name, value in load_file(FILE).items()}
    save_file(
        arrays | {f"foul.{name}": value.numpy().astype(np.float16) for name, value in found.items()}, FILE, metadata
    )


if __name__ == "__main__":
    main()
