"""Whisper as a stream. The spotter finds places where a target may have been said, and the decoder verifies them.

A transcript follows one talker, so it is made only of what lies between two pauses.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from statistics import fmean

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import GRACE, LEAD, Draft, Hit, Purpose, Schedule, Target, Targets
from voice_host.hearing.engines import detector
from voice_host.hearing.engines.leaning import extra_sounds, for_a_rival, for_talk, leaning
from voice_host.hearing.engines.nearest import Spoken
from voice_host.hearing.engines.places import SLACK, covers, is_at, is_obvious, surroundings, whole_phrase
from voice_host.hearing.engines.search import Search, Spot, Track
from voice_host.hearing.engines.spotter import FRAME, WINDOW, Spotter, Weights, load_spotter, weights
from voice_host.hearing.engines.verifier import Transcript, Verifier
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Recent, Utterance
from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.normalising import words

# Seconds.
_FIRST_WINDOW, _WIDE_HOP = 1.4, 2.2  # into an utterance, and from one window to the next when behind
_BEHIND = 0.4
_SEARCHED = 3.6
_AFTERMATH = 0.2  # of sound after a place, before it is judged
_BEFORE, _AFTER = 0.12, 0.15  # heard round a place
_LONE, _SHORT, _LONG_IN_ROUND, _LONG = 1.5, 2.5, 4.5, 8.0  # utterances
_CONTEXT = (1.5, 0.9)  # before and after a place in running talk
_REQUEST, _LONG_REQUEST = 3.5, 7.0  # from "host" to the end of what is asked, and the same at a quiet table
_PLAIN_WINDOW = 3.8  # of running talk that is transcribed where there is no spotter

_EARLY = 4  # frames into a pause at which a guess in a quiet room is judged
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
        self.invented, self.caution = set(map(words, language.hearing.invented)), language.hearing.caution
        self.search_for = lru_cache(maxsize=16)(lambda targets: Search(language, targets))

    def open(self, thresholds: Thresholds = USUAL) -> "WhisperStream":
        return WhisperStream(self, thresholds)


class WhisperStream:
    def __init__(self, engine: WhisperEngine, thresholds: Thresholds) -> None:
        self._engine, self._verifier, self._at = engine, engine.verifier, thresholds
        self._schedule, self._recent, self._track = Schedule(Targets()), Recent(), Track()
        self._verified: deque[Hit] = deque(maxlen=32)
        self._proposed: deque[Hit] = deque(maxlen=16)
        self._frame: Frame | None = None
        self._left: deque[tuple[float, float]] = deque(maxlen=8)  # what was judged before its pause was over
        self._last_window = -math.inf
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
                self._verifier.prepare(target.texts[0])

    def feed(self, frames: Sequence[Frame], proposals: Sequence[Hit] = ()) -> list[Hit]:
        hits: list[Hit] = []
        self._proposed += [Hit(each.target, each.text, each.start, each.end) for each in proposals]
        for frame in frames:
            self._recent.add(frame)
            self._frame, utterance = frame, frame.utterance
            if not utterance or not utterance.counts or not self._schedule.at(utterance.start + GRACE).each:
                continue
            behind = self._hurried = frames[-1].at - frame.at > _BEHIND
            if utterance.quiet == PAUSE and not self._is_left(utterance.start, utterance.end):
                hits += self._at_pause(self._under_one_schedule(utterance), frame, behind)
            elif utterance.quiet == _EARLY and frame.clear and not behind:
                hits += self._early(utterance, frame)
            elif utterance.quiet == 1 and frame.clear and self._may_be_a_guess(utterance) and not behind:
                self._look_ahead(utterance, frame, frames[-1])
            elif utterance.quiet < _EARLY and self._is_window_due(utterance, frame, behind):
                hits += self._in_talk(frame, behind)
        return hits

    # When to listen

    def _is_left(self, start: float, end: float) -> bool:
        return any(first - SLACK[0] < start and end < last + SLACK[1] for first, last in self._left)

    def _is_quiet(self, start: float) -> bool:
        """As the speech from then on began. A long sentence passes for the room's noise in the end."""
        return all(each.clear for each in self._recent.between(start + 0.3, start + 0.8))

    def _is_window_due(self, utterance: Utterance, frame: Frame, behind: bool) -> bool:
        hop = _WIDE_HOP if behind or not self._engine.spotter else self._at.hop
        first = _FIRST_WINDOW if self._engine.spotter else _PLAIN_WINDOW
        return frame.until >= max(utterance.start + first, self._last_window + hop)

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
        self._left += [(utterance.start, utterance.end)] * any(hit.target is None or hit.score == _OBVIOUS for hit in hits)
        return hits

    def _guess(self, utterance: Utterance, frame: Frame) -> list[Hit]:
        """The phrase, if it is all that was said in a quiet room."""
        if not (self._engine.spotter and self._may_be_a_guess(utterance)):
            return []
        start = utterance.end + _EARLY * STEP - WINDOW
        odds = self._engine.spotter.odds(self._recent.sound(start, start + WINDOW, utterance.start - LEAD))
        search = self._engine.search_for(self._schedule.at(utterance.start).each)
        if not (spot := whole_phrase(search.spots(odds, start, self._at.least_whole), utterance)):
            return []
        measures = spot.measures | surroundings(spot, self._recent, frame)
        hit = Hit(spot.target, spot.text, spot.start, spot.end, whole=True, measures=measures)
        if is_obvious(spot):
            return [replace(hit, score=_OBVIOUS)]
        weighed = self._weighed(hit, sound := self._sound_of(utterance, frame))
        if not any(each.score > self._at.worth_doubting[0] for each in weighed):
            return []
        written = self._transcribed(utterance, sound)
        if _is_written(hit, written.sure):
            return [written]
        return [replace(self._doubted(each, utterance, sound, odds), sure=written.sure) for each in weighed]

    def _at_pause(self, utterance: Utterance, frame: Frame, behind: bool) -> list[Hit]:
        targets, seconds = self._schedule.at(utterance.start), utterance.end - utterance.start
        if self._last_window < utterance.end + STEP:
            self._spot(frame)
        sound = self._sound_of(utterance, frame) if seconds < _LONG else None
        hits = self._verify_spots(frame, utterance, sound)
        longest = _LONG if not targets.in_round else 0 if behind else _LONG_IN_ROUND if frame.clear else _SHORT
        least, sentence = self._at.worth_transcribing, None
        longest *= least is None or frame.clear or not targets.in_round or any(hit.score > least for hit in hits)
        if sound is not None and (seconds < longest or not self._engine.spotter):
            transcript, sentence = self._transcribed(utterance, sound), utterance
            hits = [*(replace(hit, sure=transcript.sure, talk=transcript.text) for hit in hits), transcript]
            if not self._engine.spotter:
                hits += self._without_spotter(transcript, sound if seconds < _SHORT else None)
            if self._called is not None and self._called < utterance.start + SLACK[0]:
                self._called = None
        elif not self._engine.spotter:
            hits += self._plain_window(frame)
        hits = hits if behind else [self._in_context(hit, frame, sentence) for hit in hits]
        return hits + self._request(frame)

    def _in_talk(self, frame: Frame, behind: bool) -> list[Hit]:
        self._spot(frame)
        if not self._engine.spotter:
            return self._plain_window(frame)
        hits = self._verify_spots(frame, None, None)
        hits = hits if behind else [self._in_context(hit, frame) for hit in hits]
        may_pause = self._called and self._is_quiet(self._called) and not self._schedule.at(frame.at).in_round
        is_asked = self._called and frame.at > self._called + (_LONG_REQUEST if may_pause else _REQUEST) - self._at.hop
        if may_pause:  # "host, cofnij" may go on to be a pawn's move
            hits = [hit for hit in hits if hit.purpose is Purpose.HOST]
        return hits + (self._request(frame) if is_asked else [])

    def _request(self, frame: Frame) -> list[Hit]:
        """What follows a "host" that was spotted in other talk."""
        called, self._called = self._called, None
        return [] if called is None else [self._transcribed_from(called - _BEFORE, frame)]

    # Spotting and verifying

    def _spot(self, frame: Frame) -> None:
        self._last_window = frame.until
        if spotter := self._engine.spotter:
            self._track.add(spotter.odds(self._recent.sound(frame.until - WINDOW, frame.until)), frame.until)

    def _spots(self, frame: Frame, ended: Utterance | None) -> list[Spot]:
        """The best first."""
        if not self._engine.spotter:
            return []
        start, found = frame.until - _SEARCHED, []
        odds = self._track.odds(start, round(_SEARCHED / FRAME))
        is_open = ended or any(each.end > start for each in self._proposed)
        least = self._at.least_whole if is_open else self._at.least
        for targets in dict.fromkeys(each.each for each in self._schedule.during(start, frame.until)):
            for spot in self._searched(targets, odds, start, least):
                counts = spot.target in self._schedule.at(spot.start + 2 * STEP).each
                if not counts or self._is_left(spot.start, spot.end):
                    continue
                is_found = spot.score > self._at.least or "detected" in spot.measures
                is_likely = is_found or any(is_at(spot, each) for each in self._proposed)
                is_over = ended or spot.end < frame.until - _AFTERMATH
                is_speech = any(each.speech for each in self._recent.between(spot.start, spot.end))
                if (ended and covers(spot, ended)) or (is_likely and is_over and is_speech):
                    found.append(spot)
        return sorted(found, key=lambda spot: -spot.score)

    def _searched(self, targets: tuple[Target, ...], odds: Samples, start: float, least: float) -> Iterable[Spot]:
        """Of the places of "foul", those that its detector bears out, however faintly the search found them."""
        search = self._engine.search_for(targets)
        if not any(map(detector.is_for, targets)):
            return search.spots(odds, start, least)
        fired, enough = detector.firing(self._engine.weights.arrays, odds), self._at.least_detected
        spots = search.spots(odds, start, self._at.least_whole if detector.detected(fired) > enough else least)
        measured = (detector.with_detected(spot, fired, start) for spot in spots)
        return [spot for spot in measured if spot.measures.get("detected", math.inf) > enough]

    def _verify_spots(self, frame: Frame, ended: Utterance | None, sound: Samples | None) -> list[Hit]:
        hits = []
        for hit in self._worth_verifying(frame, ended)[: self._at.most_verified]:
            self._verified.append(hit)
            span = ended if ended and hit.whole and sound is not None else Utterance(hit.start, hit.end, 0, 0)
            own = sound if span is ended and sound is not None else self._sound_at(hit)
            odds = self._track.odds(span.start - _BEFORE, round((span.end - span.start + _BEFORE + _AFTER) / FRAME))
            hits += [self._doubted(each, span, own, odds) for each in self._weighed(hit, own)]
        for hit in hits:
            if hit.purpose is Purpose.HOST and hit.score > self._at.called and self._called is None:
                self._called = hit.start
        return hits

    def _worth_verifying(self, frame: Frame, ended: Utterance | None) -> list[Hit]:
        chosen: list[Hit] = []
        for spot in self._spots(frame, ended):
            whole = ended is not None and covers(spot, ended)
            if any(is_at(spot, each) and each.whole >= whole for each in chosen):
                continue  # the same word, with a looser edge
            if self._is_too_faint(spot, whole or any(is_at(spot, each) for each in self._proposed)):
                continue
            measures = spot.measures | surroundings(spot, self._recent, frame) | {"whole": float(whole)}
            alone = self._engine.weights.log_odds("alone", measures)
            hit = Hit(spot.target, spot.text, spot.start, spot.end, alone=alone, whole=whole, measures=measures)
            earlier = [each for each in self._verified if is_at(spot, each)]
            is_new = whole or all(spot.score > each.measures["spot"] + self._at.better for each in earlier)
            if is_new and (alone > self._at.in_a_sentence or not spot.target.purpose.is_command):
                chosen.append(hit)
        return chosen

    def _is_too_faint(self, spot: Spot, is_likely: bool) -> bool:
        """What is listened for all evening must be spotted plainly, or verifying it would be most of the work."""
        purpose, in_round = spot.target.purpose, self._schedule.at(spot.start).in_round
        is_unasked = purpose in (Purpose.RULING, Purpose.ASIDE) or (purpose is Purpose.HOST and in_round)
        longer = self._at.for_a_sound * extra_sounds(spot.measures) * (purpose is Purpose.RULING)
        return is_unasked and "detected" not in spot.measures and spot.score < self._at.least_unasked[is_likely] + longer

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
                for each in self._proposed
                if each.overlaps(heard) and each.target and each.target.purpose.is_on_card
            ]
        return [hit for cut in cuts[: 3 * self._at.most_verified] for hit in self._weighed(*cut)]

    def _sound_at(self, hit: Hit) -> Samples:
        return self._recent.sound(hit.start - _BEFORE, hit.end + _AFTER)

    def _weighed(self, hit: Hit, sound: Samples) -> list[Hit]:
        measures = {**hit.measures, **self._verifier.measures(sound, hit.text), "whole": float(hit.whole)}
        is_awaited = hit.whole and hit.purpose is Purpose.ANSWER  # and so likely, however it sounds
        if measures["gain"] < self._at.hopeless and not is_awaited and "detected" not in measures:
            return []
        score = self._engine.weights.log_odds("spotted" if "spot" in measures else "proposed", measures)
        measured = replace(hit, score=score, measures=measures)
        return [replace(measured, score=score + leaning(measured, self._engine.caution))]

    def _doubted(self, hit: Hit, span: Utterance, sound: Samples, odds: Samples) -> Hit:
        """A near word gains over noise too. It shows where Whisper is sure of another, and the spotter agrees."""
        low, high = self._at.worth_doubting
        if not (hit.purpose is Purpose.PHRASE and low < hit.score < high):
            return hit
        so_far = self._so_far(span)
        heard = self._verifier.transcript(sound, so_far).once()
        if not words(other := " ".join(heard.words)) or _is_written(hit, other):
            return hit
        spoken = Spoken(self._engine.language, odds)
        rival = {
            "rival": sum(heard.sureness),
            "over_whisper": sum(heard.sureness) - self._verifier.likelihood(sound, so_far, hit.text),
            "over_spotter": spoken.misfit(hit.text) - spoken.misfit(other),
        }
        return replace(hit, score=hit.score - for_a_rival(rival), measures={**hit.measures, **rival})

    # Transcribing

    def _so_far(self, utterance: Utterance) -> str:
        """Read first, a list of lone words keeps a shouted word from becoming a sentence. But it garbles a sentence."""
        likely = [f"{text}." for text in self._schedule.at(utterance.start).likely]
        return " ".join(likely + [self._verifier.lone_words] * (utterance.end - utterance.start < _LONE))

    def _sound_of(self, utterance: Utterance, frame: Frame) -> Samples:
        return self._recent.sound(
            utterance.start - LEAD, utterance.end + STEP * (_EARLY if frame.clear else 2 * _EARLY)
        )

    def _in_context(self, hit: Hit, frame: Frame, sentence: Utterance | None = None) -> Hit:
        """With the talk round it, which bears out a word of a sentence, and tells "foul weather" from "foul"."""
        if not hit.target or hit.whole or "spot" not in hit.measures or _is_written(hit, hit.sure):
            return hit
        if is_on_card := hit.target.purpose.is_on_card:
            low, high = self._at.card_in_context
            is_open = low < hit.score + hit.measures["spot"] / 3 and hit.score < high
        else:
            is_open = hit.target.purpose.is_command and hit.score > self._at.command_in_context and not hit.sure
        if not is_open:
            return hit
        if sentence and sentence.start < hit.end and hit.start < sentence.end:
            span, sound = sentence, self._sound_of(sentence, frame)
        else:
            span = Utterance(hit.start - _CONTEXT[0], min(hit.end + _CONTEXT[1], frame.until), 0, 0)
            sound = self._recent.sound(span.start, span.end)
        heard = self._transcribed(span, sound, drafts=False)
        hit = replace(hit, sure=heard.sure, talk=heard.text)
        if not is_on_card:
            return hit
        if _is_written(hit, heard.text):
            return replace(hit, score=hit.score + self._at.written)
        gain = self._verifier.gain_in_talk(sound, self._so_far(span), hit.text)
        return replace(hit, score=hit.score + for_talk(gain), measures={**hit.measures, "in_talk": gain})

    def _transcribed_from(self, start: float, frame: Frame) -> Hit:
        transcript = self._transcribed(Utterance(start, frame.until, 0, 0), self._recent.sound(start, frame.until))
        return replace(transcript, whole=False)

    def _transcribed(self, utterance: Utterance, sound: Samples, drafts: bool = True) -> Hit:
        heard = self._verifier.transcript(sound, so_far := self._so_far(utterance))
        is_garbled = bool(heard.words) and fmean(heard.sureness) < self._at.garbled
        heard = heard if self._schedule.at(utterance.start).in_round else heard.once()
        text = " ".join(heard.words)
        nothing = Hit(None, "", utterance.start, utterance.end, whole=True)
        if not words(text) or words(text) in self._engine.invented:
            return nothing
        draft = self._draft(utterance, sound, heard, so_far) if drafts else None
        if is_garbled:
            return replace(nothing, draft=draft)
        scored = zip(heard.words, heard.sureness, strict=True)
        sure = " ".join(word if odds > self._at.sure_word else "…" for word, odds in scored)
        return replace(nothing, text=text, sure=sure, draft=draft)

    def _draft(self, utterance: Utterance, sound: Samples, heard: Transcript, so_far: str) -> Draft | None:
        if self._hurried or not self._engine.spotter:
            return None
        odds = self._track.odds(utterance.start - LEAD, round(len(sound) / RATE / FRAME))
        weigh = partial(self._verifier.likelihood, sound, so_far)
        return Draft(" ".join(heard.words), sum(heard.sureness), weigh, odds, self._is_quiet(utterance.start))


def _is_written(hit: Hit, transcript: str) -> bool:
    assert hit.target
    return any(set(words(text)) <= set(words(transcript)) for text in hit.target.texts)
