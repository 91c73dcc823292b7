// Lending this phone's microphone. The HTTP page prepares for the browser's warning, and the HTTPS page has the switch.

import { capture } from "./capture.js";
import { dismiss, openDialog } from "./dialog.js";
import { calm, fill, html, refill, t, whenChanged } from "./dom.js";
import { watchButtons } from "./guard.js";
import { symbol } from "./pieces.js";

const RUNNING = ["starting", "on", "mute", "unsent"];

function browser() {
  if (/Firefox\//.test(navigator.userAgent)) return "firefox";
  return /Chrome\/|CriOS\//.test(navigator.userAgent) ? "chrome" : "safari";
}

function preparation(close) {
  const [kind, address] = [browser(), location.hostname];
  const step = (key) => html("li", {}, t("lend_tap"), " ", html("b", {}, t(key, { address })));
  return [
    html("h2", {}, t("lend_title")),
    html("p", {}, t("lend_why")),
    html("p", {}, t("lend_warning")),
    html(
      "figure",
      {},
      html("figcaption", {}, t(`warning_${kind}`)),
      html("ol", {}, step(`warning_${kind}_more`), step(`warning_${kind}_on`)),
    ),
    html("p.hint", {}, t("lend_only_here", { address })),
    html(
      "nav",
      {},
      html("button.command", { name: "lend_not_now", onclick: close }, t("lend_not_now")),
      html("a.answer", { name: "lend_continue", href: `${location.pathname}/lend` }, t("lend_continue")),
    ),
  ];
}

function createOffer(box) {
  const dialog = html("dialog", { id: "lend-steps", "aria-label": t("lend_title") });
  fill(
    dialog,
    preparation(() => dialog.close()),
  );
  document.body.append(dialog);
  const show = whenChanged((offered) => {
    const button = { name: "lend", onclick: () => openDialog(dialog) };
    refill(box, offered && html("button.command", button, symbol("microphone"), t("lend_offer")));
  });
  return (view) => {
    const busy = Boolean(view.card) || view.may_draw;
    show(Boolean(view.you) && !view.over && !busy && (view.buttons.length === 0 || view.state === "choosing_deck"));
    if (busy || !view.you) dismiss(dialog);
  };
}

function createSwitch(box) {
  let [state, listening, stop] = ["off", true, null];

  const draw = whenChanged((shown) => {
    const button = (kind, name, onclick, ...words) => html(`button.${kind}`, { name, onclick }, words);
    const words = html("p", { role: "status" }, t(`microphone_${shown}`));
    box.dataset.microphone = shown;
    refill(
      box,
      RUNNING.includes(state)
        ? [
            symbol("microphone"),
            words,
            state === "mute" && button("command", "microphone_again", start, t("microphone_again")),
            button("command", "microphone_stop", () => halt("off"), t("microphone_stop")),
          ]
        : [
            state !== "off" && words,
            button("answer", "microphone_start", start, symbol("microphone"), t("microphone_start")),
          ],
    );
    watchButtons();
  });

  function become(next) {
    state = next;
    draw(state === "on" && !listening ? "unheard" : state);
  }

  function halt(next) {
    stop?.();
    become(next);
  }

  function start() {
    halt("starting");
    stop = capture(become, (level) => calm() || box.firstElementChild.style.setProperty("--level", level.toFixed(1)));
  }

  // The microphone is never open while the page that says so cannot be seen.
  document.addEventListener("visibilitychange", () => {
    if (RUNNING.includes(state)) (document.hidden ? stop : start)();
  });

  return (view) => {
    const { link } = document.body.dataset;
    if (link === "up") listening = view.listening;
    box.hidden = !view.you || link === "goodbye";
    if (box.hidden || link === "elsewhere") halt("off");
    else become(state);
  };
}

export const createLending = (box) => (location.protocol === "https:" ? createSwitch(box) : createOffer(box));
