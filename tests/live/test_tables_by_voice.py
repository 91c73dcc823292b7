"""Other tables, set up by voice alone and played to the finish through the test sound card."""

import json
import os
import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests.live.test_by_voice import TRIES, Friends
from tests.support.product import TEAMS, Product, run
from tests.support.soundcard import SoundCard, wait_for
from tests.support.speech import need_model
from tests.support.voices import UNTRAINED, host_voice, speak
from voice_host.cards import built_in
from voice_host.game.rules import OPEN_OWN_GUESS
from voice_host.hearing.engines.verifier import Verifier
from voice_host.words.language import load_language

pytestmark = pytest.mark.long
OWN_CARDS = ("muddy boots", "burnt toast", "garden shed")


def tries(words, *, in_round=False):
    """Whisper misspells the untrained voice's sentences, so it speaks first only where the spotter decides."""
    voices = (UNTRAINED, UNTRAINED, "john") if in_round else ("john", UNTRAINED, "john")
    return [speak(words, voice=voice, pace=pace) for voice, pace in zip(voices, TRIES, strict=True)]


class Family(Friends):
    def say(self, words, then):
        return super().say(words, then, tries(words, in_round=self.game.line["state"] == "performing"))

    def tell(self, words, reply, asked=None):
        """In the set-up no state changes, so the reply is read in the terminal."""
        for clip in tries(words):
            self.wait_for_quiet()
            before = len(self.game.errors)
            _, ended = self.card.speak(clip)
            while time.monotonic() < ended + 10:
                if f"Did you mean: {asked}?" in self.game.errors[before:]:
                    return self.tell("yes", reply)
                if reply in self.game.errors[before:]:
                    return None
                time.sleep(0.1)
            print(f"said again: {words}")
        raise AssertionError(f"{words!r} did not get {reply!r}:\n{self.game.errors}")


@contextmanager
def evening(folder, fields):
    need_model()
    host_voice()
    (folder / "board.toml").write_text(f"fields = {fields}")
    flags = [
        "--board",
        folder / "board.toml",
        "--rate",
        260,
        "--seed",
        1,
        "--json",
        "--no-window",
        "--data-dir",
        folder,
    ]
    with SoundCard(echo=0.3, noise=True) as card, Product(*flags, env=card.env) as game:
        game.until("setup")
        wait_for(lambda: card.speaker.onset(game.line["at"]), what="the greeting")
        yield Family(card, game), game
        print(game.errors)


def stored(folder):
    return json.loads(run("history", "--json", "--data-dir", folder).stdout)


def test_a_family_evening(tmp_path):
    fields = ["yellow", "green"] * 4
    with evening(tmp_path, fields) as (family, game):
        family.tell("Sarah, Peter, Grandma, Lily and Jack", "Foxes: Peter and Lily")
        family.tell("Lily is seven", "Lily gets children's cards", asked="Lily, aged 7")
        family.tell("Grandma just wants to guess", "only guesses")
        family.tell("no drawing, we have no paper", "only describing and miming")
        family.tell("we want to write our own cards", "Type them")
        for text in OWN_CARDS:
            game.type(f"card: {text}")
        family.say("just start", "choosing_deck")
        while game.line["state"] != "finished":
            on_start = not game.line["positions"][game.line["team"]]
            family.say("I'll take deck four", "choosing_phrase" if on_start else "memorising")
            if on_start:
                family.say("number one", "memorising")
            card = game.line["card"]
            family.say("ready", "performing" if card["open"] else "showing")
            if not card["open"]:
                game.until("performing")
            family.wait_for_quiet()
            assert family.say(card["phrase"], "confirming")["outcome"] == "guessed"
            if game.until("choosing_deck", "claiming", "finished")["state"] == "claiming":
                team = game.line["team"]
                wins = game.line["positions"][team] + OPEN_OWN_GUESS > len(fields)
                family.say("team one" if team == "Owls" else "team two", "finished" if wins else "choosing_deck")
    record, for_children = stored(tmp_path), {phrase.text for phrase in built_in("en") if phrase.child}
    played = record["rounds"]
    assert record["winners"]
    assert [each["demonstrator"] for each in played[:4]] == ["Sarah", "Peter", "Jack", "Lily"]
    assert {each["mode"] for each in played} == {"describe", "mime"}
    assert played[3]["phrase"] in for_children
    assert played[2]["phrase"] == OWN_CARDS[0]


def test_a_game_with_the_cards_of_the_box(tmp_path):
    with evening(tmp_path, ["yellow"] * 6) as (friends, game):
        friends.tell("we have our own cards", "from your box")
        friends.tell("there are four of us", "Count off")
        friends.say("just start", "choosing_deck")

        def take(deck):
            assert friends.say(f"I'll take deck {deck}", "memorising")["card"]["phrase"] is None

        def perform(ruling, *, red=False):
            friends.say("ready", "performing" if red else "showing")
            if not red:
                game.until("performing")
            friends.wait_for_quiet()
            friends.rule(ruling)
            return game.until("choosing_deck", "claiming")["positions"]

        take("four")
        assert perform("accept") == {"Owls": 4, "Foxes": 0}
        take("four")
        assert perform("accept") == {"Owls": 3, "Foxes": 4}
        take("five")
        assert perform("foul") == {"Owls": 3, "Foxes": 4}
        take("three")
        friends.tell("it's red", "open round")
        perform("accept", red=True)
        end = friends.say("team one", "finished")
        assert (end["winners"], end["positions"]) == (["Owls"], {"Owls": 7, "Foxes": 2})
    assert stored(tmp_path)["box"]


def test_the_phrase_is_heard_on_the_headphones_and_never_on_the_speaker(tmp_path):
    """The headphones are a second device, which the host finds by its name. Then they are pulled out."""
    model = need_model()
    host_voice()
    (tmp_path / "cards.txt").write_text("elephant\n")
    flags = [*TEAMS, "--cannot-read", "Ann", "--cards", tmp_path / "cards.txt", "--data-dir", tmp_path / "data"]
    with SoundCard(noise=True) as card, SoundCard() as ears:
        asound = tmp_path / "asound.conf"
        asound.write_text(f'pcm.headset {{ type pulse server "{ears.env["PULSE_SERVER"]}" }}')
        env = {**card.env, "ALSA_CONFIG_PATH": os.pathsep.join(["/usr/share/alsa/alsa.conf", str(asound)])}
        with Product("--json", "--no-window", *flags, env=env) as game:
            game.until("choosing_deck")
            wait_for(lambda: ears.pactl("list", "short", "sink-inputs").stdout, what="the headphones")
            wait_for(lambda: card.speaker.onset(game.line["at"]), what="the greeting")
            Friends(card, game).wait_for_quiet()
            game.type("three")
            dealt = game.until("memorising")["at"]
            began = wait_for(lambda: ears.speaker.onset(dealt), 40, "the phrase")
            private = ears.recorded(began, began + 6)
            ears.kill()
            wait_for(lambda: "whisper" in game.errors, what="the host's word on it")
            public = card.recorded(dealt, time.monotonic() + 5)
            assert "elephant" not in game.errors
            assert np.abs(card.recorded(began + 0.5, began + 6)).max() < 0.01
    whisper = Verifier(load_language("en"), model.path)
    assert "elephant" in " ".join(whisper.transcript(private).words).lower()
    pieces = (public[start : start + 160_000] for start in range(0, len(public), 80_000))
    heard = " ".join(word for piece in pieces for word in whisper.transcript(piece).words).lower()
    assert ("headphones" in heard, "elephant" in heard) == (True, False), heard
