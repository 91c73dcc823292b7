"""The game in the terminal: a panel that is redrawn, or plain lines where that cannot be done."""

import math
import time
from collections.abc import Callable, Mapping, Sequence

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from voice_host.live.keyboard import Keyboard
from voice_host.messages.events import CardShown, Post, Typed, WindowChanged
from voice_host.messages.scene import Progress, Sand, Scene
from voice_host.screens.address import qr_text
from voice_host.screens.view import CARD_WINDOW, view
from voice_host.words.language import Language

_COLOURS = ("red", "cyan", "yellow", "green")
_BAR = 30


def _bar(share: float, style: str) -> Text:
    filled = round(max(0.0, min(share, 1.0)) * _BAR)
    return Text.assemble(("█" * filled, style), ("·" * (_BAR - filled), "dim"))


def _tenths(downloads: Sequence[Progress]) -> list[int | None]:
    return [None if download.share is None else int(download.share * 10) for download in downloads]


def _left(sand: Sand, scene: Scene) -> float:
    return max(0.0, sand.seconds_left - sand.running * (time.monotonic() - scene.at))


class Terminal:
    """Everything is passed as `Text`, so that no name is read as markup."""

    def __init__(self, language: Language, post: Post, level: Callable[[], float], *, aside: bool) -> None:
        """`aside` leaves standard output to the state lines."""
        self._labels: Mapping[str, str] = language.terminal
        self._modes = language.lines
        self._post, self._level = post, level
        self._console = Console(stderr=aside, soft_wrap=True, highlight=False)
        self._errors = Console(stderr=True, soft_wrap=True, highlight=False)
        self._scene: Scene | None = None
        self._cards_here = False
        self._confirmed = 0  # the latest viewing of a card that was shown here
        redrawn = self._console.is_terminal and not self._console.is_dumb_terminal and not aside
        self._keyboard = Keyboard(self._typed, edit=redrawn)
        self._panel = None
        if redrawn:
            self._errors = self._console
            self._panel = Live(console=self._console, get_renderable=self._draw, refresh_per_second=5, transient=True)
            self._panel.start()

    def close(self) -> None:
        if self._panel:
            self._panel.stop()
        self._keyboard.close()

    def tell(self, text: str) -> None:
        self._console.print(Text(text))

    def warn(self, text: str) -> None:
        self._errors.print(Text(text, "yellow"))

    def show_addresses(self, urls: Mapping[str, str]) -> None:
        for name, url in urls.items():
            self.tell(f"{self._labels[name]}: {url}")
        if "join" in urls and self._panel:
            self._console.print(Text(qr_text(urls["join"]), "bright_white on black"))

    def offer_cards_here(self) -> None:
        if self._panel:
            self.warn(self._labels["no_browser"])

    def show(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if self._panel and self._cards_here:
            self._panel.refresh()  # the card must be gone before everyone is called back
            if scene.no_screen and not (before and before.no_screen):  # a browser's window has closed, not this one
                self._post(WindowChanged(open=True))
            if scene.secret and scene.secret.viewing != self._confirmed and self._card(scene):
                self._confirmed = scene.secret.viewing
                self._post(CardShown(self._confirmed, None))
        if not self._panel:
            self._tell_news(before, scene)

    def _tell_news(self, before: Scene | None, scene: Scene) -> None:
        if scene.positions and (before is None or before.positions != scene.positions):
            self.tell(" | ".join(f"{team.name} {at}" for team, at in zip(scene.teams, scene.positions, strict=True)))
        if _tenths(scene.progress) != _tenths(before.progress if before else ()):
            for download in scene.progress:
                self.tell(download.text)

    def _typed(self, line: str) -> None:
        if self._panel and line.strip().casefold() == self._labels["cards_here"]:
            self._cards_here = not self._cards_here
            self._post(WindowChanged(self._cards_here or None))  # whether a browser shows it is not known here
        else:
            self._post(Typed(line))

    def _draw(self) -> RenderableType:
        if not (scene := self._scene):
            return Text()
        rows = Table.grid(padding=(0, 2))
        for index, (team, position) in enumerate(zip(scene.teams, scene.positions, strict=True)):
            mark = "▶ " if scene.turn and scene.turn.team == team.id else "  "
            share = position / scene.board.finish
            rows.add_row(Text(mark + team.name), _bar(share, _COLOURS[index]), f"{position}/{scene.board.finish}")
        if scene.sand:
            left = _left(scene.sand, scene)
            rows.add_row(f"  {self._labels['sand']}", _bar(left / scene.agreement.hourglass, "white"), f"{left:.0f} s")
        if scene.last_lap:
            rows.add_row(f"  {self._labels['game_time']}", self._labels["last_lap"])
        elif scene.time_left:
            rows.add_row(f"  {self._labels['game_time']}", f"{math.ceil(_left(scene.time_left, scene) / 60)} min")
        rows.add_row(f"  {self._labels['microphone']}", _bar(self._level(), "blue"), "" if scene.listening else "✗")
        awaited = " · ".join(button.label for button in scene.buttons if button.main)
        prompt = Text.assemble(
            (f"{self._labels['say']}: ", "dim"), awaited, "\n> ", self._keyboard.draft, ("▏", "blink")
        )
        downloads = [Text.assemble(_bar(each.share or 0, "dim"), f"  {each.text}") for each in scene.progress]
        notices = [Text(notice, "yellow") for notice in scene.notices]
        return Group(Text(), rows, *self._card(scene), *downloads, *notices, prompt)

    def _card(self, scene: Scene) -> list[Text]:
        """Only on request does the terminal take the card window's role."""
        card = (view(scene, CARD_WINDOW)["card"] or []) if self._cards_here else []
        return [
            Text(
                f" {number}  {self._modes[phrase['mode']]}: {phrase['text']} ", "bold reverse" + " red" * phrase["open"]
            )
            for number, phrase in enumerate(card, 1)
        ]
