// Everything that this file prints is computed from noisy figures and from the options. Nothing else about the rows
// may reach the output, not even through an error.
import {
  countAccumulator,
  histogramAccumulator,
  meanAccumulator,
  sumAccumulator,
  type Accumulator,
  type Cells,
  type Interval,
  type Noisy,
  type Release,
  type Value,
} from "@lwpir/dp";
import { parseNumber, streamTable } from "@lwpir/io/table";
import { figure, print, table, type OutputOptions } from "../output.ts";
import { labelsOf, readDomain } from "./domain.ts";

interface Options extends OutputOptions {
  readonly column?: string;
  readonly epsilon: number;
  readonly confidence: number;
  readonly budget?: string;
  readonly decimal?: "point" | "comma";
}

/**
 * Reads a number from its cell alone. Inferring the decimal mark from the column, as other commands do, would let one
 * person's cell change how everybody else's is read.
 */
function numberReader({ decimal }: Options): (cell: string) => number {
  const style = { decimalMark: decimal === "comma" ? "," : ".", shown: decimal !== undefined } as const;
  return (cell) => {
    try {
      return parseNumber(cell, style);
    } catch {
      return NaN;
    }
  };
}

/** Feeds the column to a release, and charges the budget only once the file has been read. */
async function run<Row, Result extends { leftOut: Noisy }>(
  data: string,
  options: Options & { readonly delta?: number },
  release: Accumulator<Row | undefined, Result>,
  read: (cell: string) => Row,
  describe: (result: Result) => string,
): Promise<void> {
  const { column, epsilon, delta = 0, confidence, budget } = options;
  for await (const { rows, skippedRows } of streamTable(data, column === undefined ? undefined : [column])) {
    release.add(rows.map(([cell]) => read(cell)));
    release.add(new Array<undefined>(skippedRows));
  }
  const remaining = budget === undefined ? undefined : await (await import("./ledger.ts")).charge(budget, epsilon);
  const result = release.finish();
  const { value, interval } = result.leftOut;
  // Twice the margin, so that noise alone seldom raises it.
  if (interval[0] > value / 2) {
    console.error(`warning: rows left out as empty, unreadable or not among the declared values: about ${value}`);
  }
  print(
    options,
    { ...result, epsilon, delta, confidence, remaining },
    describe(result),
    `Differentially private with ε = ${figure(epsilon)}${delta ? ` and δ = ${delta}` : ""} for adding or removing one row.` +
      (remaining === undefined ? " Each run spends that again." : ` The budget has ${figure(remaining)} left.`),
  );
}

function noisyTable({ confidence }: Options, rows: readonly (readonly [string, Noisy])[], leftOut: Noisy): string {
  const line = ([name, { value, interval }]: readonly [string, Noisy]): (string | number)[] => [
    name,
    value,
    interval.map(figure).join(" to "),
  ];
  return table([
    ["", "value", `${figure(100 * confidence)}% interval`],
    ...rows.map(line),
    line(["(rows left out)", leftOut]),
  ]);
}

/** `dp count` */
export async function count(data: string, options: Options & { readonly equals?: string }): Promise<void> {
  const { column, epsilon, confidence } = options;
  const wanted = options.equals?.trim().normalize();
  if (wanted !== undefined && column === undefined) throw new Error("--equals needs --column");
  await run(
    data,
    options,
    countAccumulator({ epsilon, confidence }),
    (cell) => wanted === undefined || cell.normalize() === wanted,
    (result) => noisyTable(options, [["count", result]], result.leftOut),
  );
}

/** `dp sum` and `dp mean` */
export async function bounded(
  statistic: "sum" | "mean",
  data: string,
  options: Options & { readonly bounds: Interval },
): Promise<void> {
  const { epsilon, confidence, bounds } = options;
  const release = (statistic === "sum" ? sumAccumulator : meanAccumulator)({ epsilon, confidence, bounds });
  await run(data, options, release, numberReader(options), (result: Release) =>
    noisyTable(options, [[`${statistic}, clamped to [${bounds.join(", ")}]`, result]], result.leftOut),
  );
}

interface HistogramOptions extends Options {
  readonly labels?: readonly string[];
  readonly domain?: string;
  readonly bounds?: Interval;
  readonly bins?: number;
  readonly delta: number;
}

/** The cells that the options declare, and whether they are numbers. */
async function cellsOf({ labels, domain, bounds, bins, delta, budget }: HistogramOptions): Promise<[Cells, boolean]> {
  if (bounds) return [{ bounds, bins }, true];
  if (bins !== undefined) throw new Error("--bins needs --bounds");
  if (labels) return [{ labels: labels.map((label) => label.normalize()) }, false];
  if (domain !== undefined) {
    const values = await readDomain(domain);
    return [{ labels: labelsOf(values) }, typeof values === "number"];
  }
  if (budget !== undefined)
    throw new Error("a budget accounts for pure ε only, so give --labels, --domain or --bounds");
  return [{ delta }, false];
}

/** `dp histogram` */
export async function histogram(data: string, options: HistogramOptions): Promise<void> {
  const { epsilon, confidence } = options;
  const [cells, numeric] = await cellsOf(options);
  const read: (cell: string) => Value = numeric ? numberReader(options) : (cell) => cell.normalize();
  const release = histogramAccumulator({ epsilon, confidence, ...cells });
  await run(data, { ...options, delta: "delta" in cells ? cells.delta : 0 }, release, read, (result) => {
    const { labels, value, intervals, leftOut, threshold } = result;
    const rows = labels.map((label, cell) => [label, { value: value[cell], interval: intervals[cell] }] as const);
    const advice = `\n\nValues with a noisy count below ${threshold} are not listed. To list all, declare --labels or --domain.`;
    return noisyTable(options, rows, leftOut) + (threshold === undefined ? "" : advice);
  });
}
