import { seededRandom } from "@lwpir/infotheory";
import { tupleIndex, type Dataset, type Mechanism } from "@lwpir/infotheory/mechanism";
import type { Series } from "@lwpir/io/plot";
import { columnIndex, readTable } from "@lwpir/io/table";
import {
  checkDistortion,
  checkRoles,
  tableReport,
  tabulate,
  type GapReport,
  type Roles,
  type TableReport,
} from "@lwpir/theory/gap";
import {
  holdOutRows,
  MAX_TABLE_INPUTS,
  networkReporter,
  trainNetwork,
  trainTables,
  type NetworkReport,
  type NetworkTraining,
} from "@lwpir/train/gap";
import { saveMechanism, savePlot } from "../files.ts";
import { print, skippedText, table } from "../output.ts";
import { withProgress } from "../progress.ts";
import { numericColumns, rolesIn, wantedFor, type GapOptions } from "./columns.ts";
import { datasetOf, datasetPieces } from "./dataset.ts";
import { attackRow, chance, reportText, tradeOffChart, unseenText } from "./report.ts";

interface Options extends GapOptions, NetworkTraining {
  readonly seed: number;
  readonly target?: string;
}

interface Learned {
  readonly mechanism: Mechanism;
  readonly report: GapReport & Partial<Omit<TableReport & NetworkReport, keyof GapReport>>;
}

/** A column with more distinct numbers than this is too fine to be a table's alphabet. */
const FEW_NUMBERS = 10;

async function learnTables(
  data: AsyncIterable<Dataset>,
  roles: Roles,
  budgets: number[],
  options: Options,
): Promise<Learned[]> {
  if (options.target !== undefined)
    throw new RangeError("--target is for networks, but columns this small get a table");
  const counted = await tabulate(data, roles);
  const mechanisms = await trainTables(counted, budgets, options);
  return mechanisms.map((mechanism) => ({ mechanism, report: tableReport(counted, mechanism, options.metric) }));
}

async function learnNetworks(data: Dataset, roles: Roles, budgets: number[], options: Options): Promise<Learned[]> {
  const split = holdOutRows(data, [...roles.public, roles.private], seededRandom(options.seed));
  const reportOn = await networkReporter(split, roles, options);
  const learned: Learned[] = [];
  for (const budget of budgets) {
    const onProgress = (fraction: number): void => options.onProgress?.((learned.length + fraction) / budgets.length);
    const mechanism = await trainNetwork(split.training, roles, budget, { ...options, onProgress });
    learned.push({ mechanism, report: await reportOn(mechanism) });
  }
  return learned;
}

async function fitsTable(data: AsyncIterable<Dataset>, roles: Roles): Promise<boolean> {
  const [index, positions] = [tupleIndex(), [...roles.public.keys()]];
  for await (const { rows } of data)
    if (rows.some((row) => index.add(row, positions) >= MAX_TABLE_INPUTS)) return false;
  return true;
}

function curves(reports: Learned["report"][]): Series[] {
  const [{ before, utility }] = reports;
  const sorted = reports.toSorted((a, b) => a.distortion - b.distortion);
  const curve = (name: string, start: number, value: (report: Learned["report"]) => number): Series[] => {
    const points = [[0, start] as const, ...sorted.map((report) => [report.distortion, value(report)] as const)];
    return (["line", "dots"] as const).map((kind) => ({ name, kind, points }));
  };
  return [
    ...curve("Best adversary", before.accuracy, (report) => report.accuracy),
    ...(utility ? curve(`Predicting ${utility.column}`, utility.before, (report) => report.utility?.after ?? NaN) : []),
  ];
}

/** Runs `gap train`. */
export async function train(path: string, given: Options): Promise<void> {
  const { distortion: budget, out, plot } = given;
  checkDistortion(budget);
  const file = await readTable(path, [...new Set([...given.public, given.private, given.target ?? given.private])]);
  const roles = rolesIn(file, given);
  checkRoles(roles);
  const target = given.target && file.columns[columnIndex(file, given.target)];

  const isTable =
    given.metric === "rows" ||
    (numericColumns(file, given, FEW_NUMBERS).length === 0 &&
      (await fitsTable(datasetPieces(file, wantedFor(roles)), roles)));
  const numeric = isTable && (given.metric ?? "rows") === "rows" ? [] : numericColumns(file, given);
  const isOneNumber = roles.public.length === 1 && numeric.length === 1;
  const metric = given.metric ?? (isTable ? "rows" : isOneNumber ? "squared" : "cells");
  const wanted = [...wantedFor(roles, numeric), ...(target ? [{ name: target, numeric: false }] : [])];

  // The smallest goes first, so that one which is out of reach fails before any training.
  const budgets = (plot ? [1 / 4, 1 / 2, 1, 2] : [1]).map((factor) => factor * budget);
  const learned = await withProgress("Training", (onProgress) => {
    const options = { ...given, metric, target, onProgress };
    return isTable
      ? learnTables(datasetPieces(file, wanted), roles, budgets, options)
      : learnNetworks(datasetOf(file, wanted), roles, budgets, options);
  });
  const { mechanism, report } = learned[budgets.indexOf(budget)];
  if (out) await saveMechanism(out, mechanism);
  if (plot) await savePlot(plot, tradeOffChart(report, roles, curves(learned.map((each) => each.report))));

  const { attackers, utility, unseenShare = 0 } = report;
  print(
    given,
    { ...report, model: mechanism.kind, numeric, skippedRows: file.skippedRows },
    ...reportText(report, roles, budget),
    attackers &&
      table([
        ["Attacker", "accuracy", "balanced accuracy"],
        ...attackers.slice(1).map((each) => attackRow(each.name, each)),
      ]),
    utility &&
      `Predicting ${utility.column}: ${chance(utility.before)} before, ${chance(utility.after)} after, ${chance(utility.blind)} blindly.`,
    numeric.length > 0 && `Read as numbers: ${numeric.join(", ")}.`,
    unseenText(unseenShare),
    skippedText(file.skippedRows),
  );
}
