// Draws the road and its fields, and keeps the pawns on it.

import { fill, svg, t, whenChanged } from "./dom.js";
import { Pawns } from "./pawns.js";
import { SYMBOLS } from "./pieces.js";
import { road } from "./road.js";

function mark(name, size, shift) {
  return svg("path.mark", {
    d: SYMBOLS[name],
    transform: `translate(0 ${shift}) scale(${size / 24}) translate(-12 -12)`,
  });
}

function field(shape, [colour, mode], position) {
  const { size, breadth } = shape;
  return svg(
    "g.field",
    { "data-colour": colour, "data-mode": mode },
    svg("path.tile", { d: shape.stretch(position - 0.475, position + 0.475), "stroke-width": breadth * 0.88 }),
    svg(
      "g",
      { transform: `translate(${shape.spot(position)})` },
      mark(mode, size * 0.46, -size * 0.1),
      svg("text", { y: size * 0.34, "font-size": size * 0.2 }, String(position)),
    ),
  );
}

function terminus(shape, position, name, icon) {
  const radius = shape.breadth * 0.62;
  return svg(
    `g.terminus.${name}`,
    { transform: `translate(${shape.spot(position)})` },
    svg("circle", { r: radius * 0.95, "stroke-width": radius * 0.1 }),
    mark(icon, radius * 0.8, -radius * 0.24),
    svg("text", { y: radius * 0.52, "font-size": radius * 0.34 }, t(name)),
  );
}

/** Returns the function that shows a view. `onRest` is called whenever the pawns have stopped walking. */
export function createBoard(box, onRest) {
  const [ground, pieces] = [svg("g"), svg("g")];
  const picture = svg("svg", { role: "img", "aria-label": t("board") }, ground, pieces);
  const pawns = new Pawns(pieces, onRest);
  let fields = null;
  fill(box, picture);

  const draw = whenChanged((board, width, height) => {
    if (!board || !width || !height) return;
    const shape = road(board.length, width, height);
    const whole = { d: shape.stretch(...shape.ends), "stroke-width": shape.breadth };
    fill(
      ground,
      svg("path.shadow", { ...whole, transform: `translate(0 ${shape.breadth * 0.1})` }),
      svg("path.road", whole),
      board.map((kind, index) => field(shape, kind, index + 1)),
      terminus(shape, 0, "start", "any"),
      terminus(shape, board.length + 1, "finish", "flag"),
    );
    pawns.standOn(shape);
  });
  new ResizeObserver(() => draw(fields, box.clientWidth, box.clientHeight)).observe(box);

  return {
    get walking() {
      return pawns.walking;
    },
    show(view) {
      if (fields !== view.board) draw((fields = view.board), box.clientWidth, box.clientHeight);
      pawns.show(view);
    },
  };
}
