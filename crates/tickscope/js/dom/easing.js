// https://drafts.csswg.org/css-easing/
// UNSUPPORTED: `steps()` and `linear()`, which count as `linear`.

/** @type {Map<string, number[]>} */
const CURVES = new Map([
  ['ease', [0.25, 0.1, 0.25, 1]],
  ['ease-in', [0.42, 0, 1, 1]],
  ['ease-out', [0, 0, 0.58, 1]],
  ['ease-in-out', [0.42, 0, 0.58, 1]],
]);

/** @type {(a: number, b: number, t: number) => number} One coordinate of a curve from 0 to 1 with these control points. */
const bezier = (a, b, t) => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;

/** @type {(easing: string, elapsed: number) => number} How far a value has come when this share of the time has passed. */
function progressOf(easing, elapsed) {
  const points = CURVES.get(easing) ?? /^cubic-bezier\((.*)\)$/.exec(easing)?.[1].split(/[;,]/).map(Number);
  if (!points || elapsed <= 0 || elapsed >= 1) return Math.min(1, Math.max(0, elapsed));
  const [x1, y1, x2, y2] = points;
  let t = 0.5;
  for (let step = 0.25; step > 1e-5; step /= 2) t += bezier(x1, x2, t) < elapsed ? step : -step;
  return bezier(y1, y2, t);
}

module.exports = { progressOf };
