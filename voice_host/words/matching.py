"""Decides whether a text holds the phrase, at each strictness, and tells the recognisers what to listen for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from voice_host.game.pieces import Phrase, Strictness
from voice_host.words.diminutives import kin, kin_forms
from voice_host.words.forms import agreeing, dictionary_forms, foresee_words, is_word, lemmas, ranked_forms, respelled
from voice_host.words.language import Language
from voice_host.words.normalising import Word, plain, readings, spoken_readings
from voice_host.words.printed import answers
from voice_host.words.sounds import foresee_sounds, sound
from voice_host.words.turning import is_preposition, same_sense, turned

_LONGEST_RUN = 4  # words that may be written as one, or one word as so many
_MOST_READINGS = 3  # of one text, for the recognisers
_BEFORE_KIN, _LIKELY_KIN = 6, 2  # forms that are likelier than a diminutive, and the diminutives that are likely at all

# Two stretches of words are the same if they share a key: a spelling, a sound or a lemma, each marked with its kind.
_Keys = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class ContentWord:
    place: int  # among the words of its wording
    forms: tuple[str, ...]  # that count: the word as it stands in the wording, and then the likeliest


@dataclass(frozen=True)
class Wording:
    """One way to say a phrase: lower-case words with single spaces, and no numeral or abbreviation."""

    text: str
    content: tuple[ContentWord, ...]
    printed: bool  # if not, it is a short name, or one of the phrase's listed alternatives


def wordings(language: Language, phrase: Phrase, strictness: Strictness) -> tuple[Wording, ...]:
    """What to listen for, the likeliest first."""
    found: dict[tuple[str, ...], Wording] = {}
    for text, printed in answers(language, phrase, strictness):
        own: dict[tuple[str, ...], Wording] = {}
        for reading in filter(None, spoken_readings(language, text)):
            words = [_as_said(language, reading, place) for place in range(len(reading))]
            said = [word.spelled for word in words]
            places = content_places(language, said)
            content = tuple(
                ContentWord(place, _forms(language, words[place], strictness, len(places) == 1)) for place in places
            )
            own.setdefault(tuple(said[place] for place in places), Wording(" ".join(said), content, printed))
        for key in list(own)[:_MOST_READINGS]:
            found.setdefault(key, own[key])
    reworded = (other for way in found.values() for other in _reworded(language, way))
    return (*found.values(), *(reworded if strictness is not Strictness.EXACT else ()))


def _reworded(language: Language, way: Wording) -> Iterator[Wording]:
    """ "Coffee no sugar" is listened for as a whole. A "no" by itself is heard all evening, so it is no form."""
    said = way.text.split()
    for place in range(1, len(said) - 1):
        for other in same_sense(language, said[place]):
            yield replace(way, text=" ".join([*said[:place], other, *said[place + 1 :]]))


def content_places(language: Language, phrase: Sequence[str]) -> list[int]:
    """Where the words stand that are no preposition, conjunction or article, or that turn the sense round."""

    def is_content(place: int, word: str) -> bool:
        if place == len(phrase) - 1:  # nothing follows that it could link: "dressing up", "vitamin A"
            return True
        if word in language.grammar.turning_words:
            return True
        if word in language.grammar.articles or word in language.grammar.linking_words:
            return False
        if word in language.grammar.sometimes_linking:  # "inside joke", "koło od roweru"
            return len(phrase) < 3 or phrase[place + 1] in language.grammar.linking_words
        return place == 0 or word not in language.grammar.possessive_words  # "My Way", but "combing my hair"

    return [place for place, word in enumerate(phrase) if is_content(place, word)]


def _as_said(language: Language, words: Sequence[Word], place: int) -> Word:
    """A numeral agrees with the noun after it, or else with the one before it."""
    word = words[place]
    nouns = (*words[place + 1 : place + 2], *words[:place][-1:]) if word.numeral else ()
    forms = (agreeing(language, word.spelled, noun.spelled) for noun in nouns if not noun.numeral)
    return Word(next(filter(None, forms), word.spelled), word.numeral)


def _forms(language: Language, word: Word, strictness: Strictness, alone: bool) -> tuple[str, ...]:
    if strictness is Strictness.EXACT and not word.numeral:
        return (word.spelled,)
    if word.spelled in language.grammar.turning_words and not alone:
        return (word.spelled,)
    first, *others = ranked_forms(language, word.spelled, alone)
    if _has_kin(language, word):
        others[_BEFORE_KIN:_BEFORE_KIN] = kin(language, word.spelled)[:_LIKELY_KIN]
    barred = frozenset() if _takes_common_forms(language, word, alone) else language.grammar.heard_all_evening
    return (first, *(form for form in others if form not in barred))


def _has_kin(language: Language, word: Word) -> bool:
    return not (word.numeral or word.spelled in language.grammar.commonest)


def _takes_common_forms(language: Language, word: Word, alone: bool) -> bool:
    """One of the commonest words counts only as itself, or where the rest of the phrase shows that it was meant.

    "Mam" is no guess for "mama", nor "I think" for "thinking". But "make the bed" is one for "making the bed".
    """
    bases = dictionary_forms(language, word.spelled, alone=True)
    return not alone and not language.grammar.heard_all_evening.isdisjoint(bases - {word.spelled} or bases)


def _runs(count: int) -> Iterator[range]:
    """Neighbouring words, to be taken as if written together, because spacing does not matter."""
    for start in range(count):
        for stop in range(start + 1, min(start + _LONGEST_RUN, count) + 1):
            yield range(start, stop)


def _keys(language: Language, head: Sequence[str], forms: Sequence[str], known: bool, printed: bool) -> _Keys:
    """The keys of a run, whose last word has these forms. Accents matter only between two `known` words."""
    spelled, spoken = "".join(respelled(language, word) for word in head), "".join(sound(language, w) for w in head)
    # "Bare" keys meet where the heard word is unknown, and "unknown card" keys where the printed one is.
    loosely = ["bare"] * (printed or not known) + ["unknown card"] * (not printed or not known)
    keys = set()
    foresee_sounds(language, forms)
    for form in forms:
        spelling = spelled + respelled(language, form)
        keys |= {("spelling", spelling), ("sound", spoken + sound(language, form))}
        keys |= {(kind, bare) for kind in loosely for bare in (plain(spelling), plain("".join(head) + form))}
    return frozenset(keys)


def _lemma_keys(language: Language, head: Sequence[str], bases: Iterable[str]) -> _Keys:
    return frozenset(("lemma", plain("".join(respelled(language, word) for word in (*head, base)))) for base in bases)


@dataclass(frozen=True)
class _HeardRun:
    places: range
    keys: _Keys
    common: bool  # it holds one of the language's commonest words
    parted: bool  # a pause falls within it, so it is not one word


@dataclass(frozen=True)
class _PrintedRun:
    places: range
    keys: _Keys
    keys_for_common: _Keys


def _heard_runs(language: Language, words: Sequence[Word], inflected: bool) -> list[_HeardRun]:
    small, runs = language.grammar.small_words, []
    foresee_words(language, (word.spelled for word in words))
    foresee_sounds(language, (word.spelled for word in words))
    for places in _runs(len(words)):
        *head, last = parts = [words[place].spelled for place in places]
        known = all(is_word(language, part) for part in parts)
        if head and known and language.grammar.heard_all_evening.issuperset(parts):
            continue  # "bo ja" is no "boja"
        forms = ranked_forms(language, last) if words[places[-1]].numeral else (last,)
        keys = _keys(language, head, forms, known, printed=False)
        if inflected:
            keys |= _lemma_keys(language, head, lemmas(language, last))
        if head and not small.isdisjoint(parts) and _vowels(language, parts) != _vowels(language, ["".join(parts)]):
            keys = frozenset(key for key in keys if key[0] == "sound")  # "go at" is no goat
        particle = head and last in language.grammar.sometimes_linking  # "push up" is a form of "pushups"
        common = not language.grammar.heard_all_evening.isdisjoint(head if particle else parts)
        runs.append(_HeardRun(places, keys, common, any(words[place].parted for place in places[1:])))
    return runs


def _vowels(language: Language, words: Sequence[str]) -> int:
    return sum(letter in "aeiouyæɐɑɒɔəɚɛɜɨɪʊʌᵻ" for word in words for letter in sound(language, word))


def _printed_run(
    language: Language, words: Sequence[Word], places: range, strictness: Strictness, alone: bool
) -> _PrintedRun:
    """Only the last word of a run is inflected."""
    *head, last = parts = [words[place].spelled for place in places]
    word, known = words[places[-1]], all(is_word(language, part) for part in parts)
    forms = _forms(language, word, strictness, alone)
    keys = _keys(language, head, forms, known, printed=True)
    if strictness is not Strictness.EXACT:
        if not is_word(language, last):  # else all its forms are listed
            keys |= _lemma_keys(language, head, forms)
        if not head and _has_kin(language, word):  # by spelling alone: they are many, and some are rare words
            spellings = [respelled(language, form) for form in kin_forms(language, last)]
            keys |= {key for each in spellings for key in (("spelling", each), ("bare", plain(each)))}
        if len(head) == 1:  # "sit-ups", although "up" has no plural
            keys |= _keys(language, (), ranked_forms(language, "".join(parts), True), known, printed=True)
    if word.numeral or _takes_common_forms(language, word, alone):
        return _PrintedRun(places, keys, keys)
    return _PrintedRun(places, keys, _keys(language, head, (last,), known, printed=True))


class _Hit(NamedTuple):
    own: range  # the places of the phrase's words
    said: range


class _Heard:
    """One reading of an utterance."""

    def __init__(self, language: Language, words: Sequence[Word], inflected: bool) -> None:
        self.words, self.runs, self.turned = words, _heard_runs(language, words, inflected), turned(language, words)


class _Target:
    """One way to say the phrase, and the words of it that have been collected."""

    def __init__(self, language: Language, words: Sequence[Word], strictness: Strictness) -> None:
        self._language, self._exact = language, strictness is Strictness.EXACT
        self.words = words
        self.content = content_places(language, [word.spelled for word in words])
        self.collected: set[int] = set()
        alone = len(self.content) == 1
        self._runs = [_printed_run(language, words, places, strictness, alone) for places in _runs(len(words))]
        self.turned = {place: reach for place, reach in turned(language, words).items() if reach}

    def hits(self, heard: _Heard, across_pauses: bool = False) -> list[_Hit]:
        return [
            _Hit(own.places, run.places)
            for own in self._runs
            for run in heard.runs
            if (across_pauses or not run.parted)
            and not run.keys.isdisjoint(own.keys_for_common if run.common else own.keys)
        ]

    def meant(self, heard: _Heard) -> list[_Hit]:
        """The hits whose sense is the phrase's: "without" has its own noun, and "with milk" is not "without milk"."""
        hits = self.hits(heard)
        kept = [hit for hit in hits if len(hit.own) > 1 or not self._is_loose_turn(hit, heard, hits)]
        for place, reach in heard.turned.items():
            word, said = heard.words[place], range(place, place + 1)
            alike = (word.spelled, *(() if self._exact else same_sense(self._language, word.spelled)))
            kept += [
                _Hit(range(own, own + 1), said)
                for own in self.turned
                if self.words[own].spelled in alike and self._holds(hits, self.turned[own], reach)
            ]
            if not any(place in hit.said for hit in kept) and not self._is_all_after(place, heard, kept):
                kept = [hit for hit in kept if hit.said.start not in reach]
        return kept

    def _is_loose_turn(self, hit: _Hit, heard: _Heard, hits: Sequence[_Hit]) -> bool:
        """Whether a "no" of the phrase was heard, but said of something else. One that stands alone may be meant."""
        if hit.own.start not in self.turned or len(heard.words) == len(hit.said):
            return False
        follows = any(other.own.start == hit.own.stop and other.said.start == hit.said.stop for other in hits)
        is_last = hit.said.stop == len(heard.words) and is_preposition(self._language, self.words[hit.own.start])
        return not (follows or is_last)

    def _holds(self, hits: Sequence[_Hit], own: range, said: range) -> bool:
        return any(hit.said.start in said and set(hit.own).intersection(own, self.content) for hit in hits)

    def _is_all_after(self, place: int, heard: _Heard, hits: Sequence[_Hit]) -> bool:
        """ "Is it not a polar bear?" is a guess. After "without" the phrase must start at its start."""
        after = [hit for hit in hits if hit.said.start > place and not set(hit.own).isdisjoint(self.content)]
        if len(self.found(after)) < len(self.content):
            return False
        first = min(after, key=lambda hit: hit.said.start)
        return self.content[0] in first.own or not is_preposition(self._language, heard.words[place])

    def in_order(self, hits: Sequence[_Hit]) -> bool:
        earliest_end = {0: 0}  # how few heard words it takes to cover so many of the phrase's
        for own, said in sorted(hits, key=lambda hit: hit.own.start):
            if own.start in earliest_end and said.start >= earliest_end[own.start]:
                earliest_end[own.stop] = min(said.stop, earliest_end.get(own.stop, said.stop))
        return len(self.words) in earliest_end

    def found(self, hits: Sequence[_Hit], known: Iterable[int] = ()) -> set[int]:
        """Add the content words that were heard. A heard word serves once: one "eye" is not "eye to eye"."""
        found, used = set(known), set[int]()
        for own, said in sorted(hits, key=lambda hit: (len(hit.said) - len(hit.own), len(hit.said))):
            new = set(own).intersection(self.content) - found
            if new and used.isdisjoint(said):
                found |= new
                used.update(said)
        return found


class Guesses:
    """Listens for one phrase through one round."""

    def __init__(self, language: Language, phrase: Phrase, strictness: Strictness) -> None:
        self._language, self._strictness = language, strictness
        self._targets: list[_Target] = []
        self._printed: list[_Target] = []  # the likeliest reading of each printed answer
        for text, printed in answers(language, phrase, strictness):
            targets = [_Target(language, words, strictness) for words in spoken_readings(language, text) if words]
            self._targets += targets
            self._printed += targets[:1] if printed else []

    def hear(self, text: str) -> bool:
        """Whether this utterance completes a guess. At loose strictness its words are remembered."""
        heard = self._read(text)
        if self._strictness is Strictness.EXACT:
            return any(target.in_order(target.meant(each)) for target in self._targets for each in heard)
        guessed = False
        for target in self._targets:
            found = max((target.found(target.meant(each), target.collected) for each in heard), key=len)
            guessed |= len(found) == len(target.content)
            if self._strictness is Strictness.LOOSE:
                target.collected = found
        return guessed

    def rules_out(self, text: str) -> bool:
        """Whether the text has the phrase's sounds, but a pause or a turn of sense makes it no guess.

        A recogniser that goes by sound alone needs to be told of "man, go" and of "coffee with sugar".
        """
        pairs = [(target, heard) for heard in self._read(text) for target in self._targets]
        if any(len(target.found(target.meant(heard))) == len(target.content) for target, heard in pairs):
            return False
        return any(
            target.found(target.hits(heard, across_pauses=True), target.turned) == set(target.content)
            for target, heard in pairs
        )

    def words_in(self, text: str) -> tuple[str, ...]:
        """The phrase's content words that the text holds. Nothing is remembered."""
        heard = self._read(text)
        return tuple(
            dict.fromkeys(
                target.words[place].spelled
                for target in self._printed
                for each in heard
                for place in sorted(target.found(target.hits(each)))
            )
        )

    @property
    def collected(self) -> list[set[int]]:
        return [target.collected for target in self._targets]

    def _read(self, text: str) -> list[_Heard]:
        inflected = self._strictness is not Strictness.EXACT
        return [_Heard(self._language, words, inflected) for words in readings(self._language, text)]
