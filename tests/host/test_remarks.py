import random
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.table import TEAMS, THREE, board
from voice_host.game import rules
from voice_host.game.pieces import Agreement, Mode, Outcome, Phrase
from voice_host.host.narrator import Narrator
from voice_host.host.remarks import MOST_OF_A_KIND, Feat, next_remark, noticed, remarks_so_far
from voice_host.words.language import available, load_language
from voice_host.words.lines import Lines

DECKS = (3, 4, 5)


def new_game(teams=TEAMS, fields=49):
    return rules.new_game(teams, board(fields), Agreement())


def turn(game, deck, seconds=30.0, by=None, phrase="lighthouse"):
    """Deck 0 is a miss. With `by`, an open round that this team got."""
    round = rules.begin_round(game, game.rounds_played, deck or 3, Phrase(phrase, open=by is not None), Mode.DRAW)
    return rules.rule(game, round, Outcome.GUESSED if deck else Outcome.NO_POINTS, by, seconds)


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


def test_a_team_that_goes_back_twice_is_named_once():
    game = turn(replace(new_game(), positions=(9, 5)), 3, by=1)
    _, bumped, further = narrator_for("en", new_game()).moves(game)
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
        rivals = [team for team in range(len(teams)) if team != game.turn]
        by = chance.choice(rivals) if game.alone or chance.random() < 0.1 else None
        game = turn(game, chance.choice([0, 0, *DECKS]), chance.uniform(1, 60), by, f"secret{game.rounds_played}")
        yield game


def remarks_of(narrator, game):
    said = narrator.moves(game)[len(game.rulings[-1].steps) :]
    if not game.winners:
        narrator.turn(game, DECKS)
    return said


def narrator_for(code, game):
    narrator = Narrator(Lines(load_language(code), random.Random(0)))
    narrator.turn(game, DECKS)
    return narrator


@pytest.mark.parametrize("code", available())
def test_remarks_are_short_and_apart_and_never_come_twice_or_name_a_phrase(code):
    chance, kinds = random.Random(1), set()
    for teams in [TEAMS, THREE] * 10:
        narrator, said = narrator_for(code, new_game(teams)), {}
        for game in random_game(chance, teams):
            if remark := remarks_of(narrator, game):
                (said[game.rounds_played],) = remark
                assert game.rulings[-1].outcome is Outcome.GUESSED
        assert len(set(said.values())) == len(said) > 2
        assert all(later - earlier >= 2 for earlier, later in pairwise([0, *said]))
        assert all(len(text.split()) <= 7 and "secret" not in text for text in said.values())
        assert [remark.rounds for remark in remarks_so_far(game, 5)] == list(said)
        assert next_remark(game, 5, ()) is None
        kinds |= {remark.feat for remark in remarks_so_far(game, 5)}
    assert kinds == set(Feat)


def test_a_resumed_game_goes_on_with_the_same_remarks():
    moments = list(random_game(random.Random(2), TEAMS))
    whole = narrator_for("en", new_game())
    said = [remarks_of(whole, game) for game in moments]
    resumed = narrator_for("en", moments[11])
    assert [remarks_of(resumed, game) for game in moments[12:]] == said[12:]
    assert any(said[12:])


def test_a_ruling_that_is_made_again_gets_no_second_remark():
    narrator, game = narrator_for("en", new_game()), played(4, 4)
    assert [len(remarks_of(narrator, game)) for _ in range(2)] == [1, 0]


def test_a_rematch_is_noticed_once_and_only_for_the_same_teams():
    narrator, won = narrator_for("en", new_game()), played(5, fields=3)
    narrator.finish(won)
    assert len(narrator.copy().turn(new_game(THREE), DECKS)) == 2
    rematch, *rest = narrator.turn(new_game(), DECKS)
    assert "Foxes" in rematch and "Owls" not in rematch
    assert len(rest) == len(narrator.turn(new_game(), DECKS)) == 2


@pytest.mark.parametrize("code", available())
def test_every_feat_has_wordings_enough(code):
    remarks = load_language(code).data["remarks"]
    assert set(remarks) == set(Feat)
    for wordings in remarks.values():
        assert len({text.format(name="Ann", seconds="", phrases="") for text in wordings}) >= MOST_OF_A_KIND
