import {
  distributionNames,
  population,
  simulate,
  simulateRounds,
  symptomReports,
  testDistribution,
  type DistributionName,
  type Errors,
  type Method,
} from "@lwpir/dp/simulate";
import { seededRandom, type Distribution, type Random } from "@lwpir/infotheory";
import type { Chart } from "@lwpir/io/plot";
import { writeTable, type Row } from "@lwpir/io/table";
import { writeFileAtomic } from "@lwpir/io/write";
import { savePlot } from "../files.ts";
import { print, table, type OutputOptions } from "../output.ts";
import { withProgress } from "../progress.ts";
import { labelsOf } from "./domain.ts";

interface SourceOptions extends OutputOptions {
  readonly distribution: DistributionName | "symptoms";
  readonly domain?: number;
  readonly seed: number;
}

function sourceOf(
  { distribution, domain }: SourceOptions,
  random: Random,
): { labels: readonly string[]; truth: Distribution } {
  if (distribution === "symptoms") {
    if (domain !== undefined && domain !== 1024)
      throw new RangeError(`--domain is ${domain}, but symptoms has 1024 items`);
    return symptomReports();
  }
  if (!distributionNames.includes(distribution)) {
    throw new RangeError(
      `--distribution is ${distribution}, but must be one of ${distributionNames.join(", ")}, symptoms`,
    );
  }
  const truth = testDistribution(distribution, domain ?? 1000, random);
  return { truth, labels: labelsOf(truth.length) };
}

interface Options extends SourceOptions {
  readonly by: "people" | "epsilon" | "round";
  readonly people?: readonly number[];
  readonly epsilon?: readonly number[];
  readonly mechanism: readonly Method[];
  readonly rounds: number;
  readonly runs: number;
  readonly plot?: string;
}

type Result = Errors & { mechanism: string; people: number; epsilon: number; round?: number };

/** One line for each mechanism, along the axis that --by names. */
async function sweep(options: Options, truth: Distribution, random: Random): Promise<Result[]> {
  const { by, rounds, runs } = options;
  const sizes = options.people ?? (by === "people" ? [1000, 10_000, 100_000] : [100_000]);
  const epsilons = options.epsilon ?? (by === "epsilon" ? [0.5, 1, 2, 4, 8] : [1]);
  if (by !== "people" && sizes.length > 1) throw new RangeError("a list of --people needs --by people");
  if (by !== "epsilon" && epsilons.length > 1) throw new RangeError("a list of --epsilon needs --by epsilon");
  const results: Result[] = [];
  let points: Pick<Result, "people" | "epsilon" | "round">[] = sizes.flatMap((people) =>
    epsilons.map((epsilon) => ({ people, epsilon })),
  );
  if (by === "round") {
    // The mechanisms that have one round are given as many people as the bootstrap has asked so far.
    const steps = simulateRounds({ truth, ...points[0], rounds, runs }, random);
    points = steps.map(({ people }, r) => ({ people, epsilon: epsilons[0], round: r + 1 }));
    results.push(...steps.map(({ combined }, r) => ({ mechanism: "bootstrap", ...points[r], ...combined })));
  }
  const jobs = options.mechanism
    .filter((mechanism) => by !== "round" || mechanism !== "bootstrap")
    .flatMap((mechanism) => points.map((point) => ({ mechanism, ...point })));
  await withProgress("simulating", (report) =>
    jobs.forEach((job, done) => {
      results.push({ ...job, ...simulate(job.mechanism, { truth, ...job, rounds, runs }, random) });
      report((done + 1) / jobs.length);
    }),
  );
  return results;
}

function errorChart({ by, distribution }: Options, k: number, results: readonly Result[]): Chart {
  const series = [...new Set(results.map(({ mechanism }) => mechanism))].flatMap((name) => {
    const points = (kind: keyof Errors): [number, number][] =>
      results.filter(({ mechanism }) => mechanism === name).map((result) => [result[by] as number, result[kind]]);
    return [
      { name, kind: "line", points: points("calibrated") },
      { name, kind: "dots", points: points("calibrated") },
      { name, kind: "dashed", points: points("raw") },
    ] as const;
  });
  return {
    title: `${distribution}, ${k} items: calibrated (solid) and unbiased (dashed)`,
    x: { label: by === "epsilon" ? "ε" : by, log: by === "people" },
    y: { label: "squared error", log: true },
    series,
  };
}

/** `ldp simulate` */
export async function simulateCommand(options: Options): Promise<void> {
  const { distribution, runs, seed, plot } = options;
  const random = seededRandom(seed);
  const { truth } = sourceOf(options, random);
  const results = await sweep(options, truth, random);
  if (plot) await savePlot(plot, errorChart(options, truth.length, results));
  print(
    options,
    { distribution, domain: truth.length, runs, seed, results },
    table([
      ["mechanism", "people", "ε", "unbiased", "projected", "calibrated"],
      ...results.map(({ mechanism, people, epsilon, raw, projected, calibrated }) => [
        mechanism,
        people,
        epsilon,
        ...[raw, projected, calibrated].map((error) => error.toExponential(2)),
      ]),
    ]),
    `Squared error on ${distribution} with ${truth.length} items, the mean of ${runs} run${runs === 1 ? "" : "s"}.`,
  );
}

/** `ldp sample` */
export async function sample(
  options: SourceOptions & { readonly people: number; readonly out: string; readonly domainOut?: string },
): Promise<void> {
  const random = seededRandom(options.seed);
  const { labels, truth } = sourceOf(options, random);
  const draw = population(truth, random);
  function* batches(): Generator<Row[]> {
    for (let left = options.people; left > 0; left -= 2 ** 16) {
      yield Array.from(draw(Math.min(left, 2 ** 16)), (item) => [labels[item]]);
    }
  }
  const rows = await writeTable(options.out, ["value"], batches());
  if (options.domainOut) await writeFileAtomic(options.domainOut, `${labels.join("\n")}\n`);
  if (options.out !== "-") print(options, { rows }, `${options.out} holds ${rows} synthetic people.`);
}
