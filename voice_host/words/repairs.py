"""Makes whole sentences of the pieces in which people correct themselves, or add a second change.

A piece takes the place of the words of its own kind: in "Bob has left, I mean Gus", one player's name that of another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from voice_host.words.parsing import Parser
from voice_host.words.tokens import Token, clause_end

_MOST_TRIED = 3
_NUMBER, _PERSON, _TEAM = "a number", "a person", "a team"
_PICKED = "{mode}|{theme}"

Words = tuple[Token, ...]


class Correction(NamedTuple):
    start: int
    end: int
    outright: bool  # "I meant" can be nothing else, as "no" can


def correction_at(parser: Parser, start: int) -> Correction | None:
    """The words that announce one, with the fillers among them: "oh no, wait, sorry"."""
    talk, place, found, outright = parser.language.talk, start, False, False
    while place < len(parser.said):
        stated = parser.ends(talk.restatements, place)
        marked = stated | parser.ends(talk.corrections, place)
        fillers = {place + 1: 0.0} if parser.is_among(place, talk.greetings) else {}
        if not (marked or fillers) or (not marked and parser.is_among(place, talk.joining)):
            break
        place, found, outright = max(marked | fillers), found or bool(marked), outright or bool(stated)
    return Correction(start, place, outright) if found and place < len(parser.said) else None


def corrected(parser: Parser) -> Iterator[tuple[Words, bool]]:
    """The utterance with its first correction carried out, and whether those words may mean "and not" instead."""
    said, talk = parser.said, parser.language.talk
    opening = correction_at(parser, 0)
    for place in range(opening.end + 1 if opening else 1, len(said)):
        if not (marker := correction_at(parser, place)):
            continue
        start, last = marker.end, marker.end - 1
        if parser.is_among(place - 1, talk.joining, talk.questioning):  # "Max and, hang on, Kim"; "co to znaczy"
            return
        is_denied = parser.is_among(last, talk.contrasts) and not said[last].ends_clause
        is_repeated = is_denied and any(token.key == said[start].key for token in said[:place])
        if (is_repeated or parser.is_among(start, talk.contrasts)) and clause_end(said, start) < len(said):
            start, is_denied = clause_end(said, start), False  # "sorry, not Bob, Gus"
        piece = range(start, clause_end(said, start))
        if parser.is_among(start, talk.joining) or any(parser.is_among(each, talk.also) for each in piece):
            return
        leaves_out = parser.is_among(last, talk.denials) and parser.begins(_PICKED, start)  # "no drawing, no miming"
        if leaves_out and not said[last].ends_clause:
            continue
        for words in _spliced(parser, range(place), piece, from_the_end=True):
            yield (*_ended(words), *said[piece.stop :]), is_denied
        if marker.outright:  # the sentence is begun again
            yield (replace(said[start], before=said[start].before + ","), *said[start + 1 :]), False
        return


def is_apology(parser: Parser) -> bool:
    """In "Cy got it, sorry Bob" the name is only spoken to."""
    apologies = parser.language.talk.apologies
    return any(parser.is_among(place, apologies) and not token.ends_clause for place, token in enumerate(parser.said))


def parted(parser: Parser) -> Words | None:
    """With the comma that "pizza's here so pause the game" lacks."""
    said = parser.said
    for place in range(2, len(said) - 2):
        if parser.is_among(place, parser.language.talk.consequences) and not said[place].starts_clause:
            return (*_ended(said[:place]), replace(said[place], before=","), *said[place + 1 :])
    return None


def resolved(parser: Parser) -> Words | None:
    """The last clause of "Bob is worn out, take him off", with the one name from before it in place of "him".

    Where the clause has no pronoun, as is usual in Polish, the name is its subject.
    """
    said, talk = parser.said, parser.language.talk
    pronoun = next((place for place in reversed(range(len(said))) if parser.is_among(place, talk.pronouns)), None)
    places = range(len(said) - 1 if pronoun is None else pronoun, 0, -1)
    start = next((place for place in places if said[place].starts_clause or parser.is_among(place, talk.joining)), 0)
    named = [place for place in range(start) if parser.begins("{side}|{name}", place)]
    guards = (talk.weighty, talk.supposing)
    if not named or any(parser.is_number(place) or parser.is_among(place, *guards) for place in range(start)):
        return None
    end = max(parser.ends(("{side}|{name}",), named[0]), default=0)
    if end <= named[-1] or end > start:
        return None
    name = [replace(token, before=" ", after=" ") for token in said[named[0] : end]]
    if pronoun is None:
        start += parser.is_among(start, talk.joining)
        return (*name, *(replace(token, before=" ") for token in said[start : start + 1]), *said[start + 1 :])
    name[-1] = replace(name[-1], after=said[pronoun].after)
    return (*said[start:pronoun], *name, *said[pronoun + 1 :])


def gapped(parser: Parser) -> Iterator[tuple[Words, Words]]:
    """Both halves of "add Marta to the Foxes and Tom to the Owls", the second with the words that it left out."""
    said, talk, tried = parser.said, parser.language.talk, 0
    for place in range(2, len(said) - 1):
        joined = parser.is_among(place, talk.joining)
        if joined or said[place].starts_clause:
            stop = len(said)
            while stop > place + joined + 1 and parser.is_among(stop - 1, talk.also):
                stop -= 1
            start = max(parser.ends(talk.likewise, place + joined), default=place + joined)
            for words in _spliced(parser, range(place), range(start, stop), from_the_end=False) if start < stop else ():
                yield said[:place], words
                if (tried := tried + 1) == _MOST_TRIED:
                    return


def _spliced(parser: Parser, head: range, piece: range, *, from_the_end: bool) -> list[Words]:
    said, noises = parser.said, parser.language.talk.noises
    while len(piece) > 1 and (parser.ends(noises, piece[0]) or said[piece[0]].key in parser.language.grammar.articles):
        piece = piece[1:]
    kinds = [_kinds(parser, place) for place in head]
    first, last = _kinds(parser, piece[0]), _kinds(parser, piece[-1])

    def goes_on(place: int, kind: set[str]) -> bool:
        """Within "twenty five" or "Tom Baker"."""
        return 0 < place < len(head) and not said[place].starts_clause and bool(kinds[place - 1] & kinds[place] & kind)

    starts = [place for place in head if kinds[place] & first and not goes_on(place, first)]
    found = []
    for start in starts[::-1] if from_the_end else starts:
        ends = [place + 1 for place in head[start:] if kinds[place] & last and not goes_on(place + 1, last)]
        for end in (*(ends[:1] if len(piece) == 1 else ends[::-1]), len(head)):
            words = [replace(said[piece[0]], before=said[start].before), *said[piece.start + 1 : piece.stop]]
            words[-1] = replace(words[-1], after=said[end - 1].after)
            found.append((*said[:start], *words, *said[end : head.stop]))
    return list(dict.fromkeys(found))[:_MOST_TRIED]


def _kinds(parser: Parser, place: int) -> set[str]:
    talk = parser.language.talk
    kinds = {parser.said[place].key, *(group for group in talk.alike if parser.is_among(place, group))}
    if parser.is_number(place) or parser.is_among(place, talk.amounts):
        return kinds | {_NUMBER}
    if parser.begins(_PICKED, place):
        return kinds | {_PICKED}
    if parser.begins("{team}", place):
        return kinds | {_TEAM}
    return kinds | {_PERSON} if parser.begins("{player}|{name}", place) else kinds


def _ended(words: Sequence[Token]) -> Words:
    return (*words[:-1], replace(words[-1], after=words[-1].after + ","))
