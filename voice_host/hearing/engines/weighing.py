"""Gives a place its log-odds: against noise, against its own transcript, and as part of the talk round it."""

from dataclasses import replace

from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Hit, Purpose
from voice_host.hearing.engines.leaning import for_a_rival, for_talk, leaning
from voice_host.hearing.engines.nearest import Spoken
from voice_host.hearing.engines.spotter import Weights
from voice_host.hearing.engines.transcribing import Transcriber, is_written
from voice_host.hearing.engines.verifier import Verifier
from voice_host.hearing.frontend import Frame, Recent, Utterance
from voice_host.hearing.thresholds import Thresholds
from voice_host.words.language import Language
from voice_host.words.normalising import words

_CONTEXT = (1.5, 0.9)  # seconds before and after a place in running talk


class Weigher:
    def __init__(
        self,
        language: Language,
        verifier: Verifier,
        weights: Weights,
        thresholds: Thresholds,
        transcriber: Transcriber,
        recent: Recent,
    ) -> None:
        self._language, self._verifier, self._weights = language, verifier, weights
        self._at, self._transcriber, self._recent = thresholds, transcriber, recent

    def weighed(self, hit: Hit, sound: Samples) -> list[Hit]:
        measures = {**hit.measures, **self._verifier.measures(sound, hit.text), "whole": float(hit.whole)}
        is_awaited = hit.whole and hit.purpose is Purpose.ANSWER  # and so likely, however it sounds
        if measures["gain"] < self._at.hopeless and not is_awaited and "detected" not in measures:
            return []
        score = self._weights.log_odds("spotted" if "spot" in measures else "proposed", measures)
        measured = replace(hit, score=score, measures=measures)
        return [replace(measured, score=score + leaning(measured, self._language.hearing.caution))]

    def doubted(self, hit: Hit, span: Utterance, sound: Samples, odds: Samples) -> Hit:
        """A near word gains over noise too. It shows where Whisper is sure of another, and the spotter agrees."""
        low, high = self._at.worth_doubting
        if not (hit.purpose is Purpose.PHRASE and low < hit.score < high):
            return hit
        so_far = self._transcriber.so_far(span)
        heard = self._verifier.transcript(sound, so_far).once()
        if not words(other := " ".join(heard.words)) or is_written(hit, other):
            return hit
        spoken = Spoken(self._language, odds)
        rival = {
            "rival": sum(heard.sureness),
            "over_whisper": sum(heard.sureness) - self._verifier.likelihood(sound, so_far, hit.text),
            "over_spotter": spoken.misfit(hit.text) - spoken.misfit(other),
        }
        return replace(hit, score=hit.score - for_a_rival(rival), measures={**hit.measures, **rival})

    def in_context(self, hit: Hit, frame: Frame, sentence: Utterance | None = None) -> Hit:
        """With the talk round it, which bears out a word of a sentence, and tells "foul weather" from "foul"."""
        if not hit.target or hit.whole or "spot" not in hit.measures or is_written(hit, hit.sure):
            return hit
        if is_on_card := hit.target.purpose.is_on_card:
            low, high = self._at.card_in_context
            is_open = low < hit.score + hit.measures["spot"] / 3 and hit.score < high
        else:
            is_open = hit.target.purpose.is_command and hit.score > self._at.command_in_context and not hit.sure
        if not is_open:
            return hit
        if sentence and sentence.start < hit.end and hit.start < sentence.end:
            span, sound = sentence, self._transcriber.sound_of(sentence, frame)
        else:
            span = Utterance(hit.start - _CONTEXT[0], min(hit.end + _CONTEXT[1], frame.until), 0, 0)
            sound = self._recent.sound(span.start, span.end)
        heard = self._transcriber.transcribed(span, sound)
        hit = replace(hit, sure=heard.sure, talk=heard.text)
        if not is_on_card:
            return hit
        if is_written(hit, heard.text):
            return replace(hit, score=hit.score + self._at.written)
        gain = self._verifier.gain_in_talk(sound, self._transcriber.so_far(span), hit.text)
        return replace(hit, score=hit.score + for_talk(gain), measures={**hit.measures, "in_talk": gain})
