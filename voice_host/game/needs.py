"""What the table has chosen, applied to the players who are at it."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game import lineup
from voice_host.game.decks import OwnCard, Wish
from voice_host.game.pieces import Edit, EditKind, Need, Needs, Team, Teams
from voice_host.game.rules import Game, new_game, with_somebody_up
from voice_host.game.teams import Refusal, Refused, name_key, players_of


def with_needs_placed(game: Game) -> Game:
    """A need that waits for somebody of its name goes to them, once they are at the table."""
    ids = {name_key(player.name): player.id for player in players_of(game.teams)}
    needs = ((ids.get(name_key(who), who) if isinstance(who, str) else who, need) for who, need in game.agreement.needs)
    return with_somebody_up(replace(game, agreement=replace(game.agreement, needs=tuple(dict.fromkeys(needs)))))


def needs_by_name(game: Game) -> Needs:
    """Those of the players who are there, and those that wait."""
    names = {player.id: player.name for player in players_of(game.teams)}
    named = ((who if isinstance(who, str) else names.get(who), need) for who, need in game.agreement.needs)
    return tuple((name, need) for name, need in named if name)


def without_demonstrator(game: Game) -> Teams:
    """One of three who play alone may well only guess, if the others do not."""
    idle = tuple(team for team in game.teams if not game.showing(team.id))
    return () if game.alone and len(idle) < len(game.teams) else idle


def check_choices(before: Game, after: Game) -> None:
    """Raises Refused where nothing is left to play, or a team newly has nobody to show."""
    if not after.agreement.modes:
        raise Refused(Refusal.NO_MODE, "no mode is left")
    known = {team.id for team in without_demonstrator(before)}
    if idle := [team for team in without_demonstrator(after) if team.id not in known]:
        raise Refused(Refusal.NOBODY_SHOWS, f"team {idle[0].name!r} has nobody to show a phrase", idle[0].name)


def spread(game: Game) -> Game:
    """A new game in which each need has its player and, as far as can be, each team somebody who shows."""
    game = with_needs_placed(game)
    return with_needs_placed(new_game(_guessers_spread(game), game.board, game.agreement, game.last_id))


def _guessers_spread(game: Game) -> Teams:
    teams = game.teams

    def showing(team: Team) -> list[int]:
        return [place for place, player in enumerate(team.ids) if not game.agreement.has(player, Need.GUESS_ONLY)]

    for place in range(len(teams)):
        richest = max(teams, key=lambda team: len(showing(team)))
        if teams[place].players and not showing(teams[place]) and len(showing(richest)) > 1:
            teams = lineup.swapped(teams, teams[place].players[-1], richest.players[showing(richest)[-1]])
    return teams


def wish_of(game: Game) -> Wish:
    """With two or three players everybody else guesses, so there a card goes to its own author to show."""
    everybody = [player for player in players_of(game.teams) if player != game.demonstrator]
    barred = everybody if game.alone or game.together else game.playing.players
    ids, names = {player.id for player in barred}, {name_key(player.name) for player in barred}

    def knows(card: OwnCard) -> bool:
        return card.author in ids or name_key(card.author_name) in names

    return Wish(game.modes, game.agreement.themes, game.agreement.has(game.demonstrator.id, Need.CHILD), knows)


def choice_differences(before: Game, after: Game) -> Iterator[Edit]:
    was, now = before.agreement, after.agreement
    if was.box != now.box:
        yield Edit(EditKind.BOX, old=was.box, new=now.box)
    for kind in (EditKind.MODES, EditKind.THEMES):
        if set(old := getattr(was, kind)) != set(new := getattr(now, kind)):
            yield Edit(kind, old=",".join(old), new=",".join(new))
    had, has = set(needs_by_name(before)), set(needs_by_name(after))
    present = {player.id: player.name for player in players_of(after.teams)}
    for who, need in dict.fromkeys((*was.needs, *now.needs)):
        name = who if isinstance(who, str) else present.get(who)
        if name and (who, need) not in was.needs and (name, need) not in had:
            yield Edit(EditKind.NEED, name, new=need)
        elif name and (who, need) not in now.needs and (name, need) not in has:
            yield Edit(EditKind.NEED, name, old=need)
