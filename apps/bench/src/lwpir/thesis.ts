import { range } from "@lwpir/infotheory";
import type { Chart } from "@lwpir/io/plot";
import { bernoulliSource, queryChannel } from "@lwpir/retrieval";
import { twoBitRate, twoBitScheme } from "@lwpir/theory";
import { trainCurve, trainScheme } from "@lwpir/train";
import type { Context, Outcome, ResultTable } from "../suite.ts";
import { PUBLISHED, type PublishedPoint, type PublishedTable } from "./published.ts";

const source = bernoulliSource(2, 1);

function chartOf(
  { figure, table, loss, points }: PublishedTable,
  rateAt: Record<string, (point: PublishedPoint) => number | undefined>,
): Chart {
  const leakages = points.map(({ leakage }) => leakage);
  const spread = Math.max(...leakages) - Math.min(...leakages) > 0.05;
  const curves = (spread ? [0.7, 0.8] : [leakages[1]]).map((leakage) => ({
    name: `optimal, L = ${Number(leakage.toFixed(3))}`,
    kind: "line" as const,
    points: range(121).map((i) => [i / 240, twoBitRate({ distortion: i / 240, leakage })] as const),
  }));
  const dots = Object.entries(rateAt).map(([name, rateOf]) => ({
    name,
    kind: "dots" as const,
    points: points.flatMap((point) =>
      [rateOf(point)].filter((rate) => rate !== undefined).map((rate) => [point.distortion, rate] as const),
    ),
  }));
  return {
    title: `Thesis Figure ${figure} (Table ${table}, ${loss} loss)`,
    x: { label: "Distortion" },
    y: { label: "Rate (bits)" },
    series: [...curves, ...dots],
  };
}

/** The thesis's LWPIR tables and figures: published, ours from the game alone and refined, and optimal. */
export async function reproduceThesis({ quick }: Context): Promise<Outcome> {
  const budgets = PUBLISHED.flatMap(({ points }) => points);
  const refined = await trainCurve(source, budgets);
  const games = new Map<string, number[]>();
  for (const loss of ["alpha", "mse", "ce"] as const) {
    games.set(
      loss,
      (await trainCurve(source, budgets, { loss, refine: false })).map(({ report }) => report.rate),
    );
  }
  const underFixed = new Map<PublishedPoint, number>();
  for (const { points, loss } of PUBLISHED.filter(({ fixed }) => fixed)) {
    for (const point of quick ? points.slice(2, 3) : points) {
      const privatizer = queryChannel(twoBitScheme(point));
      underFixed.set(point, (await trainScheme(source, point, { loss, privatizer })).report.rate);
    }
  }

  const game = (loss: string, point: PublishedPoint): number => games.get(loss)?.[budgets.indexOf(point)] ?? NaN;
  const ours = (point: PublishedPoint): number => refined[budgets.indexOf(point)].report.rate;
  const tables: ResultTable[] = PUBLISHED.map(({ table, points, fixed }) => ({
    title: `Thesis Table ${table}: rate in bits (seed 0, ${refined[0].backend} backend)`,
    rows: points.map((point) => ({
      leakage: point.leakage,
      distortion: point.distortion,
      published: point.rate ?? "none",
      optimal: twoBitRate(point),
      ours: ours(point),
      ...Object.fromEntries([...games.keys()].map((loss) => [`game alone, ${loss}`, game(loss, point)])),
      ...(fixed && { "fixed privatizer": underFixed.get(point) ?? "not run" }),
    })),
  }));
  tables.push({
    title: "The game alone, over all those rows",
    rows: [...games.keys()].map((loss) => ({
      loss,
      "worst gap (bits)": Math.max(...budgets.map((point) => game(loss, point) - twoBitRate(point))),
    })),
  });
  const charts = PUBLISHED.map((table) => [
    `thesis-figure-${table.figure}`,
    chartOf(table, {
      published: (point) => point.rate,
      ...(table.fixed
        ? { "ours, fixed privatizer": (point) => underFixed.get(point) }
        : { "ours, game alone": (point) => game(table.loss, point) }),
      ours,
    }),
  ]);
  return { tables, charts: Object.fromEntries(charts) };
}
