"""Decides whether a text holds the phrase, at each strictness."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voice_host.game.pieces import Phrase, Strictness
from voice_host.words.forms import forms_of, lemmas
from voice_host.words.language import Language
from voice_host.words.normalising import Word, plain, readings
from voice_host.words.sounds import sound

_LONGEST_RUN = 4  # words that may be written as one, or one word as so many


@dataclass(frozen=True)
class _Run:
    """Neighbouring words as if written together, because spacing does not matter. Only the last is inflected."""

    places: range
    spellings: frozenset[str]
    sounds: frozenset[str]
    lemmas: frozenset[str]


def content_places(language: Language, phrase: Sequence[str]) -> list[int]:
    """Where the words stand that are no preposition, conjunction or article."""
    always = {*language.grammar("articles"), *language.grammar("linking_words")}

    def is_content(place: int, word: str) -> bool:
        if place == len(phrase) - 1:  # nothing follows that it could link: "dressing up", "vitamin A"
            return True
        if word in language.grammar("sometimes_linking"):  # "inside joke", "koło od roweru"
            return len(phrase) < 3 or phrase[place + 1] in language.grammar("linking_words")
        return word not in always

    return [place for place, word in enumerate(phrase) if is_content(place, word)]


def _runs(count: int) -> Iterator[range]:
    for start in range(count):
        for stop in range(start + 1, min(start + _LONGEST_RUN, count) + 1):
            yield range(start, stop)


def _run(
    language: Language, words: Sequence[Word], places: range, forms: frozenset[str], bases: frozenset[str]
) -> _Run:
    head = [words[place].spelled for place in places[:-1]]
    spelled, spoken = plain("".join(head)), "".join(sound(language, word) for word in head)
    return _Run(
        places,
        frozenset(spelled + plain(form) for form in forms),
        frozenset(spoken + sound(language, form) for form in forms),
        frozenset(spelled + plain(base) for base in bases),
    )


def _heard_runs(language: Language, words: Sequence[Word], inflected: bool) -> list[_Run]:
    small = {*language.grammar("articles"), *language.grammar("linking_words"), *language.grammar("sometimes_linking")}
    runs = []
    for places in _runs(len(words)):
        last = words[places[-1]]
        forms = forms_of(language, last.spelled) if last.numeral else frozenset({last.spelled})
        run = _run(language, words, places, forms, lemmas(language, last.spelled) if inflected else frozenset())
        parts = [words[place].spelled for place in places]
        if (
            len(parts) > 1
            and not small.isdisjoint(parts)
            and _vowels(run.sounds) != _vowels(frozenset({sound(language, "".join(parts))}))
        ):
            run = _Run(places, frozenset(), run.sounds, frozenset())  # "go at" is no goat
        runs.append(run)
    return runs


def _vowels(sounds: frozenset[str]) -> int:
    return sum(letter in "aeiouyæɐɑɒɔəɚɛɜɨɪʊʌᵻ" for letter in min(sounds))


class _Target:
    """One way to say the phrase, and the words of it that have been collected."""

    def __init__(self, language: Language, words: Sequence[Word], exact: bool) -> None:
        self.words = words
        self.content = content_places(language, [word.spelled for word in words])
        self.collected: set[int] = set()
        self._runs = []
        for places in _runs(len(words)):
            last = words[places[-1]]
            printed = frozenset({last.spelled})
            forms = printed if exact and not last.numeral else forms_of(language, last.spelled, len(words) == 1)
            bases = frozenset() if exact else lemmas(language, last.spelled, printed=True)
            self._runs.append(_run(language, words, places, forms, bases))

    def _hits(self, heard: Sequence[_Run]) -> list[tuple[range, range]]:
        return [
            (own.places, run.places)
            for own in self._runs
            for run in heard
            if own.spellings & run.spellings or own.sounds & run.sounds or own.lemmas & run.lemmas
        ]

    def in_order(self, heard: Sequence[_Run]) -> bool:
        earliest_end = {0: 0}  # how few heard words it takes to cover so many of the phrase's
        for own, said in self._hits(heard):
            if own.start in earliest_end and said.start >= earliest_end[own.start]:
                earliest_end[own.stop] = min(said.stop, earliest_end.get(own.stop, said.stop))
        return len(self.words) in earliest_end

    def found(self, heard: Sequence[_Run], known: set[int]) -> set[int]:
        """Add the content words that were heard. A heard word serves once: one "eye" is not "eye to eye"."""
        found, used = set(known), set[int]()
        for own, said in sorted(self._hits(heard), key=lambda hit: (len(hit[1]) - len(hit[0]), len(hit[1]))):
            new = set(own).intersection(self.content) - found
            if new and used.isdisjoint(said):
                found |= new
                used.update(said)
        return found


class Guesses:
    """Listens for one phrase through one round."""

    def __init__(self, language: Language, phrase: Phrase, strictness: Strictness) -> None:
        self._language, self._strictness = language, strictness
        exact = strictness is Strictness.EXACT
        self._printed = [_Target(language, words, exact) for words in readings(language, phrase.text) if words]
        self._targets = list(self._printed)
        for text in phrase.also if strictness is Strictness.LOOSE else ():
            self._targets += [_Target(language, words, exact) for words in readings(language, text) if words]

    @property
    def content_words(self) -> tuple[str, ...]:
        return tuple(target.words[place].spelled for target in self._printed[:1] for place in target.content)

    def hear(self, text: str) -> bool:
        """Whether this utterance completes a guess. At loose strictness its words are remembered."""
        heard = self._read(text)
        if self._strictness is Strictness.EXACT:
            return any(target.in_order(runs) for target in self._targets for runs in heard)
        guessed = False
        for target in self._targets:
            found = max((target.found(runs, target.collected) for runs in heard), key=len)
            guessed |= len(found) == len(target.content)
            if self._strictness is Strictness.LOOSE:
                target.collected = found
        return guessed

    def words_in(self, text: str) -> tuple[str, ...]:
        """The phrase's content words that the text holds. Nothing is remembered."""
        heard = self._read(text)
        return tuple(
            dict.fromkeys(
                target.words[place].spelled
                for target in self._printed[:1]
                for runs in heard
                for place in sorted(target.found(runs, set()))
            )
        )

    def forget(self) -> None:
        for target in self._targets:
            target.collected = set()

    def _read(self, text: str) -> list[list[_Run]]:
        inflected = self._strictness is not Strictness.EXACT
        return [_heard_runs(self._language, words, inflected) for words in readings(self._language, text)]
