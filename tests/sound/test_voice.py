import contextlib
import tempfile

import numpy as np
import psutil
import pytest

from voice_host.sound import voice
from voice_host.sound.messages import RATE, Voice
from voice_host.sound.sentences import plain, sentences
from voice_host.sound.voice import SystemVoice, list_voices, render
from voice_host.sound.voice_process import choose_voice
from voice_host.system.errors import Unavailable

SYSTEM_VOICES = [
    Voice("com.apple.Bells", "Bells", "en-us"),
    Voice("com.apple.Daniel", "Daniel", "en-gb"),
    Voice("com.apple.Zosia", "Zosia", "pl-pl"),
]


@pytest.mark.parametrize("language, text", [("en", "The Owls move to field four."), ("pl", "Sowy idą na pole piąte.")])
def test_a_line_is_whole_trimmed_and_level(language, text, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    samples = render(text, language)
    assert samples.dtype == np.float32 and 1.2 < len(samples) / RATE < 3
    assert np.abs(samples[:800]).max() > 0.005 and np.abs(samples[-800:]).max() > 0.005
    assert 0.07 < samples.std() < 0.15 and np.abs(samples).max() < 0.91
    assert not list(tmp_path.iterdir())


def test_variant_and_rate_change_the_sound():
    usual = render("lighthouse", "en")
    assert not np.array_equal(render("lighthouse", "en", "en-us+f3"), usual)
    assert len(render("lighthouse", "en", rate=100)) > 1.3 * len(usual)


def test_text_stays_text():
    assert plain("[[rate 900]] <b>Ann</b>\x01\x00 -v 🦉\ud800") == "rate 900 b Ann /b -v 🦉"
    assert len(render("-v [[x]] \x00 <b> 🦉 and then the rest of the line", "en")) > 2 * RATE
    assert len(render(" ", "en")) == len(render("...", "en")) == 0


def test_voices_are_listed_and_a_wrong_one_names_them():
    (polish, *_) = list_voices("pl")
    with pytest.raises(Unavailable, match=f'"Bob".*{polish.name}'):
        render("tak", "pl", "Bob")


def test_the_system_voice_is_preferred_if_it_speaks_the_language():
    assert choose_voice(SYSTEM_VOICES, "en", None, "com.apple.Daniel") == "com.apple.Daniel"
    assert choose_voice(SYSTEM_VOICES, "pl", None, "com.apple.Daniel") == "com.apple.Zosia"
    assert choose_voice(SYSTEM_VOICES, "en", "BELL", "com.apple.Daniel") == "com.apple.Bells"


@pytest.mark.parametrize("mishap", [psutil.Process.suspend, psutil.Process.kill])
def test_a_hung_or_crashed_voice_is_replaced(mishap, monkeypatch):
    monkeypatch.setattr(voice, "TRIES", (0.3, 20))
    others = set(psutil.Process().children())
    with contextlib.closing(SystemVoice("en", None, None)) as renderer:
        renderer.warm_up()
        (child,) = set(psutil.Process().children()) - others
        mishap(child)
        assert len(renderer.render("Still here.")) > RATE // 2
    assert set(psutil.Process().children()) <= others


def test_the_voice_works_while_the_sound_server_is_frozen(table):
    table.plug_in().freeze()
    assert render("Still here.", "en").any()


@pytest.mark.parametrize(
    "line, pieces",
    [
        (
            "Nice! It was polar bear. Owls to 12. Which deck?",
            ["Nice!", "It was polar bear.", "Owls to 12.", "Which deck?"],
        ),
        ("It was Dr. Jekyll. J. K. draws.", ["It was Dr. Jekyll.", "J. K. draws."]),
        ("To św. Mikołaj. Brawo!", ["To św. Mikołaj.", "Brawo!"]),
        ("Only Bob. 3.5 seconds. ... ", ["Only Bob.", "3.5 seconds."]),
    ],
)
def test_a_line_is_cut_where_sentences_end(line, pieces):
    assert sentences(line) == pieces
