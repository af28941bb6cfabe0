import type { Release } from "@lwpir/funnel";
import { jointFromSamples, marginal, range, type Joint } from "@lwpir/infotheory";
import { tableMechanism, type Mechanism } from "@lwpir/infotheory/mechanism";
import type { Chart } from "@lwpir/io/plot";
import { writeFileAtomic } from "@lwpir/io/write";
import type { OutputOptions } from "../output.ts";
import type { Group, Groups, MassOptions } from "./groups.ts";

/** The options of every subcommand of `funnel`. */
export interface FunnelOptions extends OutputOptions, MassOptions {
  readonly method: "best" | "greedy";
  readonly plot?: string;
  readonly out?: string;
}

/** The empirical distribution, with one axis for each role. */
export function jointOf({ groups, masses }: Groups<string>): Joint {
  return jointFromSamples(
    Object.fromEntries(Object.entries(groups).map(([role, { codes }]) => [role, codes])),
    masses.weights ?? masses.counts,
  );
}

/** Throws if a column is in both groups, whose options are named in `clash`. */
export function checkApart(a: Group, b: Group, clash: string): void {
  const both = a.columns.find((name) => b.columns.includes(name));
  if (both !== undefined) throw new RangeError(`column "${both}" cannot be both ${clash}`);
}

/** `name`, with as many underscores as keep it apart from the groups' columns. */
export function freshName(name: string, groups: readonly Group[]): string {
  return groups.some(({ columns }) => columns.includes(name)) ? freshName(`${name}_`, groups) : name;
}

/** `count` utilities from `low` to `high` bits. Leakage is flat and then steep, so they crowd towards the end. */
export function utilitiesToPlot(low: number, high: number, count: number): number[] {
  return range(count).map((i) => Math.max(0, high - (high - low) * (1 - i / (count - 1)) ** 2.5));
}

/** Saves a mechanism for `apply`. */
export async function saveMechanism(path: string, mechanism: Mechanism): Promise<void> {
  await writeFileAtomic(path, `${JSON.stringify(mechanism)}\n`);
}

/**
 * Saves a release of the group x. It writes the output's number, and for readability the likeliest values behind that
 * output, which depend on the number alone and so leak nothing more.
 */
export async function saveRelease(
  path: string,
  release: Release,
  joint: Joint,
  x: Group,
  hidden: Group,
): Promise<void> {
  const [inputs, prior] = [x.values(), marginal(joint, "x").p];
  const likeliest = range(release.outputs).map(() => ({ mass: -1, input: 0 }));
  release.rows.forEach((row, input) => {
    for (const [output, chance] of row) {
      if (chance * prior[input] > likeliest[output].mass) likeliest[output] = { mass: chance * prior[input], input };
    }
  });
  const mechanism = tableMechanism({
    hides: hidden.columns,
    reads: x.columns,
    writes: [freshName("group", [x, hidden]), ...x.columns],
    inputs,
    outputs: likeliest.map(({ input }, output) => [String(output), ...inputs[input]]),
    channel: release.rows,
  });
  await saveMechanism(path, mechanism);
}

/** Saves a chart as SVG. */
export async function savePlot(path: string, chart: Chart): Promise<void> {
  await writeFileAtomic(path, (await import("@lwpir/io/plot")).plotSvg(chart));
}
