"""Reads Whisper's weights from a `model.bin`, as CTranslate2's converters write it."""

import struct
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_host.hearing.audio import Samples

_KIND, _NEWEST = "WhisperSpec", (6, 3)  # the file's version, and the revision of that kind of model
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2", "<u2")  # by CTranslate2's numbers. The last is the upper half of a float


class _Place(NamedTuple):
    shape: tuple[int, ...]
    kind: int
    offset: int


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._path, self._places = path, dict[str, _Place]()
        with path.open("rb") as file:
            if (version := _number(file, "I")) > _NEWEST[0]:
                raise ValueError(f"its format, version {version}, is not known")
            kind, revision = _text(file), _number(file, "I")
            if kind != _KIND or revision > _NEWEST[1]:
                raise ValueError(f"its format, {kind} {revision}, is not known")
            for _ in range(_number(file, "I")):
                name, shape = _text(file), tuple(_number(file, "I") for _ in range(_number(file, "B")))
                number_type, size = _number(file, "B"), _number(file, "I")
                self._places[name] = _Place(shape, number_type, file.tell())
                file.seek(size, 1)
            for _ in range(_number(file, "I")):  # variables of equal value are stored once
                alias, name = _text(file), _text(file)
                self._places |= {alias + end: self._places[name + end] for end in ("", "_scale") if name + end in self}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def shape(self, name: str) -> tuple[int, ...]:
        return self._places[name].shape

    def layers(self, stack: str) -> list[str]:
        names = (f"{stack}/layer_{number}" for number in range(len(self._places)))
        return [name for name in names if f"{name}/ffn/linear_0/weight" in self]

    def floats(self, name: str) -> Samples:
        return _floats(self._stored(name))

    def in_bytes(self, name: str) -> tuple[NDArray[np.int8], Samples]:
        """A matrix, and what each of its rows is to be multiplied by."""
        if _TYPES[self._places[name].kind] == "i1":
            return self._stored(name), np.reciprocal(self.floats(f"{name}_scale"))
        values = self.floats(name) / (self.floats(f"{name}_scale") if f"{name}_scale" in self else 1)
        steps = np.maximum(np.abs(values).reshape(len(values), -1).max(axis=1), 1e-12) / 127
        return np.rint(values.T / steps).T.astype(np.int8), steps

    def _stored(self, name: str) -> NDArray[Any]:
        shape, kind, offset = self._places[name]
        return np.asarray(np.memmap(self._path, _TYPES[kind], "r", offset, shape))


def _floats(stored: NDArray[Any]) -> Samples:
    return (stored.astype(np.uint32) << 16).view(np.float32) if stored.dtype == np.uint16 else stored.astype(np.float32)


def _number(file: IO[bytes], form: str) -> int:
    return int(struct.unpack(f"<{form}", file.read(struct.calcsize(form)))[0])


def _text(file: IO[bytes]) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
