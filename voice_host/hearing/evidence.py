"""Gathers what speaks for a text having been said in a stretch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from voice_host.hearing.audio import clarity
from voice_host.hearing.engine import Engine, Transcript
from voice_host.hearing.likeness import Fit, coverage, fits, likeness, sounds
from voice_host.hearing.segments import Stretch
from voice_host.words.language import Language
from voice_host.words.matching import content_places
from voice_host.words.normalising import readings, words

OTHER_WAY = 2.0  # promise that a way to say something must have over the usual one

_SAME_WORD = 0.7
_LONE = 2.2  # seconds of speech that may be nothing but the phrase
_NATS_FOR_LIKENESS = 12.0


@dataclass(frozen=True)
class Lead:
    """Where a text might be in the transcript, going by what costs nothing."""

    text: str = field(repr=False)
    fit: Fit
    glance: float

    @property
    def promise(self) -> float:
        return _NATS_FOR_LIKENESS * self.fit.likeness + self.glance


@dataclass(frozen=True)
class Evidence:
    text: str = field(repr=False)
    place: range
    measures: dict[str, float]


@dataclass(frozen=True)
class Finding:
    """Above zero it counts. A transcript that settles the matter scores infinity."""

    text: str = field(default="", repr=False)
    place: range = range(0)
    score: float = -math.inf
    evidence: Evidence | None = None


def is_invented(language: Language, text: str) -> bool:
    """Whether it is only what Whisper writes on noise, or repeats from its prompt."""
    hearing, said = language.data.get("hearing", {}), words(text)
    stock = {*hearing.get("invented", ()), *words(hearing.get("prompt", ""))}
    rest = f" {' '.join(said)} ".replace(" ", "  ")
    for phrase in sorted(stock, key=len, reverse=True):
        rest = rest.replace(f" {phrase.replace(' ', '  ')} ", "")
    return not rest.strip()


class Inquiry:
    """One stretch with its transcript, and the questions that can be put to it."""

    def __init__(self, language: Language, engine: Engine, stretch: Stretch, closely: bool = False) -> None:
        self._language, self._engine = language, engine
        self.stretch, self.closely = stretch, closely
        self.transcript: Transcript = engine.transcribe(stretch, closely)
        self.sounds = ["".join(sounds(language, word)) for word in self.transcript.words]
        self.short = stretch.ended - stretch.started <= _LONE
        said = self.transcript.words
        # Whisper says a lone word again and again, each time as a sentence.
        self.opening = range(next((at + 1 for at, word in enumerate(said) if word[-1:] in ".!?"), len(said)))
        again = (at for at in range(1, len(said)) if likeness(self.sounds[at], self.sounds[0]) >= _SAME_WORD)
        self.once = range(next(again, len(said)))  # up to where it starts over
        self.invented = is_invented(language, self.transcript.text)

    def is_sure(self, place: range, least: float) -> bool:
        sureness = self.transcript.sureness[place.start : place.stop]
        return bool(sureness) and fmean(sureness) >= least and not self.invented

    def leads(self, texts: Sequence[str], alone: bool = False) -> list[Lead]:
        """Each text's best place. With `alone`, it must be all that was said."""
        found = []
        for text, glances in zip(texts, self._engine.glance(texts), strict=True):
            own = sounds(self._language, text)
            anywhere = [] if alone else fits(own, self.sounds)
            each = anywhere or [Fit(self.once, likeness("".join(own), self.heard(self.once)))]
            leads = (Lead(text, fit, glance) for fit, glance in zip(each, glances, strict=False))
            found.append(max((lead for lead in leads if not self._stutters(lead.fit.place)), key=lambda at: at.promise))
        return found

    def weigh(self, lead: Lead, alone: bool = False) -> Evidence:
        places = [lead.fit.place]
        if self.short and not alone and self.opening not in places:
            places = (
                [self.opening] if lead.fit.place.start == 0 and lead.fit.likeness < 0.7 else [*places, self.opening]
            )
        support = self._engine.weigh(lead.text, places)
        own, heard = sounds(self._language, lead.text), self.heard(support.place)
        alike = max(likeness("".join(own), heard), self._among_alternatives(own))
        spelled = [word.spelled for word in readings(self._language, lead.text)[0]]
        covered = coverage(own, heard)
        content = [covered[place] for place in content_places(self._language, spelled)]
        measures = {
            "likeness": alike,
            "long_likeness": (alike - 0.5) * min(len("".join(own)), 12),
            # One word of two is the commonest wrong guess of all.
            "lopsided": max(content, default=0.0) - min(content, default=0.0),
            "closely": float(self.closely),
            f"in_{self._language.code}": 1.0,
            f"clarity_{self._language.code}": clarity(self.stretch.samples),
        }
        return Evidence(lead.text, support.place, support.measures | measures)

    def heard(self, place: range) -> str:
        return "".join(self.sounds[place.start : place.stop])

    def onset(self, place: range) -> float:
        """When the word at that place began."""
        if place.start == 0 and self.short:
            return self.stretch.started
        onsets = self._engine.onsets()
        at = self.stretch.at + onsets[place.start] if place.start < len(onsets) else self.stretch.started
        return min(max(at, self.stretch.started), self.stretch.ended)

    def _stutters(self, place: range) -> bool:
        """A repetition of the opening is likely whatever the sound, so it proves nothing."""
        return (
            place.start >= len(self.opening) > 0
            and self.short
            and self.sounds[place.start] in self.sounds[: place.start]
        )

    def _among_alternatives(self, own: Sequence[str]) -> float:
        others = (fits(own, sounds(self._language, text)) for text in self.transcript.alternatives)
        return 0.95 * max((fit.likeness for each in others for fit in each), default=0.0)
