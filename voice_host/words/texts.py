"""Text that people read in the terminal, from a language's texts.toml.

As with gettext, one language holds for the whole program. It is kept in the environment, so that child processes,
where many troubles are first put into words, have it too. They read that one file: the whole language would
cost each of them a tenth of a second.
"""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voice_host.words.language import Language

VARIABLE = "VOICE_HOST_TEXTS"


def write_in(language: "Language") -> None:
    os.environ[VARIABLE] = language.code


def localised(key: str, /, **values: object) -> str:
    """`localised("doctor.to_mend", count=2)` fills in the entry `to_mend` of `[texts.doctor]`."""
    table, name = key.split(".")
    return _texts(os.environ.get(VARIABLE, "en"))[table][name].format(**values)


@cache
def _texts(code: str) -> dict[str, dict[str, str]]:
    file = Path(__file__).parent / "languages" / code / "texts.toml"
    return dict(tomllib.loads(file.read_text(encoding="utf-8-sig"))["texts"])
