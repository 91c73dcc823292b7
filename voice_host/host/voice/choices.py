"""The way this table plays, in words: each choice, and what follows from it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from voice_host.game.decks import Decks, Wish, is_thinned, suiting
from voice_host.game.needs import needs_by_name, without_demonstrator
from voice_host.game.pieces import Edit, EditKind, Mode, Need
from voice_host.game.rules import Game
from voice_host.game.themes import Theme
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
    if Need.CANNOT_SEE in needs and Mode.DESCRIBE not in agreement.modes:
        said.append(lines.line("described_anyway"))
    if agreement.box:
        return said + [lines.line("box_picks_itself")] * bool(agreement.themes or Need.CHILD in needs)
    wish = Wish(agreement.modes, agreement.themes)
    for_all = _shortage(lines, decks, wish, "thin") if agreement.themes else []
    for_child = _shortage(lines, decks, replace(wish, child=True), "thin_child") if Need.CHILD in needs else []
    return [*said, *for_all, *for_child]


def _shortage(lines: Lines, decks: Decks, wish: Wish, key: str) -> list[str]:
    if not (found := [phrase for deck in decks.piles for phrase in suiting(decks, deck, None, wish)]):
        of_any_theme = any(suiting(decks, deck, None, replace(wish, themes=())) for deck in decks.piles)
        return [lines.line(f"{key}_other_themes" if of_any_theme else "thin_no_child_cards")]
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
