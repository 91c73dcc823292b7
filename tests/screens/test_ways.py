"""The ways in which a table can play, chosen and played on real pages. Each screen on the way is audited."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.screens.audit import audit, barriers
from tests.screens.live import PHONE, SMALLEST, centre, escape, text
from tests.screens.scenes import strings
from tests.screens.test_form import field
from tests.screens.test_party import apply, open_form
from tests.screens.wiretap import Wiretap, leaked
from tests.support.table import board
from voice_host.game.needs import needs_by_name
from voice_host.game.own_cards import LONGEST_CARD
from voice_host.game.pieces import EVERYBODY, Board, Colour, Mode, Need, Phrase
from voice_host.messages.events import CardShown, CardWritten, SetUp
from voice_host.screens.recap_page import recap_page

LAPTOP = (1366, 768)
THEMED = [
    Phrase(f"zq{theme[:2]}{number}", theme=theme, hint=f"xh{number}", child=True)
    for theme in ("animals", "food", "films")
    for number in range(12)
]
# A headless browser has no voices. These record what they are given, and finish when the test says so.
VOICES = """
window.spoken = [];
window.voices = [{ voiceURI: "far", localService: false, default: true, lang: "LANG" },
    { voiceURI: "foreign", localService: true, lang: "ko-KR" }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.assign(speechSynthesis, {
    getVoices: () => voices, speak: (one) => spoken.push(one), cancel: () => spoken.splice(0) });
window.install = () => {
    voices.push({ voiceURI: "own", localService: true, lang: "LANG_XX" });
    speechSynthesis.onvoiceschanged();
};
"""


def tick(page, name, value, wanted=True):
    page.locator(f'[name="{name}"][value="{value}"]').set_checked(wanted)


def refusal(page):
    return page.locator("#set-up input:invalid").first.evaluate("input => input.validationMessage")


@pytest.mark.parametrize("lang", ["en"])
def test_a_family_chooses_by_form_and_writes_its_own_cards(evening, new_page, lang):
    e, words = evening(THEMED, (), lang=lang, board=Board(tuple(Colour) * 8)), strings(lang)
    window, phone = e.open(new_page(*LAPTOP), "card"), e.open(new_page(*SMALLEST), "join")
    audit(window)
    e.give("need", names=("Lily",), picks=(("has", "child"),))
    open_form(e, window, "type_names")
    window.keyboard.type("Ann\nLily\n\nCy\nGran")
    expect(window.locator("[name=child]:checked + span")).to_have_text("Lily")
    tick(window, "guess_only", 3)
    for mode in Mode:
        tick(window, "mode", mode, False)
    assert refusal(window) == words["pick_a_mode"]
    for mode in (Mode.DESCRIBE, Mode.MIME):
        tick(window, "mode", mode)
    tick(window, "all_themes", "", False)
    assert refusal(window) == words["pick_a_theme"]
    for theme in ("animals", "food"):
        tick(window, "theme", theme)
    field(window, "Gran").locator("input").fill("Grandma")
    audit(window)
    apply(e, window)
    agreed = e.table.game.agreement
    assert (agreed.modes, agreed.themes) == ((Mode.DESCRIBE, Mode.MIME), ("animals", "food"))
    assert set(needs_by_name(e.table.game)) == {("Lily", Need.CHILD), ("Grandma", Need.GUESS_ONLY)}
    expect(window.locator(".field")).to_have_count(48)
    expect(window.locator('.field[data-mode="draw"]')).to_have_count(0)
    assert text(window, "#choices") == words["themes_but"].format(themes=dict(e.table.scene.themes)["films"])
    audit(window, phone)

    # The form opens with what was chosen, and leaves alone what is not touched.
    open_form(e, window)
    expect(window.locator(".ways :checked")).to_have_count(7)
    field(window, "Lily").locator("input").fill("Lilian")
    apply(e, window)
    assert e.posted(SetUp)[-1].choices is None
    assert ("Lilian", Need.CHILD) in needs_by_name(e.table.game)

    def write(page, phrase, answer="card_added"):
        page.locator("[name=phrase]").fill(phrase)
        page.keyboard.press("Enter")
        expected = words[answer].format(words=8, letters=LONGEST_CARD)
        e.until(lambda: text(page, "#own-cards .reply") == expected)
        expect(page.locator("[name=phrase]")).to_have_value("" if answer == "card_added" else phrase)

    e.press(phone, "sit Cy")
    e.until(lambda: "Cy" in text(phone, "#you"))
    audit(phone)
    wire = Wiretap(window)
    window.reload()
    e.press(phone, "own_cards")
    write(phone, "ż" * 9000, "card_long")
    write(phone, "?!", "card_empty")
    write(phone, "<b>gondola</b>")
    audit(phone)
    e.give("write_cards")
    expect(window.locator("#own-cards")).to_be_visible()
    window.locator("[name=author]").select_option(label="Ann")
    window.locator("[name=keep]").check()
    write(window, "harpoon")
    cy, ann = e.table.id("Cy"), e.table.id("Ann")
    assert e.posted(CardWritten) == [CardWritten("<b>gondola</b>", cy), CardWritten("harpoon", ann, keep=True)]
    e.until(lambda: words["card_count"].format(count=2, cards=100) in text(phone, "#own-cards"))
    assert wire.messages and not leaked(["gondola", "harpoon"], [*wire.messages, window.content(), phone.content()])
    audit(window)
    window.locator("[name=keep_cards]").click()
    e.until(lambda: all(card.keep for card in e.table.host.evening.play.decks.own))

    # The card sends the dialog away, and what was being typed is kept. The hint is the Demonstrator's alone.
    phone.locator("[name=phrase]").fill("half a")
    e.give("deck", 3)
    e.card_seen()
    e.reach("choosing_phrase", window)
    colours = window.locator(".choice").evaluate_all("all => all.map(({ dataset }) => dataset.colour)")
    assert [Colour(colour).mode for colour in colours] == [each.mode for each in e.table.scene.secret.phrases]
    audit(window)
    number, printed = next(each for each in enumerate(e.table.scene.secret.phrases, 1) if each[1].hint)
    e.press(window, f"phrase {number}")
    e.until(lambda: text(window, ".card .clue") == printed.hint)
    audit(window)
    e.give("ready")
    e.until(lambda: printed.text in text(phone, "#card"))
    assert printed.hint not in phone.content()
    expect(phone.locator("#own-cards")).to_be_hidden()
    expect(phone.locator("[name=phrase]")).to_have_value("half a")


@pytest.mark.parametrize("lang", ["pl"])
def test_a_class_plays_with_the_box_and_a_phone_for_each_team(evening, new_page, lang):
    e, words = evening(teams=(), lang=lang, board=board(4)), strings(lang)
    table, one, two = e.open(new_page(*LAPTOP), "table"), new_page(*SMALLEST), new_page(*PHONE)
    open_form(e, table, "type_names")
    table.locator("[name=nameless]").check()
    table.locator(".ways summary").click()
    tick(table, "child", 0)
    tick(table, "cards", "box")
    table.locator(".crowd input").first.focus()
    table.keyboard.type("90\n12")
    assert refusal(table) == words["class_too_big"]
    table.locator(".crowd input").first.fill("13")
    audit(table)
    apply(e, table)
    teams = e.table.game.teams
    assert [team.crowd for team in teams] == [13, 12]
    assert e.table.game.agreement.needs == ((EVERYBODY, Need.CHILD),)
    assert words["crowd"].format(count=13) in text(table, "#teams")
    assert text(table, "#choices") == words["cards_box"]

    e.open(one, "join")
    expect(one.locator("#lobby form")).to_be_hidden()
    audit(one)
    for page, team in zip((one, two), teams, strict=True):
        e.seat(page, team.players[0].name)
    e.press(one, "deck 3")
    e.reach("memorising", table, one, two)
    assert text(one, ".advice") == words["box_memorising"].format(deck=3)
    assert text(two, ".advice") == words["box_judge_hint"]
    audit(table, one)
    e.press(one, "name_mode 0")
    e.until(lambda: words["draw"] in text(table, "#turn"))
    e.press(one, "red 1")
    e.until(lambda: words["open_round"] in text(table, "#turn") and words["guesser"] in text(two, "#duty"))
    e.press(one, "ready")
    e.until(lambda: centre(one, ".mine .paper"))
    audit(one)
    e.press(one, "accept")
    e.reach("confirming", table, one)
    audit(table)
    e.wait(3)
    e.reach("claiming", one)
    audit(one)
    e.press(table, "claim 1")
    e.reach("choosing_deck", table, two)
    assert words["box_card"] in text(table, "#last") and words["box_card"] in text(two, "#idle")

    for command in (("deck", 3), ("ready",), ("ready",)):
        e.give(*command)
    e.reach("performing", one)
    audit(one)
    e.press(one, "accept")
    e.reach("confirming")
    e.wait(3)
    e.reach("finished", table, one)
    expect(table.locator(".round h2")).to_have_text([words["box_card"]] * 2)
    audit(table, one)
    two.goto("about:blank")
    two.set_content(recap_page(e.table.scene, e.table.host.evening.language))
    assert words["crowd"].format(count=12) in text(two, ".standings")
    assert barriers(two) == []


@pytest.mark.parametrize("lang", ["pl"])
def test_two_play_together_and_a_phone_speaks_the_card_with_its_own_voice_alone(evening, new_page, lang):
    e, words = evening([replace(each, hint="") for each in THEMED], (), lang=lang, board=board(2)), strings(lang)
    table, ann = e.open(new_page(*LAPTOP), "table"), new_page(*SMALLEST)
    ann.add_init_script(VOICES.replace("LANG", lang))
    open_form(e, table, "type_names")
    table.keyboard.type("Ann\nBob\nCy")
    tick(table, "count", 0)
    assert refusal(table) == words["only_two"]
    field(table, "Cy").locator(".remove").click()
    table.locator(".ways summary").click()
    tick(table, "cannot_see", 0)
    apply(e, table)
    assert [*e.table.teams.values()] == [["Ann", "Bob"]]
    for dialog in ("pawns", "phones"):
        e.press(table, dialog)
        audit(table)
        escape(table)

    def spoken():
        return ann.evaluate("spoken.map(({ text, voice, volume }) => [text, voice.voiceURI, volume < 0.5])")

    # With no voice of its own, the phone says so, and leaves the card to a screen reader or a helper.
    e.seat(ann, "Ann")
    e.give("deck", 3)
    e.card_seen()
    assert words["no_voice"] in text(ann, "#aloud")
    expect(ann.locator("#aloud li")).to_have_text([*e.table.scene.secret.aloud])
    audit(ann)
    ann.evaluate("install()")
    e.until(lambda: centre(ann, '[name="phrase 6"]') and not text(ann, "#card"))
    audit(ann)
    e.press(ann, "phrase 2")
    e.reach("memorising", ann)
    e.until(lambda: centre(ann, '[name=listen][aria-disabled="false"]'))
    assert (spoken(), text(ann, "#card")) == ([], "")

    # The time to memorise starts once the phrase has been spoken.
    shown = len(e.posted(CardShown))
    e.wait(30)
    e.press(ann, "listen")
    assert spoken() == [[line, "own", True] for line in (words["aloud_lead"], *e.table.scene.secret.aloud)]
    assert (e.table.state, len(e.posted(CardShown)), e.phones) == ("memorising", shown, {"Ann"})
    ann.evaluate("spoken.forEach((one) => one.onend())")
    e.until(lambda: centre(ann, "[name=ready]"))
    audit(ann)
    e.press(ann, "ready")
    e.reach("performing", table, ann)
    assert spoken() == []
    audit(table, ann)
    e.press(ann, "accept")
    e.reach("confirming")
    e.wait(3)
    e.reach("finished", table)
    assert words["result"] in text(table, "#recap header")
    assert text(table, ".record") == e.table.scene.record != ""
    audit(table)


def test_an_address_that_is_out_of_date_can_be_read_and_the_audit_can_fail(screens, new_page):
    page = new_page(*SMALLEST)
    page.goto(screens.urls["table"][:-1])
    audit(page)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    page.evaluate("document.querySelector('main').style.cssText = 'color: #444; background: #333; position: relative'")
    assert {found.split(":")[0] for found in barriers(page)} == {"button-name", "color-contrast"}
