"""A whole game through the test sound card, with an echo, the real recogniser and the real voice. Nothing is typed."""

import time
from itertools import dropwhile

import numpy as np

from tests.support.product import Product
from tests.support.soundcard import RATE, SoundCard
from tests.support.speech import need_model, people_saying
from tests.support.voices import ESPEAK, speak
from voice_host.sound.voice import render

HOURGLASS, WORDS_A_MINUTE = 24, 230


class Friends:
    def __init__(self, card, game):
        self.card, self.game = card, game

    def wait_for_quiet(self):
        while np.abs(self.card.recorded(time.monotonic(), time.monotonic() + 0.9)).max() > 0.01:
            pass

    def say(self, words, then, *, human=False):
        """Like people, they take turns to repeat what the host missed."""
        clips = people_saying(words) if human else [speak(words, voice=voice) for voice in ESPEAK]
        for clip in clips[:6]:
            if self.game.line["state"] != "performing":
                self.wait_for_quiet()
            self.card.speak(clip)
            if line := self.game.next(timeout=4):
                assert line["state"] == then, words
                return line
        raise AssertionError(f"{words!r} was not heard in {self.game.line['state']}")


def loudness(samples):
    return np.sqrt((samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(axis=1))


def likeness(recording, line):
    """How well the recording follows the line's loudness, at the best place. A dropout hardly changes it."""
    spoken = loudness(render(line, "en-us", rate=WORDS_A_MINUTE))
    places = np.lib.stride_tricks.sliding_window_view(loudness(recording), len(spoken))
    return max(np.corrcoef(place, spoken)[0, 1] for place in places if place.std())


def ticks(recording):
    loud = np.flatnonzero(np.abs(recording) > 0.01)
    return int((np.diff(loud, prepend=-RATE) > RATE // 3).sum())


def test_a_game_is_played_to_its_finish_by_voice(tmp_path):
    need_model()
    people_saying("computer")
    (tmp_path / "cards.csv").write_text("phrase,open\ncomputer,\nsmart mirror,yes\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 5}")
    flags = ["--cards", tmp_path / "cards.csv", "--board", tmp_path / "board.toml", "--hourglass", HOURGLASS]
    flags += ["--engine", "whisper", "--rate", WORDS_A_MINUTE, "--seed", 1]
    flags += ["--json", "--no-window", "--data-dir", tmp_path, "--players", "Ann,Cy,Bob,Di"]
    with SoundCard(echo=0.3, noise=True) as card, Product(*flags, env=card.env) as game:
        friends = Friends(card, game)
        game.until("choosing_deck")

        friends.say("three", "choosing_phrase", human=True)
        friends.say("number one", "memorising")
        friends.say("ready", "showing")
        game.until("performing")
        friends.wait_for_quiet()
        assert friends.say("computer", "confirming", human=True)["outcome"] == "guessed"
        first_ruling = game.until("choosing_deck")
        assert first_ruling["positions"] == {"Owls": 3, "Foxes": 0}

        friends.say("deck three", "choosing_phrase")
        friends.say("number five", "memorising")
        game.until("performing")
        assert friends.say("foul", "confirming")["outcome"] == "foul"
        game.until("choosing_deck")

        friends.say("three", "memorising", human=True)
        game.until("performing")
        friends.wait_for_quiet()
        horn = game.until("confirming")
        assert (horn["outcome"], horn["seconds_left"]) == ("no_points", 0)
        assert game.until("choosing_deck")["positions"] == {"Owls": 3, "Foxes": 0}

        friends.say("four", "choosing_phrase", human=True)
        assert friends.say("number two", "memorising")["card"]["open"]
        game.until("performing")
        friends.say("smart mirror", "confirming", human=True)
        game.until("claiming")
        end = friends.say("team two", "finished")
        assert (end["winners"], end["positions"]) == (["Foxes"], {"Owls": 3, "Foxes": 6})

        for ruling, phrase in ((first_ruling, "computer"), (end, "smart mirror")):
            announced = card.recorded(ruling["at"], ruling["at"] + 9)
            # `said` also holds the answers to whatever was asked, or misheard, in the state before.
            lines = list(dropwhile(lambda line, phrase=phrase: phrase not in line, ruling["said"]))[:3]
            assert max(likeness(announced, line) for line in lines) > 0.85, game.errors
            assert likeness(announced, "Nobody at this table has ever said these words.") < 0.85
        calm, last = (card.recorded(horn["at"] - ago, horn["at"] - ago + 9) for ago in (19.5, 9.5))
        assert 2 <= ticks(calm) <= 5
        assert ticks(last) >= 8
