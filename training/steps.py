"""Keeps what a long step has made, so that an interrupted run goes on from there."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

_Made = TypeVar("_Made")


def kept(folder: Path, name: str, make: Callable[[], _Made]) -> _Made:
    path = folder / f"{name}.pickle"
    if not path.exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(make()))
        path.with_suffix(".part").replace(path)
    made: _Made = pickle.loads(path.read_bytes())
    return made
