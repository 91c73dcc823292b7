"""Whisper on ONNX Runtime, against the published weights and against CTranslate2."""

import struct

import ctranslate2
import numpy as np
import pytest
import safetensors.numpy
from ctranslate2.specs import WhisperSpec

from tests.support.hub import published_whisper
from tests.support.voices import RATE, speak
from voice_host.hearing.engines.checkpoint import Checkpoint
from voice_host.hearing.engines.mel import log_mel
from voice_host.hearing.engines.spotter import WINDOW, weights
from voice_host.models.convert import convert
from voice_host.words.normalising import words


@pytest.mark.parametrize("stored_as", ["int8", "int16", "float16", "float32", "int8_float16"])
def test_a_model_is_read_however_its_numbers_are_stored(tmp_path, monkeypatch, stored_as):
    for name, body in published_whisper().items():
        (tmp_path / name.lstrip("/")).write_bytes(body)
    optimize = WhisperSpec.optimize
    monkeypatch.setattr(WhisperSpec, "optimize", lambda spec, quantization: optimize(spec, stored_as))
    (converted := tmp_path / "converted").mkdir()
    convert(tmp_path, converted)
    read, published = Checkpoint(converted / "model.bin"), safetensors.numpy.load_file(tmp_path / "model.safetensors")
    assert read.layers("decoder") == ["decoder/layer_0"]
    for own, theirs in (
        ("encoder/layer_0/ffn/linear_0", "encoder.layers.0.fc1"),
        ("encoder/conv1", "encoder.conv1"),
        ("decoder/projection", "decoder.embed_tokens"),  # stored once, under another name
    ):
        matrix, steps = read.in_bytes(f"{own}/weight")
        assert np.abs((matrix.T * steps).T - published[f"model.{theirs}.weight"]).max() < 0.01


@pytest.mark.parametrize(("version", "revision", "named"), [(7, 3, "version 7"), (6, 4, "WhisperSpec 4")])
def test_a_model_of_an_unknown_format_is_refused(tmp_path, version, revision, named):
    (tmp_path / "model.bin").write_bytes(struct.pack("<IH12sIII", version, 12, b"WhisperSpec", revision, 0, 0))
    with pytest.raises(ValueError, match=f"its format, {named}, is not known"):
        Checkpoint(tmp_path / "model.bin")


def test_with_its_silence_encoded_once_it_finds_a_text_as_likely_as_in_a_whole_window(subject_for):
    subject, said = subject_for("en"), "The yellow submarine is coming home"
    verifier, sound = subject.engines[0].verifier, speak(said)
    whole = ctranslate2.models.Whisper(str(subject.models[0].path), compute_type="int8")
    window = ctranslate2.StorageView.from_array(log_mel(sound, 8.0, whole.n_mels)[None])
    (written,) = whole.generate(window, [list(verifier._start)], beam_size=1)
    assert words(" ".join(verifier.transcript(sound).words)) == words(verifier._text(written.sequences_ids[0]))
    for text in (said, "The mellow tambourine is going on"):
        tokens = verifier._encode(f" {text}")
        (theirs,) = whole.align(window, verifier._start[:-1], [tokens], 800)
        assert verifier.likelihood(sound, "", text) == pytest.approx(
            np.log(theirs.text_token_probs).sum(), abs=1, rel=0.15
        )


def test_the_spotter_hears_the_same_where_it_skips_the_silence_before_a_word(subject_for):
    engine, word = subject_for("en").engines[0], speak("helicopter")
    window = np.pad(word, (round(WINDOW * RATE) - len(word), 0)).astype(np.float32)
    whole = weights().odds(engine.verifier.network.first.features(window, WINDOW))
    assert np.minimum(whole, engine.spotter.odds(window)).sum(axis=1)[-50:].mean() > 0.93
