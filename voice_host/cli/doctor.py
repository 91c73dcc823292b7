"""`voice-host doctor`."""

import sys
from typing import Annotated

import typer

from voice_host.cli.options import (
    DataFolder,
    Engine,
    Lang,
    Microphone,
    ModelFolder,
    Speaker,
    language_for,
    settings_for,
)
from voice_host.storage.folder import data_folder
from voice_host.storage.settings import Settings, overridden
from voice_host.system.errors import BadInput
from voice_host.words.texts import localised

Questions = Annotated[
    bool | None,
    typer.Option("--questions/--no-questions", help="Have you say a few words. Default: only in a terminal."),
]


def doctor(
    lang: Lang = None,
    engine: Engine = None,
    model: ModelFolder = None,
    microphone: Microphone = None,
    speaker: Speaker = None,
    data_dir: DataFolder = None,
    questions: Questions = None,
) -> None:
    """Check the libraries, voices, models and devices, and say how to mend what fails."""
    from voice_host.doctor import installation
    from voice_host.doctor.report import Checklist

    report, folder = Checklist(), data_folder(data_dir)
    flags = Settings(lang and language_for(lang).code, microphone, speaker, engine=engine)
    settings = overridden(Settings(), flags)
    try:
        settings = settings_for(folder, flags, model)
    except BadInput as error:
        language = language_for(settings.language)
        report.fail(localised("doctor.settings"), str(error))
    else:
        language = language_for(settings.language)
        report.ok(localised("doctor.settings"), str(folder))
    installation.check_store(report, folder)
    installation.check_browser(report)
    if installation.check_libraries(report, language):
        from voice_host.doctor import listening, measuring

        installation.check_voice(report, language, settings)
        installation.check_devices(report)
        found = installation.check_models(report, language, settings, model)
        ask = sys.stdin.isatty() if questions is None else questions
        listening.check(report, language, settings, found, ask=ask)
        measuring.check(report, language, found, settings.voice)
    raise typer.Exit(report.close())
