import { range, sum, type Distribution, type Random } from "@lwpir/infotheory";
import { checkWhole, show } from "../checks.ts";
import {
  calibrate,
  combine,
  createAggregator,
  createClient,
  heavyHitters,
  nextRound,
  plainMechanisms,
  project,
  relaxedMechanisms,
  roundSizes,
  type Aggregator,
  type RawEstimate,
  type Settings,
} from "../local/index.ts";
import { population } from "./distributions.ts";

/** What can be simulated: the default, each mechanism, and two that exist only here. */
export const methods = ["default", ...plainMechanisms, ...relaxedMechanisms, "bootstrap", "oracle"] as const;

/** The name of a simulated method. */
export type Method = (typeof methods)[number];

/** A simulated survey. */
export interface Survey {
  /** The distribution from which people are drawn. */
  readonly truth: Distribution;
  readonly people: number;
  readonly epsilon: number;
  /** The number of rounds of `bootstrap`: 5 by default. */
  readonly rounds?: number;
  /** How many independent runs to average over: 1 by default, and a million at most. */
  readonly runs?: number;
}

/** Squared distances from the true distribution, before and after each kind of post-processing. */
export interface Errors {
  readonly raw: number;
  readonly projected: number;
  readonly calibrated: number;
}

/**
 * The settings of a method that has one round. `split` and `oracle` are told the true heavy hitters, and the oracle
 * sends those in the clear. The other relaxations take every tenth item as sensitive, or ten runs of items as blocks.
 */
function settingsOf(method: Exclude<Method, "bootstrap">, { truth, epsilon }: Survey): Settings {
  const domain = truth.length;
  const everyTenth = (): number[] => range(Math.ceil(domain / 10)).map((i) => domain - 1 - 10 * i);
  switch (method) {
    case "default":
      return { domain, epsilon };
    case "split":
      return { domain, epsilon, mechanism: method, heavy: heavyHitters(truth) };
    case "oracle":
      return { domain, epsilon, mechanism: "block", blocks: heavyHitters(truth).map((item) => [item]) };
    case "block": {
      const size = Math.max(2, Math.ceil(domain / 10));
      const blocks = range(Math.floor(domain / size)).map((j) => range(size).map((i) => j * size + i));
      return { domain, epsilon, mechanism: method, blocks };
    }
    case "high-low":
      return { domain, epsilon, mechanism: method, sensitive: everyTenth() };
    case "tiered-krr":
      return { domain, epsilon: 4 * epsilon, mechanism: method, tiers: [{ epsilon, items: everyTenth() }] };
    default:
      return { domain, epsilon, mechanism: method };
  }
}

/** Asks fresh people through a real client, a batch at a time. */
function collect(settings: Settings, truth: Distribution, people: number, random: Random): Aggregator {
  const draw = population(truth, random);
  const client = createClient(settings, random);
  const aggregator = createAggregator(settings);
  while (aggregator.reports < people) {
    for (const reports of client.batches(draw(Math.min(2 ** 16, people - aggregator.reports)))) aggregator.add(reports);
  }
  return aggregator;
}

function errorsOf(estimate: RawEstimate, truth: Distribution): Errors {
  const squaredError = (shares: Float64Array): number => sum(shares.map((share, item) => (share - truth[item]) ** 2));
  return {
    raw: squaredError(estimate.frequencies),
    projected: squaredError(project(estimate.frequencies)),
    calibrated: squaredError(calibrate(estimate)),
  };
}

/** The state of the bootstrap after one round. */
export interface Round {
  /** People asked in this round and all before it. */
  readonly people: number;
  /** The size of the first tier: 0 in the first round, which is plain ε-LDP. */
  readonly heavy: number;
  /** Errors of this round's estimate by itself. */
  readonly alone: Errors;
  /** Errors of the meta estimate from all rounds so far. */
  readonly combined: Errors;
}

function runRounds({ truth, people, epsilon, rounds = 5 }: Survey, random: Random): Round[] {
  const asked: Aggregator[] = [];
  return roundSizes(people, rounds).map((size, round) => {
    const aggregator = collect(round === 0 ? { domain: truth.length, epsilon } : nextRound(asked), truth, size, random);
    asked.push(aggregator);
    const estimate = combine(asked);
    return {
      people: estimate.reports,
      heavy: aggregator.parameters.heavy?.length ?? 0,
      alone: errorsOf(aggregator.rawEstimate(), truth),
      combined: errorsOf(estimate, truth),
    };
  });
}

const MAX_RUNS = 1_000_000;

function repeat<T>({ people, runs = 1 }: Survey, run: () => T): T[] {
  checkWhole("the number of people", people, 1);
  checkWhole("the number of runs", runs, 1, MAX_RUNS);
  return range(runs).map(run);
}

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

function meanErrors(runs: readonly Errors[]): Errors {
  const meanOf = (kind: keyof Errors): number => mean(runs.map((run) => run[kind]));
  return { raw: meanOf("raw"), projected: meanOf("projected"), calibrated: meanOf("calibrated") };
}

/** The iterative bootstrap: a small round of the default mechanism, then ever larger split rounds of fresh people. */
export function simulateRounds(survey: Survey, random: Random): Round[] {
  const runs = repeat(survey, () => runRounds(survey, random));
  return runs[0].map(({ people }, r) => ({
    people,
    heavy: mean(runs.map((run) => run[r].heavy)),
    alone: meanErrors(runs.map((run) => run[r].alone)),
    combined: meanErrors(runs.map((run) => run[r].combined)),
  }));
}

/** The errors of a survey that is run through the real clients and aggregators. */
export function simulate(method: Method, survey: Survey, random: Random): Errors {
  if (!methods.includes(method)) {
    throw new RangeError(`the method is ${show(method)}, but must be one of ${methods.join(", ")}`);
  }
  if (method === "bootstrap") return (simulateRounds(survey, random).at(-1) as Round).combined;
  const { truth, people } = survey;
  const settings = settingsOf(method, survey);
  return meanErrors(repeat(survey, () => errorsOf(collect(settings, truth, people, random).rawEstimate(), truth)));
}
