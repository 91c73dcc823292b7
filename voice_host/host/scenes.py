"""The host's state, as a scene for the screens and as a state line for programs."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_host.game.pieces import Colour, State
from voice_host.game.rules import Ruling
from voice_host.host.host import Host
from voice_host.host.timers import Timer
from voice_host.scene import Button, Played, Printed, Sand, Scene, Secret, Turn

_JUDGED = (State.SHOWING, State.PERFORMING, State.CONFIRMING)


def scene_of(host: Host) -> Scene:
    turns, stage = host.turns, host.stage
    counting = next((timer for timer in (Timer.LIMIT, Timer.PEEK) if stage.timers.runs(timer)), None)
    scene = Scene(
        at=stage.now,
        step=stage.step,
        state=turns.state,
        board=host.plan.board,
        agreement=stage.setup.agreement,
        teams=stage.setup.teams,
        positions=(0,) * len(stage.setup.teams),
        countdown=counting and stage.timers.left(counting, stage.now),
        buttons=_buttons(host),
        subtitle=stage.speech.subtitle,
        notices=tuple(host.narrator.line(trouble.line) for trouble in host.troubles.current.values()),
        listening=host.troubles.listening,
    )
    if turns.phase is State.SETUP:
        return scene
    game = turns.game
    return replace(
        scene,
        board=game.board,
        agreement=game.agreement,
        teams=game.teams,
        positions=game.positions,
        turn=None if game.winners else _turn(host),
        secret=_secret(host),
        sand=Sand(stage.timers.left(Timer.SAND, stage.now), stage.timers.runs(Timer.SAND)) if turns.round else None,
        played=tuple(_played(ruling, host.proceedings.drawings) for ruling in game.rulings),
        winners=game.winners,
        awards=host.narrator.awards(game) if game.winners else (),
    )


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


def _buttons(host: Host) -> tuple[Button, ...]:
    prefix = f"{host.language.host_word}, "
    return tuple(
        Button(option.command, prefix * option.needs_host + (option.label or option.ways[0]), option.value, option.main)
        for option in host.options()
        if option.offered
    )


def _turn(host: Host) -> Turn:
    turns, game, round = host.turns, host.turns.game, host.turns.round
    mode = round.mode if round else game.mode
    is_open = round.open if round else game.alone
    return Turn(turns.serial, game.turn, game.demonstrator, mode, turns.deck, is_open, turns.outcome)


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
        on_card_window=host.stage.card_on_window,
        for_demonstrator=turns.state is not State.PAUSED,
        for_judges=round is not None and not round.open and turns.state in _JUDGED,
        slips=host.ear.slips,
    )


def _played(ruling: Ruling, drawings: Mapping[int, str]) -> Played:
    round = ruling.round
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
    )
