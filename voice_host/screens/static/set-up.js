// The form for typed names. The host has the last word on it; this only heads off the usual mistakes.

import { fill, html, t } from "./dom.js";
import { send } from "./link.js";
import { pawn } from "./pieces.js";

const MOST_PLAYERS = 16;
const LONGEST_NAME = 40;
const ALONE = 1;

const typed = (input) => input.value.trim().replace(/\s+/g, " ");
const playersOf = (column) => [...column.querySelectorAll(".player")];

function nameInput(kind, label) {
  const attributes = { maxlength: LONGEST_NAME, placeholder: label, "aria-label": label, autocomplete: "off" };
  return html(`input.${kind}`, { type: "text", spellcheck: "false", ...attributes });
}

function column(team) {
  const name = nameInput("team-name", t("team_name"));
  const players = [1, 2].map((number) => nameInput("player", t("player_number", { number })));
  const label = t("team_number", { number: team + 1 });
  return html(
    "fieldset.column",
    { "data-team": team, "aria-label": label },
    html("div", {}, pawn(team), name),
    players,
  );
}

function options(name, legend, choices, chosen) {
  const option = ([value, label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === chosen }),
      html("span", {}, label),
    );
  return html("fieldset.options", { "aria-label": legend }, choices.map(option));
}

export function createSetUp(dialog) {
  const teamColumns = [0, 1, 2, 3].map(column);
  const loneColumns = [0, 1, 2].map((team) =>
    html(
      "div.column",
      { "data-team": team },
      html("div", {}, pawn(team), nameInput("player", t("player_number", { number: team + 1 }))),
    ),
  );
  const [columns, meaning, answer] = [html("div.columns"), html("p.hint"), html("p.reply", { role: "status" })];
  const counts = [[ALONE, t("alone")], ...[2, 3, 4].map((count) => [count, t("team_count", { count })])];
  const levels = ["exact", "normal", "loose"].map((level) => [level, t(level)]);
  const paces = ["pace_longer", "pace_usual", "pace_shorter"].map((name, index) => [index - 1, t(name)]);
  const form = html(
    "form",
    { oninput: update, onsubmit: submit, onkeydown: onward },
    html("header", {}, html("h2", {}, t("set_up")), options("count", t("teams"), counts, 2)),
    columns,
    html(
      "div.agreement",
      {},
      html(
        "div",
        {},
        html("h3", {}, t("strictness")),
        options("strictness", t("strictness"), levels, "normal"),
        meaning,
      ),
      html("div", {}, html("h3", {}, t("pace")), options("pace", t("pace"), paces, 0)),
    ),
    html(
      "footer",
      {},
      answer,
      html("button.command", { type: "button", onclick: () => dialog.close() }, t("close")),
      html("button.answer", { type: "submit" }, t("begin")),
    ),
  );
  let sent = false;

  const alone = () => Number(form.elements.count.value) === ALONE;

  function update() {
    const wanted = alone() ? loneColumns : teamColumns.slice(0, form.elements.count.value);
    if (wanted.length !== columns.children.length || wanted[0] !== columns.firstChild) fill(columns, wanted);
    const named = wanted.flatMap(playersOf).filter(typed);
    if (!alone()) for (const one of wanted) offerRow(one, named.length < MOST_PLAYERS);
    meaning.textContent = t(`${form.elements.strictness.value}_hint`);
    check(wanted, named);
  }

  function offerRow(one, room) {
    const rows = playersOf(one);
    const spare = rows.at(-1);
    if (room && rows.every(typed)) one.append(nameInput("player", t("another_player")));
    else if (!room && rows.length > 2 && !typed(spare) && spare !== document.activeElement) spare.remove();
  }

  function check(wanted, named) {
    const seen = new Set();
    for (const input of columns.querySelectorAll("input")) {
      const name = typed(input).toLocaleLowerCase();
      const twice = name !== "" && seen.has(name);
      seen.add(name);
      input.setCustomValidity(twice ? t("used_twice") : "");
      input.setAttribute("aria-invalid", twice);
    }
    for (const rows of wanted.map(playersOf)) {
      if (rows.filter(typed).length >= (alone() ? 1 : 2)) continue;
      rows.find((row) => !typed(row)).setCustomValidity(t(alone() ? "need_three" : "need_two"));
    }
    named[MOST_PLAYERS]?.setCustomValidity(t("too_many"));
  }

  // People press Enter after each name, and do not mean to start with half of the players.
  function onward(event) {
    if (event.key !== "Enter" || event.target.type !== "text") return;
    event.preventDefault();
    const stops = [...columns.querySelectorAll("input"), form.querySelector("[type=submit]")];
    stops[stops.indexOf(event.target) + 1].focus();
  }

  function submit(event) {
    event.preventDefault();
    const team = (one) => {
      const name = one.querySelector(".team-name");
      return [name ? typed(name) : "", playersOf(one).map(typed).filter(Boolean)];
    };
    const { strictness, pace } = form.elements;
    sent = true;
    send({
      type: "set_up",
      teams: [...columns.children].map(team),
      strictness: strictness.value,
      pace: Number(pace.value),
    });
  }

  fill(dialog, form);
  dialog.setAttribute("aria-label", t("set_up"));
  update();

  return {
    open({ strictness, pace }) {
      if (!columns.querySelector("input:not(:placeholder-shown)")) {
        form.elements.strictness.value = strictness;
        form.elements.pace.value = pace;
        update();
      }
      dialog.showModal();
      columns.querySelector(".player").focus();
    },
    show(state, subtitle) {
      if (state !== "setup") dialog.close();
      answer.textContent = sent ? subtitle : "";
    },
  };
}
