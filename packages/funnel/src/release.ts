import { channelFromRows, range, sum, type Channel } from "@lwpir/infotheory";
import type { Output } from "./problem.ts";

/** A mechanism from the public values to outputs that are numbered from the likeliest down. */
export interface Release {
  readonly outputs: number;
  /** For each public value, the chance of each output that it can give. One that never occurs gives output 0. */
  readonly rows: readonly ReadonlyMap<number, number>[];
}

/** The release of `outputs` for the `count` public values that are numbered from `first`. */
export function releaseOf(outputs: readonly Output[], count: number, first = 0): Release {
  const parts = outputs.map((output) => [...output].filter(([{ value }]) => value >= first && value < first + count));
  const masses = parts.map((part) => sum(part.map(([input, chance]) => input.mass * chance)));
  const order = range(parts.length)
    .filter((u) => parts[u].length > 0)
    .sort((a, b) => masses[b] - masses[a]);
  const rows = range(count).map(() => new Map<number, number>());
  order.forEach((u, output) => parts[u].forEach(([{ value }, chance]) => rows[value - first].set(output, chance)));
  for (const row of rows) if (row.size === 0) row.set(0, 1);
  return { outputs: Math.max(1, order.length), rows };
}

/** A release as a dense channel, for the measures of `@lwpir/infotheory`. */
export function channelOf({ outputs, rows }: Release): Channel {
  return channelFromRows(
    rows.map((row) => {
      const dense = new Float64Array(outputs);
      for (const [output, chance] of row) dense[output] = chance;
      return dense;
    }),
  );
}
