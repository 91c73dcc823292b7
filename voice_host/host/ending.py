"""How a game draws to its end: the time, the last lap, the leader, and the tally of wins."""

import math

from voice_host.game import rules
from voice_host.game.machine import Turns
from voice_host.game.rules import Game
from voice_host.game.tally import Result, tally
from voice_host.words.lines import Lines


class Ending:
    def __init__(self, turns: Turns, lines: Lines) -> None:
        self._turns, self._lines = turns, lines
        self._others: list[Result] = []
        self._untold = False  # the time has run out, and the table does not know

    def begin(self, others: list[Result]) -> list[str]:
        """What to say as a game begins or goes on. `others` are the stored games, from the newest back."""
        self._others, self._untold, game = others, False, self._turns.game
        under_way = game.seconds_played or game.last_lap
        return [] if game.winners else [*self.tally_lines(), *(self.time_left() if under_way else [])]

    @property
    def tally(self) -> tuple[int, ...]:
        """Empty until these teams have finished another game."""
        game = self._turns.game
        wins = tally(game, self._others)
        return wins if sum(wins) > len(game.winners) else ()

    def tally_lines(self) -> list[str]:
        lines = self._lines
        each = [
            lines.line("party_tally_team", team=team.name, wins=lines.count("wins", wins))
            for team, wins in zip(self._turns.game.teams, self.tally, strict=False)
        ]
        return [lines.line("party_tally", wins=", ".join(each))] if each else []

    def time_passes(self, seconds: float) -> None:
        before = self._turns.game
        self._turns.game = rules.let_time_pass(before, seconds)
        self._untold |= self._turns.game.last_lap and not before.last_lap

    def time_is_up(self) -> list[str]:
        """Once."""
        untold, self._untold = self._untold and self._turns.game.last_lap, False
        return [self._lines.line("party_time_is_up")] if untold else []

    def time_left(self) -> list[str]:
        game = self._turns.game
        if game.winners:
            return []
        if game.last_lap:
            return [self._lines.line("change_last_lap")]
        return [self._lines.line("party_time_left", minutes=self._minutes(game))] if game.seconds_left else []

    def after_a_turn(self) -> list[str]:
        game, line, time_is_up = self._turns.game, self._lines.line, self.time_is_up()
        if game.board.finish in game.positions:
            return []
        if game.winners:
            return [line("party_time_is_over" if time_is_up else "party_laps_over")]
        if game.last_lap:
            return time_is_up or [line("party_last_turn")] * (game.turn == len(game.teams) - 1)
        # The time may run out in a lap's very last turn, and then there is no later moment to warn the table.
        usual_lap = game.seconds_played / max(game.rounds_played, 1) * len(game.teams)
        if game.turn == 0 and game.seconds_left is not None and game.seconds_left <= usual_lap:
            return [line("party_time_is_short", minutes=self._minutes(game))]
        return []

    def leader(self) -> str:
        game = self._turns.game
        names = self._lines.listing([game.teams[team].name for team in game.leaders])
        return self._lines.line("party_leader" if len(game.leaders) == 1 else "party_leaders", teams=names)

    def _minutes(self, game: Game) -> str:
        return self._lines.count("minutes", math.ceil((game.seconds_left or 0) / 60))
