// The card: six phrases to pick from, or the one to perform.

import { acting } from "./buttons.js";
import { fill, fitted, html, refill, settings, t } from "./dom.js";
import { countdownBar } from "./hourglass.js";
import { fieldColour, labels, symbol } from "./pieces.js";

const COLOURS = { draw: ["yellow", "green"], describe: ["blue", "purple"], mime: ["orange", "pink"] };
// The card window must read from across the room. A phone must not: a guesser may sit on the same sofa.
const IN_HAND = settings.screen === "phone";

function choice({ text, mode, open, hint }, index, buttons) {
  const button = buttons.find(({ command, value }) => command === "phrase" && value === index + 1);
  return html(
    "button.choice",
    { ...(button ? acting(button) : { disabled: true }), "data-colour": COLOURS[mode][index % 2], "data-open": open },
    html("span.tab", {}, html("b", {}, String(index + 1)), symbol(mode)),
    html("span.kind", {}, t(mode), open && html("em", {}, t("open_round"))),
    fitted("span.phrase", text, 1, IN_HAND ? 1.6 : 5),
    hint !== "" && html("span.clue", {}, hint),
  );
}

function single([{ text, mode, open, hint }], view, readers) {
  return html(
    "article.card",
    { "data-colour": view.turn && fieldColour(view), "data-mode": mode, "data-open": open },
    html("header", {}, html("div.labels", {}, labels({ ...view.turn, mode })), readers && html("p", {}, readers)),
    fitted("div.phrase", text, 1.3, IN_HAND ? 2.2 : 14),
    hint !== "" && html("p.clue", {}, hint),
    html("footer", {}, t(`${mode}_rule`)),
    countdownBar(view.countdown),
  );
}

/** Without a card the box is emptied, not just hidden. */
export function showCard(box, card, view, readers = null) {
  box.hidden = !card;
  if (!card) return fill(box);
  const choices = () => card.map((printed, index) => choice(printed, index, view.buttons));
  refill(
    box,
    readers && html("h1.unseen", {}, readers),
    card.length === 1 ? single(card, view, readers) : html("div.choices", {}, choices()),
  );
}
