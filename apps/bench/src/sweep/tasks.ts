import { seededRandom } from "@lwpir/infotheory";
import * as z from "zod";
import type { ResultTable } from "../suite.ts";

/** One job's settings, or its results, by name. */
export type Cells = ResultTable["rows"][number];

/** What a sweep can run. The same settings give the same results on every machine. */
interface Task {
  readonly settings: z.ZodType<Cells>;
  run(settings: Cells): Promise<Cells>;
}

function task<S extends z.ZodRawShape>(shape: S, run: (settings: z.infer<z.ZodObject<S>>) => Promise<Cells>): Task {
  const settings = z.strictObject(shape);
  return { settings: settings as z.ZodType as z.ZodType<Cells>, run: (given) => run(settings.parse(given)) };
}

const count = z.int().min(1);
const seed = z.int().min(0).default(0);
const chance = z.number().min(0).max(1);
const loss = z.enum(["mse", "ce", "alpha"]);
const budget = { files: count.default(2), p: chance.default(0.5), leakage: z.number(), distortion: z.number() };

/** The tasks, by name. They train on WebAssembly, which every machine has, and which is safe in threads. */
export const TASKS = {
  bound: task(
    {
      ...budget,
      length: count.or(z.literal("inf")).default(1),
      metric: z.enum(["guess", "maximal", "mi"]).default("guess"),
      code: z.enum(["entropy", "prefix"]).default("entropy"),
    },
    async ({ length, p, ...settings }) => {
      const { tradeoff } = await import("@lwpir/theory");
      const bounds = await tradeoff({
        ...settings,
        length: length === "inf" ? Infinity : length,
        source: { kind: "bernoulli", p },
      });
      return { ...bounds.rate(settings) };
    },
  ),

  train: task(
    {
      ...budget,
      length: count.default(1),
      loss: loss.default("alpha"),
      result: z.enum(["refined", "game"]).default("refined"),
      seed,
    },
    async ({ files, length, p, leakage, distortion, loss, result, seed }) => {
      const [{ bernoulliSource }, { trainScheme }] = await Promise.all([
        import("@lwpir/retrieval"),
        import("@lwpir/train"),
      ]);
      const options = { loss, seed, refine: result === "refined", backend: "wasm" } as const;
      const { report } = await trainScheme(bernoulliSource(files, length, p), { leakage, distortion }, options);
      return { rate: report.rate, reachedDistortion: report.distortion, reachedLeakage: report.leakage.guess };
    },
  ),

  gap: task(
    {
      p: chance.default(0.5),
      q: chance.default(0.25),
      rows: count.max(1e7).default(10_000),
      distortion: z.number(),
      loss: loss.default("ce"),
      seed,
    },
    async ({ p, q, rows, distortion, loss, seed }) => {
      await (await import("@lwpir/models")).loadBackend("wasm");
      const [{ binarySample, solveGap, tableReport, tabulate }, { trainTables }] = await Promise.all([
        import("@lwpir/theory/gap"),
        import("@lwpir/train/gap"),
      ]);
      const table = await tabulate(binarySample(rows, seededRandom(seed), { p, q }), { public: ["x"], private: "y" });
      const [mechanism] = await trainTables(table, [distortion], { loss, seed });
      const learned = tableReport(table, mechanism);
      const { certificate } = await solveGap(table, distortion);
      return { accuracy: learned.accuracy, optimal: certificate.lower, reachedDistortion: learned.distortion };
    },
  ),

  ldp: task(
    {
      mechanism: z.string().default("default"),
      distribution: z.string().default("zipf"),
      items: count.default(1000),
      people: count.default(100_000),
      epsilon: z.number(),
      seed,
    },
    async ({ mechanism, distribution, items, people, epsilon, seed }) => {
      const { simulate, testDistribution } = await import("@lwpir/dp/simulate");
      const random = seededRandom(seed);
      const truth = testDistribution(distribution as Parameters<typeof testDistribution>[0], items, random);
      const { raw, projected, calibrated } = simulate(
        mechanism as Parameters<typeof simulate>[0],
        { truth, people, epsilon },
        random,
      );
      return { raw, projected, calibrated };
    },
  ),
} satisfies Record<string, Task>;

/** One point of a sweep's grid. */
export interface Job {
  readonly task: keyof typeof TASKS;
  readonly settings: Cells;
}

/** Runs a job. Settings that the task refuses, such as a budget that cannot be met, are a result too. */
export default async function runJob({ task, settings }: Job): Promise<Cells> {
  try {
    return await TASKS[task].run(settings);
  } catch (error) {
    if (error instanceof RangeError) return { refused: error.message };
    throw error;
  }
}
