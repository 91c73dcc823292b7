"""Reads a folder of TOML files as one value of a dataclass, and checks every key against its fields."""

import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Any, NewType, get_args, get_origin

from voice_host.system.errors import BadInput

Words = NewType("Words", frozenset[str])  # written as a list of texts, each of any number of words
NO_WORDS = Words(frozenset())

_Key = tuple[str | int, ...]
_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false", list: "a list", dict: "a table"}


class _WrongKey(Exception):
    def __init__(self, key: _Key, fault: str) -> None:
        self.key, self.fault = key, fault


def load_folder(kind: type, folder: Path, **given: object) -> Any:
    """A table may be spread over several files. The `given` fields come from none."""
    tables: dict[str, Any] = dict(given)
    files: dict[_Key, Path] = {(): folder}
    for path in sorted(folder.rglob("[!.]*.toml")):
        try:
            _merge(tables, tomllib.loads(path.read_text(encoding="utf-8-sig")), (), path, files)
        except (OSError, ValueError) as error:
            raise BadInput(f"{path}: {error}") from None
    try:
        return checked(kind, tables)
    except _WrongKey as wrong:
        file = next(files[wrong.key[:end]] for end in range(len(wrong.key), -1, -1) if wrong.key[:end] in files)
        raise BadInput(f"{file}: {_dotted(wrong.key)} {wrong.fault}") from None


def _merge(whole: dict[str, Any], part: dict[str, Any], at: _Key, path: Path, files: dict[_Key, Path]) -> None:
    for name, value in part.items():
        key = (*at, name)
        if name not in whole:
            whole[name], files[key] = value, path
        elif isinstance(value, dict) and isinstance(whole[name], dict):
            _merge(whole[name], value, key, path, files)
        else:
            raise ValueError(f"{_dotted(key)} is given twice")


def _dotted(key: _Key) -> str:
    return "".join(f".{part}" if isinstance(part, str) else f"[{part}]" for part in key).lstrip(".")


def checked(kind: Any, value: Any, key: _Key = ()) -> Any:
    """The value as that type, with tuples for lists."""
    if type(value) is kind or kind is Any:
        return value
    if kind is Words:
        return frozenset(" ".join(checked(tuple[str, ...], value, key)).split())
    choices = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    kind = next((each for each in choices if isinstance(value, _written_as(each))), None)
    if kind is None:
        if float in choices and type(value) is int:
            return float(value)
        raise _WrongKey(key, f"must be {' or '.join(_NAMES[_written_as(each)] for each in choices)}")
    inner = get_args(kind)
    if isinstance(value, list):
        inner = inner[:1] * len(value) if inner[-1] is ... else inner
        if len(inner) != len(value):
            raise _WrongKey(key, f"must have {len(inner)} items")
        return tuple(checked(inner[place], item, (*key, place)) for place, item in enumerate(value))
    if is_dataclass(kind):
        return _instance(kind, value, key)
    if isinstance(value, dict):
        named = ((name, item, (*key, name)) for name, item in value.items())
        return {checked(inner[0], name, own): checked(inner[1], item, own) for name, item, own in named}
    if issubclass(kind, Enum) and value not in set(kind):
        raise _WrongKey(key, f"is no known {kind.__name__.lower()}")
    return kind(value)


def _written_as(kind: Any) -> type:
    if kind in _NAMES:
        return kind  # type: ignore[no-any-return]
    origin = get_origin(kind)
    return list if origin is tuple else dict if origin is Mapping or is_dataclass(kind) else str


def _instance(kind: Any, table: dict[str, Any], key: _Key) -> Any:
    known = {field.name: field for field in fields(kind)}
    for name in table:
        if name not in known:
            raise _WrongKey((*key, name), f"is an unknown key: the class {kind.__name__} has no such field")
    for name, field in known.items():
        if name not in table and field.default is field.default_factory is MISSING:
            raise _WrongKey((*key, name), "is missing")
    return kind(**{name: checked(known[name].type, value, (*key, name)) for name, value in table.items()})
