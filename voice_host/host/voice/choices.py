"""The way this table plays, in words: each choice, and what follows from it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from voice_host.game.decks import Decks, Wish, eased, is_thinned, suiting
from voice_host.game.needs import needs_by_name, without_demonstrator
from voice_host.game.pieces import EVERYBODY, Edit, EditKind, Mode, Need
from voice_host.game.rules import Game
from voice_host.game.themes import Theme
from voice_host.messages.intents import Command, Intent
from voice_host.words.lines import Lines
from voice_host.words.tokens import number_word

OF_THE_CHOICES = (EditKind.BOX, EditKind.MODES, EditKind.THEMES, EditKind.NEED)
_FEW = 40  # phrases in all, which one evening can use up


def choice_line(lines: Lines, edit: Edit, on_offer: Collection[str] = tuple(Theme)) -> str:
    named = [each for each in str(edit.new or "").split(",") if each]
    match edit.kind:
        case EditKind.BOX:
            return lines.line("choice_box" if edit.new else "choice_no_box")
        case EditKind.MODES if len(named) < len(Mode):
            return lines.line("choice_modes", modes=modes(lines, [Mode(each) for each in named]))
        case EditKind.MODES:
            return lines.line("choice_all_modes")
        case EditKind.THEMES if not edit.new:
            return lines.line("choice_all_themes")
        case EditKind.THEMES if (
            0 < len(left_out := [each for each in on_offer if each and each not in named]) < len(named)
        ):
            return lines.line("choice_not_themes", themes=themes(lines, left_out))
        case EditKind.THEMES:
            return lines.line("choice_themes", themes=themes(lines, named))
    if edit.player == EVERYBODY:
        return lines.line("choice_children" if edit.new else "choice_no_children")
    return lines.line(f"choice_{edit.new}" if edit.new else f"choice_not_{edit.old}", player=edit.player)


def modes(lines: Lines, named: Sequence[Mode], joint: str = "and") -> str:
    return lines.listing([lines.line(f"mode_{mode}") for mode in named], joint)


def theme_name(lines: Lines, theme: str) -> str:
    names = {str(key): words[0] for key, words in lines.language.cards.themes.items()}
    return names.get(theme, theme) or str(lines.line("theme_other"))


def themes(lines: Lines, named: Sequence[str]) -> str:
    return lines.listing([theme_name(lines, theme) for theme in named])


def consequences(lines: Lines, game: Game, decks: Decks) -> list[str]:
    """Where the choices cannot be kept to the letter, and what happens then."""
    agreement, needs = game.agreement, {need for _, need in needs_by_name(game)}
    said: list[str] = [lines.line("nobody_shows", team=team.name) for team in without_demonstrator(game)]
    if game.teams and len(said) == len(game.teams):
        said = [lines.line("everybody_shows")]
    if Need.CANNOT_SEE in needs and Mode.DESCRIBE not in agreement.modes:
        said.append(lines.line("described_anyway"))
    if agreement.box:
        return said + [lines.line("box_picks_itself")] * bool(agreement.themes or Need.CHILD in needs)
    wish = Wish(agreement.modes, agreement.themes)
    for_all = _shortage(lines, decks, wish, "thin") if agreement.themes else []
    if Need.CHILD not in needs:
        return [*said, *for_all]
    wish = eased(decks, replace(wish, child=True))
    other_themes = [lines.line("thin_child_other_themes")] * (wish.themes != agreement.themes)
    return [*said, *for_all, *other_themes, *_shortage(lines, decks, wish, "thin_child")]


def reading(lines: Lines, intent: Intent, people: str) -> str:
    """What the host thinks was chosen, for its question."""
    if intent.command is Command.BOX:
        return lines.line("reading_no_box" if intent.value == 0 else "reading_box")
    if intent.command is Command.NEED:
        keys = [f"choice_{need}" if wanted == "has" else f"choice_not_{need}" for wanted, need in intent.picks]
        said = [lines.line("reading_age", player=people, number=intent.value)] * (intent.value is not None)
        said += [lines.line(key if people else "choice_children", player=people) for key in keys]
        return lines.listing([line.removesuffix(".") for line in said])

    def name(value: str) -> str:
        if value == "all":
            return lines.line(f"reading_all_{intent.command}")
        return theme_name(lines, value) if intent.command is Command.THEMES else lines.line(f"mode_{value}")

    named = {wanted: [name(value) for each, value in intent.picks if each == wanted] for wanted, _ in intent.picks}
    if intent.command is Command.NAME_MODE or any(value == "all" for _, value in intent.picks):
        return next(iter(named.values()))[0]
    return lines.listing([lines.line(f"reading_{wanted}", named=lines.listing(own)) for wanted, own in named.items()])


def _shortage(lines: Lines, decks: Decks, wish: Wish, key: str) -> list[str]:
    if not (found := [phrase for deck in decks.piles for phrase in suiting(decks, deck, None, wish)]):
        return [lines.line("thin_no_child_cards" if wish.child else "thin_other_themes")]
    lacking = [mode for mode in wish.modes if not any(phrase.mode in (mode, None) for phrase in found)]
    thin = [
        deck
        for deck in decks.piles
        if any(is_thinned(decks, deck, mode, wish) for mode in wish.modes if mode not in lacking)
    ]
    numbers = lines.listing([number_word(lines.language, deck) for deck in thin])
    said: list[str] = [lines.line(f"{key}_decks" if len(thin) > 1 else f"{key}_deck", decks=numbers)] * bool(thin)
    said += [lines.line(f"{key}_mode", modes=modes(lines, lacking))] * (0 < len(lacking) < len(wish.modes))
    playable = [phrase for phrase in found if phrase.mode in (*wish.modes, None)] or found
    return said + [lines.line(f"{key}_few", phrases=lines.count("phrases", len(playable)))] * (len(playable) < _FEW)
