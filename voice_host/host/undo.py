"""Takes back the top step of the one undo stack, and says which it was."""

from dataclasses import replace

from voice_host.game import changes, machine
from voice_host.game.pieces import State
from voice_host.game.rules import Deed
from voice_host.game.teams import players_of
from voice_host.host.evening import CARD_STATES, IN_ROUND, Evening, Move, Notes
from voice_host.host.party import own_cards
from voice_host.host.responses import card_put_away, moved, replied, saved
from voice_host.host.voice.edits import edit_lines
from voice_host.messages.events import Joined
from voice_host.messages.intents import Command, Intent

_TO_CORRECT = 30.0  # seconds, with the host's own words


def undo(e: Evening, intent: Intent) -> Evening:
    """A card that is out counts as a step, above those from before it was drawn."""
    game = e.game
    if own_cards.is_undoable(e):
        return own_cards.undone(e)
    if e.state in CARD_STATES and len(game.undo) == e.play.dealt_at:
        e = card_put_away(e, swapped=e.notes.swapped)
        return saved(moved(e, machine.discard(e.play), e.line("discarded")))
    if game.last_deed is None:
        return replied(e, e.line("nothing_to_undo"))
    if game.last_deed is Deed.RULING:
        return reopened(e, "undone")
    play = machine.undo(e.play)
    if e.state is State.SETUP:  # where an earlier question comes again, that says it
        same_question = play.game.setup.question is game.setup.question
        return moved(e, play, *[e.line("change_undone")] * same_question)
    if game.last_deed is Deed.PASS:
        return saved(moved(e, play, e.line("pass_undone", player=play.game.demonstrator.name)))
    after, before = (game.coming, play.game.coming) if game.last_deed is Deed.PLAN else (game, play.game)
    return changed(e, play, e.line("change_undone"), *edit_lines(e.lines, changes.differences(after, before), before))


def corrections(e: Evening) -> list[Move]:
    """For a while after a command, "no, I meant…" puts it right. `obeying` does that."""
    order = e.order
    is_fresh = order and order.step == e.moment.step and e.now - order.at < _TO_CORRECT
    has_values = order and (order.intent.value is not None or order.intent.players or order.intent.names)
    is_open = is_fresh and has_values and e.state not in IN_ROUND and e.game.last_deed is not Deed.RULING
    is_card = is_fresh and e.state in CARD_STATES and order and order.intent.command in (Command.DECK, Command.PHRASE)
    return [e.move(Command.CORRECTION, lambda e, _: e, offered=False)] * bool(is_open or is_card)


def reopened(e: Evening, key: str) -> Evening:
    """Whoever was let in for the next game, when this one seemed over, waits again."""
    play, present = machine.undo(e.play), players_of(e.game.teams)
    waiting = tuple(Joined(player.name) for player in players_of(e.game.coming.teams) if player not in present)
    e = replace(e, notes=Notes(taken_back=e.game.rulings[-1].outcome), newcomers=(*waiting, *e.newcomers))
    return saved(moved(e, play, e.line(key)))


def changed(e: Evening, play: machine.Play, *lines: str) -> Evening:
    """With a card out, or the same winners as before, there is nothing to prompt anew."""
    if play.between_turns and not (play.game.winners and play.game.winners == e.game.winners):
        return saved(moved(e, play, *lines))
    moment = replace(e.moment, step=e.moment.step + play.between_turns)  # which tells a form that it was taken
    return saved(replied(replace(e, play=play, moment=moment), *lines))
