"""A turn with the table's printed cards. The host knows of a card only what it is told."""

from collections.abc import Iterator
from dataclasses import replace

from voice_host.game import machine
from voice_host.game.pieces import Mode, State
from voice_host.host.evening import Evening, Move
from voice_host.host.responses import moved, replied, reprompted
from voice_host.host.voice import choices, narration
from voice_host.messages.intents import Command, Intent

C = Command


def moves(e: Evening) -> Iterator[Move]:
    if not e.game.agreement.box:
        return
    if not (e.game.alone or e.game.together):
        yield e.move(C.RED, _red, 1, main=e.state is not State.PERFORMING, offered=not e.play.is_open)
        yield e.move(C.RED, _red, 0, offered=False)
    yield (spoken := e.move(C.NAME_MODE, _name_mode, offered=False))
    for mode in e.game.modes if e.play.round and not e.play.round.mode else ():
        label, value = str(e.line(f"mode_{mode}")), tuple(Mode).index(mode)
        yield Move(replace(spoken.option, value=value, ways=(label,), offered=True), _name_mode)


def take_card(e: Evening) -> list[str]:
    game, deck = e.game, narration.decks(e.lines, [e.play.deck or 0])
    if e.play.is_open and not game.alone:
        return []
    said: list[str] = [e.line("box_take", player=game.demonstrator.name, deck=deck)]
    if 1 < len(game.modes) < len(Mode):
        said += e.lines.once("box_modes", modes=choices.modes(e.lines, game.modes, "or"))
    if game.agreement.listens(game.demonstrator.id):
        said.append(e.line("box_read_out", player=game.demonstrator.name))
    return said + ([] if game.alone or game.together else e.lines.once("box_say_red"))


def _red(e: Evening, intent: Intent) -> Evening:
    red, round = intent.value != 0, e.play.round
    assert round
    if red == round.open:
        return replied(e, e.line("open" if red else "box_not_red"))
    lesson = e.lines.once("open_first", player=narration.demonstrator(e.lines, e.game)) or [e.line("open")]
    said, play = lesson if red else [e.line("box_not_red")], machine.told_of_card(e.play, red=red)
    if play.state is not e.state:
        return moved(e, play, *said)
    e = replace(e, play=play, moment=replace(e.moment, step=e.moment.step + 1))
    return reprompted(e, *said, afresh=True) if red and e.state is State.MEMORISING else replied(e, *said)


def _name_mode(e: Evening, intent: Intent) -> Evening:
    mode = Mode(intent.picks[0][1]) if intent.picks else tuple(Mode)[intent.value or 0]
    if mode not in e.game.modes:
        return replied(e, e.line("box_modes", modes=choices.modes(e.lines, e.game.modes, "or")))
    said = e.line("picked", player=e.game.demonstrator.name, does=e.line(f"does_{mode}"))
    return replied(replace(e, play=machine.told_of_card(e.play, mode=mode)), said, *e.lines.once(f"rules_{mode}"))
