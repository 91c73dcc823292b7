"""Takes Whisper's measures of the recordings that its weights are fitted on."""

import json
import random
from collections import defaultdict
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import Levenshtein

from benchmarks.hearing import recordings
from voice_host.cards import built_in
from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.engine import load_engine
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.listener import stretches
from voice_host.hearing.models import choose_model
from voice_host.hearing.phrase_finder import PhraseFinder
from voice_host.hearing.weights import weights_for
from voice_host.words.language import load_language
from voice_host.words.matching import Guesses
from voice_host.words.normalising import words
from voice_host.words.sounds import sound

DOUBT = (-5, 3)  # wider than the game's, since fitting moves the scores


def questions(language, own_trials, deck, rng):
    """The recording's trials, and wrong cards that the trials lack: a real one, and one of which it says a part."""
    asked = [(trial.kind, trial.phrase) for trial in own_trials]
    label = own_trials[0].label.lower()
    card = rng.choice(
        [text for text in rng.sample(deck, 20) if not any(word[:4] in label for word in text.lower().split())] or [None]
    )
    if card:
        asked.append(("card", card))
    said = next((trial.phrase for trial in own_trials if trial.kind in recordings.SAID), "")
    other = rng.choice([text for text in deck if " " not in text and text[:4].lower() not in label])
    if said and rng.random() < 0.35:
        kept = max(said.split(), key=len)
        asked.append(("part", f"{kept} {other}" if said.startswith(kept) and rng.random() < 0.6 else f"{other} {kept}"))
    return asked + near_card(language, own_trials, deck)


def near_card(language, own_trials, deck):
    """The trials have few near words in Polish. So the decks are searched for a word one or two sounds away."""
    kinds, said = {trial.kind for trial in own_trials}, own_trials[0].label.lower()
    if language.code != "pl" or "near" in kinds or "alone" not in kinds or " " in said:
        return []
    own = sound(language, said)
    distances = {word: Levenshtein.distance(own, sound(language, word)) for word in vocabulary(tuple(deck))}
    close = sorted((distance, word) for word, distance in distances.items() if 0 < distance <= min(2, len(own) // 3))
    return [("near", word) for _, word in close if not Guesses(language, Phrase(word), Strictness.NORMAL).hear(said)][
        :2
    ]


@cache
def vocabulary(deck):
    return {word for text in deck for word in words(text) if len(word) > 2}


def hearing(language, engine, finder, text, stretch, closely=False):
    inquiry = Inquiry(language, engine, stretch, closely)
    finding = finder.find(inquiry)
    sureness = inquiry.transcript.sureness[finding.place.start : finding.place.stop]
    found = {
        "text": inquiry.transcript.text,
        "whole": stretch.whole,
        "written": finder.in_text(inquiry.transcript.text),
        "sureness": sum(sureness) / max(1, len(sureness)),
        "promise": inquiry.leads([finding.text or text])[0].promise,
        "measures": finding.evidence and finding.evidence.measures,
    }
    if stretch.whole and not closely and DOUBT[0] < finding.score < DOUBT[1]:
        found["closer"] = hearing(language, engine, finder, text, stretch, closely=True)
    return found


def measure(lang, room, path):
    """Writes a line of JSON for each question."""
    language = load_language(lang)
    engine = load_engine(language, choose_model(language, "whisper", None, print))
    # Every lead with any promise is weighed, and all but the surest transcripts, so that both limits can be fitted.
    weights = replace(weights_for("whisper"), worth_weighing=3.0, sure=-0.7)
    deck = [phrase.text for phrase in built_in(lang)]
    by_recording = defaultdict(list)
    for trial in recordings.trials(lang):
        if not trial.held_out:
            by_recording[trial.audio].append(trial)
    with path.with_suffix(".partial").open("w", encoding="utf-8", buffering=1) as file:
        for audio, own in by_recording.items():
            cut = stretches(recordings.in_room(recordings.read(audio), room, audio))
            for kind, text in questions(language, own, deck, random.Random(audio + room)):
                finder = PhraseFinder(language, weights, Phrase(text), Strictness.NORMAL)
                found = [hearing(language, engine, finder, text, stretch) for stretch in cut]
                row = {"lang": lang, "room": room, "kind": kind, "audio": audio, "phrase": text, "found": found}
                print(json.dumps(row, ensure_ascii=False), file=file)
    path.with_suffix(".partial").rename(path)
