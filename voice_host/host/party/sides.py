"""Teams as the table wants them: its own, or drawn anew. The pawns stay with the teams."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from voice_host.game import lineup
from voice_host.game import teams as seating
from voice_host.game.pieces import Player, Team, TeamId, Teams
from voice_host.game.teams import Ids, Refusal, Refused
from voice_host.host.evening import Evening
from voice_host.messages.intents import Command, Intent

REGROUPING = (Command.SHUFFLE, Command.OWN_TEAMS, Command.SEPARATE)


def regrouped(e: Evening, intent: Intent, ids: Ids) -> Teams:
    """In the set-up there may be only one team so far. Raises Refused."""
    game = e.game.coming
    teams = tuple(team for team in game.teams if team.names != (team.name,))
    if intent.command is Command.SHUFFLE:
        return _shuffled(teams, random.Random(f"{e.plan.seed} {len(e.game.undo)}"))
    if intent.command is Command.SEPARATE:
        return _separated(teams, *map(game.player, intent.players))
    if not (intent.names or intent.players):
        raise Refused(Refusal.NO_SIDES, "nobody is named")
    present = seating.players_of(game.teams) if e.begun or game.setup.named else []
    names = [seating.tidy(name) for name in intent.names]
    seating.check_names(names)
    people = iter(seating.players_named(names, ids, (*present, *game.left)))
    sides = [tuple(next(people) for _ in side) for side in intent.sides] or [tuple(map(game.player, intent.players))]
    if len(sides) == 1 and len(teams) > 1 and set(sides[0]) <= set(present):
        return _brought_together(teams, sides[0])
    named = {player.id for side in sides for player in side}
    if len(sides) == 1 and not e.begun:  # the teams are named one by one
        kept = (tuple(one for one in team.players if one in present and one.id not in named) for team in teams)
        sides = [*filter(None, kept), *sides]
    placed = {player.id for side in sides for player in side}
    others = [player for player in present if player.id not in placed]
    if len(sides) == 1 and len(others) > 1:
        sides, others = [*sides, tuple(others)], []
    return lineup.added(_seated(e, teams, sides, intent.titles, ids), others)


def evened(teams: Teams, move: Intent) -> Teams:
    """A team that a player has left too small gets one of those whom the move did not name."""
    spare = [player for player in lineup.spare_players(teams) if player.id not in (*move.players, *move.named)]
    short = lineup.vacancy(teams)
    return lineup.moved(teams, spare[-1], short.id) if short and spare else teams


def _separated(teams: Teams, one: Player, other: Player) -> Teams:
    rivals = [team for team in teams if one not in team.players]
    if not rivals or len(rivals) == len(teams) or any(other in team.players for team in rivals):
        raise Refused(Refusal.NO_CHANGE, "they are not in one of several teams")
    return lineup.swapped(teams, other, rivals[0].players[-1])


def _shuffled(teams: Teams, chance: random.Random) -> Teams:
    if len(teams) < seating.FEWEST_TEAMS or lineup.vacancy(teams) or any(len(team.ids) < 2 for team in teams):
        raise Refused(Refusal.NO_CHANGE, "there are no teams to shuffle")
    players, drawn = seating.players_of(teams), teams
    while {frozenset(team.ids) for team in drawn} == {frozenset(team.ids) for team in teams}:
        chance.shuffle(players)
        drawn = tuple(replace(team, players=tuple(players[place :: len(teams)])) for place, team in enumerate(teams))
    return drawn


def _brought_together(teams: Teams, side: Sequence[Player]) -> Teams:
    """In the team that most of them are in. Each changes places with somebody, so that the teams stay even."""
    home = max(teams, key=lambda team: (len(set(side) & set(team.players)), side[0] in team.players))
    spare = [player for player in home.players if player not in side]
    for player in side:
        if player not in home.players:
            teams = lineup.swapped(teams, player, spare.pop()) if spare else lineup.moved(teams, player, home.id)
    return teams


def _seated(e: Evening, teams: Teams, sides: Sequence[tuple[Player, ...]], titles: Sequence[str], ids: Ids) -> Teams:
    """A side takes over the team of its title, or in a running game the one that most of its players come from."""
    if len(sides) > seating.MOST_TEAMS:
        raise Refused(Refusal.TEAM_COUNT, f"a game has at most {seating.MOST_TEAMS} teams")
    free, seated = list(teams), []
    taken = [*(team.name for team in teams), *(player.name for side in sides for player in side)]
    names = iter(seating.spare_names(list(e.language.names), taken))
    titled = {seating.name_key(title): side for title, side in zip(titles, sides, strict=False)}
    for side, title in zip_longest(sides, titles):
        fitting = [team for team in free if titled.get(seating.name_key(team.name), side) == side]
        claims = {
            team: (seating.name_key(team.name) in titled, len(set(side) & set(team.players)) * e.begun)
            for team in fitting
        }
        if old := max(claims, key=claims.__getitem__, default=None):
            free.remove(old)
        seated.append(Team(old.id if old else TeamId(next(ids)), title or (old.name if old else next(names)), side))
    return tuple(seated)
