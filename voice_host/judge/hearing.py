"""Hears a text or a recording as a fresh round would."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Engine
from voice_host.hearing.listener import Listener, frames_of
from voice_host.host.states import context_in
from voice_host.judge.table import JudgeRow, read_audio
from voice_host.messages.events import Heard
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.round_words import RoundWords, Verdict
from voice_host.words.understanding import understand


@dataclass(frozen=True)
class Answer:
    heard: Verdict
    text: str
    asked: Verdict | None = None  # the ruling that the live host would have asked about


class Judge:
    def __init__(self, language: Language, strictness: Strictness, engines: Callable[[], Sequence[Engine]]) -> None:
        """`engines` is called only for recordings, since text needs no model."""
        self._language, self._strictness, self._engines = language, strictness, engines
        self._context = context_in(language, State.PERFORMING)

    def rule(self, rows: Sequence[JudgeRow]) -> Iterator[Answer]:
        """In order. Rows with the same sound are heard one after another, while the engines still have it encoded."""
        sharing: defaultdict[bytes, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            if row.audio:  # this also finds a broken file before anything is printed
                sharing[hashlib.blake2b(read_audio(row).tobytes()).digest()].append(number)
        if sharing:
            self._engines()
        groups = {numbers[0]: numbers for numbers in sharing.values()}
        answers: dict[int, Answer] = {}
        for number, row in enumerate(rows):
            if numbers := groups.get(number):
                answers |= zip(
                    numbers, self.hear(read_audio(row), [rows[each].phrase for each in numbers]), strict=True
                )
            yield answers.pop(number) if row.audio else self._read(row.phrase, row.text)

    def hear(self, samples: Samples, phrases: Iterable[Phrase]) -> Iterator[Answer]:
        """One recording, under each of these cards."""
        frames = frames_of(samples)
        for phrase in phrases:
            listener = Listener(self._language, self._engines())
            listener.expect(Expectation(self._context, phrase, strictness=self._strictness), -math.inf)
            events = (event for frame in frames for event in listener.hear([frame]))
            yield self._first(phrase, (event for event in events if isinstance(event, Heard)))

    def _read(self, phrase: Phrase, text: str) -> Answer:
        return self._first(phrase, [Heard(text, 0, 0, intent=understand(self._language, text, self._context))])

    def _first(self, phrase: Phrase, utterances: Iterable[Heard]) -> Answer:
        round_words, texts = RoundWords(self._language, phrase, self._strictness), []
        verdict: Verdict = "none"
        asked = None
        for heard in utterances:
            texts.append(heard.text)
            round_words, found = round_words.after(heard)
            if heard.doubtful and found != "guess":
                asked = asked or found
            elif (verdict := found) != "none":
                break
        return Answer(verdict, " ".join(filter(None, texts)), asked)
