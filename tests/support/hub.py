"""A stand-in for the model hub on loopback, and small models to put on it."""

import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import safetensors.numpy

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
            file.writestr(zipfile.ZipInfo(f"{SMALL_ENGLISH}/{name}"), "weights" * 100)
    return packed.getvalue()


def published_whisper(width=8):
    """The files of a Whisper with one layer and random weights, as OpenAI publishes them."""
    shapes = {"encoder.conv1": (width, 80, 3), "encoder.conv2": (width, width, 3), "decoder.embed_tokens": (2, width)}
    for side, attentions in (("encoder", ["self_attn"]), ("decoder", ["self_attn", "encoder_attn"])):
        at = f"{side}.layers.0"
        norms = [f"{side}.layer_norm", *(f"{at}.{name}_layer_norm" for name in (*attentions, "final"))]
        projections = [f"{at}.{name}.{part}_proj" for name in attentions for part in ("q", "k", "v", "out")]
        shapes |= dict.fromkeys(norms, (width,))
        shapes |= dict.fromkeys([f"{side}.embed_positions", f"{at}.fc1", f"{at}.fc2", *projections], (width, width))
    random = np.random.default_rng(0)
    tensors = {f"model.{name}.weight": random.random(shape, np.float32) for name, shape in shapes.items()}
    tensors |= {f"model.{name}.bias": random.random(width, np.float32) for name in shapes}
    config = {f"{side}_{key}": 1 for side in ("encoder", "decoder") for key in ("layers", "attention_heads")}
    return {
        "/config.json": json.dumps(config | {"vocab_size": 2}).encode(),
        "/generation_config.json": b"{}",
        "/tokenizer.json": json.dumps({"model": {"vocab": {"a": 0, "b": 1}}, "added_tokens": []}).encode(),
        "/model.safetensors": safetensors.numpy.save(tensors),
    }


class _Answer(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.asked.append((self.path, self.headers.get("Authorization")))
        body = next((body for ending, body in hub.files.items() if self.path.endswith(ending)), None)
        self.send_response(hub.login or (404 if body is None else 200))
        if hub.login:
            self.send_header("Location", "http://127.0.0.1:1/login")
        else:
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", f'"{hub.digest or hashlib.sha256(body or b"").hexdigest()}"')
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        return body or b""

    def do_GET(self):
        body = self.do_HEAD()
        self.wfile.write(body[: len(body) // 2])
        self.server.flowing.wait()
        self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


class MockHub(ThreadingHTTPServer):
    """`files` go by the end of their path. A download stalls halfway while `flowing` is clear.

    With `login`, a Wi-Fi's login page answers instead, with that status.
    """

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.files, self.digest, self.login, self.asked = {".zip": archive()}, None, None, []
        self.flowing = threading.Event()
        self.flowing.set()
        self.cache = folder / "cache"
        self.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HOME": str(folder / "hub"),
            "HF_HUB_CACHE": str(folder / "hub"),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DOWNLOAD_TIMEOUT": "60",
            "VOICE_HOST_MODELS": str(self.cache),
        }
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that was killed."""
