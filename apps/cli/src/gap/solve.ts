import type { Dataset } from "@lwpir/infotheory/mechanism";
import { readTable, streamTable } from "@lwpir/io/table";
import {
  checkDistortion,
  distortionMatrix,
  gapCurve,
  gapMechanism,
  MAX_PROGRAM_INPUTS,
  solveGap,
  tableReport,
  tabulate,
  type Tabulation,
} from "@lwpir/theory/gap";
import { saveMechanism, savePlot } from "../files.ts";
import { print, skippedText } from "../output.ts";
import { numericColumns, rolesIn, wantedFor, type GapOptions } from "./columns.ts";
import { datasetOf, peek } from "./dataset.ts";
import { reportText, tradeOffChart, unseenText } from "./report.ts";

interface Options extends GapOptions {
  readonly balanced?: boolean;
}

/** Counts the file. Labels are streamed; to tell whether a column holds numbers, it must be read whole. */
async function count(path: string, options: Options): Promise<{ counted: Tabulation; skippedRows: number }> {
  const names = [...new Set([...options.public, options.private])];
  const whole = (options.metric ?? "rows") === "rows" ? undefined : await readTable(path, names);
  const [first, batches] = whole ? [whole, [whole]] : await peek(streamTable(path, names, { others: true }));
  const roles = rolesIn(first, options);
  const wanted = wantedFor(roles, whole && numericColumns(whole, options));
  let skippedRows = 0;
  async function* datasets(): AsyncGenerator<Dataset> {
    for await (const batch of batches) {
      skippedRows += batch.skippedRows;
      yield datasetOf(batch, wanted);
    }
  }
  return { counted: await tabulate(datasets(), roles), skippedRows };
}

/** Runs `gap solve`. */
export async function solve(path: string, options: Options): Promise<void> {
  const { distortion: budget, metric = "rows", independent, balanced, out, plot } = options;
  checkDistortion(budget);
  const { counted, skippedRows } = await count(path, options);
  if (independent && counted.inputs.length > MAX_PROGRAM_INPUTS) {
    throw new RangeError(
      `there are ${counted.inputs.length} public tuples, but --independent takes ${MAX_PROGRAM_INPUTS}`,
    );
  }
  const problem = { joint: counted.joint, distortion: distortionMatrix(counted, metric), independent, balanced };
  const { privatizer, certificate } = await solveGap(problem, budget);
  const mechanism = gapMechanism(counted, privatizer, { independent });
  const report = tableReport(counted, mechanism, metric);

  if (out) await saveMechanism(out, mechanism);
  if (plot) {
    const curve = await gapCurve(problem, { tolerance: 1e-4 });
    const series = [
      {
        name: "Optimum",
        kind: "line",
        points: curve.map(({ distortion, accuracy }) => [distortion, accuracy] as const),
      },
      { name: "This mechanism", kind: "dots", points: [[report.distortion, certificate.upper]] },
    ] as const;
    await savePlot(plot, tradeOffChart(report, counted, [...series], balanced));
  }
  const hiddenLeak =
    report.accuracy < report.blind.accuracy + 0.01 && report.balancedAccuracy > report.blind.balancedAccuracy + 0.02;
  print(
    options,
    { ...report, certificate, skippedRows },
    ...reportText(report, counted, budget),
    `Optimal: no mechanism of this form and budget brings ${balanced ? "balanced " : ""}accuracy below ${certificate.lower.toFixed(6)}.`,
    hiddenLeak &&
      !balanced &&
      "Accuracy is a blind guess's, but balanced accuracy shows a leak. --balanced minimises that instead.",
    unseenText(report.unseenShare),
    skippedText(skippedRows),
  );
}
