"""Names in an utterance: those of the teams and players, however they are said, and new ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from voice_host.game.pieces import Player, Team
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.normalising import plain
from voice_host.words.phrasebook import everyday_words, keys_of, numbers
from voice_host.words.sounds import sound
from voice_host.words.tokens import Token, tokens

_LONG_NAME = 5  # letters: one of them may be misheard
_MOST_WORDS, _FEWEST_LETTERS = 3, 3


class Closeness(IntEnum):
    SPELLING = 0
    LETTERS = 1  # but for accents
    FORM = 2
    SOUND = 3


@dataclass(frozen=True)
class Mention:
    """Words that may name a team, or one of its players."""

    end: int
    team: int  # its place
    player: Player | None
    closeness: Closeness
    whole: bool


def mentions(language: Language, teams: tuple[Team, ...], said: Sequence[Token], place: int) -> Iterator[Mention]:
    for team, player, name in _roster(language, teams):
        for first in range(len(name)):
            worst, telling = Closeness.SPELLING, False
            for count, (own, token) in enumerate(zip(name[first:], said[place:], strict=False), 1):
                if (closeness := _closeness(language, own, token)) is None:
                    break
                worst, telling = max(worst, closeness), telling or _is_telling(language, own)
                if telling or count == len(name):
                    yield Mention(place + count, team, player, worst, whole=count == len(name))


def name_words(language: Language, teams: tuple[Team, ...]) -> set[str]:
    """Each word of each name, in all its forms."""
    words = [token for _, _, name in _roster(language, teams) for token in name if token.number is None]
    return {form for token in words if token.written for form in _forms(language, token.written.casefold())}


@lru_cache(maxsize=8)
def _roster(language: Language, teams: tuple[Team, ...]) -> list[tuple[int, Player | None, tuple[Token, ...]]]:
    return [
        (index, player, tokens(language, (player or team).name))
        for index, team in enumerate(teams)
        for player in (None, *team.players)
    ]


def _is_telling(language: Language, word: Token) -> bool:
    """Whether a word of a name can stand for all of it. "The" and "2" cannot."""
    small = word.key in language.grammar.linking_words or word.key in keys_of(language, language.talk.not_names)
    return word.number is None and len(word.written) > 1 and not small


def _closeness(language: Language, own: Token, said: Token) -> Closeness | None:
    name, word = own.written.casefold(), said.written.casefold()
    if own.number is not None and own.number == numbers(language).get(said.key):
        return Closeness.SPELLING
    if own.key == said.key:
        return Closeness.SPELLING if name == word or said.number is not None else Closeness.LETTERS
    if not (name and word) or own.number is not None:
        return None
    if said.key in _plain_forms(language, name):
        return Closeness.FORM
    strange = len(own.key) >= _LONG_NAME and said.key not in everyday_words(language)
    if sound(language, name) == sound(language, word) or (strange and Levenshtein.distance(own.key, said.key) == 1):
        return Closeness.SOUND
    return None


@lru_cache(maxsize=256)
def _plain_forms(language: Language, word: str) -> frozenset[str]:
    return frozenset(map(plain, _forms(language, word)))


def _forms(language: Language, word: str) -> set[str]:
    found = {word, *forms_of(language, word, alone=True)} if language.grammar.morfeusz else {word}
    for pattern, endings in language.talk.name_endings:
        found |= {re.sub(pattern, ending.strip("-"), word) for ending in endings.split()}
    return found


def new_names(language: Language, said: Sequence[Token], place: int) -> Iterator[tuple[int, str, float]]:
    """Each name that may begin here: its end, its spelling, and how sure it is, from 0 to 1, that it is a name."""
    letters = place
    while letters < len(said) and len(said[letters].written) == 1 and said[letters].number is None:
        letters += 1
    if letters - place >= _FEWEST_LETTERS:
        yield letters, "".join(token.written for token in said[place:letters]).capitalize(), 1.0
    if (sureness := _sureness(language, said[place])) is None:
        return
    for end, token in enumerate(said[place : place + _MOST_WORDS], place + 1):
        own = _sureness(language, token)
        if end > place + 1 and token.before != "-" and (own is None or own < sureness or token.starts_clause):
            return
        if token.after != "-":
            yield end, as_written(said[place:end]), sureness


def as_written(said: Sequence[Token]) -> str:
    """A name with no capital at all is given its own: some recognisers write none."""
    text = "".join(
        ("-" if token.before == "-" else " ") + token.written if token.written else "'s" for token in said
    ).strip(" -")
    return re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), text) if text.islower() else text


def _sureness(language: Language, token: Token) -> float | None:
    small = keys_of(language, language.talk.not_names, language.talk.joining)
    if token.number is not None or not token.written or token.key in small:
        return None
    capital = token.written[0].isupper()
    meant = capital and not re.search(r"[.!?]", token.before)
    known = plain(nominative(language, token.written)) in keys_of(language, language.talk.first_names)
    known = known or token.key in keys_of(language, language.talk.first_names)
    if token.key in everyday_words(language):
        return 1.0 if (capital and known) or (meant and not token.written.isupper()) else None
    return 1.0 if known or meant else 0.5 * capital


def nominative(language: Language, name: str) -> str:
    """A name that was the object of a verb, as its bearer would write it: "Martę" is Marta, and "Tomka" is Tomek."""

    def of(word: re.Match[str]) -> str:
        rules = language.talk.nominatives
        guesses = [re.sub(ending, own, word[0]) for ending, own in rules if re.search(ending, word[0])]
        known = (each for each in (*guesses, word[0]) if plain(each) in keys_of(language, language.talk.first_names))
        return next(known, guesses[0] if guesses else word[0])

    return re.sub(r"[\w']+", of, name)
