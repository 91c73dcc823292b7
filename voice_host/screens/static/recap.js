// The end of the game: the winner, the awards and every round.

import { calm, fill, html, t } from "./dom.js";
import { picture } from "./pad.js";
import { moves, outcomeMark, pawn, symbol } from "./pieces.js";

const PAGE_MS = 7000;
const CONFETTI = ["yellow", "green", "blue", "purple", "orange", "pink"];

function round(played, teams) {
  const { phrase, mode, team, demonstrator, outcome, seconds, steps, drawing, guessed_by: by } = played;
  return html(
    "li.round",
    { "data-mode": mode, "data-open": played.open },
    picture(drawing) ?? html("div.emblem", { role: "img", "aria-label": t(mode) }, symbol(mode)),
    html(
      "div.story",
      {},
      html("h3", { "data-long": phrase.length > 36 }, phrase),
      html("p.who", {}, pawn(team), html("span.name", {}, demonstrator)),
      by !== null && by !== team && html("p.name", {}, t("guessed_by", { team: teams[by].name })),
      html("p.result", {}, outcomeMark(outcome), t("seconds", { seconds: Math.round(seconds) }), moves(steps)),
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
    const bottom = list.getBoundingClientRect().bottom;
    const next = [...list.children].find((item) => item.getBoundingClientRect().bottom > bottom + 1);
    list.scrollTo({ top: next?.offsetTop ?? 0, behavior: "smooth" });
  }, PAGE_MS);
  for (const touch of ["wheel", "pointerdown", "focus"]) {
    list.addEventListener(touch, () => clearInterval(timer), { passive: true });
  }
}

export function showRecap(box, shown, { recap, awards, winners, teams }) {
  const arriving = shown && box.hidden;
  box.hidden = !shown;
  if (!shown) return fill(box);
  const names = winners.map((team) => teams[team].name).join(" · ");
  const rounds = html(
    "ol.rounds",
    { tabindex: 0, "aria-label": t("recap") },
    recap.map((one) => round(one, teams)),
  );
  const award = ({ title, text }) => html("li", {}, symbol("any"), html("h2", {}, title), html("p", {}, text));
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
        winners.length > 0 && html("p", {}, t(winners.length > 1 ? "winners" : "winner")),
        html("h1", { "data-long": names.length > 22 }, names || t("game_over")),
      ),
    ),
    awards.length > 0 && html("ul.awards", {}, awards.map(award)),
    rounds,
    arriving && winners.length > 0 && !calm() && confetti(),
  );
  if (!calm()) turnPages(rounds);
}
