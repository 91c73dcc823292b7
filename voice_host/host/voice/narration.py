"""Puts the game into words."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace

from voice_host.game import awards
from voice_host.game.pieces import Mode, Outcome, Step, Teams
from voice_host.game.rules import START, Game, Round, Ruling, would_bump, would_win
from voice_host.game.tally import record_of, tally
from voice_host.host.evening import Evening, Manner
from voice_host.host.voice.awards import awards_of
from voice_host.host.voice.remarks import next_remark
from voice_host.messages.intents import Command
from voice_host.words.commands import Context, Option, option
from voice_host.words.lines import Lines
from voice_host.words.tokens import number_word
from voice_host.words.understanding import understand

_SPOKEN_AWARDS, _MOST_HOLDERS = 2, 2
_LAPS_IN_FULL = 2
_AFTER_A_RULING = (
    Command.DECK, Command.ACCEPT, Command.FOUL, Command.REJECT, Command.UNDO,
    Command.PAUSE, Command.WAIT, Command.NEXT_PLAYER, Command.PLAY_AGAIN, Command.QUIT,
)  # fmt: skip

# A turn


def brief_if_due(e: Evening, game: Game) -> Evening:
    due = e.manner is Manner.USUAL and len(game.rulings) >= _LAPS_IN_FULL * len(game.teams)
    return replace(e, manner=Manner.BRIEF, lines=replace(e.lines, brief=True)) if due else e


def turn(lines: Lines, game: Game, offered: Sequence[int]) -> list[str]:
    key = "turn" if game.mode else "turn_box" if game.agreement.box else "turn_start"
    key += "_alone" * (game.alone or game.together or bool(game.playing.crowd))
    does = game.mode and lines.line(f"does_{game.mode}")
    said: list[str] = [lines.line(key, team=game.playing.name, player=game.demonstrator.name, does=does)]
    if len(offered) == 1:
        return [*said, lines.line("ask_only_deck", decks=decks(lines, offered))]
    winning = [deck for deck in offered if would_win(game, deck)]
    if 0 < len(winning) < len(offered):  # if any deck would, there is nothing to weigh
        said.append(lines.line("would_win", decks=decks(lines, winning)))
    first = [] if lines.brief or game.agreement.box else lines.once("ask_deck_first", decks=decks(lines, offered))
    return said + (first or [lines.line("ask_deck")])


def paper(e: Evening) -> list[str]:
    return e.lines.once("paper") if Mode.DRAW in e.game.agreement.modes else []


def demonstrator(lines: Lines, game: Game) -> str:
    """Once a class has sent somebody, it is no longer just somebody."""
    return lines.line("class_demonstrator") if game.demonstrator.crowd else game.demonstrator.name


def looking(lines: Lines, game: Game, key: str) -> str:
    """Who is to look away, or may look again."""
    if game.together:
        partner = next(player for player in game.playing.players if player != game.demonstrator)
        return lines.line(f"pair_{key}", player=partner.name)
    return lines.line(key, player=demonstrator(lines, game))


def decks(lines: Lines, numbers: Sequence[int]) -> str:
    return lines.listing([number_word(lines.language, deck) for deck in numbers], "or")


def hint(lines: Lines, game: Game, offered: Sequence[int]) -> list[str]:
    said: list[str] = [
        lines.line("hint_bump", deck=decks(lines, [deck]), teams=names(lines, teams))
        for deck in offered
        if (teams := would_bump(game, deck))
    ]
    return said or [lines.line("hint_alone" if game.alone else "pair_hint" if game.together else "hint_none")]


def round(lines: Lines, game: Game, round: Round) -> list[str]:
    """What everybody should know before the Demonstrator sees the phrase."""
    player, said = game.demonstrator.name, list[str]()
    if round.mode and round.mode is not game.mode:
        key = "own_mode" if game.mode else "picked"
        said.append(lines.line(key, player=player, does=lines.line(f"does_{round.mode}")))
    if round.phrase and round.phrase.mode not in (None, round.mode):
        meant, does = lines.line(f"mode_{round.phrase.mode}"), lines.line(f"does_{round.mode}")
        said.append(lines.line("mode_overridden", mode=meant, player=player, does=does))
    if round.open and game.alone:  # where every round is open, that is no news
        said += lines.once("open_alone", player=player)
    elif round.open:
        said += lines.once("open_first", player=demonstrator(lines, game)) or [lines.line("open")]
    said += lines.once(f"rules_{round.mode}") if round.mode else []
    return said + ([] if lines.brief or game.agreement.box else lines.once("say_ready"))


def judges(lines: Lines, game: Game, key: str) -> str:
    teams = tuple(team for team in game.teams if team.id != game.turn)
    judges = teams[0].name if len(teams) == 1 else lines.line("other_judges", teams=names(lines, teams))
    return lines.line(key, judges=judges, team=game.playing.name)


def claim_choices(lines: Lines, game: Game, key: str) -> list[str]:
    return [
        lines.line(key, number=number_word(lines.language, number), team=team.name)
        for number, team in enumerate(game.teams, 1)
        if not (game.alone and team.id == game.turn)
    ]


def ask_claim(lines: Lines, game: Game) -> str:
    first = lines.once("ask_claim_first", choices=", ".join(claim_choices(lines, game, "claim_choice")))
    return first[0] if first and not lines.brief else lines.line("ask_claim")


def ruling(lines: Lines, ruling: Ruling) -> str:
    """The outcome is a sentence of its own, so that it can be made ready without the phrase."""
    if not (phrase := ruling.round.phrase):
        return lines.line(ruling.outcome)
    # Said on its own after a ruling, "coffee break" or "high five" might be obeyed.
    commands = Context(tuple(option(lines.language, each) for each in _AFTER_A_RULING))
    known = ruling.outcome is Outcome.GUESSED and not understand(lines.language, phrase.text, commands)
    return lines.line(ruling.outcome).then(lines.line("phrase_guessed" if known else "phrase_was", phrase=phrase.text))


def remarked(e: Evening, game: Game) -> tuple[Evening, list[str]]:
    """The latest ruling's moves, and maybe a remark."""
    steps, said = game.rulings[-1].steps, list[str]()
    for before, step in zip((None, *steps), steps, strict=False):
        said.append(_step(e.lines.after(said), game, step, before))
    if e.manner is Manner.NO_REMARKS or not (remark := next_remark(game, max(e.play.offered), e.remarks)):
        return e, said
    # Each game begins the wordings elsewhere, by something that a resumed game still knows.
    phrase, wordings = game.rulings[0].round.phrase, e.language.remarks[remark.feat]
    first = zlib.crc32(phrase.text.encode()) if phrase else 0
    wording = wordings[(first + sum(each.feat is remark.feat for each in e.remarks)) % len(wordings)]
    counts = {unit: e.lines.count(unit, remark.count) for unit in ("phrases", "seconds")}
    return replace(e, remarks=(*e.remarks, remark)), [*said, wording.format(name=remark.name, **counts)]


def _step(lines: Lines, game: Game, step: Step, before: Step | None) -> str:
    place = lines.line({START: "at_start", game.board.finish: "at_finish"}.get(step.end, "at_field"), number=step.end)
    if before and before.team == step.team:  # bumped by the team that took its open round, and then set back
        return lines.line("further_back", place=place)
    forward = "first_move" if step.start == START else "forward"
    key = "bumped" if step.bumped else forward if step.end > step.start else "back"
    fields = lines.count("fields", abs(step.end - step.start))
    return lines.line(key, team=game.team(step.team).name, fields=fields, place=place)


# The game's end


def last_lap(lines: Lines, game: Game, *, time_is_up: bool) -> list[str]:
    """What the table should know of the end, after a turn."""
    if game.finish_reached:
        return []
    if game.together:
        return [lines.line("pair_time_is_over")] if game.winners else []
    if game.winners:
        return [lines.line("party_time_is_over" if time_is_up else "party_laps_over")]
    if game.last_lap:
        last_turn = game.turn == game.teams[-1].id
        return [lines.line("party_time_is_up" if time_is_up else "party_last_turn")] * (time_is_up or last_turn)
    # The time may run out in a lap's very last turn, and then there is no later moment to warn the table.
    usual_lap = game.seconds_played / max(len(game.rulings), 1) * len(game.teams)
    is_short = game.turn == game.teams[0].id and game.seconds_left is not None and game.seconds_left <= usual_lap
    return [lines.line("party_time_is_short", minutes=_minutes(lines, game))] * is_short


def time_left(lines: Lines, game: Game) -> list[str]:
    if game.winners or not (game.last_lap or game.seconds_left):
        return []
    return [lines.line("change_last_lap" if game.last_lap else "party_time_left", minutes=_minutes(lines, game))]


def finish_of_two(e: Evening) -> list[str]:
    mark = _mark(e.lines, e.game, e.game.positions[e.game.turn], e.game.seconds_played)
    return [e.line("pair_result", mark=mark), record_line(e), *_recap(e.lines, e.game)]


def record_so_far(e: Evening) -> str:
    if e.game.winners:
        return record_line(e)
    record = record_of(e.game, e.results)
    return (
        e.line("pair_record_is", mark=_mark(e.lines, e.game, record.position, record.seconds))
        if record
        else e.line("pair_no_record")
    )


def record_line(e: Evening) -> str:
    if not (record := record_of(e.game, e.results)):
        return e.line("pair_first_record")
    key = "pair_new_record" if record.is_beaten_by(e.game) else "pair_record"
    return e.line(key, mark=_mark(e.lines, e.game, record.position, record.seconds))


def _mark(lines: Lines, game: Game, position: int, seconds: float) -> str:
    minutes, rest = divmod(max(1, awards.whole_seconds(seconds)), 60)
    time = [lines.count(unit, n) for unit, n in (("minutes", minutes), ("seconds", rest)) if n]
    key = "pair_mark_finish" if position == game.board.finish else "pair_mark_field"
    return lines.line(key, number=position, time=lines.listing(time))


def finish(lines: Lines, game: Game) -> list[str]:
    who = names(lines, game.winners)
    return [lines.line("winners" if len(game.winners) > 1 else "winner", team=who, teams=who), *_recap(lines, game)]


def tally_of(e: Evening) -> tuple[int, ...]:
    """Empty until these teams have finished another game."""
    wins = tally(e.game, e.results)
    return wins if sum(wins) > len(e.game.winners) and not e.game.together else ()


def wins(e: Evening) -> list[str]:
    pairs = zip(e.game.teams, tally_of(e), strict=False)
    each = [e.line("party_tally_team", team=team.name, wins=e.lines.count("wins", wins)) for team, wins in pairs]
    return [e.line("party_tally", wins=", ".join(each))] if each else []


def is_under_way(game: Game) -> bool:
    return bool(game.rulings or any(game.positions.values())) and not game.winners


def parting(lines: Lines, game: Game) -> list[str]:
    if game.together:
        return _recap(lines, game) if is_under_way(game) else []
    key = "party_leader" if len(game.leaders) == 1 else "party_leaders"
    return [lines.line(key, teams=names(lines, game.leaders)), *_recap(lines, game)] if is_under_way(game) else []


def _recap(lines: Lines, game: Game) -> list[str]:
    rounds, phrases = lines.count("rounds", len(game.rulings)), lines.count("phrases", len(awards.guessed(game)))
    given = [award for award in awards_of(game, lines) if len(award.holders) <= _MOST_HOLDERS][:_SPOKEN_AWARDS]
    return [lines.line("recap", rounds=rounds, phrases=phrases), *(f"{award.title}: {award.text}." for award in given)]


def _minutes(lines: Lines, game: Game) -> str:
    return lines.count("minutes", math.ceil((game.seconds_left or 0) / 60))


# At any time


def standing(lines: Lines, game: Game) -> str:
    keys = {START: "standing_start", game.board.finish: "standing_finish"}
    places = ((team.name, game.positions[team.id]) for team in game.teams)
    return ", ".join(
        lines.line(keys.get(position, "standing"), team=name, number=position) for name, position in places
    )


def rules(lines: Lines, game: Game) -> list[str]:
    """Sentence by sentence, so that subtitles stay short."""
    key = "rules_alone" if game.alone else "pair_rules" if game.together else "rules"
    text: str = lines.line(key, seconds=seconds(lines, game.agreement.hourglass))
    text += f" {lines.line('box_judging')}" * game.agreement.box
    return text.replace(". ", ".\n").split("\n")


def choices(lines: Lines, options: Sequence[Option]) -> str:
    return lines.listing([option.ways[0] for option in options if option.offered], "or")


def names(lines: Lines, teams: Teams) -> str:
    return lines.listing([team.name for team in teams])


def seconds(lines: Lines, seconds: float) -> str:
    return lines.count("seconds", math.ceil(seconds - 0.0005))
