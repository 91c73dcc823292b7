"""Changes between turns: to the teams, the pawns, the agreement and the time.

The functions that make a change give a draft. `recorded` turns any number of them into one step that can be undone.
"""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game import lineup
from voice_host.game.needs import choice_differences, with_needs_placed
from voice_host.game.pieces import (
    LONGEST_GAME,
    LONGEST_HOURGLASS,
    Edit,
    EditKind,
    Player,
    PlayerId,
    Team,
    TeamId,
    Teams,
)
from voice_host.game.rules import START, Change, Deed, Game, done, highest_id, rule, taken_back
from voice_host.game.teams import Refusal, Refused, checked, play_alone, players_of, team_of


def check_hourglass(seconds: float) -> float:
    if not 0 < seconds <= LONGEST_HOURGLASS:
        message = f"--hourglass must be more than 0 and at most {LONGEST_HOURGLASS} seconds, not {seconds:g}"
        raise Refused(Refusal.HOURGLASS, message)
    return float(seconds)


def check_minutes(minutes: float) -> float:
    if not 0 < minutes <= LONGEST_GAME:
        raise Refused(Refusal.MINUTES, f"--minutes must be more than 0 and at most {LONGEST_GAME}, not {minutes:g}")
    return float(minutes)


def with_pawn(game: Game, team: TeamId, position: int) -> Game:
    """It bumps nobody, and stays on the board."""
    return replace(game, positions={**game.positions, team: max(START, min(position, game.board.finish))})


def with_minutes(game: Game, minutes: float) -> Game:
    """So many more minutes of play, or with 0 no limit. Either lifts a last lap."""
    deadline = game.seconds_played + 60 * check_minutes(minutes) if minutes else None
    return replace(game, deadline=deadline, final_lap=None)


def with_last_lap(game: Game) -> Game:
    return game if game.last_lap else replace(game, final_lap=game.lap)


def with_teams(game: Game, teams: Teams) -> Game:
    """The pawns stay, and so do the orders of teams and Demonstrators. Three who go into teams start again.

    Raises Refused.
    """
    order, last = [team.id for team in game.teams], _last_turns(game)
    teams = checked(sorted(teams, key=lambda team: order.index(team.id) if team.id in order else len(order)))
    if play_alone(teams) and not game.alone:
        teams = tuple(sorted(teams, key=lambda team: (team.ids[0] != game.demonstrator.id, last.get(team.ids[0], 0))))
    staying, present = [team.id for team in teams if team.id in order], {one.id for one in players_of(teams)}
    still_to_play = [team for team in staying if order.index(team) >= order.index(game.turn)]
    reseated = replace(
        game,
        teams=teams,
        positions={team.id: _position(game, team) for team in teams},
        turn=still_to_play[0] if still_to_play else teams[0].id,
        lap=game.lap + bool(staying and not still_to_play),
        queues={team.id: _queue(game, team, present) for team in teams},
        last_id=highest_id(teams, game.last_id),
        left=tuple(one for one in (*game.left, *players_of(game.teams)) if one.id not in present),
        disbanded=(*game.disbanded, *(team for team in game.teams if team.id not in staying)),
    )
    return with_needs_placed(reseated)


def recorded(game: Game, draft: Game) -> Game:
    """The draft, with its differences from the game as one more change. Raises Refused if there are none."""
    change = Change(len(game.rulings), _some(differences(game, draft)), game.teams)
    return done(game, Deed.CHANGE, replace(draft, changes=(*game.changes, change)))


def with_sequel(game: Game, draft: Game) -> Game:
    """The same for a draft of the game that comes after a finished one."""
    _some(differences(game.coming, draft))
    return done(game, Deed.PLAN, replace(game, sequel=draft, last_id=draft.last_id))


def admitted_under_ruling(game: Game, player: Player, team: TeamId | None) -> Game:
    """As if they had joined just before the last ruling, which stays the step that "undo" takes back."""
    before, last = taken_back(game), game.rulings[-1]
    joined = recorded(before, with_teams(before, lineup.added(before.teams, [player], team)))
    return rule(joined, last.round, last.outcome, last.guessed_by, last.seconds)


def differences(before: Game, after: Game) -> tuple[Edit, ...]:
    edits = list(team_differences(before.teams, after.teams))
    for team in after.teams:
        if (start := before.positions.get(team.id)) not in (None, end := after.positions[team.id]):
            edits.append(Edit(EditKind.PAWN, team=team.name, old=start, new=end))
    for kind in (EditKind.HOURGLASS, EditKind.PACE, EditKind.STRICTNESS):
        if (old := getattr(before.agreement, kind)) != (new := getattr(after.agreement, kind)):
            edits.append(Edit(kind, old=old, new=new))
    if before.deadline != after.deadline:
        old, new = (None if g.seconds_left is None else round(g.seconds_left / 60, 2) for g in (before, after))
        edits.append(Edit(EditKind.MINUTES, old=old, new=new))
    elif before.last_lap != after.last_lap:
        edits.append(Edit(EditKind.LAST_LAP, old=before.last_lap, new=after.last_lap))
    return (*edits, *choice_differences(before, after))


def team_differences(before: Teams, after: Teams) -> Iterator[Edit]:
    was, now = ({one.id: (one.name, team) for team in teams for one in team.players} for teams in (before, after))
    for player, (name, _) in was.items():
        if player in now and now[player][0] != name:
            yield Edit(EditKind.RENAMED, old=name, new=now[player][0])
    team_names = {team.id: team.name for team in before if team.names != (team.name,)}
    for team in after:
        if team_names.get(team.id, team.name) != team.name:
            yield Edit(EditKind.TEAM_RENAMED, old=team_names[team.id], new=team.name)
    yield from (Edit(EditKind.LEFT, name, team.name) for player, (name, team) in was.items() if player not in now)
    for player, (name, team) in now.items():
        if player not in was:
            yield Edit(EditKind.JOINED, name, team.name)
        elif was[player][1].id != team.id and not is_regrouped(before, after):
            yield Edit(EditKind.MOVED, name, old=was[player][1].name, new=team.name)
    if is_regrouped(before, after):
        yield Edit(EditKind.REGROUPED, old=len(before), new=len(after))


def is_regrouped(before: Teams, after: Teams) -> bool:
    return {team.id for team in before} != {team.id for team in after}


def _some(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    if not edits:
        raise Refused(Refusal.NO_CHANGE, "nothing would change")
    return edits


def _last_turns(game: Game) -> dict[PlayerId, int]:
    return {ruling.round.demonstrator: place for place, ruling in enumerate(game.rulings, 1)}


def _queue(game: Game, team: Team, present: set[PlayerId]) -> tuple[PlayerId, ...]:
    """Whoever is up next stays so, and a newcomer takes the place of somebody who leaves.

    Anybody else who is new to the team goes behind those who have waited at least as long.
    """
    last, known = _last_turns(game), {player.id for player in players_of(game.teams)}
    newcomers = (player for player in team.ids if player not in known)
    places = [player if player in present else next(newcomers, player) for player in game.queues.get(team.id, ())]
    queue = [player for player in places if player in team.ids]
    staying = len(queue)
    for player in team.ids:
        if player not in queue:
            waited = [place for place, other in enumerate(queue, 1) if last.get(other, 0) <= last.get(player, 0)]
            queue.insert(max(waited, default=min(staying, 1)), player)
    return tuple(queue)


def _position(game: Game, team: Team) -> int:
    """A new team starts level with the rearmost of those that its players come from."""
    if team.id in game.positions or game.alone:
        return game.positions.get(team.id, START)
    sources = [team_of(game.teams, one.id) for one in players_of(game.teams) if one.id in team.ids]
    return min(game.positions[source.id] for source in sources or game.teams)
