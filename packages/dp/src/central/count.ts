import {
  accumulator,
  authorize,
  countNoise,
  releaseAll,
  type Accumulator,
  type Release,
  type ReleaseOptions,
} from "./release.ts";

/** A row's answer to a yes-or-no question. Anything else is left out. */
export type Answer = boolean | number | null | undefined;

/** `privateCount`, a batch at a time. */
export function countAccumulator(options: ReleaseOptions): Accumulator<Answer, Release> {
  const noisy = countNoise(authorize(options));
  let count = 0;
  let leftOut = 0;
  return accumulator(
    (row) => {
      if (row === true || row === 1) count++;
      else if (row !== false && row !== 0) leftOut++;
    },
    () => ({ ...noisy(count), leftOut: noisy(leftOut) }),
  );
}

/** The number of rows that are true or 1, made ε-differentially private. It is unbiased, so it can be negative. */
export function privateCount(rows: Iterable<Answer>, options: ReleaseOptions): Release {
  return releaseAll(rows, countAccumulator(options));
}
