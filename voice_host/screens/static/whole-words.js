// Text breaks at spaces and hyphens. Where a word is wider than its line, the type shrinks for as long as it can be read.

const LONG_WORD = /[^\s-]{8,}/g;
const SMALLEST_PX = 10;
const LEFT_ALONE = ".fitted, .address, svg, [hidden], dialog:not([open])";

const shrunk = new Set();
const range = document.createRange();
let due = false;

function broken(node) {
  return [...node.data.matchAll(LONG_WORD)].some(({ 0: word, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const [first, ...others] = range.getClientRects();
    return others.some(({ top }) => top > first.top + first.height / 2);
  });
}

function shrink(node) {
  const element = node.parentElement;
  const before = element.style.fontSize;
  for (let size = parseFloat(getComputedStyle(element).fontSize) * 0.94; size >= SMALLEST_PX; size *= 0.94) {
    element.style.fontSize = `${size}px`;
    if (!broken(node)) return shrunk.add(element);
  }
  element.style.fontSize = before;
}

function check() {
  due = false;
  for (const element of shrunk) if (!element.isConnected) shrunk.delete(element);
  checkIn(document.body);
}

function checkIn(element) {
  for (const node of element.childNodes) {
    if (node instanceof Text && broken(node)) shrink(node);
    else if (node instanceof Element && !node.matches(LEFT_ALONE)) checkIn(node);
  }
}

function checkSoon() {
  if (!due) requestAnimationFrame(check);
  due = true;
}

const attributeFilter = ["hidden", "open", "data-stage", "data-state"];
new MutationObserver(checkSoon).observe(document.body, { subtree: true, childList: true, attributeFilter });
addEventListener("resize", () => {
  for (const element of shrunk) element.style.fontSize = "";
  checkSoon();
});
