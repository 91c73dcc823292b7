"""When the card may be seen, on which screen, and whether it has been."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.game.pieces import PlayerId, State
from voice_host.host.evening import Evening, Place, Viewing
from voice_host.host.responses import reprompted
from voice_host.host.timers import Timer
from voice_host.host.voice.narration import looking
from voice_host.messages.events import CardShown, HeadphonesChanged, PhonesChanged, WindowChanged
from voice_host.messages.intents import Intent
from voice_host.messages.scene import Printed

_PEEK = 5.0


def on_window(e: Evening) -> bool:
    return e.card_is_out and e.viewing.place is Place.WINDOW and e.viewing.looking_away


def on_headphones(e: Evening) -> bool:
    return e.card_is_out and e.viewing.place is Place.HEADPHONES and e.speech.prompted


def aloud(e: Evening, card: Sequence[Printed]) -> tuple[str, ...]:
    """The card as it is spoken in private."""

    def spoken(number: int, printed: Printed) -> str:
        key = "aloud_one" if len(card) == 1 else "aloud_numbered"
        said = e.line(key, number=number, mode=e.line(f"mode_{printed.mode}"), phrase=printed.text)
        return f"{said} {e.line('aloud_red')}" if printed.open and len(card) > 1 else str(said)

    return tuple(spoken(number, printed) for number, printed in enumerate(card, 1))


def has_no_screen(e: Evening) -> bool:
    return e.card_is_out and e.viewing.place is Place.NOWHERE


def is_awaited(e: Evening) -> bool:
    """The card is out, and not yet before its readers. A window that was never opened cannot say, and is believed."""
    viewing = e.viewing
    if not e.card_is_out or (on_window(e) and (viewing.window is None or None in viewing.shown_on)):
        return False
    if viewing.place is Place.HEADPHONES:
        return None not in viewing.shown_on
    readers = [group for group in _readers(e) if viewing.place is Place.WINDOW or group & viewing.phones]
    return not (readers and all(group & viewing.shown_on for group in readers))


def warning(e: Evening) -> list[str]:
    """What is said before the Demonstrator sees the card."""
    if has_no_screen(e):
        return [e.line("no_screen")]
    if on_window(e):
        return []
    player = e.game.demonstrator
    listens = e.game.agreement.listens(player.id)
    if e.viewing.place is Place.HEADPHONES:
        return [e.line("on_headphones", player=player.name)]
    if e.viewing.place is not Place.WINDOW:
        return [e.line("at_your_ear" if listens else "on_phone", player=player.name)]
    if listens:
        helper = "whisper_friend" if e.game.alone or e.game.together else "whisper_rival"
        return [e.line(helper, player=player.name), *e.lines.once("teach_private")]
    return [looking(e.lines, e.game, "look_away")]


def call_back(e: Evening) -> list[str]:
    return [looking(e.lines, e.game, "look_back")] if e.viewing.looking_away else []


def placed(e: Evening) -> Evening:
    """The state's prompt is about to be worded."""
    e = _with(e, replace(e.viewing, covered=False, number=e.viewing.number + 1, shown_on=frozenset()))
    return _with(e, replace(e.viewing, place=_best_place(e) if e.card_is_out else None))


def called_back(e: Evening) -> Evening:
    """The prompt is worded, and has called the guessers back if the card has left the window."""
    return _with(e, replace(e.viewing, looking_away=e.viewing.looking_away and e.viewing.place is Place.WINDOW))


def covered(e: Evening) -> Evening:
    """The host asks a question, and people will look up."""
    return _with(e, replace(e.viewing, covered=True, looking_away=False))


def settled(e: Evening) -> Evening:
    warned = e.speech.prompted and e.card_is_out and e.viewing.place is Place.WINDOW
    return _with(e, replace(e.viewing, looking_away=True)) if warned else e


def screens_changed(e: Evening, event: CardShown | PhonesChanged | WindowChanged | HeadphonesChanged) -> Evening:
    viewing = e.viewing
    match event:
        case CardShown(number, player):
            current = e.card_is_out and number == viewing.number
            return _with(e, replace(viewing, shown_on=viewing.shown_on | {player})) if current else e
        case PhonesChanged(players):
            e = _with(e, replace(viewing, phones=players, had_phones=viewing.had_phones | players))
        case HeadphonesChanged(working):
            e = _with(e, replace(viewing, headphones=working))
        case WindowChanged(is_open):
            e = _with(e, replace(viewing, window=is_open, browser_failed=is_open is None))
    stays = viewing.place is Place.WINDOW and _can_use_window(e)
    return show_again(e) if e.card_is_out and not stays and _best_place(e) is not viewing.place else e


def show_again(e: Evening, intent: Intent | None = None) -> Evening:
    if e.state is State.PERFORMING:
        e = replace(e, timers=e.timers.set(Timer.PEEK, _PEEK))
    return reprompted(_with(e, replace(e.viewing, looking_away=False)), afresh=True)


def peek_ended(e: Evening, intent: Intent | None = None) -> Evening:
    return reprompted(replace(e, timers=e.timers.without(Timer.PEEK)))


def _with(e: Evening, viewing: Viewing) -> Evening:
    return replace(e, viewing=viewing)


def _readers(e: Evening) -> list[frozenset[PlayerId]]:
    """One phone in each of these groups is enough to pass round."""
    if e.state is State.SHOWING:
        return [frozenset(team.ids) for team in e.game.teams if team.id != e.game.turn]
    return [frozenset({e.game.demonstrator.id})]


def _best_place(e: Evening) -> Place:
    reached = [bool(group & e.viewing.phones) for group in _readers(e)]
    listens = e.state is not State.SHOWING and e.game.agreement.listens(e.game.demonstrator.id)
    if listens and e.viewing.headphones and not any(reached):
        return Place.HEADPHONES
    if not all(reached) and _can_use_window(e):
        return Place.WINDOW
    return Place.PHONES if any(reached) else Place.NOWHERE


def _can_use_window(e: Evening) -> bool:
    viewing = e.viewing
    if viewing.window is not None:
        return viewing.window
    if viewing.browser_failed:
        return not any(group & viewing.had_phones for group in _readers(e)) or e.state is State.SHOWING
    return not viewing.had_phones  # with no page at all, a program may be showing the card of the state lines
