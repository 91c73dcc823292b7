import json
from functools import partial

import pytest
from typer.testing import CliRunner

from voice_host.cards import built_in, read_cards
from voice_host.cards.check import report
from voice_host.cards.decks import deck_path
from voice_host.cli.cards import app
from voice_host.game.pieces import DECKS
from voice_host.game.themes import Theme
from voice_host.system.errors import BadInput
from voice_host.words.language import available


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def test_list_as_json(save):
    path = save(
        "phrase,mode,open,also,theme,child,hint\nlighthouse,draw,,,Places,x,by the sea\n"
        "The Lord of the Rings,,x,LOTR|Tolkien\n"
    )
    assert run("list", path, "--json").stdout.splitlines() == [
        '{"phrase": "lighthouse", "deck": 3, "mode": "draw", "open": false, "also": [], '
        '"theme": "travel", "child": true, "hint": "by the sea"}',
        '{"phrase": "The Lord of the Rings", "deck": 5, "mode": null, "open": true, "also": ["LOTR", "Tolkien"], '
        '"theme": null, "child": false, "hint": ""}',
    ]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_list_without_a_file_gives_the_built_in_decks(language):
    lines = [json.loads(line) for line in run("list", "--lang", language, "--json").stdout.splitlines()]
    assert len({line["phrase"] for line in lines}) >= 2640
    assert {line["deck"] for line in lines} == {3, 4, 5}
    assert {line["theme"] for line in lines} == set(Theme)
    assert sum(line["child"] for line in lines) >= 600


@pytest.mark.parametrize("language", available())
def test_the_game_gets_the_decks_that_the_check_reads(language):
    assert built_in(language) == tuple(p for deck in DECKS for p in read_cards(deck_path(language, deck), language))


def test_json_survives_a_narrow_encoding(save):
    result = CliRunner(charset="ascii").invoke(app, ["list", str(save("żółw")), "--json"])
    assert json.loads(result.stdout)["phrase"] == "żółw"


def test_the_table_shows_text_as_text(save):
    assert "4     any   [bold]big[/bold] :cat:" in run("list", save("[bold]big[/bold] :cat:")).stdout


def test_five_inside_jokes_pass(save):
    result = run("check", save("Bob's zorbnik\nthe Tuesday incident\nAnn parks, badly\nfloof\nGrandma's wifi\n"))
    assert result.exit_code == 0
    assert result.stdout.endswith("5 phrases (1 in deck 3, 2 in deck 4, 2 in deck 5; 0 open); 0 errors, 0 warnings\n")


def test_a_broken_rule_fails_the_check(monkeypatch, tmp_path):
    for code, text in {"en": "cat", "pl": "kot"}.items():
        (tmp_path / code).mkdir()
        for deck in DECKS:
            (tmp_path / code / f"deck{deck}.tsv").write_text(text)
    monkeypatch.setattr(report, "check_built_in", partial(report.check_built_in, folder=tmp_path))
    result = run("check")
    assert result.exit_code == 1
    assert result.stdout.count("2,640 are needed") == 2


def test_an_unreadable_file_is_bad_input(save):
    with pytest.raises(BadInput, match="line 2"):
        run("check", save("phrase,mode\ncat,sing"))
