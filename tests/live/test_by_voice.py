"""Games through the test sound card, with an echo, the real recognisers and the host's own voice."""

import random
import sys
import threading
import time
from contextlib import contextmanager

import numpy as np

from tests.support import korean, product, recordings
from tests.support.product import TEAMS, Product
from tests.support.rooms import trimmed
from tests.support.soundcard import RATE, SoundCard, wait_for
from tests.support.speech import need_model, people_saying
from tests.support.voices import UNTRAINED, host_voice, in_a_row, speak
from voice_host.hearing.engines.verifier import Verifier
from voice_host.words.language import load_language

HOURGLASS = 30
TRIES = (1.0, 0.85, 0.7)  # each a little slower


class Friends:
    def __init__(self, card, game):
        self.card, self.game = card, game
        self.hush = lambda: None  # ends the round's other talk

    def wait_for_quiet(self):
        while np.abs(self.card.recorded(time.monotonic(), time.monotonic() + 0.9)).max() > 0.01:
            pass

    def say(self, words, then, clips=None, when_missed=lambda: None):
        """Like people, they repeat what the host missed, but not for ever. In a round each try is two calls."""
        for clip in (clips or [speak(words, voice=UNTRAINED, pace=pace) for pace in TRIES])[: len(TRIES)]:
            if self.game.line["state"] == "performing":
                clip = in_a_row(0.7 * trimmed(clip), 0.8, trimmed(clip), noise=0)
            else:
                self.wait_for_quiet()
            began, ended = self.card.speak(clip, wait=False)
            if line := self.game.next(timeout=ended - began + (3 if self.game.line["state"] == "performing" else 8)):
                assert line["state"] == then, f"{words}\n{self.game.errors}"
                return line
            when_missed()
        raise AssertionError(f"{words!r} was not heard in {self.game.line['state']}:\n{self.game.errors}")

    def rule(self, word):
        """A ruling on top of talk is missed about every second time, and the table then hushes for it."""
        return self.say(word, "confirming", when_missed=self.hush)

    def call(self, words, then):
        return self.say(words, then, people_saying(words))

    @contextmanager
    def round_of_talk(self):
        """Somebody orders coffee from the moment that the sand starts, with no pause, 6 dB under the calls."""
        orders = [trial.audio for trial in recordings.trials("en") if trial.source == "picovoice-coffee"]
        rng, over = random.Random(len(self.game.lines)), threading.Event()

        def talk():
            while not over.is_set():
                clip = trimmed(recordings.read(rng.choice(orders)))
                self.card.speak(0.2 * clip / np.abs(clip).max())

        self.game.until("performing")
        talker = threading.Thread(target=talk)
        talker.start()
        self.hush = lambda: (over.set(), talker.join())
        try:
            time.sleep(2)
            yield
        finally:
            self.hush()


def ticks(recording):
    loud = np.flatnonzero(np.abs(recording) > 0.01)
    return int((np.diff(loud, prepend=-RATE) > RATE // 3).sum())


def test_a_game_is_played_to_its_finish_by_voice_over_other_talk(tmp_path):
    model = need_model()
    host_voice()
    people_saying("computer")
    speak("ready", voice=UNTRAINED)
    (tmp_path / "cards.csv").write_text("phrase,open\ncomputer,\nsmart mirror,yes\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 5}")
    flags = ["--cards", tmp_path / "cards.csv", "--board", tmp_path / "board.toml", "--hourglass", HOURGLASS]
    flags += ["--rate", 230, "--seed", 1]
    flags += ["--json", "--no-window", "--data-dir", tmp_path, "--players", "Ann,Cy,Bob,Di"]
    with SoundCard(echo=0.3, noise=True) as card, Product(*flags, env=card.env) as game:
        friends = Friends(card, game)
        game.until("choosing_deck")

        friends.call("three", "choosing_phrase")
        friends.say("number one", "memorising")
        friends.say("ready", "showing")
        with friends.round_of_talk():
            assert friends.call("computer", "confirming")["outcome"] == "guessed"
        first_ruling = game.until("choosing_deck")
        assert first_ruling["positions"] == {"Owls": 3, "Foxes": 0}

        friends.say("I'll take three", "choosing_phrase")
        friends.say("number five", "memorising")
        with friends.round_of_talk():
            assert friends.rule("foul")["outcome"] == "foul"
        game.until("choosing_deck")

        friends.call("three", "memorising")
        with friends.round_of_talk():
            horn = game.until("confirming")
        assert (horn["outcome"], horn["seconds_left"]) == ("no_points", 0)
        assert game.until("choosing_deck")["positions"] == {"Owls": 3, "Foxes": 0}

        friends.say("deck three", "choosing_phrase")
        friends.say("number five", "memorising")
        with friends.round_of_talk():
            assert friends.rule("accept")["outcome"] == "guessed"
        assert game.until("choosing_deck")["positions"] == {"Owls": 2, "Foxes": 3}

        assert friends.call("four", "memorising")["card"]["open"]
        with friends.round_of_talk():
            friends.call("smart mirror", "confirming")
        game.until("claiming")
        end = friends.say("team two", "finished")
        assert end["winners"] == ["Foxes"]

        announced = [card.recorded(ruling["at"], ruling["at"] + 6) for ruling in (first_ruling, end)]
        calm, last = (card.recorded(horn["at"] - ago, horn["at"] - ago + 9) for ago in (19.5, 9.5))
    whisper = Verifier(load_language("en"), model.path)
    texts = [" ".join(whisper.transcript(each).words).lower() for each in announced]
    assert [("computer" in text, "smart mirror" in text) for text in texts] == [(True, False), (False, True)], texts
    assert 2 <= ticks(calm) <= 5
    assert ticks(last) >= 8


def test_vosk_alone_hears_a_round(tmp_path, monkeypatch):
    monkeypatch.setattr(product, "COMMAND", [sys.executable, "-m", korean.__name__])
    (tmp_path / "cards.txt").write_text(korean.ICE_CREAM, encoding="utf-8")
    flags = ["--model", korean.model_folder(), "--cards", tmp_path / "cards.txt", "--data-dir", tmp_path]
    with SoundCard(noise=True) as card, Product("--json", "--no-window", *flags, *TEAMS, env=card.env) as game:
        friends = Friends(card, game)
        game.until("choosing_deck")
        wait_for(lambda: "Vosk decides alone" in game.errors, timeout=60, what="the model to load")
        for typed in ("three", "one", "ready", "ready"):  # the model has no English words
            game.type(typed)
        game.until("performing")
        wait_for(lambda: card.speaker.onset(time.monotonic() - 1, 0.25) is None, what="the host's silence")
        for wrong in korean.OTHERS:
            card.speak(in_a_row(korean.say(wrong), 0.6, noise=0))
        assert game.next(timeout=1) is None
        assert friends.say(korean.ICE_CREAM, "confirming", [korean.say(korean.ICE_CREAM)] * 3)["outcome"] == "guessed"
        assert game.until("choosing_deck")["positions"] == {"Owls": 3, "Foxes": 0}
