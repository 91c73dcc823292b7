"""What a card asks for, where its text holds a hint, a placeholder, alternatives with slashes, or a famous name."""

import re
from collections.abc import Iterator
from functools import cache

from voice_host.game.pieces import Phrase, Strictness
from voice_host.words.language import Language
from voice_host.words.normalising import plain, words

_HINT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
# These slashes are part of the phrase: "24/7", "km/h", "AC/DC".
_NO_CHOICE = re.compile(r"\d ?/ ?\d|\b\w/|/\w\b(?![-'])|\b\w\w/\w\w\b")
_WORD_CHOICE = re.compile(r"(?P<before>[^/]*\s|)(?P<choice>[^\s/]+(?:/[^\s/]+)+)(?P<after>\s[^/]*|)")
_SHORT_NAME = re.compile(r"\[(.*?)\]")


def answers(language: Language, phrase: Phrase, strictness: Strictness) -> Iterator[tuple[str, bool]]:
    """Each text that counts, and whether it is printed on the card."""
    printed = alternatives(language, phrase.text)
    yield from ((text, True) for text in printed)
    if strictness is not Strictness.EXACT:
        yield from ((short, False) for text in printed for short in _short_names(language, text, phrase.also))
        yield from ((text, False) for text in _unlinked(language, phrase.text, printed))
    if strictness is Strictness.LOOSE:
        yield from ((text, False) for other in phrase.also for text in alternatives(language, other))


def alternatives(language: Language, text: str) -> list[str]:
    """The texts of which any one is the answer: "crane" for "crane (bird)", and both halves of "torch/flashlight"."""
    bare = " ".join(_HINT.sub("", text).split())
    text = _without_placeholders(language, bare if words(bare) else text)
    if "/" not in text or _NO_CHOICE.search(text):
        return [text]
    if one_word := _WORD_CHOICE.fullmatch(text):
        # After an article or a preposition only one word changes: "taking a bath/shower", "washing his/her hands".
        small = language.grammar.articles | language.grammar.possessive_words | language.grammar.linking_words
        if not small.isdisjoint(words(one_word["before"])[-1:] + words(one_word["choice"])[:1]):
            return [one_word["before"] + word + one_word["after"] for word in one_word["choice"].split("/")]
    found = [part.strip() for part in text.split("/") if words(part)]
    if not found or any(language.grammar.heard_all_evening.issuperset(words(part)) for part in found):  # "Face/Off"
        return [text]
    return found


def _without_placeholders(language: Language, text: str) -> str:
    """One is a word like any other in a title, "Someone Like You", and where too little is left: "something else"."""
    is_title = any(word.istitle() for word in text.split()[1:])
    rest = _placeholder(language).sub(lambda found: found[0] if is_title and found["word"].istitle() else "", text)
    left = words(rest)
    if rest == text or (len(left) < 2 and language.grammar.heard_all_evening.issuperset(left)):
        return text
    return " ".join(rest.split())


@cache
def _placeholder(language: Language) -> re.Pattern[str]:
    any_one = "|".join(map(re.escape, language.grammar.placeholders)).replace("'", "['’]") or "(?!)"
    one = rf"(?:{any_one})(?![\w'’-])\.?"
    return re.compile(rf"(?<![\w'’-])(?P<word>{one})(?: ?/ ?{one})*", re.IGNORECASE)


def _unlinked(language: Language, written: str, texts: list[str]) -> Iterator[str]:
    """A preposition that led to a placeholder is not needed, unless little else is there: "look after sth"."""
    grammar = language.grammar
    for text in texts if _placeholder(language).search(written) else ():
        rest, _, last = text.rpartition(" ")
        is_link = last.casefold() in grammar.linking_words and last.casefold() not in grammar.turning_words
        if is_link and not written.endswith(last) and not grammar.heard_all_evening.issuperset(words(rest)):
            yield rest


def _short_names(language: Language, text: str, also: tuple[str, ...]) -> Iterator[str]:
    """Of a listed person, or else an alternative on the card that is the end of a person's name."""
    name = _plain_words(text)
    for whole, short, written in _famous(language):
        if short < set(name) <= whole:
            yield written
    if also and text[-1].isalpha() and all(word[0].isupper() for word in text.split()[:: len(text.split()) - 1 or 1]):
        is_person = bool(name) and name[0] in _plain_words(language.talk.first_names)
        for other in also if is_person and language.grammar.small_words.isdisjoint(name) else ():
            if (end := _plain_words(other)) and name[1:][-len(end) :] == end:
                yield other


@cache
def _famous(language: Language) -> list[tuple[set[str], set[str], str]]:
    return [
        (set(_plain_words(person)), set(_plain_words(short)), short)
        for person in language.grammar.famous
        for short in _SHORT_NAME.findall(person)
    ]


def _plain_words(text: str) -> list[str]:
    return [plain(word) for word in words(text)]
