"""Answers between rounds, in voices that the spotter never heard, and talk that must not pass for a command."""

import random

from benchmarks.hearing import calls
from tests.support import recordings
from tests.support.rooms import expectation, share
from voice_host.game.pieces import Phrase, State
from voice_host.messages.intents import Command
from voice_host.words.understanding import understand

CARD = "xylophone"
# Model-written.
TABLE_TALK = {
    "en": (
        "like a horse, except with stripes", "they go out in foul weather", "I can't accept that", "that's no foul",
        "it has a foul smell", "shops accept it instead of money", "everybody except the driver", "don't give up",
        "foul play in a detective story", "all birds fly, except this one",
    ),
    "pl": (
        "to nie jest zaliczone", "żaden faul", "nie poddajemy się", "piłkarz dostaje to za faul w polu karnym",
        "jak masz zaliczone wszystkie egzaminy", "sędzia gwiżdże faul i daje kartkę",
    ),
}  # fmt: skip


def obeyed(subject, state, sound):
    """The first utterance that the host would act on."""
    expected = expectation(subject.language, state, CARD if state is State.PERFORMING else None)
    return next((heard for heard in subject.room(expected).heard(sound) if heard.intent), None)


def answers(subject):
    states = (State.CHOOSING_DECK, State.MEMORISING)
    asked = [(state, option) for state in states for option in expectation(subject.language, state).context.options]
    return [(state, option) for state, option in asked if option.command in (Command.DECK, Command.READY)]


def run(subject, limit=None):
    voices = calls.voices(subject.lang)[:limit]
    alone = [trial for trial in recordings.trials(subject.lang) if trial.kind == "alone"]
    synthetic = [
        (state, option, voice, calls.call(option.ways[0], subject.lang, voice))
        for state, option in answers(subject)
        for voice in voices
    ]
    human = [
        (state, option, trial.audio, recordings.read(trial.audio))
        for state, option in answers(subject)
        for trial in [trial for trial in alone if trial.phrase == option.ways[0]][:limit]
    ]
    for name, said in (("synthetic", synthetic), ("recorded", human)):
        missed, wrong = [], 0
        for state, option, voice, sound in said:
            heard = obeyed(subject, state, recordings.in_room(sound, "table", option.ways[0] + voice))
            if not heard or (heard.intent.command, heard.intent.value) != (option.command, option.value):
                missed.append(f"{option.ways[0]} ({voice})")
                wrong += bool(heard)
        yield f"answers at the table, {name}: {len(said) - len(missed)} of {len(said)}, {wrong} taken for another"
        yield f"  missed: {', '.join(missed) or 'none'}"

    judge, rulings = subject.judge(), calls.RULINGS[subject.lang]
    for ruling, word in rulings.items():
        sounds = [recordings.in_room(calls.call(word, subject.lang, voice), "quiet", 0) for voice in voices]
        heard = [answer.heard == ruling for sound in sounds for answer in judge.hear(sound, [Phrase(CARD)])]
        yield f"{word!r} by itself in a quiet room: {share(heard)}"

    talk = [(text, voice) for at, text in enumerate(TABLE_TALK[subject.lang]) for voice in voices[at % 4 :: 4]]
    for room in recordings.ROOMS:
        sounds = [recordings.in_room(calls.call(text, subject.lang, voice), room, text + voice) for text, voice in talk]
        acted = [
            (text, heard)
            for (text, _), sound in zip(talk, sounds, strict=True)
            if (heard := obeyed(subject, State.PERFORMING, sound))
        ]
        ended = [text for text, heard in acted if not heard.doubtful]
        yield f"{len(talk)} sentences, {room}: {len(acted) - len(ended)} questions, and rounds ended by {ended}"

    for state in (State.CHOOSING_DECK, State.CONFIRMING):
        known = expectation(subject.language, state).context
        others = [trial for trial in alone if trial.held_out and not understand(subject.language, trial.label, known)]
        acted = [
            bool(obeyed(subject, state, recordings.in_room(recordings.read(trial.audio), "table", trial.audio)))
            for trial in random.Random(state.value).sample(others, min(len(others), limit or 40))
        ]
        yield f"other lone words at the table, taken for a command in {state}: {share(acted)}"
