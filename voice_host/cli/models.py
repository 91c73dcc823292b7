"""`voice-host models`: lists the speech models and voices, and fetches or repairs them on request."""

from typing import Annotated

import typer

from voice_host.cli.options import Engine, Lang, language_for
from voice_host.system.errors import BadInput, Unavailable, warn
from voice_host.words.texts import localised


def models(
    name: Annotated[str | None, typer.Argument(help="One model of the list.", show_default=False)] = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download or repair the model named, or those for the language and engine.")
    ] = False,
    lang: Lang = None,
    engine: Engine = None,
) -> None:
    """List the speech models and voices and where they are, or download them."""
    from voice_host.models import fetching
    from voice_host.models.catalogue import catalogue, engines
    from voice_host.models.finding import cache_folder, location
    from voice_host.models.folders import remove_scratch
    from voice_host.sound.natural import natural_voice

    alone = engines(engine) == (engine,)
    language = language_for(lang)
    entries = [entry for entry in catalogue() if name in (None, entry.name) and (entry.engine == engine or not alone)]
    if fetch and name is None:
        voice = None if alone else natural_voice(language.code, None)
        entries = fetching.wanted(language, engine, voice)
    elif lang is not None:
        entries = [entry for entry in entries if entry.serves(language.code)]
    if not entries:
        raise BadInput(f"no model {name!r} fits: choose from {', '.join(entry.name for entry in catalogue())}")
    if fetch:
        remove_scratch(cache_folder())
        needed = [entry for entry in entries if fetching.needs_fetching(entry)]
        failures = fetching.fetch_now(needed, warn)
        if failures and entries[0] in needed and fetching.needs_fetching(entries[0]):
            raise Unavailable(" ".join(failures))
        for failure in failures:
            warn(failure)
    for entry in entries:
        languages = ",".join(entry.languages) or localised("models.any_language")
        place = location(entry) or localised("models.absent")
        typer.echo(f"{entry.name:<28} {entry.engine:<8} {languages:<5} {entry.size:>7}  {entry.licence:<13}  {place}")
