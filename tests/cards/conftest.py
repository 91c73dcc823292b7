import pytest

from voice_host.cards import read_cards
from voice_host.system.errors import BadInput


@pytest.fixture
def save(tmp_path):
    def save(content, name="cards.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda content, language="en": read_cards(save(content), language)


@pytest.fixture
def texts(read):
    return lambda content, language="en": [phrase.text for phrase in read(content, language)]


@pytest.fixture
def warnings(capsys):
    return lambda: capsys.readouterr().err


@pytest.fixture
def refusal(read):
    """The message for a file, which must be one line that names it."""

    def refusal(content):
        with pytest.raises(BadInput) as caught:
            read(content)
        message = str(caught.value)
        assert "cards.csv" in message
        assert message.isprintable()
        return message

    return refusal
