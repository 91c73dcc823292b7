"""The live process on a machine that lacks models, against a hub on loopback."""

import signal

import pytest

from tests.support.hub import SMALL_ENGLISH, VOSK, MockHub, folder_of, published_whisper
from tests.support.product import TEAMS, Product, children
from tests.support.soundcard import wait_for
from voice_host.live.first_start import FirstStart
from voice_host.messages.events import Condition
from voice_host.models.download import Fetching
from voice_host.models.fetching import Fetched, NotFetched, wanted
from voice_host.words.language import load_language

VOSK_ENTRY, WHISPER_ENTRY = wanted(load_language("en"), None)
NO_INTERNET = NotFetched(VOSK_ENTRY, "no internet", retried=True)


@pytest.fixture
def hub(tmp_path):
    with MockHub(tmp_path) as server:
        yield server


def live(tmp_path, hub):
    return Product("--json", "--no-window", *TEAMS, "--data-dir", tmp_path, env=hub.env)


def test_it_plays_through_a_stalled_download_and_takes_up_the_model_when_it_arrives(tmp_path, hub):
    hub.flowing.clear()
    with live(tmp_path, hub) as game:
        game.until("choosing_deck")
        wait_for(lambda: f"Downloading the speech model {SMALL_ENGLISH}" in game.errors, 60)
        game.type("three")
        game.until("choosing_phrase")
        assert not children(game.process.pid, "voice_host.hearing")
        hub.flowing.set()
        wait_for(lambda: children(game.process.pid, "voice_host.hearing"), 60, "the recogniser")
        wait_for(lambda: "whisper-small could not be fetched" in game.errors, 60)
        assert "no speech model" not in game.errors and "Traceback" not in game.errors


def test_ctrl_c_in_a_download_leaves_nothing(tmp_path, hub):
    hub.flowing.clear()
    with live(tmp_path, hub) as game:
        wait_for(lambda: "Downloading" in game.errors, 60)
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(30) == 130
    assert list(hub.cache.iterdir()) == []


def test_the_next_start_finishes_an_interrupted_one_and_a_start_that_lacks_nothing_asks_nobody(tmp_path, hub):
    folder_of(hub.cache / SMALL_ENGLISH, VOSK)
    scratch = folder_of(hub.cache / ".partial-left", ["model.safetensors"])
    hub.files = {".onnx": b"voice", ".onnx.json": b"{}", **published_whisper()}
    with live(tmp_path, hub) as game:
        wait_for(lambda: "whisper-small is ready" in game.errors, 60)
    assert not scratch.exists() and not any("vosk" in path for path, _ in hub.asked)
    hub.asked.clear()
    with live(tmp_path, hub) as game:
        game.until("choosing_deck")
        assert not children(game.process.pid, "download")
    assert hub.asked == []


def test_a_host_that_hears_names_a_download_that_has_to_wait_only_once():
    events, warnings = [], []
    start = FirstStart([WHISPER_ENTRY], None, events.append, warnings.append)
    for news in (Fetching(WHISPER_ENTRY), NO_INTERNET, NO_INTERNET):
        start.take(news)
    assert (events, warnings, start.progress, start.unused_model) == ([], ["no internet"], (), False)
    start.take(Fetched(WHISPER_ENTRY))
    assert start.unused_model


@pytest.mark.parametrize(
    ("news", "told"),
    [
        ([NO_INTERNET, NO_INTERNET], [Condition.MISSING]),
        ([Fetching(VOSK_ENTRY), NO_INTERNET] * 2, [Condition.COMING, Condition.MISSING]),
        ([NotFetched(VOSK_ENTRY, "refused"), Fetching(WHISPER_ENTRY), Fetched(WHISPER_ENTRY)], [Condition.COMING]),
        ([NotFetched(VOSK_ENTRY, "refused"), NotFetched(WHISPER_ENTRY, "refused")], [Condition.MISSING]),
        ([Fetched(VOSK_ENTRY), Fetching(WHISPER_ENTRY), NotFetched(WHISPER_ENTRY, "refused")], []),
    ],
)
def test_the_table_hears_only_what_is_true_and_that_once(news, told):
    events = []
    start = FirstStart([VOSK_ENTRY, WHISPER_ENTRY], "no model", events.append, print)
    for each in news:
        start.take(each)
    assert [event.condition for event in events] == told
    assert [progress.text for progress in start.progress] == ["no internet"] * (news[-1] == NO_INTERNET)
