"""Finding models on the disk."""

import pytest

from tests.support import product
from tests.support.hub import SMALL_ENGLISH, VOSK, WHISPER, folder_of
from voice_host.models.fetching import missing, wanted
from voice_host.models.finding import Model, find_models, smaller_model
from voice_host.storage.settings import read_settings
from voice_host.system.errors import BadInput
from voice_host.words.language import load_language

ENGLISH, POLISH = load_language("en"), load_language("pl")


def test_both_engines_listen_unless_one_is_asked_for(hub):
    folder_of(hub.cache / "whisper-base", WHISPER)
    folder_of(hub.cache / SMALL_ENGLISH, VOSK)

    def names(language, engine):
        return [model.name for model in find_models(language, engine, None, print)]

    assert names(ENGLISH, None) == names(ENGLISH, "both") == [SMALL_ENGLISH, "whisper-base"]
    assert names(ENGLISH, "vosk") == [SMALL_ENGLISH]
    assert names(ENGLISH, "whisper") == names(POLISH, None) == ["whisper-base"]
    lacking = missing(wanted(POLISH, None), find_models(POLISH, None, None, print))
    assert [entry.name for entry in lacking] == ["vosk-model-small-pl-0.22"] and hub.asked == []


def test_engine_both_takes_a_remembered_engine_back(hub, tmp_path):
    folder_of(hub.cache / "whisper-base", WHISPER)
    folder_of(hub.cache / SMALL_ENGLISH, VOSK)
    for choice, count in (("vosk", 1), ("both", 2)):
        product.script(tmp_path, [], "--engine", choice)
        assert len(find_models(ENGLISH, read_settings(tmp_path).engine, None, print)) == count
    listed = product.run("models", "--engine", "both").stdout
    assert {line.split()[1] for line in listed.splitlines()} == {"vosk", "whisper", "piper"}


def test_models_put_in_the_working_folder_come_first_and_serve_their_own_language(tmp_path):
    folder_of(tmp_path / "cache" / SMALL_ENGLISH, VOSK)
    own = folder_of(tmp_path / "models/vosk-model-en-us-0.22-lgraph", VOSK)
    assert find_models(ENGLISH, None, None, print)[0].path == own
    assert find_models(POLISH, None, None, print) == ()


def test_a_model_put_there_by_hand_is_found_one_level_down(tmp_path):
    own = folder_of(tmp_path / "models" / SMALL_ENGLISH / SMALL_ENGLISH, VOSK)
    assert find_models(ENGLISH, None, None, print) == (Model("vosk", SMALL_ENGLISH, own),)
    assert missing(wanted(ENGLISH, "vosk"), ()) == []


@pytest.mark.parametrize(("engine", "names"), [("vosk", VOSK), ("whisper", WHISPER)])
def test_a_named_folder_tells_its_engine_even_one_level_down(tmp_path, engine, names):
    inner = folder_of(tmp_path / "unpacked/mine", names)
    assert find_models(ENGLISH, None, inner.parent, print) == (Model(engine, "mine", inner),)
    assert find_models(ENGLISH, "both", inner, print) == (Model(engine, "mine", inner),)


@pytest.mark.parametrize(
    ("engine", "names", "cause"),
    [
        (None, (), "no such folder"),
        (None, VOSK[:2], "no whole model"),
        ("whisper", VOSK, "--engine is whisper"),
        ("kaldi", VOSK, "unknown engine"),
        (None, ("model.safetensors", *WHISPER[1:]), "could not be converted"),
    ],
)
def test_a_wrong_folder_is_bad_input(tmp_path, engine, names, cause):
    with pytest.raises(BadInput, match=cause):
        find_models(ENGLISH, engine, folder_of(tmp_path / "mine", names), print)


def test_the_next_smaller_model_is_one_that_is_there(tmp_path):
    for name in ("whisper-small", "whisper-tiny"):
        folder_of(tmp_path / "cache" / name, WHISPER)
    tiny = smaller_model(*find_models(ENGLISH, "whisper", None, print))
    assert tiny.name == "whisper-tiny" and smaller_model(tiny) is None
