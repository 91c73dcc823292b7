"""pyttsx3's own drivers for Windows and macOS, on stand-ins for SAPI and NSSpeechSynthesizer."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import pyttsx3

from voice_host.sound import voice_process
from voice_host.sound.voice_process import choose_voice, installed_voices
from voice_host.system.errors import Unavailable

OLD = "com.apple.speech.synthesis.voice."
MAC = [
    (f"{OLD}Albert", "Albert", "en_US"),
    (f"{OLD}BadNews", "Bad News", "en_US"),
    ("com.apple.voice.compact.en-GB.Daniel", "Daniel", "en_GB"),
    ("com.apple.eloquence.en-US.Eddy", "Eddy (English (US))", "en_US"),
    (f"{OLD}Fred", "Fred", "en_US"),
    ("com.apple.voice.compact.en-US.Samantha", "Samantha", "en_US"),
    ("com.apple.voice.compact.pl-PL.Zosia", "Zosia", "pl_PL"),
]


class ComError(Exception):
    pass


class Token:
    def __init__(self, name, **attributes):
        self.Id, self._attributes = f"Tokens\\{name}", attributes

    def GetDescription(self):
        return self.GetAttribute("Name")

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise ComError(name)
        return self._attributes[name]


@pytest.fixture
def engine_on(monkeypatch):
    def start(platform, driver, modules):
        monkeypatch.setattr(voice_process, "sys", SimpleNamespace(platform=platform))
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        # It is imported afresh on these stand-ins, and forgotten afterwards.
        monkeypatch.setitem(sys.modules, f"pyttsx3.drivers.{driver}", None)
        del sys.modules[f"pyttsx3.drivers.{driver}"]
        importlib.import_module(f"pyttsx3.drivers.{driver}")
        return pyttsx3.Engine(driver)

    return start


@pytest.fixture
def mac(engine_on):
    class NSObject:
        @classmethod
        def alloc(cls):
            return cls()

    def voices_of(rows):
        keys = ("VoiceIdentifier", "VoiceName", "VoiceLocaleIdentifier")
        described = {row[0]: dict(zip(keys, row, strict=True)) for row in rows}
        synthesiser = MagicMock(availableVoices=lambda: list(described), attributesForVoice_=described.get)
        modules = {
            "objc": MagicMock(python_method=lambda method: method),
            "AppKit": MagicMock(NSSpeechSynthesizer=synthesiser),
            "Foundation": MagicMock(NSObject=NSObject),
            "PyObjCTools": MagicMock(),
            "PyObjCTools.AppHelper": MagicMock(PyObjCAppHelperRunLoopStopper=object),
        }
        return installed_voices(engine_on("darwin", "nsss", modules))

    return voices_of


@pytest.mark.parametrize("default", [None, "com.apple.voice.compact.pl-PL.Zosia", f"{OLD}Albert"])
def test_macos_gets_no_joke_voice_unless_it_is_asked_for(mac, default):
    voices = mac(MAC)
    assert choose_voice(voices, "en-us", None, default).endswith("Samantha")
    assert choose_voice(voices, "en-us", "en-us", default).endswith("Samantha")
    assert choose_voice(voices, "pl", None, default).endswith("Zosia")
    assert choose_voice(voices, "en-us", "albert", default).endswith("Albert")


def test_a_british_voice_will_do_and_beats_an_american_joke(mac):
    assert choose_voice(mac(MAC[2:3]), "en-us", None, None).endswith("Daniel")
    assert choose_voice(mac(MAC[:5]), "en-us", None, None).endswith("Daniel")
    assert choose_voice(mac(MAC), "en-us", None, MAC[2][0]).endswith("Daniel")


def test_one_odd_voice_on_windows_does_not_hide_the_others(engine_on):
    whole = {"Gender": "Female", "Age": "Adult"}
    tokens = [
        Token("Zira", Name="Microsoft Zira", Language="409", **whole),
        Token("Aria", Name="Aria Online", Language="409;9", **whole),
        Token("Ewa", Name="IVONA Ewa", Language="415"),
        Token("Removed"),
    ]
    comtypes = MagicMock()
    comtypes.client.CreateObject.return_value = MagicMock(GetVoices=lambda: tokens, Voice=tokens[0])
    modules = {"comtypes": comtypes, "comtypes.client": comtypes.client, "comtypes.gen": comtypes.gen}
    engine = engine_on("win32", "sapi5", {**modules, "pythoncom": MagicMock()})
    with pytest.raises(ValueError, match="409;9"):
        engine.getProperty("voices")

    voices = installed_voices(engine)
    assert [(voice.name, voice.language) for voice in voices] == [
        ("Microsoft Zira", "en-us"),
        ("Aria Online", "en-us"),
        ("IVONA Ewa", "pl-pl"),
    ]
    assert choose_voice(voices, "pl", None, tokens[0].Id) == tokens[2].Id
    with pytest.raises(Unavailable, match="Time & language"):
        choose_voice(voices, "de", None, tokens[0].Id)
