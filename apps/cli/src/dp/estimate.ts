import { calibrate, combine, nextRound, project, type Aggregator } from "@lwpir/dp";
import { range } from "@lwpir/infotheory";
import type { Chart } from "@lwpir/io/plot";
import { writeTable } from "@lwpir/io/table";
import { writeFileAtomic } from "@lwpir/io/write";
import { savePlot } from "../files.ts";
import { print, table, type OutputOptions } from "../output.ts";
import { labelsOf } from "./domain.ts";
import { readReports } from "./reports-file.ts";

interface Options extends OutputOptions {
  readonly raw?: boolean;
  readonly project?: boolean;
  readonly combine?: boolean;
  readonly out?: string;
  readonly plot?: string;
}

const ROWS_SHOWN = 20;
const POINTS_PLOTTED = 5000;

async function readRounds(files: readonly string[]): Promise<Aggregator[]> {
  const rounds: Aggregator[] = [];
  for (const file of files) rounds.push(await readReports([file]));
  return rounds;
}

/** The positions of the largest shares, largest first; or all in domain order, if there are no more than `most`. */
function largest(shares: Float64Array, most: number): number[] {
  const items = range(shares.length);
  if (items.length <= most) return items;
  const least = shares.toSorted()[shares.length - most];
  return items
    .filter((item) => shares[item] >= least)
    .sort((a, b) => shares[b] - shares[a])
    .slice(0, most);
}

function sharesChart(shares: Float64Array, errors?: Float64Array): Chart {
  const items = largest(shares, POINTS_PLOTTED).sort((a, b) => a - b);
  const name = errors ? "unbiased estimate, ± 2 standard errors" : "estimate";
  const band =
    errors &&
    items.flatMap((x) =>
      [x - 0.5, x + 0.5].map((edge) => [edge, shares[x] - 2 * errors[x], shares[x] + 2 * errors[x]] as const),
    );
  return {
    title: items.length < shares.length ? `The ${items.length} largest shares` : undefined,
    x: { label: "item, in domain order" },
    y: { label: "share of people" },
    series: [
      ...(band ? [{ name, kind: "band", points: band } as const] : []),
      { name, kind: "dots", points: items.map((x) => [x, shares[x]]) },
    ],
  };
}

/** `ldp estimate` */
export async function estimate(files: readonly string[], options: Options): Promise<void> {
  const rounds = options.combine ? await readRounds(files) : [await readReports(files)];
  const raw = options.combine ? combine(rounds) : rounds[0].rawEstimate();
  const postProcessing = options.raw ? "unbiased" : options.project ? "projected" : "calibrated";
  const shares = options.raw ? raw.frequencies : options.project ? project(raw.frequencies) : calibrate(raw);
  const errors = options.raw ? raw.standardErrors : undefined;

  const { domain } = rounds[0].parameters;
  const labels = typeof domain === "number" ? undefined : domain;
  const header = ["value", "share", ...(errors ? ["standard error"] : [])];
  const row = (x: number): (string | number)[] => [labels?.[x] ?? String(x), shares[x], ...(errors ? [errors[x]] : [])];
  if (options.out) await writeTable(options.out, header, [range(shares.length).map(row)]);
  if (options.plot) await savePlot(options.plot, sharesChart(shares, errors));
  const made = new Set(rounds.map(({ parameters }) => `${parameters.mechanism} at ε = ${parameters.epsilon}`));
  print(
    options,
    {
      frequencies: Array.from(shares),
      standardErrors: errors && Array.from(errors),
      labels,
      reports: raw.reports,
      postProcessing,
    },
    table([header, ...largest(shares, ROWS_SHOWN).map(row)]),
    `The ${postProcessing} estimate from ${raw.reports} reports (${[...made].join("; ")}).` +
      (shares.length > ROWS_SHOWN
        ? ` These are the largest of ${shares.length} shares; --out and --json give all.`
        : ""),
  );
}

/** `ldp merge` */
export async function merge(
  files: readonly string[],
  options: OutputOptions & { readonly out: string },
): Promise<void> {
  const { reports, serialize } = await readReports(files);
  await writeFileAtomic(options.out, serialize());
  print(options, { reports }, `${options.out} holds the counts of ${reports} reports.`);
}

/** `ldp heavy` */
export async function heavy(
  files: readonly string[],
  options: OutputOptions & { readonly count?: number; readonly out: string },
): Promise<void> {
  const { domain, heavy: items = [] } = nextRound(await readRounds(files), options.count);
  const labels = labelsOf(domain);
  const names = items.map((item) => labels[item]);
  await writeFileAtomic(options.out, `${names.join("\n")}\n`);
  print(
    options,
    { heavy: names },
    `${options.out} lists ${names.length} heavy hitters. Ask only new people in the next round, with --mechanism split --heavy @${options.out}`,
  );
}
