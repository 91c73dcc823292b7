"""`voice-host judge`: says what the host would make of each text or recording."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from voice_host.cli.options import Engine, Lang, ModelFolder, StrictnessOption, language_for
from voice_host.game.pieces import Strictness
from voice_host.system.errors import warn


def judge(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.tsv", help="Columns: phrase, audio or text; also, mode, phones.")
    ],
    lang: Lang = None,
    strictness: StrictnessOption = None,
    engine: Engine = None,
    model: ModelFolder = None,
) -> None:
    """Hear each row as in a fresh round, and print one JSON line for it. A recording may last up to 10 minutes."""
    from voice_host.hearing.engines import load_engine
    from voice_host.judge.hearing import Judge
    from voice_host.judge.table import read_rows
    from voice_host.models.catalogue import check_engine
    from voice_host.models.fetching import need_models

    language = language_for(lang)
    check_engine(engine)
    rows = read_rows(file)
    models = cache(lambda: need_models(language, engine, model, warn))
    if model is not None:
        models()  # a wrong folder is bad input, whether or not a row needs it
    engines = cache(lambda: [load_engine(language, each) for each in models()])
    for answer in Judge(language, strictness or Strictness.NORMAL, engines).rule(rows):
        line = {key: value for key, value in asdict(answer).items() if value is not None or key == "by"}
        print(json.dumps(line), flush=True)
