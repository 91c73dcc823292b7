"""The small interface behind which Vosk and Whisper stand. An engine measures; `decision` decides."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from voice_host.errors import Unavailable
from voice_host.hearing.models import Model
from voice_host.hearing.segments import Stretch
from voice_host.words.language import Language


@dataclass(frozen=True)
class Transcript:
    """What the engine makes of a stretch when it is left free. `sureness` is each word's log-probability."""

    words: tuple[str, ...] = field(default=(), repr=False)
    sureness: tuple[float, ...] = ()
    alternatives: tuple[str, ...] = field(default=(), repr=False)

    @property
    def text(self) -> str:
        return " ".join(self.words)


@dataclass(frozen=True)
class Support:
    """How well the sound bears out a text, in place of the transcript's words at `place`.

    Each engine has measures of its own, and `weights.toml` says what they are worth.
    """

    place: range
    measures: dict[str, float]


class Engine(Protocol):
    """`glance`, `weigh` and `onsets` are about the stretch that was last transcribed."""

    def prepare(self, wanted: Sequence[str], soon: Sequence[str]) -> None:
        """Listen for `wanted` from the next stretch on, and do the fixed work for `soon`, whose first is the phrase."""

    def transcribe(self, stretch: Stretch, closely: bool = False) -> Transcript:
        """`closely` asks for a slower and better hearing. Only engines whose weights have a `doubt` are asked."""

    def glance(self, texts: Sequence[str]) -> list[list[float]]:
        """For each text and each word of the transcript: a cheap guess, in nats, at whether the text begins there."""

    def weigh(self, text: str, places: Sequence[range]) -> Support:
        """Ask the sound whether this was said, at the best of these places."""

    def onsets(self) -> tuple[float, ...]:
        """Seconds from the stretch's first sample to each word."""


def streams(model: Model) -> bool:
    """Whether the engine listens while a stretch grows."""
    return model.engine == "vosk"


def load_engine(language: Language, model: Model, threads: int | None = None) -> Engine:
    try:
        if model.engine == "vosk":
            from voice_host.hearing.vosk_engine import VoskEngine

            return VoskEngine(language, model.path)
        from voice_host.hearing.whisper_engine import WhisperEngine

        return WhisperEngine(language, model.path, threads)
    except Exception as error:  # Vosk raises a bare Exception
        raise Unavailable(
            f"the model in {model.path} does not load ({error}). Delete or replace that folder, and start again."
        ) from error
