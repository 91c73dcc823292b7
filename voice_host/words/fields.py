"""Makes intents of the fields that a template has filled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product

from voice_host.game.pieces import Player, Strictness, Teams
from voice_host.messages.intents import Command, Intent, Topic
from voice_host.words.slots import WILDCARDS, Meant, Names
from voice_host.words.templates import MISHEARD, Match

_MOST_READINGS = 8
_UNITS = {"back": -1, "pairs": 2, "minutes": 60, "hours": 3600}
_UNUSED = ("other", MISHEARD, *WILDCARDS)
_PICKS = ("only", "without", "also", "has", "lacks")


def readings(command: Command, match: Match, present: Teams) -> list[Intent]:
    """Several where a name fits more than one. None where a team's number fits none, or a number is not whole."""
    fields = [(field, value) for field, value in match.fields if field not in _UNUSED]
    signs = [value for field, value in fields if field == "more"]
    counted = [(field, value) for field, value in fields if isinstance(value, int | float) and field != "more"]
    amounts = [value * _UNITS.get(field, 1) for field, value in counted if field != "team"]
    amount = sum(amounts) * min(signs, default=1) / (_UNITS["minutes"] if command is Command.MINUTES else 1)
    meant = [value for _, value in fields if isinstance(value, Meant)]
    numbered = {int(value) - 1 for field, value in counted if field == "team"}
    if command is Command.CLAIM:
        return [_claim(meant, numbered | ({int(amount) - 1} if amounts else set()))]
    if command is Command.UNCLEAR_CLAIM:
        return [Intent(command)]
    if amount != int(amount):
        return []
    words: Mapping[str, str] = {field: value for field, value in fields if isinstance(value, str)}
    lists = [value for _, value in fields if isinstance(value, Names)]
    new = tuple(name for each in lists for name in each.texts)
    sizes = tuple(len(each.texts) for each in lists if each.is_side)
    spoken_of = (value for _, value in match.fields if isinstance(value, Meant) and not value.as_player)
    by_whom = (mention.player for each in spoken_of for mention in each.mentions)
    common = Intent(
        command,
        int(amount) if amounts else None,
        names=new,
        strictness=Strictness(words["strictness"]) if "strictness" in words else None,
        topic=Topic(words["topic"]) if "topic" in words else None,
        relative=bool(signs) and command in (Command.MINUTES, Command.HOURGLASS),
        sizes=(len(new),) if command is Command.OWN_TEAMS and new and not sizes else sizes,
        titles=tuple(value for field, value in fields if field == "titles"),
        named=tuple(player.id for player in by_whom if player),
        picks=tuple((field, value) for field, value in fields if field in _PICKS),
    )
    found = []
    for chosen in islice(product(*(each.choices for each in meant)), _MOST_READINGS):
        teams = numbered | {one for one in chosen if isinstance(one, int)}
        players = tuple(one.id for one in chosen if isinstance(one, Player))
        if len(teams) <= 1 and teams <= set(range(len(present))) and len(set(players)) == len(players):
            found.append(replace(common, team=present[teams.pop()].id if teams else None, players=players))
    return found


def is_doubtful(match: Match) -> bool:
    return any(isinstance(value, Names | Meant) and value.doubtful for field, value in match.fields if field != "other")


def _claim(meant: Sequence[Meant], numbered: set[int]) -> Intent:
    """In "Tom from the Foxes", the one name settles the other."""
    named = [{mention.team for mention in each.mentions} for each in meant] + [{team} for team in numbered]
    if len(teams := set.intersection(*named) if named else set()) != 1:
        return Intent(Command.UNCLEAR_CLAIM)
    players = (mention.player for each in meant for mention in each.mentions if mention.team in teams)
    named_players = tuple(player.id for player in players if player)
    return Intent(Command.CLAIM, teams.pop(), named=named_players)
