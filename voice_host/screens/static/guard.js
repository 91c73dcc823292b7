// A tap or a key counts only for a button that was there a moment before: with that meaning, and in that place.

const MOMENT_MS = 600;
const GUARDED = ":is(main, #seats) :is(button, a)[name]";
// These mean the same whatever the game does. Any other command is a new button at every step.
const STEADY = new Set("score time repeat help rules hint louder quieter talk_less explain_more pause quit".split(" "));

let known = new Map();
let step = null;
let pressedAt = 0;
let timer = null;

function identity({ name, dataset: { command } }) {
  return command && !STEADY.has(command) ? `${name} at ${step}` : name;
}

function place(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return width ? { x: x + scrollX + width / 2, y: y + scrollY + height / 2, width, height } : null;
}

const stayed = (was, now) => Math.abs(was.x - now.x) < now.width / 4 && Math.abs(was.y - now.y) < now.height / 4;

/** Whether this button had been there for a moment at that time. */
export function live(element, at = performance.now()) {
  return at - (known.get(identity(element))?.since ?? Infinity) >= MOMENT_MS;
}

function mark() {
  const all = [...document.querySelectorAll(GUARDED)];
  for (const element of all) element.setAttribute("aria-disabled", !live(element));
  const now = performance.now();
  const waits = [...known.values()].map(({ since }) => since + MOMENT_MS - now).filter((wait) => wait > -20);
  clearTimeout(timer);
  if (waits.length) timer = setTimeout(mark, Math.max(0, Math.min(...waits)) + 21);
}

/** To be called whenever buttons may have come, gone or moved. */
export function watchButtons(now = step) {
  step = document.body.dataset.step = now;
  const before = known;
  known = new Map();
  for (const element of document.querySelectorAll(GUARDED)) {
    const [was, here] = [before.get(identity(element)), place(element)];
    if (here) known.set(identity(element), was && stayed(was, here) ? was : { ...here, since: performance.now() });
  }
  mark();
}

/** For when something that covered the buttons has gone. */
export function renewButtons() {
  known = new Map();
  watchButtons();
}

addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), true);
addEventListener(
  "click",
  (event) => {
    const element = event.target.closest(GUARDED);
    // What counts is when the finger came down, however long it stayed.
    if (!element || live(element, event.detail ? pressedAt : event.timeStamp)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
addEventListener("resize", () => watchButtons());
