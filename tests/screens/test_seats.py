import pytest

from tests.screens.remote import Room, run, until
from tests.screens.scenes import PHRASE, TEAMS, scene
from tests.support.teams import id_of, make_team
from voice_host.game.pieces import State
from voice_host.messages.events import Joined, PhonesChanged

ANN, BOB, CY, DI = map(id_of, ("Ann", "Bob", "Cy", "Di"))


def phones(events):
    return next((set(event.players) for event in reversed(events) if isinstance(event, PhonesChanged)), set())


async def try_to_sit(remote, player):
    """A malformed message makes the server hang up, and by then it has dealt with the one before."""
    await remote.send("sit", player=id_of(player))
    await remote.send("nonsense")
    await remote.hung_up()


@pytest.fixture(autouse=True)
def a_turn_begins(screens):
    screens.show(scene(State.CHOOSING_DECK))


@run
async def test_a_phone_comes_back_to_its_seat_even_in_the_middle_of_a_round(screens, events, monkeypatch):
    monkeypatch.setattr("voice_host.screens.limits.RELOAD_SECONDS", 0.1)
    async with Room(screens.urls) as room:
        cy = await room.seat("Cy")
        await until(lambda: phones(events) == {CY})
        cy.stream.close()
        await until(lambda: phones(events) == set())
        screens.show(scene(State.PERFORMING))
        again = await room.open("join", cy.session)
        await again.sees(state="performing")
        assert again.view["card"][0]["text"] == PHRASE
        assert phones(events) == {CY}


@run
async def test_a_seat_has_one_phone_and_a_phone_one_seat(screens):
    async with Room(screens.urls) as room:
        bob, _ = await room.seat("Bob"), await room.seat("Cy")
        await try_to_sit(bob, "Di")
        for player in ("Cy", "Nobody"):
            stranger = await room.open("join")
            await try_to_sit(stranger, player)
            assert (await room.open("join", stranger.session)).view["you"] is None
        assert (await room.open("table")).view["seats"]["taken"] == [BOB, CY]


@pytest.mark.usefixtures("other_addresses")
@run
async def test_a_private_tab_is_offered_only_the_seat_that_its_phone_holds(screens):
    async with Room(screens.urls) as room:
        first = await room.seat("Bob", await room.browser("127.0.0.2"))
        private = await room.open("join", await room.browser("127.0.0.2"))
        assert private.view["seats"]["offered"] == [BOB]
        await try_to_sit(private, "Cy")
        assert (await room.open("table")).view["seats"]["taken"] == [BOB]
        await room.seat("Bob", private.session)
        await first.sees(you=None)


@run
async def test_a_seat_taken_during_a_round_is_blind_and_powerless_until_the_next_card(screens, events):
    screens.show(scene(State.PERFORMING))
    async with Room(screens.urls) as room:
        cy = await room.seat("Cy")
        await cy.tap("accept")
        await try_to_sit(cy, "Cy")
        assert PHRASE not in str(cy.messages)
        assert events == []
        cy = await room.open("join", cy.session)
        screens.show(scene(State.CHOOSING_DECK))
        screens.show(scene(State.SHOWING, serial=2))
        await cy.sees(state="showing")
        assert cy.view["card"]
        assert phones(events) == {CY}


@run
async def test_the_table_frees_a_seat_and_its_old_token_is_worth_nothing(screens, events):
    async with Room(screens.urls) as room:
        table, cheat, bob = await room.open("table"), await room.seat("Cy"), await room.seat("Bob")
        await bob.send("free", player=CY)
        await try_to_sit(bob, "Cy")
        assert (await room.open("table")).view["seats"]["taken"] == [CY, BOB]
        await table.send("free", player=CY)
        await cheat.sees(you=None)
        cy = await room.seat("Cy")
        screens.show(scene(State.PERFORMING))
        await cy.sees(state="performing")
        await cheat.sees(state="performing")
        returned = await room.open("join", cheat.session)
        assert PHRASE in str(cy.messages)
        assert PHRASE not in str(cheat.messages + returned.messages)


@run
async def test_a_player_whose_team_changes_under_a_card_sees_nothing_of_it(screens):
    async with Room(screens.urls) as room:
        bob = await room.seat("Bob")
        screens.show(scene(State.MEMORISING))
        screens.show(scene(State.SHOWING, teams=(make_team("Owls", ("Ann", "Cy")), make_team("Foxes", ("Bob", "Di")))))
        await bob.sees(state="showing")
        assert PHRASE not in str(bob.messages)


@run
async def test_a_seated_phone_cannot_come_in_again_as_a_newcomer(screens, events):
    async with Room(screens.urls) as room:
        bob, stranger = await room.seat("Bob"), await room.open("join")
        for remote, name in [(bob, "Mole"), (stranger, "OWLS"), (stranger, "Eve")]:
            await remote.send("join", player=name, team=TEAMS[1].id)
        await try_to_sit(bob, "Bob")
        await try_to_sit(stranger, "Nobody")
    assert [event for event in events if isinstance(event, Joined)] == [Joined("Eve", TEAMS[1].id)]


@run
async def test_seats_follow_the_teams_of_the_set_up(screens, events, monkeypatch):
    monkeypatch.setattr("voice_host.screens.limits.RELOAD_SECONDS", 0)
    screens.show(scene(State.SETUP, teams=(), positions=()))
    async with Room(screens.urls) as room:
        early = await room.open("join")
        await early.sees(seats={"offered": [], "may_join": True, "waiting": None, "refusal": None})
        screens.show(scene(State.SETUP))
        await early.sees(seats={"offered": [ANN, BOB, CY, DI], "may_join": True, "waiting": None, "refusal": None})
        ann, di = await room.seat("Ann"), await room.seat("Di")
        screens.show(scene(State.SETUP, teams=(make_team("Bats", ("Cy", "Eve")), TEAMS[0])))
        await di.sees(you=None)
        await until(lambda: ann.view["you"]["team"] == 1)
        assert phones(events) == {ANN}
