"""Human recordings and a speech model, for the tests that have a use for them."""

import pytest

from tests.support import recordings
from voice_host.models.finding import find_models
from voice_host.words.language import load_language


def need_model(code="en"):
    """Whisper, whichever engine the machine would play with: the synthetic voices are chosen for it."""
    models = find_models(load_language(code), "whisper", None, lambda line: None)
    return models[0] if models else pytest.skip("needs a model: voice-host models --fetch --engine whisper")


def people_saying(words):
    """Every recording of these words by themselves, at one level."""
    if not recordings.FOLDER.is_dir():
        pytest.skip("the human recordings are not beside this checkout, in ../shared/speech")
    clips = [recordings.read(trial.audio) for trial in recordings.trials("en", "alone") if trial.phrase == words]
    return [0.4 * clip / abs(clip).max() for clip in clips]
