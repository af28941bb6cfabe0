import { argmax, max, type Distribution } from "@lwpir/infotheory";

/**
 * The `files` most wanted files together have probability `mass`. A query that hides the wanted file among k can give
 * them at most min(files, k)/k of its share, and shares of sizes fit a prior exactly when they cover every such demand.
 */
export interface Demand {
  readonly files: number;
  readonly mass: number;
}

const MAX_KNOTS = 24;

/**
 * A few demands that stand for all of a prior's: the `necessary` ones are among them, and the `sufficient` ones imply
 * them all. The two agree for up to 24 files, or 24 different probabilities. A uniform prior has none.
 */
export function demandsOf(prior: Distribution): { necessary: Demand[]; sufficient: Demand[] } {
  if (max(prior) * prior.length <= 1 + 1e-12) return { necessary: [], sufficient: [] };
  const falling = Float64Array.from(prior).sort().reverse();
  const head = new Float64Array(prior.length + 1);
  falling.forEach((p, m) => (head[m + 1] = head[m] + p));

  // `head` is concave. It is cut wherever it stands farthest above its chords.
  function stretch(from: number, to: number): { from: number; to: number; peak: number; sag: number } {
    const slope = (head[to] - head[from]) / (to - from);
    const sags = head.subarray(from, to).map((mass, i) => mass - head[from] - slope * i);
    const straight = falling[from] - falling[to - 1] <= 1e-12 * falling[from];
    const peak = argmax(sags);
    return { from, to, peak: from + peak, sag: straight ? 0 : sags[peak] };
  }
  const stretches = [stretch(0, prior.length)];
  while (stretches.length < MAX_KNOTS) {
    const i = argmax(stretches.map(({ sag }) => sag));
    const { from, to, peak, sag } = stretches[i];
    if (sag <= 0) break;
    stretches.splice(i, 1, stretch(from, peak), stretch(peak, to));
  }

  const necessary = stretches.slice(1).map(({ from }) => ({ files: from, mass: Math.min(1, head[from]) }));
  // Between two cuts it stays under the tangents at both, so it is enough to cover the point where those cross.
  const crossings = stretches
    .filter(({ sag }) => sag > 0)
    .flatMap(({ from, to }) => {
      const [first, last] = [falling[from], falling[to - 1]];
      const crossing = (head[to] - head[from] - last * to + first * from) / (first - last);
      return [...new Set([Math.floor(crossing), Math.ceil(crossing)])]
        .filter((files) => files > from && files < to)
        .map((files) => ({
          files,
          mass: Math.min(1, head[from] + first * (files - from), head[to] - last * (to - files)),
        }));
    });
  return { necessary, sufficient: [...necessary, ...crossings] };
}
