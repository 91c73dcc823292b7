"""The file of the table's own cards, which people may also edit."""

import pytest

from voice_host.messages.events import CardWritten


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "own-cards.en.txt"


def own(t):
    return [(card.text, card.author_name) for card in t.host.evening.play.decks.own]


def test_lines_that_a_person_or_another_host_has_added_stay(table, file):
    file.write_text(f"żółw ninja\tAnn\n\n{'x' * 61}\n", encoding="utf-8-sig", newline="\r\n")
    one, other = table(), table()
    assert own(one) == [("żółw ninja", "Ann")]
    one.post(CardWritten("Bobzilla", one.id("Cy"), keep=True))
    other.post(CardWritten("the incident", keep=True))
    assert own(table()) == [("żółw ninja", "Ann"), ("Bobzilla", "Cy"), ("the incident", "")]
    assert ("x" * 61 in file.read_text(encoding="utf-8"), file.stat().st_mode & 0o077) == (True, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("żółw".encode("cp1250"), "UTF-8"), ("cat".encode("utf-16"), "UTF-8"), (b"cat\n" * 300_000, "1 MB")],
    ids=["cp1250", "utf-16", "large"],
)
def test_a_file_that_cannot_be_read_is_named_and_left_as_it_is(table, file, content, cause):
    file.write_bytes(content)
    t = table().post(CardWritten("Bobzilla", keep=True))
    assert (own(t), file.read_bytes()) == ([("Bobzilla", "")], content)
    assert [cause in warning for warning in t.warnings] == [True, True]
