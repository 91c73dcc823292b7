"""What a word counts for, given whose voice it is. A voice that no phone can be tied to counts for anything."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_host.game.pieces import PlayerId, Strictness
from voice_host.hearing.engine import Purpose, Target, Targets
from voice_host.hearing.frontend import Talker
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.messages.roles import Roles, VoiceRole
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.matching import Guesses

Who = Callable[[Sequence[Target]], Talker]

_SAME_PLACE = 0.3  # the share of the shorter


class RoundOfRoles:
    """Remembers what has counted in one round, since several microphones hear each word."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._counted: deque[Heard] = deque(maxlen=16)

    def counted(
        self, heard: Heard, source: int | None, expectation: Expectation, targets: Targets, who: Who
    ) -> Heard | None:
        """`source` is the number of the voice in whose own sound it was heard, or None for the laptop."""
        if any(_repeats(heard, earlier) for earlier in self._counted):
            return None
        if heard.intent and heard.intent.command in (Command.ACCEPT, Command.FOUL):
            found = _ruling(heard, source, expectation.roles, who(_of(targets, Purpose.RULING)))
        elif heard.guess:
            found = self._of_card(heard, source, expectation, who(_of(targets, Purpose.PHRASE)))
        elif not heard.intent and self._words_in(heard, expectation):
            found = self._of_card(heard, source, expectation, who(_of(targets, Purpose.PHRASE, Purpose.WORD)))
        else:
            found = _talk(heard, source, expectation.roles, who(()))
        if found and (found.guess or found.intent):
            self._counted.append(found)
        return found

    def _of_card(self, heard: Heard, source: int | None, expectation: Expectation, talker: Talker) -> Heard | None:
        role = _role(expectation.roles, talker.player)
        if role is VoiceRole.GUESSER:
            return replace(heard, by=talker.player if talker.sure else None)
        if role is VoiceRole.DEMONSTRATOR:
            slips, foul = self._words_in(heard, expectation), Intent(Command.FOUL)
            slip = Heard("", heard.started, heard.ended, intent=foul, doubtful=True, slips=slips, by=talker.player)
            if any(_repeats(slip, earlier) for earlier in self._counted):
                return None
            if talker.certain:
                return slip
        return heard if source is None and not (role and talker.certain) else None

    def _words_in(self, heard: Heard, expectation: Expectation) -> tuple[str, ...]:
        if not expectation.phrase:
            return ()
        written = Guesses(self._language, expectation.phrase, Strictness.NORMAL).words_in(heard.text)
        return tuple(dict.fromkeys((*written, *heard.slips)))


def _ruling(heard: Heard, source: int | None, roles: Roles, talker: Talker) -> Heard | None:
    assert heard.intent
    role = _role(roles, talker.player)
    confesses = heard.intent.command is Command.FOUL and not heard.doubtful  # they talk too much for a faint one
    if role is VoiceRole.JUDGE or (role is VoiceRole.DEMONSTRATOR and (roles.is_open or confesses)):
        return replace(heard, by=talker.player if talker.sure else None)
    return heard if source is None and not (role and talker.certain) else None


def _talk(heard: Heard, source: int | None, roles: Roles, talker: Talker) -> Heard | None:
    """The judges are shown what the Demonstrator says where they may not talk. The laptop hears the rest."""
    if talker.sure and roles.may_not_talk(talker.player) and not heard.intent:
        return replace(heard, by=talker.player)
    return heard if source is None else None


def _role(roles: Roles, player: PlayerId | None) -> VoiceRole | None:
    return None if player is None else roles.of.get(player)


def _of(targets: Targets, *purposes: Purpose) -> list[Target]:
    return [each for each in targets.each if each.purpose in purposes]


def _repeats(new: Heard, old: Heard) -> bool:
    shared = min(new.ended, old.ended) - max(new.started, old.started)
    is_same_place = shared > _SAME_PLACE * min(new.ended - new.started, old.ended - old.started)
    is_same = (new.guess, new.intent and new.intent.command) == (old.guess, old.intent and old.intent.command)
    return is_same_place and is_same and (new.doubtful or not old.doubtful)
