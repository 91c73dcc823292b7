// The part of the form with the way this table plays: its cards, modes and themes, and what each player needs.

import { fill, html, t } from "./dom.js";
import { sameName, typed } from "./names.js";
import { EVERYBODY, MODES, NEEDS, symbol } from "./pieces.js";

const chip = (type, name, value, ...label) =>
  html("label", {}, html("input", { type, name, value }), html("span", {}, label));

const group = (title, ...children) => html("fieldset", {}, html("legend", {}, title), children);

const inputsOf = (box) => [...box.querySelectorAll("input")];
const ticked = (box) => inputsOf(box).flatMap(({ checked, value }) => (checked ? [value] : []));

/** `players` gives the fields of the form that hold a name. */
export function createWays(players) {
  let [given, chosen, edited] = [[], new Map(), false];
  const everybody = html("input", { value: EVERYBODY });
  const people = (need = "child") => (need === "child" ? [...players(), everybody] : players());
  const kinds = ["host", "box"].map((kind) => chip("radio", "cards", kind, t(`cards_${kind}`)));
  const cards = html("div.options", {}, kinds);
  const modeChips = MODES.map((mode) => chip("checkbox", "mode", mode, symbol(mode), t(mode)));
  const modes = html("div.options", {}, modeChips);
  const [themes, everyTheme] = [html("div.options"), chip("checkbox", "all_themes", "", t("all_themes"))];
  const themeGroup = group(t("themes"), html("div.options", {}, everyTheme, themes));
  const lists = NEEDS.map((need) => html("div.options", { "data-need": need }));
  const asked = (need, index) =>
    group([symbol(need), t(`need_${need}`)], html("p.hint", {}, t(`need_${need}_hint`)), lists[index]);
  const needs = html("div.needs", {}, NEEDS.map(asked));
  const box = html(
    "details.ways",
    { oninput: changed },
    html("summary", { onclick: reveal }, html("b", {}, t("ways")), " ", html("span.hint", {}, t("ways_hint"))),
    html("div.agreement", {}, group(t("cards"), cards), group(t("modes"), modes), themeGroup),
    needs,
  );
  box.addEventListener("invalid", () => (box.open = true), true);

  function reveal() {
    requestAnimationFrame(() => box.open && box.scrollIntoView());
  }

  // A need that came with a flag may still wait for somebody of its name.
  const means = (who, input) =>
    typeof who === "string" ? sameName(who, typed(input)) : who === Number(input.dataset.id);
  const needsOf = (input) => chosen.get(input) ?? given.filter(([who]) => means(who, input)).map(([, need]) => need);

  function changed({ target }) {
    edited = true;
    if (target.name === "all_themes") for (const input of inputsOf(themes)) input.checked = target.checked;
    if (!NEEDS.includes(target.name)) return;
    const player = people(target.name)[target.value];
    const others = needsOf(player).filter((need) => need !== target.name);
    chosen.set(player, target.checked ? [...others, target.name] : others);
  }

  // The chips stay while the names do, so that the one with the focus keeps it.
  function list(need, index) {
    const names = people(need).map((input) => (input === everybody ? t("everybody") : typed(input)));
    lists[index].parentNode.hidden = !names.length;
    if (lists[index].dataset.names !== JSON.stringify(names)) {
      lists[index].dataset.names = JSON.stringify(names);
      const chips = names.map((name, place) => chip("checkbox", need, place, name));
      fill(lists[index], chips);
    }
    inputsOf(lists[index]).forEach((input, place) => (input.checked = needsOf(people(need)[place]).includes(need)));
  }

  function update() {
    const [all, some] = [inputsOf(themes).length, ticked(themes).length];
    themeGroup.hidden = themeGroup.disabled = !all || ticked(cards)[0] === "box";
    Object.assign(everyTheme.firstChild, { checked: some === all, indeterminate: some > 0 && some < all });
    everyTheme.firstChild.setCustomValidity(some ? "" : t("pick_a_theme"));
    inputsOf(modes)[0].setCustomValidity(ticked(modes).length ? "" : t("pick_a_mode"));
    NEEDS.forEach(list);
  }

  return {
    box,
    update,

    load({ agreement, themes: offered }) {
      [given, chosen, edited] = [agreement.needs, new Map(), false];
      const chips = offered.map(([key, name]) => chip("checkbox", "theme", key, name));
      fill(themes, chips);
      const { box: printed, modes: played, themes: dealt } = agreement;
      const all = !offered.some(([key]) => dealt.includes(key));
      for (const input of inputsOf(themes)) input.checked = all || dealt.includes(input.value);
      for (const input of inputsOf(modes)) input.checked = played.includes(input.value);
      for (const input of inputsOf(cards)) input.checked = printed === (input.value === "box");
      box.open = printed || played.length < MODES.length || !all || given.length > 0;
    },

    /** Null leaves all of it as it is. */
    read() {
      if (!edited) return null;
      const waiting = given.filter(([who]) => typeof who === "string" && !people().some((one) => means(who, one)));
      return {
        box: ticked(cards)[0] === "box",
        modes: ticked(modes),
        themes: everyTheme.firstChild.checked ? [] : ticked(themes),
        needs: [
          ...people().map((input) => [typed(input), needsOf(input)]),
          ...waiting.map(([who, need]) => [who, [need]]),
        ].filter(([, some]) => some.length),
      };
    },
  };
}
