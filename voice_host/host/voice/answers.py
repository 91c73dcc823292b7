"""Answers to the commands that change nothing in the game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from voice_host.game.pieces import Asked, State
from voice_host.game.rules import START
from voice_host.game.teams import players_of
from voice_host.host.evening import Evening, Handler, Manner, Move
from voice_host.host.responses import doing, replied
from voice_host.host.timers import Timer
from voice_host.host.voice import narration
from voice_host.host.voice.edits import team_lines
from voice_host.messages.effects import SetVolume
from voice_host.messages.intents import Command, Intent, Topic

C = Command
_VOLUME_STEP, _QUIETEST, _LOUDEST = 20, 10, 100
_OTHER_WHEN_ALONE = (Topic.OPEN_ROUND, Topic.BUMP, Topic.JUDGES)
_UNLISTED = (C.LEADER, C.WHOSE_TURN, C.DISTANCE, C.EXPLAIN, C.ROSTER, C.LAST_TURN, C.NEVER_MIND)
_OF_NEWCOMERS = (C.RULES, C.EXPLAIN, C.ROSTER)  # in the set-up, nobody has been told to say "host"
_ASKED_ABOUT: dict[Asked | None, Topic] = {
    Asked.PLAYERS: Topic.PLAYERS,
    Asked.STRICTNESS: Topic.STRICTNESS,
    Asked.PACE: Topic.PACE,
}


def moves(e: Evening) -> Iterator[Move]:
    handlers = AT_ANY_TIME if e.state is State.SETUP else ABOUT_THE_GAME | AT_ANY_TIME
    for command, handler in handlers.items():
        own = e.move(command, handler, offered=command not in _UNLISTED).option
        yield Move(replace(own, eager=e.state is State.SETUP and command in _OF_NEWCOMERS), handler)


def _about_the_game(answer: Callable[[Evening], Sequence[str]]) -> Handler:
    return lambda e, _: replied(e, *([e.line("no_game_yet")] if e.play.phase is State.SETUP else answer(e)))


def _leader(e: Evening) -> list[str]:
    game, fields = e.game, sorted(e.game.positions.values())
    if game.together:
        return [f"{narration.standing(e.lines, game)}."]
    if game.winners:
        return [e.line("lead_won", teams=narration.names(e.lines, game.winners))]
    if len(game.leaders) == 1:
        return [e.line("lead_one", team=game.leaders[0].name, fields=e.lines.count("fields", fields[-1] - fields[-2]))]
    key = "lead_none" if fields[-1] == START else "lead_shared"
    return [e.line(key, teams=narration.names(e.lines, game.leaders), number=fields[-1])]


def _whose_turn(e: Evening) -> list[str]:
    key = "whose_turn_over" if e.game.winners else "whose_turn_alone" if e.game.alone else "whose_turn"
    key = "turn_box_alone" if e.game.playing.crowd and not e.game.winners else key
    player, mode = e.game.demonstrator.name, e.play.round.mode if e.play.round else e.game.mode
    does = [e.line("picked", player=player, does=e.line(f"does_{mode}"))] if mode and not e.game.winners else []
    return [e.line(key, player=player, team=e.game.playing.name), *does]


def _roster(e: Evening, intent: Intent) -> Evening:
    teams = e.game.coming.teams
    if e.play.phase is State.SETUP and e.game.setup.question is Asked.PLAYERS:
        names = e.lines.listing([player.name for player in players_of(teams)])
        return replied(e, e.line("setup_names_so_far", names=names) if teams else e.line("roster_none"))
    asked = tuple(team for team in teams if team.id == intent.team and not e.game.coming.alone)
    return replied(e, *team_lines(e.lines, asked or teams))


def _last_turn(e: Evening) -> list[str]:
    if not e.game.rulings:
        return [e.line("last_turn_none")]
    last = e.game.rulings[-1]
    phrase = [e.line("phrase_was", phrase=last.round.phrase.text)] if last.round.phrase and not e.play.round else []
    return [e.line(f"last_turn_{last.outcome}"), *phrase, f"{narration.standing(e.lines, e.game)}."]


def _distance(e: Evening) -> list[str]:
    game = e.game
    left = [
        e.line(
            "distance_of", team=team.name, fields=e.lines.count("fields", game.board.finish - game.positions[team.id])
        )
        for team in game.teams
    ]
    return _leader(e) if game.winners else [e.line("distance", distances=", ".join(left))]


def _time(e: Evening, intent: Intent) -> Evening:
    if e.play.round:
        return replied(e, e.line("time_left", seconds=narration.seconds(e.lines, e.timers.left(Timer.SAND))))
    whole = e.line("time_whole", seconds=narration.seconds(e.lines, e.game.coming.agreement.hourglass))
    return replied(e, *narration.time_left(e.lines, e.game), whole)


def _repeat(e: Evening, intent: Intent) -> Evening:
    if e.state is State.CONFIRMING and e.play.outcome:  # the last thing heard was a chime
        return replied(e, e.line(f"pending_{e.play.outcome}"))
    return replied(e, *map(str, e.speech.last))


def _rule_in_play(e: Evening) -> list[str]:
    return [e.line(f"rules_{e.play.round.mode}")] if e.play.round and e.play.round.mode else []


def _explain(e: Evening, intent: Intent) -> Evening:
    about = _ASKED_ABOUT.get(e.game.setup.question) if intent.command is C.EXPLAIN else None
    intent = replace(intent, topic=intent.topic or about)
    match intent.topic:
        case None:
            return replied(e, *(_rule_in_play(e) * (e.state is not State.PAUSED) or narration.rules(e.lines, e.game)))
        case Topic.DRAW | Topic.DESCRIBE | Topic.MIME:
            return replied(e, e.line(f"rules_{intent.topic}"))
        case topic if topic in _OTHER_WHEN_ALONE and e.game.together:
            return replied(e, e.line("pair_explained"))
        case Topic.DECKS if e.play.deck:
            return replied(e, e.line("card_from_deck", number=e.play.deck), e.line("explain_decks"))
        case Topic.FOUL if _rule_in_play(e):
            return replied(e, e.line("explain_foul_now"), *_rule_in_play(e))
        case Topic.STRICTNESS if e.play.phase is not State.SETUP:
            return replied(e, e.line("explain_strictness"), e.line(f"agreed_{e.game.coming.agreement.strictness}"))
    return replied(
        e, e.line(f"explain_{intent.topic}" + "_alone" * (intent.topic in _OTHER_WHEN_ALONE and e.game.alone))
    )


def _volume(e: Evening, intent: Intent) -> Evening:
    louder = intent.command is C.LOUDER
    if e.volume >= _LOUDEST if louder else e.volume <= _QUIETEST:
        return replied(e, e.line("loudest" if louder else "quietest"))
    volume = max(_QUIETEST, min(e.volume + (_VOLUME_STEP if louder else -_VOLUME_STEP), _LOUDEST))
    return replied(doing(replace(e, volume=volume), SetVolume(volume)), e.line("volume"))


def _explain_more(e: Evening, intent: Intent) -> Evening:
    e = replace(e, manner=Manner.FULL, lines=replace(e.lines, brief=False, told=frozenset()))
    return replied(e, e.line("explaining_more"), *_rule_in_play(e))


def _talk_less(e: Evening, intent: Intent) -> Evening:
    """Where it is brief already, the remarks go."""
    manner, key = (Manner.NO_REMARKS, "no_remarks") if e.lines.brief else (Manner.BRIEF, "talking_less")
    return replied(replace(e, manner=manner, lines=replace(e.lines, brief=True)), e.line(key))


ABOUT_THE_GAME: dict[Command, Handler] = {
    C.SCORE: _about_the_game(lambda e: [f"{narration.standing(e.lines, e.game)}."]),
    C.LEADER: _about_the_game(_leader),
    C.WHOSE_TURN: _about_the_game(_whose_turn),
    C.DISTANCE: _about_the_game(_distance),
    C.LAST_TURN: _about_the_game(_last_turn),
    C.TIME: _time,
}
AT_ANY_TIME: dict[Command, Handler] = {
    C.REPEAT: _repeat,
    C.ROSTER: _roster,
    C.NEVER_MIND: lambda e, _: replied(e, e.line("never_mind")),
    C.RULES: _explain,
    C.EXPLAIN: _explain,
    C.LOUDER: _volume,
    C.QUIETER: _volume,
    C.EXPLAIN_MORE: _explain_more,
    C.TALK_LESS: _talk_less,
}
