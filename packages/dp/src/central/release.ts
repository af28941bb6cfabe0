import { secureRandom, type Random } from "@lwpir/infotheory";
import { checkChance, checkEpsilon } from "../checks.ts";
import type { Budget } from "./budget.ts";
import { discreteLaplace, laplaceMargin } from "./laplace.ts";

/** From the least value to the greatest, both included. */
export type Interval = readonly [low: number, high: number];

/** What every release is told. None of it may be chosen by looking at the data. */
export interface ReleaseOptions {
  /** Adding or removing one row changes the chance of any result by a factor of at most e^ε. */
  readonly epsilon: number;
  /** The chance that an interval holds the true value: 0.95 by default. */
  readonly confidence?: number;
  /** An account to charge first. If it cannot bear ε, nothing is released. */
  readonly budget?: Budget;
  /** Secure by default. Anyone who knows a seed can take the noise off again. */
  readonly random?: Random;
}

/** A noisy number, and an interval that holds the true one with the stated confidence. */
export interface Noisy {
  readonly value: number;
  readonly interval: Interval;
}

/** A released statistic. */
export interface Release extends Noisy {
  /**
   * A noisy count of the rows that could not be used. No row counts both here and in the statistic, so by parallel
   * composition it costs no more ε.
   */
  readonly leftOut: Noisy;
}

/**
 * A release that takes its rows a batch at a time. Nothing in the rows can make it throw, since an error would reveal
 * them. The budget is charged when it is made, and `finish` draws the noise once, however often it is called.
 */
export interface Accumulator<Row, Result> {
  add(rows: Iterable<Row>): void;
  finish(): Result;
}

/** Checks the options, charges the budget, and fills in the defaults. Call it after every other check. */
export function authorize({
  epsilon,
  confidence = 0.95,
  budget,
  random = secureRandom(),
}: ReleaseOptions): Required<Omit<ReleaseOptions, "budget">> {
  checkEpsilon(epsilon);
  checkChance("confidence", confidence);
  budget?.spend(epsilon);
  return { epsilon, confidence, random };
}

/** Adds noise to counts, of which one row changes one by 1. */
export function countNoise({ epsilon, confidence, random }: ReturnType<typeof authorize>): (count: number) => Noisy {
  const noise = discreteLaplace(epsilon, random);
  const margin = laplaceMargin(epsilon, confidence);
  return (count) => {
    const value = count + noise();
    return { value, interval: [value - margin, value + margin] };
  };
}

/** The accumulator that shows each row to `take`, and ends with the first result of `release`. */
export function accumulator<Row, Result>(take: (row: Row) => void, release: () => Result): Accumulator<Row, Result> {
  let result: Result | undefined;
  return {
    add(rows) {
      if (result) throw new Error("the release is finished, and takes no more rows");
      for (const row of rows) take(row);
    },
    finish: () => (result ??= release()),
  };
}

/** Runs an accumulator on rows that are all at hand. */
export function releaseAll<Row, Result>(rows: Iterable<Row>, release: Accumulator<Row, Result>): Result {
  release.add(rows);
  return release.finish();
}
