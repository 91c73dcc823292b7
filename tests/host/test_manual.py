"""docs/commands.md is true."""

import re
from pathlib import Path

import pytest

from tests.support.table import TEAMS
from tests.support.teams import make_team
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, option
from voice_host.words.language import load_language
from voice_host.words.understanding import understand

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
POLISH_TEAMS = (make_team("Sowy", ("Ania", "Bartek")), make_team("Lisy", ("Ola", "Tomek")))
# The manual describes these in its table of states, or of doubts.
ANSWERS = {Command.DECK, Command.PHRASE, Command.CLAIM, Command.UNCLEAR_CLAIM, Command.PLAYER, Command.PROTEST}


@pytest.mark.parametrize(("code", "column", "teams"), [("en", 1, TEAMS), ("pl", 2, POLISH_TEAMS)])
def test_the_manual_has_a_wording_for_every_command_and_each_is_understood(code, column, teams):
    language, listed = load_language(code), set(Command) - ANSWERS - {Command.CALL, Command.NOT_UNDERSTOOD}
    section = MANUAL.partition("\n## Commands")[2].partition("\n## ")[0]
    cells = [row.split("|")[column].strip() for row in re.findall(r"^\| (?!English).*", section, re.MULTILINE)]
    found = set()
    for wording in (wording for cell in cells for wording in cell.split(", ")):
        contexts = (Context((option(language, command, main=True),), teams) for command in listed)
        meant = {understand(language, wording, context, typed=True).command for context in contexts} & listed
        assert meant, wording
        found |= meant
    assert found == listed
