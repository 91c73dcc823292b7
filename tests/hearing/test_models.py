"""Finding and fetching models, against a hub on loopback."""

import hashlib
import io
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tests.support import product
from voice_host.errors import BadInput, Unavailable
from voice_host.hearing import download, models
from voice_host.hearing.models import choose_model, smaller_model
from voice_host.words.language import load_language

ENGLISH, POLISH = load_language("en"), load_language("pl")
VOSK = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
WHISPER = ("model.bin", "config.json", "tokenizer.json")
SMALL_ENGLISH = "vosk-model-small-en-us-0.15"


def folder_of(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("weights")
    return folder


def archive(names=VOSK):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for name in names:
            file.writestr(f"{SMALL_ENGLISH}/{name}", "weights" * 100)
    return packed.getvalue()


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        found = self.server.body is not None and self.path.endswith(".zip")
        self.send_response(200 if found else 404)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{self.server.digest or hashlib.sha256(self.server.body or b"").hexdigest()}"')
        self.send_header("Content-Length", str(len(self.server.body) if found else 0))
        self.end_headers()
        return found

    def do_GET(self):
        if self.do_HEAD():
            self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


def point_at(monkeypatch, port):
    monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{port}")
    template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """An empty machine, and a hub that has one Vosk model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "cache"))
    monkeypatch.setattr(models, "__file__", str(tmp_path / "site/voice_host/hearing/models.py"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.digest, server.asked = archive(), None, []
        point_at(monkeypatch, server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_first_start_downloads_with_size_and_progress_and_the_second_asks_nobody(hub, capsys):
    said = []
    model = choose_model(ENGLISH, None, None, said.append)
    assert (model.engine, model.name) == ("vosk", SMALL_ENGLISH) and (model.path / VOSK[0]).exists()
    assert "41 MB" in said[0] and "100%" in capsys.readouterr().err
    hub.asked.clear()
    assert choose_model(ENGLISH, None, None, said.append) == model and hub.asked == []


@pytest.mark.parametrize(
    ("body", "digest"),
    [
        (archive(), "f" * 64),
        (archive()[:-200], None),
        (archive().replace(b"weights", b"weighs!", 1), None),
        (archive(VOSK[:2]), None),
    ],
    ids=["wrong digest", "cut short", "bad checksum", "files missing"],
)
def test_a_broken_download_is_never_used(hub, body, digest):
    hub.body, hub.digest = body, digest
    with pytest.raises(Unavailable, match="could not be fetched"):
        choose_model(ENGLISH, "vosk", None, print)
    with pytest.raises(Unavailable):
        choose_model(ENGLISH, "vosk", None, print, download=False)
    hub.body, hub.digest = archive(), None
    assert choose_model(ENGLISH, "vosk", None, print).name == SMALL_ENGLISH


def test_without_vosk_it_says_so_and_tries_whisper(hub):
    hub.body, said = None, []
    with pytest.raises(Unavailable, match=r"whisper-small could not be fetched: the hub answered 404.*--model"):
        choose_model(ENGLISH, None, None, said.append)
    assert "Whisper is used" in said[0]


def test_with_whisper_at_hand_vosk_is_not_tried_again(hub, tmp_path):
    folder_of(tmp_path / "cache/whisper-small", WHISPER)
    said = []
    assert choose_model(POLISH, None, None, said.append).engine == "whisper"
    assert hub.asked == [] and "no Vosk model" in said[0]


def test_a_hub_that_never_answers_is_given_up(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        point_at(monkeypatch, mute.getsockname()[1])
        monkeypatch.setattr(download, "_PATIENCE", 0.1)
        with pytest.raises(Unavailable, match="Timeout"):
            choose_model(ENGLISH, None, None, print)


def test_models_put_in_the_working_folder_come_first_and_serve_their_own_language(tmp_path):
    folder_of(tmp_path / "cache" / SMALL_ENGLISH, VOSK)
    own = folder_of(tmp_path / "models/vosk-model-en-us-0.22-lgraph", VOSK)
    assert choose_model(ENGLISH, None, None, print).path == own
    with pytest.raises(Unavailable):
        choose_model(POLISH, None, None, print, download=False)


@pytest.mark.parametrize(("engine", "names"), [("vosk", VOSK), ("whisper", WHISPER)])
def test_a_named_folder_tells_its_engine_even_one_level_down(tmp_path, engine, names):
    inner = folder_of(tmp_path / "unpacked/mine", names)
    assert choose_model(ENGLISH, None, inner.parent, print) == models.Model(engine, "mine", inner)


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
        choose_model(ENGLISH, engine, folder_of(tmp_path / "mine", names), print)


def test_the_next_smaller_model_is_one_that_is_there(tmp_path):
    for name in ("whisper-small", "whisper-tiny"):
        folder_of(tmp_path / "cache" / name, WHISPER)
    tiny = smaller_model(choose_model(ENGLISH, "whisper", None, print))
    assert tiny.name == "whisper-tiny" and smaller_model(tiny) is None


def test_the_command_fetches_on_request_and_lists(hub, tmp_path):
    env = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_CACHE": str(tmp_path / "hub")}
    assert product.run("models", "--fetch", "--lang", "en", env=env).returncode == 0
    listed = product.run("models", env=env).stdout.splitlines()
    assert listed[0].startswith(SMALL_ENGLISH) and "not downloaded" not in listed[0] and len(listed) == 5
    assert product.run("models", "whisper-huge", env=env).returncode == 2
