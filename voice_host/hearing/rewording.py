"""Where a transcript between rounds fails, weighs by sound the wordings that may have been said instead."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from voice_host.hearing.engine import Draft, Hit, Purpose
from voice_host.hearing.engines.nearest import Near, Spoken
from voice_host.hearing.likeness import sounds
from voice_host.hearing.thresholds import Rewording
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Context
from voice_host.words.forms import is_known
from voice_host.words.language import Language
from voice_host.words.meaning import is_clear, unsure
from voice_host.words.names import name_words
from voice_host.words.normalising import words
from voice_host.words.understanding import understand

_TRIED, _WEIGHED = 16, 4  # wordings that are parsed, and that Whisper scores
_LONGEST = 70  # sounds
_FOR_RARITY = 0.35


@dataclass(frozen=True)
class Reading:
    text: str
    intent: Intent
    misfit: float  # by the spotter
    loss: float  # by which Whisper finds it less likely than its own transcript
    rarity: float = 0.0

    @property
    def cost(self) -> float:
        return self.misfit + self.loss + _FOR_RARITY * self.rarity


class Reworder:
    """Of one utterance."""

    def __init__(self, language: Language, at: Rewording, draft: Draft, context: Context) -> None:
        self._language, self._at, self._draft, self._context = language, at, draft, context
        self._spoken = Spoken(language, draft.odds)
        self._own_misfit = self._spoken.misfit(draft.text)

    def reading(self, written: Intent | None, is_sure: bool) -> Reading | None:
        """What stands in place of the transcript, which means `written`. Its intent may be one to ask about."""
        if written and written.command is Command.EXPLAIN and not self._is_in_words():
            written = unsure()  # a wildcard took the garbled words for a question
        if not self._has_failed(written, is_sure) or not (readings := self._readings()):
            return None
        best, *others = readings
        if written and is_clear(written) and not self._beats(best, written):
            return None
        rivals = [each.intent for each in others if each.cost < best.cost + self._at.lead and each.intent != written]
        is_plain = self._fits(best, 1.0) and self._beats_talk(best) and not self._may_be_denied(best)
        if is_plain and not rivals:
            return best
        is_worth_asking = self._fits(best, self._at.to_ask) if best.intent.addressed else is_plain
        if is_worth_asking and not (written and written.readings):
            return replace(best, intent=replace(unsure(best.intent, *rivals[:1]), addressed=best.intent.addressed))
        return None

    def leaves_over(self, spotted: Hit) -> bool:
        """Whether an utterance in a quiet room plainly holds more than this command: "cztery sery"."""
        is_plain = self._draft.clear and (self._spoken.sounds < self._at.short or spotted.purpose is Purpose.ASIDE)
        return is_plain and self._spoken.misfit(spotted.text) > self._at.left_over

    def _has_failed(self, written: Intent | None, is_sure: bool) -> bool:
        if self._spoken.sounds > _LONGEST:
            return False
        is_borne_out = self._own_misfit < self._allowed(self._at.borne_out)
        if written and is_clear(written):
            return bool(written.names) or not (is_sure or is_borne_out)
        is_lost_on_the_host = written is not None and not written.readings
        return is_lost_on_the_host or not (is_sure and is_borne_out and self._is_in_words())

    def _readings(self) -> list[Reading]:
        """The best first, each with a meaning of its own. A meaning gets a second wording if Whisper balks at one."""
        found: list[Reading] = []
        for near, intent in self._commands():
            same = [each for each in found if self._is_same(each.intent, intent)]
            if not same or (len(same) == 1 and same[0].loss > self._at.rivals):
                found.append(self._weighed(near, intent))
            if len(found) == _WEIGHED:
                break
        found.sort(key=lambda each: each.cost)
        return [
            each for at, each in enumerate(found) if not any(self._is_same(each.intent, o.intent) for o in found[:at])
        ]

    def _commands(self) -> Iterator[tuple[Near, Intent]]:
        at, mark, first = self._at, "?" * self._draft.text.endswith("?"), None
        worst = self._allowed(at.misfit)
        for near in islice(self._spoken.nearest(self._context, self._draft.text, worst * at.to_ask), _TRIED):
            if first and near.cost > first.cost + at.rivals:
                return
            intent = understand(self._language, near.text + mark, self._context)
            if intent and is_clear(intent) and (first or intent.addressed or near.misfit < worst):
                first = first or near
                yield near, intent

    def _weighed(self, near: Near, intent: Intent) -> Reading:
        return Reading(near.text, intent, near.misfit, self._draft.score - self._draft.weigh(near.text), near.rarity)

    def _fits(self, reading: Reading, leeway: float) -> bool:
        if not set(words(" ".join(reading.intent.names))) <= set(words(self._draft.text)):
            leeway *= self._at.new_name
        at, misfit, loss = self._at, reading.misfit, reading.loss
        limits = ((misfit, at.misfit), (loss, at.loss), (misfit + loss, at.both))
        return all(value < self._allowed(limit) * leeway for value, limit in limits)

    def _beats(self, reading: Reading, written: Intent) -> bool:
        """A transcript that is a command keeps its place unless it is beaten clearly, or has a strange name."""
        meant = reading.intent
        in_names = len(written.names) == len(meant.names) and replace(written, names=meant.names) == meant
        lead = -self._at.usual_name if in_names else self._at.lead
        return not self._is_same(meant, written) and reading.misfit + reading.loss + lead < self._own_misfit

    def _beats_talk(self, reading: Reading) -> bool:
        """A transcript in real words may well be right, so then the reading must be about as good."""
        limit = self._at.than_request if reading.intent.addressed else self._at.than_talk
        return not self._is_in_words() or reading.misfit + reading.loss < self._own_misfit + self._allowed(limit)

    def _may_be_denied(self, reading: Reading) -> bool:
        """A "not" is short, and turns the meaning round. It must be plain that there is none."""
        denials, said = self._language.talk.denials.split(), reading.text.split()
        dropped = set(words(self._draft.text)) - set(words(reading.text))
        set_apart = {word[:-1] for word in said if word.endswith(",") and word not in self._draft.text.lower().split()}
        if (dropped | set_apart).intersection(denials):  # no sound tells "no, ready" from "no ready"
            return True
        places = [(at, at + lost) for at in range(len(said)) for lost in range(1 + (len(said) > 1))]
        denied = [
            " ".join([*said[:at], denials[0], *said[to:]]) for at, to in places if said[at].strip(",") not in denials
        ]
        others = (Near(text, self._spoken.misfit(text), reading.rarity) for text in denied)
        near = min(others, key=lambda one: one.cost, default=None)
        if not near or near.misfit > reading.misfit + self._at.denial:
            return False
        return self._weighed(near, reading.intent).cost < reading.cost + self._at.denial

    def _is_in_words(self) -> bool:
        names = name_words(self._language, self._context.teams)
        return all(
            word in names or word.isdigit() or is_known(self._language, word) for word in words(self._draft.text)
        )

    def _is_same(self, one: Intent, other: Intent) -> bool:
        """No voice tells Jon from John."""
        first, second = (
            replace(each, names=tuple(sounds(self._language, name) for name in each.names)) for each in (one, other)
        )
        return first == second

    def _allowed(self, limit: tuple[float, float]) -> float:
        return limit[0] + limit[1] * self._spoken.sounds
