"""Guesses that hang on a pause, a turn of sense, a placeholder, a diminutive or a short name."""

import pytest

from tests.words.test_guesses import counts, pairs
from voice_host.game.pieces import Phrase, Strictness
from voice_host.hearing.targets import card_targets
from voice_host.messages.intents import Command
from voice_host.words.addressing import may_be_call
from voice_host.words.commands import Context, option
from voice_host.words.language import load_language
from voice_host.words.matching import Guesses
from voice_host.words.understanding import understand

ALWAYS = pairs(
    en_joins="""
        lighthouse: well, a light house?; lighthouse: light-house; UFO: U. F. O.; ice cream: ice, cream
        mango: come on, man, mango; Mr. Bean: Mr. Bean; shaken, not stirred: shaken not stirred""",
    en_sense="""
        coffee without sugar: no, coffee without sugar; coffee with milk: no, coffee with milk; cat: is it not a cat
        coffee with milk: coffee without sugar, with milk; polar bear: a bear no polar bear; Dr. No: doctor no
        No Country for Old Men: No, country for old men; to be or not to be: to be or not to be; nobody: no body
        knot tying: not tying; no man's land: know man's land; no pain, no gain: no pain no gain
        umbrella: without an umbrella; do not disturb: don't disturb; never say never: never say never""",
    en_placeholders="""
        look after sth: look after; look after sth: look after the kids; give sb a hand: give someone a hand
        give sb. a hand: give me a hand; pull sb's leg: pull my leg; tell somebody off: tell him off
        take sb/sth for granted: take it for granted; Someone Like You: someone like you; something: something""",
    pl_sense="""
        herbata bez cukru: nie, herbata bez cukru; Kot w butach: czy to nie kot w butach; biały bez: biały bez
        herbata z cukrem: no herbata z cukrem; Nie ma róży bez kolców: nie ma róży bez kolców; bez: bez""",
    pl_placeholders="""
        robić kogoś w konia: robić mnie w konia; mieć coś na oku: mieć na oku; dać komuś kosza: dać kosza""",
)
UNLESS_EXACT = pairs(
    en_sense="""
        coffee without sugar: coffee, no sugar; coffee without sugar: coffee with no sugar
        cycling without hands: no hands cycling; coffee without sugar: without any sugar, a coffee
        coffee with milk: coffee and milk, no sugar; batteries not included: the battery is not included""",
    en_placeholders="take care of sth: take care; depend on sb: it depends",
    en_names="""
        Ludwig van Beethoven: Beethoven; Isaac Newton: is it Newton?; Leonardo da Vinci: da Vinci; Salvador Dali: Dalí
        Napoleon Bonaparte: Napoleon; Elvis Presley: Elvis; William Shakespeare: Shakespeare; J.K. Rowling: Rowling
        Vincent van Gogh (painter): Van Gogh; albert einstein: Einstein's""",
    pl_sense="herbata bez cukru: bez cukru herbatka; Nie lubię poniedziałku: poniedziałków nie lubię",
    pl_placeholders="czekać na kogoś: czeka",
    pl_diminutives="""
        balon: balonik; balonik: balon; pies: piesek; pies: z pieskiem; piesek: psy; kaczuszka: kaczka; kot: koteczek
        dom: domek; ryba: rybki; słoń: słonik; serce: serduszko; samochód: samochodzik; jabłko: jabłuszko; miś: misiek
        książka: książeczka; noga: nóżka; koło: kółko; okno: okienko; żółw: zolwik; stół: stolik; piłka: piłeczka
        Kot w butach: kotek w bucikach; krowa: krówka; ząb: ząbek; kwiatek: kwiatuszek; królik: króliczek
        mała syrenka: malutka syrena""",
    pl_names="Fryderyk Chopin: Szopen; Mikołaj Kopernik: Kopernika; Jan III Sobieski: Sobieski; Adam Małysz: Małysz",
)
NEVER = pairs(
    en_joins="""
        mango: come on man, go; carpet: is it a car? pet?; window: did we win, though; pineapple: pine... apple
        rainbow: Rain. Bow.; football: foot - ball; carpet: car (pet); carrot: a car! Rot!; tennis: 10, is it""",
    en_nouns="ceiling: a seal in the water; inning: an inn; lining: a line; Stephen Hawking: a hawk",
    en_sense="""
        coffee without sugar: coffee with sugar; coffee without sugar: no, coffee with sugar
        coffee without sugar: coffee with sugar? no; coffee without sugar: coffee with sugar without milk
        coffee without sugar: sugar without coffee; coffee with milk: coffee without milk
        coffee with milk: coffee with no milk; coffee with milk: without milk coffee; no smoking: smoking
        coffee with milk: coffee without any hot milk; shaken, not stirred: stirred, not shaken
        man with a hat: a man without his hat; Rebel Without a Cause: rebel with a cause""",
    en_placeholders="look after sth: look; give sb a hand: a hand; Someone Like You: like you; something else: or else",
    en_names="""
        Newton's cradle: Newton; Lennon and McCartney: Lennon; Nobel Peace Prize: Nobel; Peter Pan: pan
        Martin Luther King: king; Isaac Newton: Isaac; Lincoln Memorial: Lincoln; Elvis Costello: Elvis""",
    pl_joins="parasol: para, sól; samochód: samo. Chód; korkociąg: korko? ciąg",
    pl_sense="""
        herbata bez cukru: herbata z cukrem; herbata z cukrem: herbata bez cukru; kawa z mlekiem: bez mleka kawa
        Chłopaki nie płaczą: nie, chłopaki płaczą; kawa z mlekiem: kawa, ale nie z mlekiem; worek bez dna: dno worka""",
    pl_diminutives="""
        stół: stołek; stołek: stół; stolik: stołek; cukier: cukierek; zegar: zegarek; smok: smoczek; król: królik
        piła: piłka; piła: piłeczka; woda: wódka; las: laska; żelazo: żelazko; kanapa: kanapka; biuro: biurko
        szyna: szynka; mata: matka; sałata: sałatka; korona: koronka; komin: kominek; waga: ważka; szał: szalik""",
    pl_names="Napoleon pod Waterloo: Napoleon; Chopin przy fortepianie: Chopin; Kazimierz Wielki: wielki",
)


@pytest.mark.parametrize(("code", "card", "said"), ALWAYS)
def test_guesses_at_any_strictness(code, card, said):
    assert all(counts(code, card, said, strictness) for strictness in Strictness)


@pytest.mark.parametrize(("code", "card", "said"), UNLESS_EXACT)
def test_guesses_unless_exact(code, card, said):
    assert [counts(code, card, said, strictness) for strictness in Strictness] == [False, True, True]


@pytest.mark.parametrize(("code", "card", "said"), NEVER)
def test_no_guesses(code, card, said):
    assert not any(counts(code, card, said, strictness) for strictness in Strictness)


def guesses(card, strictness=Strictness.NORMAL, also=()):
    return Guesses(load_language("en"), Phrase(card, also=also), strictness)


def test_a_card_can_give_a_persons_short_name():
    assert guesses("Tom Kowalczyk", also=("Kowalczyk",)).hear("Kowalczyk")
    assert not guesses("Mount Everest", also=("Everest",)).hear("Everest")


def test_loose_collects_no_word_whose_sense_was_turned():
    coffee = guesses("coffee with milk", Strictness.LOOSE)
    assert [coffee.hear(said) for said in ("coffee", "no milk", "milk")] == [False, False, True]
    coffee = guesses("coffee without sugar", Strictness.LOOSE)
    assert [coffee.hear(said) for said in ("coffee", "no", "sugar", "without")] == [False, False, False, True]


def test_a_describer_slips_on_a_word_in_any_sense_but_not_on_its_stand_in():
    assert guesses("coffee without sugar").words_in("no sugar") == ("sugar",)
    assert guesses("give sb a hand").words_in("someone with no hands") == ("hand",)


@pytest.mark.parametrize(
    ("card", "said", "ruled_out"),
    [
        ("mango", "come on man, go", True),
        ("coffee without sugar", "coffee with sugar", True),
        ("coffee with milk", "coffee without milk", True),
        ("coffee without sugar", "coffee, no sugar", False),
        ("mango", "tango", False),
    ],
)
def test_a_transcript_can_rule_out_what_sounds_like_the_phrase(card, said, ruled_out):
    assert guesses(card).rules_out(said) == ruled_out


@pytest.mark.parametrize(
    ("code", "card", "wanted", "unwanted"),
    [
        ("en", "coffee without sugar", {"coffee no sugar", "without"}, {"coffee sugar", "no"}),
        ("en", "give sb a hand", {"give a hand"}, {"sb"}),
        ("en", "Ludwig van Beethoven", {"beethoven"}, set()),
        ("pl", "pies", {"piesek", "psa"}, set()),
        ("pl", "stół", {"stolik"}, {"stołek"}),
    ],
)
def test_the_recognisers_listen_for_what_counts(code, card, wanted, unwanted):
    targets = card_targets(load_language(code), Phrase(card), Strictness.NORMAL)
    texts = {text for target in targets for text in target.texts}
    assert wanted <= texts and not unwanted & texts


@pytest.mark.parametrize(
    ("code", "word", "is_call"),
    [
        *(("en", word, False) for word in ("Roast", "Toast", "Ghost", "Most", "Coast", "Boast", "Hose")),
        *(("en", word, True) for word in ("Host", "Hoast", "Post")),
        *(("pl", word, False) for word in ("Gospodarka", "Gospodarny", "Gospodyni")),
        *(("pl", word, True) for word in ("Gospodarzu", "Gospodażu", "Gospodarz", "Spodarzu")),
    ],
)
def test_another_word_is_not_the_word_for_host(code, word, is_call):
    language = load_language(code)
    last_round = option(language, Command.LAST_ROUND, needs_host=True)
    assert may_be_call(language, word) == is_call
    assert bool(understand(language, f"{word}, {last_round.ways[0]}", Context((last_round,)))) == is_call
