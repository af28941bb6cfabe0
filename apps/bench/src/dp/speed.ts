import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { createAggregator, createClient, discreteLaplace, type Aggregator, type Settings } from "@lwpir/dp";
import { population, testDistribution } from "@lwpir/dp/simulate";
import { seededRandom } from "@lwpir/infotheory";
import { medianSeconds, runCli, runPython } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";

/** Other libraries, in millions a second: single runs on one core, not part of this run. */
const RECORDED: Record<string, readonly [peer: string, rate: number]> = {
  hadamard: ["hadamard_response", 0.48],
  krr: ["hadamard_response", 14],
  oue: ["pure-LDP", 0.041],
  sketch: ["pure-LDP", 0.044],
  laplace: ["Google's Java library", 1.1],
};

function zipfPeople(k: number, people: number): Int32Array {
  const random = seededRandom(1);
  return population(testDistribution("zipf", k, random), random)(people);
}

function collect(settings: Settings, items: Int32Array): Aggregator {
  const aggregator = createAggregator(settings);
  for (const reports of createClient(settings).batches(items)) aggregator.add(reports);
  return aggregator;
}

async function throughput(n: number): Promise<ResultTable> {
  const items = zipfPeople(1000, n);
  const noise = discreteLaplace(1);
  const local = (size: number, settings: Partial<Settings>): [number, () => unknown] => [
    size,
    () => collect({ domain: 1000, epsilon: 1, ...settings }, items.subarray(0, size)).estimate(),
  ];
  const jobs: Record<string, [number, () => unknown]> = {
    hadamard: local(n, { mechanism: "hadamard" }),
    krr: local(n, { mechanism: "krr" }),
    oue: local(n / 20, { mechanism: "oue" }),
    rappor: local(n / 20, { mechanism: "rappor" }),
    sketch: local(n / 20, { mechanism: "sketch" }),
    "sketch, width 1024": local(n / 20, { mechanism: "sketch", width: 1024 }),
    laplace: [n / 4, () => items.subarray(0, n / 4).map(noise)],
  };
  const numpy = runPython<Record<string, number>>(new URL("../../peers/dp.py", import.meta.url), [String(n / 5)]);
  const rows = [];
  for (const [job, [size, work]] of Object.entries(jobs)) {
    const rate = size / (await medianSeconds(work, 3));
    const recorded = RECORDED[job.split(",")[0]];
    rows.push({
      job,
      "million/s": rate / 1e6,
      "× insecure NumPy, this run": numpy?.[job] ? rate / numpy[job] : "",
      "peer, recorded earlier": recorded ? `${recorded[0]}: ${recorded[1]} million/s` : "",
      "× that peer": recorded ? rate / 1e6 / recorded[1] : "",
    });
  }
  return {
    title: "Randomize and estimate at k = 1,000 and ε = 1, or draw discrete Laplace noise; secure randomness",
    rows,
  };
}

async function decoding(domains: readonly number[], people: number): Promise<ResultTable> {
  const rows = [];
  for (const domain of domains) {
    const items = zipfPeople(domain, people);
    for (const mechanism of ["hadamard", "sketch"] as const) {
      const { rawEstimate, estimate } = collect({ domain, epsilon: 1, mechanism }, items);
      const [unbiased, calibrated] = [await medianSeconds(rawEstimate, 1), await medianSeconds(estimate, 1)];
      rows.push({ mechanism, items: domain, "unbiased, s": unbiased, "calibrated, s": calibrated });
    }
  }
  return { title: `Decoding ${people} reports`, rows };
}

async function growth(sizes: readonly number[], out: string): Promise<ResultTable> {
  const folder = await mkdtemp(join(out, "dp-"));
  const [data, reports] = [join(folder, "people.csv"), join(folder, "reports.jsonl")];
  const column = [data, "--column", "value", "--epsilon", "1"];
  const commands = {
    "ldp randomize (hadamard)": [
      "ldp",
      "randomize",
      ...column,
      "--domain",
      "1000",
      "--mechanism",
      "hadamard",
      "--out",
      reports,
    ],
    "ldp estimate": ["ldp", "estimate", reports],
    "dp mean": ["dp", "mean", ...column, "--bounds", "0,1000"],
  };
  const rows = [];
  try {
    for (const people of sizes) {
      await runCli(["ldp", "sample", "--people", String(people), "--out", data]);
      for (const [command, args] of Object.entries(commands)) {
        const { seconds, megabytes } = await runCli(args);
        rows.push({ command, people, seconds, "peak MB": megabytes });
      }
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return { title: "Whole commands, as the number of people grows", rows };
}

/** Speed and memory. */
export async function speed({ quick, out }: Context): Promise<Outcome> {
  return {
    tables: [
      await throughput(quick ? 500_000 : 10_000_000),
      await decoding(quick ? [100_000] : [100_000, 1_000_000], quick ? 20_000 : 1_000_000),
      await growth(quick ? [100_000] : [1_000_000, 10_000_000], out),
    ],
  };
}
