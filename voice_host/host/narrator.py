"""Puts the game into words."""

import math
from collections.abc import Sequence

from voice_host.game import awards, rules
from voice_host.game.pieces import Mode, Step
from voice_host.game.rules import Game, Round, Ruling
from voice_host.scene import Award
from voice_host.words.commands import Option, number_ways
from voice_host.words.lines import Lines

_SPOKEN_AWARDS = 2


class Narrator:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.line = lines.line
        self._told: set[str] = set()

    def once(self, key: str, **values: object) -> list[str]:
        """An explanation that is given only the first time."""
        if key in self._told:
            return []
        self._told.add(key)
        return [self.line(key, **values)]

    def turn(self, game: Game, decks: Sequence[int]) -> list[str]:
        key = ("turn" if game.mode else "turn_start") + ("_alone" if game.alone else "")
        said = [self.line(key, team=game.team.name, player=game.demonstrator, mode=game.mode and self.line(game.mode))]
        if winning := [deck for deck in decks if rules.would_win(game, deck)]:
            said.append(self.line("would_win", decks=self.decks(winning)))
        choices = self.decks(decks)
        if len(decks) == 1:
            return [*said, self.line("ask_only_deck", decks=choices)]
        return said + (self.once("ask_deck_first", decks=choices) or [self.line("ask_deck", decks=choices)])

    def decks(self, decks: Sequence[int]) -> str:
        return self.lines.listing([self._number(deck) for deck in decks], "or")

    def round(self, game: Game, round: Round) -> list[str]:
        """What everybody should know before the Demonstrator sees the phrase."""
        player = round.demonstrator
        said = [] if game.mode else [self.line("picked", player=player, mode=self.line(round.mode))]
        if round.open:
            said += self.once("open_first", player=player) or [self.line("open")]
        return said + self.once(f"rules_{round.mode}") + self.once("say_ready")

    def judges(self, game: Game, key: str) -> str:
        judges = self.lines.listing([team.name for team in game.teams if team != game.team])
        return self.line(key, judges=judges, team=game.team.name)

    def ask_claim(self, game: Game) -> str:
        choices = [
            self.line("claim_choice", number=self._number(index + 1), team=team.name)
            for index, team in enumerate(game.teams)
            if not (game.alone and index == game.turn)
        ]
        return self.line("ask_claim", choices="; ".join(choices))

    def ruling(self, game: Game, ruling: Ruling) -> list[str]:
        told = self.line(ruling.outcome, phrase=ruling.round.phrase.text)
        return [told, *(self._step(game, step) for step in ruling.steps)]

    def finish(self, game: Game) -> list[str]:
        names = self.lines.listing([game.teams[team].name for team in game.winners])
        rounds, phrases = len(game.rulings), len(awards.guessed(game))
        return [
            self.line("winners", teams=names) if len(game.winners) > 1 else self.line("winner", team=names),
            self.line("recap", rounds=self.lines.count("rounds", rounds), phrases=self.lines.count("phrases", phrases)),
            *(f"{award.title}: {award.text}." for award in self.awards(game)[:_SPOKEN_AWARDS]),
            self.line("ask_again"),
        ]

    def awards(self, game: Game) -> tuple[Award, ...]:
        given = []
        if best := awards.fastest(game):
            round, seconds = best.round, self.seconds(max(best.seconds, 1))
            text = self.line("award_fastest_text", player=round.demonstrator, phrase=round.phrase.text, seconds=seconds)
            given.append(Award(self.line("award_fastest"), text))
        counted = [(f"award_{mode}", "phrases", awards.best_at(game, mode)) for mode in Mode]
        counted += [
            ("award_bumps", "bumps", awards.most_bumps(game)),
            ("award_fouls", "fouls", awards.most_fouls(game)),
        ]
        for key, unit, (names, count) in counted:
            if names:
                text = self.line("award_text", name=self.lines.listing(names), count=self.lines.count(unit, count))
                given.append(Award(self.line(key), text))
        return tuple(given)

    def standing(self, game: Game) -> str:
        places = [
            self.line("standing_finish") if position == game.board.finish else self._place(game, position)
            for position in game.positions
        ]
        pairs = zip(game.teams, places, strict=True)
        return ", ".join(self.line("standing", team=team.name, place=place) for team, place in pairs)

    def hint(self, game: Game, decks: Sequence[int]) -> list[str]:
        bumps = {deck: [game.teams[team].name for team in rules.would_bump(game, deck)] for deck in decks}
        said = [
            self.line("hint_bump", deck=self._number(deck), teams=self.lines.listing(teams))
            for deck, teams in bumps.items()
            if teams
        ]
        return said or [self.line("hint_alone" if game.alone else "hint_none")]

    def rules(self, hourglass: float, *, alone: bool) -> list[str]:
        """Sentence by sentence, so that subtitles stay short."""
        text = self.line("rules_alone" if alone else "rules", seconds=self.seconds(hourglass))
        return text.replace(". ", ".\n").split("\n")

    def help(self, options: Sequence[Option]) -> list[str]:
        awaited = self.choices([option for option in options if option.main])
        others = [option for option in options if not option.main]
        key = "or_after_host" if any(option.needs_host for option in others) else "or_say"
        return [
            self.line("you_can_say", choices=awaited),
            self.line(key, host=self.lines.language.host_word, choices=self.choices(others)),
        ]

    def choices(self, options: Sequence[Option]) -> str:
        return self.lines.listing([option.ways[0] for option in options if option.offered], "or")

    def seconds(self, seconds: float) -> str:
        return self.lines.count("seconds", math.ceil(round(seconds, 3)))

    def _number(self, number: int) -> str:
        return number_ways(self.lines.language, "deck", number)[0]

    def _step(self, game: Game, step: Step) -> str:
        key = "bumped" if step.bumped else "forward" if step.end > step.start else "back"
        fields = self.lines.count("fields", abs(step.end - step.start))
        return self.line(key, team=game.teams[step.team].name, fields=fields, place=self._place(game, step.end))

    def _place(self, game: Game, position: int) -> str:
        key = {rules.START: "at_start", game.board.finish: "at_finish"}.get(position, "at_field")
        return self.line(key, number=position)
