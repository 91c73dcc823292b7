import pytest

from voice_host.cards import built_in
from voice_host.cards.decoding import decode
from voice_host.cards.source import Source
from voice_host.errors import BadInput

POLISH = ["żółta łódź", "gęś", "Święty Mikołaj", "koń", "ręka", "wąż", "ćma", "PÓŁKA", "ŻÓŁĆ", "łyżka", "miś", "kręte"]
WESTERN = ["crème brûlée", "piñata", "crêpe", "£5 note", "hors d’œuvre", "smørrebrød", "naïve", "¿Qué pasa?", "fête"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"])
def test_polish_in_every_encoding(texts, encoding):
    assert texts("\r\n".join(["Hasło", *POLISH]).encode(encoding), "en") == POLISH


def test_western_text_in_a_polish_game(texts):
    assert texts("\r\n".join(WESTERN).encode("cp1252"), "pl") == WESTERN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [*((text, "cp1250") for text in POLISH), *((text, "cp1252") for text in [*WESTERN, "café", "Müller’s"])],
)
def test_one_word_is_evidence_enough(texts, text, encoding):
    assert texts(f"cat\n{text}\n".encode(encoding)) == ["cat", text]


def test_no_polish_phrase_alone_is_garbled(tmp_path):
    phrases = [text for phrase in built_in("pl") for text in (phrase.text, phrase.text.upper()) if not text.isascii()]
    refused = 0
    for text in phrases:
        try:
            assert decode(text.encode("cp1250"), Source(tmp_path))[0] == text
        except BadInput:
            refused += 1
    assert refused < len(phrases) / 50


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        ("cat\npręt".encode("cp1250"), ["line 2", '"pręt"', '"prêt"']),
        ("cat\nDvořák".encode("cp1250"), ["line 2", "ambiguous"]),
        ("łódka\nksiążka".encode("iso8859_2"), ["line 2", "UTF-8"]),
        ("cat\nкошка".encode("cp1251"), ["line 2", "UTF-8"]),
        ("cat\ncafé".encode("mac_roman"), ["line 2", "UTF-8"]),
        ("żółw\n".encode() + "łódź".encode("cp1250"), ["line 2", "mixes"]),
        ("cat\ndog".encode("utf-16")[:-1], ["line 2", "UTF-16"]),
        ("cat\ncafÃ©", ["line 2", "garbled"]),
        ("cat\ncaf\ufffd", ["line 2", "garbled"]),
    ],
)
def test_doubt_is_told_and_not_guessed_at(refusal, content, parts):
    message = refusal(content)
    assert all(part in message for part in parts), message
