"""The lines that are likely to come next, so that the voice can have them ready. None of them is about the phrase."""

from voice_host.game import rules
from voice_host.game.machine import Turns
from voice_host.game.pieces import Outcome, State
from voice_host.host.narrator import Narrator


def likely_next(turns: Turns, narrator: Narrator) -> list[str]:
    """The soonest first. Only a copy of the narrator speaks, so that no wording or explanation is used up."""
    narrator = narrator.copy()
    line = narrator.line
    match turns.state:
        case State.CHOOSING_DECK:
            warning = line("look_away", player=turns.game.demonstrator)
            return [warning, line("open")] if turns.game.mode else [line("ask_phrase"), warning]
        case State.MEMORISING | State.SHOWING:
            # Nothing is rendered while the sand runs, so what may end the round is made now.
            judges = [] if turns.game.alone else [narrator.judges(turns.game, "judges_next")]
            start = [line("look_back", player=turns.game.demonstrator), line("go")]
            return [*judges * (turns.state is State.MEMORISING), *start, line("slip"), *map(line, Outcome)]
        case State.CONFIRMING | State.CLAIMING:
            return _after_the_round(turns, narrator)
    return []


def _after_the_round(turns: Turns, narrator: Narrator) -> list[str]:
    round, outcome = turns.round, turns.outcome
    openings = [narrator.line(each) for each in sorted(Outcome, key=lambda each: each is not outcome)]
    if round is None or outcome is None:
        return openings
    if round.open and outcome is Outcome.GUESSED:
        return [narrator.ask_claim(turns.game), *openings]
    game = rules.rule(turns.game, round, outcome, None, turns.seconds)
    return [*openings, *narrator.moves(game), *([] if game.winners else narrator.turn(game, turns.decks.offered))]
