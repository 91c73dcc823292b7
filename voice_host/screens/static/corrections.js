// Moving pawns by hand.

import { dismiss, openDialog } from "./dialog.js";
import { fill, html, t } from "./dom.js";
import { send } from "./link.js";
import { pawn } from "./pieces.js";

export function createCorrections(dialog) {
  let view = null;
  const move = html("button.answer", { type: "submit" }, t("move_pawn"));
  const close = html("button.command", { type: "button", onclick: () => dialog.close() }, t("close"));
  const moved = () => [...dialog.querySelectorAll("input")].filter((field) => field.value !== field.defaultValue);
  const update = () => (move.disabled = !moved().length);

  function row({ id, name }, team) {
    const range = { min: 0, max: view.board.length + 1, value: view.positions[team], required: true };
    const label = t("field_of", { team: name });
    const field = html("input", { type: "number", "aria-label": label, "data-id": id, ...range });
    const nudge = (sign, label, fields) =>
      html(
        "button.command",
        { type: "button", "aria-label": label, onclick: () => update(field.stepUp(fields)) },
        sign,
      );
    return html(
      "div.correction",
      { role: "group", "aria-label": name },
      pawn(team),
      html("b.name", {}, name),
      nudge("−", t("pawn_back"), -1),
      field,
      nudge("+", t("pawn_forward"), 1),
    );
  }

  function submit(event) {
    event.preventDefault();
    const pawns = moved().map(({ dataset, value }) => [Number(dataset.id), Number(value)]);
    send({ type: "place", pawns, step: view.step });
    dialog.close();
  }

  dialog.setAttribute("aria-label", t("pawns"));
  return {
    open() {
      const top = [html("h2", {}, t("pawns")), html("p.hint", {}, t("pawns_hint"))];
      const bottom = html("footer", {}, close, move);
      fill(dialog, html("form", { oninput: update, onsubmit: submit }, top, view.teams.map(row), bottom));
      update();
      openDialog(dialog);
    },
    show(fresh) {
      if (!fresh.changeable || fresh.positions !== view?.positions) dismiss(dialog);
      view = fresh;
    },
  };
}
