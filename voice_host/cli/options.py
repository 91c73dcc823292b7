"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from voice_host.game.pieces import Strictness
from voice_host.words.language import Language, load_language, system_language

Lang = Annotated[str | None, typer.Option("--lang", metavar="en|pl", help="Default: the system's language, else en.")]
StrictnessOption = Annotated[
    Strictness | None, typer.Option("--strictness", help="How close a guess must be. Default: normal.")
]
Engine = Annotated[str | None, typer.Option("--engine", metavar="vosk|whisper", help="The speech recogniser.")]
ModelFolder = Annotated[Path | None, typer.Option("--model", metavar="DIR", help="A folder that holds a model.")]
DataFolder = Annotated[
    Path | None, typer.Option("--data-dir", metavar="DIR", help="Where games and settings are kept.")
]


def language_for(code: str | None) -> Language:
    return load_language(system_language() if code is None else code.lower())
