"""A whole game through the test sound card, with an echo, the real recogniser and the real voice. Nothing is typed."""

import time

import numpy as np

from tests.support.product import Product
from tests.support.soundcard import RATE, SoundCard
from tests.support.speech import need_model, people_saying
from tests.support.voices import ESPEAK, speak
from voice_host.sound.voice import render

HOURGLASS = 24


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


def holds(recording, line):
    """Whether the recording holds the voice saying this line."""
    spoken = render(line, "en-us")
    size = 1 << (len(recording) + len(spoken)).bit_length()
    match = np.fft.irfft(np.fft.rfft(recording, size) * np.fft.rfft(spoken, size).conj())[: len(recording)]
    there = recording[match.argmax() :][: len(spoken)]
    return match.max() / (np.linalg.norm(there) * np.linalg.norm(spoken) + 1e-9) > 0.7


def ticks(recording):
    loud = np.flatnonzero(np.abs(recording) > 0.01)
    return int((np.diff(loud, prepend=-RATE) > RATE // 3).sum())


def test_a_game_is_played_to_its_finish_by_voice(tmp_path):
    need_model()
    people_saying("computer")
    (tmp_path / "cards.csv").write_text("phrase,open\ncomputer,\nsmart mirror,yes\n")
    (tmp_path / "board.toml").write_text(f"fields = {['yellow'] * 5}")
    flags = ["--cards", tmp_path / "cards.csv", "--board", tmp_path / "board.toml", "--hourglass", HOURGLASS]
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

        announced = card.recorded(first_ruling["at"], first_ruling["at"] + 12)
        assert all(holds(announced, line) for line in first_ruling["said"][:2])
        assert not holds(announced, end["said"][0])
        assert holds(card.recorded(end["at"], end["at"] + 6), end["said"][0])
        calm, last = (card.recorded(horn["at"] - ago, horn["at"] - ago + 9) for ago in (19.5, 9.5))
        assert 2 <= ticks(calm) <= 5
        assert ticks(last) >= 8
