"""Finds a command in an utterance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from voice_host.words.language import Language
from voice_host.words.normalising import readings
from voice_host.words.sounds import sound

_Words = tuple[str, ...]


@dataclass(frozen=True)
class Option:
    """Something that can be said now. `scene.Button` lists the commands."""

    command: str
    ways: tuple[str, ...]  # to say it, the usual one first
    value: int | None = None
    main: bool = False  # an answer that the host is waiting for
    needs_host: bool = False
    offered: bool = True  # if not, it is understood only so that the host can say why it cannot be had
    label: str = ""  # on its button, where the usual way to say it is too long


def command(language: Language, name: str, *, main: bool = False, needs_host: bool = False) -> Option:
    return Option(name, tuple(language.data["commands"][name]), main=main, needs_host=needs_host)


def number_ways(language: Language, kind: str, number: int) -> tuple[str, ...]:
    """Everyday ways to name a deck, a phrase or a team by its number, or to count players or teams."""
    numbers = language.data["numbers"]
    names = numbers["names"].get(str(number), [str(number)])
    said = [frame.format(names[0]) for frame in numbers[kind]]
    return tuple(dict.fromkeys(said + [numbers[kind][0].format(name) for name in names[1:]]))


def find_command(language: Language, text: str, options: Sequence[Option], *, typed: bool = False) -> Option | None:
    """The option that is the whole utterance, repeated or not, or that stands straight after "host".

    Spelling is tried before sound, so that Ann and Anne can play on different teams.
    """
    return _find(language, text, options, typed, by_sound=False) or _find(language, text, options, typed, by_sound=True)


def _keyed(language: Language, texts: tuple[str, ...], by_sound: bool) -> list[_Words]:
    return [
        tuple(sound(language, word.spelled) if by_sound else word.plain for word in reading)
        for text in texts
        for reading in readings(language, text)
        if reading
    ]


_known = lru_cache(maxsize=512)(_keyed)


def _find(language: Language, text: str, options: Sequence[Option], typed: bool, by_sound: bool) -> Option | None:
    fillers = _known(language, tuple(language.data.get("fillers", ())), by_sound)
    hosts = _known(language, tuple(language.data["host"]), by_sound)
    ways = [(option, _known(language, option.ways, by_sound)) for option in options]
    for said in _keyed(language, (text,), by_sound):
        for option, own in ways:
            if (typed or not option.needs_host) and _is_made_of(said, own, fillers + hosts):
                return option
        for start in (place + len(host) for place in range(len(said)) for host in hosts if _at(said, place, host)):
            while skipped := next((len(filler) for filler in fillers if _at(said, start, filler)), 0):
                start += skipped
            following = [(len(way), option) for option, own in ways for way in own if _at(said, start, way)]
            if following:
                return max(following, key=lambda found: found[0])[1]
    return None


def _at(said: _Words, place: int, part: _Words) -> bool:
    return said[place : place + len(part)] == part


def _is_made_of(said: _Words, ways: Sequence[_Words], fillers: Sequence[_Words]) -> bool:
    """Whether the words are one or more of `ways`, with nothing but fillers around them."""
    reached = {(0, False)}
    for place in range(len(said)):
        for seen in (False, True):
            if (place, seen) in reached:
                reached |= {(place + len(way), True) for way in ways if _at(said, place, way)}
                reached |= {(place + len(filler), seen) for filler in fillers if _at(said, place, filler)}
    return (len(said), True) in reached
