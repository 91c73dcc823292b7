"""Finds phrases that would trip up the host or each other: commands, table talk and doubles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product

from rapidfuzz.distance import Levenshtein

from voice_host.cards.source import Entry, quote
from voice_host.game.pieces import DECKS, Colour, Phrase, Strictness
from voice_host.messages.intents import Command
from voice_host.words import sounds
from voice_host.words.commands import Context, option
from voice_host.words.forms import forms_of, ranked_forms
from voice_host.words.language import Language
from voice_host.words.matching import Guesses, content_places
from voice_host.words.normalising import plain, readings, words
from voice_host.words.printed import alternatives
from voice_host.words.understanding import understand
from voice_host.words.vocabulary import key_words

Fault = tuple[Entry, str]

_LIKELY_FORMS = 16

# The game's own cache is sized for a round, and every rule here goes through all the words of all the decks.
sound = cache(sounds.sound)


@cache
def spoken(language: Language, text: str) -> list[str]:
    return [word.spelled for word in readings(language, text)[0]]


def content_words(language: Language, text: str) -> list[str]:
    said = spoken(language, text)
    return [said[place] for place in content_places(language, said)]


def _sound(language: Language, text: str) -> str:
    return "".join(sound(language, word) for word in spoken(language, text))


def _texts(language: Language, entries: Sequence[Entry]) -> Iterator[tuple[Entry, str, str]]:
    """Each text that would count as a guess, with the way a message names it."""
    for entry in entries:
        for index, written in enumerate((entry.phrase.text, *entry.phrase.also)):
            name = f"the alternative {quote(written)} of " * bool(index) + quote(entry.phrase.text)
            yield from ((entry, text, name) for text in alternatives(language, written))


def commands(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    offered = [option(language, command) for command in Command]
    offered += [option(language, Command.DECK, deck) for deck in DECKS]
    offered += [option(language, Command.PHRASE, number) for number in range(1, len(Colour) + 1)]
    hosts = {_sound(language, host): host for host in language.host}
    by_sound = {_sound(language, way): each.ways[0] for each in offered for way in each.ways} | hosts
    live = _live_commands(language)
    for entry, text, name in _texts(language, entries):
        said = [sound(language, word) for word in spoken(language, text)]
        command = by_sound.get("".join(said))
        if command is None and not hosts.keys().isdisjoint(said):
            intent = understand(language, text, Context(tuple(offered), in_round=True))
            command = option(language, intent.command).ways[0] if intent else None
        if command:
            yield entry, f"{name} is, or sounds like, the command {quote(command)}"
        elif part := next((live[word] for word in said if word in live), None):
            yield entry, f"a word of {name}, guessed alone, is the command {quote(part)}"


def _live_commands(language: Language) -> dict[str, str]:
    """Those that end a round without the word for host."""
    own = key_words(language)
    return {_sound(language, way): ways[0] for ways in (own.accept, own.foul, own.give_up) for way in ways}


def nearly_commands(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    live = {_sound(language, name): name for name in _live_commands(language).values()}
    for entry, text, name in _texts(language, entries):
        heard = _sound(language, text)
        for command, usual in live.items():
            if Levenshtein.distance(heard, command, score_cutoff=1) == 1:
                yield entry, f"{name} is one sound away from the command {quote(usual)}"


@cache
def _talk(language: Language) -> dict[str, str]:
    """What is said at any table, by its sound."""
    return {_sound(language, said): said for said in sorted(language.cards.too_common)}


def table_talk(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    talk = _talk(language)
    for entry, text, name in _texts(language, entries):
        content = content_words(language, text)
        # Three common words seldom meet in one utterance by chance.
        like = [_like_talk(language, word, len(content) == 1) for word in content] if len(content) < 3 else [[]]
        for said in map(" ".join, chain(product(*like), filter(None, [talk.get(_sound(language, text), "").split()]))):
            if said and Guesses(language, Phrase(text), Strictness.NORMAL).hear(said):
                yield entry, f"{name} would be set off by table talk such as {quote(said)}"
                break


def nearly_table_talk(language: Language, entries: Sequence[Entry]) -> Iterator[Fault]:
    """Such a form is no guess, but a recogniser that listens for the word may take it for one."""
    for entry, text, name in _texts(language, entries):
        content = content_words(language, text)
        like = _like_talk(language, content[0], True) if len(content) == 1 else []
        if like and not any(Guesses(language, Phrase(text), Strictness.NORMAL).hear(said) for said in like):
            yield entry, f"a form of {name} sounds like table talk such as {quote(like[0])}, and may be misheard"


@cache
def _like_talk(language: Language, word: str, alone: bool) -> list[str]:
    """The table talk that sounds like a form of the word."""
    talk = _talk(language)
    longest = max(map(len, talk.values()), default=0)
    forms = (form for form in ranked_forms(language, word, alone)[:_LIKELY_FORMS] if len(form) <= longest + 1)
    return list(dict.fromkeys(said for form in forms if (said := talk.get(sound(language, form)))))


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
