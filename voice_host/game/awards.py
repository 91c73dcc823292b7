"""Who stood out in a game."""

from collections import Counter
from collections.abc import Iterable

from voice_host.game.pieces import Mode, Outcome
from voice_host.game.rules import Game, Ruling


def guessed(game: Game) -> list[Ruling]:
    return [ruling for ruling in game.rulings if ruling.outcome is Outcome.GUESSED]


def fastest(game: Game) -> Ruling | None:
    return min(guessed(game), key=lambda ruling: ruling.seconds, default=None)


def best_at(game: Game, mode: Mode) -> tuple[list[str], int]:
    return _leaders(ruling.round.demonstrator for ruling in guessed(game) if ruling.round.mode is mode)


def most_bumps(game: Game) -> tuple[list[str], int]:
    return _leaders(
        game.teams[ruling.steps[0].team].name for ruling in game.rulings for step in ruling.steps if step.bumped
    )


def most_fouls(game: Game) -> tuple[list[str], int]:
    return _leaders(ruling.round.demonstrator for ruling in game.rulings if ruling.outcome is Outcome.FOUL)


def _leaders(names: Iterable[str]) -> tuple[list[str], int]:
    """The names that come most often, and how often. An award that three would share goes to nobody."""
    counts = Counter(names)
    most = max(counts.values(), default=0)
    leaders = [name for name, count in counts.items() if count == most]
    return (leaders if len(leaders) < 3 else []), most
