"""The awards of a game, in words."""

from voice_host.game import awards
from voice_host.game.pieces import Mode
from voice_host.game.rules import Game
from voice_host.messages.scene import Award
from voice_host.words.lines import Lines


def awards_of(game: Game, lines: Lines) -> tuple[Award, ...]:
    given = []
    if fastest := awards.fastest_rounds(game):
        seconds = lines.count("seconds", awards.whole_seconds(fastest[0].seconds))
        rounds = [ruling.round for ruling in fastest]
        players = tuple(dict.fromkeys(game.player(round.demonstrator).name for round in rounds))
        phrases = lines.listing([round.phrase.text for round in rounds if round.phrase])
        text = lines.line("award_fastest_text", player=lines.listing(players), phrase=phrases, seconds=seconds)
        if len(rounds) > 2 or not phrases:
            text = lines.line("award_text", name=lines.listing(players), count=seconds)
        given.append(Award(lines.line("award_fastest"), text, players))
    counted = [(f"award_{mode}", "phrases", awards.best_at(game, mode)) for mode in Mode]
    counted += [("award_bumps", "bumps", awards.most_bumps(game)), ("award_fouls", "fouls", awards.most_fouls(game))]
    for key, unit, (names, count) in counted:
        if names:
            text = lines.line("award_text", name=lines.listing(names), count=lines.count(unit, count))
            given.append(Award(lines.line(key), text, tuple(names)))
    return tuple(given)
