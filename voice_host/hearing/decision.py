"""Decides what the hits of either engine amount to: a guess, a command, a question to the table, or nothing."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice_host.game.pieces import Strictness
from voice_host.hearing.engine import Hit, Purpose
from voice_host.hearing.engines.leaning import is_in_quiet
from voice_host.hearing.likeness import likeness, sounds
from voice_host.hearing.rewording import Reworder
from voice_host.hearing.thresholds import Thresholds
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.words.addressing import may_be_call
from voice_host.words.denials import is_denied
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.matching import Guesses, wordings
from voice_host.words.meaning import is_clear
from voice_host.words.normalising import words
from voice_host.words.understanding import understand

_ALONE = ((-10.0, 0.5, 5.0), (-17.0, -0.5, 0.4))  # a command's log-odds of standing alone, and what they add
_LONGER_CALL = 1.0  # added in their place, where the transcript has the command in a wording of several words
_AGAIN_WITHIN, _ONE_BREATH, _AFTER_HOST = 5.0, 4.0, 2.0  # seconds
_LONGER_WORD = 3  # sounds
_PLAINLY_SPOTTED = 4.5  # from which the spotter is believed over a transcript made in noise
_SAME_WORD, _MISSPELT = 0.8, 0.7  # likeness: "except" for "accept", and "fawl" for "faul"


class Decider:
    """Remembers the hits of one round, or of the time between two."""

    def __init__(self, language: Language, thresholds: Thresholds) -> None:
        self._language, self._at = language, thresholds
        self._hits: deque[Hit] = deque(maxlen=64)
        self._acted: deque[tuple[Hit, Heard]] = deque(maxlen=8)

    def choose(self, hits: Sequence[Hit], expectation: Expectation) -> Heard | None:
        """The hits are of one moment. The phrase beats a command."""
        self._hits.extend(hit for hit in hits if hit.target)
        found = self._guess(hits, expectation) or self._command(hits, expectation) or self._talk(hits, expectation)
        if not found or any(found[0].overlaps(hit) and _repeats(found[1], heard) for hit, heard in self._acted):
            return None
        if found[1].guess or found[1].intent:
            self._acted.append(found)
        return found[1]

    # Guesses

    def _guess(self, hits: Sequence[Hit], expectation: Expectation) -> tuple[Hit, Heard] | None:
        if expectation.phrase is None:
            return None
        for hit in sorted(hits, key=lambda hit: -hit.score):
            if hit.target is None:
                guessed = self._is_written(hit, expectation)
            elif hit.purpose is Purpose.PHRASE:
                is_spotted = self._total(hit) > self._at.phrase and not self._is_other(hit, expectation)
                guessed = is_spotted or self._is_written(hit, expectation)
            else:
                guessed = hit.purpose is Purpose.WORD and self._completes(hit, expectation)
            if guessed:
                return hit, Heard(hit.text, hit.start, hit.end, guess=True)
        return None

    def _is_written(self, hit: Hit, expectation: Expectation, strictness: Strictness | None = None) -> bool:
        """In this transcript alone: collecting words over a round is the host's business."""
        assert expectation.phrase
        return Guesses(self._language, expectation.phrase, strictness or expectation.strictness).hear(hit.sure)

    def _is_other(self, hit: Hit, expectation: Expectation) -> bool:
        """What sounds much like the phrase, and by the rules is not it."""
        if self._is_written(hit, expectation, Strictness.NORMAL):
            return True  # another form or order, at exact strictness
        if self._is_ruled_out(hit, expectation):
            return True
        own, spelled = sounds(self._language, hit.text), "".join(words(hit.text))
        return any(
            (own in heard or spelled in word) and len(heard) - len(own) >= _LONGER_WORD  # "category" for "cat"
            for word in words(hit.sure)
            for heard in [sounds(self._language, word)]
        )

    def _is_ruled_out(self, hit: Hit, expectation: Expectation) -> bool:
        """Sound alone cannot tell "man, go" from "mango"."""
        assert expectation.phrase
        return Guesses(self._language, expectation.phrase, expectation.strictness).rules_out(hit.sure)

    def _completes(self, last: Hit, expectation: Expectation) -> bool:
        """Whether every content word has now been heard in one breath, each in a place of its own."""
        assert expectation.phrase
        if expectation.strictness is Strictness.EXACT or last.score < self._at.with_the_rest:
            return False
        words_near = [
            hit
            for hit in self._hits
            if hit.purpose is Purpose.WORD
            and abs(last.start - hit.start) < _ONE_BREATH
            and hit.score > self._at.with_the_rest
        ]
        for way in wordings(self._language, expectation.phrase, expectation.strictness):
            chosen: list[Hit] = []
            for word in way.content:
                own = [hit for hit in words_near if hit.text in word.forms]
                chosen += sorted((hit for hit in own if not any(map(hit.overlaps, chosen))), key=_score)[-1:]
            in_one = self._is_one_utterance(chosen) or expectation.strictness is Strictness.LOOSE
            if len(chosen) == len(way.content) and in_one and max(map(_score, chosen)) > self._at.word:
                return not any(self._is_ruled_out(hit, expectation) for hit in chosen)
        return False

    def _is_one_utterance(self, hits: Sequence[Hit]) -> bool:
        return not any(hit.whole for hit in hits) and len({hit.sure for hit in hits} - {""}) < 2

    # Commands

    def _command(self, hits: Sequence[Hit], expectation: Expectation) -> tuple[Hit, Heard] | None:
        spotted = [hit for hit in hits if hit.target and hit.target.purpose.is_command and not self._in_sentence(hit)]
        best = max(spotted, key=self._margin, default=None)
        for transcript in (hit for hit in hits if hit.target is None):
            intent = self._understood(transcript, expectation)
            if reworder := self._reworder(transcript, expectation):
                reading = reworder.reading(intent, transcript.sure == transcript.text != "")
                best = None if best and reworder.leaves_over(best) else best
                if reading and (is_clear(reading.intent) or not best or self._margin(best) < 0):
                    return transcript, Heard(reading.text, transcript.start, transcript.end, intent=reading.intent)
            is_bare = len(words(transcript.text)) == 1 and transcript.sure != transcript.text
            if intent and not (is_bare and best and self._margin(best) > 0):
                return transcript, Heard(transcript.sure, transcript.start, transcript.end, intent=intent)
        if not best or not (intent := understand(self._language, best.text, expectation.context)):
            return None
        may_ask = expectation.context.in_round and intent.command in (Command.ACCEPT, Command.FOUL)
        doubt = self._at.more_doubt * (may_ask and _is_contradicted(best))
        if (is_sure := self._margin(best) > doubt) or (may_ask and self._total(best) > self._at.worth_asking - doubt):
            return best, Heard(best.text, best.start, best.end, intent=intent, doubtful=not is_sure)
        return None

    def _reworder(self, transcript: Hit, expectation: Expectation) -> Reworder | None:
        context, at = expectation.context, self._at.rewording
        if not (at and transcript.draft and transcript.whole) or context.in_round:
            return None
        called = context.called or self._follows_call(transcript)
        return Reworder(self._language, at, transcript.draft, replace(context, called=called))

    def _follows_call(self, transcript: Hit) -> bool:
        calls = (hit for hit, heard in self._acted if heard.intent and heard.intent.command is Command.CALL)
        return any(0 < transcript.start - hit.end < _AFTER_HOST for hit in calls)

    def _in_sentence(self, hit: Hit) -> bool:
        """The transcript has the command's words among others, so it alone can say what they mean."""
        own = [sounds(self._language, word) for word in words(hit.text)]
        misheard, beside = self._language.talk.misheard, _LONGER_WORD * (1 + hit.whole)
        for sentence in (each for each in _sentences(hit) if not _is_a_way(hit, each, or_part=True)):
            heard = [sounds(self._language, misheard.get(word, word)) for word in words(sentence)]
            others = [word for word in heard if all(likeness(word, each) < _SAME_WORD for each in own)]
            is_long = len("".join(others)) >= beside
            if len(others) < len(heard) and (is_long or is_denied(self._language, sentence, hit.text)):
                return True
            if len(others) == len(heard) and _is_misspelt_in(heard, "".join(own), beside):
                return True
        return False

    def _understood(self, transcript: Hit, expectation: Expectation) -> Intent | None:
        text, host = transcript.text, self._language.host_word
        if not text:
            return None
        intent = understand(self._language, text, expectation.context)
        if not (intent and intent.addressed) and (rest := self._after_host(transcript)) is not None:
            intent = understand(self._language, f"{host}, {rest}", expectation.context)
        elif intent and not intent.addressed:
            # In a round a ruling's own word must be beyond doubt. If it is not, the spotter's score decides.
            doubted = expectation.context.in_round and transcript.sure != text
            return intent if transcript.whole and not doubted else None
        return intent

    def _after_host(self, transcript: Hit) -> str | None:
        """The rest, where "host" was heard by other means: Whisper writes "post", and people wait a moment after it."""
        if self._follows_call(transcript):
            return transcript.text
        for hit in self._hits:
            is_host = hit.purpose is Purpose.HOST and hit.score > self._at.host
            if is_host and abs(hit.start - transcript.start) < 0.35:
                first, _, rest = transcript.text.partition(" ")
                return rest if may_be_call(self._language, first) else None
        return None

    def _margin(self, hit: Hit) -> float:
        assert hit.target
        enough = {Purpose.RULING: self._at.ruling, Purpose.ANSWER: self._at.answer, Purpose.ASIDE: self._at.aside}
        return self._total(hit) - enough[hit.target.purpose]

    def _total(self, hit: Hit) -> float:
        earlier = [
            self._standing(each)
            for each in self._hits
            if each.target == hit.target and not each.overlaps(hit) and abs(hit.start - each.start) < _AGAIN_WITHIN
        ]
        weak = self._at.weak_guess if hit.purpose is Purpose.PHRASE else self._at.weak
        weaker, stronger = sorted([self._standing(hit), max(earlier, default=weak)])
        return stronger + self._at.again * (weaker - weak) if weaker > weak else self._standing(hit)

    def _standing(self, hit: Hit) -> float:
        """The score, less what a command loses for being part of a sentence: "foul weather"."""
        if hit.target and hit.target.purpose.is_command:
            is_longer_call = any(len(words(each)) > 1 and _is_a_way(hit, each) for each in _sentences(hit))
            alone = _LONGER_CALL if is_longer_call else float(np.interp(hit.alone, *_ALONE))
            is_plain = hit.purpose is Purpose.RULING and is_in_quiet(hit.measures)
            other_word = self._at.other_word_in_quiet if is_plain else self._at.other_word
            standing = hit.score + alone - other_word * _is_contradicted(hit)
            is_by_itself = hit.whole or is_longer_call or hit.alone > self._at.by_itself or "spot" not in hit.measures
            return standing if is_by_itself or hit.purpose is not Purpose.RULING else min(standing, self._at.amid_talk)
        return hit.score

    # The rest

    def _talk(self, hits: Sequence[Hit], expectation: Expectation) -> tuple[Hit, Heard] | None:
        """In a round the host collects the phrase's words from it, for loose strictness and for the judges."""
        spotted = [hit for hit in hits if hit.purpose is Purpose.WORD and hit.score > self._at.word]
        transcript = next((hit for hit in hits if hit.target is None and words(hit.sure)), None)
        if not (hit := transcript or next(iter(spotted), None)):
            return None
        slips = tuple(each.target.texts[0] for each in spotted if each.target)
        collected = [each.text for each in spotted if expectation.strictness is Strictness.LOOSE]
        text = " ".join([transcript.sure, *collected] if transcript else collected)
        return hit, Heard(text, hit.start, hit.end, slips=slips)


def _score(hit: Hit) -> float:
    return hit.score


def _sentences(hit: Hit) -> list[str]:
    return re.split("[.!?]", hit.talk)


def _is_a_way(hit: Hit, sentence: str, or_part: bool = False) -> bool:
    """Of calling the same command: "that's a foul", in which "foul" was spotted."""
    assert hit.target
    said = words(sentence)
    return any(said == (way[-len(said) :] if or_part else way) for way in map(words, hit.target.texts))


def _is_misspelt_in(heard: Sequence[str], own: str, beside: int) -> bool:
    """Whether some words in a row sound like the command, as "zalić o nie" does, with so many other sounds beside."""
    runs = ("".join(heard[first : first + count]) for first in range(len(heard)) for count in (1, 2, 3))
    return any(likeness(run, own) >= _MISSPELT and len("".join(heard)) - len(run) > beside for run in runs)


def _is_contradicted(hit: Hit) -> bool:
    """Whisper often repeats a lone word, and is then sure of the repeat however much it doubted the word."""
    is_outvoted = hit.measures.get("spot", 0.0) > _PLAINLY_SPOTTED and not is_in_quiet(hit.measures)
    written = words(hit.sure) if hit.whole and not (hit.sure.startswith("…") or is_outvoted) else ()
    return bool(written) and not any(word.startswith(own) for word in written for own in words(hit.text))


def _repeats(new: Heard, old: Heard) -> bool:
    """Windows overlap, and two engines hear the same. A question may still be followed by its answer."""
    is_surer = old.doubtful and not new.doubtful
    return old.guess or not (
        new.guess or is_surer or (new.intent and old.intent and old.intent.command is Command.CALL)
    )
