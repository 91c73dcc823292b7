"""Commands in synthetic voices that the spotter was not trained on: Kokoro's, if their folder is given, and those of
Festival's that are installed. With neither, eSpeak NG speaks, whose sound the spotter knows.
"""

import random
import re
import shutil
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr
from platformdirs import user_cache_path

from tests.support.rooms import trimmed
from tests.support.voices import ESPEAK, speak
from training.synthetic import UNHEARD, kokoro
from voice_host.hearing.audio import RATE

CACHE = user_cache_path("voice-host", appauthor=False) / "calls"
KOKORO = None  # the folder of its voices
RULINGS = {"en": {"accept": "accept", "foul": "foul"}, "pl": {"accept": "zaliczone", "foul": "faul"}}
# festvox-kdlpc16k and festvox-czech-*. The Czech ones are given Polish in their own spelling.
FESTIVAL = {
    "en": ("ked_diphone",),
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
    return (*(voice for voice in FESTIVAL[lang] if voice in _installed()), *(UNHEARD if KOKORO else ())) or (*ESPEAK,)


def call(text, lang, voice):
    path = CACHE / ("-".join([lang, voice, *re.findall(r"\w+", text)]) + ".flac")
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        say = speak if voice in ESPEAK else _festival if voice in FESTIVAL[lang] else _kokoro
        soundfile.write(path, trimmed(say(text, lang, voice)), RATE)
    return soundfile.read(path, dtype="float32")[0]


@cache
def _installed():
    command = ["festival", "--batch", "(print (voice.list))"]
    return re.findall(r"\w+", subprocess.check_output(command, text=True)) if shutil.which("festival") else []


def _festival(text, lang, voice):
    text = re.sub("|".join(_IN_CZECH), lambda found: _IN_CZECH[found[0]], text) if lang == "pl" else text
    command = ["text2wave", "-otype", "raw", "-F", str(RATE), "-eval", f"(voice_{voice})"]
    wave = subprocess.run(command, input=f"{text}!".encode("iso-8859-2", "ignore"), capture_output=True, check=True)
    return np.frombuffer(wave.stdout, np.int16) / np.float32(32768)


def _kokoro(text, lang, voice):
    said = text if " " in text else f"{text}!"
    return soxr.resample(*kokoro(KOKORO / f"{voice}.bin", said, lang, random.Random(f"{voice}.bin{text}")), RATE)
