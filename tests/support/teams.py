"""Teams for tests, whose ids follow from their names."""

import zlib

from voice_host.game.pieces import Player, Team


def id_of(name):
    return zlib.crc32(name.encode(errors="replace")) + 1


def team_id(name):
    return id_of(f"team {name}")


def player(name):
    return Player(id_of(name), name)


def players(names):
    return [player(name) for name in names]


def make_team(name, names):
    return Team(team_id(name), name, tuple(players(names)))
