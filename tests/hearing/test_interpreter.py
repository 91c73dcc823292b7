"""The decision and the bookkeeping around it, with an engine whose answers are dictated."""

from itertools import count
from pathlib import Path

import numpy as np
import pytest

from voice_host.game.pieces import Phrase, State, Strictness, Team
from voice_host.hearing.engine import Support, Transcript
from voice_host.hearing.listener import Interpreter
from voice_host.hearing.models import Model
from voice_host.hearing.segments import Stage, Stretch
from voice_host.hearing.weights import weights_for
from voice_host.words.language import load_language
from voice_host.words.understanding import expect, expectation, options

ENGLISH = load_language("en")
BORNE_OUT = {"gain": 14.0, "free": -2.0, "margin": -0.3, "prompted": -0.1}
NOT_THERE = {"gain": -4.0, "free": -0.2, "margin": -15.0}
DOUBTFUL = {"gain": 3.0, "free": -1.0, "margin": -3.0, "prompted": -3.0}


class Table:
    """`sounds_like` lists the texts that the sound bears out. Each word takes 0.3 s.

    `closely` holds the measures of a second hearing, where they differ.
    """

    def __init__(self, phrase=None, strictness=Strictness.NORMAL, state=State.PERFORMING, also=()):
        self.interpreter = Interpreter(ENGLISH, Model("whisper", "dictated", Path()), self)
        self.interpreter.expect(expectation(ENGLISH, state, phrase and Phrase(phrase, also=also), strictness), 0.0)
        self.now, self._keys = 1.0, count()
        self.closely, self.hurried, self.second_hearings = None, False, 0

    def say(self, text, sounds_like=(), *, sure=True, whole=True, at=None, echo=0.0, measures=BORNE_OUT):
        words = tuple(text.split())
        self._transcript = Transcript(words, (-0.1 if sure else -3.0,) * len(words))
        self._sounds_like, self._measures = sounds_like, measures
        started = self.now if at is None else at
        ended = started + 0.3 * len(words)
        self.now = ended + 2.0
        stretch = Stretch(next(self._keys), Stage.DONE, np.zeros(16000), started, started, ended, ended, whole, echo)
        return self.interpreter.hear(stretch, self.hurried)

    def guessed(self, *arguments, **options):
        heard = self.say(*arguments, **options)
        return bool(heard and heard.guess)

    def prepare(self, wanted, soon):
        self.soon = soon

    def transcribe(self, stretch, closely):
        if closely:
            self.second_hearings += 1
            self._measures = self.closely or self._measures
        return self._transcript

    def glance(self, texts):
        return [[6.0 if text in self._sounds_like else -3.0] * max(1, len(self._transcript.words)) for text in texts]

    def weigh(self, text, places):
        return Support(places[0], self._measures if text in self._sounds_like else NOT_THERE)

    def onsets(self):
        return tuple(0.3 * place for place in range(len(self._transcript.words)))


def test_the_sound_can_overrule_a_wrong_transcript():
    assert Table("lighthouse").guessed("Light mouse.", ["lighthouse"])
    assert not Table("lighthouse").guessed("Light mouse.")


@pytest.mark.parametrize(("closely", "guessed"), [(BORNE_OUT, True), (NOT_THERE, False)])
def test_a_doubtful_guess_is_settled_by_a_second_hearing(closely, guessed):
    table = Table("lighthouse")
    table.closely = closely
    assert table.guessed("Light mouse.", ["lighthouse"], measures=DOUBTFUL) is guessed
    assert table.second_hearings == 1


def test_a_doubtful_command_is_settled_by_a_second_hearing():
    table = Table("cat")
    table.closely = BORNE_OUT
    assert table.say("Absent.", ["accept"], measures=DOUBTFUL).text == "accept"
    assert table.second_hearings == 1


def test_a_long_command_survives_a_misheard_first_sound():
    table = Table(state=State.CHOOSING_DECK)
    table.glance = lambda texts: [[-9.0]] * len(texts)
    assert table.say("Depeat.", ["repeat"]).text == "repeat"


@pytest.mark.parametrize(("after_a_pause", "second_hearings"), [(True, 1), (False, 0)])
def test_one_word_written_for_a_sentence_is_heard_again_unless_talk_is_running(after_a_pause, second_hearings):
    table = Table("lighthouse")
    table.say("Banana.", whole=after_a_pause)
    table.interpreter.hear(Stretch(9, Stage.DONE, np.zeros(16000), 5.0, 5.0, 7.5, 7.5, whole=True))
    assert table.second_hearings == second_hearings


def test_no_time_is_spent_on_a_second_hearing_of_a_clear_case_or_running_talk_or_in_a_hurry():
    table = Table("lighthouse")
    table.closely = BORNE_OUT
    assert table.guessed("Light mouse.", ["lighthouse"])
    assert not table.guessed("Banana.")
    assert not table.guessed("Light mouse.", ["lighthouse"], measures=DOUBTFUL, whole=False)
    table.hurried = True
    assert not table.guessed("Light mouse.", ["lighthouse"], measures=DOUBTFUL)
    assert table.second_hearings == 0


def test_a_match_that_the_engine_doubts_needs_the_sound_and_is_otherwise_kept_from_the_host():
    assert Table("lighthouse").guessed("Lighthouse.")
    assert Table("lighthouse").guessed("Lighthouse.", ["lighthouse"], sure=False)
    assert Table("lighthouse").say("Lighthouse.", sure=False) is None
    assert Table("lighthouse").say("Foul.", sure=False) is None


def test_what_whisper_invents_counts_only_if_the_sound_bears_it_out():
    assert Table("thank you").say("Thank you. Thank you.") is None
    assert Table("thank you").guessed("Thank you.", ["thank you"])


def test_other_talk_is_passed_on():
    assert Table("lighthouse").say("It has a light on top").text == "It has a light on top"


@pytest.mark.parametrize(("phrase", "said"), [("cat", "Category."), ("cat", "Bobcats."), ("pillar", "Caterpillar.")])
def test_a_part_of_a_longer_word_is_no_guess_however_like_it_sounds(phrase, said):
    assert not Table(phrase).guessed(said, [phrase])


def test_one_word_of_two_is_no_guess_for_all_its_gain():
    half = BORNE_OUT | {"gain": 18.0, "margin": -11.0, "prompted": -6.0}
    assert not Table("brown sugar").guessed("Sugar.", ["brown sugar"], measures=half)


@pytest.mark.parametrize("said", ["Black cats.", "Cat black.", "Blag cats."])
def test_exact_strictness_holds_for_the_sound_too(said):
    sounds_like = ["black cat", "cat black", "black cats"]
    assert Table("black cat").guessed(said, sounds_like)
    assert not Table("black cat", Strictness.EXACT).guessed(said, sounds_like)


def test_a_long_phrase_counts_when_its_transcript_is_one_sound_off():
    assert Table("wading through mud").guessed("Waiting through mud.", ["wading through mud"], measures=NOT_THERE)
    assert not Table("wading through mud").guessed("Wading through blood.", ["wading through mud"], measures=NOT_THERE)


def test_alternatives_count_only_when_loose():
    assert Table("sofa", Strictness.LOOSE, also=("settee",)).guessed("Setty.", ["settee"])
    assert not Table("sofa", also=("settee",)).guessed("Setty.", ["settee"])


def test_a_command_heard_by_its_sound_arrives_in_its_usual_words():
    assert Table("cat").say("Axept.", ["accept"]).text == "accept"
    assert Table("cat").say("Hoast paus", ["host, pause"]).text == "host, pause"
    assert Table("cat").say("Paus.", ["pause"]).text == "Paus."


@pytest.mark.parametrize("said", ["I can't accept that.", "Foul weather.", "Foul. Weather."])
def test_table_talk_is_no_command(said):
    assert Table("cat").say(said, ["accept", "foul"]).text == said


@pytest.mark.parametrize(("said", "meant"), [("No foul.", "foul"), ("Don't give up.", "we give up")])
def test_a_denial_is_no_command(said, meant):
    assert Table("cat").say(said, [meant]).text == said


def test_an_awaited_answer_may_be_fainter_than_a_command_among_guesses():
    faintly = {"sounds_like": ["foul"], "measures": {"gain": 2.0, "free": -1.0, "margin": -5.0, "prompted": -2.0}}
    assert Table(state=State.CONFIRMING).say("Owl.", **faintly).text == "foul"
    assert Table("cat").say("Owl.", **faintly).text == "Owl."


def test_an_everyday_variant_survives_a_misheard_word():
    assert Table(state=State.CHOOSING_DECK).say("Tech three. Tech", ["deck three"]).text == "three"


def test_a_piece_of_running_talk_is_a_command_only_after_host():
    assert Table("cat").say("Foul.", ["foul"], whole=False) is None
    assert Table("cat").say("and so host pause it", whole=False).text == "host, pause"


def test_a_command_may_follow_host_after_a_breath():
    table = Table("cat")
    table.say("Host.", at=1.0)
    assert table.say("Pause.", at=2.0).text.startswith("host, ")
    assert not table.say("Pause.", at=9.0).text.startswith("host")


def test_players_names_are_heard_when_a_round_is_claimed():
    table, teams = Table(), [Team("Owls", ("Siobhan", "Bob")), Team("Foxes", ("Cy", "Di"))]
    table.interpreter.expect(expect(options(ENGLISH, State.CLAIMING, teams=teams)), 0.5)
    assert table.say("Shivorn.", ["Siobhan"]).text == "Owls"


def test_overlapping_windows_act_once():
    table = Table("cat")
    assert table.say("well then host louder", whole=False, at=1.0)
    assert table.say("host louder I said", whole=False, at=1.6) is None
    assert table.say("host louder", at=5.0)


def test_an_utterance_is_judged_by_the_expectation_it_was_spoken_under():
    table = Table("cat")
    table.interpreter.expect(expectation(ENGLISH, State.PERFORMING, Phrase("dog"), serial=1), 10.0)
    assert table.guessed("Cat.", at=9.0)
    assert not table.guessed("Cat.", at=10.5)
    assert table.guessed("Dog.", at=12.0)


@pytest.mark.parametrize(("horn", "counts"), [(2.0, True), (1.7, False)])
def test_in_running_talk_a_guess_must_itself_begin_before_the_horn(horn, counts):
    table = Table("lighthouse")
    table.interpreter.expect(expectation(ENGLISH, State.CONFIRMING), horn)
    heard = table.say("is it a lighthouse", at=1.0)
    assert (heard.started == pytest.approx(1.9)) if counts else heard is None


def faint():
    """Measures that fall just short for want of gain."""
    weights, seen = weights_for("whisper"), {"likeness": 0.88, "long_likeness": 2.6, "lopsided": 0.0}
    tried = (BORNE_OUT | {"gain": gain / 4, "prompted": -3.0} for gain in range(40, -20, -1))
    return next(measures for measures in tried if weights.score(measures | seen) < -0.2)


def test_two_weak_hits_add_up_within_one_round():
    table, weak = Table("lighthouse"), {"sounds_like": ["lighthouse"], "measures": faint()}
    assert not table.guessed("Light mouse.", **weak)
    assert table.guessed("Light mouse.", **weak)
    table.interpreter.expect(expectation(ENGLISH, State.PERFORMING, Phrase("lighthouse"), serial=1), table.now)
    assert not table.guessed("Light mouse.", **weak)


def test_the_host_does_not_obey_itself_but_a_player_may_say_the_same():
    table = Table(state=State.CHOOSING_DECK)
    table.interpreter.host_speaks("You can win with deck four!", 1.0, 3.0)
    assert table.say("Deck four.", at=2.3, echo=18.0) is None
    assert table.say("You can win with deck four", at=1.0) is None
    assert table.say("Four.", at=2.5, echo=4.0).text == "four"
    assert table.say("Five.", at=2.0, echo=18.0).text == "five"
    assert table.say("Deck four.", at=6.0, echo=18.0).text == "four"


def test_a_card_is_prepared_while_it_is_memorised():
    table = Table()
    table.interpreter.expect(expect(options(ENGLISH, State.MEMORISING), upcoming=Phrase("lighthouse")), 0.5)
    table.interpreter.prepare()
    assert table.soon[0] == "lighthouse"
    assert not table.guessed("Lighthouse.")
