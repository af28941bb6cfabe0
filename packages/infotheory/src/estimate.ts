import { dot, max, sum } from "./arrays.ts";
import { normalizeInPlace, totalWeight } from "./distribution.ts";
import { checkSamples, encode, pair, type Coded, type Samples } from "./samples.ts";
import { entropy } from "./shannon.ts";

/** H(X), H(Y) and I(X; Y), in bits. */
export interface Information {
  readonly entropyX: number;
  readonly entropyY: number;
  readonly mutualInformation: number;
}

/** Measures of the samples' own distribution, and how far they can be trusted as measures of a population. */
export interface Estimate extends Information {
  /** Share of the samples in which the best guess of X from Y is right. */
  readonly guess: number;
  /** The same without Y. */
  readonly blindGuess: number;
  /** The measures less their first-order bias (Miller 1955). */
  readonly corrected: Information;
  /** Number of observations; with `weights`, Kish's effective number. */
  readonly samples: number;
  /** Number of combinations of values that occur. */
  readonly cells: number;
  /** Good and Turing's estimate of the chance that one more sample is of a combination not yet seen. */
  readonly unseen: number;
  /** Too sparse to trust, even corrected: under 5 samples a cell, or `unseen` above 1%. */
  readonly sparse: boolean;
}

/** What else is known about each row. Give `counts` or `weights`, not both. */
export interface EstimateOptions {
  /** A third column. Every measure is then conditional on it, and both guesses may use it. */
  readonly given?: Samples;
  /** How many observations each row stands for, as in a frequency table. */
  readonly counts?: ArrayLike<number>;
  /** Survey weights: each row is one observation, and only the weights' ratios matter. */
  readonly weights?: ArrayLike<number>;
}

/** A two-way table as a list of cells. Cells without mass may be left out. */
interface Cells {
  readonly x: Coded;
  readonly y: Coded;
  readonly masses: Float64Array;
}

function tally({ codes, size }: Coded, weights?: ArrayLike<number>): Float64Array {
  const masses = new Float64Array(size);
  for (let row = 0; row < codes.length; row++) masses[codes[row]] += weights ? weights[row] : 1;
  return masses;
}

function denseTally(
  { codes: xs, size }: Coded,
  { codes: ys, size: width }: Coded,
  weights?: ArrayLike<number>,
): Float64Array {
  const masses = new Float64Array(size * width);
  if (weights) for (let row = 0; row < xs.length; row++) masses[xs[row] * width + ys[row]] += weights[row];
  else for (let row = 0; row < xs.length; row++) masses[xs[row] * width + ys[row]]++;
  return masses;
}

function crossTabulate(x: Coded, y: Coded, weights?: ArrayLike<number>): Cells {
  const rows = x.codes.length;
  const pairs = x.size * y.size > 2 * rows ? pair(x, y) : undefined;
  const masses = pairs ? tally(pairs, weights) : denseTally(x, y, weights);
  const [xs, ys] = [new Int32Array(masses.length), new Int32Array(masses.length)];
  if (pairs) {
    for (let row = 0; row < rows; row++) xs[pairs.codes[row]] = x.codes[row];
    for (let row = 0; row < rows; row++) ys[pairs.codes[row]] = y.codes[row];
  } else {
    for (let i = 0, cell = 0; i < x.size; i++) {
      for (let j = 0; j < y.size; j++, cell++) {
        xs[cell] = i;
        ys[cell] = j;
      }
    }
  }
  return { x: { codes: xs, size: x.size }, y: { codes: ys, size: y.size }, masses };
}

/** Total mass of the likeliest cell for each value of `known`. */
function guessed(masses: Float64Array, { codes, size }: Coded): number {
  const best = new Float64Array(size);
  for (let cell = 0; cell < masses.length; cell++)
    if (masses[cell] > best[codes[cell]]) best[codes[cell]] = masses[cell];
  return sum(best);
}

function occupancy(masses: Float64Array): { occupied: number; singletons: number } {
  let [occupied, singletons] = [0, 0];
  for (let cell = 0; cell < masses.length; cell++) {
    occupied += +(masses[cell] > 0);
    singletons += +(masses[cell] === 1);
  }
  return { occupied, singletons };
}

/** The measures that follow from H(X,Z), H(Y,Z), H(X,Y,Z) and H(Z). */
function information([xz, yz, xyz, z]: readonly number[]): Information {
  return {
    entropyX: Math.max(0, xz - z),
    entropyY: Math.max(0, yz - z),
    mutualInformation: Math.max(0, xz + yz - xyz - z),
  };
}

/** Kish's effective sample size, and the share of the weighted rows that are alone in their cell. */
function weightedCoverage(x: Coded, y: Coded, weights: ArrayLike<number>): { samples: number; unseen: number } {
  const shares = normalizeInPlace(new Float64Array(weights));
  const present = shares.map(Math.sign);
  const { singletons } = occupancy(crossTabulate(x, y, present).masses);
  return { samples: 1 / dot(shares, shares), unseen: singletons / sum(present) };
}

/** Entropies, mutual information and guessing probability from paired samples, in time linear in their number. */
export function estimateInformation(
  x: Samples,
  y: Samples,
  { given, counts, weights }: EstimateOptions = {},
): Estimate {
  if (counts && weights) throw new RangeError("give counts or weights, not both");
  const mass = counts ?? weights;
  const rows = checkSamples(given ? [x, y, given] : [x, y], mass);
  const fraction = counts && Array.from(counts).find((count) => !Number.isInteger(count));
  if (fraction !== undefined) throw new RangeError(`a count is ${fraction}, but must be a whole number`);

  const total = mass ? totalWeight(mass) : rows;
  const z = given && encode(given);
  const [xz, yz] = [x, y].map((column) => (z ? pair(z, encode(column)) : encode(column)));
  const cells = crossTabulate(xz, yz, mass);
  const tables = [tally(cells.x, cells.masses), tally(cells.y, cells.masses), cells.masses];
  tables.push(z ? tally(z, mass) : Float64Array.of(total));

  const blind = z && crossTabulate(xz, z, mass);
  const guess = guessed(cells.masses, cells.y) / total;
  const blindGuess = (blind ? guessed(blind.masses, blind.y) : max(tables[0])) / total;

  const occupancies = tables.map(occupancy);
  const { occupied, singletons } = occupancies[2];
  const { samples, unseen } = weights
    ? weightedCoverage(xz, yz, weights)
    : { samples: total, unseen: singletons / total };
  const entropies = tables.map((table) => entropy(normalizeInPlace(table)));
  const corrected = entropies.map((bits, i) => bits + (occupancies[i].occupied - 1) / (2 * samples * Math.LN2));
  return {
    ...information(entropies),
    guess,
    blindGuess,
    corrected: information(corrected),
    samples,
    cells: occupied,
    unseen,
    sparse: samples < 5 * occupied || unseen > 0.01,
  };
}
