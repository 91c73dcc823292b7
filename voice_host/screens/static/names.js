// Fields for names. The host has the last word on a name; this only heads off the usual mistakes.

import { html } from "./dom.js";

const LONGEST_NAME = 40;

export const typed = (input) => input.value.trim().replace(/\s+/g, " ");

const key = (name) => name.normalize("NFKC").toLowerCase();
export const sameName = (one, other) => key(one) === key(other);

export function nameInput(kind, label) {
  const attributes = { maxlength: LONGEST_NAME, placeholder: label, "aria-label": label, autocomplete: "off" };
  return html(`input.${kind}`, { type: "text", spellcheck: "false", ...attributes });
}
