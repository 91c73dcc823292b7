"""What each role may see and do. Nothing of a Scene reaches a screen except through `view`."""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from voice_host.game.awards import whole_seconds
from voice_host.game.pieces import Colour, Mode, Outcome, PlayerId, State, Team, TeamId, Teams
from voice_host.game.teams import play_together
from voice_host.messages.intents import Command
from voice_host.messages.scene import Button, Played, Sand, Scene

View = dict[str, Any]


class Screen(StrEnum):
    TABLE = "table"
    CARD = "card"
    PHONE = "phone"


@dataclass(frozen=True)
class Role:
    """A phone has a `player` once it has a seat. It is `late` if it took that seat while this card was in play."""

    screen: Screen
    player: PlayerId | None = None
    late: bool = False


TABLE = Role(Screen.TABLE)
CARD_WINDOW = Role(Screen.CARD)


def phone(player: PlayerId | None, *, late: bool = False) -> Role:
    return Role(Screen.PHONE, player, late)


class Duty(StrEnum):
    """What the holder of a phone does in this turn."""

    DEMONSTRATOR = "demonstrator"
    JUDGE = "judge"
    GUESSER = "guesser"
    ONLOOKER = "onlooker"


_BETWEEN_CARDS = frozenset({State.SETUP, State.CHOOSING_DECK, State.FINISHED})
_JUDGED = frozenset({State.PERFORMING, State.CONFIRMING, State.CLAIMING})
_FIELDS = {colour: (colour.value, colour.mode.value) for colour in Colour}
_ANSWERS = frozenset({Command.YES, Command.NO})
_RULING = frozenset({Command.ACCEPT, Command.FOUL, Command.REJECT})
_DEMONSTRATING = frozenset({Command.DECK, Command.PHRASE, Command.READY, Command.NEW_CARD, Command.GIVE_UP})
_OF_THE_BOX = frozenset({Command.RED, Command.NAME_MODE})
_CLAIMING = frozenset({Command.CLAIM, Command.NOBODY})


def view(scene: Scene, role: Role) -> View:
    """Plain values for JSON. For a role that may not see the card, they do not depend on `scene.secret` at all."""
    finished = scene.state is State.FINISHED or scene.leaving
    shared = role.screen is not Screen.PHONE
    return {
        "step": scene.step,
        "state": scene.state.value,
        "board": [list(_FIELDS[colour]) for colour in scene.board.fields],
        "agreement": {**vars(scene.agreement)},
        "teams": _teams(scene.teams),
        "party": _teams(scene.party),
        "positions": list(scene.positions),
        "colours": list(scene.colours),
        "alone": _alone(scene),
        "together": play_together(scene.teams),
        "turn": _turn(scene),
        "you": _you(scene, role),
        "card": _card(scene, role),
        "aloud": _aloud(scene, role),
        "viewing": scene.secret.viewing or None if scene.secret and _sees_card(scene, role) else None,
        "slips": _slips(scene, role),
        "talk": scene.secret.talk if scene.secret and _judges_card(scene, role) else None,
        "sand": _sand(scene, scene.sand),
        "time_left": _sand(scene, scene.time_left),
        "last_lap": scene.last_lap,
        "countdown": None if scene.countdown is None else {"ends": scene.at + scene.countdown},
        "buttons": [vars(button) | _effect(scene, button) for button in buttons(scene, role)],
        "changeable": scene.changeable,
        "forms_asked": scene.forms_asked if shared else 0,
        "themes": [list(theme) for theme in scene.themes] if shared else [],
        "own_cards": scene.own_cards,
        "cards_asked": scene.cards_asked,
        "may_draw": may_draw(scene, role),
        "subtitle": scene.subtitle,
        "question": scene.question,
        "no_screen": scene.no_screen,
        "notices": list(scene.notices) if shared else [],
        "progress": [asdict(progress) for progress in scene.progress] if shared else [],
        "listening": scene.listening,
        "rounds": len(scene.played),
        "last": _round(scene, scene.played[-1]) if scene.played and scene.state in _BETWEEN_CARDS else None,
        "over": finished,
        "recap": [_round(scene, played) | {"drawing": played.drawing} for played in scene.played] if finished else [],
        "winners": [place_of(scene, team.id) for team in scene.winners],
        "record": scene.record if finished else "",
        "tally": list(scene.tally) if finished else [],
        "awards": [{"title": award.title, "text": award.text} for award in scene.awards] if finished else [],
    }


def place_of(scene: Scene, team: TeamId) -> int | None:
    """A pawn's number is its team's place in the order of play. A team that has left has none."""
    return next((place for place, each in enumerate(scene.teams) if each.id == team), None)


def card_in_play(scene: Scene) -> bool:
    if scene.state is State.PAUSED:
        return scene.turn is not None and scene.turn.deck is not None
    return scene.state not in _BETWEEN_CARDS


def duty(scene: Scene, role: Role) -> Duty:
    team = _team_of(scene, role.player)
    if team is None or role.late or scene.turn is None or scene.state in (State.SETUP, State.FINISHED):
        return Duty.ONLOOKER
    if role.player == scene.turn.demonstrator.id:
        return Duty.DEMONSTRATOR
    return Duty.GUESSER if team.id == scene.turn.team or _open(scene) else Duty.JUDGE


def buttons(scene: Scene, role: Role) -> tuple[Button, ...]:
    """The only taps that are taken from this role."""
    if scene.leaving:
        return ()
    if role.screen is not Screen.PHONE:
        return scene.buttons
    allowed: frozenset[Command] = frozenset()
    judged = scene.state in _JUDGED
    match duty(scene, role):
        case Duty.DEMONSTRATOR if _open(scene) or play_together(scene.teams):
            allowed = _DEMONSTRATING | _OF_THE_BOX | _RULING | _CLAIMING | _ANSWERS
        case Duty.DEMONSTRATOR:
            allowed = _DEMONSTRATING | _OF_THE_BOX | (frozenset() if judged else _ANSWERS)
        case Duty.JUDGE if judged:
            allowed = _RULING | _ANSWERS
    if scene.turn and scene.turn.guesser and _open(scene) and duty(scene, role) is not Duty.ONLOOKER:
        allowed |= {Command.PROTEST}
    return tuple(button for button in scene.buttons if button.command in allowed)


def may_draw(scene: Scene, role: Role) -> bool:
    if scene.state is not State.PERFORMING or scene.turn is None or scene.turn.mode is not Mode.DRAW:
        return False
    return role.screen is Screen.CARD or duty(scene, role) is Duty.DEMONSTRATOR


def _effect(scene: Scene, button: Button) -> View:
    """Once the sand has stopped, "accept" and "reject" alone do not say what they would do."""
    if scene.turn is None or scene.state not in (State.CONFIRMING, State.CLAIMING):
        return {}
    sand_is_left = scene.sand is not None and scene.sand.seconds_left > 0
    effects: dict[Command, str] = {
        Command.ACCEPT: Outcome.GUESSED,
        Command.FOUL: Outcome.FOUL,
        Command.REJECT: "play_on" if sand_is_left else Outcome.NO_POINTS,
    }
    if button.command not in effects:
        return {}
    effect, proposed = effects[button.command], scene.turn.outcome
    return {"effect": effect, "overrules": proposed not in (None, effect)}


def _alone(scene: Scene) -> bool:
    return bool(scene.teams) and all(len(team.players) == 1 and not team.crowd for team in scene.teams)


def _open(scene: Scene) -> bool:
    if _alone(scene):
        return True
    # Until a phrase is picked, the red print is part of the secret.
    picked = scene.state not in (State.CHOOSING_DECK, State.CHOOSING_PHRASE)
    return picked and scene.turn is not None and scene.turn.open


def _teams(teams: Teams) -> list[View]:
    # Not by `asdict`, which would take most of the time that a tap needs to reach sixteen phones.
    return [
        {"id": team.id, "name": team.name, "players": [{**vars(one)} for one in team.players], "crowd": team.crowd}
        for team in teams
    ]


def _team_of(scene: Scene, player: PlayerId | None) -> Team | None:
    return next((team for team in scene.party if player in team.ids), None)


def _turn(scene: Scene) -> View | None:
    if not (turn := scene.turn):
        return None
    return vars(turn) | {
        "drawing": None,
        "team": place_of(scene, turn.team),
        "demonstrator": turn.demonstrator.name,
        "open": _open(scene),
    }


def _you(scene: Scene, role: Role) -> View | None:
    if not (team := _team_of(scene, role.player)):
        return None
    name = next(player.name for player in team.players if player.id == role.player)
    return {"player": name, "team": place_of(scene, team.id), "duty": duty(scene, role).value, "late": role.late}


def _sees_card(scene: Scene, role: Role) -> bool:
    secret = scene.secret
    if secret is None or scene.state is State.PAUSED or scene.state in _BETWEEN_CARDS or scene.leaving:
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
    judging = duty(scene, role) is Duty.JUDGE or (role.screen is Screen.CARD and scene.state is State.SHOWING)
    return [asdict(replace(printed, hint="") if judging else printed) for printed in scene.secret.phrases]


def _aloud(scene: Scene, role: Role) -> list[str]:
    card = _card(scene, role)
    if not (scene.secret and card and role.player and scene.agreement.listens(role.player)):
        return []
    return [f"{said} {printed['hint']}".strip() for said, printed in zip(scene.secret.aloud, card, strict=True)]


def _slips(scene: Scene, role: Role) -> list[str]:
    return list(scene.secret.slips) if scene.secret and _judges_card(scene, role) else []


def _judges_card(scene: Scene, role: Role) -> bool:
    return duty(scene, role) is Duty.JUDGE and _sees_card(scene, role)


def _sand(scene: Scene, sand: Sand | None) -> View | None:
    """Running sand is given by its end, so that a scene in which only the secret changed looks like the one before."""
    if sand is None:
        return None
    return {"ends": scene.at + sand.seconds_left} if sand.running else {"left": sand.seconds_left}


def _round(scene: Scene, played: Played) -> View:
    return {
        "serial": played.serial,
        "phrase": played.phrase,
        "mode": played.mode,
        "deck": played.deck,
        "open": played.open,
        "team": place_of(scene, played.team),
        "demonstrator": played.demonstrator,
        "outcome": played.outcome,
        "rival": played.rival,
        "guesser": played.guesser,
        "seconds": whole_seconds(played.seconds),
        "steps": [
            asdict(step) | {"team": place} for step in played.steps if (place := place_of(scene, step.team)) is not None
        ],
    }
