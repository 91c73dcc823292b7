// The part of the form with the teams and their players.

import { fill, html, t } from "./dom.js";
import { nameInput, sameName, typed } from "./names.js";
import { pawn, symbol } from "./pieces.js";

// As a number of teams, each is one list: of two who play together, or of three who each play alone.
export const [PAIR, ALONE] = [0, 1];
const ONE_LIST = { [PAIR]: [2, "only_two"], [ALONE]: [3, "only_three"] };
const [MOST_PLAYERS, MOST_IN_CLASS] = [16, 99];

const inputsOf = (box) => [...box.querySelectorAll(".player")];
const namedIn = (box) => inputsOf(box).filter(typed);

export function createRoster(onChange) {
  let [division, nameless] = [2, false];
  const box = html("div.columns");
  const headCount = () =>
    html("label.crowd", {}, t("head_count"), html("input", { type: "number", min: 2, required: true }));
  const all = [0, 1, 2, 3].map((team) =>
    html(
      "fieldset.column",
      { "data-team": team, "aria-label": t("team_number", { number: team + 1 }) },
      html("header", { role: "none" }, pawn(team), nameInput("team-name", t("team_name"))),
      html("div.rows"),
      headCount(),
    ),
  );
  const shown = () => [...box.children];
  const alone = () => division === ALONE;
  const oneList = () => division <= ALONE;
  const rowsOf = (column) => column.querySelector(".rows");
  const crowdOf = (column) => column.querySelector(".crowd input");

  function row({ id = "", name = "" } = {}) {
    const input = nameInput("player", t("another_player"));
    [input.value, input.dataset.id] = [name, id];
    const move = html("select", { onchange: () => onChange(seat(input, all[move.value])) });
    const remove = { type: "button", onclick: () => onChange(input.parentNode.remove()) };
    return html("div.row", {}, input, move, html("button.remove", remove, symbol("foul")));
  }

  function seat(input, column) {
    const last = namedIn(column).at(-1);
    if (last) last.parentNode.after(input.parentNode);
    else rowsOf(column).prepend(input.parentNode);
  }

  function takeOver(column, other) {
    const name = (one) => one.querySelector(".team-name");
    [name(column).value, column.dataset.id] = other ? [name(other).value, other.dataset.id] : ["", ""];
    fill(rowsOf(column), other ? [...rowsOf(other).children] : []);
  }

  function arrange(column, team, room) {
    const least = alone() ? 3 : 2;
    const spare = Math.max(least - namedIn(column).length, room && !oneList() ? 1 : 0);
    const blank = inputsOf(column).filter((input) => !typed(input));
    for (const input of blank.slice(spare)) if (input !== document.activeElement) input.parentNode.remove();
    for (let count = blank.length; count < spare; count++) rowsOf(column).append(row());
    inputsOf(column).forEach((input, index) => {
      const [, move, remove] = input.parentNode.children;
      input.placeholder = index < least ? t("player_number", { number: index + 1 }) : t("another_player");
      const option = (_, other) => html("option", { value: other, selected: other === team }, String(other + 1));
      fill(move, shown().map(option));
      move.setAttribute("aria-label", t("team_of", { player: typed(input) }));
      remove.setAttribute("aria-label", t("remove", { player: typed(input) }));
      move.hidden = oneList() || !typed(input);
      remove.hidden = !typed(input);
      input.disabled = nameless;
    });
    rowsOf(column).hidden = nameless;
    crowdOf(column).disabled = crowdOf(column).parentNode.hidden = !nameless;
  }

  function check() {
    const inputs = [...box.querySelectorAll(alone() ? ".player" : nameless ? ".team-name" : "[type=text]")];
    inputs.forEach((input, index) => {
      const twice = typed(input) !== "" && inputs.slice(0, index).some((one) => sameName(typed(one), typed(input)));
      input.setCustomValidity(twice ? t("used_twice") : "");
      input.setAttribute("aria-invalid", twice);
    });
    for (const column of shown().filter((one) => namedIn(one).length < (alone() ? 3 : 2))) {
      const blank = inputsOf(column).find((input) => !typed(input));
      blank.setCustomValidity(t(alone() ? "need_three" : "need_two"));
    }
    const [most, over] = ONE_LIST[division] ?? [MOST_PLAYERS, "too_many"];
    namedIn(box)[most]?.setCustomValidity(t(over));
    const crowds = shown().map(crowdOf);
    const heads = crowds.reduce((sum, { value }) => sum + Number(value), 0);
    for (const input of crowds) input.setCustomValidity(heads > MOST_IN_CLASS ? t("class_too_big") : "");
  }

  function update() {
    shown().forEach((column, team) => arrange(column, team, namedIn(box).length < MOST_PLAYERS));
    box.classList.toggle("alone", alone());
    all[0].querySelector(".team-name").disabled = alone();
    check();
  }

  return {
    box,
    update,
    players: () => (nameless ? [] : namedIn(box)),

    /** A class gives only the size of each team. The names are kept, in case that was a slip. */
    leaveNamesOut(wanted) {
      nameless = wanted;
    },

    load(teams, playAlone) {
      const lists = playAlone ? [{ name: "", players: teams.flatMap(({ players }) => players) }] : teams;
      all.forEach((column, team) => {
        fill(rowsOf(column), (lists[team]?.players ?? []).filter(({ crowd }) => !crowd).map(row));
        crowdOf(column).value = lists[team]?.crowd || "";
        column.querySelector(".team-name").value = lists[team]?.name ?? "";
        column.dataset.id = lists[team]?.id ?? "";
      });
      fill(box, all.slice(0, lists.length || 2));
      division = playAlone ? ALONE : lists.length === 1 ? PAIR : shown().length;
      return division;
    },

    /** Nobody is dropped: those without a team go to the smallest. Gives their names. */
    divide(wanted) {
      const [count, wasOneList] = [Math.max(1, wanted), oneList()];
      const emptied = (column) => !nameless && !namedIn(column).length;
      division = wanted;
      // A team that has been emptied is the one to go, with its name.
      for (let empty; shown().length > count && (empty = shown().find(emptied)); ) {
        shown()
          .slice(shown().indexOf(empty))
          .forEach((column, place, later) => takeOver(column, later[place + 1]));
        box.lastChild.remove();
      }
      const homeless = (wasOneList && count > 1 ? shown() : shown().slice(count)).flatMap(namedIn);
      for (const input of homeless) input.parentNode.remove();
      fill(box, all.slice(0, count));
      const smaller = (one, other) => (namedIn(other).length < namedIn(one).length ? other : one);
      for (const input of homeless) seat(input, shown().reduce(smaller));
      return homeless.map(typed);
    },

    /** Where Enter leads: after a name to the next line, and after a blank line to the next team's players. */
    after(input) {
      const column = input.closest(".column");
      if (input.matches(".team-name")) return nameless ? crowdOf(column) : inputsOf(column)[0];
      if (nameless) return column.nextSibling && crowdOf(column.nextSibling);
      const next = typed(input) && inputsOf(column)[inputsOf(column).indexOf(input) + 1];
      return next || column.nextSibling?.querySelector(".player");
    },

    firstBlank: () => (nameless ? crowdOf(all[0]) : (inputsOf(box).find((one) => !typed(one)) ?? inputsOf(box)[0])),

    read() {
      const id = ({ dataset }) => Number(dataset.id) || null;
      const player = (input) => [id(input), typed(input)];
      const members = (column) => (nameless ? Number(crowdOf(column).value) : namedIn(column).map(player));
      const team = (column) => [id(column), typed(column.querySelector(".team-name")), members(column)];
      return alone() ? namedIn(box).map((input) => [null, "", [player(input)]]) : shown().map(team);
    },
  };
}
