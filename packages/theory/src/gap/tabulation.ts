import { range, sum } from "@lwpir/infotheory";
import {
  columnPositions,
  tableMechanism,
  tupleIndex,
  type Cell,
  type Dataset,
  type TableMechanism,
} from "@lwpir/infotheory/mechanism";
import { rowDistortion, spreadOf, type Metric } from "./metric.ts";
import type { Privatizer } from "./problem.ts";

/** Which columns are released, and which one must not be guessed from them. */
export interface Roles {
  readonly public: readonly string[];
  readonly private: string;
}

/** A table, counted: `joint[x][y]` rows have the public tuple `inputs[x]` and the private value `secrets[y]`. */
export interface Tabulation extends Roles {
  readonly inputs: readonly (readonly Cell[])[];
  readonly secrets: readonly Cell[];
  readonly joint: readonly (readonly number[])[];
}

const MAX_PAIRS = 1_000_000;

/** The most public tuples of a table that the forms which need GLPK are asked to take. */
export const MAX_PROGRAM_INPUTS = 2000;

/** Throws unless the roles name distinct columns. */
export function checkRoles(roles: Roles): void {
  if (roles.public.length === 0) throw new RangeError("there must be at least one public column");
  if (roles.public.includes(roles.private))
    throw new RangeError(`"${roles.private}" cannot be both public and private`);
  const repeated = roles.public.find((name, i) => roles.public.indexOf(name) < i);
  if (repeated !== undefined) throw new RangeError(`"${repeated}" is named twice among the public columns`);
}

/** Counts a table, or a stream of its batches. Public tuples times private values may number up to a million. */
export async function tabulate(data: Dataset | AsyncIterable<Dataset>, roles: Roles): Promise<Tabulation> {
  checkRoles(roles);
  const [inputs, secrets] = [tupleIndex(), tupleIndex()];
  const counts: number[][] = [];
  for await (const { columns, rows } of "rows" in data ? [data] : data) {
    const [publicAt, privateAt] = [columnPositions(columns, roles.public), columnPositions(columns, [roles.private])];
    for (const row of rows) {
      const y = secrets.add(row, privateAt);
      const line = (counts[inputs.add(row, publicAt)] ??= []);
      line[y] = (line[y] ?? 0) + 1;
      if (counts.length * secrets.tuples.length > MAX_PAIRS) {
        throw new RangeError(
          `${counts.length} public tuples times ${secrets.tuples.length} private values pass the limit of ${MAX_PAIRS}: ` +
            "use fewer or coarser columns, or train a network",
        );
      }
    }
  }
  if (counts.length === 0) throw new RangeError("the table has no rows");
  return {
    public: roles.public,
    private: roles.private,
    inputs: inputs.tuples,
    secrets: secrets.tuples.map(([secret]) => secret),
    joint: counts.map((line) => range(secrets.tuples.length).map((y) => line[y] ?? 0)),
  };
}

/** The distortion between two public tuples of a counted table. */
export function tupleDistortion({ inputs, joint }: Tabulation, metric: Metric): ReturnType<typeof rowDistortion> {
  const counts = joint.map(sum);
  const column = (i: number): number[] => inputs.map((input) => input[i] as number);
  const deviations = inputs[0].map((cell, i) =>
    typeof cell === "number" ? spreadOf(column(i), counts).deviation : undefined,
  );
  return rowDistortion(metric, deviations);
}

/** The `distortion` of a `GapProblem` over up to 2,000 public tuples, or undefined for `rows`, which is its default. */
export function distortionMatrix(table: Tabulation, metric: Metric): number[][] | undefined {
  if (metric === "rows") return undefined;
  const { inputs } = table;
  if (inputs.length > MAX_PROGRAM_INPUTS) {
    throw new RangeError(
      `there are ${inputs.length} public tuples, but a distortion matrix takes ${MAX_PROGRAM_INPUTS}`,
    );
  }
  const distortion = tupleDistortion(table, metric);
  return inputs.map((input) => inputs.map((output) => distortion(input, output)));
}

/** The mechanism that runs a privatizer on rows. An `independent` one does not need the private column. */
export function gapMechanism(table: Tabulation, privatizer: Privatizer, { independent = false } = {}): TableMechanism {
  const { inputs, secrets } = table;
  return tableMechanism({
    hides: [table.private],
    reads: independent ? table.public : [...table.public, table.private],
    writes: table.public,
    inputs: independent ? inputs : inputs.flatMap((input) => secrets.map((secret) => [...input, secret])),
    outputs: inputs,
    channel: independent ? privatizer.map(([release]) => release) : privatizer.flat(),
  });
}
