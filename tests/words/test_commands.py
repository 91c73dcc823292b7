import pytest

from voice_host.game.pieces import State, Team
from voice_host.words.commands import find_command
from voice_host.words.language import load_language, system_language
from voice_host.words.understanding import options

TEAMS = (Team("Owls", ("Ann", "Bob")), Team("Foxes", ("Anne", "Łucja")))


def meaning(code, state, text, typed=False):
    language = load_language(code)
    found = find_command(language, text, options(language, State(state), teams=TEAMS), typed=typed)
    return found and (found.command if found.value is None else (found.command, found.value))


@pytest.mark.parametrize(
    ("code", "state", "text", "meant"),
    [
        ("en", "performing", "Accept!", "accept"),
        ("en", "performing", "accept, accept, ACCEPT", "accept"),
        ("en", "performing", "except", "accept"),
        ("en", "performing", "fowl", "foul"),
        ("en", "performing", "I can't accept that", None),
        ("en", "performing", "foul weather", None),
        ("en", "performing", "accept foul", None),
        ("en", "performing", "time", None),
        ("en", "performing", "time host", None),
        ("en", "performing", "wait wait host, pause for a moment", "pause"),
        ("en", "performing", "host please show the card", "show_card"),
        ("en", "performing", "the host wants a pause", None),
        ("en", "choosing_deck", "deck four", ("deck", 4)),
        ("en", "choosing_deck", "four please", ("deck", 4)),
        ("en", "choosing_deck", "4", ("deck", 4)),
        ("en", "choosing_deck", "Deck 5.", ("deck", 5)),
        ("en", "choosing_deck", "for", ("deck", 4)),
        ("en", "choosing_deck", "three or four", None),
        ("en", "choosing_deck", "I have four kids", None),
        ("en", "choosing_deck", "please", None),
        ("en", "choosing_deck", "", None),
        ("en", "choosing_phrase", "won", ("phrase", 1)),
        ("en", "claiming", "the foxes", ("claim", 1)),
        ("en", "claiming", "Ann", ("claim", 0)),
        ("en", "claiming", "Anne got it", ("claim", 1)),
        ("en", "claiming", "lucja", ("claim", 1)),
        ("en", "claiming", "two", ("claim", 1)),
        ("en", "claiming", "no one", "nobody"),
        ("pl", "performing", "poddajemy sie", "give_up"),
        ("pl", "performing", "to nie jest zaliczone", None),
        ("pl", "performing", "Gospodarzu, pokaż kartę", "show_card"),
        ("pl", "choosing_deck", "poproszę czwórkę", ("deck", 4)),
        ("pl", "choosing_deck", "talia 5", ("deck", 5)),
        ("pl", "paused", "wznow", "resume"),
    ],
)
def test_what_an_utterance_means(code, state, text, meant):
    assert meaning(code, state, text) == meant


def test_typed_commands_need_no_host():
    assert meaning("en", "performing", "pause", typed=True) == "pause"


@pytest.mark.parametrize("code", ["en", "pl"])
@pytest.mark.parametrize("state", list(State))
def test_every_listed_way_leads_to_its_own_command(code, state):
    language = load_language(code)
    offered = options(language, state, teams=TEAMS)
    for option in offered:
        for way in option.ways:
            assert find_command(language, way, offered, typed=True) == option, way


@pytest.mark.parametrize(("value", "code"), [("pl_PL.UTF-8", "pl"), ("de_DE.UTF-8", "en"), ("C", "en"), ("pl", "pl")])
def test_the_default_language_is_the_systems(monkeypatch, value, code):
    monkeypatch.setenv("LC_ALL", value)
    assert system_language() == code
