"""Guesses and rulings in slices of a lively round, as `voice-host judge` hears them."""

from collections import defaultdict
from itertools import cycle, islice

from benchmarks.hearing import calls, scenes
from tests.support import recordings
from tests.support.rooms import ENDS_A_ROUND, share
from voice_host.game.pieces import Phrase

OTHER_CARDS = 4  # under which each scene is heard too. Any ending is then a false one


def guesses(subject, how, count):
    judge, heard, others = subject.judge(), defaultdict(list), []
    for number, trial in enumerate(islice(cycle(scenes.card_like(subject.lang)), count)):
        scene = scenes.scene(subject.lang, number, trial.phrase, recordings.read(trial.audio), how, OTHER_CARDS)
        own, *rest = judge.hear(scene.sound, map(Phrase, (trial.phrase, *scene.unsaid)))
        heard[scene.mode].append(own.heard == "guess")
        others += rest
    endings, questions = sum(each.heard in ENDS_A_ROUND for each in others), sum(bool(each.asked) for each in others)
    shares = ", ".join(f"{mode} {share(own)}" for mode, own in heard.items())
    hours = len(others) * scenes.SECONDS / 3600
    return f"{shares}; {endings} false endings and {questions} needless questions in {hours:.2f} hours"


def rulings(subject, how, count):
    judge, answers = subject.judge(), defaultdict(list)
    rulings = calls.RULINGS[subject.lang].items()
    called = [(*ruling, voice) for voice in calls.voices(subject.lang) for ruling in rulings for _ in scenes.MODES]
    for number, (ruling, word, voice) in enumerate(islice(cycle(called), count)):
        scene = scenes.scene(subject.lang, number, ruling, calls.call(word, subject.lang, voice), how, 1)
        answers[ruling] += judge.hear(scene.sound, map(Phrase, scene.unsaid))
    return "; ".join(
        f"{ruling} {share([each.heard == ruling for each in own])}, "
        f"with the host asking {share([ruling in (each.heard, each.asked) for each in own])}"
        for ruling, own in answers.items()
    )


def run(subject, limit=None):
    for measure, how in ((guesses, "once"), (guesses, "again"), (rulings, "again"), (rulings, "hush")):
        yield f"{measure.__name__}, {how}: {measure(subject, how, limit or 200)}"
