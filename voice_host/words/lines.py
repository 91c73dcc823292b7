"""The host's lines: varied, and with the right plurals."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import MappingProxyType

from voice_host.game.pieces import Phrase, Strictness
from voice_host.words.language import Language
from voice_host.words.matching import Guesses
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


class Line(str):
    """A text that knows which wordings it is made of, so that they rest once it has been said."""

    picks: Mapping[str, _Wordings] = MappingProxyType({})

    def then(self, other: "Line") -> "Line":
        return _line(f"{self} {other}", {**self.picks, **other.picks})


def _line(text: str, picks: Mapping[str, _Wordings]) -> Line:
    line = Line(text)
    line.picks = picks
    return line


@lru_cache(maxsize=256)
def _holds(language: Language, phrase: Phrase, text: str) -> bool:
    """The forecast asks for the same lines at every step."""
    return Guesses(language, phrase, Strictness.NORMAL).hear(text)


@dataclass(frozen=True)
class Lines:
    """A wording is picked among those that have rested longest: in a fixed order each team would always get the same.

    The pick follows from the seed and from what has been said, so asking for a line uses nothing up.
    """

    language: Language
    seed: int = 0
    brief: bool = False  # whether `[brief]` takes the place of `[lines]`, where it has the key
    secret: Phrase | None = field(default=None, repr=False)  # a wording that happens to hold it is passed over
    used: Mapping[str, _Wordings] = field(default_factory=dict, repr=False)
    told: frozenset[str] = frozenset()  # the keys of what need not be explained again

    def line(self, key: str, /, **values: object) -> Line:
        entry = (self.language.brief if self.brief and key in self.language.brief else self.language.lines)[key]
        if isinstance(entry, str):
            return _line(entry.format(**values), {key: _Wordings((entry,))})
        before = self.used[key] if key in self.used and {*self.used[key].texts} == {*entry} else _Wordings(entry)
        order = before.candidates(random.Random(f"{self.seed} {key} {before.uses}"))
        safe = (
            each for each in order if not (self.secret and _holds(self.language, self.secret, each.format(**values)))
        )
        chosen = next(safe, order[0])
        order.remove(chosen)
        return _line(chosen.format(**values), {key: _Wordings((*order, chosen), before.uses + 1)})

    def once(self, key: str, /, **values: object) -> list[str]:
        """An explanation that is given only the first time."""
        return [] if key in self.told else [self.line(key, **values)]

    def after(self, said: Iterable[str]) -> "Lines":
        picks = {key: pick for line in said if isinstance(line, Line) for key, pick in line.picks.items()}
        return replace(self, used={**self.used, **picks}, told=self.told.union(picks))

    def count(self, unit: str, number: int) -> str:
        """ "1 field", "4 pola", "dwie sekundy"."""
        forms = self.language.plurals[unit]
        form = next(form for pattern, form in forms if re.fullmatch(pattern, str(number)))
        return form.format(n=_Number(self.language, number))

    def listing(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self.line(joint)} {items[-1]}"
