import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.table import THREE, board
from voice_host.game.pieces import Agreement, Phrase, Strictness
from voice_host.messages.events import Drawn
from voice_host.storage.database import FILE
from voice_host.system.errors import BadInput

WORDS = [Phrase(f"word{letter}") for letter in "abcdefgh"]


def leave(t):
    t.journal.close()
    return t


def test_resume_restores_everything_and_a_cut_off_round_is_used_up(table):
    first = table(WORDS, board=board(20), pace=1, strictness="loose").guess("three").miss("three").say("next player")
    played = {round.phrase for round in first.scene.played} | {leave(first.start_round("three")).card["phrase"]}
    t = table([Phrase("other")], THREE, resume=True)
    assert (t.state, t.demonstrator, t.positions) == ("choosing_deck", "Ann", {"Owls": 4, "Foxes": 0})
    assert (t.scene.agreement, t.scene.board.finish) == (Agreement(Strictness.LOOSE, 1), 21)
    for _ in range(5):
        played.add(t.miss("three").scene.played[-1].phrase)
    assert played == {phrase.text for phrase in WORDS}


def test_an_undo_is_stored_and_a_resumed_ruling_can_be_undone(table):
    leave(table().guess().guess().say("undo"))
    t = table(resume=True)
    assert (t.team, t.positions) == ("Foxes", {"Owls": 4, "Foxes": 0})
    leave(t.say("undo", "foul"))
    assert [round.outcome for round in table(resume=True).scene.played] == ["foul"]


def test_a_drawing_is_kept_even_if_it_comes_after_the_ruling(table):
    leave(table().guess().post(Drawn(1, "[[1, 2]]")).guess().guess())
    assert [round.drawing for round in table(resume=True).scene.played] == ["[[1, 2]]", None, None]


def test_no_phrase_comes_twice_across_evenings_with_the_same_seed(table):
    played = [leave(table(WORDS, seed=7).miss("three")).scene.played[0].phrase for _ in range(16)]
    assert len(set(played[:8])) == 8
    assert played[8:] == played[:8]


@pytest.mark.parametrize(
    ("answer", "positions"),
    [("yes", [4, 0]), ("carry on", [4, 0]), ("no", [0, 0, 0]), ("new game", [0, 0, 0]), ("/wait 15", [0, 0, 0])],
)
def test_an_unfinished_game_is_offered(table, answer, positions):
    leave(table().guess())
    t = table(teams=THREE, offer=True)
    assert "unfinished" in t.heard
    assert list(t.say(answer).positions.values()) == positions
    assert t.say("four").state in ("choosing_phrase", "memorising")


def test_a_game_that_was_won_is_not_resumed(table):
    assert leave(table(board=board(2)).guess()).journal.unfinished() is None


def test_two_hosts_on_one_folder_keep_to_their_own_games(table):
    one, two = table().guess(), table(teams=THREE)
    assert two.journal.unfinished() is None
    two.guess().say("Bob")
    leave(one.guess("five"))
    assert table(resume=True).positions == {"Owls": 4, "Foxes": 5}
    leave(two)
    assert table(resume=True).positions == {"Ann": 4, "Bob": 4, "Cy": 0}


def test_a_newer_store_is_refused_untouched(table, tmp_path):
    leave(table().guess())
    path = tmp_path / "data" / FILE
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 4")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer"):
        table()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: b"x",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_store_is_set_aside_each_time(table, tmp_path, damage):
    path, damaged = tmp_path / "data" / FILE, []
    leave(table().guess())
    for _ in range(2):
        damaged.append(damage(path.read_bytes()))
        path.write_bytes(damaged[-1])
        t = leave(table(offer=True).guess())
        assert "set aside" in t.warnings[0]
    assert [file.read_bytes() for file in sorted(path.parent.glob("games.damaged-*.sqlite"))] == damaged
    assert table(resume=True).positions["Owls"] == 4


def test_with_a_full_disk_the_game_goes_on_and_is_saved_later(table):
    t = table().guess().start_round("five")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        first, second = t.say("accept", "accept").heard, t.guess().heard
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert "not being saved" in first
    assert "not being saved" not in second
    assert t.scene.notices
    assert not leave(t.miss()).scene.notices
    assert len(table(resume=True).scene.played) == 4
