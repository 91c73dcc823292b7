"""What a card asks for, where its text also holds a hint in brackets or alternatives with slashes."""

import re

from voice_host.words.language import Language
from voice_host.words.normalising import words

_HINT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
# These slashes are part of the phrase: "24/7", "km/h", "AC/DC".
_NO_CHOICE = re.compile(r"\d ?/ ?\d|\b\w/|/\w\b(?![-'])|\b\w\w/\w\w\b")
_WORD_CHOICE = re.compile(r"(?P<before>[^/]*\s|)(?P<choice>[^\s/]+(?:/[^\s/]+)+)(?P<after>\s[^/]*|)")


def alternatives(language: Language, text: str) -> list[str]:
    """The texts of which any one is the answer: "crane" for "crane (bird)", and both halves of "torch/flashlight"."""
    bare = " ".join(_HINT.sub("", text).split())
    text = bare if words(bare) else text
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
