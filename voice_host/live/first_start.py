"""Follows the downloads of a first start while the game is played, and tells the table how they go."""

from collections.abc import Callable, Sequence

from voice_host.messages.events import Condition, Health, Part, Post
from voice_host.messages.scene import Progress
from voice_host.models.catalogue import Listing
from voice_host.models.download import Fetching
from voice_host.models.fetching import Fetched, News, NotFetched
from voice_host.storage.settings import ENGINES
from voice_host.words.texts import localised


class FirstStart:
    """`no_model` is the advice for when every recogniser's download has failed."""

    def __init__(self, entries: Sequence[Listing], no_model: str, post: Post, warn: Callable[[str], None]) -> None:
        self._awaited = [entry for entry in entries if entry.engine in ENGINES]
        self._no_model, self._post, self._warn = no_model, post, warn
        self._told: set[Condition] = set()
        self._has_model = False
        self.progress: tuple[Progress, ...] = ()
        self.unused_model = False  # one to listen with has arrived, and the room has yet to take it up
        if not self._awaited:
            self._give_up()

    def take(self, news: News) -> None:
        match news:
            case Fetching():
                self.progress = (Progress(news.text, news.share),)
                self._tell(Condition.COMING)
            case NotFetched(retried=True):
                self.progress = (Progress(news.text),)
                self._tell(Condition.MISSING)
            case NotFetched(entry, text):
                self._warn(text)
                self._done(entry)
            case Fetched(entry):
                self._warn(localised("models.ready", name=entry.name))
                if entry in self._awaited:
                    self._has_model = self.unused_model = True
                self._done(entry)

    def _done(self, entry: Listing) -> None:
        self.progress = ()
        if entry in self._awaited:
            self._awaited.remove(entry)
            if not self._awaited and not self._has_model:
                self._give_up()

    def _give_up(self) -> None:
        self._post(Health(Part.RECOGNISER, Condition.MISSING, self._no_model))

    def _tell(self, condition: Condition) -> None:
        """Each only once: on a line that comes and goes, the host would talk of nothing else."""
        if self._awaited and not self._has_model and condition not in self._told:
            self._told.add(condition)
            self._post(Health(Part.RECOGNISER, condition))
