"""Decides, for either engine, whether a stretch holds the phrase or a command.

The transcript settles it where the engine is sure of its words. Otherwise the sound is asked about the one or two
texts that the transcript comes closest to.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.evidence import Evidence, Inquiry, Lead
from voice_host.hearing.likeness import likeness, sounds
from voice_host.hearing.segments import Stage
from voice_host.hearing.weights import Weights
from voice_host.words.commands import Option, find_command
from voice_host.words.expectation import Expectation
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.matching import Guesses
from voice_host.words.normalising import words

_OTHER_WAY = 2.0  # promise that a way to say something must have over the usual one
_CLOSE_FORM = 0.85
_LONGER_WORD = 3  # sounds
_COMMANDS_WEIGHED = 2


@dataclass(frozen=True)
class Finding:
    """Above zero it counts. A transcript that settles the matter scores infinity."""

    text: str = field(default="", repr=False)
    place: range = range(0)
    score: float = -math.inf
    evidence: Evidence | None = None


@dataclass(frozen=True)
class Decision:
    """`text` is fit for the host to act on."""

    text: str = field(repr=False)
    guess: Finding
    command: bool = False


def is_invented(language: Language, text: str) -> bool:
    """Whether it is only what Whisper writes on noise, or repeats from its prompt."""
    hearing, said = language.data.get("hearing", {}), words(text)
    stock = {*hearing.get("invented", ()), *words(hearing.get("prompt", ""))}
    rest = f" {' '.join(said)} ".replace(" ", "  ")
    for phrase in sorted(stock, key=len, reverse=True):
        rest = rest.replace(f" {phrase.replace(' ', '  ')} ", "")
    return not rest.strip()


def _sure(language: Language, weights: Weights, inquiry: Inquiry, place: range) -> bool:
    sureness = inquiry.transcript.sureness[place.start : place.stop]
    return bool(sureness) and fmean(sureness) >= weights.sure and not is_invented(language, inquiry.transcript.text)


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
        self.ways = tuple({words(way): way for way in reversed(ways) if words(way)}.values())[::-1]
        self.ways = tuple(sorted(self.ways, key=lambda way: way != phrase.text))

    def in_text(self, text: str) -> bool:
        self._guesses.forget()  # collecting words over a round is the host's business
        return self._guesses.hear(text)

    def find(self, inquiry: Inquiry) -> Finding:
        if not self.ways:
            return Finding()
        first, *others = inquiry.leads([*self.ways, *self._inflected(inquiry)])
        lead = max([first, *others], key=lambda lead: lead.promise - _OTHER_WAY * (lead is not first))
        written = self.in_text(inquiry.transcript.text)
        if inquiry.stretch.stage is Stage.GROWING:
            return self._in_partial(inquiry, lead) if written else Finding()
        if written and _sure(self._language, self._weights, inquiry, lead.fit.place):
            return Finding(lead.text, lead.fit.place, math.inf)
        if not written and (lead.promise < self._weights.worth_weighing or self._ruled_out(inquiry, lead)):
            return Finding()
        evidence = inquiry.weigh(lead)
        return Finding(lead.text, evidence.place, self._weights.score(evidence.measures), evidence)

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


class CommandFinder:
    def __init__(self, language: Language, weights: Weights, expectation: Expectation) -> None:
        self._language, self._weights = language, weights
        self._awaited = {"awaited": float(expectation.phrase is None)}  # with no guess due, a command is likelier
        self._hostable = set(expectation.after_host)
        self._options = [
            Option(ways[0], ways, needs_host=ways not in expectation.commands)
            for ways in dict.fromkeys(expectation.commands + expectation.after_host)
        ]
        self._after_host = [Option(ways[0], ways, needs_host=True) for ways in expectation.after_host]
        # Each way to say a command, and the usual words that the host is given for it.
        self._usual = {way: ways[0] for ways in reversed(expectation.commands) for way in ways}
        self._usual |= {self._hosted(ways[0]): self._hosted(ways[0]) for ways in expectation.after_host}
        self.ways = tuple(self._usual)

    def in_text(self, text: str, whole: bool = True) -> Option | None:
        return find_command(self._language, text, self._options if whole else self._after_host)

    def find(self, inquiry: Inquiry) -> Finding:
        stretch, transcript = inquiry.stretch, inquiry.transcript
        if option := self.in_text(transcript.text, stretch.whole):
            hosted = self.in_text(transcript.text, whole=False)
            usual = self._hosted(option.command) if hosted else option.command
            (lead,) = inquiry.leads([usual]) if hosted else inquiry.leads([usual], alone=True)
            if (hosted and not inquiry.short) or _sure(self._language, self._weights, inquiry, lead.fit.place):
                return Finding(usual, lead.fit.place, math.inf)
        if not (stretch.whole and inquiry.short and self.ways):
            return Finding()
        leads = inquiry.leads(self.ways, alone=True)
        leads.sort(key=lambda lead: _OTHER_WAY * (self._usual[lead.text] != lead.text) - lead.promise)
        if not option and any(self._table_talk(inquiry, lead) for lead in leads):
            return Finding()
        found = [self._weigh(inquiry, lead) for lead in self._shortlist(leads)]
        return max(found, key=lambda finding: finding.score, default=Finding())

    def _shortlist(self, leads: Sequence[Lead]) -> list[Lead]:
        best: dict[str, Lead] = {}
        for lead in leads:
            if lead.promise >= max(self._weights.worth_weighing + _OTHER_WAY, leads[0].promise - 2 * _OTHER_WAY):
                best.setdefault(self._usual[lead.text], lead)
        return list(best.values())[:_COMMANDS_WEIGHED]

    def _weigh(self, inquiry: Inquiry, lead: Lead) -> Finding:
        evidence = inquiry.weigh(lead)
        score = self._weights.score(evidence.measures | self._awaited)
        return Finding(self._usual[lead.text], evidence.place, score, evidence)

    def _table_talk(self, inquiry: Inquiry, lead: Lead) -> bool:
        """A command's very sounds with other words around them: "I can't accept that", "foul weather"."""
        own = "".join(sounds(self._language, lead.text))
        others = [heard for heard in inquiry.sounds if heard and heard not in own]
        named_host = "".join(sounds(self._language, self._language.host_word))
        return own in inquiry.sounds and any(likeness(heard, named_host) < 0.6 for heard in others)

    def _hosted(self, way: str) -> str:
        return f"{self._language.host_word}, {way}"


class Decider:
    """Made once for each expectation, which is when the fixed work is done."""

    def __init__(self, language: Language, weights: Weights, expectation: Expectation) -> None:
        self._language, self._weights = language, weights
        phrase = expectation.phrase
        self._phrase = PhraseFinder(language, weights, phrase, expectation.strictness) if phrase else None
        self._commands = CommandFinder(language, weights, expectation)
        self.wanted = (self._phrase.ways if self._phrase else ()) + self._commands.ways

    def decide(self, inquiry: Inquiry) -> Decision:
        guess = self._phrase.find(inquiry) if self._phrase else Finding()
        if guess.score <= 0 and inquiry.stretch.stage is not Stage.GROWING:
            command = self._commands.find(inquiry)
            if command.score > 0:
                return Decision(command.text, Finding(), command=True)
        return Decision(self._passed_on(inquiry, guess.score > 0), guess)

    def _passed_on(self, inquiry: Inquiry, guessed: bool) -> str:
        """The host reads the transcript too, so it must not find in it what was turned down here."""
        text = inquiry.transcript.text
        if is_invented(self._language, text) or fmean(inquiry.transcript.sureness) < self._weights.garbled:
            return ""
        refused = self._commands.in_text(text) or (self._phrase and self._phrase.in_text(text))
        return "" if refused and not guessed else text
