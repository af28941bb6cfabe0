import { channelOf, privacyFunnel, type Funnel } from "@lwpir/funnel";
import { estimateInformation, jointEntropy, mutualInformation, type Joint } from "@lwpir/infotheory";
import type { Series } from "@lwpir/io/plot";
import { savePlot } from "../files.ts";
import { figure, print, table } from "../output.ts";
import { withProgress } from "../progress.ts";
import { checkApart, jointOf, readGroups } from "./groups.ts";
import type { FunnelOptions } from "./options.ts";
import { saveRelease } from "./release.ts";
import { bitsTable, rowsLine, utilitiesToPlot } from "./report.ts";

interface Options extends FunnelOptions {
  readonly public: string[];
  readonly private: string[];
  readonly side?: string[];
  readonly utility: number;
  readonly seed: number;
  readonly tables?: boolean;
}

const roles = { public: "x", private: "y", side: "z" };

/** `--tables` prints a dense channel, whose size is quadratic in this. */
const MAX_PRINTED = 4000;

const pointOf = ({ utilityBits, leakageBits }: Funnel): [number, number] => [utilityBits, leakageBits];

async function curves(joint: Joint, { method, seed }: Options, report: (fraction: number) => void): Promise<Series[]> {
  const [known, all] = [mutualInformation(joint, "x", "z"), jointEntropy(joint, "x")];
  const utilities = utilitiesToPlot(known, all, 14);
  const series: Series[] = [];
  for (const each of new Set(["greedy", method] as const)) {
    const points: [number, number][] = [];
    for (const utility of utilities) {
      points.push(pointOf(await privacyFunnel(joint, roles, utility, { method: each, seed })));
      if (each === method) report(points.length / utilities.length);
    }
    series.push({ name: each === "greedy" ? "Greedy merging" : "Best found", kind: "line", points });
  }
  return series;
}

function channelLines(inputs: readonly string[][], { rows }: Funnel): string {
  const chances = (row: Funnel["rows"][number]): string =>
    [...row].map(([u, chance]) => `${u}: ${figure(chance)}`).join(", ");
  return table([["Input", "Chance of each group"], ...rows.map((row, x) => [inputs[x].join(", "), chances(row)])]);
}

/** Runs `funnel solve`. */
export async function solve(path: string, options: Options): Promise<void> {
  const { method, seed, out, plot } = options;
  const data = await readGroups(path, { x: options.public, y: options.private, z: options.side ?? [] }, options);
  const { x, y, z } = data.groups;
  checkApart(x, y, "--public and --private");
  checkApart(z, y, "--side and --private");
  const joint = jointOf(data);
  if (options.tables && joint.shape[0] > MAX_PRINTED) {
    throw new RangeError(`--tables prints at most ${MAX_PRINTED} inputs, but there are ${joint.shape[0]}`);
  }

  const funnel = await withProgress("Searching", (onProgress) =>
    privacyFunnel(joint, roles, options.utility, { method, seed, onProgress }),
  );
  if (out) await saveRelease(out, funnel, joint, x, y);
  if (plot) {
    const series = await withProgress("Tracing the curve", (report) => curves(joint, options, report));
    await savePlot(plot, {
      title: `Sharing ${x.columns.join(", ")} while hiding ${y.columns.join(", ")}`,
      x: { label: "Utility (bits)" },
      y: { label: "Leakage (bits)" },
      series: [...series, { name: "This mechanism", kind: "dots", points: [pointOf(funnel)] }],
    });
  }

  const { utilityBits, leakageBits, outputs } = funnel;
  const unprotected = { utilityBits: jointEntropy(joint, "x"), leakageBits: mutualInformation(joint, "y", ["x", "z"]) };
  const silent = { utilityBits: mutualInformation(joint, "x", "z"), leakageBits: mutualInformation(joint, "y", "z") };
  const { sparse } = estimateInformation(x.codes, y.codes, { ...data.masses, given: z.codes });
  const tables = options.tables && { inputs: x.values(), channel: channelOf(funnel).rows.map((row) => [...row]) };
  const { rows, skippedRows } = data;
  print(
    options,
    { utilityBits, leakageBits, outputs, unprotected, silent, sparse, rows, skippedRows, ...tables },
    bitsTable([
      ["Release", "utility (bits)", "leakage (bits)", "values"],
      ["the public columns", unprotected.utilityBits, unprotected.leakageBits, joint.shape[0]],
      ["this mechanism", utilityBits, leakageBits, outputs],
      ["nothing", silent.utilityBits, silent.leakageBits, 1],
    ]),
    tables && channelLines(tables.inputs, funnel),
    `${rowsLine(data)}\nThe mechanism is fitted to them, and ${sparse ? "they are sparse: it may leak far" : "may leak"} more on others.`,
  );
}
