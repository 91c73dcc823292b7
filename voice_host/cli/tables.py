"""The flags of `play` that say who is at the table, and the way it plays."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from voice_host.game import teams as seating
from voice_host.game.needs import spread, with_needs_placed, without_demonstrator
from voice_host.game.pieces import EVERYBODY, Agreement, Board, Mode, Need, Teams
from voice_host.game.rules import new_game
from voice_host.game.themes import Theme
from voice_host.host.party import sizes
from voice_host.storage.records import CardChoice
from voice_host.system.errors import BadInput
from voice_host.words.language import Language


def teams_of(language: Language, teams: list[str] | None, players: str | None) -> Teams:
    if teams and players is not None:
        raise BadInput("give either --team or --players, not both")
    if players is not None:
        return _dealt(language, players)
    rows = []
    for text in teams or ():
        name, colon, members = text.partition(":")
        if not colon:
            raise BadInput(f'--team {text!r} has no players: write it like "Owls:Ann,Bob"')
        rows.append((seating.tidy(name), _items(members)))
    if len(rows) == 1:
        raise BadInput("a game needs 2 to 4 teams, not 1; two who play together are given with --players")
    if seating.play_alone(formed := seating.teams_named(rows)):
        raise BadInput("a team needs at least 2 players; three who play alone are given with --players")
    if sizes.head_count(formed) > seating.MOST_PLAYERS:
        return sizes.class_named(language, [(name, len(members)) for name, members in rows], count(1))
    return seating.checked(formed) if formed else ()


def choices_of(
    language: Language,
    cards: CardChoice,
    *,
    box: bool,
    modes: str | None,
    themes: str | None,
    needs: Mapping[Need, list[str] | None],
) -> dict[str, Any]:
    """The fields of the agreement that flags give."""
    if box and (cards.instead or cards.added or themes is not None):
        raise BadInput("--box plays with your printed cards, so it takes no --cards, --add-cards or --themes")
    named = [(seating.tidy(name), need) for need, names in needs.items() for name in names or ()]
    for name, need in named:
        seating.check_names([name])
        if name == EVERYBODY and need is not Need.CHILD:
            raise BadInput(f"{flag_of(need)} takes a player's name; only --child takes {EVERYBODY!r}")
    choices = {
        "box": box,
        "modes": modes is not None and _modes(language, modes),
        "themes": themes is not None and _themes(language, themes, cards),
        "needs": tuple(dict.fromkeys(named)),
    }
    return {field: value for field, value in choices.items() if value}


def check_needs(teams: Teams, agreement: Agreement, *, dealt: bool) -> None:
    """Teams that were `dealt` may still be mixed, so that each has somebody who shows."""
    if not teams:
        return
    game = with_needs_placed(new_game(teams, Board(()), agreement))
    for who, need in game.agreement.needs:
        if who in game.agreement.strangers:
            names = ", ".join(name for team in teams for name in team.names) or "without names"
            raise BadInput(f"{flag_of(need)} {who!r}: no player has that name; the players are {names}")
    game = spread(game) if dealt else game
    if idle := without_demonstrator(game):
        raise BadInput(f"--guess-only leaves team {idle[0].name!r} with nobody to show a phrase")


def flag_of(need: Need) -> str:
    return f"--{need.replace('_', '-')}"


def _items(text: str) -> tuple[str, ...]:
    return tuple(map(seating.tidy, text.strip().removesuffix(",").split(",")))


def _dealt(language: Language, players: str) -> Teams:
    ids, names = count(1), _items(players)
    counted = len(names) == 1 and names[0].isdecimal() and len(names[0]) < 10
    people = int(names[0]) if counted else len(names)
    if not seating.PAIR <= people <= seating.MOST_IN_CLASS:
        raise BadInput(f"a game needs {seating.PAIR} to {seating.MOST_IN_CLASS} players, not {people}")
    if people > seating.MOST_PLAYERS:
        return sizes.class_of(language, people, ids)
    if counted:
        raise BadInput(f"--players takes a number only above {seating.MOST_PLAYERS}: name them, or leave the flag out")
    named = seating.players_named(names, ids)
    if people == seating.PAIR:
        return seating.checked(sizes.paired(language, seating.each_alone(named, ids), ids))
    return seating.deal_teams(named, list(language.names), ids)


def _modes(language: Language, text: str) -> tuple[Mode, ...]:
    words = {mode.value: (str(language.lines[mode]), str(language.lines[f"mode_{mode}"])) for mode in Mode}
    return tuple(map(Mode, _keys("--modes", text, words)))


def _themes(language: Language, text: str, cards: CardChoice) -> tuple[str, ...]:
    """A file's own themes can be chosen too."""
    words: dict[str, Sequence[str]] = {theme.value: language.cards.themes[theme] for theme in Theme}
    own = [phrase.theme for phrase in (*cards.instead, *cards.added) if phrase.theme]
    return _keys("--themes", text, words | {theme: () for theme in own if theme not in words})


def _keys(flag: str, text: str, words: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Those that are named, by themselves or by one of their `words`."""
    known = {word.casefold(): key for key, own in words.items() for word in own} | {
        key.casefold(): key for key in words
    }
    for item in _items(text):
        if item.casefold() not in known:
            raise BadInput(f"{flag} does not know {item!r}: choose from {', '.join(words)}")
    named = {known[item.casefold()] for item in _items(text)}
    return tuple(key for key in words if key in named)
