import pytest

from tests.support.hub import MockHub


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """An empty machine, and a hub that has one Vosk model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("voice_host.models.finding.MODELS", tmp_path / "clone")
    with MockHub(tmp_path) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server
