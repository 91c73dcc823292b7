"""Names that the game does not know yet: "Marta", "Aunt Sue", "my brother Tom", and lists of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voice_host.words.language import Language
from voice_host.words.names import declined, nominative, usual_name
from voice_host.words.normalising import plain
from voice_host.words.phrasebook import everyday_words, keys_of, numbers
from voice_host.words.tokens import Token

_MOST_WORDS, _FEWEST_LETTERS = 3, 3


class NewName(NamedTuple):
    end: int
    text: str  # empty for somebody whose name was not said: "me", "my wife"
    sureness: float  # from 0 to 1, that it is a name


def new_names(language: Language, said: Sequence[Token], place: int) -> Iterator[NewName]:
    """Each name that may begin here."""
    talk, letters = language.talk, place
    while letters < len(said) and len(said[letters].written) == 1 and said[letters].number is None:
        letters += 1
    if letters - place >= _FEWEST_LETTERS:
        yield NewName(letters, "".join(token.written for token in said[place:letters]).capitalize(), 1.0)
    if _is_among(language, said[place], talk.owning) and not said[place].ends_clause:
        place += 1
        if not _is_among(language, said[place], f"{talk.relations} {talk.kin} {talk.titles}"):
            return
    if _is_among(language, said[place], talk.relations) and not said[place].ends_clause:
        yield from _plain_names(language, said, place + 1)
    for name in _plain_names(language, said, place):
        yield name
        if _is_epithet(language, said, name.end):
            yield NewName(name.end + 1, f"{name.text} {said[name.end].written.title()}", name.sureness)
    if _is_among(language, said[place], talk.titles) and not _ends_name(said[place]):
        after = place + 1
        for end, _, sureness in _plain_names(language, said, after):
            if not _is_among(language, said[after], talk.kin) or not _is_among(language, said[place], talk.kin):
                is_kin = _is_among(language, said[place], talk.kin)
                yield NewName(
                    end, f"{said[place].written.title()} {as_written(said[after:end])}", max(sureness, is_kin)
                )


def listed_name(language: Language, said: Sequence[Token], place: int, with_commas: bool) -> NewName | None:
    """The next name of a list. Without commas, "Ann Bob Cleo" are three. With them, "Mary Jane" is one."""
    talk, first = language.talk, said[place]
    if not (found := list(new_names(language, said, place))):
        related = _is_among(language, first, talk.owning) and not first.ends_clause
        if related and _is_among(language, said[place + 1], talk.relations):
            return NewName(place + 2, "", 1.0)
        return NewName(place + 1, "", 1.0) if _is_among(language, first, talk.selves) else None
    shortest, longest = min(found, key=lambda one: (len(one.text) < 2, one)), max(found)
    if with_commas or shortest.end == len(said):
        return longest
    following = said[shortest.end]
    longer = next((one for one in sorted(found) if one.end == shortest.end + 1), shortest)
    joints = keys_of(language, talk.joining)
    is_pair = longer == longest and (place == 0 or said[place - 1].key in joints or longer.end == len(said))
    is_surname = is_pair and following.written[:1].isupper() and not _is_usual(language, following)
    is_titled = _is_among(language, first, talk.titles) and (is_pair or first.written.islower())
    return (
        longer
        if is_surname or is_titled or _is_epithet(language, said, shortest.end) or len(following.written) == 1
        else shortest
    )


def two_namesakes(language: Language, said: Sequence[Token], place: int) -> NewName | None:
    """As in "two Daves"."""
    if said[place].ends_clause or numbers(language).get(said[place].key) != 2:
        return None
    plural = said[place + 1].written
    singulars = (usual_name(language, word) for word in (plural, *sorted(declined(language, plural), key=len)))
    name = next((each for each in singulars if each and each.casefold() != plural.casefold()), None)
    return NewName(place + 2, name, 1.0) if name and plural[:1].isupper() else None


def names_among(language: Language, said: Sequence[Token]) -> tuple[str, ...]:
    """Whatever stands between them. "And me" is an empty name, but "I think" is none."""
    with_commas, names, end = any(token.ends_clause for token in said[:-1]), [], 0
    for place, token in enumerate(said):
        found = listed_name(language, said, place, with_commas) if place >= end else None
        if found and found.sureness == 1 and (found.text[1:] or (token.ends_clause and not found.text)):
            names.append(undeclined(language, found.text))
            end = found.end
    return tuple(dict.fromkeys(names))


def as_written(said: Sequence[Token]) -> str:
    """A name with no capital at all is given its own: some recognisers write none."""
    text = "".join(
        ("-" if token.before == "-" else " ") + token.written if token.written else "'s" for token in said
    ).strip(" -")
    return re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), text) if text.islower() else text


def undeclined(language: Language, name: str) -> str:
    """Each usual name in it as its bearer would write it. Other words stay as they were said."""

    def of(word: re.Match[str]) -> str:
        usual = usual_name(language, word[0])
        return usual if usual and usual.casefold() != word[0].casefold() else word[0]

    return re.sub(r"\w+", of, name)


def is_kin(language: Language, name: str) -> bool:
    return plain(name) in keys_of(language, language.talk.kin)


def _plain_names(language: Language, said: Sequence[Token], place: int) -> Iterator[NewName]:
    if (sureness := _sureness(language, said[place])) is None:
        return
    if _is_among(language, said[place], language.talk.kin):
        yield NewName(place + 1, as_written(said[place : place + 1]), 1.0)
        return
    for end, token in enumerate(said[place : place + _MOST_WORDS], place + 1):
        own = _sureness(language, token)
        apart = own is None or own < sureness or token.starts_clause or _is_among(language, token, language.talk.kin)
        if end > place + 1 and token.before != "-" and apart:
            return
        if token.after != "-":
            yield NewName(end, as_written(said[place:end]), sureness)


def _is_epithet(language: Language, said: Sequence[Token], place: int) -> bool:
    """As in "Tom junior and Ann", unlike the title in "Kasia mała Zosia"."""
    if place == len(said) or said[place].starts_clause or not _is_among(language, said[place], language.talk.epithets):
        return False
    return said[place].ends_clause or _is_among(language, said[place + 1], language.talk.joining)


def _ends_name(title: Token) -> bool:
    """The full stop of "Mr." does not."""
    return title.ends_clause and title.after != ". "


def _is_among(language: Language, token: Token, words: str) -> bool:
    """In any case."""
    own = keys_of(language, words)
    return token.key in own or plain(nominative(language, token.written)) in own


def _is_usual(language: Language, token: Token) -> bool:
    talk = language.talk
    return any(_is_among(language, token, words) for words in (talk.first_names, talk.kin)) or _is_a_case(
        language, token
    )


def _is_a_case(language: Language, token: Token) -> bool:
    """With no capital, "mam" or "ani" is rather another word."""
    is_marked = token.written[:1].isupper() or token.key not in everyday_words(language)
    return is_marked and usual_name(language, token.written) is not None


def _sureness(language: Language, token: Token) -> float | None:
    talk = language.talk
    if token.number is not None or not token.written or token.key in keys_of(language, talk.not_names, talk.joining):
        return None
    if _is_among(language, token, talk.kin):
        return 1.0
    capital, known = token.written[0].isupper(), _is_usual(language, token)
    meant = capital and not re.search(r"[.!?]", token.before)
    if token.key in everyday_words(language) or token.key in keys_of(language, talk.titles, talk.relations):
        return 1.0 if (capital and known) or (meant and not token.written.isupper()) else None
    return 1.0 if known or meant else 0.5 * capital
