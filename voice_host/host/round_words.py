"""What the words of one round amount to."""

from typing import Literal

from voice_host.game.pieces import Phrase, Strictness
from voice_host.messages.intents import Command, Intent
from voice_host.words.language import Language
from voice_host.words.matching import Guesses

Verdict = Literal["guess", "accept", "foul", "none"]
_RULINGS: dict[Command, Verdict] = {Command.ACCEPT: "accept", Command.FOUL: "foul"}


class RoundWords:
    def __init__(self, language: Language, phrase: Phrase, strictness: Strictness) -> None:
        self._language = language
        self._guesses = Guesses(language, phrase, strictness)
        self._any_form = Guesses(language, phrase, Strictness.NORMAL)
        self.slips: tuple[str, ...] = ()  # the phrase's words, whoever said them

    def verdict(self, text: str, intent: Intent | None = None, guess: bool = False) -> Verdict:
        """What an utterance does while the sand runs. A match with the phrase beats a command."""
        if self._guesses.hear(text) or guess:
            return "guess"
        return _RULINGS.get(intent.command, "none") if intent else "none"

    def note_slips(self, text: str, noticed: tuple[str, ...] = ()) -> None:
        self.slips = tuple(dict.fromkeys((*self.slips, *self._any_form.words_in(text), *noticed)))

    def gives_away(self, line: str) -> bool:
        return self._any_form.hear(line)

    def forget(self) -> None:
        self._guesses.forget()
        self.slips = ()
