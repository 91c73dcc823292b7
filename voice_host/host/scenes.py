"""The evening as others see it: a scene for the screens, what the recogniser expects, and a state line for programs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_host.game.pieces import State, TeamId
from voice_host.game.rules import Game, Ruling
from voice_host.game.teams import MOST_TEAMS
from voice_host.host import states
from voice_host.host.evening import IN_ROUND, Evening
from voice_host.host.party import newcomers
from voice_host.host.party.choices import themes_on_offer
from voice_host.host.timers import Timer
from voice_host.host.turn import card
from voice_host.host.turn.roles import roles_of
from voice_host.host.voice.awards import awards_of
from voice_host.host.voice.narration import record_line, tally_of
from voice_host.messages.intents import Command
from voice_host.messages.scene import Button, Played, Printed, Sand, Scene, Secret, Turn
from voice_host.storage.records import StoredGame
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language, load_language
from voice_host.words.lines import Lines


def scene_of(e: Evening) -> Scene:
    game, timers, in_setup = e.game, e.timers, e.play.phase is State.SETUP
    over = not in_setup and (bool(game.winners) or e.leaving)
    counting = next((timer for timer in (Timer.LIMIT, Timer.PEEK) if timer in timers.since), None)
    changeable = (in_setup or e.play.between_turns) and not e.question and not e.leaving
    timed = game.seconds_left is not None and not over
    return replace(
        _of_game(game, e.drawings, e.language, over=over),
        at=e.now,
        step=e.moment.step,
        state=e.state,
        agreement=game.coming.agreement,
        next_teams=game.sequel.teams if game.sequel else (),
        turn=None if in_setup or game.winners else _turn(e),
        secret=_secret(e),
        sand=Sand(timers.left(Timer.SAND), Timer.SAND in timers.since) if e.play.round else None,
        time_left=Sand(game.seconds_left or 0, e.state not in (State.SETUP, State.PAUSED)) if timed else None,
        last_lap=game.last_lap and not over,
        countdown=counting and timers.left(counting),
        buttons=_buttons(e),
        subtitle=e.speech.subtitle,
        notices=tuple(str(e.line(trouble.line)) for trouble in e.troubles.current.values()),
        listening=e.troubles.listening,
        tally=tally_of(e) if over else (),
        question=" ".join(e.question.lines) if e.question else "",
        changeable=changeable,
        admitting=changeable
        or any(move.option.command is Command.JOIN for move in (e.question.moves if e.question else ())),
        answered=newcomers.answered(e),
        forms_asked=e.forms_asked,
        no_screen=card.has_no_screen(e),
        leaving=e.leaving,
        themes=themes_on_offer(e),
        record=str(record_line(e)) if game.together and game.winners else "",
        own_cards=len(e.play.decks.own),
        cards_asked=e.cards_asked,
    )


def recap_of(stored: StoredGame) -> Scene:
    return _of_game(stored.game, stored.drawings, load_language(stored.language), over=True)


def expectation_of(e: Evening) -> Expectation:
    phrase, performing = e.play.round.phrase if e.play.round else None, e.state is State.PERFORMING
    return Expectation(
        states.context(e),
        phrase=phrase if performing else None,
        upcoming=None if performing else phrase,
        strictness=e.game.agreement.strictness,
        serial=e.moment.hearing,
        roles=roles_of(e),
    )


def state_line(scene: Scene, said: Sequence[str], urls: Mapping[str, str]) -> str:
    """It holds the secret."""
    turn, names = scene.turn, {team.id: team.name for team in scene.teams}
    phrase = scene.secret.phrases[0].text if scene.secret else None
    card = turn and scene.sand and {"phrase": phrase, "deck": turn.deck, "mode": turn.mode, "open": turn.open}
    return json.dumps(
        {
            "state": scene.state,
            "team": turn and names[turn.team],
            "demonstrator": turn and turn.demonstrator.name,
            "positions": dict(zip(names.values(), scene.positions, strict=True)),
            "card": card,
            "seconds_left": scene.sand and float(f"{scene.sand.seconds_left:.3f}"),
            "said": said,
            "winners": [team.name for team in scene.winners],
            "urls": urls,
            "outcome": turn and turn.outcome,
            "teams": {team.name: team.names for team in scene.teams},
        }
    )


def _of_game(game: Game, drawings: Mapping[int, str], language: Language, *, over: bool) -> Scene:
    return Scene(
        at=0,
        step=0,
        state=State.FINISHED,
        board=game.board.limited_to(game.agreement.modes),
        agreement=game.agreement,
        teams=game.teams,
        positions=tuple(game.positions[team.id] for team in game.teams),
        colours=_colours(game),
        played=tuple(_played(game, ruling, drawings) for ruling in game.rulings),
        winners=game.winners,
        awards=awards_of(game, Lines(language)) if over else (),
    )


def _colours(game: Game) -> tuple[int, ...]:
    """A pawn keeps its colour when another leaves the board."""
    worn: dict[TeamId, int] = {}
    for teams in (*(change.teams for change in game.changes), game.teams):
        taken = {worn.get(team.id) for team in teams}
        spare = [colour for colour in range(MOST_TEAMS) if colour not in taken]
        worn = {team.id: worn[team.id] if team.id in worn else spare.pop(0) for team in teams}
    return (*worn.values(), *spare)


def _buttons(e: Evening) -> tuple[Button, ...]:
    # A round can go on without the judges' look or a second one, but not without the Demonstrator's first.
    dispensable = card.has_no_screen(e) and e.state in (State.SHOWING, State.PERFORMING)
    too_early = (Command.READY, Command.PHRASE) if card.is_awaited(e) and not dispensable else ()
    prefix = f"{e.language.host_word}, "
    return tuple(
        Button(option.command, prefix * option.needs_host + (option.label or option.ways[0]), option.value, option.main)
        for option in states.buttons(e)
        if option.command not in (*too_early, Command.OPEN_FORM)  # a page opens its form by itself
    )


def _turn(e: Evening) -> Turn:
    play, game = e.play, e.game
    mode, held = play.round.mode if play.round else game.mode, e.state is State.CONFIRMING and e.notes.protested
    serial = play.round.serial if play.round else play.serial  # an undo may bring back an earlier card's round
    drawing, guesser = e.drawings.get(serial), None if play.guesser is None else game.player(play.guesser).name
    return Turn(
        serial, game.turn, game.demonstrator, mode, play.deck, play.is_open, play.outcome, held, drawing, guesser
    )


def _secret(e: Evening) -> Secret | None:
    round = e.play.round
    if round and round.phrase and round.mode:
        phrases = [Printed(round.phrase.text, round.mode, round.open, round.phrase.hint)]
    elif e.play.card:
        phrases = [Printed(each.phrase.text, each.mode, each.phrase.open, each.phrase.hint) for each in e.play.card]
    else:
        return None
    return Secret(
        tuple(phrases),
        on_card_window=card.on_window(e),
        for_demonstrator=e.state is not State.PAUSED,
        for_judges=round is not None and not round.open and e.state in (State.SHOWING, *IN_ROUND),
        slips=e.notes.words.slips if e.notes.words else (),
        talk=e.notes.talk,
        viewing=e.viewing.number if e.card_is_out else 0,
        aloud=card.aloud(e, phrases),
        on_headphones=card.on_headphones(e),
    )


def _played(game: Game, ruling: Ruling, drawings: Mapping[int, str]) -> Played:
    round, by = ruling.round, ruling.guessed_by
    return Played(
        round.serial,
        round.phrase.text if round.phrase else None,
        round.mode,
        round.deck,
        round.open,
        round.team,
        game.player(round.demonstrator).name,
        ruling.outcome,
        ruling.seconds,
        ruling.steps,
        drawings.get(round.serial),
        None if by is None or by == round.team else game.team(by).name,
        None if ruling.guesser is None else game.player(ruling.guesser).name,
    )
