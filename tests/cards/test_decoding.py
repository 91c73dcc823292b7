import pytest

POLISH = ["żółta łódź", "gęś", "Święty Mikołaj", "koń", "ręka", "wąż", "ćma", "PÓŁKA", "ŻÓŁĆ", "łyżka", "miś", "kręte"]
WESTERN = ["crème brûlée", "piñata", "crêpe", "£5 note", "hors d’œuvre", "smørrebrød", "naïve", "¿Qué pasa?", "fête"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"])
def test_polish_in_every_encoding(texts, encoding):
    assert texts("\r\n".join(["Hasło", *POLISH]).encode(encoding), "en") == POLISH


def test_western_text_in_a_polish_game(texts):
    assert texts("\r\n".join(WESTERN).encode("cp1252"), "pl") == WESTERN


def test_polish_in_capitals(texts, warnings):
    phrases = ["CZERWONE GITARY", "ŻADNA PRACA NIE HAŃBI", "WILK SYTY I OWCA CAŁA", "ĆWICZENIE CZYNI MISTRZA"]
    assert texts("\r\n".join(phrases).encode("cp1250") + b"\x1a") == phrases
    assert not warnings()


@pytest.mark.parametrize(
    "content",
    [
        "cat\npręt".encode("cp1250"),
        "cat\nкошка".encode("cp1251"),
        "cat\ncafé".encode("mac_roman"),
        "the lighthouse\nwashing the dishes\nfish and chips\nthe weather\nkoń".encode("cp1250"),
    ],
)
def test_a_doubtful_encoding_is_told(read, warnings, content):
    read(content)
    assert "save it as UTF-8" in warnings()


@pytest.mark.parametrize(
    "content",
    ["łódka\nksiążka".encode("iso8859_2"), "żółw\n".encode() + b"\xb3a", "cat\ndog".encode("utf-16")[:-1], "a\ncafÃ©"],
)
def test_garbled_text_in_a_short_list_is_refused(refusal, content):
    message = refusal(content)
    assert "line 2" in message
    assert "garbled" in message
