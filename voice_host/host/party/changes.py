"""Changes between turns, as a conversation: each is said back, and one that leaves something open is asked about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from voice_host.game import changes, lineup, machine
from voice_host.game import teams as seating
from voice_host.game.needs import check_choices
from voice_host.game.pieces import Player, Team, TeamId, Teams
from voice_host.game.rules import Game, highest_id, let_time_pass, new_game
from voice_host.game.teams import Refusal, Refused
from voice_host.host.evening import Evening, Move, Question
from voice_host.host.party import drafts, games, sides
from voice_host.host.party.drafts import OF_THE_AGREEMENT, OF_THE_TEAMS
from voice_host.host.responses import asked, continued, replied
from voice_host.host.undo import changed, corrections
from voice_host.host.voice.edits import edit_lines, refusal_line
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent

C = Command
_OF_THE_END = (C.LAST_ROUND, C.MINUTES)
_TIME_TO_AGREE = 30.0


def moves(e: Evening) -> Iterator[Move]:
    """With a card out, only the game's end can be changed. The rest is understood, to be put off."""
    free = e.play.between_turns
    offered = {C.OPEN_FORM: free, C.LAST_ROUND: free and not (e.game.last_lap or e.game.winners)}
    yield from corrections(e)
    of_people = (*OF_THE_TEAMS, *sides.REGROUPING)
    for command in (*of_people, C.MOVE_PAWN, C.PLACE_PAWN, *OF_THE_AGREEMENT, *_OF_THE_END, C.OPEN_FORM):
        handler = _held if not (free or command in _OF_THE_END) else open_form if command is C.OPEN_FORM else change
        move = e.move(command, handler, offered=offered.get(command, False))
        yield Move(replace(move.option, needs_host=True), handler)


def open_form(e: Evening, intent: Intent) -> Evening:
    return replied(replace(e, forms_asked=e.forms_asked + 1), e.line("change_form"))


def change(e: Evening, intent: Intent) -> Evening:
    game, coming = e.game, e.game.coming
    match intent:
        case Intent(C.MOVE_PAWN, int(fields), int() as team) if team in game.positions:
            return pawns_placed(e, {team: game.positions[team] + fields})
        case Intent(C.PLACE_PAWN, int(position), int() as team):
            return pawns_placed(e, {team: position})
        case Intent(C.LAST_ROUND | C.MINUTES) if game.finish_reached:
            raise Refused(Refusal.GAME_OVER, "the game is over")
        case Intent(C.LAST_ROUND):
            return _made(e, changes.with_last_lap(game))
        case Intent(C.MINUTES, int(minutes), relative=True):
            left = minutes + (game.seconds_left or 0) / 60
            return _made(e, changes.with_minutes(game, left) if left > 0 else changes.with_last_lap(game))
        case Intent(C.SHUFFLE | C.OWN_TEAMS | C.SEPARATE):
            return _reseated(e, sides.regrouped(e, intent, coming.new_ids()))
        case Intent(C.JOIN, names=[name]) if here := _playing_as(coming, name):
            own = seating.team_of(coming.teams, here.id).name
            return replied(e, e.line("already_playing", player=here.name, team=own), e.line("another_name"))
        case Intent(C.MINUTES, int(minutes)):
            return _made(e, changes.with_minutes(game, minutes))
    if intent.command not in OF_THE_TEAMS:
        return _made_for_coming(e, replace(coming, agreement=drafts.agreed(coming.agreement, intent)))
    teams = drafts.drafted(e.language, coming, intent, coming.new_ids())
    return (
        _offer_teams(e, changes.with_teams(coming, teams)) if _ends_three(coming, teams) else _settle(e, teams, intent)
    )


def _playing_as(game: Game, name: str) -> Player | None:
    players = () if game.alone else seating.players_of(game.teams)
    return next((player for player in players if seating.name_key(player.name) == seating.name_key(name)), None)


def pawns_placed(e: Evening, positions: Mapping[TeamId, int]) -> Evening:
    if not e.play.between_turns or not positions.keys() <= e.game.positions.keys():
        raise Refused(Refusal.UNCLEAR, "no such pawn can be moved")
    game = e.game
    for team, position in positions.items():
        game = changes.with_pawn(game, team, position)
    return _made(e, game)


def filled_in(e: Evening, form: SetUp) -> Evening:
    if not e.play.between_turns:
        return _held(e)
    game, over = e.game.coming, bool(e.game.winners)
    draft = replace(game, agreement=drafts.agreed_in_form(game.agreement, form, with_minutes=over))
    draft = draft if form.minutes is None else changes.with_minutes(draft, form.minutes)
    draft = changes.with_teams(draft, drafts.from_form(e.language, game, form))
    check_choices(game, draft)
    return _offer_teams(e, draft) if _ends_three(game, draft.teams) and not over else _made_for_coming(e, draft)


def _held(e: Evening, intent: Intent | None = None) -> Evening:
    return replied(e, e.line("change_held"))


def _made(e: Evening, draft: Game) -> Evening:
    """A game that goes on after all does so with whatever was changed for the next."""
    if (sequel := draft.sequel) and not draft.winners:
        agreement = replace(sequel.agreement, minutes=draft.agreement.minutes)
        draft = replace(changes.with_teams(draft, sequel.teams), agreement=agreement, sequel=None)
    game = changes.recorded(e.game, let_time_pass(draft, e.game.seconds_played - draft.seconds_played))
    said = edit_lines(e.lines, game.changes[-1].edits, game)
    if changes.is_regrouped(e.game.teams, game.teams):
        said.append(e.line("change_start_again" if e.game.alone else "change_pawns_stay"))
    return changed(e, machine.change(e.play, game), *said)


def _made_for_coming(e: Evening, draft: Game) -> Evening:
    if not e.game.winners:
        return _made(e, draft)
    game = changes.with_sequel(e.game, draft)
    said = edit_lines(e.lines, changes.differences(e.game.coming, draft), draft)
    if changes.is_regrouped(e.game.teams, draft.teams):
        return games.begun_anew(e, new_game(draft.teams, draft.board, draft.agreement, draft.last_id), *said)
    return changed(e, machine.change(e.play, game), e.line("change_next_game"), *said)


def _reseated(e: Evening, teams: Teams) -> Evening:
    return _made_for_coming(e, changes.with_teams(e.game.coming, teams))


def _ends_three(game: Game, teams: Teams) -> bool:
    return game.alone and len(seating.players_of(teams)) > seating.FEWEST_PLAYERS


def _offer_teams(e: Evening, draft: Game) -> Evening:
    def agree(e: Evening, intent: Intent) -> Evening:
        return _made_for_coming(e, draft)

    def decline(e: Evening, intent: Intent | None = None) -> Evening:
        return continued(e, e.line("party_stay_three"))

    three = {player.id for player in seating.players_of(e.game.coming.teams)}
    names = e.lines.listing([player.name for player in seating.players_of(draft.teams) if player.id not in three])
    answers = [
        e.move(C.PLAY_AGAIN, agree, offered=False),
        e.move(C.YES, agree, main=True),
        e.move(C.NO, decline, main=True),
    ]
    return asked(e, Question([e.line("party_ask_teams", names=names)], answers, decline, _TIME_TO_AGREE))


def _settle(e: Evening, teams: Teams, cause: Intent, *lead: str) -> Evening:
    """Makes the change, once no team is a player short."""
    if not (short := lineup.vacancy(teams)):
        return _reseated(e, teams)
    spare = [player for player in lineup.spare_players(teams) if player.id not in cause.players]

    def drop(e: Evening, intent: Intent | None = None) -> Evening:
        return continued(e, e.line("change_dropped"))

    def unanswered(e: Evening, intent: Intent | None = None) -> Evening:
        """Whoever has left must not be called, so the host decides. Other changes can wait."""
        return _reseated(e, lineup.filled(teams, _ids_after(e, teams))) if cause.command is C.LEAVE else drop(e)

    def answer(e: Evening, intent: Intent) -> Evening:
        try:
            return _settle(e, _with_joiner(e, teams, short, spare, intent), cause)
        except Refused as refused:
            return _settle(e, teams, cause, refusal_line(e.lines, refused))

    question = [*lead, e.line("party_ask_vacancy", team=short.name)]
    if not spare and len(seating.players_of(teams)) == seating.FEWEST_PLAYERS:
        question.append(e.line("party_or_three_alone"))
    elif not spare:
        question.append(e.line("party_or_break_up", player=e.lines.listing(short.names)))
    person = e.move(C.PLAYER, answer, main=True).option
    answers = [Move(replace(person, value=one.id, label=one.name, ways=(one.name,)), answer) for one in spare]
    answers += [e.move(C.NOBODY, unanswered, main=not spare), e.move(C.UNDO, drop)]
    answers += [e.move(command, answer, offered=False) for command in (C.PLAYER, C.MOVE_PLAYER, C.JOIN, C.NAMES)]
    return asked(e, Question(question, answers, unanswered, _TIME_TO_AGREE))


def _with_joiner(e: Evening, teams: Teams, short: Team, spare: Sequence[Player], intent: Intent) -> Teams:
    game = e.game.coming
    to = next((team.id for team in teams if team.id == intent.team), short.id)
    for player in seating.players_of(game.teams):
        if player.id in (*intent.players[:1], intent.value) or player.name in intent.names[:1]:
            if player not in spare:
                raise Refused(Refusal.NOT_SPARE, "no team can do without this player", player.name)
            return lineup.moved(teams, player, to)
    if not intent.names:
        raise Refused(Refusal.UNCLEAR, "nobody is named")
    ids = _ids_after(e, teams)
    return drafts.joined(e.language, teams, seating.players_named(intent.names, ids, game.left), ids, to)


def _ids_after(e: Evening, teams: Teams) -> seating.Ids:
    return count(highest_id(teams, e.game.last_id) + 1)
