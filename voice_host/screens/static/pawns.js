// Pawns walk a ruling field by field, in the order of its steps. Any other change just puts them in place.

import { calm, fill, svg } from "./dom.js";
import { pawnFigure } from "./pieces.js";

const HOP_MS = 290;
const BUMP_MS = 620;
const WIN_MS = 1200;

/** Whether these steps go from the one standing to the other. They do not when a stored game is taken up. */
function leads(steps, from, to) {
  const places = [...from];
  for (const { team, start, end } of steps) places[team] = places[team] === start ? end : NaN;
  return String(places) === String(to);
}

export class Pawns {
  walking = false;
  #layer;
  #onRest;
  #shape = null;
  #pawns = [];
  #shown = [];
  #positions = [];
  #rounds = null;
  #walk = 0; // a newer walk ends an older one

  constructor(layer, onRest) {
    this.#layer = layer;
    this.#onRest = onRest;
  }

  standOn(shape) {
    this.#shape = shape;
    this.#arrange();
  }

  show({ positions, rounds, last, turn, winners }) {
    if (positions.length !== this.#pawns.length) {
      const figure = (team) => svg("g.walker", {}, svg("ellipse", { rx: 42, ry: 15, cy: -3 }), pawnFigure(team));
      this.#pawns = positions.map((_, team) => figure(team));
      fill(this.#layer, this.#pawns);
    }
    this.#pawns.forEach((pawn, team) => pawn.classList.toggle("active", team === turn?.team));
    if (positions !== this.#positions) {
      const ruled = last && rounds === this.#rounds + 1 && leads(last.steps, this.#positions, positions);
      this.#walk++;
      this.walking = Boolean(ruled && this.#shape && !calm() && !document.hidden);
      this.#shown = [...(this.walking ? this.#positions : positions)];
      this.#positions = positions;
      this.#arrange();
      if (this.walking) this.#follow(last.steps, winners, this.#walk);
    }
    this.#rounds = rounds;
  }

  async #follow(steps, winners, walk) {
    for (const { team, end, bumped } of steps) {
      while (walk === this.#walk && this.#shown[team] !== end) {
        this.#shown[team] += Math.sign(end - this.#shown[team]);
        this.#arrange(bumped ? BUMP_MS : HOP_MS);
        await (bumped ? this.#leap(team, BUMP_MS, 70, -360) : this.#leap(team, HOP_MS, 45, 0));
      }
    }
    await Promise.all(winners.map((team) => this.#leap(team, WIN_MS, 80, 720)));
    if (walk !== this.#walk) return;
    this.walking = false;
    this.#shown = [...this.#positions];
    this.#arrange();
    this.#onRest();
  }

  #leap(team, duration, height, spin) {
    const pose = (lift, angle) => ({ transform: `translateY(${-50 - lift}px) rotate(${angle}deg) translateY(50px)` });
    const frames = [pose(0, 0), pose(height, spin / 2), pose(0, spin)];
    this.#pawns[team]?.lastChild.animate(frames, { duration, easing: "ease-in-out" });
    return new Promise((done) => setTimeout(done, duration));
  }

  #arrange(duration = 0) {
    if (!this.#shape) return;
    const { size, spot } = this.#shape;
    this.#pawns.forEach((pawn, team) => {
      const position = this.#shown[team] ?? 0;
      const together = this.#shown.flatMap((other, index) => (other === position ? [index] : []));
      const scale = (size / 100) * [1.15, 1, 0.85, 0.72][Math.max(0, together.length - 1)];
      const aside = (together.indexOf(team) - (together.length - 1) / 2) * 50 * scale;
      const [x, y] = spot(position);
      const [before, after] = [pawn.style.transform, `translate(${x + aside}px, ${y + size * 0.3}px) scale(${scale})`];
      pawn.style.transform = after;
      pawn.dataset.position = position;
      if (duration && before) pawn.animate({ transform: [before, after] }, { duration, easing: "ease-in-out" });
    });
  }
}
