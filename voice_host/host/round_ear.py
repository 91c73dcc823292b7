"""Listens to the words of one round."""

from voice_host.game.pieces import Mode, Strictness
from voice_host.game.rules import Round
from voice_host.words.language import Language
from voice_host.words.lines import Lines
from voice_host.words.matching import Guesses
from voice_host.words.understanding import Verdict, in_round


class RoundEar:
    def __init__(self, language: Language, lines: Lines) -> None:
        self._language, self._lines = language, lines
        self._guesses: Guesses | None = None
        self.serial = 0  # tells the recogniser when to forget what it has collected
        self.describing = False
        self.slips: tuple[str, ...] = ()  # forbidden words, whoever said them

    def listen_for(self, round: Round, strictness: Strictness) -> None:
        self._guesses = Guesses(self._language, round.phrase, strictness)
        self._any_form = Guesses(self._language, round.phrase, Strictness.NORMAL)
        self._lines.gives_away = self._any_form.hear
        self.describing = round.mode is Mode.DESCRIBE
        self.forget()

    def verdict(self, text: str, guess: bool) -> Verdict:
        assert self._guesses
        if self.describing:
            self.slips = tuple(dict.fromkeys(self.slips + self._any_form.words_in(text)))
        return in_round(self._language, self._guesses, text, guess)

    def forget(self) -> None:
        if self._guesses:
            self._guesses.forget()
        self.serial, self.slips = self.serial + 1, ()

    def stop(self) -> None:
        self._guesses = self._lines.gives_away = None
        self.slips = ()
