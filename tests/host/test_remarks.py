import random
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.table import TEAMS, THREE, board
from voice_host.game import rules
from voice_host.game.pieces import Agreement, Mode, Outcome, Phrase
from voice_host.host.voice.narration import remarked
from voice_host.host.voice.remarks import MOST_OF_A_KIND, Feat, challengers, next_remark, noticed, remarks_so_far
from voice_host.words.language import available, load_language

DECKS = (3, 4, 5)


def new_game(teams=TEAMS, fields=49):
    return rules.new_game(teams, board(fields), Agreement())


def turn(game, deck, seconds=30.0, by=None, phrase="lighthouse"):
    """Deck 0 is a miss. With `by`, an open round that this team got."""
    round = rules.begin_round(game, len(game.rulings), deck or 3, Phrase(phrase, open=by is not None), Mode.DRAW)
    team = None if by is None else game.teams[by].id
    return rules.rule(game, round, Outcome.GUESSED if deck else Outcome.NO_POINTS, team, seconds)


def played(*decks, fields=49):
    game = new_game(fields=fields)
    for deck in decks:
        game = turn(game, deck)
    return game


def feats(game):
    return {remark.feat: remark.name for remark in noticed(game, 5)}


@pytest.mark.parametrize(
    "decks, expected",
    [
        ((5, 3, 0, 4), {Feat.NEW_LEADER: "Foxes"}),
        ((3, 4, 4, 4), {}),  # the lead changes with every move
        ((3, 5), {}),
        ((5, 0, 5, 4, 0, 4, 0, 4), {Feat.COMEBACK: "Foxes", Feat.NEW_LEADER: "Foxes", Feat.STREAK: "Foxes"}),
        ((3, 0, 3, 0, 3), {Feat.STREAK: "Owls"}),
        ((3, 0, 0, 0, 3, 0, 3), {}),
        ((4, 4), {Feat.BUMP: "Owls"}),
        ((0, 5, 0, 0, 0, 0, 3), {Feat.MOVING_AGAIN: "Owls"}),
        ((3, 0, 3, 0, 3, 0, 0), {}),
    ],
)
def test_what_is_noticed_in_the_race(decks, expected):
    assert feats(played(*decks)) == expected


def test_one_card_from_winning_goes_by_the_highest_deck_and_the_pace():
    game = played(3, 5, fields=9)
    assert feats(game) == {Feat.NEARLY_WON: "Foxes"}
    assert noticed(game, 4) == noticed(replace(game, agreement=Agreement(pace=-1)), 5) == []


def test_what_is_noticed_in_a_round():
    assert feats(turn(new_game(), 3, seconds=58)) == {Feat.LAST_SECOND: "Ann"}
    assert feats(turn(new_game(), 3, seconds=55)) == feats(turn(new_game(), 0, seconds=60)) == {}
    assert feats(turn(new_game(), 3, by=1)) == {Feat.STOLEN: "Foxes"}
    three_guessed = played(5, 3, 5, 0, 0)
    (record,) = noticed(turn(three_guessed, 3, seconds=8), 5)
    assert (record.feat, record.name, record.count) == (Feat.RECORD, "Cy", 8)
    assert feats(turn(three_guessed, 3, seconds=29.9)) == feats(turn(played(5), 3, seconds=8)) == {}


def test_the_best_of_slow_guesses_is_no_record():
    three_guessed = played(5, 3, 5, 0, 0)
    assert feats(turn(three_guessed, 3, seconds=20)) == {Feat.RECORD: "Cy"}
    assert feats(turn(three_guessed, 3, seconds=25)) == {}


def test_a_team_that_goes_back_twice_is_named_once(table):
    game = turn(replace(new_game(), positions={TEAMS[0].id: 9, TEAMS[1].id: 5}), 3, by=1)
    _, (_, bumped, further) = remarked(table().host.evening, game)
    assert "Owls" in bumped and further == "And further back, to field 6."


def test_three_who_play_alone_can_be_level():
    game = new_game(THREE)
    for deck, by in [(3, 1), (0, None), (0, None), (0, None), (0, None), (3, 0)]:
        game = turn(game, deck, by=by)
    assert feats(game) == {Feat.NEW_LEADER: "Ann"}
    game = turn(turn(game, 0), 3, by=2)
    assert Feat.LEVEL in feats(game)


def random_game(chance, teams):
    """The game after each ruling."""
    game = new_game(teams)
    while not game.winners:
        rivals = [place for place, team in enumerate(teams) if team.id != game.turn]
        by = chance.choice(rivals) if game.alone or chance.random() < 0.1 else None
        game = turn(game, chance.choice([0, 0, *DECKS]), chance.uniform(1, 60), by, f"secret{len(game.rulings)}")
        yield game


def commentator(evening):
    def remarks_of(game):
        nonlocal evening
        evening, said = remarked(evening, game)
        return said[len(game.rulings[-1].steps) :]

    return remarks_of


@pytest.mark.parametrize("code", available())
def test_remarks_are_short_and_apart_and_never_come_twice_or_name_a_phrase(table, code):
    chance, kinds, evening = random.Random(1), set(), table(lang=code).host.evening
    for teams in [TEAMS, THREE] * 10:
        remarks_of, said = commentator(evening), {}
        for game in random_game(chance, teams):
            if remark := remarks_of(game):
                (said[len(game.rulings)],) = remark
                assert game.rulings[-1].outcome is Outcome.GUESSED
        assert len(set(said.values())) == len(said) > 2
        assert all(later - earlier >= 2 for earlier, later in pairwise([0, *said]))
        assert all(len(text.split()) <= 7 and "secret" not in text for text in said.values())
        assert [remark.rounds for remark in remarks_so_far(game, 5)] == list(said)
        assert next_remark(game, 5, ()) is None
        kinds |= {remark.feat for remark in remarks_so_far(game, 5)}
    assert kinds == set(Feat)


def test_a_resumed_game_goes_on_with_the_same_remarks(table):
    moments, evening = list(random_game(random.Random(2), TEAMS)), table().host.evening
    said = list(map(commentator(evening), moments))
    resumed = commentator(replace(evening, remarks=remarks_so_far(moments[11], 5)))
    assert list(map(resumed, moments[12:])) == said[12:]
    assert any(said[12:])


def test_a_ruling_that_is_made_again_gets_no_second_remark(table):
    remarks_of, game = commentator(table().host.evening), played(4, 4)
    assert [len(remarks_of(game)) for _ in range(2)] == [1, 0]


def test_a_rematch_is_noticed_once_and_only_for_the_same_teams(table):
    assert challengers(played(5, fields=3), new_game(THREE)) == []
    t = table(board=board(3)).guess().say("play again")
    (rematch,) = [line for line in t.said if "rematch" in line or "settle" in line]
    assert "Foxes" in rematch and "Owls" not in rematch
    assert rematch not in t.say("next player").said


@pytest.mark.parametrize("code", available())
def test_every_feat_has_wordings_enough(code):
    remarks = load_language(code).remarks
    assert set(remarks) == set(Feat)
    for wordings in remarks.values():
        assert len({text.format(name="Ann", seconds="", phrases="") for text in wordings}) >= MOST_OF_A_KIND
