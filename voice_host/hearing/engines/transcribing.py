"""Makes hits of Whisper's transcripts, with only the words that it is sure of in `sure`."""

from dataclasses import replace
from functools import partial
from statistics import fmean

from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import LEAD, Draft, Hit, Schedule, Targets
from voice_host.hearing.engines.verifier import Verifier
from voice_host.hearing.frontend import STEP, Frame, Recent, Utterance
from voice_host.hearing.thresholds import Thresholds
from voice_host.words.language import Language
from voice_host.words.normalising import words

EARLY = 4  # frames into a pause at which a word in a quiet room is over

_LONE = 1.5  # seconds, up to which an utterance is taken for a lone word


class Transcriber:
    def __init__(
        self,
        language: Language,
        verifier: Verifier,
        thresholds: Thresholds,
        schedule: Schedule[Targets],
        recent: Recent,
    ) -> None:
        self._verifier, self._at, self._schedule, self._recent = verifier, thresholds, schedule, recent
        self._invented = set(map(words, language.hearing.invented))

    def so_far(self, utterance: Utterance) -> str:
        """Read first, a list of lone words keeps a shouted word from becoming a sentence. But it garbles a sentence."""
        likely = [f"{text}." for text in self._schedule.at(utterance.start).likely]
        return " ".join(likely + [self._verifier.lone_words] * (utterance.end - utterance.start < _LONE))

    def sound_of(self, utterance: Utterance, frame: Frame) -> Samples:
        return self._recent.sound(utterance.start - LEAD, utterance.end + STEP * (EARLY if frame.clear else 2 * EARLY))

    def is_quiet(self, start: float) -> bool:
        """As the speech from then on began. A long sentence passes for the room's noise in the end."""
        return all(each.clear for each in self._recent.between(start + 0.3, start + 0.8))

    def transcribed(self, utterance: Utterance, sound: Samples, odds: Samples | None = None) -> Hit:
        """With the spotter's odds of the same sound, it has a draft, against which other wordings can be weighed."""
        heard = self._verifier.transcript(sound, so_far := self.so_far(utterance))
        is_garbled = bool(heard.words) and fmean(heard.sureness) < self._at.garbled
        heard = heard if self._schedule.at(utterance.start).in_round else heard.once()
        text = " ".join(heard.words)
        nothing = Hit(None, "", utterance.start, utterance.end, whole=True)
        if not words(text) or words(text) in self._invented:
            return nothing
        weigh, is_quiet = partial(self._verifier.likelihood, sound, so_far), self.is_quiet(utterance.start)
        draft = None if odds is None else Draft(text, sum(heard.sureness), weigh, odds, is_quiet)
        if is_garbled:
            return replace(nothing, draft=draft)
        scored = zip(heard.words, heard.sureness, strict=True)
        sure = " ".join(word if own > self._at.sure_word else "…" for word, own in scored)
        return replace(nothing, text=text, sure=sure, draft=draft)


def is_written(hit: Hit, transcript: str) -> bool:
    assert hit.target
    return any(set(words(text)) <= set(words(transcript)) for text in hit.target.texts)
