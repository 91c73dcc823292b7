"""A transcript that fails between rounds. The odds and the scores are made up, but for the last test."""

import math

import numpy as np
import pytest

from tests.support.talk import context_in, written
from tests.support.voices import in_a_row, speak
from voice_host.hearing.decision import Decider
from voice_host.hearing.engine import Draft, Hit, Purpose, Target
from voice_host.hearing.engines.symbols import ALPHABET, BLANK, spelling
from voice_host.hearing.engines.verifier import Transcript
from voice_host.hearing.listener import Listener
from voice_host.hearing.targets import targets_for
from voice_host.hearing.thresholds import USUAL
from voice_host.messages.intents import Command
from voice_host.words.expectation import Expectation
from voice_host.words.language import load_language


def odds_of(language, text):
    if not (own := [symbol for word in spelling(language, text) for symbol in word]):
        pytest.skip("needs eSpeak NG")
    frames = np.eye(len(ALPHABET), dtype=np.float32)[[each for symbol in own for each in (symbol, BLANK)]]
    return 0.98 * frames + 0.02 / len(ALPHABET)


def transcript(language, said, text, loss=2.0, odds=None):
    """Whisper wrote `text`, and finds every other wording less likely by `loss`."""
    draft = Draft(text, -5.0, lambda _: -5.0 - loss, odds_of(language, said) if odds is None else odds, True)
    return Hit(None, text, 1.0, 3.0, whole=True, sure="…", draft=draft)


def intent_of(lang, situation, *hits):
    heard = Decider(load_language(lang), USUAL).choose(hits, Expectation(context_in(lang, situation)))
    return heard and heard.intent


def understood(lang, situation, said, text, **how):
    return intent_of(lang, situation, transcript(load_language(lang), said, text, **how))


@pytest.mark.parametrize(
    ("lang", "situation", "said", "text", "meant"),
    [
        ("pl", "choosing_deck", "biorę czwórkę", "Jorecz furka.", "deck 4"),
        ("pl", "choosing_deck", "gospodarzu cofnij Sowy o dwa", "Gospodarzu, Sofi sowy odma.", "move_pawn -2 @0"),
        (
            "pl",
            "choosing_deck",
            "gospodarzu dodaj Martę do Lisów",
            "Gospodarzu, dodaj markę do lisów.",
            "join +Marta @1",
        ),
        ("pl", "choosing_deck", "gospodarzu mamy czterdzieści pięć minut", "Gospodarzu, mami 45 milut.", "minutes 45"),
        ("pl", "confirming", "czekaj to był faul", "Czekaj, to mu zbawę.", "foul"),
        ("en", "choosing_deck", "host move Ann to the Foxes", "Host, move and to the foxes.", "move_player Ann @1"),
        ("en", "choosing_deck", "who's in the lead", "Oozin the leaf.", "leader"),
        ("en", "players", "Sarah Mike and Tom", "Serra mic and Tom.", "names +Sara +Mike +Tom"),
    ],
)
def test_the_wording_that_fits_the_sound_stands_in_for_a_garbled_transcript(lang, situation, said, text, meant):
    assert written(understood(lang, situation, said, text)).replace("Sarah", "Sara") == meant


def test_whisper_has_the_last_word():
    assert understood("pl", "choosing_deck", "biorę czwórkę", "Jorecz furka.", loss=25) is None


@pytest.mark.parametrize(
    ("lang", "situation", "said", "text"),
    [
        ("pl", "choosing_deck", "poproszę bułkę", "Poprosze muka."),
        ("pl", "choosing_deck", "Bartek wyszedł", "Martek wysiet."),
        ("pl", "choosing_deck", "biorę córkę", "Biorę córkę."),
        ("pl", "memorising", "nie jestem gotowa", "Jestem dotoma."),
        ("pl", "choosing_deck", "nie biorę czwórki", "Nie jorę furki."),
        ("pl", "performing", "to jest faul", "To jes fau."),
        ("en", "choosing_deck", "I'll take the floor", "I'll take the floor."),
    ],
)
def test_table_talk_is_not_mended_into_a_command(lang, situation, said, text):
    intent = understood(lang, situation, said, text)
    assert intent is None or intent.command is Command.NOT_READY


def test_a_short_word_that_may_as_well_be_a_denial_is_not_acted_on():
    language = load_language("pl")
    named, denied = (odds_of(language, f"gospodarzu Bartek {word} wyszedł") for word in ("Ania", "a nie"))
    intent = understood("pl", "choosing_deck", "", "Gospodarzu, Bartek amysień.", odds=np.maximum(named, denied))
    assert intent.command is Command.NOT_UNDERSTOOD


def test_two_readings_that_fit_alike_are_asked_about():
    language = load_language("en")
    one, other = (odds_of(language, f"host move the Owls back {number}") for number in ("five", "nine"))
    intent = understood("en", "choosing_deck", "", "Host, move the owls bakfine.", odds=(one + other) / 2)
    assert intent.command is Command.NOT_UNDERSTOOD
    assert set(map(written, intent.readings)) == {"move_pawn -5 @0", "move_pawn -9 @0"}


@pytest.mark.parametrize("said", ["host, add tequila", "host, Bob has left twice", "host, move the bowls back two"])
def test_a_request_that_is_heard_well_and_is_no_command_is_at_most_asked_about(said):
    assert understood("en", "choosing_deck", said, said, loss=4).command is Command.NOT_UNDERSTOOD


def test_a_new_name_that_no_list_has_is_kept():
    assert written(understood("en", "choosing_deck", "host add Marla", "Host, add Marla.")) == "join +Marla"


@pytest.mark.parametrize(("said", "meant"), [("cztery", "deck 4"), ("cztery sery", None)])
def test_a_spotted_answer_counts_only_if_it_is_all_that_was_said_in_a_quiet_room(said, meant):
    spotted = Hit(Target(Purpose.ANSWER, ("cztery",)), "cztery", 1.0, 2.0, 3.0, 3.0, whole=True)
    garbled = transcript(load_language("pl"), said, "Tymis.", loss=30)
    assert written(intent_of("pl", "choosing_deck", garbled, spotted)) == meant


@pytest.mark.parametrize(("until", "meant"), [(3.0, []), (1.0, ["deck 4"])])
def test_nothing_is_mended_while_the_host_speaks(until, meant):
    language = load_language("pl")

    class Garbling:
        settled, expect = math.inf, lambda *_: None

        def open(self, _):
            return self

        def feed(self, *_):
            hit = transcript(language, "za cztery", "Zaszypery.")
            return [Hit(None, "", hit.start, hit.end, whole=True, draft=hit.draft)]

    listener = Listener(language, [Garbling()])
    listener.expect(Expectation(context_in("pl", "choosing_deck")), -math.inf)
    listener.host_speaks("Za trzy, za cztery czy za pięć?", 0.0, until)
    assert [written(each.intent) for each in listener.hear([])] == meant


def test_whisper_reads_the_names_and_the_awaited_wordings_first_but_not_in_a_round():
    def likely(situation):
        return targets_for(load_language("en"), Expectation(context_in("en", situation))).likely

    assert {"Priya", "Foxes", "Loose", "Exact"} <= set(likely("strictness"))
    assert not {"Three", "Four"} & set(likely("choosing_deck"))
    assert likely("performing") == ()


@pytest.mark.parametrize(
    ("text", "once"),
    [
        ("Lily is seven. Lily is seven. Lily is", "Lily is seven."),
        ("Just start Just start Just start Just", "Just start"),
        ("Tom, Tom", "Tom, Tom"),
        ("Ann and Bob against Ann", "Ann and Bob against Ann"),
        ("Three. Four. Three. Five.", "Three. Four. Three. Five."),
        ("Four. No, three. Four.", "Four. No, three. Four."),
    ],
)
def test_a_sentence_that_whisper_loops_on_counts_once(text, once):
    said = tuple(text.split())
    assert " ".join(Transcript(said, (0.0,) * len(said)).once().words) == once


def test_a_long_change_is_heard_to_its_end(subject_for):
    said = speak("host, move the Foxes three spaces forward", voice="john", pace=0.8)
    room = subject_for("en").room(Expectation(context_in("en", "choosing_deck")))
    intents = [written(each.intent) for each in room.heard(in_a_row(0.5, said, 0.8)) if each.intent]
    assert [each for each in intents if each != "call"] == ["move_pawn 3 @1"]
