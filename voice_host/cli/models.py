"""`voice-host models`: lists the speech models, and fetches one on request."""

from functools import partial
from typing import Annotated

import typer

from voice_host.cli.options import Engine, Lang, language_for
from voice_host.errors import BadInput


def models(
    name: Annotated[str | None, typer.Argument(help="One model of the list.", show_default=False)] = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download the model named, or the best for the language and engine.")
    ] = False,
    lang: Lang = None,
    engine: Engine = None,
) -> None:
    """List the speech models and where they are, or download one."""
    from voice_host.hearing import models as store
    from voice_host.hearing.catalogue import catalogue, check_engine

    check_engine(engine)
    entries = [entry for entry in catalogue() if name in (None, entry.name) and engine in (None, entry.engine)]
    if lang is not None or (fetch and name is None):
        entries = [entry for entry in entries if entry.serves(language_for(lang).code)]
    if not entries:
        raise BadInput(f"no model {name!r} fits: choose from {', '.join(entry.name for entry in catalogue())}")
    if fetch:
        entries = entries[:1]
        if store.location(entries[0]) is None:
            store.fetch(entries[0], partial(typer.echo, err=True))
    for entry in entries:
        languages = ",".join(entry.languages) or "any"
        place = store.location(entry) or "not downloaded"
        typer.echo(f"{entry.name:<28} {entry.engine:<8} {languages:<4} {entry.size:>7}  {entry.licence}  {place}")
