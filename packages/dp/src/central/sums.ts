import { show } from "../checks.ts";
import { discreteLaplace, laplaceMargin } from "./laplace.ts";
import {
  accumulator,
  authorize,
  countNoise,
  releaseAll,
  type Accumulator,
  type Interval,
  type Release,
  type ReleaseOptions,
} from "./release.ts";

/** A row's number. NaN, null and undefined are left out, as if the row were absent. */
export type Measurement = number | null | undefined;

/** Options of a sum or a mean. */
export interface BoundedOptions extends ReleaseOptions {
  /** What a value could possibly be, declared without looking at the data. Values outside are moved to the nearer end. */
  readonly bounds: Interval;
}

/** Throws unless `bounds` is an interval whose sums can neither overflow nor vanish. */
export function checkBounds(bounds: Interval): void {
  const [low, high] = Array.isArray(bounds) && bounds.length === 2 ? bounds : [NaN, NaN];
  if (![low, high].every((end) => Number.isFinite(end) && Math.abs(end) <= 1e100) || !(high - low >= 1e-100)) {
    throw new RangeError(`the bounds are ${show(bounds)}, but must be two numbers within ±1e100, the lower first`);
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/**
 * How many grid steps one row may span: about 2³⁰ for each unit of the noise's scale, so that rounding is lost in the
 * noise, yet every sum is of integers. A sum of doubles would round in ways that depend on the other rows.
 */
function gridSteps(epsilon: number): number {
  return 2 ** clamp(30 + Math.floor(Math.log2(epsilon)), 1, 40);
}

/** An exact total of integers of up to 41 bits, however many. */
function integerTotal(): { add(units: number): void; plus(noise: number): number } {
  let large = 0n;
  let small = 0;
  return {
    add(units) {
      small += units;
      if (Math.abs(small) > 2 ** 52) [large, small] = [large + BigInt(small), 0];
    },
    plus: (noise) => Number(large + BigInt(small) + BigInt(noise)),
  };
}

/** Hands `take` each usable value, clamped, and adds the count of the others to what `release` returns. */
function boundedAccumulator(
  [low, high]: Interval,
  settings: ReturnType<typeof authorize>,
  take: (value: number) => void,
  release: () => Omit<Release, "leftOut">,
): Accumulator<Measurement, Release> {
  let leftOut = 0;
  return accumulator(
    (row) => (typeof row === "number" && !Number.isNaN(row) ? take(clamp(row, low, high)) : leftOut++),
    () => ({ ...release(), leftOut: countNoise(settings)(leftOut) }),
  );
}

/** `privateSum`, a batch at a time. */
export function sumAccumulator(options: BoundedOptions): Accumulator<Measurement, Release> {
  checkBounds(options.bounds);
  const settings = authorize(options);
  const { epsilon, confidence, random } = settings;
  const largest = Math.max(...options.bounds.map(Math.abs));
  // A power of two, so that whole numbers lie on the grid.
  const step = 2 ** Math.ceil(Math.log2(largest)) / gridSteps(epsilon);
  // The last factor undoes any upward rounding of the division.
  const rate = (epsilon / Math.ceil(largest / step)) * (1 - Number.EPSILON);
  const total = integerTotal();
  return boundedAccumulator(
    options.bounds,
    settings,
    (value) => total.add(Math.round(value / step)),
    () => {
      const value = total.plus(discreteLaplace(rate, random)()) * step;
      const margin = laplaceMargin(rate, confidence) * step;
      return { value, interval: [value - margin, value + margin] };
    },
  );
}

/** The sum of the clamped values, plus noise of scale max(|low|, |high|)/ε. It is ε-differentially private. */
export function privateSum(rows: Iterable<Measurement>, options: BoundedOptions): Release {
  return releaseAll(rows, sumAccumulator(options));
}

/** `privateMean`, a batch at a time. */
export function meanAccumulator(options: BoundedOptions): Accumulator<Measurement, Release> {
  checkBounds(options.bounds);
  const settings = authorize(options);
  const { epsilon, confidence, random } = settings;
  const [low, high] = options.bounds;
  const steps = gridSteps(epsilon);
  const [aboveLow, belowHigh] = [integerTotal(), integerTotal()];

  /** The mean at which the distances to the two bounds have these totals, or `unknown` if both are lost in noise. */
  function meanOf(above: number, below: number, unknown: number): number {
    const share = Math.max(0, above) / (Math.max(0, above) + Math.max(0, below));
    return Number.isNaN(share) ? unknown : clamp(low + (high - low) * share, low, high);
  }

  return boundedAccumulator(
    options.bounds,
    settings,
    (value) => {
      const units = Math.round(((value - low) / (high - low)) * steps);
      aboveLow.add(units);
      belowHigh.add(steps - units);
    },
    () => {
      const noise = discreteLaplace(epsilon / steps, random);
      const [above, below] = [aboveLow.plus(noise()), belowHigh.plus(noise())];
      // The two noises are independent, and the interval holds whenever both are within the margin.
      const margin = laplaceMargin(epsilon / steps, Math.sqrt(confidence));
      return {
        value: meanOf(above, below, (low + high) / 2),
        interval: [meanOf(above - margin, below + margin, low), meanOf(above + margin, below - margin, high)],
      };
    },
  );
}

/**
 * The mean of the clamped values, ε-differentially private, with the number of rows kept private too.
 *
 * It adds noise to the total distance above the lower bound and to the total distance below the upper. A row adds
 * exactly high − low to the two together, so each gets the whole ε. That halves the squared error of a noisy centred
 * sum over a noisy count.
 */
export function privateMean(rows: Iterable<Measurement>, options: BoundedOptions): Release {
  return releaseAll(rows, meanAccumulator(options));
}
