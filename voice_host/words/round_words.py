"""What the words of one round amount to."""

from dataclasses import dataclass, replace
from typing import Literal

from voice_host.game.pieces import Phrase, Strictness
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command
from voice_host.words.language import Language
from voice_host.words.matching import Guesses

Verdict = Literal["guess", "accept", "foul", "none"]
_RULINGS: dict[Command, Verdict] = {Command.ACCEPT: "accept", Command.FOUL: "foul", Command.CONFESS: "foul"}


@dataclass(frozen=True)
class RoundWords:
    language: Language
    phrase: Phrase | None
    strictness: Strictness
    earlier: tuple[str, ...] = ()  # at loose strictness, a guess may come in parts
    slips: tuple[str, ...] = ()  # the phrase's words, whoever said them

    def after(self, heard: Heard) -> tuple["RoundWords", Verdict]:
        """With what the utterance does while the sand runs. A match with the phrase beats a command."""
        ruling = _RULINGS.get(heard.intent.command, "none") if heard.intent else "none"
        if not self.phrase:
            return self, ruling
        guesses = Guesses(self.language, self.phrase, self.strictness)
        for text in self.earlier:
            guesses.hear(text)
        before, guessed = guesses.collected, guesses.hear(heard.text) or heard.guess
        words = self if guesses.collected == before else replace(self, earlier=(*self.earlier, heard.text))
        return words, "guess" if guessed else ruling

    def with_slips(self, heard: Heard) -> "RoundWords":
        found = Guesses(self.language, self.phrase, Strictness.NORMAL).words_in(heard.text) if self.phrase else ()
        return replace(self, slips=tuple(dict.fromkeys((*self.slips, *found, *heard.slips))))

    def forgotten(self) -> "RoundWords":
        return replace(self, earlier=(), slips=())
