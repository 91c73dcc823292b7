"""Finds phrases that would trip up the host or each other: commands, table talk and doubles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from voice_host.cards.source import Entry, quote
from voice_host.game.pieces import State, Strictness
from voice_host.words import sounds
from voice_host.words.commands import find_command
from voice_host.words.forms import forms_of
from voice_host.words.language import Language
from voice_host.words.matching import Guesses, content_places
from voice_host.words.normalising import plain, readings, words
from voice_host.words.understanding import options

Fault = tuple[Entry, str]

# The game's own cache is sized for a round, and every rule here goes through all the words of all the decks.
sound = cache(sounds.sound)


def spoken(language: Language, text: str) -> list[str]:
    return [word.spelled for word in readings(language, text)[0]]


def content_words(language: Language, text: str) -> list[str]:
    said = spoken(language, text)
    return [said[place] for place in content_places(language, said)]


def _sound(language: Language, text: str) -> str:
    return "".join(sound(language, word) for word in spoken(language, text))


def _texts(entries: Sequence[Entry]) -> Iterator[tuple[Entry, str, str]]:
    """Each phrase and each alternative, with the way a message names it."""
    for entry in entries:
        yield entry, entry.phrase.text, quote(entry.phrase.text)
        for text in entry.phrase.also:
            yield entry, text, f"the alternative {quote(text)} of {quote(entry.phrase.text)}"


def commands(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    offered = list({option.ways: option for state in State for option in options(language, state)}.values())
    by_sound = {_sound(language, way): option.ways[0] for option in offered for way in option.ways}
    hosts = {_sound(language, host): host for host in language.data["host"]}
    live = _live_commands(language)
    for entry, text, name in _texts(entries):
        said = [sound(language, word) for word in spoken(language, text)]
        command = by_sound.get("".join(said)) or hosts.get("".join(said))
        if command is None and not hosts.keys().isdisjoint(said):
            option = find_command(language, text, offered)
            command = option.ways[0] if option else None
        if command:
            yield entry, f"{name} is, or sounds like, the command {quote(command)}"
        elif part := next((live[word] for word in said if word in live), None):
            yield entry, f"a word of {name}, guessed alone, is the command {quote(part)}"


def _live_commands(language: Language) -> dict[str, str]:
    """Those that end a round without the word for host."""
    live = [option for option in options(language, State.PERFORMING) if not option.needs_host]
    return {_sound(language, way): option.ways[0] for option in live for way in option.ways}


def nearly_commands(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    live = {_sound(language, name): name for name in _live_commands(language).values()}
    for entry, text, name in _texts(entries):
        heard = _sound(language, text)
        for command, usual in live.items():
            if Levenshtein.distance(heard, command, score_cutoff=1) == 1:
                yield entry, f"{name} is one sound away from the command {quote(usual)}"


def table_talk(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    common = {word.casefold() for word in language.data.get("cards", {}).get("too_common", ())}
    by_sound = {sound(language, word): word for word in sorted(common)}
    for entry, text, name in _texts(entries):
        content = content_words(language, text)
        # Three common words seldom meet in one utterance by chance.
        if 0 < len(content) < 3 and all(sound(language, word) in by_sound for word in content):
            talk = quote(" ".join(word if word in common else by_sound[sound(language, word)] for word in content))
            yield entry, f"{name} would be set off by table talk such as {talk}"


def spelt_alike(text: str) -> str:
    """Equal for phrases that differ only in case, spacing or punctuation. Accents tell "łaska" from "laska"."""
    return "".join(words(text)).replace("'", "")


def duplicates(entries: Sequence[Entry]) -> Iterator[Fault]:
    first: dict[str, Entry] = {}
    for entry in entries:
        earlier = first.setdefault(spelt_alike(entry.phrase.text), entry)
        if earlier is not entry:
            yield entry, f"{quote(entry.phrase.text)} is a duplicate of {_other(earlier, entry)}"


def near_duplicates(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    """Pairs of which each counts as a guess of the other: "cup of tea" and "tea cups", "knight" and "night"."""
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        text, content = entry.phrase.text, content_words(language, entry.phrase.text)
        stems = sorted(plain(min(forms_of(language, word), key=lambda form: (len(form), form))) for word in content)
        for group in {tuple(stems), (_sound(language, text),), (plain(spelt_alike(text)),)}:
            groups[group].append(index)
    for first, second in sorted({pair for group in groups.values() for pair in combinations(group, 2)}):
        one, other = entries[first].phrase, entries[second].phrase
        if (
            spelt_alike(one.text) != spelt_alike(other.text)
            and Guesses(language, one, Strictness.NORMAL).hear(other.text)
            and Guesses(language, other, Strictness.NORMAL).hear(one.text)
        ):
            yield (
                entries[second],
                f"{quote(other.text)} is nearly the same as {_other(entries[first], entries[second])}",
            )


def idle_alternatives(entries: Sequence[Entry]) -> Iterator[Fault]:
    for entry in entries:
        seen = {entry.phrase.text.casefold()}
        for text in entry.phrase.also:
            if text.casefold() in seen:
                yield entry, f"{quote(entry.phrase.text)} repeats itself in the alternative {quote(text)}"
            seen.add(text.casefold())


def _other(other: Entry, entry: Entry) -> str:
    source = other.source
    where = "" if source == entry.source else f"{source.sheet or source.path.name}, "
    return f"{quote(other.phrase.text)} ({where}{'line' if source.sheet is None else 'row'} {other.line})"
