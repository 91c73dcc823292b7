"""The host says the lines of played games, and its speaker reaches the microphone 6 dB louder than a player.

The listener expects what the host expected at that moment of the game. First the host is alone, and whatever the
listener passes on is a mistake. Then a player picks a deck, after the host's question or in the middle of it.
"""

import itertools
import random
import tempfile
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tests.support import recordings
from tests.support.evenings import SEATINGS, moments, seated
from tests.support.rooms import add, at_level, echo_of, hiss, share, trimmed
from tests.support.voices import HostVoice, speak, voices
from voice_host.game.pieces import DECKS, State
from voice_host.hearing.audio import RATE
from voice_host.hearing.listener import BLOCK
from voice_host.host.scenes import expectation_of
from voice_host.messages.intents import Command
from voice_host.sound.output import BREATH
from voice_host.sound.sentences import sentences
from voice_host.words.commands import option
from voice_host.words.expectation import Expectation

ECHO = 6.0  # dB
LINES, PICKS = 200, 60
PAUSE, PAUSE_FOR_A_PICK, ANSWER_AFTER = 1.5, 3.5, 0.7  # seconds from the end of a line


@dataclass(frozen=True)
class Line:
    """All that the host says in one go."""

    text: str
    state: State
    expectation: Expectation


@dataclass(frozen=True)
class Sentence:
    line: Line
    text: str
    at: float
    until: float


def game_lines(lang):
    """Game after game, with each seating in turn."""
    for seed, seating in enumerate(itertools.cycle(SEATINGS)):
        with tempfile.TemporaryDirectory() as folder:
            table = seated(Path(folder), lang, seating, seed)
            with closing(table.journal):
                game = [
                    Line(table.heard, table.host.evening.play.state, expectation_of(table.host.evening))
                    for _ in moments(table, seed)
                    if table.said
                ]
        yield from game


def played(say, lines, pause):
    """What the speaker plays, and for each line its sentences."""
    parts, spoken, at = [], [], 0.0
    for line in lines:
        texts = sentences(line.text)
        spoken.append([])
        for number, text in enumerate(texts, 1):
            sound, gap = say(text), round((pause if number == len(texts) else BREATH) * RATE)
            spoken[-1].append(Sentence(line, text, at, at + len(sound) / RATE))
            parts.append(np.pad(sound, (0, gap + -(len(sound) + gap) % BLOCK)))
            at += len(parts[-1]) / RATE
    return np.concatenate(parts), spoken


def passed_on(subject, far, spoken, players=0.0):
    """Every guess and command that the listener gives the host, with the sentence that was said last."""
    room, near = subject.room(Expectation()), echo_of(far, ECHO) + hiss(len(far)) + players
    in_order = [sentence for line in spoken for sentence in line]
    edges = [*(round(sentence.at * RATE) for sentence in in_order), len(far)]
    for sentence, (start, stop) in zip(in_order, itertools.pairwise(edges), strict=True):
        room.listener.expect(sentence.line.expectation, sentence.at)
        room.listener.host_speaks(sentence.text, sentence.at, sentence.until)
        for heard in room.heard(near[start:stop], far[start:stop]):
            if heard.guess or heard.intent:
                yield sentence, heard


def picks(subject, count):
    """Decks, each with the sound of somebody who says its number: a recorded person, or a synthetic voice."""
    alone = [trial for trial in recordings.trials(subject.lang) if trial.kind == "alone" and trial.held_out]
    words = {deck: option(subject.language, Command.DECK, deck).ways[0] for deck in DECKS}
    speakers = [(deck, voice, None) for deck in DECKS for voice in voices(subject.lang)]
    speakers += [(deck, None, trial.audio) for deck in DECKS for trial in alone if trial.phrase == words[deck]]
    return [
        (deck, trimmed(recordings.read(audio)) if audio else speak(words[deck], subject.lang, voice))
        for deck, voice, audio in random.Random(0).sample(speakers, min(count, len(speakers)))
    ]


def host_alone(subject, say, count):
    far, spoken = played(say, itertools.islice(game_lines(subject.lang), count), PAUSE)
    mistakes = list(passed_on(subject, far, spoken))
    faint = sum(heard.doubtful for _, heard in mistakes)  # the host drops these while it speaks
    guesses = sum(heard.guess for _, heard in mistakes)
    yield (
        f"{count} lines, {sum(map(len, spoken))} sentences, {len(far) / RATE / 60:.1f} minutes: "
        f"{len(mistakes) - faint - guesses} commands obeyed, {guesses} guesses taken, {faint} faint rulings"
    )
    yield from (f"  {heard.text!r} in {said.line.state}, after {said.text!r}" for said, heard in mistakes)


def with_a_player(subject, say, count):
    picked = picks(subject, count)
    questions = (line for line in game_lines(subject.lang) if line.state is State.CHOOSING_DECK)
    # Nobody answers the first, the greeting, from which the echo canceller learns the room.
    far, spoken = played(say, itertools.islice(questions, len(picked) + 1), PAUSE_FOR_A_PICK)
    for manner, interrupts in (("waits", False), ("talks over the host", True)):
        players, times = np.zeros(len(far)), []
        for (_, sound), line in zip(picked, spoken[1:], strict=True):
            longest = max(line, key=lambda sentence: sentence.until - sentence.at)
            middle = (longest.at + longest.until - len(sound) / RATE) / 2
            times.append(middle if interrupts else line[-1].until + ANSWER_AFTER)
            add(players, at_level(sound), times[-1])
        commands = [heard for _, heard in passed_on(subject, far, spoken, players) if heard.intent]
        right = [
            [
                heard
                for heard in commands
                if (heard.intent.command, heard.intent.value) == (Command.DECK, deck) and abs(heard.started - at) < 1
            ]
            for (deck, _), at in zip(picked, times, strict=True)
        ]
        others = len(commands) - sum(map(len, right))
        yield f"a player who {manner} is heard: {share([bool(each) for each in right])}; other commands: {others}"


def run(subject, limit=None):
    voice = HostVoice(subject.language)
    say = cache(voice.say)  # the host keeps its sentences too
    yield f"the host's voice: {voice.name}"
    yield from host_alone(subject, say, limit or LINES)
    yield from with_a_player(subject, say, limit or PICKS)
