// The sand runs on the page's own clock, from the moment at which the host says that it will end.

import { calm, fill, html, svg, t } from "./dom.js";
import { hostTime, secondsLeft } from "./link.js";

const GLASS = "M17 14C13 58 46 66 46 80S13 102 17 146H83C87 102 54 94 54 80S87 58 83 14z";
const LAST_SECONDS = 10;

const wholeSeconds = (left) => String(Math.max(0, Math.ceil(left - 0.05)));

export function createHourglass(box) {
  const [upper, heap] = [svg("path.grains"), svg("path.grains")];
  const digits = html("span.digits", { role: "timer", "aria-label": t("hourglass") });
  const stream = svg("path.stream", { d: "M50 78V146" });
  fill(
    box,
    svg(
      "svg.hourglass",
      { viewBox: "0 0 100 160", "aria-hidden": "true" },
      svg("clipPath", { id: "glass" }, svg("path", { d: GLASS })),
      svg("path.glass", { d: GLASS }),
      svg("g", { "clip-path": "url(#glass)" }, upper, stream, heap),
      svg("path.edge", { d: GLASS }),
      svg("path.glint", { d: "M25 24c0 12 3 21 9 29M25 136c0-8 1-14 4-20" }),
      [3, 145].map((y) => svg("rect.wood", { x: 6, y, width: 88, height: 12, rx: 6 })),
    ),
    digits,
  );
  let timer = null;

  function draw(left, whole) {
    const share = Math.max(0, Math.min(1, left / whole));
    // The bulb narrows downwards, so the level falls slowly at first.
    const [top, floor] = [80 - 54 * share ** 0.6, 146 - 40 * (1 - share)];
    upper.setAttribute("d", share ? `M0 ${top - 3}Q50 ${top + 3} 100 ${top - 3}V80H0z` : "");
    const peak = 16 * Math.min(1, (1 - share) * 5);
    heap.setAttribute(
      "d",
      `M0 146V${floor + peak}L44 ${floor - peak * 0.6}q6 ${-peak / 3} 12 0L100 ${floor + peak}V146z`,
    );
    stream.setAttribute("stroke-dashoffset", left * 30);
    const seconds = wholeSeconds(left);
    if (digits.textContent !== seconds) digits.textContent = seconds;
    box.classList.toggle("long", seconds.length > 2);
    box.classList.toggle("ending", left <= Math.min(LAST_SECONDS, whole / 2));
  }

  return (sand, whole) => {
    clearInterval(timer);
    const running = Boolean(sand && "ends" in sand);
    const tick = () => draw(sand ? secondsLeft(sand) : whole, whole);
    box.classList.toggle("running", running);
    tick();
    // Ten frames a second, one with reduced motion, and none at rest:
    // the recogniser needs this machine's processor more.
    const due = () => !calm() || digits.textContent !== wholeSeconds(secondsLeft(sand));
    if (running) timer = setInterval(() => due() && tick(), 100);
  };
}

/** A bar that empties until memorising, showing or confirming ends by itself. */
export function countdownBar(countdown) {
  const bar = html("div.countdown");
  if (!countdown || calm()) return bar;
  const duration = Math.max(0, countdown.ends - hostTime()) * 1000;
  const easing = `steps(${Math.max(1, Math.round(duration / 100))})`;
  bar.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, { duration, easing });
  return bar;
}

/** What is left of a game with a time limit. */
export function createClock(box) {
  let timer = null;
  return (clock, lastLap) => {
    clearInterval(timer);
    box.hidden = !clock && !lastLap;
    box.classList.toggle("last", lastLap);
    const tick = () => {
      const seconds = clock && Math.ceil(secondsLeft(clock));
      const left = t(seconds < 60 ? "seconds_left" : "minutes_left", { seconds, minutes: Math.ceil(seconds / 60) });
      const text = lastLap || !seconds ? t("last_lap") : left;
      if (box.textContent !== text) box.textContent = text;
    };
    tick();
    if (clock?.ends) timer = setInterval(tick, 1000);
  };
}
