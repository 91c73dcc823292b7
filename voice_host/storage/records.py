"""A stored game, and its JSON. Keys are spelled out, so that renaming a field changes nothing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from voice_host.game.decks import OwnCard
from voice_host.game.pieces import (
    PACES,
    Agreement,
    Board,
    Colour,
    Edit,
    EditKind,
    Mode,
    Need,
    Outcome,
    Phrase,
    Player,
    Step,
    Strictness,
    Team,
    Teams,
)
from voice_host.game.rules import Change, Deed, Game, Round, Ruling, Undoable, highest_id
from voice_host.game.tally import Result, mark_of
from voice_host.game.teams import checked, players_of
from voice_host.storage.migration import Json, with_ids
from voice_host.system.errors import BadInput

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, BadInput)


@dataclass(frozen=True)
class CardChoice:
    """The players' own phrases, which stand `instead` of the built-in ones or are `added`, and the shuffle."""

    instead: tuple[Phrase, ...] = ()
    added: tuple[Phrase, ...] = ()
    seed: int | None = None
    own: tuple[OwnCard, ...] = ()  # typed at the table


@dataclass(frozen=True)
class StoredGame:
    number: int
    language: str
    started: str  # ISO 8601, with the time zone
    game: Game
    cards: CardChoice = CardChoice()
    drawings: Mapping[int, str] = field(default_factory=dict)  # by the round's serial
    access: str | None = field(default=None, repr=False)  # what lets its screens back in; only they read it
    phones: bool = False


def write_cards(cards: CardChoice) -> str:
    return json.dumps(
        {
            "instead": [_write_phrase(phrase) for phrase in cards.instead],
            "added": [_write_phrase(phrase) for phrase in cards.added],
            "seed": cards.seed,
            "own": [[card.text, card.author, card.author_name, card.keep, card.since] for card in cards.own],
        }
    )


def read_cards(text: bytes) -> CardChoice:
    data = json.loads(text)
    instead, added = (tuple(map(_read_phrase, data[key])) for key in ("instead", "added"))
    return CardChoice(instead, added, data["seed"], tuple(OwnCard(*card) for card in data.get("own", ())))


def write_game(game: Game, drawings: Mapping[int, str]) -> str:
    """Everything but the rulings, which have a row each for themselves and their drawing."""
    return json.dumps(
        _write_standing(game)
        | {
            "fields": game.board.fields,
            "changes": [_write_change(change) for change in game.changes],
            "undo": [{"deed": step.deed, "before": _write_standing(step.before)} for step in game.undo],
            "unclaimed": game.unclaimed and _write_ruling(game.unclaimed),
            "unclaimed_drawing": game.unclaimed and drawings.get(game.unclaimed.round.serial),
            "winners": [team.id for team in game.winners],
        }
    )


def write_ruling(ruling: Ruling) -> str:
    return json.dumps(_write_ruling(ruling))


def read_unclaimed_drawing(text: bytes, game: Game) -> dict[int, str]:
    drawing = game.unclaimed and json.loads(text).get("unclaimed_drawing")
    return {game.unclaimed.round.serial: drawing} if game.unclaimed and isinstance(drawing, str) else {}


def read_game(text: bytes, rulings: Sequence[bytes]) -> Game:
    """Raises one of `UNREADABLE`."""
    data, rows = with_ids(json.loads(text), [json.loads(ruling) for ruling in rulings])
    board = Board(tuple(map(Colour, data["fields"])))
    game = replace(
        _read_standing(data, board),
        rulings=tuple(map(_read_ruling, rows)),
        changes=tuple(map(_read_change, data["changes"])),
        undo=tuple(Undoable(Deed(step["deed"]), _read_standing(step["before"], board)) for step in data["undo"]),
        unclaimed=data["unclaimed"] and _read_ruling(data["unclaimed"]),
    )
    players = {player.id for player in (*players_of(game.teams), *game.left)}
    teams, deeds = {team.id for team in (*game.teams, *game.disbanded)}, [step.deed for step in game.undo]
    for ruling in filter(None, (*game.rulings, game.unclaimed)):
        named = {ruling.round.team, ruling.guessed_by or game.turn, *(step.team for step in ruling.steps)}
        _require(named <= teams and ruling.round.demonstrator in players and ruling.seconds >= 0)
        _require(ruling.guesser is None or ruling.guesser in players)
    _require(deeds.count(Deed.RULING) <= len(game.rulings) and deeds.count(Deed.CHANGE) <= len(game.changes))
    return game


def read_result(text: bytes) -> Result:
    """Who played and who won, without the work of reading the rounds."""
    data, _ = with_ids(json.loads(text), None)
    lineups = tuple(_read_teams(each["teams"]) for each in (*data["changes"], data))
    sequel = _read_teams(data["sequel"]["teams"]) if data["sequel"] else ()
    of_two = len(data["teams"]) == 1 and _read_standing(data, Board(tuple(map(Colour, data["fields"]))))
    return Result(lineups, tuple(data["winners"]), sequel, mark_of(of_two) if of_two else None)


def _write_ruling(ruling: Ruling) -> Json:
    round = ruling.round
    return {
        "serial": round.serial,
        "team": round.team,
        "demonstrator": round.demonstrator,
        "deck": round.deck,
        "phrase": round.phrase and _write_phrase(round.phrase),
        "mode": round.mode,
        "open": round.open,
        "outcome": ruling.outcome,
        "guessed_by": ruling.guessed_by,
        "guesser": ruling.guesser,
        "seconds": ruling.seconds,
        "steps": [[step.team, step.start, step.end, step.bumped] for step in ruling.steps],
    }


def _read_ruling(data: Json) -> Ruling:
    phrase, mode = data["phrase"] and _read_phrase(data["phrase"]), data["mode"] and Mode(data["mode"])
    round = Round(data["serial"], data["team"], data["demonstrator"], data["deck"], phrase, mode, data["open"])
    steps = tuple(Step(team, start, end, bumped) for team, start, end, bumped in data["steps"])
    return Ruling(round, Outcome(data["outcome"]), data["guessed_by"], data["seconds"], steps, data.get("guesser"))


def _write_standing(game: Game) -> Json:
    return {
        "teams": _write_teams(game.teams),
        "strictness": game.agreement.strictness,
        "pace": game.agreement.pace,
        "hourglass": game.agreement.hourglass,
        "minutes": game.agreement.minutes,
        "box": game.agreement.box,
        "modes": game.agreement.modes,
        "themes": game.agreement.themes,
        "needs": game.agreement.needs,
        "positions": [game.positions[team.id] for team in game.teams],
        "queues": [game.queues[team.id] for team in game.teams],
        "turn": game.turn,
        "last_id": game.last_id,
        "lap": game.lap,
        "seconds_played": game.seconds_played,
        "deadline": game.deadline,
        "final_lap": game.final_lap,
        "left": list(map(_write_player, game.left)),
        "disbanded": _write_teams(game.disbanded),
        "sequel": game.sequel and _write_standing(game.sequel),
    }


def _read_standing(data: Json, board: Board) -> Game:
    teams = checked(_read_teams(data["teams"]))
    game = Game(
        teams,
        board,
        _read_agreement(data),
        positions={team.id: position for team, position in zip(teams, data["positions"], strict=True)},
        turn=data["turn"],
        queues={team.id: tuple(queue) for team, queue in zip(teams, data["queues"], strict=True)},
        last_id=highest_id(teams, data["last_id"]),
        lap=int(data["lap"]),
        seconds_played=float(data["seconds_played"]),
        deadline=data["deadline"],
        final_lap=data["final_lap"],
        left=tuple(Player(*player) for player in data["left"]),
        disbanded=_read_teams(data["disbanded"]),
        sequel=data["sequel"] and _read_standing(data["sequel"], board),
    )
    _require(game.turn in game.positions and game.agreement.pace in PACES and game.agreement.hourglass > 0)
    for team in teams:
        _require(
            sorted(game.queues[team.id]) == sorted(team.ids) and game.positions[team.id] in range(board.finish + 1)
        )
    return game


def _read_agreement(data: Json) -> Agreement:
    """The keys that have a default came with format version 3."""
    return Agreement(
        Strictness(data["strictness"]),
        data["pace"],
        data["hourglass"],
        data["minutes"],
        box=bool(data.get("box")),
        modes=tuple(map(Mode, data.get("modes") or Mode)),
        themes=tuple(map(str, data.get("themes", ()))),
        needs=tuple((who, Need(need)) for who, need in data.get("needs", ())),
    )


def _write_player(player: Player) -> list[int | str]:
    return [player.id, player.name, *[player.crowd] * bool(player.crowd)]


def _write_teams(teams: Teams) -> list[Json]:
    return [{"id": team.id, "name": team.name, "players": list(map(_write_player, team.players))} for team in teams]


def _read_teams(teams: Sequence[Json]) -> Teams:
    return tuple(Team(team["id"], team["name"], tuple(Player(*each) for each in team["players"])) for team in teams)


def _write_change(change: Change) -> Json:
    edits = [[edit.kind, edit.player, edit.team, edit.old, edit.new] for edit in change.edits]
    return {"rounds": change.rounds, "edits": edits, "teams": _write_teams(change.teams)}


def _read_change(data: Json) -> Change:
    edits = tuple(Edit(EditKind(kind), player, team, old, new) for kind, player, team, old, new in data["edits"])
    return Change(data["rounds"], edits, _read_teams(data["teams"]))


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("its parts do not fit together")


def _write_phrase(phrase: Phrase) -> Json:
    marks = {"theme": phrase.theme, "child": phrase.child, "hint": phrase.hint}
    return {"text": phrase.text, "mode": phrase.mode, "open": phrase.open, "also": phrase.also} | marks


def _read_phrase(data: Json) -> Phrase:
    """The keys that have a default came with format version 3."""
    marks = data.get("theme"), data.get("child", False), data.get("hint", "")
    return Phrase(data["text"], data["mode"] and Mode(data["mode"]), data["open"], tuple(data["also"]), *marks)
