"""Fits Whisper's weights on two recordings in five, and prints them for voice_host/hearing/weights.toml.

    python -m benchmarks.hearing.fit --cache FOLDER

Measuring takes a quarter of an hour and is kept in the folder, so fitting again is free.
"""

import json
import random
from collections import defaultdict
from dataclasses import replace

from benchmarks.hearing import recordings
from voice_host.cards import built_in
from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.decision import PhraseFinder
from voice_host.hearing.engine import load_engine
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.listener import stretches
from voice_host.hearing.models import choose_model
from voice_host.hearing.weights import weights_for
from voice_host.words.language import load_language


def questions(language, own_trials, deck, rng):
    """The recording's trials, and wrong cards that the trials lack: a real one, and one of which it says a part."""
    asked = [(trial.kind, trial.phrase) for trial in own_trials]
    label = own_trials[0].label.lower()
    card = rng.choice(
        [text for text in rng.sample(deck, 20) if not any(word[:4] in label for word in text.lower().split())] or [None]
    )
    if card:
        asked.append(("card", card))
    said = next(trial.phrase for trial in own_trials if trial.kind in recordings.SAID)
    other = rng.choice([text for text in deck if " " not in text and text[:4].lower() not in label])
    if rng.random() < 0.35:
        kept = max(said.split(), key=len)
        asked.append(("part", f"{kept} {other}" if said.startswith(kept) and rng.random() < 0.6 else f"{other} {kept}"))
    return asked


def measure(lang, room, path):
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
                finder, found = PhraseFinder(language, weights, Phrase(text), Strictness.NORMAL), []
                for stretch in cut:
                    inquiry = Inquiry(language, engine, stretch)
                    finding = finder.find(inquiry)
                    sureness = inquiry.transcript.sureness[finding.place.start : finding.place.stop]
                    found.append(
                        {
                            "text": inquiry.transcript.text,
                            "way": finding.text,
                            "seconds": stretch.ended - stretch.started,
                            "written": finder.in_text(inquiry.transcript.text),
                            "sureness": sum(sureness) / max(1, len(sureness)),
                            "promise": inquiry.leads([finding.text or text])[0].promise,
                            "measures": finding.evidence and finding.evidence.measures,
                        }
                    )
                row = {"lang": lang, "room": room, "kind": kind, "source": own[0].source, "audio": audio}
                print(json.dumps(row | {"phrase": text, "found": found}, ensure_ascii=False), file=file)
    path.with_suffix(".partial").rename(path)
