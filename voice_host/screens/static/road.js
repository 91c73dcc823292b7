// The shape of the board: a road that winds up from the bottom left, for any number of fields in any box.

const END = 1.3; // the start and the finish are this many fields long

function plan(rows, width, height, fields) {
  const gap = height / (rows + 0.22); // the rest is headroom for the pawns of the top row
  const breadth = Math.min(gap * 0.68, width / 7);
  const [left, right] = [breadth * 0.62, width - breadth * 0.62];
  const bend = gap / 2;
  const length = rows * (right - left) - (rows - 1) * bend * (4 - Math.PI);
  const step = length / (fields + END);
  const possible = rows === 1 || right - left > 2 * bend;
  return { rows, gap, left, right, bend, step, breadth: Math.min(breadth, step * 1.15), possible };
}

function trace({ rows, gap, left, right, bend }, height) {
  const points = [];
  for (let row = 0; row < rows; row++) {
    const [y, way] = [height - gap * (row + 0.53), row % 2 ? -1 : 1];
    const from = (way > 0 ? left : right) + (row > 0 ? way * bend : 0);
    const to = (way > 0 ? right : left) - (row < rows - 1 ? way * bend : 0);
    for (let i = 0; i <= 60; i++) points.push([from + ((to - from) * i) / 60, y]);
    for (let i = 1; i < 30 && row < rows - 1; i++) {
      const angle = (Math.PI * i) / 30;
      points.push([to + way * bend * Math.sin(angle), y - bend * (1 - Math.cos(angle))]);
    }
  }
  // All rows sway together, so they never touch.
  const sway = Math.min(gap * 0.085, (right - left) * 0.012);
  return points.map(([x, y]) => [x, y + sway * Math.sin(((x - left) / (right - left)) * Math.PI * 4)]);
}

/** `spot(position)` is the middle of a field, from 0 for the start. `stretch` is an SVG path between two positions. */
export function road(fields, width, height) {
  const plans = Array.from({ length: 30 }, (_, index) => plan(index + 1, width, height, fields));
  const size = ({ breadth, step }) => Math.min(breadth, step);
  const best = plans.filter(({ possible }) => possible).reduce((a, b) => (size(b) > size(a) ? b : a));
  const points = trace(best, height);
  const distances = [0];
  for (let i = 1; i < points.length; i++) {
    distances.push(distances[i - 1] + Math.hypot(points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1]));
  }
  const step = distances.at(-1) / (fields + END);

  function at(position) {
    const distance = Math.max(0, Math.min(distances.at(-1), (position - 0.5 + END / 2) * step));
    const next = Math.max(
      1,
      distances.findIndex((reached) => reached >= distance),
    );
    const share = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
    return points[next].map((value, axis) => points[next - 1][axis] + (value - points[next - 1][axis]) * share);
  }

  function stretch(from, to) {
    const count = Math.ceil((to - from) * 14);
    const along = Array.from({ length: count + 1 }, (_, i) => at(from + ((to - from) * i) / count));
    return `M${along.map((point) => point.map((value) => value.toFixed(2))).join("L")}`;
  }

  const ends = [0.5 - END / 2, fields + 0.5 + END / 2];
  const spot = (position) => at(position === 0 ? ends[0] : position > fields ? ends[1] : position);
  return { spot, stretch, ends, breadth: best.breadth, size: size(best) };
}
