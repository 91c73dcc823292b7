// The table screen and the card window. They are one page: only the card window is ever sent a card or may draw.

import { createBoard } from "./board.js";
import { answersQuestion, buttonFor, keySign, openQuestion, useButtons } from "./buttons.js";
import { showCard } from "./card.js";
import { createCorrections } from "./corrections.js";
import { dismiss } from "./dialog.js";
import { byId, fill, fitted, html, refill, settings, t, whenChanged } from "./dom.js";
import { watchButtons } from "./guard.js";
import { countdownBar, createClock, createHourglass } from "./hourglass.js";
import { connect } from "./link.js";
import { ABOUT_OWN_CARDS, createOwnCards } from "./own-cards.js";
import { createPad } from "./pad.js";
import { fieldColour, labels, lastTitle, moves, outcomeMark, paintPawns, pawn } from "./pieces.js";
import { phraseOf, status, symbol } from "./pieces.js";
import { showRecap } from "./recap.js";
import { createSetUp } from "./set-up.js";
import { joinHint, qrCode, showChoices, showDoors, showSeats, showTeams } from "./side.js";
import "./whole-words.js";

let view = null;
const board = createBoard(byId("board"), () => render(view));
const pad = createPad(byId("easel"));
const setUp = createSetUp(byId("set-up"));
const corrections = createCorrections(byId("pawns"));
const ownCards = createOwnCards(byId("own-cards"));
const choices = whenChanged(showChoices);
const clock = whenChanged(createClock(byId("clock")));
const hourglass = whenChanged(createHourglass(byId("sand")));
const teams = whenChanged(showTeams);
const seats = whenChanged(showSeats);
const recap = whenChanged((shown) => showRecap(byId("recap"), shown, view));

const banner = whenChanged((state, turn) => {
  if (state === "setup") {
    const form = { name: "type_names", "aria-keyshortcuts": "o", onclick: setUp.open };
    const words = html("div.who", {}, fitted("h1", t("welcome"), 1.5, 3.6), html("p", {}, t("welcome_hint")));
    const button = html("button.answer", form, symbol("draw"), t("type_names"), keySign("o"));
    return refill(byId("turn"), words, view.changeable && button);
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

const stamp = whenChanged((state, outcome, countdown, all, question) => {
  const words = html("span.outcome", {}, state === "paused" && symbol("pause"), t(state));
  const claims = all.filter(({ command }) => command === "claim").map((button) => buttonFor(button));
  refill(
    byId("stamp"),
    state === "paused" && !question && html("div", {}, words),
    state === "claiming" &&
      claims.length > 0 &&
      html("div.claims", { "data-long": view.teams.some(({ name }) => name.length > 24) }, words, claims),
    state === "confirming" &&
      outcome &&
      html("div", { "data-outcome": outcome }, outcomeMark(outcome), countdownBar(countdown)),
    openQuestion(view) || null,
  );
});

const doors = whenChanged((changeable) => {
  const editors = [
    ["edit_game", "people", "o", setUp.open],
    ["pawns", "flag", "m", corrections.open],
  ];
  showDoors(changeable ? editors : []);
});

// Between cards the hourglass gives its place to the last phrase or, until there is a new one, to the QR code.
let roundsAtFirst = null;
const dial = whenChanged((between, last) => {
  if (view.teams.length) roundsAtFirst ??= view.rounds;
  const invite = between && settings.join && (!last || (settings.join.moved && view.rounds === roundsAtFirst));
  byId("sand").hidden = Boolean(last || invite);
  byId("last").className = invite ? "invite" : "reveal";
  if (invite)
    return fill(
      byId("last"),
      qrCode(),
      html("div", {}, html("h2", {}, t(settings.join.moved ? "scan_again" : "scan")), html("p", {}, joinHint())),
    );
  fill(
    byId("last"),
    last && [
      html("p", {}, lastTitle(last)),
      fitted("div.phrase", phraseOf(last), 1.2, 3.4),
      html("p.result", {}, outcomeMark(last.outcome), moves(last.steps)),
    ],
  );
});

const card = whenChanged((phrases) => {
  const readers = view.state === "showing" ? t("for_judges") : t("only_for", { player: view.turn?.demonstrator });
  showCard(byId("card"), phrases, view, readers);
});

const buttons = whenChanged((all, listening, choosing, regroup, changeable) => {
  // Ready lies where no button follows it. So do the teams to pick from, and the six phrases are their own buttons.
  const elsewhere = ["ready", "claim", ...ABOUT_OWN_CARDS, choosing && "phrase"];
  const here = all.filter((button) => !elsewhere.includes(button.command) && !answersQuestion(button, view));
  const ready = all.find(({ command }) => command === "ready");
  refill(byId("ready"), ready && buttonFor({ ...ready, main: true }));
  const [answers, commands] = [here.filter(({ main }) => main), here.filter(({ main }) => !main)];
  const lead = (words) => html("span.lead", {}, words);
  const form = { name: "regroup", "aria-keyshortcuts": "o", onclick: setUp.open };
  const asked = choosing ? t("pick_phrase") : t(listening ? "say" : "press");
  refill(
    byId("answers"),
    (answers.length > 0 || choosing) && lead(asked),
    answers.map((button) => buttonFor(button)),
    regroup && html("button.command", form, symbol("people"), t("edit_game"), keySign("o")),
  );
  byId("answers").classList.toggle("many", answers.length > 4);
  // While the sand runs, all of these begin with the host's name. Once is enough to read.
  const start = commands[0]?.label.match(/^[^,]+, /)?.[0];
  const common = start && commands.every(({ label }) => label.startsWith(start)) ? start : "";
  const short = (button) => buttonFor(button, button.label.slice(common.length));
  const also = common && listening ? t("say_first", { words: common }) : t("also_say");
  const write = { name: "own_cards", "aria-keyshortcuts": "*", onclick: ownCards.open };
  refill(
    byId("commands"),
    commands.length > 0 && lead(also),
    commands.map(short),
    changeable && html("button.command", write, symbol("cards"), t("own_cards"), keySign("*")),
  );
});

const microphone = whenChanged((listening) => {
  const sign = html("span.ear", {}, symbol(listening ? "microphone" : "deaf"));
  byId("microphone").classList.toggle("listening", listening);
  fill(byId("microphone"), sign, html("small", {}, t(listening ? "listening" : "not_listening")));
});

const subtitle = whenChanged((text) => fill(byId("subtitle"), fitted("p", text, 0.8, 2)));
const notices = whenChanged((lines, downloads) => {
  const download = ({ text, share }) =>
    html("li.download", {}, text, html("progress", { value: share, "aria-label": text }));
  fill(
    byId("notices"),
    lines.map((line) => html("li", {}, line)),
    downloads.map(download),
  );
});

function render(fresh) {
  const formAsked = view && fresh.forms_asked > view.forms_asked;
  view = fresh;
  const { state, turn } = view;
  useButtons(view);
  paintPawns(view.colours);
  board.show(view);
  pad.show(view);
  const over = view.over && (state === "finished" || view.rounds > 0) && !board.walking;
  document.body.dataset.state = state;
  document.body.dataset.stage = view.card ? "card" : over ? "recap" : byId("easel").hidden ? "board" : "easel";
  banner(state, turn, view.teams, view.positions, view.sand, view.countdown, view.changeable);
  stamp(state, turn?.outcome, view.countdown, view.buttons, view.question, view.no_screen, turn?.held);
  clock(view.time_left, view.last_lap);
  doors(view.changeable && state !== "setup");
  choices(view.agreement, view.themes);
  hourglass(view.sand, view.agreement.hourglass);
  dial(state === "setup" || state === "choosing_deck", view.last);
  card(view.card, view.countdown, state, view.buttons);
  recap(over, view.recap, view.awards, view.winners, view.positions);
  const playing = state === "finished" ? null : turn;
  teams(view.teams, view.positions, playing, view.seats, view.board, view.alone, view.agreement);
  seats(view.party, view.seats);
  const { changeable } = view;
  buttons(view.buttons, view.listening, view.card?.length > 1, over && changeable, changeable, view.question);
  microphone(view.listening);
  subtitle(view.subtitle);
  notices(view.notices, view.progress);
  setUp.show(view);
  corrections.show(view);
  ownCards.show(view, view.changeable);
  if (formAsked && view.changeable) setUp.offer();
  // An open dialog would cover the card for the few seconds that it is shown.
  if (view.card) dismiss(byId("seats"));
  watchButtons(view.step);
}

document.title = t(`title_${settings.screen}`);
byId("teams").setAttribute("aria-label", t("teams"));
connect({
  onView: render,
  onInk: pad.take,
  onLevel: (level) => byId("microphone").style.setProperty("--level", level),
});
