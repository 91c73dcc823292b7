import pytest

from tests.support import korean as mixed
from tests.support import recordings
from tests.support.rooms import Subject


def _subject(lang, engine):
    subject = Subject(lang, engine)
    if not subject.models:
        pytest.skip(f"needs a model: voice-host models --fetch --lang {lang} --engine {engine}")
    return subject


@pytest.fixture(scope="session")
def subject_for():
    """The real engine for a language. The last one stays loaded."""
    last = {}

    def get(lang, engine="whisper"):
        if (lang, engine) not in last:
            last.clear()
            last[lang, engine] = _subject(lang, engine)
        return last[lang, engine]

    return get


@pytest.fixture(scope="session")
def korean():
    """Vosk's real library, on a model that PyPI has."""
    subject = Subject("en", "vosk", mixed.model_folder())
    subject.language = mixed.language()
    return subject


@pytest.fixture
def speech():
    if not recordings.FOLDER.is_dir():
        pytest.skip("needs the recordings in ../shared/speech")
    return recordings
