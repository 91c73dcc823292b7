"""How much the host says, and what it has ready."""

import statistics

import pytest

from tests.support.evenings import SEATINGS, moments, seated, words_a_turn
from tests.support.table import Table, board
from voice_host.game.pieces import Mode, Phrase
from voice_host.host import states
from voice_host.host.voice.forecast import likely_next
from voice_host.messages.events import PhonesChanged, WindowChanged
from voice_host.sound.sentences import sentences
from voice_host.words.language import available, load_language
from voice_host.words.understanding import understand

MOST_WORDS = 26


def turn(table):
    """What the host says in each step of a turn that is guessed, and that does not begin on the start."""
    said = [table.say(text).heard for text in ("three", "ready", "ready")]
    return [*said, table.say(table.card["phrase"]).wait(3).heard]


def after_laps(folder, laps, **options):
    table = Table(folder, **options)
    for _ in range(laps * len(table.teams)):
        table.guess("five")
    return table


@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize("lang", available())
def test_a_turn_has_at_most_26_words_from_the_third_lap(tmp_path, lang, seating):
    counts = words_a_turn(seated(tmp_path, lang, seating))
    assert len(counts) > 5 and statistics.mean(counts) <= MOST_WORDS


def test_whoever_looks_away_is_told_briefly_when_to_look(tmp_path):
    table = after_laps(tmp_path, 2)
    for _ in range(4):
        player, (judges,) = table.demonstrator, set(table.teams) - {table.team}
        warning, showing, start, _ = turn(table)
        assert warning in ("Others, look away.", "Others, no peeking.", f"Only {player} looks.")
        assert showing in (f"{judges}, look.", f"{judges}, look now.", f"{judges} may look.")
        assert sentences(start)[0] in ("Everyone, look.", "Everyone can look.", "Eyes up!")


def test_no_team_always_gets_the_same_wording(tmp_path):
    table, warnings = after_laps(tmp_path, 2, board=board(99)), {"Owls": set(), "Foxes": set()}
    for _ in range(24):
        team, player = table.team, table.demonstrator
        warnings[team].add(turn(table)[0].replace(player, ""))
    assert [len(each) for each in warnings.values()] == [3, 3]


def test_guessers_who_were_not_warned_are_warned_before_the_judges_look(tmp_path):
    table = after_laps(tmp_path / "phone", 2).post(WindowChanged(open=True))
    table.post(PhonesChanged(table.ids("Ann")))
    assert "phone" in table.say("three").heard.lower()
    assert "Owls, look away." in table.say("ready").heard

    table = after_laps(tmp_path / "break", 2).say("three", "ready", "pause", "resume")
    assert "Owls, look away." in table.heard


def test_explain_more_and_talk_less(tmp_path):
    def words(table):
        return len(" ".join(turn(table)).split())

    table = after_laps(tmp_path, 1)
    assert table.say("host, talk less").heard == "Fewer words from now on."
    brief = [words(table), words(table)]
    assert table.say("host, explain more").state == "choosing_deck"
    assert "When you draw" in turn(table)[0]
    assert min(words(table), words(table), words(table)) > max(brief)


@pytest.mark.parametrize("requests, remarks", [(1, True), (2, False)])
def test_a_host_that_is_brief_already_drops_its_remarks(tmp_path, requests, remarks):
    table = Table(tmp_path).say(*["host, talk less"] * requests).guess().guess()
    assert table.positions == {"Owls": 3, "Foxes": 4}
    comfort = [text.format(name="Owls") for text in load_language("en").remarks["bump"]]
    assert any(line in comfort for line in table.said) == remarks


def test_a_phrase_that_is_a_command_is_not_said_on_its_own(tmp_path):
    table = Table(tmp_path, [Phrase("coffee break"), Phrase("lighthouse")]).say("host, talk less")
    assert "“lighthouse”." in sentences(table.guess("three").heard)
    assert "It was coffee break." in sentences(table.guess("four").heard)


def test_a_rematch_stays_brief(tmp_path):
    table = after_laps(tmp_path, 2, board=board(12)).guess("five").say("play again")
    assert table.state == "choosing_deck" and "Ann, free choice." in table.said
    assert any("Foxes" in line and ("rematch" in line or "settle" in line) for line in table.said)


@pytest.mark.parametrize("lang", available())
def test_what_opens_a_ruling_is_ready_and_the_phrase_never_is(tmp_path, lang):
    table, ready, late, said, rounds = seated(tmp_path, lang, "two teams"), set(), [], 0, 0
    for _ in moments(table):
        game = table.host.evening.game
        if len(game.rulings) > 4 and table.said and not game.winners:
            first = sentences(table.said[0])[0]
            assert first in ready or len(game.rulings) == rounds
            late += [first] * (first not in ready)
            said += 1
        rounds, foreseen = len(game.rulings), likely_next(table.host.evening)
        assert likely_next(table.host.evening) == foreseen
        assert not (table.card and table.card["phrase"].casefold() in " ".join(foreseen).casefold())
        ready |= {sentence for line in foreseen for sentence in sentences(line)}
    assert len(late) < said / 10, late


def test_foreseeing_changes_nothing_that_is_said(tmp_path):
    plain, foreseeing = (seated(tmp_path / name, "en", "three alone") for name in ("plain", "foreseeing"))
    for _ in zip(moments(plain), moments(foreseeing), strict=True):
        likely_next(foreseeing.host.evening)
        assert foreseeing.said == plain.said


def test_a_wording_that_holds_the_phrase_is_passed_over(tmp_path):
    table = Table(tmp_path, [Phrase("eye"), Phrase("action", Mode.DRAW)]).say("host, talk less")
    for _ in range(6):
        assert table.start_round("three").card["phrase"] not in table.heard.lower()
        table.say("accept").wait(3)


@pytest.mark.parametrize("lang, seating", [("en", "two teams"), ("pl", "two teams"), ("pl", "three alone")])
def test_no_sentence_of_a_game_would_be_obeyed_if_it_were_heard(tmp_path, lang, seating):
    table, obeyed = seated(tmp_path, lang, seating), set()
    for _ in moments(table):
        for sentence in sentences(table.heard):
            if intent := understand(table.host.evening.language, sentence, states.context(table.host.evening)):
                obeyed.add((table.state, sentence, intent.command))
    assert not obeyed
