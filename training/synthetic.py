"""Synthetic players, who call out lists of cards and commands."""

import io
import json
import random
import re
import subprocess
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from training.manifest import Recording
from voice_host.cards import built_in
from voice_host.hearing.audio import Samples

_Speak = Callable[[str, str, random.Random], tuple[Samples, int]]

_KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
_PIPER = {"en/en_US/ljspeech/medium": 110, "en/en_US/john/medium": 110, "en/en_GB/cori/high": 12}  # lists a language
_FLITE_UNSHARED = ("awb", "rms")  # Festival, which speaks in the tests and benchmarks, has the other two speakers
_FLITE = ("awb", "rms", "slt", "kal16")
_ESPEAK = ("m1", "m2", "m3", "m4", "m5", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "Andy", "Annie")
# Left out of all training, so that the benchmarks have voices that the spotter has never heard.
UNHEARD = (
    "af_jessica", "af_nova", "af_sarah", "am_eric", "am_liam", "am_puck", "bf_isabella", "bf_lily", "bm_daniel",
    "bm_lewis", "em_alex", "if_sara", "hf_beta", "pm_santa",
)  # fmt: skip
# The commands that matter most, and the words that they must be told from.
_CALLS = {
    "en": "accept,foul,accept,foul,accept,foul,host,ready,three,four,five,yes,no,reject,undo,pause,one,two,six,"
    "owl,fall,file,towel,fell,vowel,found,howl,flower,full,expect,access,exit,insect,axe,upset,ghost,toast,horse",
    "pl": "zaliczone,faul,zaliczone,faul,faul,gospodarzu,gotowe,trzy,cztery,pięć,tak,nie,cofnij,pauza,jeden,dwa,sześć,"
    "fala,paw,fał,wał,spał,miał,fałsz,aula,fauna,zaliczka,policzone,zielone,zamoczone,gospodarka",
}


# For the detector of "foul": the word, what sounds nearly like it, and what is as short.
_BLENDS = 14
FOUL = {"en": "foul", "pl": "faul"}
LIKE_FOUL = {
    "en": "owl,fall,file,towel,fell,vowel,found,howl,flower,full,cow,wow,now,how,four,fire,fool,foal,fail,fan,far,farm,"
    "fox,phone,fork,pal,ball,bowl,doll,growl,power,tower,south,mouth,house,cloud,sound,fountain,falcon,waffle,whale,"
    "smile,tile,shower,foam,frown,bow,ow,well,hall,pearl,fuel,fun,thousand,sow,shovel,saw,fog,follow,valley,out",
    "pl": "fala,paw,wał,spał,miał,fałsz,aula,fauna,pal,bal,szal,stal,fale,fart,farba,fan,fakt,film,foka,fotel,kał,dał,"
    "stał,chciał,szał,strzał,zapał,upał,kawał,pauza,auto,sauna,pałac,fałda,pół,stół,sól,muł,wół,hau,miau,żal,halo,dwa",
}


def fouls(folder: Path, kokoro_voices: Path) -> Iterator[Recording]:
    """Like `lists`. Each of Kokoro's lists is in a voice of its own, between two of those that it comes with."""
    folder.mkdir(parents=True, exist_ok=True)
    heard = [voice for voice in sorted(kokoro_voices.glob("*.bin")) if voice.stem not in UNHEARD]

    def blended(text: str, lang: str, rng: random.Random) -> tuple[Samples, int]:
        return kokoro(rng.choice(heard), text, lang, rng, rng.choice(heard))

    voices: list[tuple[str, _Speak, str, int]] = [(name, partial(_flite, name), "en", 10) for name in _FLITE_UNSHARED]
    for lang, count in (("en", 25), ("pl", 14)):
        voices += [(name, partial(_espeak, name), lang, 1) for name in _ESPEAK]
        voices += [(name.split("/")[2], partial(_piper, name), lang, count) for name in _PIPER if "medium" in name]
    voices += [(f"blend{number}", blended, lang, 1) for number in range(_BLENDS) for lang in FOUL]
    for name, speak, lang, count in voices:
        for number in range(count):
            rng, path = random.Random(f"foul{name}{lang}{number}"), folder / f"{name}-{lang}-{number}.flac"
            items = [*[FOUL[lang]] * 2, *rng.sample(LIKE_FOUL[lang].split(","), 3), *["five"] * (lang == "en")]
            items = items[:4] if speak is blended else items  # Kokoro is slow
            text = " ".join(item + rng.choice("!!!.") for item in rng.sample(items, len(items)))
            yield _spoken(Recording(path, lang, "list", name, text), speak, rng)


def _spoken(recording: Recording, speak: _Speak, rng: random.Random) -> Recording:
    if not recording.audio.exists():
        samples, rate = speak(recording.text, recording.lang, rng)
        soundfile.write(recording.audio, 0.8 * samples / np.abs(samples).max(), rate)
    return recording


def lists(folder: Path, kokoro_voices: Path) -> Iterator[Recording]:
    """Speaks what is not in `folder` yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, speak, languages, count in _voices(kokoro_voices):
        for lang in languages:
            for number in range(count):
                rng, path = random.Random(f"{name}{lang}{number}"), folder / f"{name}-{lang}-{number}.flac"
                items = [*rng.sample(_CALLS[lang].split(","), 2), *rng.sample(_phrases(lang), 3)]
                text = " ".join(item + rng.choice("!!.?,") for item in rng.sample(items, len(items)))
                yield _spoken(Recording(path, lang, "list", name, text), speak, rng)


def kokoro(voice: Path, text: str, lang: str, rng: random.Random, other: Path | None = None) -> tuple[Samples, int]:
    """`voice` is one of the files that Kokoro's makers publish. Any of them can be given Polish sounds."""
    session, vocabulary = _kokoro()
    sounds = _with_punctuation(text, "en-gb" if lang == "en" and voice.name[0] == "b" else lang)
    tokens = [0, *(vocabulary[each] for each in sounds if each in vocabulary), 0]
    # There is a style for each length of text. Those for the shortest garble a word.
    style, second = (
        np.fromfile(each, np.float32).reshape(-1, 1, 256)[max(len(tokens) - 2, 30)] for each in (voice, other or voice)
    )
    style = style + (second - style) * np.float32(rng.uniform(-0.3, 0.5) if other else 0)
    speed = np.array([rng.uniform(0.8, 1.05)], np.float32)
    return session.run(None, {"input_ids": np.array([tokens]), "style": style, "speed": speed})[0][0], 24000


def _voices(kokoro_voices: Path) -> Iterator[tuple[str, _Speak, tuple[str, ...], int]]:
    for name in _ESPEAK:
        yield name, partial(_espeak, name), ("en", "pl"), 5
    for name in _FLITE:
        yield name, partial(_flite, name), ("en",), 25
    for name, count in _PIPER.items():
        yield name.split("/")[2], partial(_piper, name), ("en", "pl"), count
    for voice in sorted(kokoro_voices.glob("*.bin")):
        if voice.stem not in UNHEARD:
            yield voice.stem, partial(kokoro, voice), ("en",), 2 if voice.name[0] in "ab" else 0
            yield voice.stem, partial(kokoro, voice), ("pl",), 1 if voice.name[0] in "ab" else 3


@cache
def _phrases(lang: str) -> list[str]:
    texts = sorted({phrase.text for phrase in built_in(lang)})
    plain = [text for text in texts if re.fullmatch(r"[^\W\d]+( [^\W\d]+)?", text)]
    return plain + 2 * [text for text in plain if " " not in text]


def _with_punctuation(text: str, lang: str) -> str:
    def sounds(item: str) -> str:
        command = ["espeak-ng", "-q", "--ipa", "-v", _espeak_name(lang), item]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.strip()

    return " ".join(sounds(item.strip()) + stop for item, stop in re.findall(r"([^!.?,]+)([!.?,]?)", text))


def _espeak_name(lang: str) -> str:
    return "en-us" if lang == "en" else lang


def _wave(*command: object) -> tuple[Samples, int]:
    wave = subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return samples, rate


def _espeak(name: str, text: str, lang: str, rng: random.Random) -> tuple[Samples, int]:
    manner = ("-s", rng.randint(120, 175), "-p", rng.randint(30, 80))
    return _wave("espeak-ng", "-v", f"{_espeak_name(lang)}+{name}", *manner, "--stdout", text)


def _flite(name: str, text: str, lang: str, rng: random.Random) -> tuple[Samples, int]:
    stretch = f"duration_stretch={rng.uniform(1, 1.3):.2f}"
    return _wave("flite", "-voice", name, "--setf", stretch, "-t", text, "-o", "/dev/stdout")


def _piper(name: str, text: str, lang: str, rng: random.Random) -> tuple[Samples, int]:
    voice = _piper_voice(name)
    manner = SynthesisConfig(length_scale=rng.uniform(0.9, 1.4))
    sounds = [each for each in _with_punctuation(text, lang) if each in voice.config.phoneme_id_map]
    samples = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(sounds), manner)
    return np.asarray(samples, np.float32), voice.config.sample_rate


def _session(repo: str, name: str) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repo, name), options)


def _json(repo: str, name: str) -> Any:
    return json.loads(Path(hf_hub_download(repo, name)).read_text(encoding="utf-8"))


@cache
def _kokoro() -> tuple[Any, dict[str, int]]:
    return _session(_KOKORO, "onnx/model.onnx"), _json(_KOKORO, "tokenizer.json")["model"]["vocab"]


@cache
def _piper_voice(name: str) -> PiperVoice:
    repo, file = "rhasspy/piper-voices", f"{name}/{'-'.join(name.split('/')[1:])}.onnx"
    return PiperVoice(session=_session(repo, file), config=PiperConfig.from_dict(_json(repo, f"{file}.json")))
