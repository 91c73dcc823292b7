// The keyboard. Every button names its key, which is the same in every language.

import { t, toast } from "./dom.js";
import { live } from "./guard.js";

const NEXT_DIGIT_MS = 800;
const AWAITED_DIGIT_MS = 3000; // after a digit that is no answer by itself
const TYPING_MS = 1500;

let digits = "";
let timer = null;
let typingUntil = 0;

const shown = (element) => element.getClientRects().length > 0;
const keyed = () => [...document.querySelectorAll("main [aria-keyshortcuts]")].filter(shown);
const keyOf = (element) => element.getAttribute("aria-keyshortcuts");

/** A form has closed under somebody's hands. The rest of the name must not be taken for commands. */
export function ignoreTyping() {
  typingUntil = performance.now() + TYPING_MS;
}

function press(key, at) {
  const element = keyed().find((one) => keyOf(one) === key);
  if (element && live(element, at)) element.click();
  return Boolean(element);
}

/** Where an answer may have two digits, a number is read to its end, so that 17 is not taken for 7. */
function typeDigit(digit, numbers, at) {
  clearTimeout(timer);
  const typed = (digits += digit);
  const finish = () => {
    digits = "";
    if (!press(typed, at)) toast(t("out_of_range", { least: Math.min(...numbers), most: Math.max(...numbers) }));
  };
  timer = setTimeout(finish, typed.length > 1 || numbers.includes(Number(typed)) ? NEXT_DIGIT_MS : AWAITED_DIGIT_MS);
}

// Space means "ready" and nothing else. Enter presses the button that has the focus.
const outsideDialogs = () => !document.querySelector("dialog[open]");
const isTyped = ({ target }) => target.matches?.("input[type=text]");
addEventListener("keyup", (event) => {
  if (event.key === " " && outsideDialogs() && !isTyped(event)) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !outsideDialogs() || isTyped(event)) return;
  if (event.timeStamp < typingUntil) {
    event.preventDefault();
    return ignoreTyping();
  }
  if (event.key === " " || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (event.repeat) return;
  const key = { " ": "Space", "=": "+" }[event.key] ?? event.key.toLowerCase();
  const numbers = keyed().map(keyOf).map(Number).filter(Number.isInteger);
  if (/^\d$/.test(key) && numbers.some((number) => number > 9)) typeDigit(key, numbers, event.timeStamp);
  else if (press(key, event.timeStamp)) event.preventDefault();
});
