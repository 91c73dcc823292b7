// The end of the game: the winner, the awards and every round.

import { calm, fill, html, t } from "./dom.js";
import { picture } from "./pad.js";
import { membersOf, moves, outcomeMark, pawn, phraseOf, place, symbol } from "./pieces.js";

const PAGE_MS = 7000;
const CONFETTI = ["yellow", "green", "blue", "purple", "orange", "pink"];

/** Opened, it fills the screen. */
function enlargeable(sheet, phrase) {
  return html("details.drawing", {}, html("summary", { title: t("enlarge") }, sheet, html("b", {}, phrase)));
}

function standings({ teams, positions, board, alone, together, tally }) {
  const order = teams.map((_, team) => team).sort((one, other) => positions[other] - positions[one]);
  const row = (team) =>
    html(
      "li",
      { "data-team": team },
      !together && html("b.rank", {}, `${positions.filter((position) => position > positions[team]).length + 1}.`),
      pawn(team),
      html(
        "div",
        {},
        html("h2.name", {}, teams[team].name),
        html("p", {}, place(positions[team], board)),
        !together && tally.length > 0 && html("p.hint", {}, t("wins", { wins: tally[team] })),
        !alone && html("small.name", {}, membersOf(teams[team])),
      ),
    );
  return html("ol.standings", { "aria-label": t("standings") }, order.map(row));
}

function round(played, number) {
  const phrase = phraseOf(played);
  const { mode, team, demonstrator, outcome, seconds, steps, drawing, rival, guesser } = played;
  const credit = guesser ? t("named_guesser", { player: guesser }) : rival && t("guessed_by", { team: rival });
  const sheet = picture(drawing);
  const emblem = html("div.emblem", { role: "img", "aria-label": t(mode ?? "any_mode") }, symbol(mode ?? "any"));
  return html(
    "li.round",
    { "data-mode": mode, "data-open": played.open },
    sheet ? enlargeable(sheet, phrase) : emblem,
    html(
      "div.story",
      {},
      html("small", {}, t("round_number", { number })),
      html("h2", { "data-long": phrase.length > 36 }, phrase),
      html("p.who", {}, team !== null && pawn(team), html("span.name", {}, demonstrator)),
      credit && html("p.name", {}, credit),
      html("p.result", {}, outcomeMark(outcome), t("seconds", { seconds }), moves(steps)),
    ),
  );
}

function confetti() {
  const scrap = (_, index) => {
    const element = html("i", { "data-colour": CONFETTI[index % CONFETTI.length] });
    element.style.left = `${Math.random() * 100}%`;
    const fallen = `translate(${Math.random() * 16 - 8}vw, 110vh) rotate3d(1, ${Math.random()}, 1, 900deg)`;
    const timing = { duration: 2500 + Math.random() * 2500, delay: Math.random() * 1500, easing: "ease-in" };
    element.animate({ transform: ["none", fallen] }, timing).onfinish = () => element.remove();
    return element;
  };
  return html("div.confetti", { "aria-hidden": "true" }, Array.from({ length: 70 }, scrap));
}

/** Nobody holds a remote, so a long list turns its own pages until someone takes over. */
function turnPages(list) {
  const timer = setInterval(() => {
    if (!list.isConnected) return clearInterval(timer);
    const { top, bottom, height } = list.getBoundingClientRect();
    const boxes = [...list.querySelectorAll("li")].map((item) => item.getBoundingClientRect());
    const next = boxes.find((box) => box.bottom > bottom + 1);
    // What is at the top already, and still cut off, is taller than a page.
    const by = next && (next.top > top + 1 ? next.top - top : height * 0.8);
    list.scrollTo({ top: next ? list.scrollTop + by : 0, behavior: "smooth" });
  }, PAGE_MS);
  for (const touch of ["wheel", "pointerdown", "focusin"]) {
    list.addEventListener(touch, () => clearInterval(timer), { passive: true });
  }
}

export function showRecap(box, shown, view) {
  const { recap, awards, winners, teams } = view;
  const arriving = shown && box.hidden;
  box.hidden = !shown;
  if (!shown) return fill(box);
  const names = winners.map((team) => teams[team].name).join(" · ");
  const title = view.together ? "result" : winners.length > 1 ? "winners" : "winner";
  const award = ({ title, text }) => html("li", {}, symbol("any"), html("h2", {}, title), html("p", {}, text));
  const rounds = recap.map((one, index) => round(one, index + 1));
  const pages = html(
    "section.pages",
    { tabindex: 0, "aria-label": t("recap") },
    awards.length > 0 && html("ul.awards", {}, awards.map(award)),
    html("ol.rounds", {}, rounds),
  );
  fill(
    box,
    html(
      "header",
      {},
      winners.length > 0 && symbol("cup"),
      winners.map(pawn),
      html(
        "div",
        {},
        winners.length > 0 && html("p", {}, t(title)),
        html("h1", { "data-long": names.length > 22 }, names || t("stopped_early")),
      ),
    ),
    view.record !== "" && html("p.record", {}, view.record),
    standings(view),
    pages,
    arriving && winners.length > 0 && !calm() && confetti(),
  );
  if (!calm()) turnPages(pages);
}

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".drawing[open]")?.removeAttribute("open");
});
