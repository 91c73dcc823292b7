"""Settings that are remembered, in a TOML file that people can edit."""

import difflib
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

import tomlkit

from voice_host.system.errors import BadInput
from voice_host.words.language import available

FILE = "settings.toml"
USUAL_VOLUME = 80
ENGINES = ("vosk", "whisper")
BOTH = "both"
_TEMPLATE = f"""\
# Settings for voice-host. Take the # off a line to use it. A flag on the command line wins, and is remembered here.
# language = "en"          # {" or ".join(available())}
# microphone = "USB"       # part of a device's name; `voice-host doctor` lists them
# speaker = "Built-in"
# voice = "en-gb"          # `voice-host doctor` lists some
# rate = 170               # words a minute, 80 to 400
# volume = 80              # per cent
# engine = "both"          # vosk, whisper or both

"""


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the host."""

    language: str | None = None
    microphone: str | None = None
    speaker: str | None = None
    voice: str | None = None
    rate: int | None = None
    volume: int | None = None
    engine: str | None = None

    @property
    def loudness(self) -> int:
        return USUAL_VOLUME if self.volume is None else self.volume


def _one_of(choices: tuple[str, ...]) -> tuple[Callable[[Any], bool], str]:
    return (lambda value: value in choices), " or ".join(f'"{choice}"' for choice in choices)


def _between(lowest: int, highest: int) -> tuple[Callable[[Any], bool], str]:
    return (
        lambda value: type(value) is int and lowest <= value <= highest
    ), f"a whole number from {lowest} to {highest}"


_NAME: tuple[Callable[[Any], bool], str] = (lambda value: isinstance(value, str)), "a name in quotes"
_ALLOWED = {
    "language": _one_of(available()),
    "microphone": _NAME,
    "speaker": _NAME,
    "voice": _NAME,
    "rate": _between(80, 400),
    "volume": _between(0, 100),
    "engine": _one_of((*ENGINES, BOTH)),
}


def read_settings(folder: Path) -> Settings:
    path = folder / FILE
    text = _text(path)
    values = _parse(path, text).unwrap()
    for key, value in values.items():
        if key not in _ALLOWED:
            close = difflib.get_close_matches(key.lower(), _ALLOWED, 1)
            advice = f"did you mean {close[0]!r}?" if close else f"there are {', '.join(_ALLOWED)}"
            raise BadInput(f"{path}, line {_line_of(text, key)}: unknown setting {key!r}; {advice}")
        if isinstance(value, str):
            value = value.replace("\u00a0", " ")  # as pasted from a settings window
            values[key] = value = value.strip().lower() if key in ("language", "engine") else value
        if problem := _problem(key, value):
            raise BadInput(f"{path}, line {_line_of(text, key)}: {problem}")
    return Settings(**{key: value for key, value in values.items() if value != ""})


def overridden(settings: Settings, given: Settings) -> Settings:
    """Flags win over the file. An empty name goes back to the system's choice."""
    changes = _set_in(given)
    for key, value in changes.items():
        if problem := _problem(key, value):
            raise BadInput(problem)
    return replace(settings, **{key: None if value == "" else value for key, value in changes.items()})


def remember(folder: Path, given: Settings) -> None:
    """Write what is set in `given`, keeping the file's other lines and comments. Raises OSError or BadInput."""
    path = folder / FILE
    before = _text(path)
    document = _parse(path, before or _TEMPLATE)
    document.update(_set_in(given))
    if (after := tomlkit.dumps(document)) == before:
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.toml")  # a kill or a full disk must not leave half a file
    try:
        draft.touch(mode=0o600)
        draft.write_text(after, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _set_in(settings: Settings) -> dict[str, Any]:
    return {key: value for key, value in vars(settings).items() if value is not None}


def _problem(key: str, value: object) -> str | None:
    fits, wanted = _ALLOWED[key]
    return None if fits(value) else f"{key} must be {wanted}, not {value!r}"


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}") from error
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadInput(f"{path}, line {line}: this is not UTF-8; save the file as UTF-8") from error
    return re.sub(r"\r\n?", "\n", text)


def _parse(path: Path, text: str) -> tomlkit.TOMLDocument:
    try:
        tomllib.loads(text)  # unlike tomlkit, it gives the right line for a key that stands twice
        return tomlkit.parse(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = re.sub(r" \(at .*", "", str(error))
        number = line[1] if line else len(text.splitlines())
        raise BadInput(f'{path}, line {number}: {cause}; an entry looks like: language = "en"') from error


def _line_of(text: str, key: str) -> int:
    entry = re.compile(rf"""\s*\[*["']?{re.escape(key)}["']?\s*[=.\]]""")
    return next((number for number, line in enumerate(text.split("\n"), 1) if entry.match(line)), 1)
