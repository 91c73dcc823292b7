"""Decides, for either engine, whether a stretch holds the phrase or a command.

The transcript settles it where the engine is sure of its words. Otherwise the sound is asked about the few texts that
the transcript comes closest to.
"""

from dataclasses import dataclass, field
from statistics import fmean

from voice_host.hearing.command_finder import CommandFinder
from voice_host.hearing.evidence import Finding, Inquiry
from voice_host.hearing.phrase_finder import PhraseFinder
from voice_host.hearing.segments import Stage
from voice_host.hearing.weights import Weights
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language

_SENTENCE, _SLOWEST = 1.5, 5  # seconds, and sounds a second


@dataclass(frozen=True)
class Decision:
    """`text` is fit for the host to act on. `doubtful` says that a closer hearing might decide otherwise."""

    text: str = field(repr=False)
    guess: Finding
    command: bool = False
    doubtful: bool = False


class Decider:
    """Made once for each expectation, which is when the fixed work is done."""

    def __init__(self, language: Language, weights: Weights, expectation: Expectation) -> None:
        self._weights = weights
        phrase = expectation.phrase
        self._phrase = PhraseFinder(language, weights, phrase, expectation.strictness) if phrase else None
        self._commands = {called: CommandFinder(language, weights, expectation, called) for called in (False, True)}
        ways = (self._phrase.ways if self._phrase else ()) + self._commands[False].ways + self._commands[True].ways
        self.wanted = tuple(dict.fromkeys(ways))

    def decide(self, inquiry: Inquiry, called: bool = False) -> Decision:
        """`called` says that the last utterance was a lone "host". The phrase beats a command."""
        guess, commands = self._phrase.find(inquiry) if self._phrase else Finding(), self._commands[called]
        doubtful = self._weights.doubts(guess.score) or (guess.score <= 0 and self._slurs(inquiry))
        if guess.score <= 0 and inquiry.stretch.stage is not Stage.GROWING:
            command = commands.find(inquiry)
            if command.score > 0:
                doubtful = command.text not in commands.awaited and self._weights.doubts(command.score)
                return Decision(command.text, Finding(), command=True, doubtful=doubtful)
            doubtful |= self._weights.doubts(command.score)
        text = inquiry.transcript.text
        if inquiry.invented or fmean(inquiry.transcript.sureness) < self._weights.garbled:
            return Decision("", guess, doubtful=doubtful)
        # The host reads the transcript too, so it must not find in it what was turned down here.
        refused = guess.score <= 0 and (commands.in_text(text) or (self._phrase and self._phrase.in_text(text)))
        return Decision("" if refused else text, guess, doubtful=doubtful)

    def _slurs(self, inquiry: Inquiry) -> bool:
        """In a short window Whisper sometimes writes one word for a whole sentence, which may have held the phrase."""
        seconds = inquiry.stretch.ended - inquiry.stretch.started
        scant = seconds > _SENTENCE and len("".join(inquiry.sounds)) < _SLOWEST * seconds
        return scant and bool(self._phrase and self._weights.doubt)
