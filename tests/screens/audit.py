"""What must hold of any page at any moment: it fits its screen, and a screen reader can use it."""

from axe_playwright_python.base import AXE_SCRIPT

FAULTS = """async (scrolls) => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)]
        .filter((one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest(".pages"));
    const box = (one) => one.getBoundingClientRect();
    const outside = (one) => {
        const { left, right, bottom } = box(one), list = one.closest("#teams");
        const floor = list ? box(list).bottom : innerHeight;
        return left < 0 || right > innerWidth || (!scrolls && bottom > floor + 1);
    };
    const beside = (one) => box(one).left < 0 || box(one).right > innerWidth;
    const cut = (one) => one.scrollWidth > one.clientWidth + 1 && one.clientWidth > 0;
    const spills = ({ firstChild: text, clientHeight, clientWidth }) =>
        text.offsetHeight > clientHeight || text.scrollWidth > clientWidth || parseFloat(text.style.fontSize) < 10;
    const parts = all(
        document.querySelector("dialog[open]") ?
        "dialog :is(button, input, select, .name, .qr):not(footer *, details:not([open]) *)" :
        "#stamp > *, #turn :is(h1, p, .label), #turn > .countdown, .tools > *, .paper rect, #voice, #notices li, " +
        "#answers button, #duty, #verdict, #peek, #ready button, #commands button, #doors .command, .choice, " +
        "#lobby :is(button, input, h1, h2, p), #aloud button, #write button, #lend, #choices, " +
        "#you, #clock, #sand, .card :is(header, .phrase)",
    );
    const scrolledAway = (one) => {
        const list = one.closest(".terms");
        return list && (box(one).top < box(list).top || box(one).bottom > box(list).bottom);
    };
    const overlap = (one, other) => {
        if ([one, other].some(scrolledAway) && [one, other].some((part) => !part.closest(".terms"))) return false;
        if ([one, other].some((part) => part.closest("#ready")) && [one, other].some((part) => part.closest(".paper")))
            return false; // Ready lies on the drawing, as it does on the board
        const [a, b] = [box(one), box(other)];
        return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
    };
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), split = [], range = new Range();
    while (texts.nextNode()) {
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/[^\\s-]+/g)) {
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            const [first, ...rest] = range.getClientRects();
            if (word.length <= 20 && rest.some(({ top }) => top > first.top + first.height / 2))
                split.push(texts.currentNode.parentElement);
        }
    }
    const named = (fault) => (one) => `${fault}: ${one.id || one.getAttribute("class")} ${one.textContent}`;
    return [
        ...split.map(named("split")),
        ...all("main button, .team li, .label, .paper rect")
            .filter(outside).map(named("outside")),
        ...all("dialog :is(button, input, select)").filter(beside).map(named("outside")),
        ...all(".name, .words, .answer").filter(cut).map(named("cut")),
        ...all(".fitted").filter(spills).map(named("spills")),
        ...parts.filter((one) => parts.some((other) => other !== one && overlap(one, other))).map(named("overlaps")),
    ];
}"""
# A page that is not painted has no contrast to judge.
BARRIERS = """async () => {
    const sheets = document.adoptedStyleSheets.splice(0);
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    document.adoptedStyleSheets = sheets;
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def barriers(page):
    """By all of axe-core's default rules, its best practices among them."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(BARRIERS)


def audit(*pages):
    """A phone may scroll."""
    for page in pages:
        found = page.evaluate(FAULTS, page.viewport_size["width"] < 700) + barriers(page)
        assert not found, "\n".join(found)
