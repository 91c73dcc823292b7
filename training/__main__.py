"""Makes models/spotter.safetensors. docs/hearing.md says what it needs. Each step is kept in the work folder."""

import argparse
import json
from functools import cache, partial
from pathlib import Path

import torch
from safetensors.numpy import save_file

from training import alignment, czech, head, network, scores, synthetic
from training.manifest import read_manifest
from training.mixtures import Mixer
from training.steps import kept
from voice_host.hearing.audio import Samples
from voice_host.hearing.engines.network import FirstLayers
from voice_host.hearing.engines.spotter import FILE, signature
from voice_host.models.finding import cache_folder

_SHARD = 1000  # mixtures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("manifest", type=Path, help="a TSV with the columns audio, lang, kind, speaker and text")
    parser.add_argument("--work", type=Path, required=True, help="a folder outside the repository")
    parser.add_argument("--kokoro", type=Path, required=True, help="the folder of Kokoro's voices")
    parser.add_argument("--czech", type=Path, help="the data folder of Fish Fillets NG, with its Czech sound")
    parser.add_argument("--mixtures", type=int, default=9000, help="of 3 s each")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--scenes", type=int, default=400, help="to fit the scores on")
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    small, tiny = cache_folder() / "whisper-small", cache_folder() / "whisper-tiny"
    for folder in (small, tiny):
        if not folder.is_dir():
            parser.error(f"first run: voice-host models --fetch {folder.name}")
    options.work.mkdir(parents=True, exist_ok=True)
    torch.set_flush_denormal(True)

    recordings = read_manifest(options.manifest) + (czech.dialogue(options.czech) if options.czech else [])
    recordings += synthetic.lists(options.work / "synthetic", options.kokoro)
    speech = cache(lambda: kept(options.work, "aligned", lambda: alignment.align(recordings, tiny)))

    def mixer(seed: int, held_out: bool) -> Mixer:
        own = [each for each in speech() if each.recording.held_out == held_out]
        return Mixer(own, [each for each in recordings if each.held_out == held_out], seed)

    def shard(seed: int, count: int) -> list[network.Example]:
        return kept(
            options.work, f"mixtures-{seed}", lambda: head.examples(mixer(seed, held_out=not seed), small, count)
        )

    def trained() -> dict[str, Samples]:
        starts = enumerate(range(0, options.mixtures, _SHARD), 1)
        examples = [each for seed, done in starts for each in shard(seed, min(_SHARD, options.mixtures - done))]
        checks = shard(0, min(300, options.mixtures))
        return head.arrays(network.trained(examples, checks, width=256, blocks=4, epochs=options.epochs))

    def cases(lang: str, count: int) -> list[scores.Case]:
        return scores.cases(mixer(count, held_out=True), small, arrays, lang, count, seed=count)

    arrays = kept(options.work, "head", trained) | {"signature": signature(FirstLayers(small))}
    counts = {"en": options.scenes * 3 // 4, "pl": options.scenes // 4}
    found = [
        case
        for lang, count in counts.items()
        for case in kept(options.work, f"hits-{lang}", partial(cases, lang, count))
    ]
    save_file(arrays | scores.fitted(found), options.out, {"measures": json.dumps(scores.MEASURES)})
    print(f"Wrote {options.out}. Now run `python -m training.foul`, and check the thresholds with the benchmarks.")


if __name__ == "__main__":
    main()
