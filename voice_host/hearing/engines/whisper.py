"""Whisper as a stream. The spotter finds places where a target may have been said, and the decoder verifies them.

A transcript follows one talker, so it is made only of what lies between two pauses.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import GRACE, LEAD, Hit, Purpose, Schedule, Targets
from voice_host.hearing.engines.gathering import Gatherer
from voice_host.hearing.engines.places import SLACK, is_obvious, surroundings, whole_phrase
from voice_host.hearing.engines.search import Search
from voice_host.hearing.engines.spotter import FRAME, WINDOW, Spotter, Weights, load_spotter, weights
from voice_host.hearing.engines.transcribing import EARLY, Transcriber, is_written
from voice_host.hearing.engines.verifier import Verifier
from voice_host.hearing.engines.weighing import Weigher
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Recent, Utterance
from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.normalising import words

# Seconds.
_FIRST_WINDOW, _WIDE_HOP = 1.4, 2.2  # into an utterance, and from one window to the next when behind
_BEHIND = 0.4
_BEFORE, _AFTER = 0.12, 0.15  # heard round a place
_SHORT, _LONG = 2.5, 8.0  # utterances
_REQUEST, _LONG_REQUEST = 3.5, 7.0  # from "host" to the end of what is asked, and the same at a quiet table
_PLAIN_WINDOW = 3.8  # of running talk that is transcribed where there is no spotter

_OBVIOUS = 9.0  # log-odds of a phrase that the spotter heard sound by sound in a quiet room


class WhisperEngine:
    def __init__(
        self, language: Language, folder: Path, threads: int | None = None, head: Weights | None = None
    ) -> None:
        self.language, self.weights = language, head or weights()
        self.spotter: Spotter | None = None
        self.no_spotter = ""  # why, for the table and for `doctor`
        self.verifier = Verifier(language, folder, threads)
        try:
            self.spotter = load_spotter(language, folder, self.verifier.network.first, self.weights)
        except Unavailable as error:
            self.no_spotter = str(error)
        self.search_for = lru_cache(maxsize=16)(lambda targets: Search(language, targets))

    def open(self, thresholds: Thresholds = USUAL) -> "WhisperStream":
        return WhisperStream(self, thresholds)


class WhisperStream:
    def __init__(self, engine: WhisperEngine, thresholds: Thresholds) -> None:
        self._engine, self._at = engine, thresholds
        self._schedule, self._recent = schedule, recent = Schedule(Targets()), Recent()
        self._gatherer = Gatherer(engine.spotter, engine.weights, engine.search_for, thresholds, schedule, recent)
        self._transcriber = Transcriber(engine.language, engine.verifier, thresholds, schedule, recent)
        self._weigher = Weigher(engine.language, engine.verifier, engine.weights, thresholds, self._transcriber, recent)
        self._frame: Frame | None = None
        self._ahead: dict[float, list[Hit]] = {}  # the guess, if speech ends at that time
        self._hurried = False  # so that there is no time to weigh other wordings
        self._called: float | None = None  # when a "host" began, whose request is yet to be transcribed

    @property
    def settled(self) -> float:
        if self._frame is None:
            return -math.inf
        utterance = self._frame.utterance
        return (
            max(utterance.start, self._frame.at - _LONG) if utterance and utterance.quiet < PAUSE else self._frame.until
        )

    def expect(self, targets: Targets, at: float) -> None:
        self._schedule.change(targets, at)
        for target in targets.each:
            if target.purpose is Purpose.PHRASE:
                self._engine.verifier.prepare(target.texts[0])

    def feed(self, frames: Sequence[Frame], proposals: Sequence[Hit] = ()) -> list[Hit]:
        hits: list[Hit] = []
        self._gatherer.proposed += [Hit(each.target, each.text, each.start, each.end) for each in proposals]
        for frame in frames:
            self._recent.add(frame)
            self._frame, utterance = frame, frame.utterance
            if not utterance or not utterance.counts or not self._schedule.at(utterance.start + GRACE).each:
                continue
            behind = self._hurried = frames[-1].at - frame.at > _BEHIND
            if utterance.quiet == PAUSE and not self._gatherer.is_left(utterance.start, utterance.end):
                hits += self._at_pause(self._under_one_schedule(utterance), frame, behind)
            elif utterance.quiet == EARLY and frame.clear and not behind:
                hits += self._early(utterance, frame)
            elif utterance.quiet == 1 and frame.clear and self._may_be_a_guess(utterance) and not behind:
                self._look_ahead(utterance, frame, frames[-1])
            elif utterance.quiet < EARLY and self._is_window_due(utterance, frame, behind):
                hits += self._in_talk(frame, behind)
        return hits

    # When to listen

    def _is_window_due(self, utterance: Utterance, frame: Frame, behind: bool) -> bool:
        hop = _WIDE_HOP if behind or not self._engine.spotter else self._at.hop
        first = _FIRST_WINDOW if self._engine.spotter else _PLAIN_WINDOW
        return frame.until >= max(utterance.start + first, self._gatherer.until + hop)

    def _under_one_schedule(self, utterance: Utterance) -> Utterance:
        """Where the targets changed in mid-speech, only a word that was well under way still counts as before."""
        change = self._schedule.since(utterance.end - 3 * STEP)
        too_early, runs_on = change - utterance.start < 3 * STEP, utterance.end - change > GRACE
        return replace(utterance, start=change) if change > utterance.start and (too_early or runs_on) else utterance

    def _may_be_a_guess(self, utterance: Utterance) -> bool:
        return self._schedule.at(utterance.start).in_round and utterance.end - utterance.start <= _SHORT

    def _look_ahead(self, utterance: Utterance, frame: Frame, newest: Frame) -> None:
        """Works as if the pause had lasted, so that a guess is ready by the time that it has."""
        if newest.utterance is None or newest.utterance.end == utterance.end:
            self._ahead = {utterance.end: self._guess(utterance, frame)}

    def _early(self, utterance: Utterance, frame: Frame) -> list[Hit]:
        """A guess need not wait for the pause to last."""
        hits = self._ahead[utterance.end] if utterance.end in self._ahead else self._guess(utterance, frame)
        if any(hit.target is None or hit.score == _OBVIOUS for hit in hits):
            self._gatherer.leave(utterance)
        return hits

    def _guess(self, utterance: Utterance, frame: Frame) -> list[Hit]:
        """The phrase, if it is all that was said in a quiet room."""
        if not (self._engine.spotter and self._may_be_a_guess(utterance)):
            return []
        start = utterance.end + EARLY * STEP - WINDOW
        odds = self._engine.spotter.odds(self._recent.sound(start, start + WINDOW, utterance.start - LEAD))
        search = self._engine.search_for(self._schedule.at(utterance.start).each)
        if not (spot := whole_phrase(search.spots(odds, start, self._at.least_whole), utterance)):
            return []
        measures = spot.measures | surroundings(spot, self._recent, frame)
        hit = Hit(spot.target, spot.text, spot.start, spot.end, whole=True, measures=measures)
        if is_obvious(spot):
            return [replace(hit, score=_OBVIOUS)]
        weighed = self._weigher.weighed(hit, sound := self._transcriber.sound_of(utterance, frame))
        if not any(each.score > self._at.worth_doubting[0] for each in weighed):
            return []
        written = self._transcribed(utterance, sound)
        if is_written(hit, written.sure):
            return [written]
        return [replace(self._weigher.doubted(each, utterance, sound, odds), sure=written.sure) for each in weighed]

    def _at_pause(self, utterance: Utterance, frame: Frame, behind: bool) -> list[Hit]:
        targets, seconds = self._schedule.at(utterance.start), utterance.end - utterance.start
        if self._gatherer.until < utterance.end + STEP:
            self._gatherer.spot(frame)
        sound = self._transcriber.sound_of(utterance, frame) if seconds < _LONG else None
        hits = self._verify_spots(frame, utterance, sound)
        is_quiet, least = frame.clear or self._transcriber.is_quiet(utterance.start), self._at.worth_transcribing
        is_worth_it = least is None or any(hit.score > least for hit in hits)
        longest = _LONG if not targets.in_round else 0 if behind else _LONG if is_quiet else _SHORT * is_worth_it
        sentence = None
        if sound is not None and (seconds < longest or not self._engine.spotter):
            transcript, sentence = self._transcribed(utterance, sound), utterance
            hits = [*(replace(hit, sure=transcript.sure, talk=transcript.text) for hit in hits), transcript]
            if not self._engine.spotter:
                hits += self._without_spotter(transcript, sound if seconds < _SHORT else None)
            if self._called is not None and self._called < utterance.start + SLACK[0]:
                self._called = None
        elif not self._engine.spotter:
            hits += self._plain_window(frame)
        hits = hits if behind else [self._weigher.in_context(hit, frame, sentence) for hit in hits]
        return hits + self._request(frame)

    def _in_talk(self, frame: Frame, behind: bool) -> list[Hit]:
        self._gatherer.spot(frame)
        if not self._engine.spotter:
            return self._plain_window(frame)
        hits = self._verify_spots(frame, None, None)
        hits = hits if behind else [self._weigher.in_context(hit, frame) for hit in hits]
        may_pause = (
            self._called and self._transcriber.is_quiet(self._called) and not self._schedule.at(frame.at).in_round
        )
        is_asked = self._called and frame.at > self._called + (_LONG_REQUEST if may_pause else _REQUEST) - self._at.hop
        if may_pause:  # "host, cofnij" may go on to be a pawn's move
            hits = [hit for hit in hits if hit.purpose is Purpose.HOST]
        return hits + (self._request(frame) if is_asked else [])

    def _request(self, frame: Frame) -> list[Hit]:
        """What follows a "host" that was spotted in other talk."""
        called, self._called = self._called, None
        return [] if called is None else [self._transcribed_from(called - _BEFORE, frame)]

    # What to hear

    def _verify_spots(self, frame: Frame, ended: Utterance | None, sound: Samples | None) -> list[Hit]:
        hits = []
        for hit in self._gatherer.worth_verifying(frame, ended):
            span = ended if ended and hit.whole and sound is not None else Utterance(hit.start, hit.end, 0, 0)
            own = sound if span is ended and sound is not None else self._sound_at(hit)
            odds = self._gatherer.track.odds(
                span.start - _BEFORE, round((span.end - span.start + _BEFORE + _AFTER) / FRAME)
            )
            hits += [self._weigher.doubted(each, span, own, odds) for each in self._weigher.weighed(hit, own)]
        for hit in hits:
            if hit.purpose is Purpose.HOST and hit.score > self._at.called and self._called is None:
                self._called = hit.start
        return hits

    def _plain_window(self, frame: Frame) -> list[Hit]:
        transcript = self._transcribed_from(frame.until - _PLAIN_WINDOW, frame)
        return [transcript, *self._without_spotter(transcript, None)]

    def _without_spotter(self, transcript: Hit, short: Samples | None) -> list[Hit]:
        """A short utterance is tried as each target, and longer talk only where another engine has proposed one."""
        heard = replace(transcript, talk=transcript.text, alone=4.0 if len(words(transcript.text)) < 3 else 0.0)
        if short is not None:
            targets = self._schedule.at(heard.start).each
            wanted = [target for target in targets if target.purpose not in (Purpose.ASIDE, Purpose.HOST)]
            cuts = [(replace(heard, target=target, text=target.texts[0]), short) for target in wanted]
        else:
            cuts = [
                (replace(each, sure=heard.sure, talk=heard.talk), self._sound_at(each))
                for each in self._gatherer.proposed
                if each.overlaps(heard) and each.target and each.target.purpose.is_on_card
            ]
        return [hit for cut in cuts[: 3 * self._at.most_verified] for hit in self._weigher.weighed(*cut)]

    def _sound_at(self, hit: Hit) -> Samples:
        return self._recent.sound(hit.start - _BEFORE, hit.end + _AFTER)

    def _transcribed_from(self, start: float, frame: Frame) -> Hit:
        transcript = self._transcribed(Utterance(start, frame.until, 0, 0), self._recent.sound(start, frame.until))
        return replace(transcript, whole=False)

    def _transcribed(self, utterance: Utterance, sound: Samples) -> Hit:
        if self._hurried or not self._engine.spotter:
            return self._transcriber.transcribed(utterance, sound)
        odds = self._gatherer.track.odds(utterance.start - LEAD, round(len(sound) / RATE / FRAME))
        return self._transcriber.transcribed(utterance, sound, odds)
