"""What is worth a remark after a ruling. These are pure functions of the game, and never look at a phrase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile

from voice_host.game import awards, rules
from voice_host.game.changes import is_regrouped
from voice_host.game.pieces import Outcome, TeamId
from voice_host.game.rules import Deed, Game

MOST_OF_A_KIND = 3  # in one game. Every kind has so many wordings
_TURNS_APART = 2
_LAST_SECONDS = 3.0
_GUESSES_BEFORE_A_RECORD = 3
_QUICK = 1 / 3  # of the hourglass. The best of a few slow guesses is no record
_STREAK = 3
_FAR_BEHIND = 8  # fields: more than any one card makes up


class Feat(StrEnum):
    """The most remarkable comes first."""

    COMEBACK = auto()
    NEARLY_WON = auto()
    LAST_SECOND = auto()
    NEW_LEADER = auto()
    RECORD = auto()
    STREAK = auto()
    BUMP = auto()
    STOLEN = auto()
    MOVING_AGAIN = auto()
    LEVEL = auto()


@dataclass(frozen=True)
class Remark:
    feat: Feat
    name: str  # of the team or the player that it is about
    rounds: int  # that had been played
    count: int = 0  # the streak's phrases, or the record's seconds


def next_remark(game: Game, highest_deck: int, made: Sequence[Remark]) -> Remark | None:
    """The best that is left to say about the latest ruling, after those already `made` in this game."""
    # The first turn has the greeting, or the word on a rematch.
    if game.winners or len(game.rulings) < max((each.rounds for each in made), default=0) + _TURNS_APART:
        return None
    for remark in noticed(game, highest_deck):
        names = [each.name for each in made if each.feat is remark.feat]
        if len(names) < MOST_OF_A_KIND and remark.name not in names:
            return remark
    return None


def remarks_so_far(game: Game, highest_deck: int) -> tuple[Remark, ...]:
    """Those of a game that is taken up again, so that they do not come twice."""
    moments, made = [], tuple[Remark, ...]()
    while game.undo:
        moments += [game] * (game.last_deed is Deed.RULING)
        game = rules.taken_back(game)
    for moment in reversed(moments):
        if remark := next_remark(moment, highest_deck, made):
            made += (remark,)
    return made


def noticed(game: Game, highest_deck: int) -> list[Remark]:
    """All that is remarkable after the latest ruling, the most remarkable first. A failure never is."""
    if not game.rulings or game.rulings[-1].outcome is not Outcome.GUESSED:
        return []
    found = [*_in_the_race(game, highest_deck), *_in_the_round(game), *_in_a_row(game)]
    return sorted(found, key=lambda remark: list(Feat).index(remark.feat))


def challengers(finished: Game, game: Game) -> list[str]:
    """Who has a defeat to make up for, if the new game is a rematch."""
    won = [team.id for team in finished.winners]
    return [] if is_regrouped(finished.teams, game.teams) else [team.name for team in game.teams if team.id not in won]


def _about(game: Game, feat: Feat, team: TeamId, count: int = 0) -> Remark:
    return Remark(feat, game.team(team).name, len(game.rulings), count)


def _past(game: Game) -> list[Game]:
    """The game before each ruling of these teams, the latest first. It has no rulings of its own."""
    steps = takewhile(lambda step: not is_regrouped(step.before.teams, game.teams), reversed(game.undo))
    return [step.before for step in steps if step.deed is Deed.RULING]


def _in_the_race(game: Game, highest_deck: int) -> Iterator[Remark]:
    past, lap = _past(game), len(game.teams)

    def leaders(game: Game) -> list[TeamId]:
        return [team.id for team in game.leaders]

    for team in (step.team for step in game.rulings[-1].steps if step.end > step.start):
        if game.positions[team] + rules.stride(game, highest_deck) >= game.board.finish:
            yield _about(game, Feat.NEARLY_WON, team)
        if game.together or team not in leaders(game) or len(past) < 2 * lap:
            continue
        trailing = past[: next((n for n, then in enumerate(past) if team in leaders(then)), None)]
        if any(max(then.positions.values()) - then.positions[team] >= _FAR_BEHIND for then in trailing):
            yield _about(game, Feat.COMEBACK, team)
        # In a close race whoever moved last is ahead, which is no news.
        if leaders(game) == [team] and all(leaders(then) != [team] for then in past[:lap]):
            yield _about(game, Feat.NEW_LEADER, team)
        if len(game.leaders) > 1 and trailing:
            yield _about(game, Feat.LEVEL, team)


def _in_the_round(game: Game) -> Iterator[Remark]:
    ruling = game.rulings[-1]
    player, seconds = game.player(ruling.round.demonstrator).name, awards.whole_seconds(ruling.seconds)
    if awards.scored(ruling):
        if game.agreement.hourglass - ruling.seconds <= min(_LAST_SECONDS, game.agreement.hourglass / 10):
            yield Remark(Feat.LAST_SECOND, player, len(game.rulings))
        before = [each.seconds for each in game.rulings[:-1] if each.outcome is Outcome.GUESSED]
        is_quick = seconds <= _QUICK * game.agreement.hourglass
        if is_quick and len(before) >= _GUESSES_BEFORE_A_RECORD and seconds < awards.whole_seconds(min(before)):
            yield Remark(Feat.RECORD, player, len(game.rulings), seconds)
    elif ruling.guessed_by is not None:
        yield _about(game, Feat.STOLEN, ruling.guessed_by)
    yield from (_about(game, Feat.BUMP, step.team) for step in ruling.steps if step.bumped)


def _in_a_row(game: Game) -> Iterator[Remark]:
    team = game.rulings[-1].round.team
    scored = [awards.scored(ruling) for ruling in reversed(game.rulings) if ruling.round.team == team]
    if (streak := len(list(takewhile(bool, scored)))) >= _STREAK:
        yield _about(game, Feat.STREAK, team, streak)
    if scored[: _STREAK + 1] == [True, *[False] * _STREAK]:
        yield _about(game, Feat.MOVING_AGAIN, team)
