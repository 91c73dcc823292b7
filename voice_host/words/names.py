"""The names of the teams and players in an utterance, however they are said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein

from voice_host.game.pieces import Player, Team
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.normalising import plain
from voice_host.words.phrasebook import everyday_words, keys_of, numbers
from voice_host.words.sounds import sound
from voice_host.words.tokens import Token, tokens

_LONG_NAME = 5  # letters: one of them may be misheard


class Closeness(IntEnum):
    SPELLING = 0
    LETTERS = 1  # but for accents
    FORM = 2
    SOUND = 3
    NICKNAME = 4  # it may be somebody else, so the host asks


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
                is_initial = telling and _is_initial(language, own, token)
                if (closeness := Closeness.SPELLING if is_initial else _closeness(language, own, token)) is None:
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


def _is_initial(language: Language, own: Token, said: Token) -> bool:
    return said.key == own.key[:1] and said.key not in keys_of(language, language.talk.not_names)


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
    return Closeness.NICKNAME if said.key in _nicknames(language, own.key) else None


@lru_cache(maxsize=256)
def _nicknames(language: Language, key: str) -> frozenset[str]:
    """The other names that its bearer may go by, in any case."""
    groups = (group for group in language.talk.nicknames if key in keys_of(language, group))
    return frozenset(plain(form) for group in groups for name in group.split() for form in declined(language, name))


@lru_cache(maxsize=256)
def _plain_forms(language: Language, word: str) -> frozenset[str]:
    return frozenset(map(plain, _forms(language, word)))


def _forms(language: Language, word: str) -> set[str]:
    return {*declined(language, word), *(forms_of(language, word, alone=True) if language.grammar.morfeusz else ())}


@lru_cache(maxsize=1024)
def declined(language: Language, name: str) -> frozenset[str]:
    """By its ending alone. The dictionary knows more forms, but gives Aleksander those of Aleksandra too."""
    word, rules = name.casefold(), language.talk.name_endings
    fitting = ((pattern, endings) for pattern, endings in rules if re.search(pattern, word))
    return frozenset(
        {word, *(re.sub(old, new.strip("-"), word) for old, endings in fitting for new in endings.split())}
    )


def usual_name(language: Language, word: str) -> str | None:
    """The first name or kinship word that this is a case of: "Darkowi" is Darek."""
    return _usual_names(language).get(word.casefold())


@cache
def _usual_names(language: Language) -> dict[str, str]:
    usual = f"{language.talk.first_names} {language.talk.kin}".title().split()
    cases = {form: name for name in usual for form in declined(language, name)} if language.talk.nominatives else {}
    return cases | {name.casefold(): name for name in usual}


@lru_cache(maxsize=512)
def nominative(language: Language, name: str) -> str:
    """A name that was the object of a verb, as its bearer would write it: "Martę" is Marta, and "Tomka" is Tomek."""

    def of(word: re.Match[str]) -> str:
        rules = language.talk.nominatives
        guesses = [re.sub(ending, own, word[0]) for ending, own in rules if re.search(ending, word[0])]
        usual = keys_of(language, language.talk.first_names, language.talk.kin, language.talk.titles)
        known = (each for each in (*guesses, word[0]) if plain(each) in usual)
        return next(known, guesses[0] if guesses else word[0])

    return re.sub(r"[\w']+", of, name)
