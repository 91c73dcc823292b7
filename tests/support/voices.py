"""Synthetic players: espeak-ng's variants in any language, and Piper's natural voices and Festival's in English."""

import atexit
import io
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
import soundfile
import soxr

from voice_host.sound.natural import HUNG_AFTER, NaturalVoice, natural_model, system_name
from voice_host.sound.voice import render

RATE = 16000
# A variant, words a minute and pitch.
ESPEAK = {
    "m1": (150, 50), "m3": (140, 45), "m7": (155, 55), "m2": (145, 40),
    "f2": (145, 55), "f3": (140, 50), "f4": (150, 60), "f5": (140, 45),
}  # fmt: skip
PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
UNTRAINED = "ked_diphone"  # of Festival. The spotter was trained on all of the above


def voices(lang):
    """Eight voices, the most natural first."""
    return [*(PIPER if lang == "en" else ()), *ESPEAK][:8]


def speak(text, lang="en", voice="m3", pace=1.0):
    """The text at 16 kHz, with no silence around it and a peak of 0.5."""
    if voice == UNTRAINED:
        samples, rate = _festival(text, pace)
    else:
        samples, rate = _piper(text, voice, pace) if voice in PIPER else _espeak(text, lang, voice, pace)
    samples = soxr.resample(samples, rate, RATE)
    loud = np.flatnonzero(np.abs(samples) > 0.002 * np.abs(samples).max())
    return (samples[loud[0] : loud[-1] + 1] * 0.5 / np.abs(samples).max()).astype(np.float32)


def host_voice(name=None):
    """The English voice of Piper's that the host would speak with."""
    return natural_model("en", name) or pytest.skip("needs a voice of Piper's: voice-host models --fetch --lang en")


@cache
def _loaded(model):
    voice = NaturalVoice(model, None)
    atexit.register(voice.close)
    assert voice.is_ready(HUNG_AFTER)
    return voice


class HostVoice:
    """Renders as the host does on Linux: with Piper if the language's voice is on the disk, and else with eSpeak."""

    def __init__(self, language, name=None):
        self._language, self._flag = language, name
        self._model = natural_model(language.voice, name)
        self.name = self._model.name if self._model else f"the system's {name or language.voice}"

    def say(self, sentence):
        if self._model:
            return _loaded(self._model).render(sentence, HUNG_AFTER)
        return render(sentence, self._language.voice, system_name(self._flag))


def in_a_row(*parts, noise=0.0005):
    """Sounds, and numbers for so many seconds of pause, over a faint hiss, in whole blocks of 30 ms."""
    samples = np.concatenate([part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE)) for part in parts])
    samples = np.pad(samples, (0, -len(samples) % 480))
    return (samples + np.random.default_rng(0).normal(0, noise, len(samples))).astype(np.float32)


def _espeak(text, lang, voice, pace):
    if not shutil.which("espeak-ng"):
        pytest.skip("synthetic voices need the package espeak-ng")
    speed, pitch = ESPEAK[voice]
    options = ["-v", f"{'en-us' if lang == 'en' else lang}+{voice}", "-s", str(round(speed * pace)), "-p", str(pitch)]
    wave = subprocess.run(["espeak-ng", *options, "--stdout"], input=text.encode(), capture_output=True, check=True)
    return soundfile.read(io.BytesIO(wave.stdout), dtype="float32")


def _festival(text, pace):
    settings = ["-eval", f"(voice_{UNTRAINED})", "-eval", f"(Parameter.set 'Duration_Stretch {1.1 / pace})"]
    command = ["text2wave", "-otype", "raw", "-F", str(RATE), *settings]
    wave = shutil.which("text2wave") and subprocess.run(command, input=text.encode(), capture_output=True)
    if not wave or wave.stderr:
        pytest.skip("the untrained voice needs the packages festival and festvox-kdlpc16k")
    return np.frombuffer(wave.stdout, np.int16) / np.float32(32768), RATE


@cache
def _piper_voice(voice):
    import json

    import onnxruntime
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from piper import PiperConfig, PiperVoice

    repo = "rhasspy/piper-voices"
    try:
        model, config = (
            try_to_load_from_cache(repo, name) or hf_hub_download(repo, name)
            for name in (PIPER[voice], PIPER[voice] + ".json")
        )
    except OSError as error:
        pytest.skip(f"needs Piper's voice {voice} from the hub: {error}")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with open(config, encoding="utf-8") as file:  # noqa: PTH123
        return PiperVoice(
            session=onnxruntime.InferenceSession(model, options), config=PiperConfig.from_dict(json.load(file))
        )


def _piper(text, voice, pace):
    from piper import SynthesisConfig

    # Without its noise Piper says a text the same way each time.
    settings = SynthesisConfig(length_scale=1.1 / pace, noise_scale=0.0, noise_w_scale=0.0)
    chunks = list(_piper_voice(voice).synthesize(text if text[-1] in ".!?" else text + ".", settings))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate
