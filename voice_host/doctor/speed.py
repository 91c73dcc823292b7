"""Finds the level of listening that this machine keeps up with, on some seconds of lively talk."""

import contextlib
import math
import time
from collections.abc import Sequence

import numpy as np

from voice_host.doctor.report import Checklist
from voice_host.game.pieces import Phrase, State
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines import load_engine
from voice_host.hearing.frontend import Frame
from voice_host.hearing.listener import Listener, frames_of
from voice_host.hearing.pace import LATE, TOO_OFTEN, levels
from voice_host.host.states import context_in
from voice_host.models.finding import Model
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Hung, Parent
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.texts import localised

_SECONDS = 12
_PAUSES = (0.0, 0.0, 0.0, 0.5, 0.5, 0.0)  # after each call: running talk, and lone words
_LOADING, _HEARING = 120.0, 3.0 * _SECONDS  # seconds of patience


def check(report: Checklist, language: Language, models: tuple[Model, ...], calls: Sequence[Samples]) -> None:
    part = localised("listening.speed")
    paused = [np.pad(call, (0, round(_PAUSES[at % len(_PAUSES)] * RATE))) for at, call in enumerate(calls)]
    talk = np.resize(np.concatenate(paused), _SECONDS * RATE)
    for step, level in enumerate(levels(models)):
        try:
            with contextlib.closing(Child(f"{__name__}:serve", "recogniser")) as child:
                child.send((language, level, talk))
                child.receive(_LOADING)
                late = child.receive(_HEARING)
        except Hung:
            continue
        except Unavailable as error:
            return report.note(part, str(error))
        if late < TOO_OFTEN:
            model = level.models[-1]
            if step:
                return report.note(part, localised(f"listening.carries_{model.engine}", model=model.name))
            return report.ok(part, localised("listening.carries_all"))
    return report.note(part, localised("listening.carries_none"))


def serve(parent: Parent) -> None:
    language, level, talk = parent.receive()
    listener = Listener(language, [load_engine(language, model) for model in level.models], level.thresholds)
    listener.expect(Expectation(context_in(language, State.PERFORMING), Phrase(language.doctor.phrase)), -math.inf)
    parent.send(None)
    parent.send(_share_late(listener, frames_of(talk)))


def _share_late(listener: Listener, frames: list[Frame]) -> float:
    """As in a game, the listener gets at once all the sound that would have come while it worked."""
    now, done, late = 0.0, 0, 0
    while done < len(frames):
        now = max(now, frames[done].until)
        batch, began = [frame for frame in frames[done:] if frame.until <= now], time.perf_counter()
        listener.hear(batch)
        now += time.perf_counter() - began
        done, late = done + len(batch), late + sum(now - frame.until > LATE for frame in batch)
    return late / len(frames)
