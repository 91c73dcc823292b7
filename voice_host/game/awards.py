"""Who stood out in a game."""

from collections import Counter
from collections.abc import Iterable

from voice_host.game.pieces import Mode, Outcome
from voice_host.game.rules import Game, Ruling


def guessed(game: Game) -> list[Ruling]:
    return [ruling for ruling in game.all_rulings if ruling.outcome is Outcome.GUESSED]


def whole_seconds(seconds: float) -> int:
    """A round's time as people are told it, wherever that is."""
    return max(1, int(seconds + 0.5))


def fastest_rounds(game: Game) -> list[Ruling]:
    """All that share the shortest time."""
    earned = _earned(game)
    least = min((whole_seconds(ruling.seconds) for ruling in earned), default=0)
    return [ruling for ruling in earned if whole_seconds(ruling.seconds) == least]


def best_at(game: Game, mode: Mode) -> tuple[list[str], int]:
    return _leaders(ruling.round.demonstrator for ruling in _earned(game) if ruling.round.mode is mode)


def most_bumps(game: Game) -> tuple[list[str], int]:
    return _leaders(
        game.teams[ruling.steps[0].team].name for ruling in game.rulings for step in ruling.steps if step.bumped
    )


def most_fouls(game: Game) -> tuple[list[str], int]:
    return _leaders(ruling.round.demonstrator for ruling in game.all_rulings if ruling.outcome is Outcome.FOUL)


def scored(game: Game, ruling: Ruling) -> bool:
    """Whether the Demonstrator's own pawn went forward."""
    return ruling.outcome is Outcome.GUESSED and (game.alone or ruling.guessed_by == ruling.round.team)


def _earned(game: Game) -> list[Ruling]:
    return [ruling for part, ruling in game.rulings_with_parts if scored(part, ruling)]


def _leaders(names: Iterable[str]) -> tuple[list[str], int]:
    """The names that come most often, and how often."""
    counts = Counter(names)
    most = max(counts.values(), default=0)
    return [name for name, count in counts.items() if count == most], most
