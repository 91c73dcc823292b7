"""Options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from voice_host.game.pieces import Strictness
from voice_host.storage.settings import Settings, overridden, read_settings
from voice_host.words.language import Language, available, load_language, system_language
from voice_host.words.texts import write_in

Lang = Annotated[
    str | None, typer.Option("--lang", metavar="|".join(available()), help="Default: the system's language, else en.")
]
StrictnessOption = Annotated[
    Strictness | None, typer.Option("--strictness", help="How close a guess must be. Default: normal.")
]
Engine = Annotated[
    str | None, typer.Option("--engine", metavar="vosk|whisper|both", help="The speech recogniser. Default: both.")
]
ModelFolder = Annotated[Path | None, typer.Option("--model", metavar="DIR", help="A folder that holds a model.")]
DataFolder = Annotated[
    Path | None, typer.Option("--data-dir", metavar="DIR", help="Where games and settings are kept.")
]
Microphone = Annotated[str | None, typer.Option("--microphone", metavar="NAME", help="Part of a device's name.")]
Speaker = Annotated[str | None, typer.Option("--speaker", metavar="NAME", help="Part of a device's name.")]
StateLines = Annotated[bool, typer.Option("--json", help="Print a state line at each change of state.")]
NoWindow = Annotated[bool, typer.Option("--no-window", help="Do not open a browser window.")]


def language_for(code: str | None) -> Language:
    """The language, in which everything is written from now on."""
    language = load_language(system_language() if code is None else code.lower())
    write_in(language)
    return language


def settings_for(folder: Path, flags: Settings, model: Path | None) -> Settings:
    """The remembered settings under the flags. A model's folder tells its own engine, whichever is remembered."""
    remembered = read_settings(folder)
    flags = replace(flags, language=None if flags.language is None else language_for(flags.language).code)
    return overridden(replace(remembered, engine=None) if model else remembered, flags)
