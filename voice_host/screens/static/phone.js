// A phone: first the list of free seats, then whatever its player's duty is in this turn.

import { createAloud } from "./aloud.js";
import { answersQuestion, buttonFor, openQuestion, useButtons } from "./buttons.js";
import { showCard } from "./card.js";
import { byId, fill, html, refill, t, whenChanged } from "./dom.js";
import { live, watchButtons } from "./guard.js";
import { countdownBar, createClock, createHourglass } from "./hourglass.js";
import { createLending } from "./lend.js";
import { connect } from "./link.js";
import { createLobby } from "./lobby.js";
import { createOwnCards } from "./own-cards.js";
import { createPad } from "./pad.js";
import { fieldColour, labels, lastTitle, moves, outcomeMark, paintPawns, pawn } from "./pieces.js";
import { phraseOf, place, status, symbol } from "./pieces.js";
import { showRecap } from "./recap.js";
import "./whole-words.js";

let view = null;
let peeking = false;
const pad = createPad(byId("easel"));
const hourglass = whenChanged(createHourglass(byId("sand")));
const card = whenChanged((phrases) => showCard(byId("card"), phrases, view));
const recap = whenChanged((shown) => showRecap(byId("recap"), shown, view));
const clock = whenChanged(createClock(byId("clock")));
const lending = createLending(byId("lend"));
const aloud = createAloud(byId("aloud"), () => render(view));
const ownCards = createOwnCards(byId("own-cards"));
const writeButton = (name) => html("button.command", { name, onclick: ownCards.open }, symbol("cards"), t("own_cards"));
const write = whenChanged((offered) => fill(byId("write"), offered && writeButton("own_cards")));
const lobby = createLobby(byId("lobby"), writeButton("own_cards unseated"));

const heading = whenChanged((you, turn, state) => {
  if (!you) return;
  const where = place(view.positions[you.team] ?? 0, view.board);
  const team = html(
    "small",
    {},
    !view.alone && html("span.name", {}, view.party[you.team].name),
    html("span", {}, where),
  );
  fill(byId("you"), pawn(you.team), html("div", {}, html("b.name", {}, you.player), team));
  const playing = turn && state !== "setup";
  // The heading that can be seen gives way to the pad. This one is always there, and is read out when it changes.
  const news = view.over ? [t("standings")] : [t(you.duty), playing && turn.demonstrator, playing && status(view)];
  const said = news.filter(Boolean).join(" · ");
  if (byId("news").textContent !== said) byId("news").textContent = said;
  if (view.over) return fill(byId("duty"));
  const doing = html("span", {}, playing && status(view));
  fill(
    byId("duty"),
    html("h1", {}, t(you.duty)),
    playing && html("p", {}, you.duty !== "demonstrator" && html("b.name", {}, turn.demonstrator), doing),
    playing && html("div.labels", {}, labels(turn, fieldColour(view))),
  );
});

function advice({ you, state, turn, question, agreement }) {
  if (question || ["confirming", "claiming"].includes(state)) return null;
  if (you.late) return t("late_hint");
  if (state === "paused") return t("paused");
  if (agreement.box && you.duty === "judge") return t("box_judge_hint");
  if (agreement.box && you.duty === "demonstrator" && ["memorising", "showing"].includes(state))
    return t(`box_${state}`, { deck: turn.deck });
  if (you.duty === "demonstrator" && state !== "choosing_deck") return turn.mode && t(`${turn.mode}_rule`);
  if (you.duty === "guesser" && state !== "performing") return t("guesser_waits");
  return t(`${you.duty}_hint`);
}

const question = whenChanged(() => refill(byId("question"), openQuestion(view) || null));

const verdict = whenChanged((outcome, countdown) => {
  byId("verdict").dataset.outcome = outcome;
  const lead = view.turn?.guesser ? t("named_guesser", { player: view.turn.guesser }) : t("confirming");
  fill(byId("verdict"), outcome && [html("span", {}, lead), outcomeMark(outcome), countdownBar(countdown)]);
});

const idle = whenChanged((shown, you, state, last) => {
  byId("idle").hidden = !shown;
  if (!shown) return fill(byId("idle"));
  const sign = state === "paused" ? "pause" : you.duty === "judge" ? "eye" : (view.turn?.mode ?? "any");
  const reveal = () => [
    html("p", {}, lastTitle(last)),
    html("p.phrase", {}, phraseOf(last)),
    html("p.result", {}, outcomeMark(last.outcome), moves(last.steps)),
  ];
  fill(
    byId("idle"),
    last ? html("div.reveal", {}, reveal()) : html("div.badge", {}, symbol(sign)),
    html("p.advice", {}, advice(view)),
    !last && ["setup", "choosing_deck"].includes(state) && html("p.hint", {}, t("wrong_name")),
  );
});

const slips = whenChanged((words, talk) => {
  if (talk !== null) {
    const said = t(talk ? "talk" : "talk_unclear", { player: view.turn.demonstrator, words: talk });
    return fill(byId("slips"), html("b.talk", {}, said));
  }
  const note = [html("b", {}, t("slips", { words: words.join(", ") })), html("small", {}, t("slips_hint"))];
  fill(byId("slips"), words.length > 0 && note);
});

const answers = whenChanged((buttons, choosing) => {
  const button = (one) => buttonFor({ ...one, main: true }, one.command === "phrase" ? String(one.value) : one.label);
  const elsewhere = ["ready", choosing && "phrase"];
  const shown = buttons.filter((one) => !elsewhere.includes(one.command) && !answersQuestion(one, view));
  refill(byId("answers"), shown.map(button));
  refill(byId("ready"), buttons.filter(({ command }) => command === "ready").map(button));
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
      if (!live(event.currentTarget)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      show();
    },
    onpointerup: hide,
    onpointercancel: hide,
    onkeydown: ({ key }) => key === "Enter" && show(),
    onkeyup: hide,
    oncontextmenu: (event) => event.preventDefault(),
  };
  fill(byId("peek"), offered && html("button.command", held, symbol("eye"), t("peek")));
});

function render(fresh) {
  view = fresh;
  const { you, state } = view;
  // Once the sand runs, the whole team is looking at the Demonstrator, and at the phone that they draw on.
  // Only "show card", which stops the sand, uncovers it again.
  const reminded = state === "performing" && Boolean(view.viewing);
  const reading = reminded || ["choosing_phrase", "memorising"].includes(state);
  // Whoever has the card spoken cannot tell who else is looking at the screen.
  const spoken = aloud.show(view);
  const covered = Boolean(view.card) && (spoken || (you.duty === "demonstrator" && !reading));
  peeking &&= covered;
  const phrases = covered && !peeking ? null : view.card;
  useButtons(view);
  paintPawns(view.colours);
  pad.show(view);
  Object.assign(document.body.dataset, { state, duty: you?.duty ?? "none" });
  document.body.classList.toggle("peeking", peeking || (reminded && view.may_draw));
  byId("seat").hidden = !you;
  byId("sand").hidden = !view.sand;
  lobby(view);
  lending(view);
  heading(you, view.turn, state, view.positions, view.party, view.sand, view.over);
  clock(view.over ? null : view.time_left, !view.over && view.last_lap);
  verdict(state === "confirming" && view.turn.outcome, view.countdown);
  question(view.question, view.no_screen, view.turn?.held, view.buttons);
  hourglass(view.sand, view.agreement.hourglass);
  card(phrases, view.countdown, view.buttons);
  const nothingElse = Boolean(you) && !phrases && !spoken && byId("easel").hidden && !view.over;
  idle(nothingElse, you, state, view.last, view.turn, view.question, view.agreement);
  slips(view.slips, view.talk);
  peekButton(covered);
  const free = !view.card && !view.buttons.some(({ command }) => command !== "deck");
  ownCards.show(view, free);
  write(free && !["performing", "confirming", "claiming"].includes(state) && document.body.dataset.link === "up");
  answers(view.buttons, !spoken && phrases?.length > 1, view.question);
  recap(Boolean(you) && view.over, view.recap, view.awards, view.winners, view.positions);
  byId("subtitle").textContent = view.question.includes(view.subtitle) ? "" : view.subtitle;
  watchButtons(view.step);
}

document.title = t("title_phone");
connect({ onView: render, onInk: pad.take, sleeps: true, withheld: aloud.withheld });
