"""The host's lines: varied, and with the right plurals."""

import copy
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


@dataclass(frozen=True)
class _Wordings:
    texts: tuple[str, ...]  # the one that was said last is last
    uses: int = 0

    def candidates(self, chance: random.Random) -> list[str]:
        """All of them, with one from the front half first."""
        texts = list(self.texts) if self.uses else chance.sample(self.texts, len(self.texts))
        texts.insert(0, texts.pop(chance.randrange((len(texts) + 1) // 2)))
        return texts


class Lines:
    """A wording is picked among those that have rested longest: in a fixed order each team would always get the same.

    The pick follows from the seed and from what was said before, so a `copy` can tell what will be said next.
    """

    def __init__(self, language: Language, chance: random.Random) -> None:
        self.language = language
        self.gives_away: Callable[[str], bool] | None = None  # whether a line happens to hold the phrase
        self.brief = False  # whether `[brief]` takes the place of `[lines]`, where it has the key
        self._seed = chance.random()
        self._used: dict[tuple[str, ...], _Wordings] = {}

    def line(self, key: str, **values: object) -> str:
        entry = (self.language.brief if self.brief and key in self.language.brief else self.language.lines)[key]
        if isinstance(entry, str):
            return entry.format(**values)
        before = self._used.get(entry, _Wordings(entry))
        order = before.candidates(random.Random(f"{self._seed} {key} {before.uses}"))
        chosen = next(
            (each for each in order if not (self.gives_away and self.gives_away(each.format(**values)))), order[0]
        )
        order.remove(chosen)
        self._used[entry] = _Wordings((*order, chosen), before.uses + 1)
        return chosen.format(**values)

    def copy(self) -> "Lines":
        twin = copy.copy(self)
        twin._used = dict(self._used)
        return twin

    def count(self, unit: str, number: int) -> str:
        """ "1 field", "4 pola", "dwie sekundy"."""
        forms = self.language.plurals[unit]
        form = next(form for pattern, form in forms if re.fullmatch(pattern, str(number)))
        return form.format(n=_Number(self.language, number))

    def listing(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.line(joint)} {items[-1]}"
