"""The files that a browser loads. They are the same all game long, and hold nothing of a Scene."""

import html
import json
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from voice_host.screens.view import Screen

_STATIC = files("voice_host.screens") / "static"
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def static_files() -> dict[str, tuple[bytes, str]]:
    """Content and type by name. Serving from this table means that no request ever names a path on the disk."""
    typed = ((file, _TYPES.get(file.name.rpartition(".")[2])) for file in _STATIC.iterdir())
    return {file.name: (file.read_bytes(), kind) for file, kind in typed if kind}


def page(screen: Screen, language_code: str, settings: Mapping[str, Any]) -> str:
    template = (_STATIC / ("phone.html" if screen is Screen.PHONE else "table.html")).read_text(encoding="utf-8")
    data = json.dumps({"screen": screen, **settings}, default=dict).replace("<", "\\u003c")
    return template.replace("$language", html.escape(language_code)).replace("$settings", data)
