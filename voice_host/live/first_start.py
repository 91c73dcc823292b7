"""Follows the downloads of missing models while the game is played, and tells the table how they go."""

from collections.abc import Callable, Sequence

from voice_host.messages.events import Condition, Health, Part, Post
from voice_host.messages.scene import Progress
from voice_host.models.catalogue import Listing
from voice_host.models.download import Fetching
from voice_host.models.fetching import Fetched, News, NotFetched
from voice_host.storage.settings import ENGINES
from voice_host.words.texts import localised


class FirstStart:
    """`no_model` is the advice for when every recogniser's download has failed. It is None if the host has a model."""

    def __init__(
        self, entries: Sequence[Listing], no_model: str | None, post: Post, warn: Callable[[str], None]
    ) -> None:
        self._awaited = [entry for entry in entries if entry.engine in ENGINES]
        self._no_model, self._post, self._warn = no_model, post, warn
        self._told: set[Condition] = set()
        self._warned = False
        self.progress: tuple[Progress, ...] = ()
        self.unused_model = False  # one to listen with has arrived, and the room has yet to take it up
        self._give_up_if_deaf()

    def take(self, news: News) -> None:
        match news:
            case Fetching():
                self.progress = (Progress(news.text, news.share),)
                self._tell(Condition.COMING)
            case NotFetched(retried=True) if self._no_model:
                self.progress = (Progress(news.text),)
                self._tell(Condition.MISSING)
            case NotFetched(retried=True):  # a host that hears does not show this all evening
                self.progress = ()
                if not self._warned:
                    self._warned = True
                    self._warn(news.text)
            case NotFetched(entry, text):
                self._warn(text)
                self._done(entry)
            case Fetched(entry):
                self._warn(localised("models.ready", name=entry.name))
                if entry in self._awaited:
                    self._no_model, self.unused_model = None, True
                self._done(entry)

    def _done(self, entry: Listing) -> None:
        self.progress = ()
        if entry in self._awaited:
            self._awaited.remove(entry)
            self._give_up_if_deaf()

    def _give_up_if_deaf(self) -> None:
        if self._no_model and not self._awaited:
            self._post(Health(Part.RECOGNISER, Condition.MISSING, self._no_model))

    def _tell(self, condition: Condition) -> None:
        """Each only once: on a line that comes and goes, the host would talk of nothing else."""
        if self._awaited and self._no_model and condition not in self._told:
            self._told.add(condition)
            self._post(Health(Part.RECOGNISER, condition))
