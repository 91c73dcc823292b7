"""Changes between turns: to the teams, the pawns, the agreement and the time.

The functions that make a change give a draft. `recorded` turns any number of them into one step that can be undone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from voice_host.game import lineup
from voice_host.game.lineup import Teams
from voice_host.game.pieces import LONGEST_GAME, LONGEST_HOURGLASS, Edit, EditKind, Team
from voice_host.game.rules import START, Change, Game, Ruling, with_rulings
from voice_host.game.teams import Refusal, Refused, checked, play_alone, players_of, team_of

Renames = Mapping[str, str]


def check_hourglass(seconds: float) -> float:
    if not 0 < seconds <= LONGEST_HOURGLASS:
        message = f"--hourglass must be more than 0 and at most {LONGEST_HOURGLASS} seconds, not {seconds:g}"
        raise Refused(Refusal.HOURGLASS, message)
    return float(seconds)


def check_minutes(minutes: float) -> float:
    if not 0 < minutes <= LONGEST_GAME:
        raise Refused(Refusal.MINUTES, f"--minutes must be more than 0 and at most {LONGEST_GAME}, not {minutes:g}")
    return float(minutes)


def with_pawn(game: Game, team: int, position: int) -> Game:
    """It bumps nobody, and stays on the board."""
    position = max(START, min(position, game.board.finish))
    return replace(game, positions=(*game.positions[:team], position, *game.positions[team + 1 :]))


def with_minutes(game: Game, minutes: float) -> Game:
    """So many more minutes of play, or with 0 no limit. Either lifts a last lap."""
    deadline = game.seconds_played + 60 * check_minutes(minutes) if minutes else None
    return replace(game, deadline=deadline, final_lap=None)


def with_last_lap(game: Game) -> Game:
    return game if game.last_lap else replace(game, final_lap=game.lap)


def with_teams(game: Game, teams: Teams, renames: Renames | None = None) -> Game:
    """The pawns stay, and so does everybody's place in the order of Demonstrators. Raises Refused."""
    teams, game = checked(teams), _renamed(game, renames or {})
    by_name = {team.name: team for team in teams}
    if by_name.keys() == {team.name for team in game.teams}:
        teams = tuple(by_name[team.name] for team in game.teams)
    if _is_regrouped(game.teams, teams):
        return _regrouped(game, teams)
    queues = tuple(_queue(game, team, queue) for team, queue in zip(teams, game.queues, strict=True))
    return replace(game, teams=teams, queues=queues)


def recorded(game: Game, draft: Game, renames: Renames | None = None) -> Game:
    """The draft, with its differences from the game as one more change. If there are none, the game itself."""
    if not (edits := differences(game, draft, renames or {})):
        return game
    before = replace(game, rulings=(), earlier=(), changes=())
    names = tuple(ruling.round.demonstrator for ruling in game.all_rulings) if renames else ()
    return replace(draft, changes=(*game.changes, Change(game.rounds_played, edits, before, names)))


def latest(game: Game) -> Change | None:
    """The last change, unless a round has been played since."""
    return game.changes[-1] if game.changes and game.changes[-1].rounds == game.rounds_played else None


def taken_back(game: Game) -> Game:
    """The game before its `latest` change. The time that has passed is not given back."""
    change = game.changes[-1]
    rulings = _shown_by(game.all_rulings, change.demonstrators) if change.demonstrators else game.all_rulings
    return with_rulings(replace(change.before, changes=game.changes[:-1], seconds_played=game.seconds_played), rulings)


def renames_in(edits: Sequence[Edit]) -> dict[str, str]:
    return {str(edit.old): str(edit.new) for edit in edits if edit.kind is EditKind.RENAMED}


def differences(before: Game, after: Game, renames: Renames) -> tuple[Edit, ...]:
    edits = list(team_differences(before.teams, after.teams, renames))
    regrouped = _is_regrouped(before.teams, after.teams)
    if not regrouped:
        pawns = zip(after.teams, before.positions, after.positions, strict=True)
        edits += [Edit(EditKind.PAWN, team=team.name, old=old, new=new) for team, old, new in pawns if old != new]
    for kind in (EditKind.HOURGLASS, EditKind.PACE, EditKind.STRICTNESS):
        if (old := getattr(before.agreement, kind)) != (new := getattr(after.agreement, kind)):
            edits.append(Edit(kind, old=old, new=new))
    if before.deadline != after.deadline:
        old, new = (None if g.seconds_left is None else round(g.seconds_left / 60, 2) for g in (before, after))
        edits.append(Edit(EditKind.MINUTES, old=old, new=new))
    elif before.last_lap != after.last_lap:
        edits.append(Edit(EditKind.LAST_LAP, old=before.last_lap, new=after.last_lap))
    return tuple(edits)


def team_differences(before: Teams, after: Teams, renames: Renames) -> Iterator[Edit]:
    yield from (Edit(EditKind.RENAMED, old=old, new=new) for old, new in renames.items() if old != new)
    before, regrouped = lineup.renamed(before, renames), _is_regrouped(before, after)
    was, now = ({name: team for team, each in enumerate(teams) for name in each.players} for teams in (before, after))
    if not regrouped:
        pairs = zip(before, after, strict=True)
        yield from (Edit(EditKind.TEAM_RENAMED, old=a.name, new=b.name) for a, b in pairs if a.name != b.name)
    yield from (Edit(EditKind.LEFT, player, before[was[player]].name) for player in was if player not in now)
    for player, team in now.items():
        if player not in was:
            yield Edit(EditKind.JOINED, player, after[team].name)
        elif was[player] != team and not regrouped:
            yield Edit(EditKind.MOVED, player, old=before[was[player]].name, new=after[team].name)
    if regrouped:
        yield Edit(EditKind.REGROUPED, old=len(before), new=len(after))


def _is_regrouped(before: Teams, after: Teams) -> bool:
    return len(before) != len(after) or play_alone(before) != play_alone(after)


def _renamed(game: Game, renames: Renames) -> Game:
    """People keep their turns and awards under a new name."""
    if not renames:
        return game
    names = [renames.get(ruling.round.demonstrator, ruling.round.demonstrator) for ruling in game.all_rulings]
    rulings, earlier = _shown_by(game.all_rulings, names), len(game.earlier)
    queues = tuple(tuple(renames.get(player, player) for player in queue) for queue in game.queues)
    teams = lineup.renamed(game.teams, renames)
    return replace(game, teams=teams, queues=queues, earlier=rulings[:earlier], rulings=rulings[earlier:])


def _shown_by(rulings: Sequence[Ruling], demonstrators: Sequence[str]) -> tuple[Ruling, ...]:
    pairs = zip(rulings, demonstrators, strict=True)
    return tuple(replace(ruling, round=replace(ruling.round, demonstrator=name)) for ruling, name in pairs)


def _last_turns(game: Game) -> dict[str, int]:
    return {ruling.round.demonstrator: place for place, ruling in enumerate(game.all_rulings, 1)}


def _queue(game: Game, team: Team, before: Sequence[str]) -> tuple[str, ...]:
    """Whoever is up next stays so. Somebody new to the team goes behind those who have waited at least as long."""
    queue, last = [player for player in before if player in team.players], _last_turns(game)
    staying = len(queue)
    for player in team.players:
        if player not in queue:
            waited = [place for place, other in enumerate(queue, 1) if last.get(other, 0) <= last.get(player, 0)]
            queue.insert(max(waited, default=min(staying, 1)), player)
    return tuple(queue)


def _regrouped(game: Game, teams: Teams) -> Game:
    """Three who go into teams start again. Otherwise the race goes on from where it is."""
    old = {team.name: index for index, team in enumerate(game.teams)}
    if play_alone(teams):
        last = _last_turns(game)
        teams = tuple(sorted(teams, key=lambda team: (team.name != game.demonstrator, last.get(team.name, 0))))
    still_to_play = [index for index, team in enumerate(teams) if old.get(team.name, -1) >= game.turn]
    ends_lap = not still_to_play and any(team.name in old for team in teams)
    return replace(
        game,
        teams=teams,
        positions=tuple(START if game.alone else _position(game, team, old.get(team.name)) for team in teams),
        turn=still_to_play[0] if still_to_play else 0,
        queues=tuple(_queue(game, team, game.queues[old[team.name]] if team.name in old else ()) for team in teams),
        rulings=(),
        earlier=game.all_rulings,
        final_lap=None if game.final_lap is None else game.final_lap - game.lap - ends_lap,
    )


def _position(game: Game, team: Team, same: int | None) -> int:
    """A new team starts level with the rearmost of those that its players come from."""
    present = players_of(game.teams)
    sources = [team_of(game.teams, player) for player in team.players if player in present] if same is None else [same]
    return min((game.positions[source] for source in sources), default=min(game.positions))
