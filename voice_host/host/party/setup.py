"""The questions before a game. Each answer is a step on the undo stack of a game that has not begun."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from voice_host.game import lineup, machine
from voice_host.game import teams as seating
from voice_host.game.changes import is_regrouped, team_differences
from voice_host.game.needs import check_choices, spread, with_needs_placed
from voice_host.game.pieces import Agreement, Asked, Edit, EditKind, Needs, Player, Setup, State, Strictness, Teams
from voice_host.game.rules import Deed, Game, done, new_game, rematch
from voice_host.host.evening import Evening, Move, Stage
from voice_host.host.party import choices, drafts, games, roll, sides, sizes
from voice_host.host.party.changes import open_form
from voice_host.host.party.drafts import OF_THE_AGREEMENT, OF_THE_TEAMS
from voice_host.host.responses import moved, replied
from voice_host.host.undo import corrections, undo
from voice_host.host.voice import narration
from voice_host.host.voice.edits import PACE_NAMES, edit_line, limit_lines, team_lines
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent

C = Command
_LARGEST_COUNT_HEARD = 20


def _ask(e: Evening) -> list[str]:
    question = e.game.setup.question
    if question is Asked.PLAYERS and e.game.teams:
        return [e.line("setup_who_else_or_done" if len(e.game.teams) > 1 else "setup_who_else")]
    if question is Asked.PLAYERS:
        return [e.line("ask_players"), e.line("setup_or_last_time" if e.plan.last else "setup_or_names")]
    return [*(narration.paper(e) if question is Asked.RULES else []), e.line(f"ask_{question}")]


def _moves(e: Evening) -> Iterator[Move]:
    game, collecting = e.game, bool(e.game.teams)
    yield from corrections(e)
    yield e.move(C.START, _start, offered=False)
    match game.setup.question:
        case Asked.PLAYERS:
            if len(seating.players_of(game.teams)) >= seating.PAIR:
                yield _labelled(
                    e.move(C.READY, lambda e, _: _formed(e, game.teams), main=True), e.line("setup_everyone")
                )
                yield e.move(C.NO, lambda e, _: _formed(e, game.teams), offered=False)  # to "Who else?"
            for number in range(1, _LARGEST_COUNT_HEARD + 1):
                offered = seating.PAIR <= number <= seating.MOST_PLAYERS and not collecting
                yield _labelled(
                    e.move(C.PLAYERS, _count_off, number, main=not collecting, offered=offered), str(number)
                )
            yield e.move(C.PLAYERS, _count_off, main=not collecting, offered=False)
            yield e.move(C.SAME_AS_LAST_TIME, _as_last_time, main=not collecting, offered=e.plan.last is not None)
        case Asked.STRICTNESS:
            yield from (_eager(e.move(command, _strictness, main=True)) for command in (C.EXACT, C.NORMAL, C.LOOSE))
        case Asked.PACE:
            yield from (_eager(e.move(command, _pace, main=True)) for command in (C.SHORT, C.NORMAL, C.LONG))
            yield _eager(e.move(C.MINUTES, change, main=True, offered=False))
        case Asked.RULES:
            yield from (_eager(e.move(command, _rules, main=True)) for command in (C.YES, C.NO))
    if len(game.setup.questions) >= len(Asked) - 1:  # the teams are being formed, or were a moment ago
        yield from _splits(e, game.teams) * (game.setup.question is not Asked.PLAYERS)
        yield e.move(C.NAMES, _take_names, offered=False)
    yield e.move(C.TEAMS, _split, offered=False)
    yield _eager(e.move(C.UNDO, undo))
    unasked = [
        e.move(each, change, offered=False) for each in (*OF_THE_TEAMS * collecting, C.MINUTES, *OF_THE_AGREEMENT)
    ]
    unasked.append(e.move(C.NEED, _need, offered=False))
    unasked += [e.move(each, _regroup, offered=False) for each in sides.REGROUPING]
    unasked.append(e.move(C.OPEN_FORM, open_form, offered=False))
    yield from map(_eager, unasked)


SETUP = Stage(_ask, _moves, changes=False)


def change(e: Evening, intent: Intent) -> Evening:
    """Something that was not asked for. The question stays, unless this settles it."""
    game, setup, ids = e.game, e.game.setup, e.game.new_ids()
    if intent.command is C.JOIN and intent.team is None and setup.question is Asked.PLAYERS:
        return _take_names(e, intent)
    if intent.command is C.LEAVE and setup.question is Asked.PLAYERS:
        staying = [player for player in _in_order(game.teams) if player.id not in intent.players]
        teams = drafts.joined(e.language, (), staying, ids)
        return _went_on(e, setup, *[_so_far(e, teams)] * bool(staying), teams=teams)
    if intent.command is C.LEAVE and sizes.head_count(game.teams) - len(intent.players) == seating.PAIR:
        staying = [player for player in _in_order(game.teams) if player.id not in intent.players]
        return _formed(e, seating.each_alone(staying, ids), named=setup.named)
    if intent.command in OF_THE_TEAMS:
        teams = sides.evened(drafts.drafted(e.language, game, intent, ids), intent)
        teams = seating.checked(lineup.filled(teams, ids)) if _has_enough(teams) else teams
        named = setup.named or not game.teams or (intent.command is C.RENAME and bool(intent.players))
        return _went_on(e, replace(setup, named=named), *_differences(e, teams), teams=teams)
    agreement = drafts.agreed(game.agreement, intent)
    said = edit_line(e.lines, Edit(EditKind(intent.command), new=getattr(agreement, intent.command)))
    if intent.command is C.MINUTES and setup.question is Asked.PACE:  # it says how long the game is to be
        setup = _answered(game)
    return _went_on(e, replace(setup, settled=setup.settled | {intent.command}), said, agreement=agreement)


def filled_in(e: Evening, form: SetUp) -> Evening:
    """Takes the table's form in place of all the questions."""
    teams = drafts.from_form(e.language, e.game, form)
    agreement = drafts.agreed_in_form(e.game.agreement, form, with_minutes=True)
    check_choices(new_game((), e.game.board, agreement), spread(new_game(teams, e.game.board, agreement)))
    return _went_on(e, Setup(), *limit_lines(e.lines, agreement.minutes), teams=teams, agreement=agreement)


def _went_on(
    e: Evening, setup: Setup, *lines: str, teams: Teams | None = None, agreement: Agreement | None = None
) -> Evening:
    before = e.game
    agreement = agreement or replace(before.agreement, needs=_needs_among(before, teams or before.teams))
    game = new_game(before.teams if teams is None else teams, before.board, agreement, before.last_id)
    game = with_needs_placed(game)
    if setup.question is None:
        return games.begun(e, game, *lines)
    return moved(e, machine.change(e.play, done(before, Deed.PLAN, replace(game, setup=setup))), *lines)


def _needs_among(game: Game, teams: Teams) -> Needs:
    """Somebody who is named anew has a new id, and is known by the name."""
    staying = {player.id for player in seating.players_of(teams)}
    anew = {seating.name_key(player.name) for player in seating.players_of(teams)}
    gone = {
        player.id: player.name
        for player in seating.players_of(game.teams)
        if player.id not in staying and seating.name_key(player.name) in anew
    }
    return tuple((who if isinstance(who, str) else gone.get(who, who), need) for who, need in game.agreement.needs)


def _answered(game: Game) -> Setup:
    return replace(
        game.setup, questions=tuple(each for each in game.setup.questions if each is not game.setup.question)
    )


# The agreement


def _strictness(e: Evening, intent: Intent) -> Evening:
    agreement = replace(e.game.agreement, strictness=Strictness(intent.command))
    return _went_on(e, _answered(e.game), e.line(f"agreed_{intent.command}"), agreement=agreement)


def _pace(e: Evening, intent: Intent) -> Evening:
    pace = next(pace for pace, name in PACE_NAMES.items() if name == intent.command)
    return _went_on(e, _answered(e.game), _pace_line(e, pace), agreement=replace(e.game.agreement, pace=pace))


def _pace_line(e: Evening, pace: int) -> str:
    return e.line(f"agreed_{PACE_NAMES[pace]}" if pace else "agreed_usual")


def _start(e: Evening, intent: Intent) -> Evening:
    """What has not been asked stays as it is."""
    if e.game.setup.question is Asked.PLAYERS:
        if len(seating.players_of(e.game.teams)) < 2:
            return replied(e, e.line("setup_needs_players"), *_ask(e))
        e = _formed(e, e.game.teams)
    if e.state is not State.SETUP:
        return e
    agreement, open = e.game.agreement, set(e.game.setup.questions) - e.game.setup.settled
    said = [e.line(f"agreed_{agreement.strictness}")] * (Asked.STRICTNESS in open)
    return _went_on(e, Setup(), *said, *[_pace_line(e, agreement.pace)] * (Asked.PACE in open))


def _rules(e: Evening, intent: Intent) -> Evening:
    return _went_on(e, _answered(e.game), *narration.rules(e.lines, e.game) * (intent.command is C.YES))


def _need(e: Evening, intent: Intent) -> Evening:
    """At a table that has only counted off, "Lily is seven" also names one of them."""
    if intent.names and len(_numbered_players(e)) >= len(intent.names) < seating.FEWEST_PLAYERS:
        e = _take_names(e, Intent(C.NAMES, names=intent.names))
    return choices.choose(e, intent)


def _as_last_time(e: Evening, intent: Intent) -> Evening:
    if not e.plan.last:
        return moved(e, e.play, e.line("setup_no_last_time"))
    last, given = rematch(e.plan.last), {term: getattr(e.game.agreement, term) for term in e.game.setup.settled}
    teams, given = sizes.reissued(last.teams, e.game.new_ids()), given | choices.needs_of_both(last, e.game)
    said = [e.line("setup_as_last_time"), *team_lines(e.lines, teams)]
    said += [] if "minutes" in given else limit_lines(e.lines, last.agreement.minutes)
    return _went_on(e, Setup(), *said, teams=teams, agreement=replace(last.agreement, **given))


# The players


def _count_off(e: Evening, intent: Intent) -> Evening:
    players, game = intent.value or 0, e.game
    if not seating.PAIR <= players <= seating.MOST_IN_CLASS:
        return moved(e, e.play, e.line("bad_count"))
    if game.setup.named and players == len(seating.players_of(game.teams)):
        return _formed(e, game.teams)
    return _formed(e, _numbered(e, players, seating.usual_team_count(players)), named=False)


def _split(e: Evening, intent: Intent) -> Evening:
    game, players, count = e.game, _in_order(e.game.teams), intent.value or 0
    if game.setup.question is Asked.PLAYERS:
        return replied(e, e.line("setup_needs_players"), *_ask(e))
    if count == len(game.teams):
        return replied(e, e.line("refused_no_change"), *_ask(e))
    if count not in seating.team_counts(sizes.head_count(game.teams)):
        is_possible = seating.FEWEST_TEAMS <= count <= seating.MOST_TEAMS
        raise seating.Refused(
            seating.Refusal.SMALL_TEAM if is_possible else seating.Refusal.TEAM_COUNT, "no such split"
        )
    if seating.is_class(game.teams):
        teams = _numbered(e, sizes.head_count(game.teams), count)
    elif game.setup.named:
        teams = seating.deal_teams(players, list(e.language.names), game.new_ids(), count)
    else:
        teams = _numbered(e, len(players), count)
    return _went_on(e, game.setup, *_in_words(e, teams, named=game.setup.named), teams=teams)


def _take_names(e: Evening, intent: Intent) -> Evening:
    """Three or more in one breath are the whole party. Fewer are added to it."""
    game, names, ids = e.game, [seating.tidy(name) for name in intent.names], e.game.new_ids()
    if not names:
        raise seating.Refused(seating.Refusal.UNCLEAR, "nobody is named")
    if len(names) > seating.MOST_PLAYERS:
        return _count_off(e, Intent(C.PLAYERS, len(names)))
    whole = len(names) >= seating.FEWEST_PLAYERS
    taken = [] if whole or not game.setup.named else [player.name for player in seating.players_of(game.teams)]
    if (gap := roll.first_gap(names, taken)) is not None:
        intent = replace(intent, names=tuple(names))
        return roll.asked_for_name(e, _noted(e, roll.without_gaps(names, taken)), intent, gap, _take_names)
    if game.setup.question is not Asked.PLAYERS and not whole:
        numbered = _numbered_players(e)
        for player, name in zip(numbered, names, strict=False):
            e = change(e, Intent(C.RENAME, players=(player.id,), names=(name,)))
        return e if numbered else change(e, Intent(C.JOIN, names=tuple(names)))
    present = _in_order(game.teams) if game.setup.named else []
    said = seating.players_named(names, ids, present if whole else ())
    everybody = said if {one.id for one in said} & {one.id for one in present} else (*present, *said)
    teams = drafts.joined(e.language, (), everybody, ids)
    return _formed(e, teams) if whole else _went_on(e, replace(game.setup, named=True), _so_far(e, teams), teams=teams)


def _noted(e: Evening, names: Sequence[str]) -> Evening:
    """While the host asks for one more name."""
    game, ids = e.game, e.game.new_ids()
    if game.setup.question is not Asked.PLAYERS or not names:
        return e
    present = _in_order(game.teams)
    said = [player for player in seating.players_named(names, ids, present) if player not in present]
    teams = drafts.joined(e.language, (), [*present, *said], ids)
    return _went_on(e, replace(game.setup, named=True), _so_far(e, teams), teams=teams)


def _regroup(e: Evening, intent: Intent) -> Evening:
    if (gap := roll.first_gap(intent.names, ())) is not None:
        return roll.asked_for_name(e, e, intent, gap, _regroup)
    if intent.command is C.SHUFFLE and not e.game.teams:
        return replied(e, e.line("setup_needs_players"), *_ask(e))
    teams = sides.regrouped(e, intent, e.game.new_ids())
    if len(teams) == 1:
        return _went_on(e, replace(e.game.setup, named=True), *team_lines(e.lines, teams), teams=teams)
    return _formed(e, seating.checked(teams), named=e.game.setup.named or bool(intent.names))


def _formed(e: Evening, teams: Teams, *, named: bool = True) -> Evening:
    """Reads the teams back."""
    teams = sizes.paired(e.language, teams, e.game.new_ids())
    said = [*_in_words(e, teams, named=named), *e.lines.once("setup_mend") * named]
    if splits := [move.option for move in _splits(e, teams)]:
        said.append(e.line("other_teams", choices=narration.choices(e.lines, splits)))
    setup = _answered(e.game) if e.game.setup.question is Asked.PLAYERS else e.game.setup
    return _went_on(e, replace(setup, named=named), *said, teams=teams)


def _splits(e: Evening, teams: Teams) -> list[Move]:
    counts = seating.team_counts(sizes.head_count(teams))
    return [e.move(C.TEAMS, _split, count) for count in counts if count != len(teams)]


def _numbered(e: Evening, players: int, count: int) -> Teams:
    names, ids = list(e.language.names.items()), e.game.new_ids()
    if players > seating.MOST_PLAYERS:
        return sizes.class_of(e.language, players, ids, count)
    if players <= seating.FEWEST_PLAYERS:
        return seating.each_alone(seating.players_named([member for _, member in names[:players]], ids), ids)
    rows = [
        (name, [f"{member} {number + 1}" for number in range(len(range(place, players, count)))])
        for place, (name, member) in enumerate(names[:count])
    ]
    return seating.teams_named(rows, ids, e.game.teams)


def _numbered_players(e: Evening) -> list[Player]:
    members = e.language.names.values()
    return [one for one in seating.players_of(e.game.teams) if one.name.rstrip(" 0123456789") in members]


def _has_enough(teams: Teams) -> bool:
    return len(seating.players_of(teams)) >= seating.FEWEST_PLAYERS


def _in_order(teams: Teams) -> Sequence[Player]:
    """The players as they came, which dealing them round into teams has kept."""
    return [player for row in zip_longest(*(team.players for team in teams)) for player in row if player]


def _eager(move: Move) -> Move:
    return Move(replace(move.option, eager=True), move.handler)


def _labelled(move: Move, label: str) -> Move:
    return Move(replace(move.option, label=str(label)), move.handler)


# In words


def _so_far(e: Evening, teams: Teams) -> str:
    return e.line("setup_names_so_far", names=e.lines.listing([player.name for player in _in_order(teams)]))


def _differences(e: Evening, teams: Teams) -> list[str]:
    if is_regrouped(e.game.teams, teams):
        return team_lines(e.lines, teams) if _has_enough(teams) else [_so_far(e, teams)]
    return [edit_line(e.lines, edit) for edit in team_differences(e.game.teams, teams)] or [e.line("refused_no_change")]


def _in_words(e: Evening, teams: Teams, *, named: bool) -> list[str]:
    if named:
        return team_lines(e.lines, teams)
    if seating.is_class(teams):
        return [*team_lines(e.lines, teams), e.line("class_formed")]
    if seating.play_together(teams):
        return [e.line("pair_formed", names=e.lines.listing(teams[0].names))]
    if seating.play_alone(teams):
        return [e.line("formed_alone", names=e.lines.listing([team.name for team in teams]))]
    sizes = [e.line("formed_team", team=team.name, players=e.lines.count("players", len(team.ids))) for team in teams]
    return [e.line("formed_teams", teams=e.lines.listing(sizes))]
