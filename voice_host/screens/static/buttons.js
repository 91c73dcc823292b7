// The host's buttons.

import { html, t } from "./dom.js";
import "./keys.js";
import { send } from "./link.js";
import { MODES, pawn, symbol } from "./pieces.js";

const KEYS = {
  accept: "a",
  foul: "f",
  reject: "r",
  give_up: "g",
  ready: "Space",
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
  new_card: "k",
  protest: "w",
  explain_more: "j",
  talk_less: "v",
  next_player: "x",
  last_round: "z",
  same_as_last_time: "d",
  louder: "+",
  quieter: "-",
  yes: "y",
  no: "n",
  red: "!",
};
const NUMBERED = ["deck", "phrase", "players"];
const SYMBOLS = { accept: "guessed", foul: "foul", reject: "undo" };
const EFFECT_SYMBOLS = { guessed: "guessed", foul: "foul", no_points: "no_points", play_on: "undo" };

let current = { buttons: [], step: null };

function keyOf({ command, value }) {
  if (command in KEYS) return KEYS[command];
  if (command === "claim" || command === "name_mode") return String(value + 1);
  if (NUMBERED.includes(command)) return String(value);
  // The choices of any other question count from 1, unless the digits have a meaning already.
  const choices = current.buttons.filter((one) => (one.main || one.command === "teams") && !(one.command in KEYS));
  const place = choices.findIndex((one) => one.command === command && one.value === value) + 1;
  return place && !choices.some((one) => [...NUMBERED, "claim"].includes(one.command)) ? String(place) : null;
}

export function useButtons({ buttons, step }) {
  current = { buttons, step };
}

/** The attributes that make an element stand for this button. */
export function acting(button) {
  const { command, value } = button;
  return {
    type: "button",
    name: `${command} ${value ?? ""}`.trim(),
    "data-command": command,
    "aria-keyshortcuts": keyOf(button),
    onclick: () => send({ type: "tap", command, value, step: current.step }),
  };
}

export function keySign(key) {
  return html("kbd", { "aria-hidden": "true" }, key === "Space" ? t("space_key") : key);
}

/** Yes and No lie with their question, so that the buttons of a round stay where they are. */
export const answersQuestion = ({ command }, { question }) => Boolean(question) && ["yes", "no"].includes(command);

/** What the host is waiting to be told, if that is not the state's own prompt. */
export function openQuestion(view) {
  const text = view.question || (view.no_screen && t("no_screen")) || (view.turn?.held && t("held"));
  const answers = view.buttons.filter((button) => answersQuestion(button, view));
  const buttons = answers.map((button) => buttonFor({ ...button, main: true }));
  return (
    text &&
    html(
      "div.question",
      { "data-long": text.length > 16 },
      html("p", { role: "status" }, text),
      html("span.replies", {}, buttons),
    )
  );
}

/** A ruling's button says what it would do, with the word to say beneath. */
function wording({ effect, overrules, label }, words) {
  if (!effect) return html("span.words", {}, words);
  const does = t(overrules && effect !== "play_on" ? `instead_${effect}` : `rule_${effect}`);
  return html("span.effect", {}, html("span.words", {}, does), html("small", {}, t("spoken", { words: label })));
}

export function buttonFor(button, words = button.label) {
  const { command, effect, overrules } = button;
  const mode = command === "name_mode" && MODES[button.value];
  const [key, sign] = [keyOf(button), effect ? EFFECT_SYMBOLS[effect] : SYMBOLS[command]];
  return html(
    button.main ? "button.answer" : "button.command",
    { ...acting(button), "data-effect": effect, "data-overrules": overrules, "data-mode": mode },
    command === "claim" && pawn(button.value),
    sign && symbol(sign),
    mode && symbol(mode),
    wording(button, words),
    command === "deck" && html("small", {}, t(`deck_${button.value}`)),
    key && key !== button.label && keySign(key),
  );
}
