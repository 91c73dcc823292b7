"""What only live play has: speech that takes time, a recogniser that lags, and parts that fail."""

import pytest

from tests.support.table import Slow
from voice_host.game.pieces import Outcome
from voice_host.messages.effects import Hush, Ring
from voice_host.messages.events import CaughtUp, Condition, Health, Part, PhonesChanged, Tapped, Typed, WindowChanged


def test_the_card_and_its_timer_wait_for_the_end_of_the_warning(table):
    s = Slow(table().guess().miss())
    assert not s.post(Typed("three")).secret.on_card_window
    assert not s.post(Typed("help"), after=20).secret.on_card_window
    assert Hush() not in s.effects
    assert s.finish_speaking().secret.on_card_window
    assert s.wait(9.9).state == "memorising"
    assert s.wait(0.1).state == "showing"


def test_a_hasty_ready_does_not_show_the_card_to_those_who_were_not_warned(table):
    s = Slow(table().guess().miss())
    s.post(Typed("three"))
    assert not s.post(Typed("ready")).secret.on_card_window
    assert s.finish_speaking().secret.on_card_window
    assert not s.post(Typed("ready")).secret.on_card_window
    assert not s.wait(2).sand.running
    assert s.finish_speaking().sand.running


def test_a_repeated_four_does_not_pick_phrase_four(table):
    s = Slow(table())
    s.hear("four", 0)
    s.wait(1)
    assert s.hear("four", -0.5).state == "choosing_phrase"
    s.finish_speaking(after=2)
    assert s.hear("four", -0.2).state == "choosing_phrase"
    s.wait(1)
    assert s.hear("four", -0.5).state == "memorising"


def test_an_utterance_or_a_tap_applies_only_to_its_own_state(table):
    s = Slow(table().say("four", "one"))
    step = s.scene.step
    s.wait(10)
    assert s.hear("ready", -0.5).state == "showing"
    assert s.post(Tapped("ready", None, step)).state == "showing"
    assert s.post(Tapped("ready", None, step + 1)).state == "performing"


@pytest.mark.parametrize(("began", "position"), [(-5.2, 4), (-4.8, 0)])
def test_a_guess_that_began_before_the_horn_counts_however_late_it_is_decoded(table, began, position):
    s = Slow(table().start_round())
    assert s.wait(65).state == "confirming"
    assert s.effects[0] == Ring(Outcome.NO_POINTS)
    s.hear("polar beer", began, guess=True)
    s.wait(3)
    assert s.post(CaughtUp(s.now)).positions == (position, 0)
    assert s.scene.state == "choosing_deck"


def test_a_recogniser_that_never_answers_does_not_hang_the_game(table):
    assert Slow(table().start_round()).wait(75).state == "choosing_deck"


def test_phones_spare_the_look_away_until_one_is_lost(table):
    t = table().post(WindowChanged(True))
    t.post(PhonesChanged(t.ids("Ann", "Di")))
    for command in ("four", "one", "ready"):
        assert "look away" not in t.say(command).heard
        assert not t.scene.secret.on_card_window
    assert t.scene.secret.for_judges
    assert "look away" in t.post(PhonesChanged(t.ids("Ann"))).heard
    assert t.scene.secret.on_card_window


def test_a_forbidden_word_is_noted_quietly(table):
    t = table().start_round(number="three").say("it is like other bears")
    assert (t.state, t.said, t.scene.secret.slips) == ("performing", [], ("bear",))


def test_lost_devices_pause_the_sand_until_both_are_back(table):
    t = table().start_round().wait(21)
    t.post(Health(Part.MICROPHONE, Condition.LOST, since=20))
    assert (t.state, t.seconds_left) == ("paused", 40)
    assert "cable" in t.heard
    t.post(Health(Part.SPEAKER, Condition.LOST)).wait(100)
    assert len(t.scene.notices) == 2
    assert t.post(Health(Part.MICROPHONE, Condition.WORKING)).state == "paused"
    assert t.post(Health(Part.SPEAKER, Condition.WORKING)).wait(1).seconds_left == 39
    assert t.scene.notices == ()


def test_a_pause_that_players_asked_for_outlasts_a_recovery(table):
    t = table().start_round().say("host pause").post(Health(Part.MICROPHONE, Condition.LOST))
    assert t.post(Health(Part.MICROPHONE, Condition.WORKING)).state == "paused"


def test_a_muted_microphone_pauses_the_sand_but_a_noise_gate_does_not(table):
    def sound_for(t, seconds):
        t.post(Health(Part.MICROPHONE, Condition.WORKING)).wait(seconds + 1.5)
        return t.post(Health(Part.MICROPHONE, Condition.SILENT, since=t.script.now - 1.5))

    muted = table().start_round()
    assert [sound_for(muted, 10).state for _ in range(3)] == ["paused"] * 3
    assert muted.seconds_left == 30
    gated = table().start_round()
    assert [sound_for(gated, seconds).state for seconds in (0, 1, 6, 1)] == ["performing"] * 4


@pytest.mark.parametrize(("slept", "state"), [(3, "performing"), (3600, "paused")])
def test_sleep_does_not_eat_the_round(table, slept, state):
    s = Slow(table().start_round().wait(10))
    s.host.overslept(s.now, s.now + slept, slept)
    scene = s.wait(slept)
    assert (scene.state, scene.sand.seconds_left) == (state, 50)


def test_a_guess_made_during_a_pause_does_not_count_after_the_horn(table):
    s = Slow(table().start_round().wait(59).say("host pause").wait(2).say("resume").wait(1))
    assert s.hear("polar bear", -2).turn.outcome is Outcome.NO_POINTS
