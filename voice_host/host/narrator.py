"""Puts the game into words."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from voice_host.game import awards, rules
from voice_host.game.pieces import Outcome, Step
from voice_host.game.rules import Game, Round, Ruling
from voice_host.host.awards import awards_of
from voice_host.host.commentary import Commentary
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, Option, option
from voice_host.words.lines import Lines
from voice_host.words.tokens import number_word
from voice_host.words.understanding import understand

_SPOKEN_AWARDS, _MOST_HOLDERS = 2, 2
_LAPS_IN_FULL = 2
_AFTER_A_RULING = (
    Command.DECK, Command.ACCEPT, Command.FOUL, Command.REJECT, Command.UNDO,
    Command.PAUSE, Command.WAIT, Command.NEXT_PLAYER, Command.PLAY_AGAIN, Command.QUIT,
)  # fmt: skip


class Manner(Enum):
    FULL = auto()
    USUAL = auto()  # in full for the evening's first laps, and then brief
    BRIEF = auto()
    NO_REMARKS = auto()


class Narrator:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self._manner = Manner.USUAL
        self._told: frozenset[str] = frozenset()
        self._commentary = Commentary()

    def line(self, key: str, **values: object) -> str:
        return self.lines.line(key, **values)

    def once(self, key: str, **values: object) -> list[str]:
        """An explanation that is given only the first time."""
        if key in self._told:
            return []
        self._told |= {key}
        return [self.line(key, **values)]

    def copy(self) -> "Narrator":
        """It says what this one would, and uses up none of this one's wordings, explanations or remarks."""
        twin = copy.copy(self)
        twin.lines = self.lines.copy()
        return twin

    def explain_more(self) -> list[str]:
        self._manner, self.lines.brief, self._told = Manner.FULL, False, frozenset()
        return [self.line("explaining_more")]

    def talk_less(self) -> list[str]:
        """Where it is brief already, the remarks go."""
        self._manner, self.lines.brief = Manner.NO_REMARKS if self.lines.brief else Manner.BRIEF, True
        return [self.line("no_remarks" if self._manner is Manner.NO_REMARKS else "talking_less")]

    def turn(self, game: Game, decks: Sequence[int]) -> list[str]:
        if self._manner is Manner.USUAL and game.rounds_played >= _LAPS_IN_FULL * len(game.teams):
            self._manner, self.lines.brief = Manner.BRIEF, True
        self._commentary, said = self._commentary.at_turn(game, max(decks), self.lines)
        key = ("turn" if game.mode else "turn_start") + ("_alone" if game.alone else "")
        does = game.mode and self.line(f"does_{game.mode}")
        said = [*self._if_wanted(said), self.line(key, team=game.team.name, player=game.demonstrator, does=does)]
        choices = self.decks(decks)
        if len(decks) == 1:
            return [*said, self.line("ask_only_deck", decks=choices)]
        winning = [deck for deck in decks if rules.would_win(game, deck)]
        if 0 < len(winning) < len(decks):  # if any deck would, there is nothing to weigh
            said.append(self.line("would_win", decks=self.decks(winning)))
        first = [] if self.lines.brief else self.once("ask_deck_first", decks=choices)
        return said + (first or [self.line("ask_deck")])

    def decks(self, decks: Sequence[int]) -> str:
        return self.lines.listing([self._number(deck) for deck in decks], "or")

    def round(self, game: Game, round: Round) -> list[str]:
        """What everybody should know before the Demonstrator sees the phrase."""
        player = round.demonstrator
        said = [] if game.mode else [self.line("picked", player=player, does=self.line(f"does_{round.mode}"))]
        if round.open and game.alone:  # where every round is open, that is no news
            said += self.once("open_alone", player=player)
        elif round.open:
            said += self.once("open_first", player=player) or [self.line("open")]
        return said + self.once(f"rules_{round.mode}") + ([] if self.lines.brief else self.once("say_ready"))

    def judges(self, game: Game, key: str) -> str:
        names = [team.name for team in game.teams if team != game.team]
        judges = names[0] if len(names) == 1 else self.line("other_judges", teams=self.lines.listing(names))
        return self.line(key, judges=judges, team=game.team.name)

    def ask_claim(self, game: Game) -> str:
        choices = [
            self.line("claim_choice", number=self._number(index + 1), team=team.name)
            for index, team in enumerate(game.teams)
            if not (game.alone and index == game.turn)
        ]
        first = [] if self.lines.brief else self.once("ask_claim_first", choices=", ".join(choices))
        return first[0] if first else self.line("ask_claim")

    def ruling(self, game: Game, ruling: Ruling) -> list[str]:
        # The outcome is a sentence of its own, so that it can be made ready without the phrase.
        known = ruling.outcome is Outcome.GUESSED and not self._is_command(ruling.round.phrase.text)
        key = "phrase_guessed" if known else "phrase_was"
        told = f"{self.line(ruling.outcome)} {self.line(key, phrase=ruling.round.phrase.text)}"
        return [told, *self.moves(game)]

    def moves(self, game: Game) -> list[str]:
        """The latest ruling's, and maybe a remark."""
        steps = game.rulings[-1].steps
        said = [self._step(game, step, before) for before, step in zip((None, *steps), steps, strict=False)]
        self._commentary, remark = self._commentary.at_ruling(game, self.lines)
        return said + self._if_wanted(remark)

    def finish(self, game: Game) -> list[str]:
        self._commentary = replace(self._commentary, finished=game)
        names = self.lines.listing([game.teams[team].name for team in game.winners])
        won = self.line("winners", teams=names) if len(game.winners) > 1 else self.line("winner", team=names)
        return [won, *self.recap(game)]

    def recap(self, game: Game) -> list[str]:
        rounds, phrases = game.rounds_played, len(awards.guessed(game))
        given = [award for award in awards_of(game, self.lines) if len(award.holders) <= _MOST_HOLDERS]
        return [
            self.line("recap", rounds=self.lines.count("rounds", rounds), phrases=self.lines.count("phrases", phrases)),
            *(f"{award.title}: {award.text}." for award in given[:_SPOKEN_AWARDS]),
        ]

    def standing(self, game: Game) -> str:
        keys = {rules.START: "standing_start", game.board.finish: "standing_finish"}
        return ", ".join(
            self.line(keys.get(position, "standing"), team=team.name, number=position)
            for team, position in zip(game.teams, game.positions, strict=True)
        )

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

    def _is_command(self, phrase: str) -> bool:
        """Whether the phrase, said on its own after a ruling, might be obeyed: "coffee break", "high five"."""
        language = self.lines.language
        return bool(understand(language, phrase, Context(tuple(option(language, each) for each in _AFTER_A_RULING))))

    def _if_wanted(self, remarks: list[str]) -> list[str]:
        return [] if self._manner is Manner.NO_REMARKS else remarks

    def _number(self, number: int) -> str:
        return number_word(self.lines.language, number)

    def _step(self, game: Game, step: Step, before: Step | None) -> str:
        if before and before.team == step.team:  # bumped by the team that took its open round, and then set back
            return self.line("further_back", place=self._place(game, step.end))
        forward = "first_move" if step.start == rules.START else "forward"
        key = "bumped" if step.bumped else forward if step.end > step.start else "back"
        fields = self.lines.count("fields", abs(step.end - step.start))
        return self.line(key, team=game.teams[step.team].name, fields=fields, place=self._place(game, step.end))

    def _place(self, game: Game, position: int) -> str:
        key = {rules.START: "at_start", game.board.finish: "at_finish"}.get(position, "at_field")
        return self.line(key, number=position)
