// Everything is built from nodes, so a name or a phrase can never become markup.

export const settings = JSON.parse(document.getElementById("settings").textContent);

export const byId = (id) => document.getElementById(id);

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A string of the game's language, with its {blanks} filled. */
export function t(key, blanks = {}) {
  return (settings.strings[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

const present = (value) => value !== null && value !== undefined && value !== false;

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

function build(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/** html("p.hint", { id: "x" }, "text", child) */
export function html(selector, attributes = {}, ...children) {
  return build((tag) => document.createElement(tag), selector, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, attributes, children);
}

/** Runs `render` only when an argument has changed. Parts of the view that did not change keep their identity. */
export function whenChanged(render) {
  let before = null;
  return (...now) => {
    if (before && now.every((value, index) => value === before[index])) return;
    before = now;
    render(...now);
  };
}

/** Like `fill`, but someone who plays by keyboard keeps their place. */
export function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  fill(element, children);
  if (name) [...element.querySelectorAll("button")].find((button) => button.name === name)?.focus();
}

const SMALLEST_PX = 11;
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

function fit(box) {
  const text = box.firstElementChild;
  if (!text || !box.clientHeight) return;
  const fits = (size) => {
    text.style.fontSize = `${size}px`;
    return text.offsetHeight <= box.clientHeight && text.scrollWidth <= box.clientWidth;
  };
  const [readable, most] = box.dataset.fit.split(" ").map((size) => size * rem());
  // A word is broken only when keeping it whole would make the type too small to read.
  text.style.overflowWrap = "normal";
  const whole = fits(Math.min(readable, SMALLEST_PX));
  if (!whole) text.style.overflowWrap = "anywhere";
  let [low, high] = [8, whole ? most : Math.min(most, readable * 1.3)];
  if (fits(high)) return;
  while (high - low > 0.5) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
}

const fitter = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) fit(target);
    else fitter.unobserve(target);
  }
});

/** Text as large as its box allows, up to `most` rem. */
export function fitted(selector, text, readable, most) {
  const box = html(`${selector}.fitted`, { "data-fit": `${readable} ${most}` }, html("span", {}, text));
  fitter.observe(box);
  return box;
}

const TOAST_MS = 6000;

export function toast(...children) {
  const note = html("p", {}, children);
  byId("toasts")?.append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
