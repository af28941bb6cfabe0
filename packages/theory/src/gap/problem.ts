import { dot, leastDistortions, max, normalize, range, sum } from "@lwpir/infotheory";

/** Hide a private Y by releasing a random X̂ in place of a public X. */
export interface GapProblem {
  /** `joint[x][y]`: probabilities or counts. */
  readonly joint: readonly ArrayLike<number>[];
  /** `distortion[x][x̂]`: the cost of releasing x̂ for x, and Infinity to forbid it. By default, 1 for any change. */
  readonly distortion?: readonly ArrayLike<number>[];
  /** The privatizer sees X alone. By default it sees Y too. */
  readonly independent?: boolean;
  /** Minimise balanced accuracy, the mean over y of the chance to guess y when it is true, instead of accuracy. */
  readonly balanced?: boolean;
}

/** `privatizer[x][y]` maps each x̂ that can be released to P(x̂ | x, y). */
export type Privatizer = readonly (readonly ReadonlyMap<number, number>[])[];

/** How well an adversary guesses the private value, as chances from 0 to 1. */
export interface Attack {
  readonly accuracy: number;
  /** The mean over the private values of the chance to guess each when it is true. */
  readonly balancedAccuracy: number;
}

/** The best adversary for each kind of accuracy, and the expected distortion. */
export interface GapFigures extends Attack {
  readonly distortion: number;
}

/** A checked problem. */
export interface Instance {
  /** Probabilities, by x and then y. */
  readonly joint: readonly Readonly<Float64Array>[];
  readonly prior: readonly number[];
  /** What the adversary gains by a right guess of each y. */
  readonly gains: readonly number[];
  /** The gain of the best guess that ignores the release. */
  readonly blind: number;
  readonly outputs: number;
  readonly cost: (x: number, output: number) => number;
}

/** Throws unless `budget` is a distortion that could be asked for. */
export function checkDistortion(budget: number, least = 0): void {
  // The least distortion is a rounded sum, which the same number typed by hand may miss.
  if (!(budget >= least * (1 - 1e-12) && budget < Infinity)) {
    throw new RangeError(`the distortion budget is ${budget}, but must be finite and at least ${least}`);
  }
}

function balancedGains(prior: readonly number[]): number[] {
  const present = prior.filter((p) => p > 0).length;
  return prior.map((p) => (p > 0 ? 1 / (present * p) : 1));
}

/** Checks a problem and normalises its joint distribution. */
export function instanceOf({ joint: weights, distortion, balanced }: GapProblem): Instance {
  if (!(weights[0]?.length > 0) || weights.some((row) => row.length !== weights[0].length)) {
    throw new RangeError("the joint distribution must have at least one entry, and rows of one length");
  }
  const stranded = distortion ? leastDistortions(weights.length, distortion).indexOf(Infinity) : -1;
  if (stranded >= 0) throw new RangeError(`distortion row ${stranded} forbids every release`);
  const secrets = weights[0].length;
  const cells = new Float64Array(weights.length * secrets);
  weights.forEach((row, x) => cells.set(row, x * secrets));
  const probabilities = normalize(cells);
  const joint = weights.map((_, x) => probabilities.subarray(x * secrets, (x + 1) * secrets));
  const prior = range(secrets).map((y) => sum(joint.map((row) => row[y])));
  const gains = balanced ? balancedGains(prior) : prior.map(() => 1);
  return {
    joint,
    prior,
    gains,
    blind: max(prior.map((p, y) => p * gains[y])),
    outputs: distortion ? distortion[0].length : joint.length,
    cost: distortion ? (x, output) => distortion[x][output] : (x, output) => (x === output ? 0 : 1),
  };
}

/** The exact MAP adversary who sees the row of `joint[seen][y]`, a table of probabilities or counts. */
export function mapAttack(joint: readonly ArrayLike<number>[]): Attack {
  const totals = range(joint[0].length).map(() => 0);
  for (const row of joint) for (let y = 0; y < totals.length; y++) totals[y] += row[y];
  const gains = balancedGains(totals);
  let [right, balancedAccuracy] = [0, 0];
  for (const row of joint) {
    let best = 0;
    for (let y = 0; y < totals.length; y++) best = Math.max(best, gains[y] * row[y]);
    right += max(row);
    balancedAccuracy += best;
  }
  return { accuracy: right / sum(totals), balancedAccuracy };
}

/** Exact figures of a privatizer, against adversaries who know it and the joint distribution. */
export function figuresOf({ joint, prior, outputs, cost }: Instance, privatizer: Privatizer): GapFigures {
  const released = range(outputs).map(() => prior.map(() => 0));
  let distortion = 0;
  joint.forEach((row, x) =>
    row.forEach((mass, y) => {
      if (mass === 0) return;
      privatizer[x][y].forEach((chance, output) => {
        released[output][y] += mass * chance;
        if (chance > 0) distortion += mass * chance * cost(x, output);
      });
    }),
  );
  return { ...mapAttack(released), distortion };
}

/** The output that costs least for x. */
export function cheapestOutput({ outputs, cost }: Instance, x: number): number {
  let best = Math.min(x, outputs - 1);
  for (let output = 0; output < outputs && cost(x, best) > 0; output++) {
    if (cost(x, output) < cost(x, best)) best = output;
  }
  return best;
}

/** The expected distortion of always releasing the cheapest output. */
export function leastDistortion(instance: Instance): number {
  const { joint, cost } = instance;
  return dot(
    joint.map(sum),
    joint.map((_, x) => cost(x, cheapestOutput(instance, x))),
  );
}
