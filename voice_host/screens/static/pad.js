// The drawing pad. The host keeps the drawing; this shows it, and sends what the Demonstrator draws.

import { fill, html, settings, svg, t } from "./dom.js";
import { send } from "./link.js";
import { symbol } from "./pieces.js";

const SIDE = 1000;
const SEND_MS = 33;
const POINTS_IN_A_MESSAGE = 200;
const ECHO_MS = 700;

// A stroke starts with a line to its own first point, so that a mere touch leaves a dot.
const outline = (points) => `M${points[0]} ${points[1]}L${points.join(" ")}`;
const stroke = (pen, points) => svg("path", { "data-pen": pen, d: outline(points) });

function sheet(label, ...children) {
  const blank = svg("rect", { width: SIDE, height: SIDE, rx: 30 });
  return svg("svg.sheet", { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label }, blank, children);
}

/** A finished drawing from the recap, or null if there is nothing on it. */
export function picture(drawing) {
  try {
    const strokes = JSON.parse(drawing).map(([pen, points]) => stroke(pen, points));
    return strokes.length ? sheet(t("drawing"), strokes) : null;
  } catch {
    return null;
  }
}

function tools(choosePen) {
  const pen = (name, index) =>
    html("input.pen", {
      type: "radio",
      name: "pen",
      checked: index === 0,
      "data-pen": index,
      "aria-label": name,
      onchange: () => choosePen(index),
    });
  const eraser = (name, everything) =>
    html(
      "button.command",
      { type: "button", name: `pad_${name}`, onclick: () => send({ type: "erase", everything }) },
      symbol(name),
      t(`pad_${name}`),
    );
  const pens = html("div.pens", {}, (settings.strings.pens ?? []).map(pen));
  return html("div.tools", {}, pens, eraser("undo", false), eraser("clear", true));
}

export function createPad(box) {
  const [ink, wet] = [svg("g.ink"), svg("g")];
  const hint = svg("text", { x: SIDE / 2, y: SIDE / 2 }, t("pad_hint"));
  const paper = sheet(t("pad"), hint, ink, wet);
  let [pen, allowed, line] = [0, false, null];
  fill(
    box,
    html("div.paper", {}, paper),
    tools((chosen) => (pen = chosen)),
  );

  function flush() {
    while (line.sent < line.points.length) {
      const points = line.points.slice(line.sent, line.sent + 2 * POINTS_IN_A_MESSAGE);
      send({ type: "ink", starts: line.sent === 0, pen, points });
      line.sent += points.length;
    }
  }

  function extend({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(paper.getScreenCTM().inverse());
    const point = [x, y].map((value) => Math.max(0, Math.min(SIDE, Math.round(value))));
    const [lastX, lastY] = line.points.slice(-2);
    if (Math.hypot(point[0] - lastX, point[1] - lastY) < 4) return;
    line.points.push(...point);
    line.path.setAttribute("d", outline(line.points));
  }

  function lift() {
    flush();
    clearInterval(line.timer);
    // The stroke stays as drawn here until the host's copy has had time to come back.
    const { path } = line;
    setTimeout(() => path.remove(), ECHO_MS);
    line = null;
  }

  paper.addEventListener("pointerdown", (event) => {
    if (!allowed || line || event.button !== 0 || event.target === paper) return;
    paper.setPointerCapture(event.pointerId);
    const path = wet.appendChild(svg("path", { "data-pen": pen }));
    line = { pointer: event.pointerId, path, points: [], sent: 0, timer: setInterval(flush, SEND_MS) };
    extend(event);
  });
  paper.addEventListener("pointermove", (event) => event.pointerId === line?.pointer && extend(event));
  for (const end of ["pointerup", "pointercancel"]) {
    paper.addEventListener(end, (event) => event.pointerId === line?.pointer && lift());
  }

  return {
    /** True when the first ink has come or the last has gone, which may show or hide the pad. */
    take({ whole, pieces }) {
      const before = ink.hasChildNodes();
      if (whole) {
        fill(ink);
        fill(wet, line?.path);
      }
      for (const [starts, colour, points] of pieces) {
        if (starts) ink.append(stroke(colour, points));
        else ink.lastChild.setAttribute("d", `${ink.lastChild.getAttribute("d")} ${points.join(" ")}`);
      }
      return box.classList.toggle("inked", ink.hasChildNodes()) !== before;
    },

    /** Those who only watch get the pad once there is ink on it, since the drawing may be on paper. */
    show({ may_draw, state, turn }) {
      allowed = may_draw;
      if (line && !allowed) lift();
      const round = turn?.mode === "draw" && ["performing", "confirming", "claiming"].includes(state);
      box.classList.toggle("mine", allowed);
      box.hidden = !(allowed || (round && ink.hasChildNodes()));
    },
  };
}
