"""What each role may see and do. Nothing of a Scene reaches a screen except through `view`."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from voice_host.game.pieces import Colour, Mode, State
from voice_host.scene import Button, Played, Scene

View = dict[str, Any]


class Screen(StrEnum):
    TABLE = "table"
    CARD = "card"
    PHONE = "phone"


@dataclass(frozen=True)
class Role:
    """A phone has a `player` once it has a seat. It is `late` if it took that seat while this card was in play."""

    screen: Screen
    player: str | None = None
    late: bool = False


TABLE = Role(Screen.TABLE)
CARD_WINDOW = Role(Screen.CARD)


def phone(player: str | None, *, late: bool = False) -> Role:
    return Role(Screen.PHONE, player, late)


class Duty(StrEnum):
    """What the holder of a phone does in this turn."""

    DEMONSTRATOR = "demonstrator"
    JUDGE = "judge"
    GUESSER = "guesser"
    ONLOOKER = "onlooker"


BETWEEN_CARDS = frozenset({State.SETUP, State.CHOOSING_DECK, State.FINISHED})
_FIELDS = {colour: (colour.value, colour.mode.value) for colour in Colour}
_RULING = frozenset({"accept", "foul", "reject"})
_DEMONSTRATING = frozenset({"deck", "phrase", "ready", "give_up"})
_CLAIMING = frozenset({"claim", "nobody"})


def view(scene: Scene, role: Role) -> View:
    """Plain values for JSON. For a role that may not see the card, they do not depend on `scene.secret` at all."""
    finished = scene.state is State.FINISHED
    return {
        "step": scene.step,
        "state": scene.state.value,
        "board": [list(_FIELDS[colour]) for colour in scene.board.fields],
        "agreement": asdict(scene.agreement),
        "teams": [{"name": team.name, "players": list(team.players)} for team in scene.teams],
        "positions": list(scene.positions),
        "alone": _alone(scene),
        "turn": _turn(scene),
        "you": _you(scene, role),
        "card": _card(scene, role),
        "slips": _slips(scene, role),
        "sand": _sand(scene),
        "countdown": None if scene.countdown is None else {"ends": scene.at + scene.countdown},
        "buttons": [asdict(button) for button in buttons(scene, role)],
        "may_draw": may_draw(scene, role),
        "subtitle": scene.subtitle,
        "notices": [] if role.screen is Screen.PHONE else list(scene.notices),
        "listening": scene.listening,
        "rounds": len(scene.played),
        "last": _round(scene.played[-1]) if scene.played and scene.state in BETWEEN_CARDS else None,
        "recap": [_round(played) | {"drawing": played.drawing} for played in scene.played] if finished else [],
        "winners": list(scene.winners),
        "awards": [asdict(award) for award in scene.awards] if finished else [],
    }


def duty(scene: Scene, role: Role) -> Duty:
    team = _team_of(scene, role.player)
    if team is None or role.late or scene.turn is None or scene.state in (State.SETUP, State.FINISHED):
        return Duty.ONLOOKER
    if role.player == scene.turn.demonstrator:
        return Duty.DEMONSTRATOR
    return Duty.GUESSER if team == scene.turn.team or _open(scene) else Duty.JUDGE


def buttons(scene: Scene, role: Role) -> tuple[Button, ...]:
    """The only taps that are taken from this role."""
    if role.screen is not Screen.PHONE:
        return scene.buttons
    allowed = {
        Duty.DEMONSTRATOR: _DEMONSTRATING | _RULING | _CLAIMING if _open(scene) else _DEMONSTRATING,
        Duty.JUDGE: _RULING,
    }.get(duty(scene, role), frozenset())
    return tuple(button for button in scene.buttons if button.command in allowed)


def may_draw(scene: Scene, role: Role) -> bool:
    if scene.state is not State.PERFORMING or scene.turn is None or scene.turn.mode is not Mode.DRAW:
        return False
    return role.screen is Screen.CARD or duty(scene, role) is Duty.DEMONSTRATOR


def _alone(scene: Scene) -> bool:
    return bool(scene.teams) and all(len(team.players) == 1 for team in scene.teams)


def _open(scene: Scene) -> bool:
    if _alone(scene):
        return True
    # Until a phrase is picked, the red print is part of the secret.
    picked = scene.state not in (State.CHOOSING_DECK, State.CHOOSING_PHRASE)
    return picked and scene.turn is not None and scene.turn.open


def _team_of(scene: Scene, player: str | None) -> int | None:
    return next((index for index, team in enumerate(scene.teams) if player in team.players), None)


def _turn(scene: Scene) -> View | None:
    return None if scene.turn is None else asdict(scene.turn) | {"open": _open(scene)}


def _you(scene: Scene, role: Role) -> View | None:
    team = _team_of(scene, role.player)
    if team is None:
        return None
    return {"player": role.player, "team": team, "duty": duty(scene, role).value, "late": role.late}


def _sees_card(scene: Scene, role: Role) -> bool:
    secret = scene.secret
    if secret is None or scene.state is State.PAUSED or scene.state in BETWEEN_CARDS:
        return False
    if role.screen is Screen.CARD:
        return secret.on_card_window
    match duty(scene, role):
        case Duty.DEMONSTRATOR:
            return secret.for_demonstrator
        case Duty.JUDGE:
            return secret.for_judges and scene.state is not State.CHOOSING_PHRASE
    return False


def _card(scene: Scene, role: Role) -> list[View] | None:
    if scene.secret is None or not _sees_card(scene, role):
        return None
    return [asdict(printed) for printed in scene.secret.phrases]


def _slips(scene: Scene, role: Role) -> list[str]:
    if scene.secret is None or duty(scene, role) is not Duty.JUDGE or not _sees_card(scene, role):
        return []
    return list(scene.secret.slips)


def _sand(scene: Scene) -> View | None:
    """Running sand is given by its end, so that a scene in which only the secret changed looks like the one before."""
    if scene.sand is None:
        return None
    if scene.sand.running:
        return {"ends": scene.at + scene.sand.seconds_left}
    return {"left": scene.sand.seconds_left}


def _round(played: Played) -> View:
    return {
        "serial": played.serial,
        "phrase": played.phrase,
        "mode": played.mode,
        "deck": played.deck,
        "open": played.open,
        "team": played.team,
        "demonstrator": played.demonstrator,
        "outcome": played.outcome,
        "guessed_by": played.guessed_by,
        "seconds": played.seconds,
        "steps": [asdict(step) for step in played.steps],
    }
