"""Finds the word for host in an utterance, and what is said to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from voice_host.words.forms import is_known, is_word, lemmas
from voice_host.words.language import Language
from voice_host.words.normalising import plain
from voice_host.words.phrasebook import homophones, keys_of
from voice_host.words.sounds import foresee_sounds
from voice_host.words.tokens import Token, tokens

_LONG_WORD, _MISSPELT = 8, 2  # letters


@dataclass(frozen=True)
class Address:
    words: tuple[Token, ...]
    direct: bool  # the host is spoken to, and not perhaps spoken of: "a quiz host", "host of the party"


def address(language: Language, said: Sequence[Token], in_round: bool) -> Address | None:
    """The words after the last call, or those before it where it comes last: "pause, host"."""
    calls = list(_calls(language, said))
    if not calls:
        return None
    direct = [call for call in calls if _is_direct(language, said, call, in_round)]
    call = (direct or calls)[-1]
    before = said[max((other.stop for other in calls if other.stop <= call.start), default=0) : call.start]
    sides = (said[call.stop :], before if direct or not (in_round or said[call.stop :]) else ())
    greetings = keys_of(language, language.talk.greetings)
    words = next((side for side in sides if any(token.key not in greetings for token in side)), ())
    return Address(tuple(words), bool(direct))


def after_near_call(language: Language, said: Sequence[Token]) -> Sequence[Token]:
    """The rest of an utterance that opens with a misheard "host": "Post, last round"."""
    is_near = bool(said) and said[0].key in keys_of(language, language.talk.near_host) and "?" not in said[0].after
    return said[1:] if is_near else ()


def may_be_call(language: Language, word: str) -> bool:
    """Whether a recogniser may have written this for "host". Any other word of the language is itself: "roast"."""
    said = tokens(language, word)[:1]
    if not said or any(_calls(language, said)) or said[0].key in keys_of(language, language.talk.near_host):
        return True
    return not is_known(language, said[0].written.casefold())


def _calls(language: Language, said: Sequence[Token]) -> Iterator[range]:
    """A long word for host may be misspelt, or cut in two, but not into another word: "gospodarka"."""
    foresee_sounds(language, (token.written.casefold() for token in said))
    hosts = {plain(word) for word in language.host}

    def distance(word: str) -> int:
        return min((Levenshtein.distance(word, host) for host in hosts if len(host) >= _LONG_WORD), default=_LONG_WORD)

    def is_misspelt(token: Token) -> bool:
        word = token.written.casefold()
        if distance(token.key) > _MISSPELT:
            return False
        return not (is_word(language, word) and lemmas(language, word).isdisjoint(lemmas(language, language.host_word)))

    for place, token in enumerate(said):
        joined = "".join(each.key for each in said[place : place + 2])
        if distance(joined) < min(_MISSPELT, distance(token.key), distance(joined.removeprefix(token.key))):
            yield range(place, place + 2)
        elif is_misspelt(token) or not hosts.isdisjoint({token.key, *homophones(language, token)}):
            yield range(place, place + 1)


def _is_direct(language: Language, said: Sequence[Token], call: range, in_round: bool) -> bool:
    about, first, last = keys_of(language, language.talk.about_host), said[call.start], said[call.stop - 1]
    leading = keys_of(language, language.talk.greetings, language.talk.before_host)
    opens = first.starts_clause or said[call.start - 1].key in leading
    if last.ends_clause:
        return opens and (last.key not in about or call.stop < len(said))
    following = said[call.stop].key  # "host who" opens a question, unless somebody is describing one
    asks = call.start == 0 and not in_round and following in keys_of(language, language.talk.asking_host)
    return opens and last.key not in about and (asks or following not in about)
