// The drawing pad. The host keeps the drawing; this shows it.

import { fill, html, settings, svg, t } from "./dom.js";
import { send } from "./link.js";
import { createPen, outline, SIDE } from "./pen.js";
import { symbol } from "./pieces.js";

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
  const [ink, wet] = [svg("g.ink"), svg("g.wet")];
  const hint = svg("text", { x: SIDE / 2, y: SIDE / 2 }, t("pad_hint"));
  const paper = sheet(t("pad"), hint, ink, wet);
  const pen = createPen(paper, wet);
  const strokes = new Map();
  const note = html("p.no-ink", { role: "status" });
  fill(box, html("div.paper", {}, paper, note), tools(pen.choose));

  return {
    /** True when the first ink has come or the last has gone, which may show or hide the pad. */
    take(news) {
      const before = ink.hasChildNodes();
      if (news.whole) {
        fill(ink);
        strokes.clear();
      }
      for (const [id, colour, points] of news.pieces) {
        if (!strokes.has(id)) strokes.set(id, { path: ink.appendChild(stroke(colour, points)), points: [] });
        const known = strokes.get(id);
        known.points.push(...points);
        known.path.setAttribute("d", outline(known.points));
      }
      fill(note, news.full && t("pad_full"));
      pen.compare(news, (id) => strokes.get(id)?.points.length ?? 0);
      return ink.hasChildNodes() !== before;
    },

    /** Those who only watch get the pad once there is ink on it, since the drawing may be on paper. */
    show({ may_draw, state, turn }) {
      pen.allow(may_draw);
      const round = turn?.mode === "draw" && ["performing", "confirming", "claiming"].includes(state);
      box.classList.toggle("mine", may_draw);
      box.hidden = !(may_draw || (round && ink.hasChildNodes()));
    },
  };
}
