export { differencingAttack, measuredSensitivity, neighbours, type Differencing, type Query } from "./audit.ts";
export { advancedComposition, createBudget, restoreBudget, type Budget, type Privacy } from "./budget.ts";
export * from "./count.ts";
export * from "./histogram.ts";
export { discreteLaplace, laplaceMargin } from "./laplace.ts";
export * from "./randomized-response.ts";
export type { Accumulator, Interval, Noisy, Release, ReleaseOptions } from "./release.ts";
export {
  meanAccumulator,
  privateMean,
  privateSum,
  sumAccumulator,
  type BoundedOptions,
  type Measurement,
} from "./sums.ts";
