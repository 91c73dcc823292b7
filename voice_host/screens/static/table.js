// The table screen and the card window. They are one page: only the card window is ever sent a card or may draw.

import { createBoard } from "./board.js";
import { buttonFor, useButtons } from "./buttons.js";
import { showCard } from "./card.js";
import { byId, fill, fitted, html, refill, settings, t, whenChanged } from "./dom.js";
import { countdownBar, createHourglass } from "./hourglass.js";
import { connect } from "./link.js";
import { createPad } from "./pad.js";
import { fieldColour, labels, moves, outcomeMark, pawn, status, symbol } from "./pieces.js";
import { showRecap } from "./recap.js";
import { createSetUp } from "./set-up.js";
import { joinHint, qrCode, showDoors, showSeats, showTeams } from "./side.js";

let view = null;
const board = createBoard(byId("board"), () => render(view));
const pad = createPad(byId("easel"));
const setUp = createSetUp(byId("set-up"));
const hourglass = whenChanged(createHourglass(byId("sand")));
const teams = whenChanged(showTeams);
const seats = whenChanged(showSeats);
const recap = whenChanged((shown) => showRecap(byId("recap"), shown, view));

const banner = whenChanged((state, turn) => {
  if (state === "setup") {
    const form = { name: "type_names", onclick: () => setUp.open(view.agreement) };
    const words = html("div.who", {}, fitted("h1", t("welcome"), 1.5, 3.6), html("p", {}, t("welcome_hint")));
    return refill(byId("turn"), words, html("button.answer", form, symbol("draw"), t("type_names")));
  }
  if (!turn || state === "finished") return fill(byId("turn"));
  const team = !view.alone && html("b.name", { "data-team": turn.team }, view.teams[turn.team].name);
  fill(
    byId("turn"),
    pawn(turn.team),
    html("div.who", {}, fitted("h1", turn.demonstrator, 1.5, 3.6), html("p", {}, team, html("span", {}, status(view)))),
    html("div.labels", {}, labels(turn, fieldColour(view))),
    state !== "confirming" && countdownBar(view.countdown),
  );
});

const stamp = whenChanged((state, outcome, countdown, all) => {
  const words = html("span.outcome", {}, state === "paused" && symbol("pause"), t(state));
  const claims = all.filter(({ command }) => command === "claim");
  const verdict = () => [outcome ? outcomeMark(outcome) : words, countdownBar(countdown)];
  refill(
    byId("stamp"),
    state === "paused" && html("div", {}, words),
    state === "claiming" &&
      html(
        "div.claims",
        {},
        words,
        claims.map((button) => buttonFor(button)),
      ),
    state === "confirming" && html("div", { "data-outcome": outcome }, verdict()),
  );
});

// Between cards the hourglass gives its place to the last phrase or, before the first, to the QR code.
const dial = whenChanged((between, last) => {
  const invite = between && !last && settings.join;
  byId("sand").hidden = Boolean(last || invite);
  byId("last").className = invite ? "invite" : "reveal";
  if (invite)
    return fill(byId("last"), qrCode(), html("div", {}, html("h2", {}, t("scan")), html("p", {}, joinHint())));
  fill(
    byId("last"),
    last && [
      html("p", {}, t("last_phrase")),
      fitted("div.phrase", last.phrase, 1.2, 3.4),
      html("p.result", {}, outcomeMark(last.outcome), moves(last.steps)),
    ],
  );
});

const card = whenChanged((phrases) => {
  const readers = view.state === "showing" ? t("for_judges") : t("only_for", { player: view.turn?.demonstrator });
  showCard(byId("card"), phrases, view, readers);
});

const buttons = whenChanged((all, listening, choosing) => {
  // The teams to pick from lie on the board, and on the card window the six phrases are their own buttons.
  const here = all.filter(({ command }) => command !== "claim" && !(choosing && command === "phrase"));
  const [answers, commands] = [here.filter(({ main }) => main), here.filter(({ main }) => !main)];
  const lead = (words) => html("span.lead", {}, words);
  const asked = choosing ? t("pick_phrase") : t(listening ? "say" : "press");
  refill(
    byId("answers"),
    (answers.length > 0 || choosing) && lead(asked),
    answers.map((button) => buttonFor(button)),
  );
  byId("answers").classList.toggle("many", answers.length > 4);
  // While the sand runs, all of these begin with the host's name. Once is enough to read.
  const start = commands[0]?.label.match(/^[^,]+, /)?.[0];
  const common = start && commands.every(({ label }) => label.startsWith(start)) ? start : "";
  const short = (button) => buttonFor(button, button.label.slice(common.length));
  const also = common && listening ? t("say_first", { words: common }) : t("also_say");
  refill(byId("commands"), commands.length > 0 && lead(also), commands.map(short));
});

const microphone = whenChanged((listening) => {
  const sign = html("span.ear", {}, symbol(listening ? "microphone" : "deaf"));
  byId("microphone").classList.toggle("listening", listening);
  fill(byId("microphone"), sign, html("small", {}, t(listening ? "listening" : "not_listening")));
});

const subtitle = whenChanged((text) => fill(byId("subtitle"), fitted("p", text, 0.8, 2)));
const notices = whenChanged((lines) =>
  fill(
    byId("notices"),
    lines.map((line) => html("li", {}, line)),
  ),
);

function render(fresh) {
  view = fresh;
  const { state, turn } = view;
  useButtons(view);
  board.show(view);
  pad.show(view);
  const over = state === "finished" && !board.walking;
  document.body.dataset.state = state;
  document.body.dataset.stage = view.card ? "card" : over ? "recap" : byId("easel").hidden ? "board" : "easel";
  banner(state, turn, view.teams, view.positions, view.sand, view.countdown);
  stamp(state, turn?.outcome, view.countdown, view.buttons);
  hourglass(view.sand, view.agreement.hourglass);
  dial(state === "setup" || state === "choosing_deck", view.last);
  card(view.card, view.countdown, state, view.buttons);
  recap(over, view.recap, view.awards, view.winners);
  teams(view.teams, view.positions, state === "finished" ? null : turn, view.seats, view.board, view.alone);
  seats(view.teams, view.seats);
  buttons(view.buttons, view.listening, view.card?.length > 1);
  microphone(view.listening);
  subtitle(view.subtitle);
  notices(view.notices);
  setUp.show(state, view.subtitle);
  // An open dialog would cover the card for the few seconds that it is shown.
  if (view.card) byId("seats").close();
}

document.title = t(`title_${settings.screen}`);
byId("teams").setAttribute("aria-label", t("teams"));
showDoors();
connect({
  onView: render,
  onInk: pad.take,
  onLevel: (level) => byId("microphone").style.setProperty("--level", level),
});
