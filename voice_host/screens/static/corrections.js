// Moving a pawn by hand.

import { dismiss, openDialog } from "./dialog.js";
import { fill, html, t } from "./dom.js";
import { send } from "./link.js";
import { pawn } from "./pieces.js";

export function createCorrections(dialog) {
  let view = null;

  function row({ id, name }, team) {
    const range = { min: 0, max: view.board.length + 1, value: view.positions[team], required: true };
    const field = html("input", { type: "number", "aria-label": t("field_of", { team: name }), ...range });
    const move = html("button.answer", { type: "submit", disabled: true }, t("move_pawn"));
    const update = () => (move.disabled = field.value === field.defaultValue);
    const nudge = (sign, label, fields) =>
      html(
        "button.command",
        { type: "button", "aria-label": label, onclick: () => update(field.stepUp(fields)) },
        sign,
      );
    const submit = (event) => {
      event.preventDefault();
      send({ type: "place", pawns: [[id, Number(field.value)]], step: view.step });
      dialog.close();
    };
    return html(
      "form.correction",
      { oninput: update, onsubmit: submit, "aria-label": name },
      pawn(team),
      html("b.name", {}, name),
      nudge("−", t("pawn_back"), -1),
      field,
      nudge("+", t("pawn_forward"), 1),
      move,
    );
  }

  dialog.setAttribute("aria-label", t("pawns"));
  return {
    open() {
      const close = html("button.command", { onclick: () => dialog.close() }, t("close"));
      fill(dialog, html("h2", {}, t("pawns")), html("p.hint", {}, t("pawns_hint")), view.teams.map(row), close);
      openDialog(dialog);
    },
    show(fresh) {
      if (!fresh.changeable || fresh.positions !== view?.positions) dismiss(dialog);
      view = fresh;
    },
  };
}
