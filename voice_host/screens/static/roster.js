// The part of the form with the teams and their players.

import { fill, html, t } from "./dom.js";
import { nameInput, sameName, typed } from "./names.js";
import { pawn, symbol } from "./pieces.js";

export const ALONE = 1; // as a number of teams: one list, of three who each play alone
const MOST_PLAYERS = 16;

const inputsOf = (box) => [...box.querySelectorAll(".player")];
const namedIn = (box) => inputsOf(box).filter(typed);

export function createRoster(onChange) {
  const box = html("div.columns");
  const all = [0, 1, 2, 3].map((team) =>
    html(
      "fieldset.column",
      { "data-team": team, "aria-label": t("team_number", { number: team + 1 }) },
      html("header", {}, pawn(team), nameInput("team-name", t("team_name"))),
    ),
  );
  const shown = () => [...box.children];
  const alone = () => shown().length === ALONE;

  function row({ id = "", name = "" } = {}) {
    const input = nameInput("player", t("another_player"));
    [input.value, input.dataset.id] = [name, id];
    const move = html("select", { onchange: () => onChange(seat(input, all[move.value])) });
    const remove = { type: "button", onclick: () => onChange(input.parentNode.remove()) };
    return html("div.row", {}, input, move, html("button.remove", remove, symbol("foul")));
  }

  function seat(input, column) {
    (namedIn(column).at(-1)?.parentNode ?? column.firstChild).after(input.parentNode);
  }

  function takeOver(column, other) {
    const name = (one) => one.querySelector(".team-name");
    [name(column).value, column.dataset.id] = other ? [name(other).value, other.dataset.id] : ["", ""];
    fill(column, column.firstChild, other ? [...other.children].slice(1) : []);
  }

  function arrange(column, team, room) {
    const least = alone() ? 3 : 2;
    const spare = Math.max(least - namedIn(column).length, room && !alone() ? 1 : 0);
    const blank = inputsOf(column).filter((input) => !typed(input));
    for (const input of blank.slice(spare)) if (input !== document.activeElement) input.parentNode.remove();
    for (let count = blank.length; count < spare; count++) column.append(row());
    inputsOf(column).forEach((input, index) => {
      const [, move, remove] = input.parentNode.children;
      input.placeholder = index < least ? t("player_number", { number: index + 1 }) : t("another_player");
      const option = (_, other) => html("option", { value: other, selected: other === team }, String(other + 1));
      fill(move, shown().map(option));
      move.setAttribute("aria-label", t("team_of", { player: typed(input) }));
      remove.setAttribute("aria-label", t("remove", { player: typed(input) }));
      move.hidden = alone() || !typed(input);
      remove.hidden = !typed(input);
    });
  }

  function check() {
    const inputs = [...box.querySelectorAll(alone() ? ".player" : "input")];
    inputs.forEach((input, index) => {
      const twice = typed(input) !== "" && inputs.slice(0, index).some((one) => sameName(typed(one), typed(input)));
      input.setCustomValidity(twice ? t("used_twice") : "");
      input.setAttribute("aria-invalid", twice);
    });
    for (const column of shown().filter((one) => namedIn(one).length < (alone() ? 3 : 2))) {
      const blank = inputsOf(column).find((input) => !typed(input));
      blank.setCustomValidity(t(alone() ? "need_three" : "need_two"));
    }
    namedIn(box)[alone() ? 3 : MOST_PLAYERS]?.setCustomValidity(t(alone() ? "only_three" : "too_many"));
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

    load(teams, playAlone) {
      const lists = playAlone ? [{ name: "", players: teams.flatMap(({ players }) => players) }] : teams;
      all.forEach((column, team) => {
        fill(
          column,
          column.firstChild,
          (lists[team]?.players ?? []).map(row),
        );
        column.querySelector(".team-name").value = lists[team]?.name ?? "";
        column.dataset.id = lists[team]?.id ?? "";
      });
      fill(box, all.slice(0, lists.length || 2));
      return shown().length;
    },

    /** Nobody is dropped: those without a team go to the smallest. Gives their names. */
    divide(count) {
      // A team that has been emptied is the one to go, with its name.
      for (let empty; shown().length > count && (empty = shown().find((column) => !namedIn(column).length)); ) {
        shown()
          .slice(shown().indexOf(empty))
          .forEach((column, place, later) => takeOver(column, later[place + 1]));
        box.lastChild.remove();
      }
      const homeless = (alone() ? shown() : shown().slice(count)).flatMap(namedIn);
      for (const input of homeless) input.parentNode.remove();
      fill(box, all.slice(0, count));
      const smaller = (one, other) => (namedIn(other).length < namedIn(one).length ? other : one);
      for (const input of homeless) seat(input, shown().reduce(smaller));
      return homeless.map(typed);
    },

    /** Where Enter leads: after a name to the next line, and after a blank line to the next team's players. */
    after(input) {
      const column = input.closest(".column");
      if (input.matches(".team-name")) return inputsOf(column)[0];
      const next = typed(input) && inputsOf(column)[inputsOf(column).indexOf(input) + 1];
      return next || column.nextSibling?.querySelector(".player");
    },

    firstBlank: () => inputsOf(box).find((input) => !typed(input)) ?? inputsOf(box)[0],

    read() {
      const id = ({ dataset }) => Number(dataset.id) || null;
      const player = (input) => [id(input), typed(input)];
      const team = (column) => [id(column), typed(column.querySelector(".team-name")), namedIn(column).map(player)];
      return alone() ? namedIn(box).map((input) => [null, "", [player(input)]]) : shown().map(team);
    },
  };
}
