"""The host's lines: varied, and with the right plurals."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voice_host.words.language import Language
from voice_host.words.normalising import spell_number


@dataclass(frozen=True)
class _Number:
    """`{n}` gives digits. `{n:STYLE}` gives words, for a voice that would read the digits in the wrong gender."""

    language: Language
    value: int

    def __format__(self, style: str) -> str:
        return spell_number(self.language, self.value, style) if style else str(self.value)


class Lines:
    def __init__(self, language: Language, chance: random.Random) -> None:
        self.language = language
        self.gives_away: Callable[[str], bool] | None = None  # whether a line happens to hold the phrase
        self._chance = chance
        self._last: dict[str, str] = {}

    def line(self, key: str, **values: object) -> str:
        """One of the key's wordings, and not the one used last."""
        entry = self.language.data["lines"][key]
        wordings: list[str] = [entry] if isinstance(entry, str) else entry
        if self.gives_away and len(wordings) > 1:
            wordings = [text for text in wordings if not self.gives_away(text.format(**values))] or wordings
        wording = self._chance.choice([text for text in wordings if text != self._last.get(key)] or wordings)
        self._last[key] = wording
        return wording.format(**values)

    def count(self, unit: str, number: int) -> str:
        """ "1 field", "4 pola", "dwie sekundy"."""
        forms = self.language.data["plurals"][unit]
        form: str = next(form for pattern, form in forms if re.fullmatch(pattern, str(number)))
        return form.format(n=_Number(self.language, number))

    def listing(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.line(joint)} {items[-1]}"
