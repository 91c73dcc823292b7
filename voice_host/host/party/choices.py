"""The way this table plays: its cards, modes and themes, and what each player needs.

A choice is a step on the undo stack. However it was made, by voice, flag, form or undo, `noted` says it back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Indel

from voice_host.game import changes, machine
from voice_host.game.needs import (
    check_choices,
    choice_differences,
    needs_by_name,
    spread,
    with_needs_placed,
)
from voice_host.game.pieces import EVERYBODY, Agreement, Asked, Mode, Need, Needs, PlayerId, State
from voice_host.game.rules import Deed, Game, done, new_game
from voice_host.game.teams import Refusal, Refused, check_names, name_key, players_of, tidy
from voice_host.game.themes import Theme
from voice_host.host.evening import Evening, Move
from voice_host.host.responses import moved, replied, told
from voice_host.host.undo import changed
from voice_host.host.voice import choices as wording
from voice_host.host.voice import narration
from voice_host.host.voice.edits import team_lines
from voice_host.messages.intents import Command, Intent
from voice_host.words.names import Closeness, mentions
from voice_host.words.tokens import tokens

C = Command
CHOICES = (C.BOX, C.MODES, C.THEMES, C.NEED)
_YOUNGEST, _OLDEST_WHO_CANNOT_READ, _OLDEST_CHILD = 2, 5, 12
_LONG_NAME = 6  # letters


def moves(e: Evening) -> Iterator[Move]:
    """Until the first ruling the table is still settling down, and need not say "host"."""
    free = e.play.phase is State.SETUP or e.play.between_turns
    for command in CHOICES:
        move = e.move(command, choose if free else lambda e, _: replied(e, e.line("change_held")), offered=False)
        yield Move(replace(move.option, needs_host=bool(e.game.rulings) or not free), move.handler)
    yield e.move(C.LIST_THEMES, _list_themes, offered=False)
    if e.game.together and e.play.phase is not State.SETUP:
        yield e.move(C.RECORD, lambda e, _: replied(e, narration.record_so_far(e)), offered=False)


def choose(e: Evening, intent: Intent) -> Evening:
    game, coming = e.game, e.game.coming
    intent = intent if game.setup.question is Asked.PLAYERS else _among_the_players(e, intent)
    agreement = _chosen(e, coming.agreement, intent)
    draft = with_needs_placed(replace(coming, agreement=agreement))
    in_setup = e.play.phase is State.SETUP
    if game.setup.question is Asked.PLAYERS:
        check_choices(coming, _unseated(draft))
    elif in_setup:  # players can still be swapped
        check_choices(spread(coming), spread(draft))
    else:
        check_choices(coming, draft)
    strangers = [name for name in draft.agreement.strangers if name in intent.names]
    if strangers and game.setup.question is not Asked.PLAYERS:
        return replied(e, e.line("no_such_player", player=strangers[0]))
    if not any(choice_differences(coming, draft)):
        return replied(e, e.line("refused_no_change"))
    if in_setup:
        setup = replace(game.setup, settled=game.setup.settled | {intent.command} - {C.NEED})
        return moved(e, machine.change(e.play, done(game, Deed.PLAN, replace(draft, setup=setup))))
    if game.winners:
        return changed(e, machine.change(e.play, changes.with_sequel(game, draft)), e.line("change_next_game"))
    return changed(e, machine.change(e.play, changes.recorded(game, draft)))


def likeliest(e: Evening, readings: Sequence[Intent]) -> tuple[Intent, ...]:
    """Key words tell what a sentence is about, but not which way. A choice that stands already was hardly meant."""

    def changes_nothing(intent: Intent) -> bool:
        coming = e.game.coming
        try:
            return not any(choice_differences(coming, replace(coming, agreement=_chosen(e, coming.agreement, intent))))
        except Refused:
            return True

    useful = [each for each in readings if each.then or each.command not in CHOICES or not changes_nothing(each)]
    return tuple(useful or readings)


def noted(e: Evening) -> Evening:
    """Says what has changed in the table's choices since it last heard of them, and what newly follows from that."""
    game, before = e.game.coming, e.choices_told or new_game((), e.game.board, Agreement())
    if (game.agreement, game.teams) == (before.agreement, before.teams) or e.leaving or (e.question and not e.begun):
        return e
    edits, decks = choice_differences(before, game), e.play.decks
    said = [wording.choice_line(e.lines, edit, decks.themes) for edit in edits]
    if said or (e.begun and game.agreement.needs):
        known = wording.consequences(e.lines, before if e.begun else replace(before, teams=()), decks)
        following = wording.consequences(e.lines, game if e.begun else _unseated(game), decks)
        said += [line for line in following if line not in known]
    return told(replace(e, choices_told=game if e.begun else _unseated(game)), *said)


def ready_to_play(e: Evening, game: Game) -> tuple[Game, list[str]]:
    ready = spread(game)
    said: list[str] = [e.line("need_waits", player=name) for name in ready.agreement.strangers]
    return ready, said + [e.line("guessers_spread"), *team_lines(e.lines, ready.teams)] * (ready.teams != game.teams)


def needs_of_both(last: Game, game: Game) -> dict[str, Needs]:
    """For "same as last time", where everybody gets a new id."""
    return {"needs": tuple(dict.fromkeys((*needs_by_name(last), *needs_by_name(game))))}


def themes_on_offer(e: Evening) -> tuple[tuple[str, str], ...]:
    """The built-in ones come first, in their order."""
    have = e.play.decks.themes
    keys = dict.fromkeys([*(theme.value for theme in Theme if theme in have), *filter(None, have), *have])
    return tuple((key, wording.theme_name(e.lines, key)) for key in keys) if any(have) else ()


def _among_the_players(e: Evening, intent: Intent) -> Intent:
    """A name that is new, but sounds like just one player's, is theirs: it was misheard, now or before."""

    players = players_of(e.game.coming.teams)

    def alike(name: str) -> set[PlayerId]:
        """One letter more or less, but not another: Grandpa is not Grandma."""
        found = mentions(e.language, e.game.coming.teams, said := tokens(e.language, name), 0)
        whole = (one for one in found if one.end == len(said) and one.closeness <= Closeness.SOUND)
        near = {one.id for one in players if Indel.distance(name_key(name), name_key(one.name)) == 1}
        return {one.player.id for one in whole if one.player} or (near if len(name) >= _LONG_NAME else set())

    known = {name: ids.pop() for name in intent.names if len(ids := alike(name)) == 1}
    names = tuple(name for name in intent.names if name not in known)
    return replace(intent, players=(*intent.players, *known.values()), names=names)


def _unseated(game: Game) -> Game:
    """In the set-up the teams are not final, so nothing is said of them."""
    return new_game((), game.board, replace(game.agreement, needs=needs_by_name(game)))


def _list_themes(e: Evening, intent: Intent) -> Evening:
    if not (keys := [key for key, _ in themes_on_offer(e) if key]):
        return replied(e, e.line("no_themes"))
    names = [wording.theme_name(e.lines, key) for key in keys]
    said = [e.line("themes_are", themes=e.lines.listing(names)), e.line("themes_how", theme=names[0], other=names[-1])]
    chosen = e.game.coming.agreement.themes
    return replied(e, *said, *[e.line("themes_now", themes=wording.themes(e.lines, chosen))] * bool(chosen))


def _chosen(e: Evening, agreement: Agreement, intent: Intent) -> Agreement:
    match intent.command:
        case C.BOX:
            return replace(agreement, box=intent.value != 0)
        case C.MODES:
            return replace(agreement, modes=tuple(map(Mode, _picked(tuple(Mode), agreement.modes, intent))))
        case C.THEMES:
            named = [theme for wanted, theme in intent.picks if wanted != "without" and theme != "all"]
            every = list(dict.fromkeys([*(key for key, _ in themes_on_offer(e)), *e.play.decks.themes, *named]))
            if not (themes := _picked(every, agreement.themes or every, intent)):
                themes = _picked(every, every, intent)  # the only theme that was left is barred
            return replace(agreement, themes=() if len(themes) == len(every) else themes)
    return replace(agreement, needs=_needs(e.game.coming, intent))


def _needs(game: Game, intent: Intent) -> Needs:
    """With nobody named, it is said of all: "we are all children"."""
    check_names(names := [tidy(name) for name in intent.names])
    present = {name_key(player.name): player.id for player in players_of(game.teams)}
    people: list[PlayerId | str] = [*intent.players, *(present.get(name_key(name), name) for name in names)]
    picks, needs = [*intent.picks, *_of_age(intent.value)], game.agreement.needs
    if not people:
        picks, people = [pick for pick in picks if pick[1] == Need.CHILD], [EVERYBODY]
        needs = tuple(each for each in needs if each[1] is not Need.CHILD or ("lacks", Need.CHILD) not in picks)
    elif ("lacks", Need.CHILD) in picks and (EVERYBODY, Need.CHILD) in needs:  # so it holds for the others only
        needs = (*(each for each in needs if each[0] != EVERYBODY), *((who, Need.CHILD) for who in present.values()))
    if not picks:
        raise Refused(Refusal.UNCLEAR, "no need is named")
    lifted = {(who, Need(need)) for who in people for wanted, need in picks if wanted == "lacks"}
    given = [(who, Need(need)) for who in people for wanted, need in picks if wanted == "has"]
    return tuple(each for each in (*needs, *given) if each not in lifted)


def _picked(every: Sequence[str], chosen: Sequence[str], intent: Intent) -> tuple[str, ...]:
    def named(wanted: str) -> set[str]:
        values = {value for field, value in intent.picks if field == wanted}
        return set(every) if "all" in values else values

    result = ((named("only") or set(chosen)) | named("also")) - named("without")
    return tuple(each for each in every if each in result)


def _of_age(age: int | None) -> list[tuple[str, str]]:
    if age is None or age < _YOUNGEST:
        return []
    reading = [("has", Need.CANNOT_READ.value)] * (age <= _OLDEST_WHO_CANNOT_READ)
    return [("has" if age <= _OLDEST_CHILD else "lacks", Need.CHILD), *reading]
