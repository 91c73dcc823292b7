"""What the host thinks that it was told, in words, for a question."""

from voice_host.host.evening import Evening
from voice_host.host.voice import choices
from voice_host.host.voice.edits import PACE_NAMES
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import option

C = Command


def reading_of(e: Evening, intent: Intent) -> str:
    steps = intent.then if intent.command is C.CORRECTION else (intent, *intent.then)
    return e.lines.listing([_step(e, each) for each in steps])


def _step(e: Evening, intent: Intent) -> str:
    game, lines, value = e.game.coming, e.lines, intent.value or 0
    players = lines.listing([game.player(player).name for player in intent.players])
    names, team = lines.listing([name for name in intent.names if name]), intent.team and game.team(intent.team).name
    match intent.command:
        case C.JOIN | C.NAMES:
            return e.line("reading_join_team" if team else "reading_join", names=names, team=team)
        case C.LEAVE | C.SWAP | C.SEPARATE | C.STAND_IN | C.MOVE_PLAYER:
            return e.line(f"reading_{intent.command}", players=players, team=team or e.line("reading_other_team"))
        case C.RENAME:
            return e.line("reading_rename", old=players or team, names=names)
        case C.OWN_TEAMS if len(intent.sizes) > 1:
            return f" {e.line('reading_against')} ".join(map(lines.listing, intent.sides))
        case C.OWN_TEAMS:
            return e.line("reading_own_teams", names=names or players)
        case C.PLAYER if players:
            return players
        case C.MOVE_PAWN:
            fields = lines.count("fields", abs(value))
            return e.line("reading_forward" if value >= 0 else "reading_back", team=team, fields=fields)
        case C.PLACE_PAWN | C.DECK | C.PHRASE:
            return e.line(f"reading_{intent.command}", team=team, number=value)
        case C.HOURGLASS if intent.picks:
            return e.line(f"reading_{intent.picks[0][1]}")
        case C.HOURGLASS | C.MINUTES if value:
            in_minutes = intent.command is C.MINUTES or (value % 60 == 0 and abs(value) > 60)
            number = abs(value) // (60 if in_minutes and intent.command is C.HOURGLASS else 1)
            time = lines.count("minutes" if in_minutes else "seconds", number)
            if intent.relative and (intent.command is C.HOURGLASS or game.deadline is not None):
                time = e.line("reading_more" if value > 0 else "reading_less", time=time)
            return e.line(f"reading_{intent.command}", time=time)
        case C.MINUTES:
            return e.line("reading_no_limit")
        case C.CLAIM:
            return e.line("reading_claim", team=game.teams[value].name)
        case C.BOX | C.MODES | C.THEMES | C.NEED | C.NAME_MODE:
            return choices.reading(lines, intent, players or names)
        case C.RED | C.KEEP_CARDS if intent.value == 0:
            return e.line("reading_not_red" if intent.command is C.RED else "reading_not_keep")
        case C.PLAYERS:
            return lines.count("players", value)
        case C.PACE:
            return option(e.language, C(PACE_NAMES[value])).ways[0]
        case C.STRICTNESS if intent.strictness:
            return option(e.language, C(intent.strictness)).ways[0]
    return option(e.language, intent.command, intent.value).ways[0]
