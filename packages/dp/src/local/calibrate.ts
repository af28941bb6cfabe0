import { dot } from "@lwpir/infotheory";
import { checkWhole } from "../checks.ts";
import { posteriorShares } from "./empirical-bayes.ts";
import { project } from "./project.ts";

/** Items that a relaxation treats alike, and the share of people who hold one of them. */
export interface Group {
  readonly items: readonly number[];
  readonly share: number;
}

/** Unbiased estimates of each item's share, in domain order. */
export interface RawEstimate {
  readonly frequencies: Float64Array;
  readonly standardErrors: Float64Array;
  /** How many reports they come from. */
  readonly reports: number;
  /** A relaxation's tiers or blocks, whose shares sum to 1. */
  readonly groups?: readonly Group[];
}

/**
 * A distribution that is usually much nearer the truth than the raw estimate or its projection. It fits a prior to
 * the estimates themselves, moves each to its posterior mean, and projects. Like all post-processing it costs no
 * privacy, but it adds bias. Items with few others of a like share stay nearly as they are.
 */
export function calibrate({ frequencies, standardErrors, reports, groups }: RawEstimate): Float64Array {
  const k = frequencies.length;
  checkWhole("the number of standard errors", standardErrors.length, k, k);
  checkWhole("the number of reports", reports, 1);
  if (!Number.isFinite(dot(frequencies, standardErrors))) {
    throw new RangeError("frequencies and standard errors must be finite");
  }
  // An exact count has no error, but needs a likelihood of some width.
  const errors = standardErrors.map((error) => Math.max(error, 0.1 / reports));
  if (!groups) return project(posteriorShares(frequencies, errors));

  // Items were put in a group because they differ from the rest, so each group gets a prior of its own.
  const result = new Float64Array(k);
  for (const { items, share } of groups.filter((group) => group.share > 1e-12)) {
    const within = (values: Float64Array): Float64Array => Float64Array.from(items, (item) => values[item] / share);
    project(posteriorShares(within(frequencies), within(errors))).forEach(
      (part, i) => (result[items[i]] = part * share),
    );
  }
  return result;
}
