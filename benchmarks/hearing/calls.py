"""Commands in voices that the spotter was not trained on. No human recording says "accept" or "foul".

Kokoro's voices need the folder of their files, and Festival's the Debian packages named below. Both are needed only
until the calls are in the cache.
"""

import random
import re
import subprocess

import numpy as np
import soundfile
import soxr
from platformdirs import user_cache_path

from tests.support.rooms import trimmed
from voice_host.hearing.audio import RATE
from voice_host.system.errors import BadInput

CACHE = user_cache_path("voice-host", appauthor=False) / "calls"
KOKORO = None  # the folder of its voices
RULINGS = {"en": {"accept": "accept", "foul": "foul"}, "pl": {"accept": "zaliczone", "foul": "faul"}}
# festvox-kdlpc16k, festvox-us-slt-hts and festvox-czech-*. The Czech ones are given Polish in their own spelling.
FESTIVAL = {
    "en": ("ked_diphone", "cmu_us_slt_arctic_hts"),
    "pl": ("czech_dita", "czech_krb", "czech_machac", "czech_ph"),
}
_IN_CZECH = {
    "szcz": "šč",
    "cz": "č",
    "sz": "š",
    "trz": "tš",
    "rz": "ž",
    "ż": "ž",
    "ięć": "jenč",
    "ć": "č",
    "w": "v",
    "ó": "u",
}


def voices(lang):
    from training.synthetic import UNHEARD

    return (*FESTIVAL[lang], *(UNHEARD[:10] if lang == "en" else UNHEARD[6:]))


def call(text, lang, voice):
    return soundfile.read(_path(text, lang, voice), dtype="float32")[0]


def table(lang):
    """For party.py, which wants each clip twice."""
    rows = [
        f"{lang}\tcommand\t{command}\t{_path(word, lang, voice).name}\t{word}\n"
        for voice in voices(lang)
        for command, word in RULINGS[lang].items()
        for _ in range(2)
    ]
    (CACHE / f"{lang}.tsv").write_text("lang\tkind\tphrase\taudio\tlabel\n" + "".join(rows), encoding="utf-8")
    return CACHE / f"{lang}.tsv"


def _path(text, lang, voice):
    path = CACHE / ("-".join([lang, voice, *re.findall(r"\w+", text)]) + ".flac")
    if not path.exists():
        if not KOKORO:
            raise BadInput("the commands have yet to be spoken: give --kokoro the folder of Kokoro's voices")
        CACHE.mkdir(parents=True, exist_ok=True)
        samples = (
            _festival(text, lang, voice) if voice in FESTIVAL[lang] else _kokoro(text, lang, KOKORO / f"{voice}.bin")
        )
        soundfile.write(path, trimmed(samples), RATE)
    return path


def _festival(text, lang, voice):
    text = re.sub("|".join(_IN_CZECH), lambda found: _IN_CZECH[found[0]], text) if lang == "pl" else text
    command = ["text2wave", "-otype", "raw", "-F", str(RATE), "-eval", f"(voice_{voice})"]
    wave = subprocess.run(command, input=f"{text}!".encode("iso-8859-2", "ignore"), capture_output=True, check=True)
    return np.frombuffer(wave.stdout, np.int16) / np.float32(32768)


def _kokoro(text, lang, voice):
    from training.synthetic import kokoro

    said = text if " " in text else f"{text}!"
    return soxr.resample(*kokoro(voice, said, lang, random.Random(voice.name + text)), RATE)
