// What is drawn on this page. A stroke is kept until the host's copy has come back, and is sent again after a gap.

import { svg } from "./dom.js";
import { send } from "./link.js";

export const SIDE = 1000;
const SEND_MS = 33;
const PIECES_IN_A_MESSAGE = 6;
const NUMBERS_IN_A_PIECE = 200;
const STEP = 4;
const TREMBLE = 14; // a finger that stays within this is resting, and leaves no ink
const DOT_MS = 400;
const LATE_MS = 600; // a mere touch so soon after the pad has come was meant for a button

// A stroke starts with a line to its own first point, so that a mere touch leaves a dot.
export const outline = (points) => `M${points[0]} ${points[1]}L${points.join(" ")}`;

export function createPen(paper, layer) {
  const strokes = new Map();
  const fingers = new Map();
  let [colour, sheet, allowedSince, timer, full] = [0, null, null, null, false];

  function flush() {
    const due = [...strokes].filter(([, { sent, points }]) => sent < points.length).slice(0, PIECES_IN_A_MESSAGE);
    const pieces = due.map(([id, { pen, sent, points }]) => [
      id,
      pen,
      sent,
      points.slice(sent, sent + NUMBERS_IN_A_PIECE),
    ]);
    const gone = pieces.length > 0 && send({ type: "ink", sheet, pieces });
    if (gone) for (const [id, , offset, points] of pieces) strokes.get(id).sent = offset + points.length;
    timer = gone ? setTimeout(flush, SEND_MS) : null;
  }

  function ink(stroke) {
    if (!stroke.path) {
      stroke.path = layer.appendChild(svg("path", { "data-pen": stroke.pen }));
      strokes.set(stroke.id, stroke);
    }
    stroke.path.setAttribute("d", outline(stroke.points));
    if (!timer) flush();
  }

  function forget(stroke) {
    stroke.path.remove();
    strokes.delete(stroke.id);
    if (fingers.get(stroke.finger) === stroke) fingers.delete(stroke.finger);
  }

  function onSheet({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(paper.getScreenCTM().inverse());
    return [x, y].map((value) => Math.max(0, Math.min(SIDE, Math.round(value))));
  }

  paper.addEventListener("pointerdown", (event) => {
    if (allowedSince === null || full || event.button !== 0 || event.target === paper) return;
    paper.setPointerCapture(event.pointerId);
    const [id] = crypto.getRandomValues(new Uint32Array(1));
    const stroke = { id, finger: event.pointerId, pen: colour, points: onSheet(event), sent: 0, at: event.timeStamp };
    fingers.set(event.pointerId, stroke);
  });
  paper.addEventListener("pointermove", (event) => {
    const stroke = fingers.get(event.pointerId);
    if (!stroke) return;
    const [[x, y], [lastX, lastY]] = [onSheet(event), stroke.points.slice(-2)];
    if (Math.hypot(x - lastX, y - lastY) < (stroke.path || event.pointerType !== "touch" ? STEP : TREMBLE)) return;
    stroke.points.push(x, y);
    ink(stroke);
  });
  paper.addEventListener("pointerup", (event) => {
    const stroke = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (stroke?.path && stroke.echoed >= stroke.points.length) forget(stroke);
    if (!stroke || stroke.path || stroke.at - allowedSince < LATE_MS) return;
    if (event.pointerType !== "touch" || event.timeStamp - stroke.at < DOT_MS) ink(stroke);
  });
  paper.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

  return {
    choose: (chosen) => (colour = chosen),

    allow(allowed) {
      allowedSince = allowed ? (allowedSince ?? performance.now()) : null;
      if (!allowed) fingers.clear();
    },

    /** `lengthOf` tells how much of a stroke the host has. A whole drawing comes with every new connection. */
    compare(news, lengthOf) {
      full = news.full;
      if (full) fingers.clear();
      for (const stroke of [...strokes.values()]) {
        stroke.echoed = lengthOf(stroke.id);
        const complete = fingers.get(stroke.finger) !== stroke && stroke.echoed >= stroke.points.length;
        const gone = news.whole && (news.sheet !== sheet || news.erased.includes(stroke.id));
        if (complete || gone || full) forget(stroke);
        else if (news.whole) stroke.sent = stroke.echoed;
      }
      if (news.whole) sheet = news.sheet;
      if (!timer) flush();
    },
  };
}
