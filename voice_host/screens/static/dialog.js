// A dialog that the game may close at any moment.

import { renewButtons, watchButtons } from "./guard.js";
import { ignoreTyping } from "./keys.js";

export function openDialog(dialog) {
  if (dialog.open) return;
  dialog.onclose = renewButtons;
  dialog.showModal();
  watchButtons();
}

/** Whoever was using it has not noticed yet. */
export function dismiss(dialog) {
  if (!dialog.open) return;
  if (dialog.contains(document.activeElement) && document.activeElement.matches("input")) ignoreTyping();
  dialog.close();
  renewButtons();
}
