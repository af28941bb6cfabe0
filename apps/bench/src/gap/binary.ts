import { max, range, seededRandom } from "@lwpir/infotheory";
import type { Chart, Series } from "@lwpir/io/plot";
import { binarySample, solveGap, tableReport, tabulate, type GapReport } from "@lwpir/theory/gap";
import { trainTables } from "@lwpir/train/gap";
import type { Context, Outcome, ResultTable } from "../suite.ts";
import { paperLearned, paperOptimum, thesisLearned } from "./published.ts";

const BUDGETS = range(25).map((i) => i / 40);
const ROLES = { public: ["x"], private: "y" };
const Q = 0.25;

const optimum = async (joint: readonly (readonly number[])[], budget: number): Promise<number> =>
  (await solveGap({ joint }, budget)).accuracy;

/** The true distribution of (x, y). */
const population = (p: number): number[][] => [
  [(1 - p) * (1 - Q), (1 - p) * Q],
  [p * Q, p * (1 - Q)],
];

interface Result {
  readonly trained: GapReport;
  readonly tested: GapReport;
  /** Training accuracy above the training sample's optimum. */
  readonly gap: number;
}

/** Trains at every budget on 10,000 rows, and measures on those and on 2,000 others. */
async function trial(p: number, seed: number): Promise<Result[]> {
  const random = seededRandom(seed);
  const training = await tabulate(binarySample(10_000, random, { p, q: Q }), ROLES);
  const test = await tabulate(binarySample(2000, random, { p, q: Q }), ROLES);
  const mechanisms = await trainTables(training, BUDGETS, { seed });
  return Promise.all(
    mechanisms.map(async (mechanism, i) => {
      const trained = tableReport(training, mechanism);
      const gap = trained.accuracy - (await optimum(training.joint, BUDGETS[i]));
      return { trained, tested: tableReport(test, mechanism), gap };
    }),
  );
}

async function experiment(p: number, seeds: number): Promise<{ table: ResultTable; series: Series[] }> {
  const trials: Result[][] = [];
  for (let seed = 1; seed <= seeds; seed++) trials.push(await trial(p, seed));
  const best = await Promise.all(BUDGETS.map((budget) => optimum(population(p), budget)));
  const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;
  const rows = BUDGETS.map((budget, i) => {
    const results = trials.map((byBudget) => byBudget[i]);
    return {
      budget,
      "optimum for the source": best[i],
      "training accuracy": mean(results.map(({ trained }) => trained.accuracy)),
      "worst gap to the sample's optimum": max(results.map(({ gap }) => gap)),
      "worst training distortion": max(results.map(({ trained }) => trained.distortion)),
      "test accuracy": mean(results.map(({ tested }) => tested.accuracy)),
      "test distortion": mean(results.map(({ tested }) => tested.distortion)),
    };
  });
  return {
    table: { title: `The binary model at p = ${p}, q = ${Q}: exact MAP accuracy, over ${seeds} seeds`, rows },
    series: [
      { name: "Optimum", kind: "line", points: BUDGETS.map((budget, i) => [budget, best[i]]) },
      { name: "Learned here", kind: "dots", points: rows.map((row) => [row.budget, row["training accuracy"]]) },
    ],
  };
}

/** The thesis's experiment, with default settings. */
export async function binary({ quick }: Context): Promise<Outcome> {
  const fair = await experiment(0.5, quick ? 1 : 5);
  const lopsided = await experiment(0.75, quick ? 1 : 5);
  const published: Series[] = [
    { name: "Published: thesis (A.1)", kind: "dots", points: thesisLearned },
    { name: "Published: Huang et al. (A.2)", kind: "dots", points: paperLearned },
    { name: "Published: their optimum (A.3)", kind: "dashed", points: paperOptimum },
  ];
  const publishedRows = [];
  for (const { name, points } of published) {
    for (const [distortion, accuracy] of points) {
      publishedRows.push({ source: name, distortion, accuracy, optimum: await optimum(population(0.5), distortion) });
    }
  }
  const chart = (p: number, series: Series[]): Chart => ({
    title: `Hiding a bit, p = ${p}`,
    x: { label: "Distortion budget (share of bits changed)" },
    y: { label: "Accuracy of the MAP adversary" },
    series,
  });
  return {
    tables: [fair.table, lopsided.table, { title: "Tables A.1 to A.3 as published, at p = 0.5", rows: publishedRows }],
    charts: {
      "gap-binary-fair": chart(0.5, [...fair.series, ...published]),
      "gap-binary-lopsided": chart(0.75, lopsided.series),
    },
  };
}
