"""Brings the JSON of a game in format version 1 or 2 to version 3.

Those know a player by name and a team by its place, and keep with each change the game as it stood before. The ids
are found by following the changes from the start, and the undo stack by taking the rulings back from the end.
"""

import json
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

Json = dict[str, Any]


def with_ids(game: Json, rulings: list[Json] | None) -> tuple[Json, list[Json]]:
    """Without the rulings, only the line-ups and the winners are right."""
    if "undo" in game:
        return game, rulings or []
    changes, ids = game.get("changes", []), count(1)
    standings = [_standing(changes[0]["before"] if changes else game, None, [], ids)]
    for change, after in zip(changes, [*(change["before"] for change in changes[1:]), game], strict=False):
        standings.append(_standing(after, standings[-1], change["edits"], ids))
    last, last_id = standings[-1], next(ids)
    on_finish = [place for place, position in enumerate(game["positions"]) if position > len(game["fields"])]
    rows = [
        _ruling(ruling, standings[sum(change["rounds"] <= place for change in changes)], last)
        for place, ruling in enumerate(rulings or [])
    ]
    played = [*(change["rounds"] for change in changes), len(rows)]
    for number, standing in enumerate(standings):
        regrouped = [change["rounds"] for change in changes[:number] if _regroups(change["edits"])]
        order = [*(ruling["team"] for ruling in (rulings or [])[max(regrouped, default=0) : played[number]])]
        order.append([team["id"] for team in standing["teams"]].index(standing["turn"]))
        standing |= {"lap": sum(later <= team for team, later in pairwise(order)), "last_id": last_id}
    undo: list[Json] = []
    for number, standing in enumerate(standings):
        undo += _taken_back(standing, rows[played[number - 1] if number else 0 : played[number]])
        undo += [{"deed": "change", "before": standing}] * (standing is not last)
    unclaimed = game.get("unclaimed")
    return last | {
        "fields": game["fields"],
        "changes": [change | {"teams": before["teams"]} for change, before in zip(changes, standings, strict=False)],
        "undo": undo,
        "unclaimed": _ruling(json.loads(unclaimed), last, last) if unclaimed else None,
        "winners": [last["teams"][place]["id"] for place in game.get("winners", on_finish)],
    }, rows


def _regroups(edits: list[list[Any]]) -> bool:
    return any(kind == "regrouped" for kind, *_ in edits)


def _players(standing: Json) -> list[list[Any]]:
    return [player for team in standing["teams"] for player in team["players"]]


def _standing(old: Json, before: Json | None, edits: list[list[Any]], ids: Iterator[int]) -> Json:
    """Gives each the id that they had `before`."""
    before = before or {"teams": [], "left": [], "disbanded": []}
    renames = {name: new for kind, _, _, name, new in edits if kind == "renamed"}
    known = {name: id for id, name in before["left"]} | {renames.get(name, name): id for id, name in _players(before)}
    by_name = {team["name"]: team["id"] for team in before["teams"]}
    teams: list[Json] = [
        {
            "id": (by_name.get(team["name"]) or next(ids))
            if _regroups(edits) or not by_name
            else before["teams"][n]["id"],
            "name": team["name"],
            "players": [[known.get(name) or next(ids), name] for name in team["players"]],
        }
        for n, team in enumerate(old["teams"])
    ]
    present = {name: id for id, name in _players({"teams": teams})}
    queues = old.get("queues") or [
        team["players"][first:] + team["players"][:first]
        for team, first in zip(old["teams"], old["up_next"], strict=True)
    ]
    return {
        **{key: old[key] for key in ("strictness", "pace", "hourglass", "positions")},
        **{key: old.get(key) for key in ("minutes", "deadline", "final_lap", "sequel")},
        "seconds_played": old.get("seconds_played", 0),
        "teams": teams,
        "queues": [[present[name] for name in queue] for queue in queues],
        "turn": _id(teams, old["turn"]),
        "left": [each for each in (*before["left"], *_players(before)) if each[0] not in present.values()],
        "disbanded": before["disbanded"] + [t for t in before["teams"] if t["id"] not in [new["id"] for new in teams]],
    }


def _id(teams: list[Json], place: int) -> int:
    return int({n: team["id"] for n, team in enumerate(teams)}[place])


def _ruling(old: Json, then: Json, last: Json) -> Json:
    """A ruling was stored with its Demonstrator's latest name."""
    teams, latest = then["teams"], dict((*last["left"], *_players(last)))
    own = teams[old["team"]]["players"]
    fitting = [id for id, _ in own if latest[id] == old["demonstrator"]]
    fitting += [id for id, name in (*own, *latest.items()) if name == old["demonstrator"]]
    return old | {
        "team": _id(teams, old["team"]),
        "demonstrator": fitting[0],
        "guessed_by": None if old["guessed_by"] is None else _id(teams, old["guessed_by"]),
        "steps": [[_id(teams, team), *rest] for team, *rest in old["steps"]],
    }


def _taken_back(standing: Json, rulings: list[Json]) -> list[Json]:
    """The undo steps of the rulings that led to this standing."""
    order, steps = [team["id"] for team in standing["teams"]], list[Json]()
    for ruling in reversed(rulings):
        positions, queues, place = list(standing["positions"]), list(standing["queues"]), order.index(ruling["team"])
        for team, start, _, _ in reversed(ruling["steps"]):
            positions[order.index(team)] = start
        first = queues[place].index(ruling["demonstrator"]) if ruling["demonstrator"] in queues[place] else 0
        queues[place] = queues[place][first:] + queues[place][:first]
        lap = standing["lap"] - (order.index(standing["turn"]) <= place)
        standing = standing | {"positions": positions, "queues": queues, "turn": ruling["team"], "lap": lap}
        steps.insert(0, {"deed": "ruling", "before": standing})
    return steps
