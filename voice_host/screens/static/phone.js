// A phone: first the list of free seats, then whatever its player's duty is in this turn.

import { buttonFor, useButtons } from "./buttons.js";
import { showCard } from "./card.js";
import { byId, fill, html, refill, t, whenChanged } from "./dom.js";
import { createHourglass } from "./hourglass.js";
import { connect, send } from "./link.js";
import { createPad } from "./pad.js";
import { fieldColour, labels, moves, outcomeMark, pawn, place, status, symbol } from "./pieces.js";
import { showRecap } from "./recap.js";

let view = null;
let peeking = false;
const pad = createPad(byId("easel"));
const hourglass = whenChanged(createHourglass(byId("sand")));
const card = whenChanged((phrases) => showCard(byId("card"), phrases, view));
const recap = whenChanged((shown) => showRecap(byId("recap"), shown, view));

const lobby = whenChanged((seated, teams, { offered }, alone) => {
  if (seated) return fill(byId("lobby"));
  const seat = (player) => {
    const attributes = { name: `sit ${player}`, disabled: !offered.includes(player) };
    return html("button.sit", { ...attributes, onclick: () => send({ type: "sit", player }) }, player);
  };
  const team = ({ name, players }, index) =>
    html(
      "section",
      { "data-team": index },
      html("h2", {}, pawn(index), !alone && html("span.name", {}, name)),
      players.map(seat),
    );
  refill(
    byId("lobby"),
    html("h1", {}, t("who_are_you")),
    html("p", {}, t(teams.length ? "pick_name" : "no_teams_yet")),
    teams.map(team),
    teams.some(({ players }) => players.some((player) => !offered.includes(player))) &&
      html("p.hint", {}, t("no_free_seat")),
  );
});

const heading = whenChanged((you, turn, state) => {
  if (!you) return;
  const where = place(view.positions[you.team] ?? 0, view.board);
  const team = html(
    "small",
    {},
    !view.alone && html("span.name", {}, view.teams[you.team].name),
    html("span", {}, where),
  );
  fill(byId("you"), pawn(you.team), html("div", {}, html("b.name", {}, you.player), team));
  if (state === "finished") return fill(byId("duty"));
  const playing = turn && state !== "setup";
  const doing = state === "confirming" && turn?.outcome ? outcomeMark(turn.outcome) : html("span", {}, status(view));
  fill(
    byId("duty"),
    html("h1", {}, t(you.duty)),
    playing && html("p", {}, you.duty !== "demonstrator" && html("b.name", {}, turn.demonstrator), doing),
    playing && html("div.labels", {}, labels(turn, fieldColour(view))),
  );
});

function advice({ you, state, turn }) {
  if (you.late) return t("late_hint");
  if (state === "paused") return t("paused");
  if (you.duty === "demonstrator" && state !== "choosing_deck") return turn.mode && t(`${turn.mode}_rule`);
  return t(`${you.duty}_hint`);
}

const idle = whenChanged((shown, you, state, last) => {
  byId("idle").hidden = !shown;
  if (!shown) return fill(byId("idle"));
  const sign = state === "paused" ? "pause" : you.duty === "judge" ? "eye" : (view.turn?.mode ?? "any");
  const reveal = () => [
    html("p", {}, t("last_phrase")),
    html("p.phrase", {}, last.phrase),
    html("p.result", {}, outcomeMark(last.outcome), moves(last.steps)),
  ];
  fill(
    byId("idle"),
    last ? html("div.reveal", {}, reveal()) : html("div.badge", {}, symbol(sign)),
    html("p.advice", {}, advice(view)),
    !last && ["setup", "choosing_deck"].includes(state) && html("p.hint", {}, t("wrong_name")),
  );
});

const slips = whenChanged((words) => {
  const note = [html("b", {}, t("slips", { words: words.join(", ") })), html("small", {}, t("slips_hint"))];
  fill(byId("slips"), words.length > 0 && note);
});

const answers = whenChanged((buttons, choosing) => {
  const shown = buttons.filter(({ command }) => !(choosing && command === "phrase"));
  refill(
    byId("answers"),
    shown.map((button) => buttonFor({ ...button, main: true })),
  );
});

function peek(now) {
  peeking = now;
  render(view);
}

const peekButton = whenChanged((offered) => {
  const [show, hide] = [() => peek(true), () => peek(false)];
  const held = {
    name: "peek",
    onpointerdown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      show();
    },
    onpointerup: hide,
    onpointercancel: hide,
    onkeydown: ({ key }) => [" ", "Enter"].includes(key) && show(),
    onkeyup: hide,
    oncontextmenu: (event) => event.preventDefault(),
  };
  fill(byId("peek"), offered && html("button.command", held, symbol("eye"), t("peek")));
});

function render(fresh) {
  view = fresh;
  const { you, state } = view;
  // Once the sand runs, the whole team is looking at the Demonstrator, and at the phone that they draw on.
  // Only "show card", which stops the sand for a countdown, uncovers it again.
  const reminded = state === "performing" && Boolean(view.countdown);
  const reading = reminded || ["choosing_phrase", "memorising"].includes(state);
  const covered = Boolean(view.card) && you.duty === "demonstrator" && !reading;
  peeking &&= covered;
  const phrases = covered && !peeking ? null : view.card;
  useButtons(view);
  pad.show(view);
  Object.assign(document.body.dataset, { state, duty: you?.duty ?? "none" });
  document.body.classList.toggle("peeking", peeking || (reminded && view.may_draw));
  byId("lobby").hidden = Boolean(you);
  byId("seat").hidden = !you;
  byId("sand").hidden = !view.sand;
  lobby(Boolean(you), view.teams, view.seats, view.alone);
  heading(you, view.turn, state, view.positions, view.teams, view.sand);
  hourglass(view.sand, view.agreement.hourglass);
  card(phrases, view.countdown, view.buttons);
  idle(Boolean(you) && !phrases && byId("easel").hidden && state !== "finished", you, state, view.last, view.turn);
  slips(view.slips);
  peekButton(covered);
  answers(view.buttons, phrases?.length > 1);
  recap(Boolean(you) && state === "finished", view.recap, view.awards, view.winners);
  byId("subtitle").textContent = view.subtitle;
}

document.title = t("title_phone");
connect({ onView: render, onInk: pad.take, sleeps: true });
