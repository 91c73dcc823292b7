"""What `doctor` says of the voices."""

import contextlib

from voice_host.models.catalogue import listings
from voice_host.sound.natural import ENGINE, HUNG_AFTER, NaturalVoice, natural_model, system_name
from voice_host.sound.voice import list_voices, render
from voice_host.sound.voices import GOOD_SYSTEM_VOICE
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.texts import localised

_LISTED = 8


def check_voices(language: Language, name: str | None, rate: int | None) -> list[tuple[str, str]]:
    """Findings, each marked "ok", "note" or "fail". Either kind of voice is enough to play."""
    system = _check_system(language, system_name(name), rate)
    if system_name(name) or not listings(ENGINE, language.code):
        return [system]
    natural = _check_natural(language, name, rate)
    if natural[0] == "ok" and system[0] == "fail":
        system = ("note", system[1])
    return [system, natural] if GOOD_SYSTEM_VOICE and not name else [natural, system]


def _check_system(language: Language, name: str | None, rate: int | None) -> tuple[str, str]:
    try:
        render(language.host_word, language.voice, name, rate)
        ids = list(dict.fromkeys(voice.id for voice in list_voices(language.code)))
    except Unavailable as error:
        return "fail", str(error)
    return "ok", localised("voice.system_speaks", name=name or language.voice, names=", ".join(ids[:_LISTED]))


def _check_natural(language: Language, name: str | None, rate: int | None) -> tuple[str, str]:
    names = [entry.name for entry in listings(ENGINE, language.code)]
    if not (model := natural_model(language.voice, name)):
        return "note", localised("voice.not_fetched", names=", ".join(names))
    with contextlib.closing(NaturalVoice(model, rate)) as voice:
        try:
            if not voice.is_ready(HUNG_AFTER) or voice.render(language.host_word, HUNG_AFTER) is None:
                return "note", localised("voice.too_slow")
        except Unavailable as error:
            return "note", str(error)
    return "ok", localised("voice.natural_speaks", name=model.name, names=", ".join(names))
