// The form with the names and what is agreed, before the game and between turns.

import { dismiss, openDialog } from "./dialog.js";
import { fill, html, t } from "./dom.js";
import { secondsLeft, send } from "./link.js";
import { ALONE, createRoster, PAIR } from "./roster.js";
import { createWays } from "./ways.js";
import { fitsOnePost } from "./wire.js";

function options(name, legend, choices) {
  const option = ([value, label]) =>
    html("label", {}, html("input", { type: "radio", name, value }), html("span", {}, label));
  return html("fieldset.options", { "aria-label": legend }, choices.map(option));
}

const term = (title, ...children) => html("div", {}, html("h3", {}, title), children);

function amount(name, attributes) {
  const input = html("input", { type: "number", name, "aria-label": t(name), ...attributes });
  return term(t(name), html("label.amount", {}, input, t(`${name}_unit`)));
}

export function createSetUp(dialog) {
  let [view, loaded, sentAt, offeredAt, edited, note] = [null, null, null, null, false, ""];
  let interrupted = false;
  const roster = createRoster(changed);
  const ways = createWays(roster.players);
  const nameless = html("input", { type: "checkbox", name: "nameless" });
  const [meaning, answer] = [html("p.hint"), html("p.reply", { role: "status" })];
  const start = html("button.answer", { type: "submit" });
  const inTeams = [2, 3, 4].map((count) => [count, t("team_count", { count })]);
  const counts = options("count", t("teams"), [[PAIR, t("together")], [ALONE, t("alone")], ...inTeams]);
  counts.append(html("label", {}, nameless, html("span", {}, t("nameless"))));
  const levels = ["exact", "normal", "loose"].map((level) => [level, t(level)]);
  const paces = ["pace_longer", "pace_usual", "pace_shorter"].map((name, index) => [index - 1, t(name)]);
  const agreement = html(
    "div.agreement",
    {},
    term(t("strictness"), options("strictness", t("strictness"), levels), meaning),
    term(t("pace"), options("pace", t("pace"), paces)),
    amount("hourglass", { min: 1, max: 3600, required: true }),
    amount("minutes", { min: 0, max: 1440, placeholder: t("no_limit") }),
  );
  const form = html(
    "form",
    { oninput: changed, onsubmit: submit, onkeydown: onward },
    html("header", { role: "none" }, html("h2", {}, t("set_up")), counts),
    html("div.terms", {}, roster.box, agreement, ways.box),
    html(
      "footer",
      {},
      answer,
      html("button.command", { type: "button", onclick: () => dialog.close() }, t("close")),
      start,
    ),
  );
  const { count, strictness, pace, hourglass, minutes } = form.elements;

  function update() {
    nameless.disabled = Number(count.value) <= ALONE;
    nameless.checked &&= !nameless.disabled;
    roster.leaveNamesOut(nameless.checked);
    roster.update();
    ways.update();
    meaning.textContent = t(`${strictness.value}_hint`);
    answer.textContent = note;
  }

  function changed(event) {
    if (event?.target.matches("select")) return;
    const moved = event?.target.name === "count" ? roster.divide(Number(count.value)) : [];
    note = moved.length && !nameless.checked ? t("regrouped", { players: moved.join(", ") }) : "";
    [edited, sentAt] = [true, null];
    update();
  }

  const minutesLeft = () => (view.time_left ? secondsLeft(view.time_left) / 60 : view.over && view.agreement.minutes);

  function loadAgreement() {
    strictness.value = view.agreement.strictness;
    pace.value = view.agreement.pace;
    hourglass.value = hourglass.defaultValue = Math.ceil(view.agreement.hourglass);
    minutes.value = minutes.defaultValue = Math.ceil(minutesLeft()) || "";
    ways.load(view);
    update();
  }

  function load() {
    [loaded, edited, sentAt, note] = [view.party, false, null, ""];
    count.value = roster.load(view.party, view.alone);
    nameless.checked = view.party.some(({ crowd }) => crowd);
    loadAgreement();
  }

  // People press Enter after each name, and do not mean to start with half of the players.
  function onward(event) {
    if (event.key !== "Enter" || !event.target.matches(".column input")) return;
    event.preventDefault();
    (roster.after(event.target) ?? start).focus();
  }

  function submit(event) {
    event.preventDefault();
    if (!edited && view.state !== "setup") return dialog.close();
    const ifChanged = (input) => (input.value === input.defaultValue ? null : Number(input.value));
    const filled = {
      type: "set_up",
      teams: roster.read(),
      before: loaded.flatMap(({ players }) => players.map(({ id }) => id)),
      strictness: strictness.value,
      pace: Number(pace.value),
      hourglass: ifChanged(hourglass),
      minutes: ifChanged(minutes),
      choices: ways.read(),
    };
    if (!fitsOnePost(filled)) return (answer.textContent = t("too_many_themes"));
    sentAt = view.step;
    send(filled);
  }

  fill(dialog, form);
  dialog.setAttribute("aria-label", t("set_up"));

  /** What was being typed when the game closed the form is still there, unless the teams have changed since. */
  function open() {
    offeredAt = null;
    if (dialog.open) return;
    if (!edited || !interrupted || loaded !== view.party) load();
    interrupted = false;
    openDialog(dialog);
    roster.firstBlank().focus();
  }

  return {
    open,

    /** Asked for by voice, it opens on every big screen. Where nobody types, it goes when the game moves on. */
    offer() {
      open();
      offeredAt = view.step;
    },

    show(fresh) {
      const before = view;
      view = fresh;
      start.textContent = t(view.state === "setup" ? "begin" : "apply");
      if (sentAt !== null && sentAt !== view.step) {
        [edited, sentAt] = [false, null];
        dialog.close();
      }
      interrupted ||= dialog.open && !view.changeable;
      if (!view.changeable || (!edited && (offeredAt ?? view.step) !== view.step)) dismiss(dialog);
      if (!loaded) return;
      if (!edited && loaded !== view.party) load();
      else if (before.agreement !== view.agreement) loadAgreement();
      if (sentAt !== null && before.subtitle !== view.subtitle) answer.textContent = view.subtitle;
    },
  };
}
