import { combineSamples, jointFromSamples, type EstimateOptions, type Joint } from "@lwpir/infotheory";
import { categoryColumn, columnIndex, numberColumn, streamTable, type Table } from "@lwpir/io/table";

/** Columns taken together as one variable. */
export interface Group {
  /** Their names, as the file spells them. */
  readonly columns: readonly string[];
  /** Each row's combination of values, numbered from 0. */
  readonly codes: ArrayLike<number>;
  /** The combinations, by number. */
  values(): string[][];
}

/** The column, if any, that says how much each row counts. */
export interface MassOptions {
  readonly weight?: string;
  readonly count?: string;
}

/** Groups of a table's columns, by role. */
export interface Groups<Role extends string> {
  readonly groups: Readonly<Record<Role, Group>>;
  readonly masses: Pick<EstimateOptions, "weights" | "counts">;
  readonly rows: number;
  readonly skippedRows: number;
}

interface Column {
  readonly alphabet: Map<string, number>;
  readonly batches: Int32Array[];
}

function concatenate<T extends Int32Array | Float64Array>(batches: readonly T[], into: T): T {
  let start = 0;
  for (const batch of batches) {
    into.set(batch, start);
    start += batch.length;
  }
  return into;
}

function weightColumn(batch: Table, name: string): Float64Array {
  const weights = numberColumn(batch, name);
  const r = weights.findIndex((weight) => weight < 0);
  if (r < 0) return weights;
  throw new RangeError(`${batch.source}, line ${batch.lines[r]}: the weight is ${weights[r]}, but must be at least 0`);
}

function groupOf(names: readonly string[], columns: readonly Column[], rows: number): Group {
  const parts = columns.map(({ batches }) => concatenate(batches, new Int32Array(rows)));
  const codes = parts.length > 0 ? combineSamples(parts) : new Int32Array(rows);
  function values(): string[][] {
    const labels = columns.map(({ alphabet }) => [...alphabet.keys()]);
    const tuples: string[][] = [];
    for (let row = 0; row < rows; row++) tuples[codes[row]] ??= parts.map((part, c) => labels[c][part[row]]);
    return tuples;
  }
  return { columns: names, codes, values };
}

/** Reads the columns of each role, keeping only codes in memory. A role with no columns is a constant. */
export async function readGroups<Role extends string>(
  path: string,
  roles: Readonly<Record<Role, readonly string[]>>,
  options: MassOptions,
): Promise<Groups<Role>> {
  const weight = options.weight ?? options.count;
  const named = Object.values<readonly string[]>(roles).flat();
  const spelling = new Map<string, string>();
  const columns = new Map<string, Column>();
  const weights: Float64Array[] = [];
  let [rows, skippedRows] = [0, 0];
  for await (const batch of streamTable(path, weight === undefined ? named : [...named, weight], { others: true })) {
    for (const name of spelling.size > 0 ? [] : named) {
      const spelled = batch.columns[columnIndex(batch, name)];
      spelling.set(name, spelled);
      columns.set(spelled, { alphabet: new Map(), batches: [] });
    }
    for (const [name, { alphabet, batches }] of columns) batches.push(categoryColumn(batch, name, alphabet));
    if (weight !== undefined) weights.push(weightColumn(batch, weight));
    rows += batch.rows.length;
    skippedRows += batch.skippedRows;
  }
  if (rows === 0) throw new Error("every row has an empty cell in one of the named columns");

  const groups = Object.entries<readonly string[]>(roles).map(([role, typed]) => {
    const names = [...new Set(typed.flatMap((name) => spelling.get(name) ?? []))];
    return [
      role,
      groupOf(
        names,
        names.flatMap((name) => columns.get(name) ?? []),
        rows,
      ),
    ];
  });
  const all = weight === undefined ? undefined : concatenate(weights, new Float64Array(rows));
  const masses = options.count === undefined ? { weights: all } : { counts: all };
  return { groups: Object.fromEntries(groups), masses, rows, skippedRows };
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
