// The teams, and the ways in for other screens: the QR code, the seats and the link to the table screen.

import { keySign } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { byId, fill, html, refill, settings, svg, t, toast } from "./dom.js";
import { send } from "./link.js";
import { EVERYBODY, membersOf, pawn, place, symbol } from "./pieces.js";

const MOST_THEMES = 5;
const TYPE_SIZES = [1.45, 1.35, 1.25, 1.2, 1.15, 1.1, 1.05, 1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7]; // rem

/** No name is ever cut. The type shrinks until all of them have room. */
function fitTeams() {
  const list = byId("teams");
  for (const size of TYPE_SIZES) {
    list.style.fontSize = `${size}rem`;
    if (list.scrollHeight <= list.clientHeight) return;
  }
}

new ResizeObserver(fitTeams).observe(byId("teams"));

function presence(player, { taken, present, lending }) {
  if (lending.includes(player)) return "lending";
  if (present.includes(player)) return "present";
  return taken.includes(player) ? "away" : "empty";
}

function phoneSign(player, seats) {
  const state = presence(player, seats);
  const sign = symbol(state === "lending" ? "microphone" : "phone");
  return state !== "empty" && html(`span.seat.${state}`, { role: "img", "aria-label": t(`seat_${state}`) }, sign);
}

export function showTeams(teams, positions, turn, seats, board, alone, { needs, modes }) {
  const sign = ([, need]) =>
    html("span.need", { role: "img", "aria-label": t(`need_${need}`), title: t(`need_${need}`) }, symbol(need));
  const signs = (id) => needs.filter(([who]) => who === id).map(sign);
  const player = ({ id, name }) =>
    html(
      "li",
      { "aria-current": name === turn?.demonstrator && "true" },
      phoneSign(id, seats),
      html("span.name", {}, name),
      signs(id),
    );
  const team = ({ name, players, crowd }, index) =>
    html(
      "li.team",
      { "data-team": index, "aria-current": index === turn?.team && "true" },
      html(
        "header",
        {},
        pawn(index),
        html("h2.name", {}, name),
        alone && [signs(players[0].id), phoneSign(players[0].id, seats)],
        html("b", { role: "img", "aria-label": place(positions[index] ?? 0, board) }, String(positions[index] ?? 0)),
      ),
      !alone && html("ul", {}, crowd ? player({ ...players[0], name: membersOf({ crowd }) }) : players.map(player)),
    );
  const legend = (mode) =>
    html(
      "li.team.legend",
      { "data-mode": mode },
      symbol(mode),
      html("h2", {}, t(mode)),
      html("p", {}, t(`${mode}_rule`)),
    );
  fill(byId("teams"), teams.length ? teams.map(team) : modes.map(legend));
  fitTeams();
}

/** What the table has chosen that the board does not show. */
export function showChoices({ box, themes: dealt, needs }, themes) {
  const [some, others] = [true, false].map((wanted) => themes.filter(([key]) => dealt.includes(key) === wanted));
  const fewer = some.length > others.length ? others : some;
  const names = fewer.slice(0, MOST_THEMES).map(([, name]) => name);
  const listed = { themes: [...names, ...(fewer.length > MOST_THEMES ? ["…"] : [])].join(", ") };
  const ofThemes = fewer.length > 0 && t(fewer === some ? "themes_only" : "themes_but", listed);
  const ofAge = needs.some(([who]) => who === EVERYBODY) && t("all_children");
  fill(byId("choices"), box ? t("cards_box") : [ofAge, ofThemes].filter(Boolean).join(" · ") || null);
}

export function qrCode() {
  const { size, path } = settings.join.qr;
  const attributes = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": t("scan") };
  return svg("svg.qr", attributes, svg("path", { d: path }));
}

export const joinHint = () => t(settings.join.reachable ? "scan_hint" : "no_network");

function openTable(event) {
  // A window of its own can be dragged to the TV. A tab would hide the card window.
  event.preventDefault();
  open(settings.table, "_blank", "popup,noopener,width=1280,height=720");
}

/** `editors` are the dialogs that can be opened now, each with its name, symbol, key and the way to open it. */
export function showDoors(editors) {
  const editor = ([name, sign, key, onclick]) =>
    html("button.command", { name, "aria-keyshortcuts": key, onclick }, symbol(sign), t(name), keySign(key));
  const seats = { name: "phones", onclick: () => openDialog(byId("seats")) };
  const table = { name: "open_table", href: settings.table, onclick: openTable };
  refill(
    byId("doors"),
    editors.length > 0 && html("div", {}, editors.map(editor)),
    html(
      "div",
      {},
      settings.join && html("button.command", seats, symbol("phone"), t("phones")),
      settings.table && html("a.command", table, symbol("screen"), t("open_table")),
    ),
  );
}

let seated = null;
const lenders = new Set();

export function showSeats(teams, seats) {
  if (!settings.join) return;
  // A seat taken under another's name is the one cheat that no server can see, so the whole room is told.
  for (const { id, name } of teams.flatMap(({ players }) => players)) {
    const tell = (sign, key) => seated && toast(symbol(sign), t(key, { player: name }));
    if (seats.taken.includes(id) && !seated?.includes(id)) tell("phone", "joined");
    if (seats.lending.includes(id) && !lenders.has(id)) tell("microphone", "lent");
  }
  seated = seats.taken;
  for (const id of seats.lending) lenders.add(id);

  const row = ({ id, name: player }, team) => {
    const state = presence(id, seats);
    const free = {
      name: `free ${player}`,
      "aria-label": `${t("free_seat")}: ${player}`,
      onclick: () => send({ type: "free", player: id }),
    };
    return html(
      "li",
      {},
      pawn(team),
      html("div", {}, html("b.name", {}, player), html(`small.${state}`, {}, t(`seat_${state}`))),
      state !== "empty" && html("button.command", free, t("free_seat")),
    );
  };
  const dialog = byId("seats");
  dialog.setAttribute("aria-label", t("phones"));
  refill(
    dialog,
    html(
      "div.join",
      {},
      html("h2", {}, t("scan")),
      qrCode(),
      html("p", {}, joinHint()),
      html("p.address", {}, settings.join.url),
      html("button.answer", { name: "close", onclick: () => dialog.close() }, t("close")),
    ),
    teams.length
      ? html(
          "ul",
          {},
          teams.map(({ players }, team) => players.map((name) => row(name, team))),
        )
      : html("p.hint", {}, t("no_teams_yet")),
  );
}
