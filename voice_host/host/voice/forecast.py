"""The lines that are likely to come next, so that the voice can have them ready. None of them is about the phrase."""

from voice_host.game import rules
from voice_host.game.pieces import Outcome, State
from voice_host.host.evening import Evening
from voice_host.host.voice import narration


def likely_next(e: Evening) -> list[str]:
    """The soonest first."""
    game = e.game
    match e.state:
        case State.CHOOSING_DECK if game.agreement.box:
            decks = [narration.decks(e.lines, [deck]) for deck in e.play.offered]
            return [e.line("box_take", player=game.demonstrator.name, deck=deck) for deck in decks]
        case State.CHOOSING_DECK:
            warning = narration.looking(e.lines, game, "look_away")
            return [warning, e.line("open")] if game.mode else [e.line("ask_phrase"), warning]
        case State.MEMORISING | State.SHOWING:
            # Nothing is rendered while the sand runs, so what may end the round is made now.
            has_judges = e.state is State.MEMORISING and not (game.alone or game.together)
            judges = [
                narration.judges(e.lines, game, "box_judges" if game.agreement.box else "judges_next")
            ] * has_judges
            start = [narration.looking(e.lines, game, "look_back"), e.line("go")]
            return [*judges, *start, e.line("slip"), *map(e.line, Outcome)]
        case State.CONFIRMING | State.CLAIMING:
            return _after_the_round(e)
    return []


def _after_the_round(e: Evening) -> list[str]:
    round, outcome = e.play.round, e.play.outcome
    openings: list[str] = [e.line(each) for each in sorted(Outcome, key=lambda each: each is not outcome)]
    if round is None or outcome is None:
        return openings
    if round.open and outcome is Outcome.GUESSED and e.play.credited is None:
        return [narration.ask_claim(e.lines, e.game), *openings]
    game = rules.rule(e.game, round, outcome, e.play.credited, e.play.seconds)
    turn = [] if game.winners else narration.turn(narration.brief_if_due(e, game).lines, game, e.play.offered)
    return [*openings, *narration.remarked(e, game)[1], *turn]
