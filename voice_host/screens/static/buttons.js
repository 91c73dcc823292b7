// The host's buttons, and a key for each. The keys are the same in every language, and each button shows its own.

import { html, t } from "./dom.js";
import { send } from "./link.js";
import { pawn, symbol } from "./pieces.js";

const KEYS = {
  accept: "a",
  foul: "f",
  reject: "r",
  give_up: "g",
  ready: " ",
  nobody: "0",
  play_again: "b",
  quit: "q",
  pause: "p",
  resume: "p",
  undo: "u",
  score: "s",
  time: "t",
  repeat: "e",
  help: "h",
  rules: "l",
  hint: "i",
  show_card: "c",
  next_player: "x",
  louder: "+",
  quieter: "-",
  yes: "y",
  no: "n",
};
const SYMBOLS = { accept: "guessed", foul: "foul", reject: "undo" };

let current = { buttons: [], step: null };
let tappedStep = null;

function keyOf(button) {
  if (button.command === "claim") return String(button.value + 1);
  if (button.command !== "answer") return button.value === null ? KEYS[button.command] : String(button.value);
  // A number of players is its own key, and those above 9 are typed as two digits. Other choices count from 1.
  const answers = current.buttons.filter(({ command }) => command === "answer");
  return /^\d+$/.test(button.label) ? button.label : String(answers.indexOf(button) + 1);
}

function tap({ command, value }) {
  tappedStep = current.step;
  send({ type: "tap", command, value, step: current.step });
}

export function useButtons({ buttons, step }) {
  current = { buttons, step };
}

/** The attributes that make an element stand for this button. */
export function acting(button) {
  return {
    type: "button",
    name: `${button.command} ${button.value ?? ""}`.trim(),
    "data-command": button.command,
    "aria-keyshortcuts": keyOf(button) === " " ? "Space" : keyOf(button),
    onclick(event) {
      // The second half of a double tap on deck four must not pick phrase four.
      if (event.detail < 2 || tappedStep === current.step) tap(button);
      // Space means "ready", and would otherwise press this button again.
      if (event.detail) event.currentTarget.blur();
    },
  };
}

export function buttonFor(button, words = button.label) {
  const key = keyOf(button);
  return html(
    button.main ? "button.answer" : "button.command",
    acting(button),
    button.command === "claim" && pawn(button.value),
    button.command in SYMBOLS && symbol(SYMBOLS[button.command]),
    html("span.words", {}, words),
    button.command === "deck" && html("small", {}, t(`deck_${button.value}`)),
    key && key !== button.label && html("kbd", { "aria-hidden": "true" }, key === " " ? t("space_key") : key),
  );
}

let firstDigit = "";

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === " " && event.target.closest("button, a")) return;
  const key = event.key === "=" ? "+" : event.key.toLowerCase();
  const find = (keys) => current.buttons.find((button) => keyOf(button) === keys);
  const button = find(firstDigit + key) ?? find(key);
  firstDigit = !button && key === "1" ? key : "";
  if (!button) return;
  event.preventDefault();
  tap(button);
});
