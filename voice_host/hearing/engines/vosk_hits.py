"""Scores what Vosk's two recognisers made of the same sound: one that is free, and one with a grammar.

A grammar is only a bigram with back-off, and forces any sound onto its words, anywhere in talk. So each checks the
other, at the same moment. The weights are reasoned, not fitted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice_host.hearing.engine import Hit, Target, Targets
from voice_host.hearing.engines.kaldi import Lexicon, VoskWord
from voice_host.hearing.likeness import likeness, sounds
from voice_host.words.language import Language

_SURE = 0.7
_SAME_PLACE = 0.4  # the share of a word's time
_APART = 0.2  # seconds of quiet on both sides of a word that stands alone
_ALIKE, _PROPOSED = 0.7, 0.35  # likeness from which the grammar may correct the free words, and propose a hit
_UNAIDED = 0.85  # likeness that a text outside the vocabulary needs
_LONG = 8  # sounds. A shorter text has many near rivals

Words = Sequence[VoskWord]


class VoskScoring:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._language, self._lexicon = language, lexicon
        self._noise_words = language.hearing.noise_words

    def hits(self, targets: Targets, free: Words, guided: Words | None, whole: bool) -> list[Hit]:
        """`guided` is None where there was no grammar. `whole` says that a pause came before and after."""
        free, guided = self._trimmed(free), None if guided is None else self._trimmed(guided)
        if not free:
            return []
        transcript = self._transcript(targets, free, guided, whole)
        found = [hit for target in targets.each for hit in self._of(target, free, guided)]
        found = [replace(hit, whole=whole and hit.whole, sure=transcript.sure, talk=transcript.text) for hit in found]
        return [*found, transcript, *self._corrected(transcript, free, guided or ())]

    def may_hold(self, targets: Targets, free: Sequence[str]) -> bool:
        """Whether a partial result is so like a target that it is worth asking for times and confidences."""
        runs = {
            self._sounds(" ".join(free[start:stop]))
            for stop in range(len(free))
            for start in range(max(0, stop - 4), stop)
        }
        own = [self._sounds(target.texts[0]) for target in targets.each]
        return any(likeness(one, run) >= _ALIKE for one in own for run in runs)

    def _trimmed(self, words: Words) -> Words:
        """Vosk writes "the" on noise."""
        real = [at for at, word in enumerate(words) if word.text not in self._noise_words]
        return words[real[0] : real[-1] + 1] if real else ()

    def _transcript(self, targets: Targets, free: Words, guided: Words | None, whole: bool) -> Hit:
        listed = {word for target in targets.each for text in target.texts for word in text.split()}

        def is_sure(word: VoskWord) -> bool:
            # The grammar has this word and would gladly have taken it, so its choosing another says much.
            is_checked = guided is not None and word.text in listed
            agrees = not is_checked or self._sounds(word.text) in self._sounds(_text(_during(guided or (), [word])))
            return word.confidence >= _SURE and agrees

        sure = " ".join(word.text if is_sure(word) else "…" for word in free)
        return Hit(None, _text(free), free[0].start, free[-1].end, whole=whole, sure=sure)

    def _corrected(self, transcript: Hit, free: Words, guided: Words) -> list[Hit]:
        """The free recogniser leans to everyday sentences, and the grammar has the words of what may be said now."""
        text, alike = _text(guided), likeness(self._sounds(_text(guided)), self._sounds(transcript.text))
        is_better = text != transcript.text and alike >= _ALIKE and min(word.confidence for word in guided) >= _SURE
        is_doubted = any(word.confidence < 0.95 for word in free)
        return [replace(transcript, text=text, sure="")] if is_better and is_doubted else []

    def _of(self, target: Target, free: Words, guided: Words | None) -> Iterator[Hit]:
        for text in target.texts:
            if guided is not None and (spelled := self._lexicon.spelled(text)):
                for run in self._runs(guided, spelled, 1.0):
                    if hit := self._checked(target, text, run, free):
                        yield hit
            else:
                for run in self._runs(free, text, _UNAIDED):
                    own, heard = self._sounds(text), self._sounds(_text(run))
                    is_same = own == heard and _confidence(run) >= _SURE
                    yield _hit(target, text, run, free, 3.0 if is_same or len(own) >= _LONG else -1.0)

    def _checked(self, target: Target, text: str, run: Words, free: Words) -> Hit | None:
        rivals, own = _during(free, run), self._sounds(text)
        alike = likeness(own, self._sounds(_text(rivals)))
        if alike < _PROPOSED or _text(rivals) in target.rivals:
            return None
        # A free recogniser that is sure of another short word has most likely heard that word.
        contradicted = (alike < 1) * _confidence(rivals) * (5.0 if len(own) < _LONG else 1.0)
        score = 1.85 + 12 * (alike - _ALIKE) - 8 * (1 - _confidence(run)) - contradicted
        return _hit(target, text, run, free, score if self._lexicon.decoys or alike == 1 else min(score, -1.0))

    def _runs(self, words: Words, text: str, least: float) -> Iterator[Words]:
        own, count = self._sounds(text), len(text.split())
        for start in range(len(words)):
            runs = [words[start:stop] for stop in range(start + 1, min(start + count + 2, len(words)) + 1)]
            alike, best = max(
                ((likeness(own, self._sounds(_text(run))), run) for run in runs), key=lambda pair: pair[0]
            )
            if alike >= least:
                yield best

    def _sounds(self, text: str) -> str:
        return sounds(self._language, text) if text else ""


def _hit(target: Target, text: str, run: Words, free: Words, score: float) -> Hit:
    start, end, own = run[0].start, run[-1].end, _during(free, run)
    others = [word for word in free if word not in own and word.text not in {each.text for each in own}]
    gap = min((max(start - word.end, word.start - end) for word in others), default=1.0)
    return Hit(target, text, start, end, score, alone=4.0 if gap > _APART else -4.0, whole=len(own) == len(free))


def _during(words: Words, run: Words) -> list[VoskWord]:
    start, end = run[0].start, run[-1].end
    return [
        word
        for word in words
        if min(end, word.end) - max(start, word.start) > _SAME_PLACE * min(word.end - word.start, end - start)
    ]


def _text(words: Words) -> str:
    return " ".join(word.text for word in words)


def _confidence(words: Words) -> float:
    return min((word.confidence for word in words), default=0.0)
