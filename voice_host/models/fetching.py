"""Which models a start wants, and fetching those that are missing."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from voice_host.models import download
from voice_host.models.catalogue import Listing, engines, listings
from voice_host.models.download import Fetching, Offline
from voice_host.models.finding import Model, Report, cache_folder, find_models, location
from voice_host.models.folders import RAW_WHISPER, SIZES, kind_of
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.texts import localised

_RETRY = 30.0  # seconds between tries while the hub cannot be reached


@dataclass(frozen=True)
class Fetched:
    entry: Listing


@dataclass(frozen=True)
class NotFetched:
    """`text` has the cause and the fix. `retried` says that the download will start again by itself."""

    entry: Listing
    text: str
    retried: bool = False


News = Fetching | Fetched | NotFetched


def wanted(language: Language, engine: str | None, voice: Listing | None = None) -> list[Listing]:
    """The best model of each engine in use, and the voice. Whisper, by far the largest, comes last."""
    best = [entry for each in engines(engine) for entry in listings(each, language.code)[:1]]
    return sorted(filter(None, [*best, voice]), key=lambda entry: entry.engine == "whisper")


def missing(entries: Sequence[Listing], found: Sequence[Model]) -> list[Listing]:
    """Any model of an engine stands in for its best one."""
    present = {model.engine for model in found}
    return [entry for entry in entries if entry.engine not in present and location(entry) is None]


def how_to_fetch(entry: Listing) -> str:
    return localised("models.missing", name=entry.name, size=entry.size)


def fetch_all(
    entries: Sequence[Listing], tell: Callable[[News], None], cancelled: threading.Event | None = None
) -> None:
    """One after another. With `cancelled`, it waits for the network until that is set. Without, it gives up."""
    waiting = list(entries)
    while waiting:
        entry = waiting[0]
        try:
            download.fetch(entry, cache_folder() / entry.name, tell, cancelled)
        except Offline as error:
            names = ", ".join(each.name for each in waiting)
            if cancelled is None:
                tell(NotFetched(entry, localised("models.failed", name=names, cause=error)))
                return
            tell(NotFetched(entry, localised("models.waiting", name=names, cause=error), retried=True))
            if cancelled.wait(_RETRY):
                return
            continue
        except Unavailable as error:
            if cancelled and cancelled.is_set():
                return
            tell(NotFetched(entry, localised("models.failed", name=entry.name, cause=error)))
        else:
            tell(Fetched(entry))
        del waiting[0]


class Downloads:
    """`fetch_all` in the background. Closing it leaves nothing of an unfinished download behind."""

    def __init__(self, entries: Sequence[Listing], tell: Callable[[News], None]) -> None:
        self._cancelled = threading.Event()
        arguments = (entries, tell, self._cancelled)
        self._thread = threading.Thread(target=fetch_all, args=arguments, name="download", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._cancelled.set()
        self._thread.join(3)


def fetch_now(entries: Sequence[Listing], report: Report) -> list[str]:
    """Reports progress at each tenth, and gives the failures."""
    failures: list[str] = []
    shown: object = None

    def tell(news: News) -> None:
        nonlocal shown
        if isinstance(news, NotFetched):
            failures.append(news.text)
        elif isinstance(news, Fetching) and (step := (news.entry, int(news.share * 10), news.preparing)) != shown:
            shown = step
            report(news.text)

    fetch_all(entries, tell)
    return failures


def need_models(
    language: Language, engine: str | None, folder: Path | None, report: Report, voice: Listing | None = None
) -> tuple[Model, ...]:
    """As `find_models`, after waiting for those that are missing. Raises `Unavailable` if there is still none."""
    found = find_models(language, engine, folder, report)
    if folder is not None:
        return found
    failures = fetch_now(missing(wanted(language, engine, voice), found), report)
    if not (found := find_models(language, engine, folder, report)):
        raise Unavailable(" ".join([*failures, no_model(language, engine)]))
    for failure in failures:
        report(failure)
    return found


def no_model(language: Language, engine: str | None) -> str:
    return localised("models.none", flags=f"--lang {language.code}" + (f" --engine {engine}" if engine else ""))


def needs_fetching(entry: Listing) -> bool:
    """Whether it is missing or damaged. One that came without a list of its files' sizes is loaded to find out."""
    place = location(entry)
    if place is None:
        return True
    if (place / SIZES).exists() or kind_of(place) == RAW_WHISPER or download.loads(entry.engine, place):
        return False
    if place.parent != cache_folder():
        raise Unavailable(localised("models.own_damaged", folder=place))
    return True
