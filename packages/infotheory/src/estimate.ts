import { dot, max, sum } from "./arrays.ts";
import { crossTabulate, tally } from "./contingency.ts";
import { normalize, totalWeight } from "./distribution.ts";
import { checkSamples, encode, pair, type Coded, type Samples } from "./samples.ts";
import { sumOfEntropyTerms } from "./shannon.ts";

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

function spreadOf(masses: Float64Array): { terms: number; occupied: number } {
  return { terms: sumOfEntropyTerms(masses), occupied: masses.reduce((count, mass) => count + Math.sign(mass), 0) };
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
  const shares = normalize(weights);
  const present = shares.map(Math.sign);
  const { singletons } = crossTabulate(x, y, present);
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
  const { occupied, singletons } = cells;
  const { samples, unseen } = weights
    ? weightedCoverage(xz, yz, weights)
    : { samples: total, unseen: singletons / total };

  const known = z ? tally(z, mass) : Float64Array.of(total);
  const spreads = [spreadOf(cells.rowTotals), spreadOf(cells.columnTotals), cells, spreadOf(known)];
  // Each entropy lacks the term log₂ total, which cancels from every difference.
  const entropies = spreads.map(({ terms }) => terms / total);
  const corrected = entropies.map((bits, i) => bits + (spreads[i].occupied - 1) / (2 * samples * Math.LN2));
  const guess = sum(cells.columnMaxima) / total;
  const blindGuess = (z ? sum(crossTabulate(xz, z, mass).columnMaxima) : max(cells.rowTotals)) / total;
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
