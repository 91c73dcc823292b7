"""The rulings and the deck numbers in eight synthetic voices, the numbers in human ones, and other talk."""

import random

from benchmarks.hearing import recordings
from benchmarks.hearing.room import listen, share
from tests.support.voices import speak, voices
from voice_host.game.pieces import Phrase, State
from voice_host.words.commands import find_command
from voice_host.words.understanding import expectation, options

CARD = Phrase("xylophone")
TABLE_TALK = {
    "en": ("I can't accept that", "foul weather", "no foul", "don't give up"),
    "pl": ("to nie jest zaliczone", "żaden faul", "nie poddajemy się"),
}


def obeyed(subject, state, sound):
    """The first option that the host would act on."""
    listener = subject.listener()
    listener.expect(expectation(subject.language, state, CARD if state is State.PERFORMING else None), 0.0)
    texts = [heard.text for heard in listen(listener, sound) + listener.flush()]
    found = (find_command(subject.language, text, options(subject.language, state)) for text in texts)
    return next(filter(None, found), None)


def asked(subject):
    wanted = {State.PERFORMING: ("accept", "foul"), State.CONFIRMING: ("reject",), State.CHOOSING_DECK: ("deck",)}
    return [
        (state, option)
        for state, names in wanted.items()
        for option in options(subject.language, state)
        if option.command in names
    ]


def everyday(language):
    """Each command once in its usual words, the numbers with a word before them, and some after "host"."""
    seen = set()
    for state in State:
        for option in options(language, state):
            if option.needs_host and option.command in ("pause", "time", "show_card"):
                yield state, option, f"{language.host_word}, {option.ways[0]}"
            elif (way := option.ways[option.value is not None]) not in seen:
                seen.add(way)
                yield state, option, way


def run(subject, limit=None):
    speakers = voices(subject.lang)[:limit]
    synthetic = [
        (state, option, voice, speak(option.ways[0], subject.lang, voice))
        for state, option in asked(subject)
        for voice in speakers
    ]
    alone = [trial for trial in recordings.trials(subject.lang) if trial.kind == "alone"]
    human = [
        (state, option, trial.audio, recordings.read(trial.audio))
        for state, option in asked(subject)
        for trial in [trial for trial in alone if trial.phrase == option.ways[0]][:limit]
    ]
    for room in recordings.ROOMS:
        for name, said in (("synthetic", synthetic), ("human", human)):
            heard = [
                obeyed(subject, state, recordings.in_room(sound, room, option.ways[0] + voice)) == option
                for state, option, voice, sound in said
            ]
            missed = [
                f"{option.ways[0]} ({voice})" for (_, option, voice, _), hit in zip(said, heard, strict=True) if not hit
            ]
            yield f"{room}, {name}: {share(heard)}; missed: {', '.join(missed) or 'none'}"
    heard = {
        f"{way} ({voice})": obeyed(subject, state, recordings.in_room(speak(way, subject.lang, voice), "quiet", 0))
        == option
        for number, (state, option, way) in enumerate(everyday(subject.language))
        for voice in [speakers[(number + turn * 3) % len(speakers)] for turn in range(2)]
    }
    missed = ", ".join(said for said, hit in heard.items() if not hit)
    yield f"quiet, other commands and everyday variants: {share(list(heard.values()))}; missed: {missed or 'none'}"
    talk = [speak(text, subject.lang, voice) for text in TABLE_TALK.get(subject.lang, ()) for voice in speakers[:4]]
    acted = [bool(obeyed(subject, State.PERFORMING, recordings.in_room(sound, "quiet", 0))) for sound in talk]
    yield f"talk that holds a command's word, taken for a command: {share(acted)}"
    for state in (State.CHOOSING_DECK, State.CONFIRMING):
        known = options(subject.language, state)
        others = [trial for trial in alone if trial.held_out and not find_command(subject.language, trial.label, known)]
        acted = [
            bool(obeyed(subject, state, recordings.in_room(recordings.read(trial.audio), "table", trial.audio)))
            for trial in random.Random(state.value).sample(others, limit or 40)
        ]
        yield f"other lone words at the table, taken for a command in {state}: {share(acted)}"
