"""The host acts on all of an utterance or asks, and finds the right person. All wordings here are model-written."""

import pytest

from tests.support.table import OPEN, PHRASES, board
from tests.support.teams import make_team
from voice_host.game.pieces import Mode, Phrase
from voice_host.messages.effects import Hush, Say
from voice_host.messages.events import Typed

SIX = {
    "en": {"Owls": ["Ann", "Bob", "Kate"], "Foxes": ["Cy", "Di", "Max"]},
    "pl": {"Sowy": ["Ola", "Paweł", "Iga"], "Lisy": ["Ewa", "Jan", "Marek"]},
}
NAMESAKES = {"Owls": ["Sam Hill", "Ann", "Bob"], "Foxes": ["Sam Ward", "Cy", "Di"]}


@pytest.fixture
def seated(table):
    def seat(lang="en", teams=None, phrases=PHRASES, **options):
        rows = (teams or SIX[lang]).items()
        return table(phrases, tuple(make_team(name, tuple(players)) for name, players in rows), lang=lang, **options)

    return seat


def everybody(t):
    return {name for team in t.teams.values() for name in team}


def game_of(t):
    return t.state, t.teams, t.positions, t.demonstrator, t.game.coming.agreement


# The set-up


@pytest.mark.parametrize(
    ("lang", "said", "names"),
    [
        ("en", "Granny, Uncle Ted, mum and little Rosie", "Granny, Uncle Ted, Mum, Little Rosie"),
        ("en", "it's me, my husband Raj and our two girls, Mia and Zoe / Nina", "Nina, Raj, Mia, Zoe"),
        ("en", "Ed senior, Ed junior, Flo and Kim", "Ed Senior, Ed Junior, Flo, Kim"),
        ("en", "Jo, Max, Jo and Lee / call her Joanna", "Jo, Max, Joanna, Lee"),
        ("en", "Jo, Max, Jo and Lee / /wait 30", "Jo, Max, Jo 2, Lee"),
        ("en", "Jo, Max, Ben, sorry, not Ben, Ken, and Lee", "Jo, Max, Ken, Lee"),
        ("en", "Jo on the floor, Max by the window and then Lee with Kim / yes", "Jo, Max, Lee, Kim"),
        ("en", "I'm Jo / Pinot please / Siri, louder music / Max here", "Jo, Max"),
        ("pl", "dziadek Rysiek, mama, Hania i ja / Franek", "Dziadek Rysiek, Mama, Hania, Franek"),
        ("en", "Jo, Max, Ted, actually Ted isn't playing, Lee and Kim", "Jo, Max, Lee, Kim"),
        ("en", "hold on, I need a chair / Jo, Max, Lee and Kim", "Jo, Max, Lee, Kim"),
        ("pl", "Ola, Jan, Witek, nie, Witek tylko patrzy, Iga i Ewa", "Ola, Jan, Iga, Ewa"),
        ("en", "Jo, Max, Lee and, hold on, Kim / yes", "Jo, Max, Lee, Kim"),
        ("en", "I'm Jo, and my wife is Kim", "Jo, Kim"),
        ("en", "from the left, Jo, then Max, next Lee, and Kim in the corner", "Jo, Max, Lee, Kim"),
        ("en", "two Kates, a Max and Lee / Katie", "Kate, Katie, Max, Lee"),
        ("en", "Jo, Max, Lee and Kim / Lee is actually Leo", "Jo, Max, Leo, Kim"),
        ("pl", "dwóch Janków, Iga i Ewa / Jasiek", "Janek, Jasiek, Iga, Ewa"),
        ("en", "Merlot, Rioja and Prosecco / no / Jo, Max and Lee", "Jo, Max, Lee"),
        ("pl", "Ola, Jan, Iga i Ewa / zaraz, jeszcze Kuba", "Ola, Jan, Iga, Ewa, Kuba"),
        ("pl", "jestem Ola, to mój brat Jan, a to Iga i Ewa", "Ola, Jan, Iga, Ewa"),
        ("en", "Mum, Dad and two kids, Mia and Zoe", "Mum, Dad, Mia, Zoe"),
        ("en", "Jo, Max, Lee and Kim / no, Maxine / sorry, it's Flo, not Jo", "Flo, Maxine, Lee, Kim"),
        ("pl", "babcia, dziadek i wnuki: Jaś i Ola", "Babcia, Dziadek, Jaś, Ola"),
        ("pl", "Ola z Pawłem, Ewa z Markiem", "Ola, Paweł, Ewa, Marek"),
        ("pl", "Ola starsza, Ola młodsza, Jan i Iga", "Ola Starsza, Ola Młodsza, Jan, Iga"),
        ("pl", "Ola, Jan, nie, nie Jan, Janusz, Iga i Ewa", "Ola, Janusz, Iga, Ewa"),
        ("pl", "Ola, Jan, Iga i Ewa / zapomnieliśmy o Kubie", "Ola, Jan, Iga, Ewa, Kuba"),
    ],
)
def test_nobody_is_lost_or_invented(table, lang, said, names):
    assert everybody(table(teams=(), lang=lang).say(*said.split(" / "))) == set(names.split(", "))


@pytest.mark.parametrize(
    ("lang", "said", "sides"),
    [
        ("en", "Jo and Max versus Lee and Kim", "Jo Max, Kim Lee"),
        ("en", "Jo, Max, Lee and Kim / put Jo with Max", "Jo Max, Kim Lee"),
        ("en", "Jo, Max, Lee and Kim / I want to be with Kim / Jo", "Jo Kim, Lee Max"),
        ("en", "Jo, Max, Lee and Kim / keep Jo and Lee apart", "Jo Kim, Lee Max"),
        ("pl", "Ola z Janem, a Ewa z Markiem", "Ewa Marek, Jan Ola"),
        ("en", "Jo and Max are the Bees, Lee and Kim are the Wasps", "Jo Max, Kim Lee"),
        ("pl", "Ola i Jan przeciwko Ewie i Markowi", "Ewa Marek, Jan Ola"),
    ],
)
def test_the_table_picks_its_own_teams(table, lang, said, sides):
    teams = table(teams=(), lang=lang).say(*said.split(" / ")).teams.values()
    assert sorted(" ".join(sorted(team)) for team in teams) == sides.split(", ")


def test_a_shuffle_gives_other_teams_of_the_same_people(table):
    t = table(teams=()).say("Jo, Max, Lee and Kim")
    before = {frozenset(team) for team in t.teams.values()}
    assert {frozenset(team) for team in t.say("mix us up").teams.values()} != before
    assert everybody(t) == {"Jo", "Max", "Lee", "Kim"}


@pytest.mark.parametrize(
    ("said", "players"), [("two couples and grandpa", 5), ("seven, no, eight, Lee is playing too", 8)]
)
def test_a_head_count_adds_up(table, said, players):
    assert len(everybody(table(teams=()).say(said))) == players


def test_asking_what_an_answer_means_does_not_give_it(table):
    t = table(teams=(), lang="pl").say("cztery osoby", "a co to znaczy na luzie?")
    assert (t.game.agreement.strictness, "synonimy" in t.heard) == ("normal", True)


def test_a_split_may_come_with_the_count_and_one_that_cannot_be_had_is_refused(table):
    t = table(teams=()).say("six of us, three teams")
    assert "at least two players" in t.say("four teams").heard
    assert len(t.teams) == 3


def test_loose_answers_and_a_length_end_the_set_up(table):
    t = table(teams=()).say("four of us", "fairly relaxed, it has been a hard week", "forty minutes tops")
    t.say("no, my sister explained them")
    assert (t.state, t.game.agreement.strictness, t.game.agreement.minutes) == ("choosing_deck", "loose", 40)


@pytest.mark.parametrize(
    ("said", "reply"),
    [("how does it work?", "Teams race"), ("men versus women", "who plays with whom"), ("thirty of us", "16")],
)
def test_the_set_up_answers(table, said, reply):
    assert reply in table(teams=()).say(said).heard


# Whole sentences


@pytest.mark.parametrize(
    ("lang", "said", "meant"),
    [
        ("en", "host, Kate's gone home, sorry, Max", "host, Max has left"),
        ("en", "host, Kate has left / I meant Max", "host, Max has left"),
        ("en", "host, put the Foxes on six not seven", "host, put the Foxes on six"),
        ("en", "host, give the Owls two fields, no, the Foxes", "host, put the Foxes on two"),
        ("en", "host, Cy has left, and Lee is taking his place", "host, Lee replaces Cy"),
        ("en", "host, Ann is in the kitchen, Kate will go", "host, Kate goes instead"),
        ("en", "host, add Lee to the Foxes and be strict", "host, add Lee to the Foxes / host, be strict"),
        ("en", "host, take twenty seconds off each round", "host, make it forty seconds"),
        ("en", "host, move us forward three / Foxes", "host, put the Foxes on three"),
        ("en", "host, Katie has left / yes", "host, Kate has left"),
        ("en", "host, Max has left / host, Max is back", "host, score"),
        ("en", "host, Kate has left / host, not Kate, Max", "host, Max has left"),
        ("en", "host, we have an hour, so make it a long game", "host, we have 60 minutes / host, long game"),
        ("en", "host, Kate is falling asleep on the sofa, take her out", "host, Kate has left"),
        ("en", "host, Lee is at the door, pop him on the Foxes", "host, add Lee to the Foxes"),
        ("en", "host, Bob has left, he's driving Ann's car back at six", "host, Bob has left"),
        ("en", "host, we have 90 minutes / host, make it 45 seconds", "host, 45 seconds / host, we have 90 minutes"),
        ("en", "host, 45 seconds / host, no, two minutes", "host, 120 seconds"),
        ("en", "host, put the Owls on two / host, sorry, 45 seconds", "host, put the Owls on two / host, 45 seconds"),
        ("pl", "gospodarzu, Iga źle się czuje, skreśl ją", "gospodarzu, Iga wychodzi"),
        ("en", "host, the Foxes are misplaced, they should be on six", "host, put the Foxes on six"),
        ("pl", "gospodarzu, Iga ma migrenę, musi wyjść", "gospodarzu, Iga wychodzi"),
        ("en", "host Kate is yawning so take her out", "host, Kate has left"),
        ("en", "host, take two off, I mean give the Foxes two fields", "host, put the Foxes on two"),
        ("en", "host, Kate has gone, and so has Max", "host, remove Kate and Max"),
        ("en", "host, Kate is ill, so is Oscar", "host, score"),
        ("en", "host, Lee will play for Di", "host, Lee replaces Di"),
        ("en", "I'll take three, no, five biscuits", "host, score"),
        ("en", "host, call the Owls Hot Dogs from now on please", "host, rename the Owls to Hot Dogs"),
        ("en", "host, double the timer", "host, 120 seconds"),
        ("en", "host, a second Kate has come, she is going to the Foxes", "host, score"),
        ("en", "four points for the Foxes", "host, score"),
        ("pl", "gospodarzu, Iga wyszła / gospodarzu, nie Iga, tylko Ewa", "gospodarzu, Ewa wychodzi"),
        ("pl", "gospodarzu, usuń Pawła, to znaczy Marka", "gospodarzu, Marek wychodzi"),
        ("pl", "gospodarzu, Jan wyszedł, a za niego gra Kuba", "gospodarzu, Kuba zastępuje Jana"),
        (
            "pl",
            "gospodarzu, daj Sowom dwa pola, a Lisom trzy",
            "gospodarzu, Sowy na pole 2 / gospodarzu, Lisy na pole 3",
        ),
    ],
)
def test_it_comes_to_the_same_as_the_plain_command(seated, lang, said, meant):
    assert game_of(seated(lang).say(*said.split(" / "))) == game_of(seated(lang).say(*meant.split(" / ")))


@pytest.mark.parametrize(
    ("lang", "said", "minutes"),
    [
        ("en", "host, we have an hour and a quarter", 75),
        ("en", "host, another half an hour", 50),
        ("en", "host, knock five minutes off the game", 15),
        ("en", "host, make it fifty minutes", 50),
        ("pl", "gospodarzu, mamy dwie i pół godziny", 150),
        ("pl", "gospodarzu, mamy dwie godziny i trzy kwadranse", 165),
        ("pl", "gospodarzu, jeszcze kwadrans", 35),
    ],
)
def test_a_duration_may_be_compound_or_relative(seated, lang, said, minutes):
    t = seated(lang).say({"en": "host, we have 20 minutes", "pl": "gospodarzu, mamy 20 minut"}[lang])
    assert t.say(*said.split(" / ")).game.seconds_left == 60 * minutes
    assert str(minutes) in t.heard


@pytest.mark.parametrize(
    ("lang", "said", "reply"),
    [
        ("en", "host, add lemonade", "Did you mean: Lemonade joining the game?"),
        ("en", "host, Bob is leaving in five minutes", "Did you mean: Bob leaving the game?"),
        ("en", "host, remove Bob, and Lee wants a word", "Did you mean: Bob leaving the game?"),
        ("en", "host, remove Bob, no wait", "All right."),
        ("en", "host, remove Oscar", "I have no player called Oscar."),
        ("en", "host, ten minutes", "Did you mean"),
        ("en", "host who sang that song", "You can say"),
        ("en", "host, what are we doing, miming?", "When you mime"),
        ("en", "host, take her out", "Who do you mean?"),
        ("en", "host, give the Owls two imaginary fields", "Did you mean"),
        ("en", "host, roughly whereabouts do our pawns stand?", "Owls at the start"),
        ("pl", "gospodarzu, a w pantomimie wolno gwizdać?", "dźwięków"),
        ("en", "host, adjust the timer", "The rounds, or the game?"),
        ("en", "host, skip Kate", "It isn't Kate's turn"),
        ("en", "host, we have to stop at nine", "time of day"),
        ("en", "host, what's for dinner", "You can say"),
        ("pl", "gospodarzu, dodaj herbatę", "Herbata od teraz w grze?"),
        ("pl", "gospodarzu, usuń Witka", "Witek"),
    ],
)
def test_what_is_unclear_changes_nothing_and_gets_a_reply(seated, lang, said, reply):
    t = seated(lang)
    before = game_of(t)
    assert reply in t.say(said).heard
    assert game_of(t) == game_of(t.wait(20)) == before


def test_one_undo_takes_back_one_breath(seated):
    t = seated()
    before = game_of(t)
    assert t.say("host, add Lee and move the Foxes forward two").positions["Foxes"] == 2
    assert game_of(t.say("undo")) == before


@pytest.mark.parametrize(
    ("said", "replies"),
    [
        ("host, whose turn is it and how long is a round", ("Ann's turn", "60 seconds")),
        ("host, swap Ann and Bob and add Lee", ("same team", "Lee joins")),
    ],
)
def test_no_reply_is_broken_off_by_the_next(seated, said, replies):
    host = seated().host
    host.handle(Typed(said), 0.0)
    effects = host.take_effects()
    start = max((place for place, each in enumerate(effects) if isinstance(each, Hush)), default=0)
    heard = " ".join(each.text for each in effects[start:] if isinstance(each, Say))
    assert all(reply in heard for reply in replies)


# The right person


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        ("host, Sam has left", ""),
        ("host, Sam has left / Ward", "Sam Ward"),
        ("host, Sam has left / the one in the Owls", "Sam Hill"),
        ("host, Sam has left / the second one", "Sam Ward"),
        ("host, Sam has left / both of them", "Sam Hill, Sam Ward"),
        ("host, Sam has left / neither", ""),
        ("host, Sam W has left", "Sam Ward"),
        ("host, the Owls' Sam has left", "Sam Hill"),
        ("host, remove Sam of the Foxes", "Sam Ward"),
    ],
)
def test_namesakes_are_told_apart(seated, said, gone):
    t = seated(teams=NAMESAKES)
    assert ", ".join(sorted(everybody(t) - everybody(t.say(*said.split(" / "))))) == gone


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        ("wypisz Karola", "Karol"),
        ("wypisz Daniela", "Daniel"),
        ("wypisz Danielę", "Daniela"),
        ("Daniela wyszła", "Daniela"),
    ],
)
def test_a_polish_case_tells_a_man_from_a_woman(seated, said, gone):
    t = seated("pl", {"Sowy": ["Daniel", "Iga", "Karol"], "Lisy": ["Daniela", "Jan", "Ewa"]})
    assert everybody(t) - everybody(t.say(f"gospodarzu, {said}")) == {gone}


@pytest.mark.parametrize("name", ["Uncle Max", "Max", "Mary Jane"])
def test_a_name_that_holds_another_is_one_person(seated, name):
    t = seated(teams={"Owls": ["Max", "Mary", "Jane", "Ann"], "Foxes": ["Uncle Max", "Mary Jane", "Di"]})
    assert everybody(t) - everybody(t.say(f"host, {name} has left")) == {name}


def test_her_is_never_taken_for_the_man_of_that_name(seated):
    t = seated("pl", {"Sowy": ["Daniel", "Iga", "Karol"], "Lisy": ["Daniela", "Jan", "Ewa"]})
    assert "Daniel" in everybody(t.say("gospodarzu, Daniela źle się czuje, wypisz ją"))


# Rulings


@pytest.mark.parametrize(
    ("said", "state", "field"),
    [
        ("foul / come on, that wasn't a foul", "performing", 0),
        ("foul / okay, I did", "choosing_deck", 0),
        ("foul / that was clean", "performing", 0),
        ("foul / host, they are right", "choosing_deck", 0),
        ("foul / wrong, winking is permitted / /wait 4", "confirming", 0),
        ("foul / host, correct", "choosing_deck", 0),
        ("/wait 60 / host, that is right", "choosing_deck", 0),
        ("/wait 63 / host, that has to count", "choosing_deck", 3),
        ("you find a lighthouse on, whoops / /wait 3", "choosing_deck", 0),
        ("I can't say lighthouse / /wait 3", "choosing_deck", 0),
        ("lighthouse / Ann said it", "choosing_deck", 0),
        ("lighthouse / no Ann said it herself", "choosing_deck", 0),
        ("lighthouse / Bob said it", "choosing_deck", 3),
        ("/wait 60 / Ann said it", "choosing_deck", 0),
        ("we give up, wait, no", "performing", 0),
        ("can we pause the game", "paused", 0),
    ],
)
def test_a_ruling_as_people_make_it(seated, said, state, field):
    t = seated(phrases=[Phrase("lighthouse")], board=board(mode=Mode.DESCRIBE)).start_round("three", "three")
    assert (t.card["mode"], t.demonstrator) == ("describe", "Ann")
    assert (t.say(*said.split(" / ")).state, t.positions["Owls"]) == (state, field)


def test_an_accept_that_names_the_guesser_claims_an_open_round(seated):
    t = seated(phrases=OPEN[:1]).start_round("three").say("host, Max guessed it")
    assert t.wait(3).positions == {"Owls": 0, "Foxes": 4}


def test_a_claim_may_come_early_but_never_for_the_demonstrator(seated):
    t = seated(phrases=OPEN[:1]).start_round("three").say("lighthouse")
    assert "own phrase" in t.say("Ann got it").heard
    assert t.say("Di had it first").positions == {"Owls": 0, "Foxes": 4}


@pytest.mark.parametrize(("said", "replies"), [("hold on, I'm still reading", True), ("I'm not ready", False)])
def test_somebody_who_is_still_reading_gets_time(seated, said, replies):
    t = seated().say("three", "one", said)
    assert bool(t.said) == replies
    assert (t.wait(20).state, t.say("ready").state) == ("memorising", "showing")
