"""A language is a folder of data files. This loads it."""

import locale
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from voice_host.system.errors import BadInput

FOLDER = Path(__file__).parent / "languages"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    data: Mapping[str, Any] = field(repr=False)

    @property
    def host_word(self) -> str:
        return str(self.data["host"][0])

    @property
    def voice(self) -> str:
        """espeak-ng's name for the language."""
        return str(self.data.get("voice", self.code))

    def grammar(self, key: str) -> Any:
        """An entry of the `[grammar]` table. A language may leave any of them out."""
        return self.data.get("grammar", {}).get(key, ())


def available() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/language.toml")))


@cache
def load_language(source: str | Path) -> Language:
    """Load a built-in language by its code, or any language from the path of its folder."""
    if isinstance(source, str):
        if source not in available():
            raise BadInput(f"unknown language {source!r}: choose {' or '.join(available())}")
        source = FOLDER / source
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(source.glob("*.toml")))
    return Language(source.name, {key: table for file in files for key, table in file.items()})


def system_language() -> str:
    """The system's language if the host speaks it, else English."""
    named = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    try:
        named.append(locale.getlocale()[0])  # Windows sets no variable, and says "Polish_Poland"
    except ValueError:
        named.append(None)
    first = next((name for name in named if name), "en")
    code = locale.normalize(first.split("_")[0])[:2].lower()
    return code if code in available() else "en"
