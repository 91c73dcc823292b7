// Typing the table's own phrases. One that the host has taken is never shown again, since others are to guess it.

import { buttonFor } from "./buttons.js";
import { dismiss, openDialog } from "./dialog.js";
import { fill, html, refill, settings, t, whenChanged } from "./dom.js";
import { send } from "./link.js";

/** These buttons of the host's lie in the dialog. */
export const ABOUT_OWN_CARDS = ["keep_cards", "forget_cards"];

export function createOwnCards(dialog) {
  let [view, sent, offeredAt] = [null, null, null];
  const limits = settings.card_limits;
  const attributes = { type: "text", name: "phrase", required: true, autocomplete: "off", enterkeyhint: "send" };
  const phrase = html("input", { ...attributes, "aria-describedby": "card-limits" });
  const [author, keep] = [html("select", { name: "author" }), html("input", { type: "checkbox", name: "keep" })];
  const signature = html("label", {}, t("card_author"), author);
  const [reply, count, more] = [html("p.reply", { role: "status" }), html("p.hint"), html("div.more")];
  const form = html(
    "form",
    { onsubmit: submit, oninput: () => (offeredAt = null) },
    html("h2", {}, t("own_cards")),
    html("p.hint", {}, t("own_cards_hint")),
    html("label", {}, t("card_phrase"), phrase),
    html("p.hint", { id: "card-limits" }, t("card_limits", limits)),
    signature,
    html("label.tick", {}, keep, t("card_keep")),
    reply,
    html(
      "footer",
      {},
      html("button.command", { type: "button", onclick: () => dialog.close() }, t("close")),
      html("button.answer", { type: "submit" }, t("card_add")),
    ),
    count,
    more,
  );
  fill(dialog, form);
  dialog.setAttribute("aria-label", t("own_cards"));

  function submit(event) {
    event.preventDefault();
    sent = phrase.value;
    // A pasted page would be too much for the link. Its start is enough to have it refused.
    const text = sent.slice(0, 4 * limits.letters + 1);
    const left = send({ type: "card", text, author: Number(author.value) || null, keep: keep.checked });
    reply.textContent = left ? "" : t("connecting");
    phrase.focus();
  }

  const answered = whenChanged((receipt) => {
    if (!receipt || sent === null) return;
    reply.textContent = t(`card_${receipt.problem ?? "added"}`, limits);
    if (!receipt.problem && phrase.value.startsWith(sent)) phrase.value = phrase.value.slice(sent.length);
    sent = null;
  });

  const authors = whenChanged((party) => {
    const was = author.value;
    const option = ({ id, name }) => html("option", { value: id, selected: String(id) === was }, name);
    const people = party.flatMap(({ name, players }) => players.map((one) => (one.crowd ? { ...one, name } : one)));
    fill(author, option({ id: "", name: t("card_no_author") }), people.map(option));
  });

  const commands = whenChanged((buttons) => {
    const here = buttons.filter(({ command }) => ABOUT_OWN_CARDS.includes(command));
    refill(more, ...here.map((button) => buttonFor(button)));
  });

  function open() {
    [offeredAt, reply.textContent] = [null, ""];
    openDialog(dialog);
    phrase.focus();
  }

  return {
    open,

    /** Asked for by voice, it opens by itself, but not on a TV. What was typed outlasts its closing. */
    show(fresh, allowed) {
      const asked = view && fresh.cards_asked > view.cards_asked && settings.screen !== "table";
      view = fresh;
      authors(view.party);
      commands(view.buttons);
      answered(view.receipt);
      signature.hidden = Boolean(view.you) || !view.party.length;
      count.textContent = t("card_count", { ...limits, count: view.own_cards });
      if (!allowed || (offeredAt ?? view.step) !== view.step) dismiss(dialog);
      if (!allowed || !asked || dialog.open) return;
      open();
      offeredAt = view.step;
    },
  };
}
