import { range } from "@lwpir/infotheory";
import { isNumeric, type Feature } from "@lwpir/infotheory/mechanism";
import { nearestValue, type Codes } from "@lwpir/models/gap";

const ROUNDS = 150;
/** Rounds without a better validation loss after which boosting stops. */
const PATIENCE = 10;
const DEPTH = 5;
const LEARNING_RATE = 0.2;
const RIDGE = 2;

/** What one tree is fitted to. The first `fitted` rows count; the others only follow the splits. */
interface Stage {
  readonly features: readonly Feature[];
  /** By feature and then row, the index of the row's value. */
  readonly bins: readonly Uint16Array[];
  readonly fitted: number;
  readonly gradients: Float64Array;
  readonly curvatures: Float64Array;
  /** The tree's prediction is added to these. */
  readonly scores: Float64Array;
}

/** The cut of one feature's values that lowers the second-order estimate of the loss most. */
function bestCut(
  stage: Stage,
  f: number,
  rows: Int32Array,
  gradient: number,
  curvature: number,
): { gain: number; left: number[] } {
  const { features, bins, fitted, gradients, curvatures } = stage;
  const [column, size] = [bins[f], features[f].values.length];
  const [g, h] = [new Float64Array(size), new Float64Array(size)];
  for (let i = 0; i < rows.length && rows[i] < fitted; i++) {
    g[column[rows[i]]] += gradients[rows[i]];
    h[column[rows[i]]] += curvatures[rows[i]];
  }
  // Labels have no order of their own, and the best cut follows that of their mean gradients (Fisher 1958).
  const order = range(size);
  if (!isNumeric(features[f])) order.sort((a, b) => g[a] / (h[a] + RIDGE) - g[b] / (h[b] + RIDGE));
  let [best, taken, leftG, leftH] = [0, 0, 0, 0];
  for (let i = 0; i < size - 1; i++) {
    leftG += g[order[i]];
    leftH += h[order[i]];
    const fit = leftG ** 2 / (leftH + RIDGE) + (gradient - leftG) ** 2 / (curvature - leftH + RIDGE);
    const gain = fit - gradient ** 2 / (curvature + RIDGE);
    if (gain > best) [best, taken] = [gain, i + 1];
  }
  return { gain: best, left: order.slice(0, taken) };
}

/** Grows a tree over `rows`, which ascend. Nothing is stored, since the rows to predict travel down it too. */
function growTree(stage: Stage, rows: Int32Array, depth: number): void {
  let [gradient, curvature] = [0, 0];
  for (let i = 0; i < rows.length && rows[i] < stage.fitted; i++) {
    gradient += stage.gradients[rows[i]];
    curvature += stage.curvatures[rows[i]];
  }
  let best = { gain: 1e-6, left: [] as number[], f: -1 };
  for (let f = 0; depth > 0 && f < stage.features.length; f++) {
    const cut = bestCut(stage, f, rows, gradient, curvature);
    if (cut.gain > best.gain) best = { ...cut, f };
  }
  if (best.f < 0) {
    for (const row of rows) stage.scores[row] -= (LEARNING_RATE * gradient) / (curvature + RIDGE);
    return;
  }
  const goesLeft = new Uint8Array(stage.features[best.f].values.length);
  for (const bin of best.left) goesLeft[bin] = 1;
  const column = stage.bins[best.f];
  const [left, right] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let [lefts, rights] = [0, 0];
  for (let i = 0; i < rows.length; i++) {
    if (goesLeft[column[rows[i]]]) left[lefts++] = rows[i];
    else right[rights++] = rows[i];
  }
  growTree(stage, left.subarray(0, lefts), depth - 1);
  growTree(stage, right.subarray(0, rights), depth - 1);
}

/** Softmax across `scores[class][row]`. */
function beliefsOf(scores: readonly Float64Array[]): Float64Array[] {
  const beliefs = scores.map((byRow) => byRow.map(Math.exp));
  for (let row = 0; row < scores[0].length; row++) {
    let total = 0;
    for (const byRow of beliefs) total += byRow[row];
    for (const byRow of beliefs) byRow[row] /= total;
  }
  return beliefs;
}

/**
 * Gradient-boosted trees (Friedman 2001), which find the sharp rules that networks miss. The first rows of `codes` have
 * `labels`, and a tenth of those tell when to stop. Returns a belief over the classes for each of the other rows.
 */
export function boostedTrees(
  features: readonly Feature[],
  codes: Codes,
  labels: readonly number[],
  classes: number,
): number[][] {
  const bins = features.map((feature, f) => Uint16Array.from(codes, (code) => nearestValue(feature, code[f])));
  const fitted = Math.ceil(0.9 * labels.length);
  const everyRow = Int32Array.from(codes.keys());
  const scores = range(classes).map(() => new Float64Array(codes.length));
  const [gradients, curvatures] = [new Float64Array(fitted), new Float64Array(fitted)];

  let beliefs = beliefsOf(scores);
  let best = { loss: Infinity, round: 0, beliefs };
  for (let round = 0; round < ROUNDS && round <= best.round + PATIENCE; round++) {
    // Two classes have one degree of freedom, so one tree serves both.
    for (const y of classes === 2 ? [1] : range(classes)) {
      for (let row = 0; row < fitted; row++) {
        gradients[row] = beliefs[y][row] - (labels[row] === y ? 1 : 0);
        curvatures[row] = beliefs[y][row] * (1 - beliefs[y][row]);
      }
      growTree({ features, bins, fitted, gradients, curvatures, scores: scores[y] }, everyRow, DEPTH);
    }
    beliefs = beliefsOf(scores);
    let loss = 0;
    for (let row = fitted; row < labels.length; row++) loss -= Math.log(beliefs[labels[row]][row]);
    if (loss < best.loss) best = { loss, round, beliefs };
  }
  return range(codes.length - labels.length).map((i) => best.beliefs.map((byRow) => byRow[labels.length + i]));
}
