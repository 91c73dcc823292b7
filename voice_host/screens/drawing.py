"""Which round the pad belongs to, who may put ink on it, and when the host gets the drawing."""

from voice_host.game.pieces import State
from voice_host.messages.events import Drawn, Post
from voice_host.messages.scene import Scene
from voice_host.screens.messages import Ink
from voice_host.screens.pad import Pad
from voice_host.screens.view import CARD_WINDOW, Role, card_in_play, may_draw, phone


class Drawing:
    def __init__(self, post: Post) -> None:
        self.pad = Pad()
        self._post = post
        self._serial: int | None = None
        self._posted = self.pad.seen
        self._artists: tuple[Role, ...] = ()
        self._in_play = self._performing = False

    def follow(self, scene: Scene) -> None:
        was_in_play, self._in_play = self._in_play, card_in_play(scene)
        self._performing = scene.state is State.PERFORMING
        self.hand_over()
        if scene.turn is None or not self._in_play or scene.state is State.PAUSED:
            return
        # The sheet outlasts the ruling, for an undo. Serials begin again with each game, so they alone do not tell.
        if scene.turn.serial != self._serial or (not was_in_play and scene.state is not State.CONFIRMING):
            self.pad.new_sheet()
            if scene.turn.drawing and scene.state in (State.CONFIRMING, State.CLAIMING):  # as after a restart
                self.pad.restore(scene.turn.drawing)
            self._serial, self._posted, self._artists = scene.turn.serial, self.pad.seen, ()
        if may_draw(scene, CARD_WINDOW):
            self._artists = (CARD_WINDOW, phone(scene.turn.demonstrator.id))

    def add(self, role: Role, ink: Ink) -> None:
        """Also after the round, since a gap in the Wi-Fi may have held the ink up."""
        if role in self._artists and ink.sheet == self.pad.sheet:
            for piece in ink.pieces:
                self.pad.add(piece)

    def hand_over(self) -> None:
        if not self._performing and self._serial is not None and self.pad.seen != self._posted:
            self._posted = self.pad.seen
            self._post(Drawn(self._serial, self.pad.as_json()))
