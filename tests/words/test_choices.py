"""The ways to choose how a table plays, one of each kind. All wordings here are model-written."""

import pytest

from tests.support.talk import TEAMS, context_in, written
from voice_host.words.language import load_language
from voice_host.words.understanding import understand

WORDINGS = {
    "en": {
        "box 1": "we brought the real box | let's use the cards from the box | host, you don't need to deal cards",
        "box 0": "host, let's go back to yours | you give us the phrases",
        "modes without:draw": "we haven't got any pens | skip the drawing rounds | host, I hate drawing",
        "modes only:mime": "can we just do the acting ones | let's have nothing but miming",
        "modes also:draw": "we found some paper | drawing is back on",
        "themes without:sport": "no sport | skip the sport cards | host, drop sport | anything but sport",
        "themes only:all": "all topics again | give us a bit of everything",
        "list_themes": "which categories do you have? | is there anything about music?",
        "need 9 Ann": "Ann has just turned nine | Ann's only nine, so go easy on her",
        "need Ann has:child": "give Ann the kids' ones | Ann needs something easier",
        "need Ann lacks:child": "Ann wants the grown-up cards | Ann is not a kid anymore",
        "need Bob has:guess_only": "Bob would rather guess | Bob won't get up | host, Bob is tired, let him guess",
        "need Bob lacks:guess_only": "Bob wants to have a go at acting | host, Bob feels better, give him turns again",
        "need Bob has:cannot_see": "Bob has poor eyesight | Bob can't make out the screen",
        "write_cards": "can we add a few of our own? | we'd like to write some cards",
        "keep_cards": "save the cards we wrote for next time",
        "keep_cards 0": "don't keep our cards",
        "forget_cards": "delete the ones we typed",
        None: "turn off the music | enough food | I hate drawing | Bob is such a child | we're out of paper towels",
    },
    "pl": {
        "box 1": "gramy kartami z pudełka | mamy oryginalną planszówkę | karty bierzemy z pudełka",
        "box 0": "gospodarzu, losuj ty | wracamy do twoich kart",
        "modes without:draw": "nie mamy ołówków | rysowanie odpuśćmy | nie rysujemy",
        "modes only:mime": "sama pantomima | tylko pokazujemy",
        "modes also:draw": "znalazł się długopis | rysowanie może wrócić",
        "themes without:sport": "bez sportu | nic o sporcie | gospodarzu, sport pomijamy | wszystko, tylko nie sport",
        "themes only:all": "wszystkie kategorie",
        "list_themes": "jakie masz kategorie? | o czym są hasła?",
        "need 9 Ania": "Ania ma dziewięć lat | Ania skończyła dziewięć lat",
        "need Ania has:child": "daj Ani coś łatwiejszego | Ania chodzi do przedszkola",
        "need Bartek has:guess_only": "Bartek woli zgadywać | Bartek nie będzie pokazywał | pomijaj Bartka",
        "need Bartek lacks:guess_only": "Bartek jednak chce pokazywać | nie pomijaj Bartka",
        "need Bartek has:cannot_see": "Bartek słabo widzi | Bartek ma problemy ze wzrokiem",
        "write_cards": "dopiszemy parę swoich haseł",
        "keep_cards": "zapisz nasze hasła na później",
        "forget_cards": "skasuj dopisane karty",
        None: "wyłącz muzykę | dość jedzenia | nie lubię rysować | Ania pokazuje, Bartek zgaduje",
    },
}


@pytest.mark.parametrize("code", WORDINGS)
def test_a_choice_is_understood_and_table_talk_is_none(code):
    def meaning(text):
        intent = understand(load_language(code), text, context_in(code, "choosing_deck"), spelled=True)
        return intent and " ".join([written(intent, TEAMS[code]), *map(":".join, intent.picks)])

    said = [(text, meant) for meant, texts in WORDINGS[code].items() for text in texts.split(" | ")]
    assert {text: found for text, meant in said if (found := meaning(text)) != meant} == {}
