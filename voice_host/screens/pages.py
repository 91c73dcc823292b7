"""The files that a browser loads. They are the same all game long, and hold nothing of a Scene."""

import hashlib
import html
import json
from collections.abc import Mapping
from importlib.resources import files
from string import Template
from typing import Any

from voice_host.game.own_cards import LONGEST_CARD, MOST_OWN_CARDS, MOST_WORDS_ON_CARD
from voice_host.screens.bundles import bundled
from voice_host.screens.view import Screen

_STATIC = files("voice_host.screens") / "static"
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_BUNDLED = ("table.js", "table-page.css", "phone.js", "phone-page.css")
_CARD_LIMITS = {"letters": LONGEST_CARD, "words": MOST_WORDS_ON_CARD, "cards": MOST_OWN_CARDS}


def static_files() -> dict[str, tuple[bytes, str]]:
    """Content and type by name. Serving from this table means that no request ever names a path on the disk."""
    sources = {file.name: static_text(file.name) for file in _STATIC.iterdir() if _ending(file.name) in _TYPES}
    sources |= {name: bundled(name, sources) for name in _BUNDLED}
    return {name: (text.encode(), _TYPES[_ending(name)]) for name, text in sources.items()}


def _ending(name: str) -> str:
    return name.rpartition(".")[2]


def static_text(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def page(screen: Screen, language_code: str, settings: Mapping[str, Any]) -> tuple[str, str]:
    """The page, and an edition that changes with its settings."""
    settings = {**settings, "card_limits": _CARD_LIMITS}
    edition = hashlib.sha256(json.dumps(settings, default=dict).encode()).hexdigest()[:16]
    data = json.dumps({"screen": screen, "edition": edition, **settings}, default=dict).replace("<", "\\u003c")
    template = Template(static_text("phone.html" if screen is Screen.PHONE else "table.html"))
    texts = {"language": language_code, "too_old": settings["strings"]["too_old"]}
    return template.substitute({key: html.escape(text) for key, text in texts.items()}, settings=data), edition


def dead_end(language_code: str, strings: Mapping[str, Any]) -> str:
    """For an address that leads nowhere, such as that of an earlier game."""
    texts = {"language": language_code, **{key: strings[key] for key in ("dead_title", "dead_phone", "dead_screen")}}
    return Template(static_text("dead-end.html")).substitute({key: html.escape(text) for key, text in texts.items()})
