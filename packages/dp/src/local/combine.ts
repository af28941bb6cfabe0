import { sum } from "@lwpir/infotheory";
import type { Aggregator } from "./aggregator.ts";
import type { RawEstimate } from "./calibrate.ts";
import { checkSame } from "./parameters.ts";
import { project } from "./project.ts";

/**
 * The meta estimator: one estimate from rounds or sites that drew different people from the same population, with any
 * mechanisms and ε. Each item is averaged with weights inverse to its variances, and the standard errors include the
 * error of drawing those people. Sites that differ should be averaged by their sizes instead.
 */
export function combine(aggregators: readonly Aggregator[]): RawEstimate {
  if (aggregators.length === 0) throw new RangeError("there are no reports to estimate from");
  for (const { parameters } of aggregators) checkSame(parameters, aggregators[0].parameters, ["domain"]);
  const rounds = aggregators.map((aggregator) => aggregator.rawEstimate());
  const estimates = rounds.map(({ frequencies }) => frequencies);
  const reports = sum(aggregators.map((aggregator) => aggregator.reports));
  const total = (term: (round: number, item: number) => number): Float64Array =>
    estimates[0].map((_, item) => estimates.reduce((partial, _, round) => partial + term(round, item), 0));

  // Variances are taken at one pooled guess. Taken at each round's own estimate, they would favour the low ones.
  const pooled = project(total((round, item) => (estimates[round][item] * aggregators[round].reports) / reports));
  const guess = pooled.map((share) => (share * reports + 0.5) / (reports + 1));
  const weights = aggregators.map((aggregator) =>
    aggregator
      .standardErrors(guess)
      .map((error, item) => 1 / (error ** 2 + (guess[item] * (1 - guess[item])) / aggregator.reports)),
  );
  const precisions = total((round, item) => weights[round][item]);
  return {
    frequencies: total((round, item) => (weights[round][item] * estimates[round][item]) / precisions[item]),
    standardErrors: precisions.map((precision) => precision ** -0.5),
    reports,
    // One round speaks for the groups' shares only if it asked most of the people.
    groups: rounds.find((round) => 2 * round.reports > reports)?.groups,
  };
}
