"""The decision and the bookkeeping round it, with engines whose hits are dictated."""

import math

import pytest

from tests.support.rooms import expectation
from tests.support.teams import make_team
from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.engine import Hit
from voice_host.hearing.frontend import STEP, Frame
from voice_host.hearing.listener import Listener
from voice_host.hearing.thresholds import Thresholds
from voice_host.messages.events import CaughtUp
from voice_host.messages.intents import Command
from voice_host.words.language import load_language

ENGLISH, AT = load_language("en"), Thresholds()
SURE, FAINT, HOPELESS = 9.0, AT.phrase - 0.5, -9.0
FAINT_RULING = (AT.ruling + AT.worth_asking) / 2


class Dictated:
    """An engine and its stream."""

    def __init__(self):
        self.hits, self.targets, self.settled = [], {}, math.inf
        self.proposals = []

    def open(self, thresholds):
        return self

    def expect(self, targets, at):
        self.targets |= {text: target for target in reversed(targets.each) for text in target.texts}

    def feed(self, frames, proposals):
        hits, self.hits = self.hits, []
        self.proposals += [each.text for each in proposals]
        return hits


class Table:
    def __init__(
        self, phrase=None, strictness=Strictness.NORMAL, state=State.PERFORMING, engines=1, lang="en", at=AT, **now
    ):
        self.engines, language = [Dictated() for _ in range(engines)], load_language(lang)
        self.listener, self.now = Listener(language, self.engines, at), 1.0
        self.listener.expect(expectation(language, state, phrase, strictness, **now), 0.0)

    def say(self, transcript=None, *, at=None, sure=None, alone=3.0, whole=False, echo=0.0, engine=0, by=(), **scores):
        """Half a second in which these targets were spotted. An underscore stands for a space. `by` are measures."""
        start, stream = self.now if at is None else at, self.engines[engine]
        self.now, sure = start + 1.3, (transcript or "") if sure is None else sure
        for name, score in scores.items():
            text = name.replace("_", " ")
            if text in stream.targets:
                measured = (score, alone, whole, sure, transcript or "")
                stream.hits.append(Hit(stream.targets[text], text, start, start + 0.5, *measured, measures=dict(by)))
        if transcript:
            stream.hits.append(Hit(None, transcript, start, start + 0.5, whole=True, sure=sure))
        frames = [Frame(None, start + at * STEP, None, power=(10 ** (echo / 10), 1.0)) for at in range(16)]
        return next(iter(self.listener.hear(frames)), None)

    def guessed(self, *arguments, **options):
        heard = self.say(*arguments, **options)
        return bool(heard and heard.guess)

    def command(self, *arguments, **options):
        heard = self.say(*arguments, **options)
        return heard.intent.command if heard and heard.intent and not heard.doubtful else None


def test_the_sound_overrules_a_transcript_that_followed_another_talker():
    assert Table("lighthouse").guessed("A large coffee.", lighthouse=SURE)
    assert not Table("lighthouse").guessed("A large coffee.", lighthouse=FAINT)


def test_other_thresholds_can_be_given():
    assert Table("lighthouse", at=Thresholds(phrase=FAINT - 0.1)).guessed(lighthouse=FAINT)


def test_a_transcript_counts_by_itself_only_in_words_that_the_engine_is_sure_of():
    assert Table("lighthouse").guessed("Two lighthouses.")
    assert Table("lighthouse").say("A lighthouse.", sure="A …").text == "A …"
    assert Table("lighthouse").say("Foul.", sure="…") is None


def test_a_doubtful_guess_is_never_asked_about_and_counts_when_it_comes_again():
    table = Table("lighthouse")
    assert table.say(lighthouse=FAINT) is None
    assert table.guessed(lighthouse=FAINT)


def test_hits_add_up_only_soon_after_each_other_in_other_places_and_in_one_round():
    table = Table("lighthouse")
    assert not any(table.guessed(at=at, lighthouse=FAINT) for at in (1.0, 1.1, 20.0))
    table.listener.expect(expectation(ENGLISH, phrase="lighthouse", serial=1), table.now)
    assert not table.guessed(lighthouse=FAINT)
    assert not table.guessed(lighthouse=HOPELESS)


@pytest.mark.parametrize(("phrase", "said"), [("cat", "Category."), ("cat", "Bobcats."), ("pillar", "Caterpillar.")])
def test_a_part_of_a_longer_word_is_no_guess_however_like_it_sounds(phrase, said):
    assert not Table(phrase).guessed(said, **{phrase: SURE})


@pytest.mark.parametrize("said", ["Black cats.", "Cat black."])
def test_exact_strictness_holds_for_the_sound_too(said):
    assert Table("black cat").guessed(said, black_cat=SURE)
    assert not Table("black cat", Strictness.EXACT).guessed(said, black_cat=SURE)


@pytest.mark.parametrize(("strictness", "counts"), [(Strictness.NORMAL, True), (Strictness.EXACT, False)])
def test_the_words_may_come_in_any_order_and_form(strictness, counts):
    table = Table("black cat", strictness)
    assert not table.guessed(at=1.0, cats=SURE)
    assert table.guessed(at=1.6, black=SURE) is counts


def test_words_far_apart_or_between_pauses_are_left_to_the_host_and_only_when_loose():
    normal, loose = Table("black cat"), Table("black cat", Strictness.LOOSE)
    assert not normal.guessed(at=1.0, black=SURE) and not normal.guessed(at=9.0, cat=SURE)
    assert not normal.guessed(at=20.0, black=SURE, whole=True) and not normal.guessed(at=21.0, cat=SURE, whole=True)
    assert (normal.say(at=40.0, cat=SURE).text, loose.say(cat=SURE).text) == ("", "cat")


def test_a_forbidden_word_is_noted_as_it_is_printed():
    assert Table("black cat").say(cats=SURE).slips == ("cat",)
    assert Table("black cat").say(cats=FAINT - 1) is None


def test_alternatives_count_only_when_loose():
    sofa = Phrase("sofa", also=("settee",))
    assert Table(sofa, Strictness.LOOSE).guessed(settee=SURE)
    assert not Table(sofa).guessed(settee=SURE)


def test_the_phrase_beats_a_command():
    assert Table("owl").guessed(owl=SURE, foul=SURE + 1)


@pytest.mark.parametrize("ruling", [Command.ACCEPT, Command.FOUL])
def test_a_ruling_is_sure_or_asked_about_or_nothing(ruling):
    assert Table("cat").command(**{ruling: SURE}) is ruling
    assert Table("cat").say(**{ruling: HOPELESS}) is None
    table = Table("cat")
    asked = table.say(**{ruling: FAINT_RULING})
    assert asked.doubtful and asked.intent.command is ruling
    assert table.command(**{ruling: FAINT_RULING}) is ruling


@pytest.mark.parametrize("score", [AT.ruling + 1.3, AT.worth_asking + 0.8])
def test_a_ruling_that_the_transcript_takes_for_another_word_is_asked_about(score):
    assert Table("cat").say("Cow.", whole=True, foul=score).doubtful
    assert Table("cat").command("Cow.", whole=True, foul=SURE) is Command.FOUL


def test_in_a_quiet_room_the_transcripts_other_word_weighs_more():
    said = {"whole": True, "foul": AT.ruling + 2}
    assert Table("cat").command("Fall.", by={"clarity": 1.0}, **said) is Command.FOUL
    assert Table("cat").say("Fall.", by={"clarity": 4.0}, **said).doubtful


def test_a_ruling_amid_talk_is_asked_about_and_counts_when_it_comes_again():
    table, amid = Table("cat"), {"alone": AT.by_itself - 1, "by": {"spot": 4.0}, "foul": SURE}
    assert table.say(**amid).doubtful
    assert table.command(**amid) is Command.FOUL


def test_a_longer_call_counts_for_the_ruling_in_it():
    faint = {"sure": "… a …", "alone": -5.0, "by": {"spot": 4.0}, "foul": AT.ruling - 0.5}
    assert Table("cat").command("That's a foul.", **faint) is Command.FOUL
    assert Table("cat").say("That's a foul smell.", **faint).intent is None


def test_a_ruling_that_is_misspelt_in_a_sentence_is_no_ruling():
    assert Table("kot", lang="pl").command("Mam już zalić o nie wszystkie egzaminy.", zaliczone=SURE) is None
    assert Table("kot", lang="pl").command("Zalić o nie.", sure="…", zaliczone=SURE) is Command.ACCEPT


def test_a_rulings_word_in_a_sentence_is_no_ruling():
    assert Table("cat").say(foul=SURE - 3, alone=-5.0) is None
    assert Table("cat").command("They go out in foul weather.", foul=SURE, alone=-1.0) is None
    assert Table("cat").command("Except with stripes.", sure="… with stripes.", accept=SURE) is None
    assert Table("cat").command("A large coffee. Accept.", sure="A large coffee. …", accept=SURE) is Command.ACCEPT
    assert Table("cat").command("That was a foul.") is Command.FOUL


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize(
    ("lang", "said", "spotted"),
    [
        ("en", "Don't give up.", "give up"),
        ("en", "Never give up!", "give up"),
        ("en", "No foul.", "foul"),
        ("en", "Not a foul.", "foul"),
        ("en", "Don't accept.", "accept"),
        ("pl", "Nie poddajemy się.", "poddajemy się"),
        ("pl", "Nie zaliczone.", "zaliczone"),
        ("pl", "Niezaliczone!", "zaliczone"),
        ("pl", "To nie faul.", "faul"),
    ],
)
def test_a_denied_ruling_is_no_ruling_however_short_the_denial(lang, said, spotted, whole):
    ruling = Table("cat", lang=lang).command(whole=whole, **{spotted: SURE})
    heard = Table("cat", lang=lang).say(said, whole=whole, **{spotted: SURE})
    assert ruling and not (heard and heard.intent and heard.intent.command is ruling)


@pytest.mark.parametrize("said", ["No, foul!", "No! Foul!", "Foul, no!", "It does not fly."])
def test_a_denial_of_something_else_leaves_a_ruling(said):
    assert Table("cat").command(said, sure="…", whole=True, foul=SURE) is Command.FOUL


@pytest.mark.parametrize("spelled", ["faul", "foul", "fał", "faol"])
def test_a_rulings_word_in_a_sentence_is_known_in_the_spellings_that_recognisers_give_it(spelled):
    assert Table("kot", lang="pl").command(f"Kartka jest za {spelled} na boisku.", faul=SURE) is None


def test_an_awaited_answer_may_be_fainter_than_another_command():
    faint = AT.answer + 0.5
    assert Table(state=State.CHOOSING_DECK).say(four=faint, five=faint - 1).intent.value == 4
    assert Table(state=State.CHOOSING_DECK).say(undo=faint) is None
    assert Table(state=State.CONFIRMING).say(foul=faint) is None


def test_a_confession_ends_a_round_and_so_must_be_as_plain_as_a_ruling():
    assert Table("cat").say(oops_I_said_it=AT.answer + 0.5) is None
    assert Table("cat").command(oops_I_said_it=SURE) is Command.CONFESS


def test_a_name_or_a_number_is_heard_by_its_sound_when_a_round_is_claimed():
    teams = (make_team("Owls", ("Ann", "Bob")), make_team("Foxes", ("Siobhan", "Di")))
    assert Table(state=State.CLAIMING, teams=teams).say("Shivorn.", Siobhan=SURE).intent.value == 1
    assert Table(state=State.CLAIMING, teams=teams).say(team_two=SURE).intent.value == 1


def test_host_counts_when_it_is_miswritten_and_after_a_breath():
    assert Table("cat").command("Post, pause.") is None
    assert Table("cat").command("Post, pause.", host=SURE) is Command.PAUSE
    table = Table("cat")
    assert table.command("Host.", at=1.0) is Command.CALL
    assert table.command("Pause.", at=2.0) is Command.PAUSE
    assert table.command("Pause.", at=9.0) is None


def test_another_word_that_sounds_like_host_calls_nobody():
    assert Table("cat").command("Roast.", host=SURE) is None
    assert Table("cat").command("Roast, pause.", host=SURE) is None


def test_the_transcript_rules_out_what_only_sounds_like_the_phrase():
    assert not Table("mango").guessed("Come on man, go!", mango=SURE)
    assert not Table("coffee without sugar").guessed("Coffee with sugar.", coffee_without_sugar=SURE)


def test_with_the_boxes_cards_a_faint_ruling_is_asked_about_too():
    assert Table().say(foul=FAINT_RULING).doubtful


def test_overlapping_windows_act_once():
    table = Table("cat")
    assert [table.command(at=at, foul=SURE) for at in (1.0, 1.05, 5.0)] == [Command.FOUL, None, Command.FOUL]


def test_what_is_said_is_judged_by_the_expectation_it_was_begun_under():
    table = Table("cat")
    table.listener.expect(expectation(ENGLISH, phrase="dog", serial=1), 10.0)
    assert table.guessed(at=9.8, cat=SURE)
    assert not table.guessed("Cat.", at=10.5, cat=SURE)
    assert table.guessed(at=12.0, dog=SURE)


def test_the_host_does_not_obey_itself_but_a_player_may_say_the_same_after_it():
    table = Table(state=State.CHOOSING_DECK)
    table.listener.host_speaks("You can win with deck four!", 1.0, 3.0)
    assert table.say("You can win with deck four", at=1.0) is None
    assert table.say("Deck four.", at=2.3, echo=18.0) is None
    assert table.say(at=2.4, four=SURE) is None
    assert table.say("Five.", at=2.5, echo=4.0).intent.value == 5
    assert table.say("Deck four.", at=6.0, echo=18.0).intent.value == 4


@pytest.mark.parametrize(
    ("lang", "line", "written", "spotted"),
    [
        ("en", "Accept, foul or reject?", "Accept.", "accept"),
        ("en", "Accept, foul or reject?", "Accept. Accept. Accept. Accept.", "accept"),
        ("en", "Accept, foul or reject?", "Except.", "we accept"),
        ("en", "Guessed, or foul?", None, "that's a foul"),
        ("pl", "Zaliczone czy faul?", "Zaliczone.", "zaliczone"),
    ],
)
def test_a_ruling_that_the_host_is_saying_never_counts_even_if_no_echo_was_cancelled(lang, line, written, spotted):
    table = Table(state=State.CONFIRMING, lang=lang)
    table.listener.host_speaks(line, 1.0, 2.2)
    assert table.command(written, at=1.2, whole=True, **{spotted: SURE}) is None
    assert table.command(written, at=3.0, whole=True, **{spotted: SURE}) in (Command.ACCEPT, Command.FOUL)


@pytest.mark.parametrize("echo", [0.0, 4.0])
@pytest.mark.parametrize(
    ("state", "card", "line", "word"),
    [
        (State.CHOOSING_DECK, None, "Deck three, four or five?", "four"),
        (State.CHOOSING_DECK, None, "Say undo, if so.", "undo"),
        (State.MEMORISING, None, "Say ready when you are.", "ready"),
        (State.PERFORMING, "sand", "The sand is running.", "sand"),
    ],
)
def test_a_lone_word_of_the_hosts_own_is_no_players_when_the_canceller_fails(state, card, line, word, echo):
    table = Table(card, state=state)
    table.listener.host_speaks(line, 1.0, 2.5)
    assert table.say(word, at=1.6, whole=True, echo=echo, **{word: SURE}) is None
    later = table.say(word, at=4.0, whole=True, echo=echo, **{word: SURE})
    assert later.guess or later.intent


def test_a_ruling_counts_over_a_line_that_does_not_hold_its_word():
    table = Table(state=State.CONFIRMING)
    table.listener.host_speaks("I have it down as a foul.", 1.0, 2.2)
    assert table.command("Accept.", at=1.6, whole=True, accept=SURE) is Command.ACCEPT


def test_caught_up_waits_for_an_utterance_but_not_for_endless_talk():
    table = Table("cat")
    table.engines[0].settled = 0.5
    table.listener.catch_up(1.0)
    assert table.say(at=1.0) is None
    assert table.say(at=3.5) == CaughtUp(1.0)
    table.listener.catch_up(9.0)
    assert table.listener.hear([], stopped=True) == [CaughtUp(9.0)]


def test_with_two_engines_the_first_only_proposes_in_a_round_and_between_rounds():
    table = Table("cat", engines=2)
    assert table.say("cat", cat=SURE) is None
    assert table.engines[1].proposals == ["cat"]
    assert table.guessed(cat=SURE, engine=1)
    table = Table(state=State.CHOOSING_DECK, engines=2)
    assert table.say("deck five", five=SURE) is None
    assert table.say("Deck four.", engine=1).intent.value == 4
