"""Hears a text or a recording as a fresh round would."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from voice_host.game.pieces import Mode, Phrase, PlayerId, State, Strictness
from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Engine
from voice_host.hearing.listener import Listener, frames_of
from voice_host.hearing.sources.recorded import with_phones
from voice_host.host.states import context_in
from voice_host.judge.table import JudgeRow, read_audio
from voice_host.messages.events import Heard
from voice_host.messages.roles import Roles, VoiceRole
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.round_words import RoundWords, Verdict
from voice_host.words.understanding import understand

_TABLE = 8  # players. With fewer phones, others are taken to play without one


@dataclass(frozen=True)
class PhoneSound:
    name: str
    role: VoiceRole
    samples: Samples = field(repr=False)


@dataclass(frozen=True)
class Answer:
    heard: Verdict
    text: str
    asked: Verdict | None = None  # the ruling that the live host would have asked about
    by: str | None = None  # whose voice gave `heard` or, failing that, `asked`


class Judge:
    def __init__(self, language: Language, strictness: Strictness, engines: Callable[[], Sequence[Engine]]) -> None:
        """`engines` is called only for recordings, since text needs no model."""
        self._language, self._strictness, self._engines = language, strictness, engines
        self._context = context_in(language, State.PERFORMING)

    def rule(self, rows: Sequence[JudgeRow]) -> Iterator[Answer]:
        """In order. Rows with the same sound are heard one after another, while the engines still have it encoded."""
        sharing: defaultdict[object, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            if row.audio:  # this also finds a broken file before anything is printed
                sounds = [hashlib.blake2b(read_audio(row, each).tobytes()).digest() for each in (None, *row.phones)]
                sharing[*sounds, row.mode, row.phones].append(number)
        if sharing:
            self._engines()
        groups = {numbers[0]: numbers for numbers in sharing.values()}
        answers: dict[int, Answer] = {}
        for number, row in enumerate(rows):
            if numbers := groups.get(number):
                phones = [PhoneSound(each.name, each.role, read_audio(row, each)) for each in row.phones]
                phrases = [rows[each].phrase for each in numbers]
                answers |= zip(numbers, self.hear(read_audio(row), phrases, phones, row.mode), strict=True)
            yield answers.pop(number) if row.audio else self._read(row.phrase, row.text)

    def hear(
        self, samples: Samples, phrases: Iterable[Phrase], phones: Sequence[PhoneSound] = (), mode: Mode = Mode.DESCRIBE
    ) -> Iterator[Answer]:
        """One recording, under each of these cards. A player's id is the place of their phone."""
        roles, sounds = _roles(phones, mode), {PlayerId(place): phone.samples for place, phone in enumerate(phones)}
        steps = with_phones(frames_of(samples), sounds, roles.of)
        for phrase in phrases:
            listener = Listener(self._language, self._engines())
            listener.expect(Expectation(self._context, phrase, strictness=self._strictness, roles=roles), -math.inf)
            events = (event for step in steps for event in listener.hear(step, stopped=step is steps[-1]))
            yield self._first(phrase, (event for event in events if isinstance(event, Heard)), phones)

    def _read(self, phrase: Phrase, text: str) -> Answer:
        return self._first(phrase, [Heard(text, 0, 0, intent=understand(self._language, text, self._context))])

    def _first(self, phrase: Phrase, utterances: Iterable[Heard], phones: Sequence[PhoneSound] = ()) -> Answer:
        round_words, texts = RoundWords(self._language, phrase, self._strictness), []
        verdict: Verdict = "none"
        asked = by = None
        for heard in utterances:
            texts.append(heard.text)
            round_words, found = round_words.after(heard)
            if heard.doubtful and found != "guess":
                asked, by = (asked, by) if asked else (found, heard.by)
            elif (verdict := found) != "none":
                by = heard.by
                break
        return Answer(verdict, " ".join(filter(None, texts)), asked, None if by is None else phones[by].name)


def _roles(phones: Sequence[PhoneSound], mode: Mode) -> Roles:
    """A round with no judge's phone is taken to be open."""
    if not phones:
        return Roles()
    roles = [phone.role for phone in phones] + [VoiceRole.GUESSER] * (_TABLE - len(phones))
    of = {PlayerId(place): role for place, role in enumerate(roles)}
    return Roles(of, is_open=VoiceRole.JUDGE not in roles, is_silent=mode is not Mode.DESCRIBE)
