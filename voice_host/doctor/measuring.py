"""Speaks cards and commands straight into the listener, and tells how many it heard and how soon."""

import contextlib
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from voice_host.cards import built_in
from voice_host.doctor import speed
from voice_host.doctor.report import Checklist
from voice_host.game.pieces import State
from voice_host.game.teams import teams_named
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import Engine
from voice_host.hearing.engines import load_engine
from voice_host.hearing.listener import Listener, frames_of
from voice_host.host.states import context_in
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command
from voice_host.models.finding import Model
from voice_host.sound.voices import Voices
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Parent
from voice_host.words.commands import Context, option
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.texts import localised
from voice_host.words.understanding import understand

CARDS = 12

_LEAD = 0.4  # seconds of quiet before each
_POOR = 0.6  # the share heard under which the user is told to try the other engine
_LOADING, _HEARING = 120.0, 30.0  # seconds of patience


@dataclass(frozen=True)
class Call:
    """Something to say, and what it should be taken for. With no command it is the card's phrase."""

    text: str
    expectation: Expectation
    command: Command | None = None


def check(report: Checklist, language: Language, models: Sequence[Model], voice: str | None) -> None:
    part = localised("listening.hearing")
    try:
        calls = _spoken(language, voice) if models else []
    except Unavailable as error:
        return report.note(part, localised("listening.not_measured", cause=error))
    for model in models:
        try:
            with contextlib.closing(Child("voice_host.doctor.measuring:serve", "recogniser")) as child:
                child.send((language, model, calls))
                lacking, no_spotter = child.receive(_LOADING)
                delays = {call: child.receive(_HEARING) for call, _ in calls}
        except Unavailable as error:
            report.fail(part, str(error))
        else:
            _tell(report, model, delays, lacking)
            if no_spotter:
                report.note(part, no_spotter)
    if calls:
        speed.check(report, language, tuple(models), [sound for _, sound in calls[:CARDS]])
    return None


def commands(language: Language) -> Iterator[Call]:
    """Each in its usual words, in a state where it counts."""
    teams = teams_named((name, players) for name, *players in language.doctor.teams)
    states = [context_in(language, state, teams) for state in State]
    others = [Context((option(language, command, main=True),), teams) for command in Command]
    seen = set()
    for now in (*states, *others):
        for each in now.options:
            for text in (said for way in each.ways[:1] for said in (way, f"{language.host_word}, {way}")):
                intent = understand(language, text, now)
                if intent and intent.command is each.command and (each.command, each.value) not in seen:
                    seen |= {(each.command, each.value), (each.command, None)}
                    yield Call(text, Expectation(now), each.command)


def delay(language: Language, engines: Sequence[Engine], call: Call, sound: Samples) -> float | None:
    """Seconds from the end of the call to its being heard, had the sound come in real time. None if it was not."""
    listener, done = Listener(language, engines), 0.0
    listener.expect(call.expectation, -math.inf)
    padded = np.pad(sound, round(_LEAD * RATE))
    for frame in frames_of(padded + np.random.default_rng(0).normal(0, 3e-4, len(padded)).astype(np.float32)):
        began = time.perf_counter()
        events = listener.hear([frame])
        done = max(done, frame.until) + time.perf_counter() - began
        for heard in (event for event in events if isinstance(event, Heard) and not event.doubtful):
            if heard.intent and heard.intent.command is call.command if call.command else heard.guess:
                return max(0.0, done - _LEAD - len(sound) / RATE)
    return None


def serve(parent: Parent) -> None:
    language, model, calls = parent.receive()
    engine = load_engine(language, model)
    lacks: Callable[..., list[str]] = getattr(engine, "lacks", lambda texts: [])  # Whisper can spell anything
    parent.send((lacks(call.text for call, _ in calls if call.command), getattr(engine, "no_spotter", "")))
    for call, sound in calls:
        parent.send(delay(language, [engine], call, sound))


def _spoken(language: Language, voice: str | None) -> list[tuple[Call, Samples]]:
    with contextlib.closing(Voices(language.voice, voice, None, lambda detail: None)) as voices:
        voices.warm_up()
        rendered = [(call, voices.render(f"{call.text}.")) for call in (*_cards(language), *commands(language))]
    return [(call, spoken[1]) for call, spoken in rendered if spoken]


def _cards(language: Language) -> list[Call]:
    in_round = context_in(language, State.PERFORMING)
    return [
        Call(phrase.text, Expectation(in_round, phrase))
        for phrase in random.Random(0).sample(built_in(language.code), CARDS)
    ]


def _tell(report: Checklist, model: Model, delays: dict[Call, float | None], lacking: list[str]) -> None:
    def share(of_commands: bool) -> str:
        own = [seconds is not None for call, seconds in delays.items() if bool(call.command) == of_commands]
        return f"{sum(own)}/{len(own)} ({sum(own) / len(own):.0%})"

    part, heard = localised("listening.hearing"), [seconds for seconds in delays.values() if seconds is not None]
    figures = localised("listening.measured", model=model.name, cards=share(False), commands=share(True))
    figures += localised("listening.delay", seconds=median(heard)) if heard else "."
    if len(heard) < _POOR * len(delays):
        report.note(part, f"{figures} {localised('listening.try_another')}")
    else:
        report.ok(part, figures)
    if missed := [call.text for call, seconds in delays.items() if call.command and seconds is None]:
        report.note(part, localised("listening.missed", commands="; ".join(missed)))
    if lacking:
        report.note(part, localised("listening.lacking", model=model.name, commands="; ".join(lacking)))
