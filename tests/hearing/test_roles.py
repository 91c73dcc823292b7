"""What a word counts for, with its talker dictated."""

from dataclasses import replace

import pytest

from tests.support.rooms import expectation
from voice_host.hearing.frontend import Talker
from voice_host.hearing.roles import RoundOfRoles
from voice_host.hearing.targets import targets_for
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.messages.roles import Roles, VoiceRole
from voice_host.words.language import load_language

ENGLISH = load_language("en")
DEMONSTRATOR, GUESSER, JUDGE = range(3)
GUESS, WORD, TALK = Heard("black cat", 1, 2, guess=True), Heard("It is black.", 1, 2), Heard("It purrs.", 1, 2)
ACCEPT, FOUL = (Heard(command, 1, 2, intent=Intent(command)) for command in (Command.ACCEPT, Command.FOUL))


class Round:
    def __init__(self, **kind):
        roles = Roles(dict(enumerate(VoiceRole)), **kind)
        self.expected = replace(expectation(ENGLISH, phrase="black cat"), roles=roles)
        self.targets, self.roles = targets_for(ENGLISH, self.expected), RoundOfRoles(ENGLISH)

    def hears(self, heard, player, *, sure=True, certain=True, on=None):
        return self.roles.counted(heard, on, self.expected, self.targets, lambda _: Talker(player, sure, certain))


@pytest.mark.parametrize(
    ("heard", "player", "is_open", "counts"),
    [
        (GUESS, GUESSER, False, True),
        (GUESS, JUDGE, False, False),
        (WORD, JUDGE, False, False),
        (ACCEPT, JUDGE, False, True),
        (FOUL, JUDGE, False, True),
        (ACCEPT, GUESSER, False, False),
        (FOUL, GUESSER, True, False),
        (FOUL, DEMONSTRATOR, False, True),
        (replace(FOUL, doubtful=True), DEMONSTRATOR, False, False),
        (replace(FOUL, doubtful=True), JUDGE, False, True),
        (ACCEPT, DEMONSTRATOR, False, False),
        (ACCEPT, DEMONSTRATOR, True, True),
    ],
)
def test_a_role_limits_what_counts(heard, player, is_open, counts):
    assert Round(is_open=is_open).hears(heard, player) == (replace(heard, by=player) if counts else None)


@pytest.mark.parametrize(("heard", "slips"), [(GUESS, ("black", "cat")), (WORD, ("black",))])
def test_the_demonstrators_slip_is_asked_about_once_and_never_scores(heard, slips):
    table = Round()
    assert table.hears(heard, DEMONSTRATOR) == replace(FOUL, text="", doubtful=True, slips=slips, by=DEMONSTRATOR)
    assert table.hears(GUESS, DEMONSTRATOR, certain=False) is None


@pytest.mark.parametrize("heard", [GUESS, WORD, TALK, ACCEPT, FOUL])
@pytest.mark.parametrize("player", [None, DEMONSTRATOR, GUESSER, JUDGE])
def test_where_it_is_not_sure_who_spoke_the_laptop_hears_as_it_does_alone(heard, player):
    assert Round(is_silent=True).hears(heard, player, sure=False, certain=False) == heard


@pytest.mark.parametrize("player", [None, DEMONSTRATOR, JUDGE])
def test_what_only_a_phone_heard_needs_a_voice_that_may_say_it(player):
    table = Round()
    assert table.hears(GUESS, player, sure=False, certain=False, on=GUESSER) is None
    assert table.hears(GUESS, player, sure=False, certain=False) == GUESS


def test_a_word_that_two_microphones_heard_counts_once_but_a_sure_ruling_follows_a_faint_one():
    table = Round()
    assert table.hears(GUESS, GUESSER, on=GUESSER) and not table.hears(GUESS, GUESSER)
    assert table.hears(replace(FOUL, doubtful=True), JUDGE) and table.hears(FOUL, JUDGE, on=JUDGE)
    assert not table.hears(FOUL, JUDGE) and table.hears(replace(FOUL, started=3, ended=4), JUDGE)


@pytest.mark.parametrize(("is_silent", "by"), [(True, DEMONSTRATOR), (False, None)])
def test_the_demonstrators_talk_is_marked_where_it_is_forbidden(is_silent, by):
    assert Round(is_silent=is_silent).hears(TALK, DEMONSTRATOR).by == by
