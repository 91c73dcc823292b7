"""The flags for the way a table plays."""

import json

import pytest

from tests.support.product import TEAMS, run, script
from voice_host.cards import built_in
from voice_host.cli.tables import check_needs, choices_of, teams_of
from voice_host.game.pieces import Agreement, Need, Phrase
from voice_host.storage.records import CardChoice
from voice_host.system.errors import BadInput
from voice_host.words.language import load_language

ROUND = ["three", "one", "ready", "ready", "accept", "/wait 3"]


def chosen(lang="en", cards=(), players="Ann,Bob,Cy,Di", teams=None, box=False, modes=None, themes=None, **needs):
    language, needs = load_language(lang), {Need(need): names for need, names in needs.items()}
    terms = choices_of(language, CardChoice(tuple(cards)), box=box, modes=modes, themes=themes, needs=needs)
    check_needs(teams_of(language, teams, None if teams else players), Agreement(**terms), dealt=not teams)
    return terms


def test_the_flags_are_played_and_outlast_resume(tmp_path):
    flags = ["--modes", "mime,describe", "--themes", "animals,food", "--child", "bob", "--guess-only", "Ann"]
    flags += ["--cannot-see", "Cy", "--cannot-read", "Di"]
    card = script(tmp_path, ROUND[:2], *TEAMS, *flags)[-1]
    phrase = next(each for each in built_in("en") if each.text == card["card"]["phrase"])
    assert (card["demonstrator"], phrase.child, phrase.theme in ("animals", "food")) == ("Bob", True, True)
    done = run("--script", "--data-dir", tmp_path, "--resume", "--box", "--child", "Ann", "--guess-only", "Ann")
    assert done.stderr.endswith("have no effect: --box, --child.\n")
    record = json.loads(run("history", "--json", "--data-dir", tmp_path).stdout)
    assert [record[key] for key in ("box", "modes", "themes")] == [False, ["describe", "mime"], ["animals", "food"]]
    needs = {each["player"]: each["need"] for each in record["needs"]}
    assert needs == {"Bob": "child", "Ann": "guess_only", "Cy": "cannot_see", "Di": "cannot_read"}


def test_a_class_with_the_box_and_two_who_play_together(tmp_path):
    lines = script(tmp_path, ["five", *ROUND[2:]], "--box", "--players", 30, "--child", "everybody")
    assert (lines[1]["card"]["phrase"], list(lines[-1]["positions"].values())) == (None, [5, 0, 0, 0])
    assert script(tmp_path, [], "--players", "Ann,Bob")[0]["teams"] == {"Owls": ["Ann", "Bob"]}
    assert run("history", 1, "--data-dir", tmp_path).returncode == 0


def test_modes_and_themes_can_be_named_in_the_games_language_or_by_a_files_own_word():
    assert chosen("pl", modes="Rysowanie, mime,", themes="zwierzęta") == {
        "modes": ("draw", "mime"),
        "themes": ("animals",),
    }
    assert chosen(cards=[Phrase("kettle", theme="Unit 3")], themes="unit 3") == {"themes": ("Unit 3",)}
    assert chosen(guess_only=["Ann", "Cy"]), "teams that were dealt can be dealt otherwise"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"modes": "sing"}, "draw, describe, mime"),
        ({"modes": ""}, "--modes"),
        ({"themes": "cheese"}, "animals, food"),
        ({"box": True, "themes": "food"}, "--box"),
        ({"child": ["Lily"]}, "no player has that name"),
        ({"guess_only": ["everybody"]}, "a player's name"),
        ({"guess_only": ["Ann", "Bob"], "teams": ["Owls:Ann,Bob", "Foxes:Cy,Di"]}, "nobody to show"),
        ({"players": "Ann"}, "2 to 99"),
        ({"players": "12"}, "only above 16"),
    ],
)
def test_flags_that_cannot_be_played(flags, cause):
    with pytest.raises(BadInput, match=cause):
        chosen(**flags)
