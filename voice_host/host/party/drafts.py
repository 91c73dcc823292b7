"""What a command or the form asks of the teams and the agreement. The set-up and a running game both start from this.

Every function may raise Refused. In the teams that it gives, one may still be a player short.
"""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.game import lineup
from voice_host.game import teams as seating
from voice_host.game.changes import check_hourglass, check_minutes
from voice_host.game.pieces import EVERYBODY, PACES, Agreement, Mode, Need, Player, PlayerId, Team, TeamId, Teams
from voice_host.game.rules import Game
from voice_host.game.teams import Ids, Refusal, Refused, name_key
from voice_host.host.party import sizes
from voice_host.messages.events import FormChoices, FormTeam, SetUp
from voice_host.messages.intents import Command, Intent
from voice_host.words.language import Language

C = Command
OF_THE_TEAMS = (C.JOIN, C.LEAVE, C.MOVE_PLAYER, C.SWAP, C.RENAME)
_SCALES = {"half": 0.5, "double": 2.0}
OF_THE_AGREEMENT = (C.HOURGLASS, C.PACE, C.STRICTNESS)


def drafted(language: Language, game: Game, intent: Intent, ids: Ids) -> Teams:
    teams, team, present = game.teams, intent.team, {player.id: player for player in seating.players_of(game.teams)}
    if not set(intent.players) <= present.keys() or team not in (None, *game.positions):
        raise Refused(Refusal.UNCLEAR, "no such player or team")
    if seating.is_class(teams) and intent.command is not C.RENAME:
        raise Refused(Refusal.NAMELESS, "a class has no players by name")
    match intent.command, [present[player] for player in intent.players], list(map(seating.tidy, intent.names)):
        case C.JOIN, [leaver], [name]:
            seating.check_names([*seating.names_in(teams), name])
            (newcomer,) = seating.players_named([name], ids, game.left)
            return lineup.renamed(lineup.swapped(teams, leaver, replace(newcomer, name=leaver.name)), newcomer.id, name)
        case C.JOIN | C.NAMES, _, [name] if team is None and (back := _returning(game, name)):
            return joined(language, teams, [back], ids, _former_team(game, back))
        case C.JOIN | C.NAMES, _, [_, *_] as names:
            return joined(language, teams, seating.players_named(names, ids, game.left), ids, team)
        case C.LEAVE, _, _ if game.together:
            raise Refused(Refusal.PAIR, "neither of two can leave")
        case C.LEAVE, [_, *_], _:
            return lineup.removed(teams, intent.players)
        case C.MOVE_PLAYER | C.SWAP, _, _ if game.alone:
            raise Refused(Refusal.ALONE, "three who play alone have no teams")
        case C.MOVE_PLAYER, [player], _ if team is not None:
            return lineup.moved(teams, player, team)
        case C.MOVE_PLAYER, [player], _ if len(teams) == seating.FEWEST_TEAMS:
            return lineup.moved(teams, player, next(each.id for each in teams if player not in each.players))
        case C.SWAP, [one, other], _ if seating.team_of(teams, one.id) == seating.team_of(teams, other.id):
            raise Refused(Refusal.TEAMMATES, "they are in one team")
        case C.SWAP, [one, other], _:
            return lineup.swapped(teams, one, other)
        case C.RENAME, [player], [name]:
            return _renamed(teams, player, name)
        case C.RENAME, [], [name] if team is not None:
            return _renamed(teams, game.team(team), name)
    raise Refused(Refusal.UNCLEAR, "a player or a team is not named")


def joined(language: Language, teams: Teams, newcomers: Sequence[Player], ids: Ids, to: TeamId | None = None) -> Teams:
    """Those who played alone are dealt into teams once there are four."""
    players = seating.players_of(teams)
    seating.check_names([*seating.names_in(teams), *(player.name for player in newcomers)])
    if len(players) + len(newcomers) < seating.FEWEST_PLAYERS:
        return seating.each_alone([*players, *newcomers], ids)
    seating.check_count(len(players) + len(newcomers))
    if len(players) > len(teams) > 1:
        return lineup.added(teams, newcomers, to)
    if to is not None and len(players) == seating.FEWEST_PLAYERS:  # the second and the fourth are dealt together
        players.insert(1, players.pop([team.id for team in teams].index(to)))
    return seating.deal_teams([*players, *newcomers], list(language.names), ids)


def _returning(game: Game, name: str) -> Player | None:
    """The one who has left, and has this name in whole or in part."""
    whole = [player for player in game.left if name_key(player.name) == name_key(name)]
    found = whole or [player for player in game.left if name_key(name) in name_key(player.name).split()]
    return found[0] if len(found) == 1 else None


def _former_team(game: Game, player: Player) -> TeamId | None:
    teams = (team for change in reversed(game.changes) for team in change.teams if player.id in team.ids)
    return next((team.id for team in teams if team.id in game.positions and not game.alone), None)


def agreed(agreement: Agreement, intent: Intent) -> Agreement:
    match intent:
        case Intent(C.HOURGLASS, picks=[(_, scale)]):
            return replace(agreement, hourglass=check_hourglass(agreement.hourglass * _SCALES[scale]))
        case Intent(C.HOURGLASS, seconds, relative=relative):
            return replace(agreement, hourglass=check_hourglass((seconds or 0) + agreement.hourglass * relative))
        case Intent(C.MINUTES, int(minutes), relative=True):
            return replace(agreement, minutes=check_minutes(minutes + (agreement.minutes or 0)))
        case Intent(C.MINUTES, int(minutes)):
            return replace(agreement, minutes=check_minutes(minutes) if minutes else None)
        case Intent(C.PACE, int(pace)) if pace in PACES:
            return replace(agreement, pace=pace)
        case Intent(C.STRICTNESS, strictness=strictness) if strictness:
            return replace(agreement, strictness=strictness)
    raise Refused(Refusal.UNCLEAR, "no value is named")


def _renamed(teams: Teams, whom: Player | Team, name: str) -> Teams:
    seating.check_names([*(seating.names_in(teams) - {whom.name}), name])
    return lineup.renamed(teams, whom.id, name)


# The form


def agreed_in_form(agreement: Agreement, form: SetUp, *, with_minutes: bool) -> Agreement:
    """The time limit is part of the agreement only for a game that has not begun."""
    agreement = agreed(replace(agreement, strictness=form.strictness), Intent(C.PACE, form.pace))
    agreement = _chosen_in_form(agreement, form.choices) if form.choices else agreement
    if with_minutes and form.minutes is not None:
        agreement = replace(agreement, minutes=check_minutes(form.minutes) if form.minutes else None)
    return agreement if form.hourglass is None else replace(agreement, hourglass=check_hourglass(form.hourglass))


def _chosen_in_form(agreement: Agreement, chosen: FormChoices) -> Agreement:
    modes, needs = tuple(mode for mode in Mode if mode in chosen.modes), chosen.needs
    needs = tuple((seating.tidy(name), need) for name, need in needs if name != EVERYBODY or need is Need.CHILD)
    return replace(agreement, box=chosen.box, modes=modes, themes=chosen.themes, needs=needs)


def from_form(language: Language, game: Game, form: SetUp) -> Teams:
    if any(row.crowd for row in form.teams):
        return sizes.class_from_form(language, game, form.teams)
    ids, present = game.new_ids(), {player.id for player in seating.players_of(game.teams)}
    columns = _people(game, form.teams, ids)
    listed = [player for column in columns for player in column]
    if form.players_before is not None and present - form.players_before - {player.id for player in listed}:
        raise Refused(Refusal.OUTDATED, "somebody has joined since the form was opened")
    alone = len(columns) == len(listed) == seating.FEWEST_PLAYERS and all(columns)
    names = [
        column[0].name if alone else seating.tidy(row.name) for row, column in zip(form.teams, columns, strict=True)
    ]
    spare = iter(seating.spare_names(list(language.names), [*names, *(player.name for player in listed)]))
    pawns = _pawns(game.teams if alone == game.alone else (), form.teams, columns)
    teams = zip(pawns, names, columns, strict=True)
    return seating.checked([Team(id or TeamId(next(ids)), name or next(spare, ""), team) for id, name, team in teams])


def _people(game: Game, rows: Sequence[FormTeam], ids: Ids) -> list[tuple[Player, ...]]:
    """Who each line of the form is.

    A name that is typed over is a new name for the same player. But the name of somebody else in the game means that
    person, unless it is a teammate's whose own line was given a name that is new.
    """
    by_name = {name_key(player.name): player.id for player in seating.players_of(game.teams)}
    lines = [(place, id, seating.tidy(name)) for place, row in enumerate(rows) for id, name in row.players]
    renaming = {place for place, id, name in lines if id in by_name.values() and name_key(name) not in by_name}
    column_of = {id: place for place, id, _ in lines}
    taken: dict[int, PlayerId] = {}
    for number, (place, id, name) in enumerate(lines):
        other = by_name.get(name_key(name))
        handed_on = id and other != id and other in column_of and (game.alone or column_of[other] == place)
        if other and other not in taken.values() and not (handed_on and column_of[other] in renaming):
            taken[number] = other
    for number, (_, id, _) in enumerate(lines):
        if id and number not in taken and id in by_name.values() and id not in taken.values():
            taken[number] = id
    new = iter(seating.players_named([name for n, (*_, name) in enumerate(lines) if n not in taken], ids, game.left))
    people = [(place, Player(taken[n], name) if n in taken else next(new)) for n, (place, _, name) in enumerate(lines)]
    return [tuple(player for column, player in people if column == place) for place in range(len(rows))]


def _pawns(before: Teams, rows: Sequence[FormTeam], columns: Sequence[Sequence[Player]]) -> list[TeamId | None]:
    """Which team each column is. A pawn stays with its players, and one that all have left goes to those who came."""

    def claim(pair: tuple[int, Team]) -> tuple[bool, int, bool]:
        place, team = pair
        stayed, own = len({player.id for player in columns[place]} & {*team.ids}), rows[place].id == team.id
        return own and stayed > 0, stayed, own

    pawns: dict[int, TeamId] = {}
    for pair in sorted(((place, team) for place in range(len(rows)) for team in before), key=claim, reverse=True):
        if pair[0] not in pawns and pair[1].id not in pawns.values() and (any(claim(pair)) or len(rows) == len(before)):
            pawns[pair[0]] = pair[1].id
    return [pawns.get(place) for place in range(len(rows))]
