from collections import Counter

import pytest

from voice_host.cards import read_board, standard_board
from voice_host.game.pieces import Colour, Mode
from voice_host.system.errors import BadInput


def test_the_standard_board_mixes_the_modes():
    board = standard_board()
    modes = [colour.mode for colour in board.fields]
    assert board.finish == 50
    assert set(Counter(board.fields).values()) == {8, 9}
    assert all(set(modes[start : start + 5]) == set(Mode) for start in range(45))
    assert all(len(set(modes[start : start + 3])) > 1 for start in range(47))
    for period in range(1, 13):
        assert sum(a == b for a, b in zip(modes, modes[period:], strict=False)) < (49 - period) / 2


@pytest.mark.parametrize(
    "content",
    [
        'fields = ["yellow", "pink"]',
        '\ufeff# Short\r\nname = "mine"\r\nFields = [\r\n"YELLOW",\r\n" Pink ",\r\n]\r\n',
        "fields\u00a0= [“yellow”, “pink”]",
        'fields = ["żółty", "różowy"]'.encode("cp1250"),
        'fields = ["yellow", "pink"]'.encode("utf-16"),
    ],
)
def test_a_board_as_people_save_it(save, content):
    assert read_board(save(content, "board.toml")).fields == (Colour.YELLOW, Colour.PINK)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('fields = [\n"pink",\n"red",\n]', 'line 3: field 2 is "red"'),
        ('fields = ["pink", 4]', 'line 1: field 2 is "4"'),
        ("\nfields = [pink]", "line 2: this is not valid TOML"),
        ('fields = [\n"pink"', "line 2: this is not valid TOML"),
        ("fields = " + "[" * 5000, "not valid TOML"),
        ('fields = "pink"', "line 1: a board needs one list"),
        ("", "a board needs one list"),
        ("fields = []", "has 0"),
        ("fields = [" + '"pink",' * 501 + "]", "has 501"),
    ],
    ids=lambda value: value[:25],
)
def test_a_wrong_board_is_named(save, content, message):
    with pytest.raises(BadInput, match=rf"board\.toml.*{message}"):
        read_board(save(content, "board.toml"))
