from tests.support.table import OPEN, THREE
from tests.support.teams import make_team
from voice_host.host.voice.awards import awards_of


def awards(t):
    return {award.title: award.holders for award in awards_of(t.host.evening.game, t.host.evening.lines)}


def test_an_open_round_that_a_rival_took_earns_its_demonstrator_nothing(table):
    t = table(OPEN).guess().say("Foxes")
    assert awards(t) == {}
    t.start_round().wait(20).say("accept").wait(3).say("Foxes")
    assert list(awards(t).values()) == [("Cy",), ("Cy",)]


def test_among_three_every_guess_is_the_demonstrator_s_too(table):
    assert list(awards(table(teams=THREE).guess().say("Cy")).values()) == [("Ann",), ("Ann",)]


def test_a_tie_is_shared_however_many_are_in_it(table):
    t = table(teams=tuple(make_team(name, (f"{name}1", f"{name}2")) for name in "ABC"))
    for deck, seconds in [("three", 4.6), ("four", 5), ("five", 5.4)]:
        t.start_round(deck).wait(seconds).say("accept").wait(3)
    assert list(awards(t).values()) == [("A1", "B1", "C1")] * 2
