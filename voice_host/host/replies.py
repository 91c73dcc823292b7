"""Answers to the commands that change nothing in the game."""

from collections.abc import Sequence

from voice_host.game.pieces import State
from voice_host.game.teams import play_alone
from voice_host.host.effects import SetVolume
from voice_host.host.stage import Stage
from voice_host.host.timers import Timer
from voice_host.words.commands import Option

_VOLUME_STEP, _QUIETEST, _LOUDEST = 20, 10, 100


class Replies:
    def __init__(self, stage: Stage, volume: int) -> None:
        self._stage, self._volume = stage, volume

    def to(self, option: Option, options: Sequence[Option]) -> list[str] | None:
        """None for a command that moves the game on."""
        turns, stage, narrator = self._stage.turns, self._stage, self._stage.narrator
        in_game = turns.phase is not State.SETUP
        agreement = turns.game.agreement if in_game else stage.setup.agreement
        match option.command:
            case "deck" if not option.offered:
                return [narrator.line("empty_deck", decks=narrator.decks(turns.decks.offered))]
            case "claim" if not option.offered:
                return [narrator.line("not_the_demonstrator", player=turns.game.demonstrator)]
            case "score":
                return [f"{narrator.standing(turns.game)}."] if in_game else []
            case "time" if turns.round:
                return [narrator.line("time_left", seconds=narrator.seconds(stage.timers.left(Timer.SAND, stage.now)))]
            case "time":
                return [narrator.line("time_whole", seconds=narrator.seconds(agreement.hourglass))]
            case "repeat":
                return list(stage.speech.last)
            case "help":
                return narrator.help(options)
            case "rules" if turns.round and turns.state is not State.PAUSED:
                return [narrator.line(f"rules_{turns.round.mode}")]
            case "rules":
                teams = turns.game.teams if in_game else stage.setup.teams
                return narrator.rules(agreement.hourglass, alone=play_alone(teams))
            case "hint":
                return narrator.hint(turns.game, turns.decks.offered)
            case "louder" if self._volume >= _LOUDEST:
                return [narrator.line("loudest")]
            case "quieter" if self._volume <= _QUIETEST:
                return [narrator.line("quietest")]
            case "louder" | "quieter":
                step = _VOLUME_STEP if option.command == "louder" else -_VOLUME_STEP
                self._volume = max(_QUIETEST, min(self._volume + step, _LOUDEST))
                stage.effects.append(SetVolume(self._volume))
                return [narrator.line("volume")]
        return None
