"""Changes between turns, as a conversation: each is said back, and one that leaves something open is asked about."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voice_host.game import changes, lineup
from voice_host.game import teams as seating
from voice_host.game.machine import Turns
from voice_host.game.pieces import Edit, EditKind
from voice_host.game.rules import Game, new_game
from voice_host.game.teams import Refusal, Refused
from voice_host.host import reseating
from voice_host.host.change_lines import edit_line, refusal_line, team_lines
from voice_host.host.reseating import OF_THE_TEAMS, Draft
from voice_host.host.responses import Continued, Handler, Moved, Question, Reply, Response
from voice_host.host.saving import Saving
from voice_host.host.terms import OF_THE_AGREEMENT, agreed, agreed_in_form
from voice_host.messages.events import SetUp
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Option, option
from voice_host.words.lines import Lines

OF_THE_PAWNS = (Command.MOVE_PAWN, Command.PLACE_PAWN)
OF_THE_END = (Command.LAST_ROUND, Command.MINUTES)
CHANGES = (*OF_THE_TEAMS, *OF_THE_PAWNS, *OF_THE_AGREEMENT, *OF_THE_END)
_TIME_TO_AGREE = 30.0


class Changes:
    """`make` and `fill_in` raise Refused, and then nothing has changed."""

    def __init__(self, turns: Turns, lines: Lines, saving: Saving, begin_anew: Callable[[Game], Moved]) -> None:
        self._turns, self._lines, self._saving, self._begin_anew = turns, lines, saving, begin_anew
        self.asking = False  # about a draft, which any other change would outdate
        self.renamed: tuple[tuple[str, str], ...] = ()  # by the last change or undo: the old name, and the new

    def make(self, intent: Intent) -> Response:
        game = self._turns.game
        if intent.command not in OF_THE_TEAMS:
            return self._commit(_drafted(game, intent))
        draft = reseating.drafted(self._lines.language, game.teams, intent)
        if game.alone and intent.command is Command.JOIN:
            return self._offer_teams(draft, intent.names)
        return self._settle(draft, intent)

    def fill_in(self, form: SetUp) -> Response:
        game = self._turns.game
        draft = reseating.from_form(self._lines.language, game.teams, form)
        game = replace(game, agreement=agreed_in_form(game.agreement, form))
        game = game if form.minutes is None else changes.with_minutes(game, form.minutes)
        made = self._commit(changes.with_teams(game, draft.teams, draft.renames), draft.renames)
        return Moved(made.lines, save=True)  # a new step tells the form that it was taken

    def undo(self) -> Response | None:
        game = self._turns.game
        if not (self._turns.between_turns and (change := changes.latest(game))):
            return None
        before, renames = changes.taken_back(game), {new: old for old, new in changes.renames_in(change.edits).items()}
        self.renamed = tuple(renames.items())
        return self._go_on(before, changes.differences(game, before, renames), self._lines.line("change_undone"))

    def _commit(self, draft: Game, renames: changes.Renames | None = None) -> Moved | Reply:
        game = self._turns.game
        changed = changes.recorded(game, draft, renames)
        if changed is game:
            raise Refused(Refusal.NO_CHANGE, "nothing would change")
        self.asking, self.renamed = False, tuple((renames or {}).items())
        change = changed.changes[-1]
        if game.winners and change.regroups:  # the result stands, with the teams that played for it
            begun = self._begin_anew(new_game(changed.teams, changed.board, changed.agreement))
            return replace(begun, lines=[*self._in_words(change.edits), *begun.lines])
        made = self._go_on(changed, change.edits)
        pawns = "change_start_again" if game.alone else "change_pawns_stay"
        return replace(made, lines=[*made.lines, self._lines.line(pawns)]) if change.regroups else made

    def _go_on(self, game: Game, edits: Sequence[Edit], *lead: str) -> Moved | Reply:
        """With a card out, or the same winners as before, there is nothing to prompt anew."""
        turns = self._turns
        moves_on = turns.between_turns and not (game.winners and game.winners == turns.game.winners)
        if moves_on:
            turns.change(game)
        else:
            turns.game = game
            self._saving.store()
        said = [*lead, *self._in_words(edits)]
        return Moved(said, save=True) if moves_on else Reply(said)

    def _reseat(self, draft: Draft) -> Moved | Reply:
        return self._commit(changes.with_teams(self._turns.game, draft.teams, draft.renames), draft.renames)

    def _in_words(self, edits: Sequence[Edit]) -> list[str]:
        game, said = self._turns.game, []
        for edit in edits:
            said.append(edit_line(self._lines, edit, game.board.finish))
            if edit.kind is EditKind.REGROUPED:
                said += team_lines(self._lines, game.teams)
        return said

    def _ask(
        self, lines: Sequence[str], options: Sequence[Option], answer: Handler, lapse: Callable[[], Response]
    ) -> Question:
        def end(intent: Intent | None = None) -> Response | None:
            self.asking = False
            return answer(intent) if intent else lapse()

        self.asking = True
        return Question(lines, options, end, end, _TIME_TO_AGREE)

    def _offer_teams(self, draft: Draft, names: Sequence[str]) -> Question:
        line, language = self._lines.line, self._lines.language
        answers = [option(language, command, main=True) for command in (Command.YES, Command.NO)]

        def decline() -> Response:
            return Continued([line("party_stay_three")])

        return self._ask(
            [line("party_ask_teams", names=self._lines.listing(names))],
            [option(language, Command.PLAY_AGAIN, offered=False), *answers],
            lambda intent: decline() if intent.command is Command.NO else self._reseat(draft),
            decline,
        )

    def _settle(self, draft: Draft, cause: Intent, lead: Sequence[str] = ()) -> Response:
        """Makes the change, once no team is a player short."""
        teams, lines = draft.teams, self._lines
        if (short := lineup.vacancy(teams)) is None:
            return self._reseat(draft)
        spare = [player for player in lineup.spare_players(teams) if player not in cause.players]

        def unanswered() -> Response:
            """Whoever has left must not be called, so the host decides. Other changes can wait."""
            if cause.command is Command.LEAVE:
                return self._reseat(Draft(lineup.filled(teams)))
            return Continued([lines.line("change_dropped")])

        def answer(intent: Intent) -> Response:
            if intent.command is Command.UNDO:
                return Continued([lines.line("change_dropped")])
            if intent.command is Command.NOBODY:
                return unanswered()
            try:
                return self._settle(Draft(self._with_joiner(teams, short, spare, intent)), cause)
            except Refused as refused:
                return self._settle(draft, cause, [refusal_line(lines, refused)])

        language, question = lines.language, [*lead, lines.line("party_ask_vacancy", team=teams[short].name)]
        if not spare and len(seating.players_of(teams)) == seating.FEWEST_PLAYERS:
            question.append(lines.line("party_or_three_alone"))
        elif not spare:
            question.append(lines.line("party_or_break_up", player=lines.listing(teams[short].players)))
        person = option(language, Command.PLAYER, main=True)
        options = [replace(person, value=place, label=name, ways=(name,)) for place, name in enumerate(spare)]
        options += [option(language, Command.NOBODY, main=not spare), option(language, Command.UNDO)]
        unlisted = (Command.PLAYER, Command.MOVE_PLAYER, Command.JOIN, Command.NAMES)
        options += [option(language, command, offered=False) for command in unlisted]
        return self._ask(question, options, answer, unanswered)

    def _with_joiner(self, teams: lineup.Teams, short: int, spare: Sequence[str], intent: Intent) -> lineup.Teams:
        named = intent.players or intent.names or (() if intent.value is None else (spare[intent.value],))
        if not named:
            raise Refused(Refusal.UNCLEAR, "nobody is named")
        if named[0] in spare:
            return lineup.moved(teams, named[0], short)
        if named[0] in seating.players_of(self._turns.game.teams):
            raise Refused(Refusal.NOT_SPARE, "no team can do without this player", named[0])
        return reseating.joined(self._lines.language, teams, named, short)


def _drafted(game: Game, intent: Intent) -> Game:
    match intent:
        case Intent(Command.MOVE_PAWN, int(fields), int(team)) if team in range(len(game.teams)):
            return changes.with_pawn(game, team, game.positions[team] + fields)
        case Intent(Command.PLACE_PAWN, int(position), int(team)) if team in range(len(game.teams)):
            return changes.with_pawn(game, team, position)
        case Intent(Command.LAST_ROUND | Command.MINUTES) if game.board.finish in game.positions:
            raise Refused(Refusal.GAME_OVER, "the game is over")
        case Intent(Command.LAST_ROUND):
            return changes.with_last_lap(game)
        case Intent(Command.MINUTES, int(minutes)):
            return changes.with_minutes(game, minutes)
    return replace(game, agreement=agreed(game.agreement, intent))
