"""What turns frames into hits: Vosk, and Whisper with its spotter."""

from voice_host.hearing.engine import Engine
from voice_host.models.catalogue import catalogue
from voice_host.models.finding import Model
from voice_host.system.errors import Unavailable, fault, missing_runtime
from voice_host.words.language import Language
from voice_host.words.texts import localised


def load_engine(language: Language, model: Model, threads: int | None = None) -> Engine:
    try:
        if model.engine == "vosk":
            from voice_host.hearing.engines.vosk import VoskEngine

            return VoskEngine(language, model.path)
        from voice_host.hearing.engines.whisper import WhisperEngine

        return WhisperEngine(language, model.path, threads)
    except Exception as error:  # Vosk raises a bare Exception
        if isinstance(error, ImportError | MemoryError) or missing_runtime(error):
            raise Unavailable(fault("recogniser", error)) from error
        said = localised("hearing.damaged", folder=model.path, cause=error)
        is_listed = any(entry.name == model.name for entry in catalogue())
        raise Unavailable(said + localised("hearing.refetch", name=model.name) * is_listed) from error
