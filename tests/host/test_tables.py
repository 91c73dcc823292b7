"""The ways in which a table can play: by voice and by form, and through undo, a restart and later games."""

import json
from dataclasses import replace

import pytest

from tests.support.table import THREE, board
from tests.support.teams import make_team
from voice_host.game.needs import needs_by_name
from voice_host.game.pieces import Mode, Need, Phrase, Strictness
from voice_host.messages.events import (
    CardShown,
    CardWritten,
    FormChoices,
    FormTeam,
    HeadphonesChanged,
    PhonesChanged,
    SetUp,
    Tapped,
)
from voice_host.screens.view import CARD_WINDOW, TABLE, view
from voice_host.storage.export import game_record

CARDS = [
    Phrase(f"{theme[:3]}{'kid' * child}{letter}{' thing' * words}", theme=theme, child=child)
    for theme in ("animals", "food", "films")
    for child in (False, True)
    for words in range(3)
    for letter in "abcdefg"
]
PLAIN = FormChoices()
# What is said in English and in Polish, what is said back in English, and what it comes to.
CHOICES = [
    ("we have our own cards", "mamy własne karty", "from your box", FormChoices(box=True)),
    (
        "no drawing, we have no paper",
        "bez rysowania, nie mamy papieru",
        "only describing and miming",
        FormChoices(modes=(Mode.DESCRIBE, Mode.MIME)),
    ),
    (
        "only animals and food",
        "tylko zwierzęta i jedzenie",
        "All themes but films",
        FormChoices(themes=("animals", "food")),
    ),
    ("Ann is seven", "Ann ma siedem lat", "Ann gets children's", FormChoices(needs=(("Ann", Need.CHILD),))),
    ("we're all children", "grają same dzieci", "Everybody gets", FormChoices(needs=(("everybody", Need.CHILD),))),
    (
        "Ann just wants to guess",
        "Ann chce tylko zgadywać",
        "only guesses",
        FormChoices(needs=(("Ann", Need.GUESS_ONLY),)),
    ),
    ("Ann is blind", "Ann jest niewidoma", "in private", FormChoices(needs=(("Ann", Need.CANNOT_SEE),))),
    ("Ann is dyslexic", "Ann nie umie czytać", "in private", FormChoices(needs=(("Ann", Need.CANNOT_READ),))),
]
each_choice = pytest.mark.parametrize(("en", "pl", "reply", "chosen"), CHOICES, ids=[row[0] for row in CHOICES])
ROWS = ("Owls: Ann Bob", "Foxes: Cy Di")


def choices(t):
    game = t.game.coming
    return FormChoices(game.agreement.box, game.agreement.modes, game.agreement.themes, needs_by_name(game))


def rounds(t, count, deck="four"):
    """Each round's Demonstrator and card. None is guessed."""
    played = []
    for _ in range(count):
        played.append((t.start_round(deck).demonstrator, t.card))
        t.say("give up").wait(9)
    return played


def under_way(table, *arguments, **options):
    return table(*arguments, **options).say("host, put the Owls on five", "host, put the Foxes on nine")


@each_choice
def test_a_choice_in_the_set_up_is_said_back_can_be_undone_and_lasts(table, en, pl, reply, chosen):
    t = table(CARDS, (), board=board(2)).say("Ann, Cy, Bob and Di")
    assert reply in t.say(en).heard
    assert t.said[-1].startswith("How strict"), "the question stays, and none is added"
    assert choices(t.say("undo")) == PLAIN
    assert (t.say(en, "normal", "normal", "no").state, choices(t)) == ("choosing_deck", chosen)
    t.kill()
    t = table(resume=True)
    assert (reply in t.heard, choices(t)) == (True, chosen)
    assert t.start_round().say("accept").wait(3).state == "finished"
    assert (t.say("play again").state, choices(t)) == ("choosing_deck", chosen)
    t.journal.close()
    t = table(CARDS, ()).say("same as last time")
    assert (reply in t.heard, choices(t)) == (True, chosen)


@each_choice
def test_a_choice_between_turns_in_polish_can_be_undone_after_a_restart(table, en, pl, reply, chosen):
    t = table(CARDS, lang="pl").say("4", "1", "gotowe", "gotowe", "faul").wait(9)
    assert (t.say(pl).said, choices(t)) == ([], PLAIN), "in a game under way it is table talk"
    assert choices(t.say(f"gospodarzu, {pl}")) == chosen
    assert len(game_record(t.journal.last())["changes"]) == 1
    t.kill()
    t = table(resume=True, lang="pl").say("cofnij")
    assert (choices(t), len(t.game.rulings)) == (PLAIN, 1)


@each_choice
def test_a_choice_by_form(table, en, pl, reply, chosen):
    t = table(CARDS, ()).fill_in("Owls: +Ann +Bob", "Foxes: +Cy +Di", choices=chosen)
    assert (t.state, reply in t.heard, choices(t)) == ("choosing_deck", True, chosen)
    assert choices(t.fill_in(*ROWS, hourglass=30)) == chosen, "a form without them leaves them"
    assert choices(t.fill_in(*ROWS, choices=PLAIN)) == PLAIN
    assert (choices(t.say("undo")), reply in t.heard) == (chosen, True)


@pytest.mark.parametrize(
    ("said", "chosen"),
    [
        ("no drawing, no miming", FormChoices(modes=(Mode.DESCRIBE,))),
        ("no drawing, I mean miming", FormChoices(modes=(Mode.DRAW, Mode.DESCRIBE))),
        ("nothing about films, I mean food", FormChoices(themes=("animals", "films"))),
        ("no drawing, no films", FormChoices(modes=(Mode.DESCRIBE, Mode.MIME), themes=("animals", "food"))),
        ("Ann is seven and Di only guesses", FormChoices(needs=(("Ann", Need.CHILD), ("Di", Need.GUESS_ONLY)))),
        ("Ann can't read yet", FormChoices(needs=(("Ann", Need.CHILD), ("Ann", Need.CANNOT_READ)))),
        ("Ann is five", FormChoices(needs=(("Ann", Need.CHILD), ("Ann", Need.CANNOT_READ)))),
    ],
)
def test_a_whole_sentence_counts_and_one_undo_takes_it_back(table, said, chosen):
    t = table(CARDS)
    assert choices(t.say(f"host, {said}")) == chosen
    assert choices(t.say("undo")) == PLAIN


def test_with_words_left_over_the_host_asks_and_names_what_it_would_do(table):
    t = table(CARDS)
    for said, asked in [("no miming for Di", "leave out miming"), ("only food for Di", "only food")]:
        assert (t.say(f"host, {said}").said, choices(t)) == ([f"Did you mean: {asked}?"], PLAIN)
    assert choices(t.say("yes")).themes == ("food",)


@pytest.mark.parametrize(
    ("lang", "before", "said", "chosen"),
    [
        ("en", "", "the lot of us are utterly useless at sketching", FormChoices(modes=(Mode.DESCRIBE, Mode.MIME))),
        (
            "en",
            "",
            "spare us anything to do with cinema, honestly Dad dozes off",
            FormChoices(themes=("animals", "food")),
        ),
        ("en", "", "Di has a dodgy knee, poor thing", FormChoices(needs=(("Di", Need.GUESS_ONLY),))),
        ("en", "Di only guesses", "Di reckons that knee has mended", PLAIN),
        ("en", "we have our own cards", "the dog has chewed up the box", PLAIN),
        ("pl", "", "wzrok Boba zostawia sporo do życzenia", FormChoices(needs=(("Bob", Need.CANNOT_SEE),))),
    ],
)
def test_key_words_alone_are_asked_about_the_way_that_would_change_something(table, lang, before, said, chosen):
    t = table(CARDS, lang=lang).say(before)
    was, language = choices(t), t.host.evening.language
    assert (t.say(f"{language.host_word}, {said}").heard[-1], choices(t)) == ("?", was)
    assert choices(t.say(language.commands["yes"][0])) == chosen


def test_a_key_word_in_passing_is_no_choice(table):
    for said in ("it's actually the Foxes' go, not ours", "don't mind Tom, he went home"):
        assert not any(word in table(CARDS).say(f"host, {said}").heard for word in ("forget", "home"))


def test_a_need_goes_to_the_player_whose_name_was_misheard(table):
    t = table(CARDS, ()).say("Sarah, Peter, Grandmar, Lily and Jack", "Grandma just wants to guess")
    assert choices(t).needs == (("Grandmar", Need.GUESS_ONLY),)
    assert "no player called Grandma" in table(CARDS, ()).say("Ann, Bob, Cy and Grandpa", "Grandma is blind").heard


def test_table_talk_chooses_nothing(table):
    t = table(CARDS)
    for said in ("Ann draws and Bob guesses", "Bob can guess", "food!", "Zoe is six", "is Ann blind?", "I can't draw"):
        assert (t.say(said).said, choices(t)) == ([], PLAIN), said


def test_what_cannot_be_played_is_refused_by_voice_and_by_form(table):
    t, idle = table(CARDS), (("Cy", Need.GUESS_ONLY), ("Di", Need.GUESS_ONLY))
    assert "nothing to play" in t.say("host, no drawing, no miming, no describing").heard
    assert "nothing to play" in t.fill_in(*ROWS, choices=FormChoices(modes=())).heard
    assert "Foxes would have nobody" in t.say("host, Cy and Di only guess").heard
    assert "Foxes would have nobody" in t.fill_in(*ROWS, choices=FormChoices(needs=idle)).heard
    assert "no player called Lily" in t.say("host, Lily is seven").heard
    assert t.say("four").say("host, no drawing").state == "choosing_phrase"
    assert choices(t) == PLAIN


# The box


def test_a_game_with_the_cards_of_the_box(table):
    t = table().say("we have our own cards")
    assert "take a card from deck four" in t.say("four").heard
    assert (t.state, t.card) == ("memorising", {"phrase": None, "deck": 4, "mode": None, "open": False})
    assert (t.scene.secret, t.scene.no_screen) == (None, False)
    assert t.say("it's drawing").card["mode"] == "draw"
    assert [t.wait(15).state, t.wait(5).state] == ["showing", "performing"]
    assert not t.say("it's red", "red!").card["open"], "while the sand runs these are guesses"
    assert t.say("accept").wait(3).positions == {"Owls": 4, "Foxes": 0}
    assert t.start_round().say("accept").wait(3).positions == {"Owls": 3, "Foxes": 4}
    assert t.say("five", "it's red", "it's not red", "ready").state == "showing"
    assert (t.say("it's red").state, t.card["open"]) == ("performing", True)
    assert t.say("accept").wait(3).say("Foxes").positions == {"Owls": 1, "Foxes": 8}
    assert t.say("three").post(Tapped("name_mode", 2, t.scene.step)).card["mode"] == "mime"
    assert t.say("ready", "ready", "foul").wait(9).positions == {"Owls": 1, "Foxes": 8}
    assert t.say("host, use your cards").start_round().card["phrase"] == "polar bear"


# Modes and themes


def test_the_board_and_the_cards_have_only_the_modes_that_are_played(table):
    t = table(CARDS, ()).say("four", "only miming", "normal", "normal")
    assert "paper" not in t.heard
    assert {colour.mode for colour in t.say("no").scene.board.fields} == {"mime"}
    assert {each.mode for each in t.say("four").scene.secret.phrases} == {"mime"}
    assert t.say("undo", "host, put the Owls on five").start_round().card["mode"] == "mime"


def test_themes_are_listed_dealt_and_said_to_be_thin(table):
    t = under_way(table, [*CARDS, Phrase("drum", theme="music")])
    assert "animals, food, films and music" in t.say("what themes are there?").heard
    assert {card["phrase"][:3] for _, card in rounds(t.say("only food"), 6)} == {"foo"}
    assert "some will come from another deck. I have only 1 phrase" in t.say("host, only music").heard
    assert "I'll deal from all of them" in t.say("host, only sport").heard
    assert "no themes" in table().say("what themes are there?").heard


def test_a_mode_in_a_file_is_kept_or_the_host_says_why_not(table):
    t = under_way(table, [Phrase("polar bear", mode=Mode.MIME)])
    assert ("a mode of its own, so Ann mimes" in t.say("four").heard, t.card["mode"]) == (True, "mime")
    t.say("undo", "host, no miming", "four")
    assert ("meant for miming, but this time Ann draws" in t.heard, t.card["mode"]) == (True, "draw")
    t = table([Phrase("polar bear", mode=Mode.MIME)]).say("four")
    assert {each.mode for each in t.scene.secret.phrases} == {"mime"}


# Players


def test_a_child_shows_childrens_cards_and_a_guesser_is_passed_over(table):
    t = under_way(table, CARDS).say("Bob is seven", "Cy only guesses", "host, rename Bob to Rob")
    played = rounds(t, 8)
    assert [name for name, _ in played] == ["Ann", "Di", "Rob", "Di"] * 2
    assert all("kid" in card["phrase"] for name, card in played if name == "Rob")
    assert not all("kid" in card["phrase"] for _, card in played)
    t.miss()
    assert "Only Di shows" in t.say("next player").heard
    assert "Cy only guesses" in t.say("host, Cy goes instead").heard
    assert t.say("host, Cy wants to show too").demonstrator == "Cy"


def test_one_of_all_can_be_no_child(table):
    t = table(CARDS).say("we're all children", "Ann is not a child")
    assert [name for name, _ in choices(t).needs] == ["Bob", "Cy", "Di"]


@pytest.mark.parametrize(
    "said",
    [
        ["Lily is seven", "Mum, Dad, Lily and Jack"],
        ["four", "Lily is seven"],
        ["Mum, Dad, Lil and Jack", "Lil is seven", "not Lil, Lily"],
        ["Lily is seven", "Mum and Lily", "Dad, Jack, Lily, Mum and Ann", "shuffle the teams"],
    ],
)
def test_a_need_finds_its_player_in_any_order_of_the_set_up(table, said):
    t = table(CARDS, ()).say(*said, "just start")
    assert t.game.agreement.needs == ((t.id("Lily"), Need.CHILD),)


def test_each_team_gets_somebody_who_shows(table):
    t = table(CARDS, ()).say("Ann, Cy, Bob and Di", "Ann and Bob only guess")
    assert "nobody left to show" in t.say("Cy only guesses").heard
    assert "swapped players" in t.say("just start").heard
    assert {name for name, _ in rounds(t, 2)} == {"Cy", "Di"}
    assert [name for name, _ in rounds(table(CARDS, THREE).say("Bob only guesses"), 3)] == ["Ann", "Cy", "Ann"]


def test_the_team_of_a_player_who_cannot_see_describes(table):
    t = under_way(table, CARDS).say("Bob can't see")
    assert [card["mode"] for _, card in rounds(t, 4)] == ["describe", "draw"] * 2


def test_headphones_speak_the_phrase_and_nothing_else_does(table):
    t = under_way(table, CARDS).say("Ann can't see").post(HeadphonesChanged(True))
    assert "Ann, put on the headphones" in t.say("four").heard
    secret, phrase = t.scene.secret, t.card["phrase"]
    assert (secret.on_headphones, secret.aloud) == (True, (f"For describing: {phrase}.",))
    assert phrase not in json.dumps([t.said, view(t.scene, TABLE), view(t.scene, CARD_WINDOW)])
    assert t.wait(25).state == "memorising", "the time to memorise waits for the phrase"
    assert t.post(CardShown(secret.viewing, None)).wait(20).state == "showing"
    assert not t.scene.secret.on_headphones
    assert t.say("ready", "host, show card").scene.secret.on_headphones
    assert "whisper" in t.post(HeadphonesChanged(False)).heard
    assert not t.scene.secret.on_headphones


def test_a_child_who_cannot_read_hears_one_phrase_and_a_phone_comes_first(table):
    t = table(CARDS).say("Ann can't read yet").post(HeadphonesChanged(True))
    assert "tap your phone" in t.post(PhonesChanged(t.ids("Ann"))).say("three").heard
    assert (t.state, t.scene.secret.on_headphones, len(t.scene.secret.aloud)) == ("memorising", False, 1)


# Own cards


def test_an_own_card_never_goes_to_its_authors_team(table):
    t = under_way(table, CARDS)
    assert "Bobzilla" not in t.post(CardWritten("Bobzilla", t.id("Ann"))).heard
    t.say("host, swap Ann and Cy").kill()
    t = table(resume=True)
    assert [name for name, card in rounds(t, 8, "three") if card["phrase"] == "Bobzilla"] == ["Bob"]
    assert t.game.player(t.id("Bob")) not in t.game.team(t.id("Foxes")).players


def test_own_cards_can_be_taken_back_kept_and_forgotten(table):
    t = table(CARDS, ()).say("card: Bobzilla", "card: the incident", "undo", "keep our cards")
    assert "8 words and 60 letters" in t.say(f"card: {'x' * 61}").heard
    t.say("card: tonight only").journal.close()
    t = under_way(table, CARDS)
    assert (t.scene.own_cards, rounds(t, 1, "three")[0][1]["phrase"]) == (1, "Bobzilla")
    assert t.say("forget our cards", "no").scene.own_cards == 1
    assert t.say("forget our cards", "yes").scene.own_cards == 0
    assert (t.say("undo").scene.own_cards, len(t.game.rulings), table(CARDS).scene.own_cards) == (1, 1, 1)
    t.say("forget our cards", "yes")
    assert table(CARDS).scene.own_cards == 0


def test_a_card_from_a_phone_disturbs_neither_a_round_nor_undo(table):
    t = table(CARDS).start_round()
    assert (t.post(CardWritten("Bobzilla", t.id("Cy"))).said, t.state) == ([], "performing")
    t.say("accept").wait(3).post(CardWritten("the incident", t.id("Cy"))).say("undo")
    assert (t.state, t.scene.own_cards) == ("confirming", 2)


# Two, and a class


def test_two_play_together_against_the_clock_for_a_record(table):
    def game(t, guessed):
        for _ in range(guessed):
            t.guess()
        assert "last card" in t.wait(600).heard
        return t.miss().scene.record

    t = table([replace(card, open=True) for card in CARDS], ()).say("Ann and Bob", "that's everyone", "just start")
    assert ("10 minutes" in t.heard, t.teams) == (True, {"Owls": ["Ann", "Bob"]})
    assert (t.say("four", "one", "ready").state, t.card["open"]) == ("performing", False)
    assert (t.say("accept").wait(3).demonstrator, t.say("who's winning").said) == ("Bob", ["Owls at field 4."])
    assert "both of you" in t.say("host, Bob has left").heard
    assert game(t, 1) == "That's your record to beat."
    assert t.say("play again", "what's the record?").said == ["Your record is field 8."]
    assert "Bob, look away." in t.say("four").said
    assert game(t.say("undo"), 1) == "Your record stands: field 8."
    t.journal.close()
    assert game(table(CARDS, ()).say("same as last time"), 3) == "A new record! The old one was field 8."
    assert game(table(CARDS, (make_team("Owls", ("Ann", "Cy")),)), 1) == "That's your record to beat."


def test_two_who_reach_the_finish_race_their_own_time(table):
    t = table(CARDS, (), board=board(2)).say("two", "just start").start_round().wait(30).say("accept").wait(3)
    assert "the finish in 33 seconds" in t.heard
    assert t.say("play again").guess().scene.record == "A new record! The old one was the finish in 33 seconds."


def test_two_become_three_and_in_the_set_up_three_become_two(table):
    t = table(CARDS, ()).say("Ann, Bob and Cy", "Cy has left", "just start").guess()
    assert t.say("host, add Di").positions == {"Ann": 4, "Bob": 4, "Di": 4}
    assert t.say("undo").teams == {"Owls": ["Ann", "Bob"]}


@pytest.mark.parametrize(("lang", "said"), [("en", "we're a class of 26"), ("pl", "mam w klasie 26 uczniów")])
def test_a_class_gives_its_number(table, lang, said):
    t = table(CARDS, (), lang=lang).say(said)
    assert [team.crowd for team in t.game.teams] == [7, 7, 6, 6]


def test_a_class_plays_without_names(table):
    t = table(CARDS, ()).say("twenty five", "we're all children", "two teams", "just start")
    assert (t.teams, "Somebody from Owls" in t.heard) == ({"Owls": [], "Foxes": []}, True)
    assert "kid" in t.start_round().card["phrase"]
    assert t.say("accept").wait(9).demonstrator == "somebody from Foxes"
    for said in ("add Tom", "Ann and Di play together"):
        assert "without names" in t.say(f"host, {said}").heard
    t.say("host, rename the Foxes to Tigers").kill()
    t = table(resume=True)
    assert (t.demonstrator, t.positions) == ("somebody from Tigers", {"Owls": 4, "Tigers": 0})
    rows = (*(FormTeam(team.name, (), team.id, 9) for team in t.game.teams), FormTeam("Bats", (), crowd=8))
    assert t.post(SetUp(rows, Strictness.NORMAL, 0)).positions == {"Owls": 4, "Tigers": 0, "Bats": 0}
    t.journal.close()
    assert [team.crowd for team in table(CARDS, ()).say("same as last time").game.teams] == [9, 9, 8]
