"""Who stood out in a game."""

from collections import Counter
from collections.abc import Iterable

from voice_host.game.pieces import Mode, Outcome, Player, Team
from voice_host.game.rules import Game, Ruling


def guessed(game: Game) -> list[Ruling]:
    return [ruling for ruling in game.rulings if ruling.outcome is Outcome.GUESSED]


def whole_seconds(seconds: float) -> int:
    """A round's time as people are told it, wherever that is."""
    return max(1, int(seconds + 0.5))


def fastest_rounds(game: Game) -> list[Ruling]:
    """All that share the shortest time."""
    earned = _earned(game)
    least = min((whole_seconds(ruling.seconds) for ruling in earned), default=0)
    return [ruling for ruling in earned if whole_seconds(ruling.seconds) == least]


def best_at(game: Game, mode: Mode) -> tuple[list[str], int]:
    return _leaders(game.player(ruling.round.demonstrator) for ruling in _earned(game) if ruling.round.mode is mode)


def most_bumps(game: Game) -> tuple[list[str], int]:
    return _leaders(game.team(ruling.steps[0].team) for ruling in game.rulings for step in ruling.steps if step.bumped)


def most_fouls(game: Game) -> tuple[list[str], int]:
    return _leaders(game.player(ruling.round.demonstrator) for ruling in game.rulings if ruling.outcome is Outcome.FOUL)


def scored(ruling: Ruling) -> bool:
    """Whether the Demonstrator's own pawn went forward."""
    return any(step.team == ruling.round.team and step.end > step.start for step in ruling.steps)


def _earned(game: Game) -> list[Ruling]:
    return list(filter(scored, game.rulings))


def _leaders(holders: Iterable[Player | Team]) -> tuple[list[str], int]:
    """The names of those that come most often, and how often."""
    counts = Counter(holders)
    most = max(counts.values(), default=0)
    return [holder.name for holder, count in counts.items() if count == most], most
