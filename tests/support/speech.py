"""Human recordings and a speech model, for the tests that have a use for them."""

import csv
from pathlib import Path

import pytest
import soundfile

from voice_host.models.finding import find_models
from voice_host.words.language import load_language

FOLDER = Path(__file__).parents[3] / "shared" / "speech"


def need_model(code="en"):
    """Whisper, whichever engine the machine would play with: the synthetic voices are chosen for it."""
    models = find_models(load_language(code), "whisper", None, lambda line: None)
    return models[0] if models else pytest.skip("needs a model: voice-host models --fetch --engine whisper")


def people_saying(words):
    """Every recording of these words by themselves, at one level."""
    if not FOLDER.is_dir():
        pytest.skip("the human recordings are not beside this checkout, in ../shared/speech")
    with (FOLDER / "trials.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        paths = [FOLDER / row["audio"] for row in rows if (row["kind"], row["phrase"]) == ("alone", words)]
    return [0.4 * clip / abs(clip).max() for clip, _ in (soundfile.read(path, dtype="float32") for path in paths)]
