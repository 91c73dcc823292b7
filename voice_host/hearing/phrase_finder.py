"""Looks for the card's phrase in a stretch."""

import math

from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.evidence import OTHER_WAY, Finding, Inquiry, Lead
from voice_host.hearing.likeness import likeness, sounds
from voice_host.hearing.segments import Stage
from voice_host.hearing.weights import Weights
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.matching import Guesses
from voice_host.words.normalising import words

_CLOSE_FORM = 0.85
_LONG_PHRASE, _ONE_SOUND_OFF, _EVEN = 10, 0.92, 0.2  # sounds, likeness, lopsidedness
_LONGER_WORD = 3  # sounds
BY_ITSELF = 1.5  # promise, for standing between two pauses


class PhraseFinder:
    def __init__(self, language: Language, weights: Weights, phrase: Phrase, strictness: Strictness) -> None:
        self._language, self._weights = language, weights
        self._exact = strictness is Strictness.EXACT
        self._guesses = Guesses(language, phrase, strictness)
        self._lenient = Guesses(language, phrase, Strictness.NORMAL) if self._exact else self._guesses
        content = self._guesses.content_words
        self._forms = {} if self._exact else {word: forms_of(language, word, len(content) == 1) for word in content}
        ways = [phrase.text]
        if not self._exact and len(words(phrase.text)) > 1:
            ways += [" ".join(content), " ".join(reversed(content))] if len(content) == 2 else [" ".join(content)]
        ways += phrase.also if strictness is Strictness.LOOSE else ()
        distinct: dict[tuple[str, ...], str] = {}
        for way in ways:
            distinct.setdefault(words(way), way)
        self.ways = tuple(way for spoken, way in distinct.items() if spoken)

    def in_text(self, text: str) -> bool:
        self._guesses.forget()  # collecting words over a round is the host's business
        return self._guesses.hear(text)

    def find(self, inquiry: Inquiry) -> Finding:
        if not self.ways:
            return Finding()
        first, *others = inquiry.leads([*self.ways, *self._inflected(inquiry)])
        lead = max([first, *others], key=lambda lead: lead.promise - OTHER_WAY * (lead is not first))
        written = self.in_text(inquiry.transcript.text)
        if inquiry.stretch.stage is Stage.GROWING:
            return self._in_partial(inquiry, lead) if written else Finding()
        if written and inquiry.is_sure(lead.fit.place, self._weights.sure):
            return Finding(lead.text, lead.fit.place, math.inf)
        promise = lead.promise + BY_ITSELF * inquiry.stretch.whole
        if not written and (promise < self._weights.worth_weighing or self._ruled_out(inquiry, lead)):
            return Finding()
        evidence = inquiry.weigh(lead)
        score, own = self._weights.score(evidence.measures), sounds(self._language, lead.text)
        if len(own) > 1 and len("".join(own)) >= _LONG_PHRASE and evidence.measures["likeness"] >= _ONE_SOUND_OFF:
            # Nothing else is so like a long phrase. Every word must be there, though.
            score = max(score, _EVEN - evidence.measures["lopsided"])
        return Finding(lead.text, evidence.place, score, evidence)

    def _in_partial(self, inquiry: Inquiry, lead: Lead) -> Finding:
        """A partial transcript may yet change, so the grammar must agree with it. If not, the final one decides."""
        return Finding(lead.text, lead.fit.place, math.inf) if lead.glance > 0 else Finding()

    def _inflected(self, inquiry: Inquiry) -> list[str]:
        """The phrase in the forms that the transcript suggests."""

        def nearness(form: str) -> float:
            own = "".join(sounds(self._language, form))
            return max((likeness(own, heard) for heard in inquiry.sounds), default=0.0)

        def closest(word: str) -> str:
            form = max(sorted(self._forms.get(word, ())), key=nearness, default=word)
            return form if nearness(form) >= _CLOSE_FORM and nearness(form) > nearness(word) else word

        printed = words(self.ways[0])
        inflected = tuple(map(closest, printed))
        return [" ".join(inflected)] if inflected != printed else []

    def _ruled_out(self, inquiry: Inquiry, lead: Lead) -> bool:
        """What sounds much like the phrase, and by the rules is not it."""
        text, place = inquiry.transcript.text, lead.fit.place
        if self._exact:
            if self._lenient.hear(text):
                return True  # all the words, in another form or order
            for word in self._lenient.words_in(text):
                if not Guesses(self._language, Phrase(word), Strictness.EXACT).hear(text):
                    return True
        own, heard = "".join(sounds(self._language, lead.text)), inquiry.heard(place)
        spelled = "".join(words(lead.text)) in "".join(
            words(" ".join(inquiry.transcript.words[place.start : place.stop]))
        )
        return (own in heard or spelled) and len(heard) - len(own) >= _LONGER_WORD  # "category" for "cat"
