"""What counts as a guess, kind by kind. Each line has a card, and after the colon what is said."""

import pytest

from voice_host.game.pieces import Phrase, Strictness
from voice_host.words.language import load_language
from voice_host.words.matching import Guesses, wordings


def pairs(**kinds):
    return [
        pytest.param(kind[:2], card.strip(), said.strip(), id=f"{kind}: {card.strip()}: {said.strip()}")
        for kind, text in kinds.items()
        for line in text.strip().replace("\n", ";").split(";")
        for card, _, said in [line.partition(": ")]
    ]


def counts(code, card, said, strictness):
    return Guesses(load_language(code), Phrase(card), Strictness(strictness)).hear(said)


SAME_WORDS = pairs(
    en_spelling="""
        moustache: mustache; archaeologist: archeologist; aeroplane: airplane; liquorice: licorice; mum: mom
        paediatrician: pediatrician; manoeuvre: maneuver; aluminium foil: aluminum foil; jewellery: jewelry
        pyjamas: pajamas; doughnut: donut; theatre: theater; travelling: traveling; anaesthetic: anesthetic
        snow plough: snowplow; chilli: chili; tsar: czar; neighbour: neighbor; encyclopaedia: encyclopedia
        mummy: mommy; fertiliser: fertilizer; yoghurt: yogurt; diarrhoea: diarrhea; mediaeval: medieval""",
    en_numerals="""
        Henry the Eighth: Henry VIII; henry the eighth: henry viii; Henry the Fifth: Henry V; Rocky IV: Rocky 4
        World War I: World War One; World War II: world war two; Elizabeth I: Elizabeth the First; WW2: World War II
        Super Bowl XXX: super bowl thirty; Louis XIV: Louis the 14th; World War I soldier: World War 1 soldier
        5,000 fans: five thousand fans; 20,000 Leagues: twenty thousand leagues; 1000 cranes: a thousand cranes
        1,000,000 dollars: a million dollars; the 80s: the eighties; the '60s: the sixties; 1990s: nineteen nineties
        007: double oh seven; 911: nine one one; Room 101: room one oh one; 3.14: three point one four
        4th of July: fourth of July; 21st century: twenty-first century; 2001: two thousand and one
        24/7: twenty four seven
        1066: ten sixty-six; 1905: nineteen oh five; 100 m sprint: a hundred metre sprint; 3D: three D
        2020: twenty twenty""",
    en_signs="""
        five dollar bill: $5 bill; one hundred percent: 100%; ten pound note: £10 note; number one fan: #1 fan
        $1,000,000: a million dollars; 50 cents: 50¢; Super Bowl XL: super bowl forty; 180: one eighty
        two plus two: 2+2; 90 degrees: 90°; No. 10: number ten; fifty per cent: 50%; rock'n'roll: rock and roll
        Guns N' Roses: guns and roses; rock 'n' roll: rock & roll; Singin' in the Rain: singing in the rain""",
    en_abbreviations="""
        Wall Street: Wall St.; St. Patrick: Saint Patrick; Sgt. Pepper: Sergeant Pepper; Capt. Hook: Captain Hook
        Prof. Plum: Professor Plum; Abbey Rd: Abbey Road; Fifth Avenue: 5th Ave.; Mario Bros.: Mario Brothers
        Xmas tree: Christmas tree; BBQ: barbecue; Col. Mustard: Colonel Mustard; Mulholland Dr.: Mulholland Drive
        it is raining: it's raining; do not disturb: don't disturb; I'll be back: I will be back; U.F.O.: UFO""",
    pl_spelling="""
        frytki z keczupem: frytki z ketchupem; dżinsy: jeansy; jazz: dżez; chipsy: czipsy; e-mail: e-mejl; yeti: jeti
        kowboj: cowboy; didżej: DJ; taxi: taksi; wideo: video; kemping: camping; Coca-Cola: koka kola; quiz: kwiz
        żółw: zolw; łódź podwodna: lodz podwodna; Święty Mikołaj: swiety mikolaj; książka: ksiazka""",
    pl_numerals="""
        Król Maciuś Pierwszy: Król Maciuś I; Mieszko I: Mieszko Pierwszy; XXI wiek: dwudziesty pierwszy wiek
        lata 80.: lata osiemdziesiąte; lata 90-te: lata dziewięćdziesiąte; I wojna światowa: pierwsza wojna światowa
        II wojna światowa: 2. wojna światowa; Karol V: Karol Piąty; XIX w.: dziewiętnasty wiek; sto procent: 100%
        40 rozbójników: czterdziestu rozbójników; 20 000 mil: dwadzieścia tysięcy mil; 3 Maja: trzeciego maja
        rok 1984: rok tysiąc dziewięćset osiemdziesiąty czwarty; 5 zł: pięć złotych; Dwie wieże: 2 wieże""",
    pl_abbreviations="""
        św. Anna: święta Anna; ul. Sezamkowa: ulica Sezamkowa; kpt. Żbik: kapitan Żbik; ks. Robak: ksiądz Robak
        prof. Miodek: profesor Miodek; Hotel nr 5: hotel numer pięć""",
)
PRINTED = pairs(
    en_hints="crane (bird): crane; Frozen [movie]: Frozen; (film) Jaws: jaws; cat(s): cat; (everything): everything",
    en_slashes="""
        torch/flashlight: torch; torch/flashlight: flashlight; ice cream / gelato: gelato; lorry/truck/van: truck
        fire truck/fire engine: fire engine; taking a bath/shower: taking a shower; AC/DC: a c d c; Face/Off: face off
        washing his/her hands: washing her hands; bat (animal/sport): bat""",
    pl="Miś (film): Miś; ziemniak/kartofel: kartofel; zamek (budowla) / pałac: pałac",
)
OTHER_FORMS = pairs(
    en_joined="sit-up: situps; push-up: push ups; pushups: push-up; moustache: mustaches; Smurfs: smurf",
    en_numerals="101 Dalmatians: a hundred and one dalmatian; World War II: the second world war",
    en_owners="""
        combing my hair: combing your hair; washing one's hands: washing your hands; tying his shoes: tying shoes
        pulling someone's leg: pulling your leg; my grandma: your grandma; cutting yourself: cutting myself""",
    en_actions="""
        bank robbery: robbing a bank; applause: applauding; making the bed: make the bed; flight: flying
        volcanic eruption: volcanic, it erupts; going shopping: go shopping; love is blind: love was blind""",
    pl_actions="""
        jazda na rowerze: jedzie na rowerze; jazda na nartach: jeździ na nartach; skok o tyczce: skakanie o tyczce
        rzut młotem: rzucanie młotem; gra w karty: grają w karty; taniec brzucha: tańczy brzuchem
        lot balonem: leci balonem
        bieg przez płotki: biegnie przez płotki; skakanie na bungee: skok na bungee; spacer z psem: spaceruje z psem
        wspinaczka: wspina się; robienie zdjęć: robi zdjęcie; walka na miecze: walczą na miecze
        mycie okien: umył okno""",
    pl_names="""
        Trzej Królowie: Trzech Króli; Reksio: Reksiem; Leo Messi: Leo Messiego; Shrek: Shrekiem; Pinokio: Pinokia
        Harry Potter: Harry'ego Pottera; Harry Potter: Harrym Potterze; Myszka Miki: Myszkę Miki; Zorro: Zorrem
        Minionki: minionek; przygody Reksia: przygoda Reksio; Rocky: Rocky'ego; Elsa: Elsie; Hogwart: w Hogwarcie
        Tom i Jerry: Toma i Jerry'ego
        Walt Disney: Walta Disneya; Robert Lewandowski: Roberta Lewandowskiego; Muminek: Muminka; Yoda: Yodzie""",
    pl_without_accents="zolw: żółwiem; żółw: zolwia; mycie moich zębów: myje swoje zęby",
)
NO_GUESSES = pairs(
    en_numerals="""
        first kiss: a kiss I think; first aid: I need aid; World War I: World War II; World War I: I think a world war
        Henry VIII: Henry VII; 101 Dalmatians: one hundred dalmatians; 100 cranes: 1000 cranes; ten: an X-ray
        100 metres: two hundred metres; the 80s: the nineties""",
    en_printed="""
        crane (bird): a bird; taking a bath/shower: shower; AC/DC: DC; 24/7: seven; Face/Off: take it off
        My Way: no way""",
    en_talk="eyes: I don't know; thinking: I think so; wills: it will; bees: could be; toe: toad; cans: can you",
    en_nouns="shorts: short",
    en_spelling="four: fork; poet: pet; shoe: she; tour: tor; chile: chill; filling: filing",
    pl_talk="""
        Amor: a może to pies; mama: nie mam pojęcia; tama: co ty tam robisz; dama: nie dam rady; wieża: nie wierzę
        jedzenie: co je; pojęcie: nie mam pojęcia; mak: ma; tata: ta; dom: do mnie; aktor: a która; danie: daj spokój
        pierwsza pomoc: pomoc i bandaż; Mieszko I: Mieszko i Dobrawa; I wojna światowa: druga wojna światowa
        boja: bo ja nie wiem; rada: nie dam rady; ulica: to ul.; Dzień Mamy: mam dzień; mycie: my; nos: no""",
    pl_accents="łaska: laska; laska: łaska; łoś: los; piec: pięć; sąd: sad; kąt: kat; żebra: zebra; ława: lawa",
    pl_sounds="piasek: pasek; miara: mara",
)


@pytest.mark.parametrize(("code", "card", "said"), SAME_WORDS)
def test_the_same_words_written_otherwise_count_both_ways_even_when_exact(code, card, said):
    for strictness in ("exact", "normal"):
        assert counts(code, card, said, strictness)
    assert counts(code, said, card, "normal")


@pytest.mark.parametrize(("code", "card", "said"), PRINTED)
def test_hints_need_not_be_said_and_a_slash_gives_a_choice(code, card, said):
    assert all(counts(code, card, said, strictness) for strictness in Strictness)


@pytest.mark.parametrize(("code", "card", "said"), OTHER_FORMS)
def test_other_forms_count_unless_exact(code, card, said):
    assert counts(code, card, said, "normal")
    assert not counts(code, card, said, "exact")


@pytest.mark.parametrize(("code", "card", "said"), NO_GUESSES)
def test_what_only_resembles_the_card_never_counts(code, card, said):
    assert not any(counts(code, card, said, strictness) for strictness in Strictness)


def test_a_describer_may_say_the_hint_but_neither_alternative():
    guesses = Guesses(load_language("en"), Phrase("torch/flashlight (tool)"), Strictness.NORMAL)
    assert guesses.words_in("a tool, like flashlights") == ("flashlight",)


@pytest.mark.parametrize(
    ("code", "card", "first"),
    [
        ("en", "Sgt. Pepper (album)", "sergeant pepper"),
        ("en", "Henry VIII", "henry the eighth"),
        ("en", "1984", "nineteen eighty four"),
        ("en", "101 Dalmatians", "one hundred and one dalmatians"),
        ("pl", "II wojna światowa", "druga wojna światowa"),
        ("pl", "lata 80.", "lata osiemdziesiąte"),
        ("pl", "2 wieże", "dwie wieże"),
    ],
)
def test_wordings_are_fit_to_be_spoken_and_each_is_a_guess(code, card, first):
    found = wordings(load_language(code), Phrase(card), Strictness.NORMAL)
    assert found[0].text == first
    assert all(counts(code, card, wording.text, "normal") for wording in found)


def test_wordings_follow_the_strictness():
    phrase = Phrase("torch/flashlight", also=("lamp",))
    exact, normal, loose = (wordings(load_language("en"), phrase, strictness) for strictness in Strictness)
    assert [(each.text, each.printed) for each in loose] == [("torch", True), ("flashlight", True), ("lamp", False)]
    assert normal == loose[:2]
    assert exact[0].content[0].forms == ("torch",)
    assert normal[0].content[0].forms[:2] == ("torch", "torches")


def test_wordings_list_the_likeliest_forms_first_and_none_of_the_commonest_words():
    (wording,) = wordings(load_language("pl"), Phrase("jazda z mamą"), Strictness.NORMAL)
    ride, mother = wording.content
    assert (ride.place, mother.place) == (0, 2)
    assert {"jazda", "jedzie", "jeździ"} <= set(ride.forms[:8])
    assert mother.forms[:2] == ("mamą", "mama")
    assert {"mam", "mamy"}.isdisjoint(mother.forms)
