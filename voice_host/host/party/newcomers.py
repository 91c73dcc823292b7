"""People who have typed their name on a phone. Each is let in as soon as the teams can change."""

from dataclasses import replace

from voice_host.game import changes, machine
from voice_host.game import teams as seating
from voice_host.game.pieces import State
from voice_host.game.rules import Game
from voice_host.game.teams import Refused
from voice_host.host.evening import Evening
from voice_host.host.party import drafts, setup
from voice_host.host.party.changes import change
from voice_host.host.responses import replied, saved, told, unasked
from voice_host.host.turn.rulings import is_fresh
from voice_host.host.voice.edits import edit_lines, refusal_line
from voice_host.messages.events import Joined
from voice_host.messages.intents import Command, Intent


def arrived(e: Evening, newcomer: Joined) -> Evening:
    """A refusal is an answer too, for which the phone waits."""
    e = replace(e, last_ticket=newcomer.ticket)
    try:
        return _taken(e, newcomer)
    except Refused as refused:
        return replied(e, refusal_line(e.lines, refused))


def answered(e: Evening) -> int:
    return 0 if e.newcomers or e.question else e.last_ticket


def _taken(e: Evening, newcomer: Joined) -> Evening:
    """Where the host is asking who joins a team that is short, this is the answer."""
    intent = _wish(newcomer)
    for move in e.question.moves if e.question else ():
        if move.option.command is Command.JOIN:
            return move.handler(unasked(e), intent)
    if e.play.phase is State.SETUP and not e.question:
        return setup.change(e, intent)
    return change(e, intent) if _may_admit(e) and e.game.alone else replace(e, newcomers=(*e.newcomers, newcomer))


def admitted(e: Evening) -> Evening:
    """A newcomer leaves the turn as it is, so the state need not be prompted again."""
    while e.newcomers and (_may_admit(e) or (e.state is State.SETUP and not e.question)):
        e, newcomer = replace(e, newcomers=e.newcomers[1:]), e.newcomers[0]
        try:
            e = setup.change(e, _wish(newcomer)) if e.state is State.SETUP else _let_in(e, newcomer)
        except Refused as refused:
            e = told(e, refusal_line(e.lines, refused))
    return e


def _may_admit(e: Evening) -> bool:
    return e.play.between_turns and e.begun and not e.question and not e.leaving


def _wish(newcomer: Joined) -> Intent:
    return Intent(Command.JOIN, team=newcomer.team, names=(newcomer.player,))


def _let_in(e: Evening, newcomer: Joined) -> Evening:
    coming = e.game.coming
    if coming.alone:
        return told(e, e.line("change_join_later", player=newcomer.player))
    draft = changes.with_teams(coming, drafts.drafted(e.language, coming, _wish(newcomer), coming.new_ids()))
    said = [*[e.line("change_next_game")] * bool(e.game.winners)]
    e = told(e, *said, *edit_lines(e.lines, changes.differences(coming, draft), draft))
    return saved(replace(e, play=machine.change(e.play, _with_newcomer(e, draft))))


def _with_newcomer(e: Evening, draft: Game) -> Game:
    """While a ruling is fresh it stays the top step: "undo" and "foul!" then mean the ruling, whoever has come in."""
    game = e.game
    if game.winners:
        return replace(game, sequel=draft, last_id=draft.last_id) if is_fresh(e) else changes.with_sequel(game, draft)
    if not is_fresh(e):
        return changes.recorded(game, draft)
    player = next(one for one in seating.players_of(draft.teams) if one not in seating.players_of(game.teams))
    return changes.admitted_under_ruling(game, player, seating.team_of(draft.teams, player.id).id)
