"""Looks for a command in a stretch."""

import math
from functools import cache

from voice_host.game.pieces import State
from voice_host.hearing.audio import clarity
from voice_host.hearing.evidence import OTHER_WAY, Finding, Inquiry, Lead
from voice_host.hearing.likeness import coverage, fits, likeness, sounds
from voice_host.hearing.weights import Weights
from voice_host.words.commands import Option, find_command
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.understanding import options

_MOST_WEIGHED = 3
_CONTENDER = 3.5  # promise behind the best
_AWAITED = 4.0  # promise, and log-odds, in favour of an answer over an aside
_UNASKED = 1.5  # log-odds that any other command needs over an answer
_LONG = 2.5  # `long_likeness`
_CAUTION = 0.75  # log-odds
_EXTRA = 3  # sounds
_ALIKE, _MUCH_ALIKE = 0.6, 0.7


def hosted(language: Language, way: str) -> str:
    return f"{language.host_word}, {way}"


@cache
def _asides(language: Language) -> frozenset[str]:
    """Commands that the host obeys but never waits for: "louder", "score"."""
    known = (option for state in State if "numbers" in language.data for option in options(language, state))
    return frozenset(option.ways[0] for option in known if not option.main)


class CommandFinder:
    """An answer that the host is waiting for is likely, so a faint one will do. Others must be clearer."""

    def __init__(self, language: Language, weights: Weights, expectation: Expectation, called: bool = False) -> None:
        """`called` says that the last utterance was a lone "host"."""
        self._language, self._weights = language, weights
        bare = expectation.after_host if called else expectation.commands
        self._after_host = [Option(ways[0], ways, needs_host=True) for ways in expectation.after_host]
        self._options = [Option(ways[0], ways) for ways in bare] + self._after_host
        # Each way to say a command, and the usual words that the host is given for it.
        self._usual = {way: ways[0] for ways in reversed(bare) for way in ways}
        calls = [hosted(language, ways[0]) for ways in expectation.after_host]
        self._usual |= {call: call for call in (*calls, language.host_word) if calls}
        answers = {ways[0] for ways in bare}
        self.awaited = answers if called else set() if expectation.phrase else answers - _asides(language)
        self._guessing = expectation.phrase is not None
        self.ways = tuple(self._usual)

    def in_text(self, text: str, whole: bool = True) -> Option | None:
        return find_command(self._language, text, self._options if whole else self._after_host)

    def find(self, inquiry: Inquiry) -> Finding:
        text, whole = inquiry.transcript.text, inquiry.stretch.whole
        if option := self.in_text(text, whole=False):
            # "Host" and a command side by side are too unlikely to be a mishearing.
            return Finding(hosted(self._language, option.command), score=math.inf)
        if whole and (option := self.in_text(text)) and inquiry.is_sure(inquiry.once, self._weights.sure):
            return Finding(option.command, score=math.inf)
        if not (whole and inquiry.short and self.ways):
            return Finding()
        weighed = [self._weigh(inquiry, lead) for lead in self._shortlist(inquiry)]
        closest = max(weighed, key=lambda found: found.score, default=Finding())
        return max((found for found in weighed if found.score > 0), key=self._preference, default=closest)

    def _shortlist(self, inquiry: Inquiry) -> list[Lead]:
        """The likeliest way of each of the likeliest commands."""
        least = self._weights.worth_weighing + OTHER_WAY

        def promise(lead: Lead) -> float:
            usual = self._usual[lead.text]
            # A glance sees only the first sound, which is the one most often misheard: "maliczone".
            own = max(lead.promise, least) if lead.fit.likeness >= _MUCH_ALIKE else lead.promise
            return own - OTHER_WAY / 2 * (usual != lead.text) + _AWAITED * (usual in self.awaited)

        leads = sorted(inquiry.leads(self.ways, alone=True), key=promise, reverse=True)
        best: dict[str, Lead] = {}
        for lead in leads:
            if promise(lead) < max(least, promise(leads[0]) - _CONTENDER):
                break
            if not self._table_talk(inquiry, lead):
                best.setdefault(self._usual[lead.text], lead)
        return list(best.values())[:_MOST_WEIGHED]

    def _weigh(self, inquiry: Inquiry, lead: Lead) -> Finding:
        evidence, usual = inquiry.weigh(lead, alone=True), self._usual[lead.text]
        score = self._weights.as_answer(evidence.measures)
        if usual not in self.awaited:
            # While people guess, a short command has too many rivals: "owl", "towel", "fall".
            unrivalled = not self._guessing or evidence.measures["long_likeness"] >= _LONG
            # What a second hearing adds to a guess's score was not fitted on commands.
            as_guess = self._weights.score(evidence.measures | {"closely": 0.0})
            score = max(as_guess, score - _UNASKED if unrivalled else -math.inf)
        noise = 1 - clarity(inquiry.stretch.samples)
        if self._guessing:  # every scrap of table talk, and every further way to say it, is a chance of a false ending
            score -= _CAUTION * (2 * noise + (lead.text != usual or usual.startswith(self._language.host_word)))
        else:  # and a second hearing is a second chance for a stray word
            score -= _CAUTION * noise * (1 + inquiry.closely)
        return Finding(usual, evidence.place, score, evidence)

    def _preference(self, found: Finding) -> float:
        assert found.evidence
        return self._weights.as_answer(found.evidence.measures) + _AWAITED * (found.text in self.awaited)

    def _table_talk(self, inquiry: Inquiry, lead: Lead) -> bool:
        """Whether more was said than the command, or something else: "foul weather", "no foul", "don't give up"."""
        own = sounds(self._language, lead.text)
        said = [heard for heard in inquiry.sounds[: len(inquiry.once)] if heard]
        if len("".join(said)) - len("".join(own)) >= _EXTRA:
            return True
        best = max(fits(own, said), key=lambda fit: fit.likeness, default=None)
        if best and best.likeness >= _ALIKE and best.likeness > likeness("".join(own), "".join(said)):
            return True
        covered = coverage(own, "".join(said))
        return max(covered, default=0) > 0.9 and min(covered) < 0.4
