"""`voice-host judge`: says what the host would make of each text or recording."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cli.options import Engine, Lang, ModelFolder, StrictnessOption, language_for
from voice_host.game.pieces import Strictness


def judge(
    file: Annotated[Path, typer.Argument(metavar="FILE.tsv", help="Columns: phrase, audio or text, and maybe also.")],
    lang: Lang = None,
    strictness: StrictnessOption = None,
    engine: Engine = None,
    model: ModelFolder = None,
) -> None:
    """Hear each row as in a fresh round, and print one JSON line for it."""
    from voice_host.hearing.catalogue import check_engine
    from voice_host.hearing.judging import Judge
    from voice_host.hearing.models import choose_model
    from voice_host.hearing.trials import read_trials

    language = language_for(lang)
    check_engine(engine)
    trials = read_trials(file)
    find_model = partial(choose_model, language, engine, model, partial(typer.echo, err=True))
    if model is not None:
        find_model()  # a wrong folder is bad input, whether or not a row needs it
    for ruling in Judge(language, strictness or Strictness.NORMAL, find_model).rule(trials):
        print(json.dumps(asdict(ruling)), flush=True)
