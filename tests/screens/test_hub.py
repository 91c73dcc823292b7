"""What is passed on in each direction."""

import json
import time
from dataclasses import replace

from tests.screens.remote import Room, run, until
from tests.screens.scenes import scene, secret
from voice_host.game.pieces import Mode, State, Strictness
from voice_host.messages.events import Drawn, FormTeam, SetUp, Tapped
from voice_host.messages.scene import Sand
from voice_host.screens import limits
from voice_host.screens.pad import Pad, Piece


def posted(events, kind):
    return [event for event in events if isinstance(event, kind)]


async def finish(remote):
    """The server hangs up on nonsense, and by then it has dealt with all that came before."""
    await remote.send("nonsense")
    await remote.hung_up()


async def seated(screens, room, now, *players):
    screens.show(scene(State.CHOOSING_DECK))
    remotes = [await room.open("table"), *[await room.seat(player) for player in players]]
    screens.show(now)
    for remote in remotes:
        await remote.sees(state=now.state)
    return remotes


@run
async def test_only_a_role_s_own_buttons_of_this_moment_reach_the_host(screens, events):
    now = scene(State.PERFORMING)
    async with Room(screens.urls) as room:
        table, ann, bob, cy = await seated(screens, room, now, "Ann", "Bob", "Cy")
        for remote, command in [(ann, "accept"), (bob, "accept"), (bob, "give_up"), (cy, "show_card"), (table, "yes")]:
            await remote.tap(command)
        await cy.tap("accept", 3)
        await cy.send("tap", command="accept", value=None, step=now.step - 1)
        await cy.tap("foul")
        for remote in (table, ann, bob, cy):
            await finish(remote)
    assert posted(events, Tapped) == [Tapped("foul", None, now.step)]


@run
async def test_a_slip_sends_guessers_no_message_at_all(screens):
    before = scene(State.PERFORMING, mode=Mode.DESCRIBE)
    async with Room(screens.urls) as room:
        table, bob, cy = await seated(screens, room, before, "Bob", "Cy")
        table.messages.clear()
        bob.messages.clear()
        later = {"at": before.at + 7.3, "sand": Sand(60 - 7.301, running=True)}
        slipped = replace(before, secret=secret(slips=("hangars",)), **later)
        screens.show(slipped)
        await cy.sees(slips=["hangars"])
        screens.show(replace(slipped, subtitle="Half time."))
        for remote in (table, bob):
            await remote.sees(subtitle="Half time.")
            assert [news["view"] for news in remote.messages if "view" in news] == [{"subtitle": "Half time."}]


@run
async def test_the_set_up_form_counts_from_a_shared_screen_between_turns(screens, events):
    teams = [[5, " Owls\n", [[1, "Ann\x1b"], [None, "B\ud800ob"]]], [None, "", [[3, "Cy"], [4, "Di"]]]]
    form = {"teams": teams, "strictness": "loose", "pace": 1}
    async with Room(screens.urls) as room:
        for state, door in [(State.SETUP, "join"), (State.SHOWING, "table"), (State.SETUP, "card")]:
            screens.show(scene(state))
            remote = await room.open(door)
            await remote.send("set_up", **form)
            await finish(remote)
    columns = FormTeam("Owls", ((1, "Ann"), (None, "Bob")), 5), FormTeam("", ((3, "Cy"), (4, "Di")))
    assert events == [SetUp(columns, Strictness.LOOSE, 1)]


@run
async def test_a_drawing_is_seen_live_and_handed_to_the_host(screens, events):
    async with Room(screens.urls) as room:
        table, ann, bob = await seated(screens, room, scene(State.PERFORMING, serial=7), "Ann", "Bob")
        await bob.draw(9, [9, 9])
        await finish(bob)
        for stroke, points, offset in [(1, [1, 2], 0), (1, [3, 4], 2), (2, [5, 6], 0)]:
            await ann.draw(stroke, points, offset)
        await until(lambda: len(table.pieces) == 3)
        await ann.send("erase", everything=False)
        await until(lambda: len(table.pieces) == 2)
        assert (await room.open("card")).pieces == table.pieces == [[1, 1, [1, 2]], [1, 1, [3, 4]]]

        for state in (State.CONFIRMING, State.CHOOSING_DECK, State.CONFIRMING):  # a ruling, and its undo
            screens.show(scene(state, serial=7))
            await table.sees(state=state)
        assert posted(events, Drawn) == [Drawn(7, "[[1,[1,2,3,4]]]")]
        assert table.pieces

        screens.show(scene(State.FINISHED))
        screens.show(scene(State.MEMORISING, serial=7))  # a new game may use the same serial
        await until(lambda: not table.pieces)


def test_clearing_the_pad_can_be_undone():
    pad = Pad()
    pad.undo()
    pad.add(Piece(1, 2, 0, (1, 1)))
    pad.clear()
    assert pad.as_json() == "[]"
    pad.undo()
    assert pad.as_json() == "[[2,[1,1]]]"


def test_pieces_may_come_twice_and_from_two_pens_but_never_revive_a_stroke():
    pad = Pad()
    for stroke, offset, points in [
        (7, 0, (1, 1)),
        (8, 0, (5, 5)),
        (7, 0, (1, 1, 2, 2)),
        (7, 6, (9, 9)),
        (8, 2, (6, 6)),
    ]:
        pad.add(Piece(stroke, 0, offset, points))
    assert pad.as_json() == "[[0,[1,1,2,2]],[0,[5,5,6,6]]]"
    pad.undo()
    pad.add(Piece(8, 0, 0, (5, 5, 6, 6, 7, 7)))
    assert pad.as_json() == "[[0,[1,1,2,2]]]"


def test_a_full_pad_takes_no_more_until_something_is_erased():
    pad = Pad()
    for stroke in range(limits.DRAWING_POINTS // 100 + 5):
        pad.add(Piece(stroke, 0, 0, (1, 1) * 100))
    assert sum(len(points) for _, points in json.loads(pad.as_json())) == 2 * limits.DRAWING_POINTS
    pad.undo()
    pad.add(Piece(999, 3, 0, (2, 2)))
    assert json.loads(pad.as_json())[-1] == [3, [2, 2]]


@run
async def test_the_level_goes_to_the_shared_screens_and_a_pulse_to_all(screens):
    async with Room(screens.urls) as room:
        table, bob = await seated(screens, room, scene(State.CHOOSING_DECK), "Bob")
        await until(lambda: any(news.get("level") == 0.5 for news in table.messages))
        await until(lambda: list(bob.messages[-1]) == ["now"])
        assert bob.messages[-1]["now"] <= time.monotonic() + 0.001
        assert not any("level" in news for news in bob.messages)
