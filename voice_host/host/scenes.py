"""The host's state, as a scene for the screens and as a state line for programs."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_host.game.pieces import Colour, State
from voice_host.game.rules import Game, Ruling
from voice_host.host.awards import awards_of
from voice_host.host.host import Host
from voice_host.host.timers import Timer
from voice_host.messages.intents import Command
from voice_host.messages.scene import Button, Played, Printed, Sand, Scene, Secret, Turn
from voice_host.storage.records import StoredGame
from voice_host.words.language import Language, load_language
from voice_host.words.lines import Lines

_BETWEEN_TURNS = (State.SETUP, State.CHOOSING_DECK, State.FINISHED)
_JUDGED = (State.SHOWING, State.PERFORMING, State.CONFIRMING)


def scene_of(host: Host) -> Scene:
    turns, timers = host.turns, host.timers
    counting = next((timer for timer in (Timer.LIMIT, Timer.PEEK) if timers.runs(timer)), None)
    scene = Scene(
        at=host.now,
        step=host.step,
        state=turns.state,
        board=host.plan.board,
        agreement=host.party.setup.agreement,
        teams=host.party.setup.teams,
        positions=(0,) * len(host.party.setup.teams),
        countdown=counting and timers.left(counting),
        buttons=_buttons(host),
        subtitle=host.speech.subtitle,
        notices=tuple(host.narrator.line(trouble.line) for trouble in host.troubles.current.values()),
        listening=host.troubles.listening,
        question=" ".join(host.question.lines) if host.question else "",
        changeable=turns.phase in _BETWEEN_TURNS and not host.question and not host.leaving,
        forms_asked=host.party.forms_asked,
        renamed=host.party.renamed,
        no_screen=host.card.has_no_screen,
        leaving=host.leaving,
    )
    if turns.phase is State.SETUP:
        return scene
    game, over = turns.game, bool(turns.game.winners) or host.leaving
    clock_runs = turns.state is not State.PAUSED
    return replace(
        _with_game(scene, game, host.saving.drawings, host.language, over=over),
        turn=None if game.winners else _turn(host),
        secret=_secret(host),
        sand=Sand(timers.left(Timer.SAND), timers.runs(Timer.SAND)) if turns.round else None,
        time_left=None if game.seconds_left is None or over else Sand(game.seconds_left, clock_runs),
        tally=host.party.tally if over else (),
        last_lap=game.last_lap and not over,
    )


def recap_of(stored: StoredGame) -> Scene:
    game = stored.game
    scene = Scene(at=0, step=0, state=State.FINISHED, board=game.board, agreement=game.agreement)
    return _with_game(scene, game, stored.drawings, load_language(stored.language), over=True)


def state_line(host: Host, scene: Scene, said: Sequence[str], urls: Mapping[str, str]) -> str:
    """It holds the secret."""
    round = host.turns.round
    names = [team.name for team in scene.teams]
    card = round and {"phrase": round.phrase.text, "deck": round.deck, "mode": round.mode, "open": round.open}
    return json.dumps(
        {
            "state": scene.state,
            "team": scene.turn and names[scene.turn.team],
            "demonstrator": scene.turn and scene.turn.demonstrator,
            "positions": dict(zip(names, scene.positions, strict=True)),
            "card": card,
            "seconds_left": scene.sand and float(f"{scene.sand.seconds_left:.3f}"),
            "said": said,
            "winners": [names[team] for team in scene.winners],
            "urls": urls,
            "outcome": host.turns.outcome,
            "teams": {team.name: team.players for team in scene.teams},
        }
    )


def _with_game(scene: Scene, game: Game, drawings: Mapping[int, str], language: Language, *, over: bool) -> Scene:
    return replace(
        scene,
        board=game.board,
        agreement=game.agreement,
        teams=game.teams,
        positions=game.positions,
        played=tuple(_played(part, ruling, drawings) for part, ruling in game.rulings_with_parts),
        winners=game.winners,
        awards=awards_of(game, Lines(language, random.Random(0))) if over else (),
    )


def _buttons(host: Host) -> tuple[Button, ...]:
    prefix = f"{host.language.host_word}, "
    return tuple(
        Button(option.command, prefix * option.needs_host + (option.label or option.ways[0]), option.value, option.main)
        for option in host.buttons()
        if option.command not in (Command.READY, Command.PHRASE) or not _card_is_awaited(host)
        if option.command is not Command.OPEN_FORM  # a page opens its form by itself
    )


def _card_is_awaited(host: Host) -> bool:
    """A round can go on without the judges' look or a second one, but not without the Demonstrator's first."""
    dispensable = host.turns.state in (State.SHOWING, State.PERFORMING)
    return host.card.holds_limit and not (host.card.has_no_screen and dispensable)


def _turn(host: Host) -> Turn:
    turns, game, round = host.turns, host.turns.game, host.turns.round
    mode = round.mode if round else game.mode
    is_open = round.open if round else game.alone
    held = turns.state is State.CONFIRMING and host.rounds.protested
    return Turn(turns.serial, game.turn, game.demonstrator, mode, turns.deck, is_open, turns.outcome, held)


def _secret(host: Host) -> Secret | None:
    turns, round = host.turns, host.turns.round
    if round:
        phrases = [Printed(round.phrase.text, round.mode, round.open)]
    elif turns.card:
        phrases = [Printed(p.text, colour.mode, p.open) for p, colour in zip(turns.card, Colour, strict=True)]
    else:
        return None
    return Secret(
        tuple(phrases),
        on_card_window=host.card.on_window,
        for_demonstrator=turns.state is not State.PAUSED,
        for_judges=round is not None and not round.open and turns.state in _JUDGED,
        slips=host.rounds.slips,
        viewing=host.card.viewing,
    )


def _played(game: Game, ruling: Ruling, drawings: Mapping[int, str]) -> Played:
    round, by = ruling.round, ruling.guessed_by
    return Played(
        round.serial,
        round.phrase.text,
        round.mode,
        round.deck,
        round.open,
        round.team,
        round.demonstrator,
        ruling.outcome,
        ruling.guessed_by,
        ruling.seconds,
        ruling.steps,
        drawings.get(round.serial),
        None if by is None or by == round.team else game.teams[by].name,
    )
