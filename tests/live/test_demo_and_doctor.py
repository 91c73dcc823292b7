import re
import subprocess

import numpy as np
import pytest

from tests.support.product import COMMAND, Product, children, environment, run, without_models
from tests.support.soundcard import SoundCard
from tests.support.speech import need_model
from tests.support.voices import in_a_row, speak
from voice_host.doctor import measuring
from voice_host.hearing.engines import load_engine
from voice_host.messages.intents import Command
from voice_host.sound.natural import natural_model
from voice_host.words.language import load_language


def test_the_demo_is_heard_through_the_recogniser_and_the_speaker(tmp_path):
    need_model()
    flags = ["--json", "--no-window", "--engine", "whisper", "--data-dir", tmp_path / "data"]
    remarks = [text.format(name="Foxes") for text in load_language("en").remarks["nearly_won"]]
    with SoundCard() as card, Product("demo", *flags, env=card.env) as demo:
        first = demo.until("confirming", timeout=120)
        assert first["outcome"] == "guessed"
        assert demo.until("choosing_deck")["positions"] == {"Owls": 3, "Foxes": 0}
        assert "typed" not in demo.errors
        assert np.abs(card.recorded(first["at"] - 3, first["at"] - 0.2)).max() > 0.1
        second_ruling = demo.until("choosing_deck", timeout=120)
        assert second_ruling["positions"] == {"Owls": 2, "Foxes": 3}
        assert set(second_ruling["said"]) & set(remarks)
        assert bool(children(demo.process.pid, "natural_process")) == bool(natural_model("en", None))
    assert not (tmp_path / "data").exists()


def examined(tmp_path, until=lambda report: False):
    """The doctor's report and exit status. The user answers two of its three questions."""
    need_model()
    command, report = [*COMMAND, "doctor", "--questions", "--engine", "whisper", "--data-dir", tmp_path], []
    with (
        SoundCard(echo=0.2, noise=True) as card,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment(card.env)) as doctor,
    ):
        for line in doctor.stdout:
            report.append(line)
            if "From your seat" in line and "foul" not in line:
                card.speak(
                    in_a_row(0.3, speak(line.split('"')[1], voice="m3"), 1, speak(line.split('"')[1], voice="f3"))
                )
            if until(report):
                doctor.terminate()
                break
    return report, doctor.returncode


def test_the_doctor_has_the_user_speak_and_shows_what_it_heard(tmp_path):
    report, _ = examined(tmp_path, until=lambda report: sum("Hearing" in line for line in report) == 3)
    hearing = [line for line in report if "Hearing" in line]
    assert any("Echo" in line and "after cancelling" in line for line in report)
    assert hearing[0].startswith("ok")
    assert 'took it for "elephant"' in hearing[0]
    assert hearing[2].startswith("FAIL")


def test_the_doctor_times_a_call_that_is_heard_and_has_one_for_nearly_every_command():
    language = load_language("en")
    engine, calls = load_engine(language, need_model()), list(measuring.commands(language))
    assert len({call.command for call in calls}) >= len(Command) - 3
    accept = next(call for call in calls if call.command is Command.ACCEPT)
    assert measuring.delay(language, [engine], accept, speak("accept")) is not None
    assert measuring.delay(language, [engine], accept, speak("banana")) is None


@pytest.mark.long
def test_the_doctor_measures_hearing_on_cards_and_commands(tmp_path):
    report, status = examined(tmp_path)
    hearing = [line for line in report if "Hearing" in line]
    shares = re.search(r"whisper-small\D+(\d+)/12\D+\d+%\D+(\d+)/(\d+).* \d\.\d+ s", hearing[3])
    assert shares, hearing
    cards, commands, spoken = map(int, shares.groups())
    assert cards > 6 and commands > spoken / 2 and spoken >= len(Command) - 3
    assert status == 1


def test_the_doctor_runs_without_questions_and_gives_fixes(tmp_path):
    (tmp_path / "settings.toml").write_text("\nvolume = loud\n")
    (tmp_path / "games.sqlite").write_text("not a database")
    done = run("doctor", "--data-dir", tmp_path, env=without_models(tmp_path))
    failures = {line.split()[1]: line for line in done.stdout.splitlines() if line.startswith("FAIL")}
    assert (done.returncode, done.stderr) == (1, "")
    assert "line 2" in failures["Settings"]
    assert "damaged" in failures["Store"]
    assert "voice-host models --fetch" in failures["Model"]
    assert "Plug one in" in failures["Microphone"]
    assert (tmp_path / "games.sqlite").read_text() == "not a database"
