// The small things that every page shows: symbols, pawns and the labels of a turn.

import { html, svg, t, whenChanged } from "./dom.js";

export const MODES = ["draw", "describe", "mime"];
export const EVERYBODY = "everybody"; // in place of a player, where all are children
export const NEEDS = ["child", "guess_only", "cannot_see", "cannot_read"];

// Outlines on a grid of 24.
export const SYMBOLS = {
  draw: "M3.5 20.5l1.3-5.3L16 4a2.8 2.8 0 0 1 4 4L8.8 19.2zM14 6l4 4M4.8 15.2l4 4",
  describe: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM7.5 8.7h9M7.5 12.5h5",
  mime: "M12 2a2.4 2.4 0 1 0 .01 0zM4 4.5l3.5 5h9l3.5-5M12 9.5v5.5l-4.5 7M12 15l4.5 2.5V22",
  any: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  flag: "M5 22V3M5 4c5-3 9 3 15 0v10c-6 3-10-3-15 0",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  deaf: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21M4 3l16 17",
  phone: "M9 2.5h6a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM11 18h2",
  screen:
    "M4 4.5h16a1.5 1.5 0 0 1 1.5 1.5v9a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 15V6A1.5 1.5 0 0 1 4 4.5zM8 20.5h8",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0z",
  cup: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 6 4.5 6M17 5h4c0 4-2 6-4.5 6M12 14v6M8 21h8",
  people: "M9 4.5a3 3 0 1 0 .01 0zM3 20c0-8 12-8 12 0M16 5c3.5 .5 3.5 5.5 0 6M18 14.5c2 1 3 3 3 5.5",
  cards: "M9 3h10a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM4 7v13a1 1 0 0 0 1 1h10",
  listen: "M6 9a6 6 0 0 1 12 0c0 5-4 5-4.5 9a3.4 3.4 0 0 1-6.5.5M9.5 9.5a2.5 2.5 0 0 1 5-.5",
  child: "M12 4a9 9 0 1 0 .01 0zM12 4c0-3 3-3 3-1.5M9 11v.5M15 11v.5M8.5 15.5c2 2.5 5 2.5 7 0",
  guess_only: "M7.5 8a4.5 4.5 0 1 1 7 3.7c-1.7 1.1-2.5 1.9-2.5 3.8M12 20.5v.1",
  cannot_see: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM4 3l16 18",
  cannot_read: "M4 9.5h3.5L13 5v14l-5.5-4.5H4zM17 8.5c2 2 2 5 0 7",
  pause: "M8 5v14M16 5v14",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  clear: "M4 6.5h16M9 6V3.5h6V6M6 7l1 13.5h10L18 7M10 11v6M14 11v6",
  guessed: "M4 13l5.5 5.5L20 6",
  foul: "M5.5 5.5l13 13M18.5 5.5l-13 13",
  no_points: "M6 3h12M6 21h12M7 3c0 7 10 11 10 18M17 3c0 7-10 11-10 18",
};

export function symbol(name) {
  return svg("svg.symbol", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: SYMBOLS[name] }));
}

export const paintPawns = whenChanged((colours) =>
  colours.forEach((colour, team) => document.body.style.setProperty(`--pawn-${team}`, `var(--paint-${colour})`)),
);

/** Stands on the origin, 100 high. Its number is the one to say when the host asks who got it. */
export function pawnFigure(team) {
  const outline = "M-13-62a21 21 0 1 1 26 0C14-44 31-30 31-9c0 13-62 13-62 0C-31-30-14-44-13-62z";
  return svg(
    "g.figure",
    { "data-team": team },
    svg("path.rim", { d: outline }),
    svg("path.body", { d: outline }),
    svg("path.shine", { d: "M-11-82a12 12 0 0 1 9-9" }),
    svg("text", { y: -11 }, String(team + 1)),
  );
}

export function pawn(team) {
  return svg("svg.pawn", { viewBox: "-40 -108 80 118", "aria-hidden": "true" }, pawnFigure(team));
}

/** Mode, deck and red print. The mode wears the colour of the field that gave it, where that is known. */
export function labels({ mode, deck, open }, colour) {
  return [
    html("span.label.mode", { "data-colour": colour, "data-mode": mode }, symbol(mode ?? "any"), t(mode ?? "any_mode")),
    deck && html("span.label", {}, t("deck", { deck })),
    open && html("span.label.open", {}, t("open_round")),
  ];
}

/** None where the turn has another mode than its field, as for a player who cannot see. */
export function fieldColour({ board, positions, turn }) {
  const [colour, mode] = board[positions[turn.team] - 1] ?? [];
  return mode === turn.mode ? colour : undefined;
}

/** A card from the box has no phrase that the host knows. */
export const phraseOf = ({ phrase }) => phrase ?? t("box_card");

export const lastTitle = ({ phrase }) => t(phrase === null ? "last_round" : "last_phrase");

/** A class has no names. */
export const membersOf = ({ crowd, players }) =>
  crowd ? t("crowd", { count: crowd }) : players.map(({ name }) => name).join(", ");

export function place(position, board) {
  if (position === 0) return t("start");
  return position > board.length ? t("finish") : t("field", { position });
}

/** What is going on. A round begins with the host's words, and only then does the sand run. */
export function status({ state, sand, turn, question }) {
  if (state === "confirming" && !turn.outcome) return t("undecided");
  if (state === "confirming" && turn.guesser) return t("named_guesser", { player: turn.guesser });
  if (state !== "performing") return t(state);
  if (!sand?.ends) return t(question ? "sand_held" : "get_set");
  return t(turn.open ? "open_hint" : state);
}

export function outcomeMark(outcome) {
  return html("span.outcome", { "data-outcome": outcome }, symbol(outcome), t(outcome));
}

/** What a ruling did to each pawn, such as +4 and −1. */
export function moves(steps) {
  const moved = steps.filter(({ start, end }) => start !== end);
  const distance = ({ start, end }) => (end > start ? `+${end - start}` : `−${start - end}`);
  return moved.map((step) => html("span.move", {}, pawn(step.team), distance(step)));
}
