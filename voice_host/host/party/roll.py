"""A list of names that is not yet one name for each person: "and me", or two called Tom."""

from collections.abc import Sequence
from dataclasses import replace

from voice_host.game.teams import name_key
from voice_host.host.evening import Evening, Handler, Question
from voice_host.host.responses import asked, continued
from voice_host.messages.intents import Command, Intent

C = Command
_TO_ANSWER = 30.0


def first_gap(names: Sequence[str], taken: Sequence[str]) -> int | None:
    keys = [name_key(name) for name in (*taken, *names)]
    places = range(len(taken), len(keys))
    return next((place - len(taken) for place in places if not keys[place] or keys[place] in keys[:place]), None)


def without_gaps(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    gap = first_gap(names, taken)
    return list(names) if gap is None else without_gaps([*names[:gap], *names[gap + 1 :]], taken)


def asked_for_name(e: Evening, meanwhile: Evening, intent: Intent, gap: int, handler: Handler) -> Evening:
    """`meanwhile` has the other names. With the answer, the handler takes the whole list as it would have at first."""
    before, name = e.play, intent.names[gap]

    def named(e: Evening, new: str) -> Evening:
        names = (*intent.names[:gap], new, *intent.names[gap + 1 :])
        return handler(replace(e, play=before), replace(intent, names=names))

    def answer(e: Evening, said: Intent) -> Evening:
        if len(said.names) > 2:  # they have begun the list again
            return handler(replace(e, play=before), said)
        if len(said.names) == 2 and name and name in intent.names[:gap]:  # a new name for each
            new = iter(said.names)
            names = tuple(next(new, each) if each == name else each for each in intent.names)
            return handler(replace(e, play=before), replace(intent, names=names))
        return named(e, " ".join(said.names))

    def unanswered(e: Evening, said: Intent | None = None) -> Evening:
        """Nobody who was listed is lost for having a common name."""
        count = [name_key(each).rstrip(" 0123456789") for each in intent.names[: gap + 1]].count(name_key(name))
        return named(e, f"{name} {count}") if name and count > 1 else continued(e)

    key = (
        "setup_ask_namesake" if name else "setup_ask_own_name" if intent.names.count("") == 1 else "setup_ask_any_name"
    )
    answers = [e.move(C.NAMES, answer, main=True, offered=False), e.move(C.RENAME, answer, offered=False)]
    answers.append(e.move(C.NO, unanswered, offered=False))
    return asked(meanwhile, Question([e.line(key, name=name)], answers, unanswered, _TO_ANSWER))
