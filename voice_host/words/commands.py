"""What may be said now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle

from voice_host.game.pieces import PlayerId, Team, TeamId
from voice_host.messages.intents import Command
from voice_host.words.language import Language
from voice_host.words.tokens import number_word

_SLOT = re.compile(r"\{(\w+)(?::\w+)?\}")


@dataclass(frozen=True)
class Option:
    """A command that can be given now."""

    command: Command
    ways: tuple[str, ...]  # to say it in short, the usual one first
    value: int | None = None  # None stands for any
    main: bool = False  # an answer that the host is waiting for
    needs_host: bool = False
    offered: bool = True  # if not, it is understood only so that the host can say why it cannot be had
    label: str = ""  # on its button, where the usual way to say it is too long
    eager: bool = False  # its wordings for after "host" count without it, if nothing else is said


@dataclass(frozen=True)
class Context:
    options: tuple[Option, ...] = ()  # where a wording fits two, it gives the earlier
    teams: tuple[Team, ...] = ()  # whose names may be said
    in_round: bool = False  # people are guessing, so a ruling needs its own word, or "host"
    called: bool = False  # "host" was said a moment ago, and these words follow it
    missed: bool = False  # the round ended with no guess heard, so "she said it" tells of a guess, and not of a foul
    demonstrator: PlayerId | None = None  # "Ann said it" is a foul if it is she, and else a guess


def option(
    language: Language,
    command: Command,
    value: int | None = None,
    *,
    main: bool = False,
    needs_host: bool = False,
    offered: bool = True,
) -> Option:
    return Option(command, _ways(language, command, value), value, main, needs_host, offered)


def claims(language: Language, teams: Sequence[Team], barred: TeamId | None = None) -> list[Option]:
    """An option for each team. `barred` is the one that may not claim the round."""
    found = []
    for index, team in enumerate(teams):
        names = dict.fromkeys((team.name, *team.names))
        named = [frame.format(name) for frame in language.talk.named for name in names]
        ways = (*named, *_ways(language, Command.CLAIM, index))
        found.append(Option(Command.CLAIM, ways, index, main=True, offered=team.id != barred))
    return found


@cache
def _ways(language: Language, command: Command, value: int | None) -> tuple[str, ...]:
    """The language's short wordings, with the value in their slots, or else an example."""
    talk = language.talk
    examples = talk.examples
    players = cycle(talk.example_players)

    def fill(slot: re.Match[str]) -> str:
        kind = "cardinal" if slot[1] == "number" else slot[1]
        if kind == "player":
            return next(players)
        if value is not None and kind in talk.lists and kind not in ("topic", "strictness"):
            return number_word(language, value + (command is Command.CLAIM), kind)
        return examples.get(command, examples["number"]) if kind == "cardinal" else examples[kind]

    written = language.commands.get(command, (language.host_word,))
    return tuple(dict.fromkeys(_SLOT.sub(fill, way) for way in written))
