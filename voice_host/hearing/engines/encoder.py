"""The first layers of a Whisper model's encoder, as a model of their own.

CTranslate2 gives only an encoder's last layer. So the converted model is read again without the later layers, with a
last norm that changes nothing, and with as little of the decoder as will load.
"""

import io
import json
import os
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from voice_host.hearing.audio import Samples
from voice_host.hearing.engines.mel import log_mel

_FORMAT = 6, "WhisperSpec", 3  # the file's version, the kind of model and its revision: all that is known here
_FLOAT32 = 0  # CTranslate2's number for the type
_LAYER = re.compile(r"(encoder|decoder)/layer_(\d+)/")
_FOR_EACH_TOKEN = ("decoder/embeddings/weight", "decoder/projection/weight")
_TOKENS = ("<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>", "<|nospeech|>")


class UnknownFormat(Exception):
    """CTranslate2 may well read the file, but it is not laid out as this module expects."""


class _Variable(NamedTuple):
    name: str
    shape: tuple[int, ...]
    kind: int
    data: bytes


def load_whisper(folder: Path, threads: int | None, files: dict[str, bytes] | None = None) -> Any:
    # Threads that spin while they wait are slower than one alone as soon as something else needs a core.
    # A moment's spinning, though, saves a tenth of the time.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ.setdefault("GOMP_SPINCOUNT", "30000")
    import ctranslate2

    threads = threads or int(os.environ.get("OMP_NUM_THREADS") or min(4, os.cpu_count() or 1))
    # Granted fewer threads than it has planned for, oneDNN silently computes nonsense.
    threads = min(threads, int(os.environ.get("OMP_THREAD_LIMIT") or threads))
    return ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads, files=files)


def encode(model: Any, samples: Samples, seconds: float) -> Any:
    """The sound in a window of so many seconds, which is padded with silence."""
    import ctranslate2

    return model.encode(ctranslate2.StorageView.from_array(log_mel(samples, seconds, model.n_mels)[None]))


class MiddleLayer:
    def __init__(self, folder: Path, layers: int, threads: int | None = None) -> None:
        files = {"config.json": b"{}", "vocabulary.json": json.dumps(_TOKENS).encode()}
        self._model = load_whisper(folder, threads, files | {"model.bin": _shortened(folder / "model.bin", layers)})

    def features(self, samples: Samples, seconds: float) -> Samples:
        """A row for every 20 ms."""
        return np.array(encode(self._model, samples, seconds), dtype=np.float32).squeeze(0)


def _shortened(path: Path, layers: int) -> bytes:
    def is_kept(name: str) -> bool:
        layer = _LAYER.match(name)
        return not layer or int(layer[2]) < (layers if layer[1] == "encoder" else 1)

    out = io.BytesIO()
    with path.open("rb") as file:
        if (version := _number(file, "I")) != _FORMAT[0]:
            raise UnknownFormat(f"version {version}")
        kind_of_model, revision = _text(file), _number(file, "I")
        if (version, kind_of_model, revision) != _FORMAT:
            raise UnknownFormat(f"{kind_of_model} {revision}")
        out.write(struct.pack("<I", version) + _packed(kind_of_model) + struct.pack("<I", revision))
        variables = {each.name: each for each in _variables(file) if is_kept(each.name)}
        for _ in range(_number(file, "I")):  # variables of equal value are stored once
            alias, name = _text(file), _text(file)
            for part in ("", "_scale"):
                if is_kept(alias) and name + part in variables:
                    variables[alias + part] = variables[name + part]._replace(name=alias + part)
    out.write(struct.pack("<I", len(variables)))
    for name, shape, kind, data in map(_adjusted, variables.values()):
        out.write(_packed(name) + struct.pack(f"<B{len(shape)}IBI", len(shape), *shape, kind, len(data)) + data)
    out.write(struct.pack("<I", 0))
    return out.getvalue()


def _adjusted(variable: _Variable) -> _Variable:
    name, shape, kind, data = variable
    if name.startswith("encoder/layer_norm/"):
        return _Variable(name, shape, _FLOAT32, np.full(shape, name.endswith("gamma"), np.float32).tobytes())
    if name.startswith(_FOR_EACH_TOKEN):
        return _Variable(name, (len(_TOKENS), *shape[1:]), kind, data[: len(data) // shape[0] * len(_TOKENS)])
    return variable


def _variables(file: IO[bytes]) -> Iterator[_Variable]:
    for _ in range(_number(file, "I")):
        name = _text(file)
        shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
        yield _Variable(name, shape, _number(file, "B"), file.read(_number(file, "I")))


def _number(file: IO[bytes], form: str) -> int:
    return int(struct.unpack(f"<{form}", file.read(struct.calcsize(form)))[0])


def _text(file: IO[bytes]) -> str:
    return file.read(_number(file, "H"))[:-1].decode()


def _packed(text: str) -> bytes:
    return struct.pack("<H", len(text) + 1) + text.encode() + b"\0"
