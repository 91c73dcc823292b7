"""What an utterance means. All wordings here are model-written."""

import pickle
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.talk import TEAMS, context_in, meaning, rows, written
from tests.support.teams import make_team
from voice_host.game.pieces import State
from voice_host.host.evening import Move
from voice_host.host.states import fitting
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, claims, option
from voice_host.words.language import available, load_language, system_language
from voice_host.words.names import Closeness
from voice_host.words.phrasebook import TemplateKind, wordings
from voice_host.words.slots import Slots
from voice_host.words.templates import leaves
from voice_host.words.tokens import tokens
from voice_host.words.understanding import understand
from voice_host.words.vocabulary import key_words, vocabulary

RELEASED = tomllib.loads(Path(__file__).with_name("released_wordings.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("situation", sorted({row.situation for row in rows()}))
@pytest.mark.parametrize("code", available())
def test_what_an_utterance_means(code, situation):
    own = [row for row in rows() if (row.code, row.situation) == (code, situation)]
    assert own
    assert {row.said: found for row in own if (found := meaning(code, situation, row.said)) not in row.meant} == {}


def released(code):
    """Each wording, with the command and value that it gave."""
    commands, numbers = RELEASED[code]["commands"], RELEASED[code]["numbers"]
    yield from ((way, Command(name), None) for name, ways in commands.items() for way in ways)
    counts = {"deck": (3, 4, 5), "phrase": range(1, 7), "claim": (1, 2), "players": range(1, 21), "teams": (2, 3, 4)}
    for kind, values in counts.items():
        for value in values:
            names = numbers["names"][str(value)]
            ways = [frame.format(name) for frame in numbers[kind] for name in (names[0], value)]
            ways += [numbers[kind][0].format(name) for name in names[1:]]
            yield from ((way, Command(kind), value - (kind == "claim")) for way in ways)
    for index, team in enumerate(TEAMS[code]):
        names = (team.name, *team.names)
        yield from ((frame.format(name), Command.CLAIM, index) for frame in numbers["named"] for name in names)


@pytest.mark.parametrize("code", available())
def test_every_released_wording_works_wherever_its_command_does(code):
    language, host = load_language(code), RELEASED[code]["host"][0]
    situations = ("players", "strictness", "pace", "question", *(state for state in State if state is not State.SETUP))
    contexts, wrong = [context_in(code, situation) for situation in situations], []
    for place, (way, command, value) in enumerate(released(code)):
        places = [(each, own) for each in contexts for own in each.options if own.command is command]
        assert places, way
        filler = RELEASED[code]["fillers"][place % len(RELEASED[code]["fillers"])]
        for context, own in dict(places).items():
            bare = () if own.needs_host else (way, f"{filler} {way}, {way}")
            for text in (*bare, f"{host}, {way}"):
                found = understand(language, text, context)
                if not found or (found.command, found.value) != (command, value):
                    wrong.append((text, command, written(found)))
    assert list(dict.fromkeys(wrong)) == []


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("command", [each for each in Command if each not in (Command.CALL, Command.NOT_UNDERSTOOD)])
def test_every_way_that_is_offered_gives_its_command(code, command):
    language = load_language(code)
    own = option(language, command, main=True)
    found = {way: understand(language, way, Context((own,), TEAMS[code]), typed=True) for way in own.ways}
    assert {way: intent for way, intent in found.items() if intent.command is not command} == {}


@pytest.mark.parametrize("code", available())
@pytest.mark.parametrize("state", [state for state in State if state is not State.SETUP])
def test_the_recognisers_expect_only_what_is_understood_and_know_its_words(code, state):
    language, context = load_language(code), context_in(code, state)
    expected = {way for each in context.options if not each.needs_host for way in each.ways}
    expected |= {f"{language.host_word} {way}" for each in context.options for way in each.ways}
    words = vocabulary(language, context)
    found = {text: understand(language, text.lower(), context) for text in expected}
    assert [text for text, intent in found.items() if not intent or intent.command is Command.NOT_UNDERSTOOD] == []
    usual = [each.ways[0] for each in context.options if each.main]
    assert {word for way in usual for word in way.lower().split()} <= words
    assert len(expected) < 500


def test_the_vocabulary_holds_denials_and_names_in_their_cases():
    assert {"nie", "lisów", "tomka", "oli"} <= vocabulary(load_language("pl"), context_in("pl", "claiming"))
    assert "poddajemy" not in vocabulary(load_language("pl"), context_in("pl", "showing"))


@pytest.mark.parametrize("code", available())
def test_the_key_words_rule_a_round(code):
    words = key_words(load_language(code))
    for name in ("accept", "foul", "give_up"):
        assert {meaning(code, "performing", word) for word in getattr(words, name)} == {name}
    assert {meaning(code, "performing", word) for word in words.host} == {"call"}


def claim(text, *teams, code="en", **how):
    language, teams = load_language(code), tuple(make_team(name, tuple(players)) for name, *players in teams)
    others = (option(language, command) for command in (Command.NOBODY, Command.FOUL, Command.UNCLEAR_CLAIM))
    return written(understand(language, text, Context((*claims(language, teams), *others), teams), **how))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Mary", "claim 0"),
        ("Jane got it", "claim 0"),
        ("Foxes", "claim 1"),
        ("the fox", "claim 1"),
        ("Hawks", "claim 0"),
        ("lucja", "claim 1"),
        ("O'Brien", "claim 1"),
        ("Pryia", None),
        ("Jonathon", "claim 0"),
        ("Smith", "unclear_claim"),
        ("Tom Smith", "claim 1"),
        ("Mary, Tom", "unclear_claim"),
        ("the", None),
    ],
)
def test_a_claim_takes_part_of_a_name(text, meant):
    hawks = ("The Night Hawks", "Mary-Jane Smith", "Jonathan")
    assert claim(text, hawks, ("The Foxes", "Tom Smith", "Łucja", "Pat O'Brien")) == meant


def test_names_that_sound_alike_are_told_apart_only_by_a_spelling_that_is_meant():
    teams = ("Owls", "Zoe", "Ann"), ("Foxes", "Zoë", "Anne")
    assert [claim(name, *teams) for name in ("Zoe", "Zoë", "Ann", "Anne")] == ["unclear_claim"] * 4
    assert [claim(name, *teams, spelled=True) for name in ("Zoë", "Anne")] == ["unclear_claim", "claim 1"]
    assert [claim(name, *teams, typed=True) for name in ("Zoe", "Zoë")] == ["claim 0", "claim 1"]


@pytest.mark.parametrize("text", ["two", "Tu", "2", "Nobody", "foul", "Fowl"])
def test_a_name_that_is_a_number_or_a_command_claims_nothing(text):
    assert claim(text, ("Owls", "Tu", "Nobody"), ("Foxes", "Fowl", "Di")) == "unclear_claim"


def test_a_name_that_is_its_own_teams_number_is_clear():
    assert claim("two", ("Owls", "Ann", "Bob"), ("Foxes", "Tu", "Di")) == "claim 1"
    assert claim("owl two", ("Owls", "Owl 1", "Owl 2"), ("Foxes", "Fox 1", "Fox 2")) == "claim 0"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("punkt dla Dzikich Psów", "claim 0"),
        ("daj punkt Psom", "claim 0"),
        ("dla Pawła", "claim 0"),
        ("punkt dla Agnieszki", "claim 1"),
        ("daj punkt Agnieszce", "claim 1"),
        ("dla Ziomalów", "claim 1"),
        ("dla Janka", "unclear_claim"),
    ],
)
def test_a_polish_claim_takes_any_case(text, meant):
    assert claim(text, ("Dzikie Psy", "Paweł", "Janek"), ("Ziomale", "Agnieszka", "Janka"), code="pl") == meant


def test_typed_words_and_words_after_a_call_are_for_the_host():
    language, context = load_language("en"), context_in("en", "performing")
    assert written(understand(language, "pause", context, typed=True)) == "pause"
    assert written(understand(language, "pizza", context, typed=True)) == "not_understood"
    assert written(understand(language, "correct", replace(context, called=True))) == "accept"
    assert understand(language, "a pizza", replace(context, called=True)) is None


@pytest.mark.parametrize(("code", "text"), [("en", "but she said it!"), ("pl", "przecież powiedziała to")])
def test_saying_the_phrase_is_a_foul_after_a_guess_and_a_guess_after_the_horn(code, text):
    context = context_in(code, "confirming")
    found = [understand(load_language(code), text, replace(context, missed=missed)) for missed in (False, True)]
    assert [written(intent) for intent in found] == ["foul", "accept"]


def test_a_context_can_go_to_another_process():
    context = context_in("pl", "claiming")
    assert hash(pickle.loads(pickle.dumps(context))) == hash(context)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(available()), st.sampled_from(["players", *list(State)[1:]]))
def test_any_text_gives_only_what_may_be_said_and_a_call_is_always_answered(data, code, situation):
    language, context = load_language(code), context_in(code, situation)
    pieces = st.sampled_from([*sorted(vocabulary(language, context)), *",.?!'-", "4", "1.5", "9" * 30]) | st.text()
    text = " ".join(data.draw(st.lists(pieces, max_size=8)))
    found = understand(language, text, context)
    offered = [Move(each, None) for each in context.options]
    assert not found or found.command in (Command.CALL, Command.NOT_UNDERSTOOD) or fitting(offered, found)
    assert understand(language, f"{language.host_word}, {text}", context).addressed


def test_a_call_is_answered_however_long_the_rest():
    assert meaning("en", "choosing_deck", "host, " + "blah " * 500) == "not_understood"
    assert meaning("en", "performing", "foul! " * 500) == "foul"


@pytest.mark.parametrize(("value", "code"), [("pl_PL.UTF-8", "pl"), ("de_DE.UTF-8", "en"), ("C", "en"), ("pl", "pl")])
def test_the_default_language_is_the_systems(monkeypatch, value, code):
    monkeypatch.setenv("LC_ALL", value)
    assert system_language() == code


@pytest.mark.parametrize("code", available())
def test_every_slot_in_the_templates_can_be_filled(code):
    """A misspelt one would fail only when somebody says the words before it."""
    language = load_language(code)
    slots = Slots(language, tokens(language, "word"), (), True, Closeness.SOUND)
    used = {leaf.slot for leaf in leaves(wordings(language, each, kind) for each in Command for kind in TemplateKind)}
    for slot in used - {""}:
        slots.fill(slot, 0)
    with pytest.raises(ValueError, match="unknown slot"):
        slots.fill("nubmer", 0)
