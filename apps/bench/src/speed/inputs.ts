import { join } from "node:path";
import { jointFromSamples, range, seededRandom, standardNormal, type Joint } from "@lwpir/infotheory";
import { writeTable } from "@lwpir/io/table";

/** A table in memory. */
export interface Rows<Cell extends string | number = string | number> {
  readonly columns: string[];
  readonly rows: Cell[][];
}

const COLUMNS = ["x", "y", "z", "w"];

/** Random people: a label x of `labels` values, a private y of 10 that depends on it, and a like pair z and w. */
export function people(count: number, labels: number): Record<"x" | "y" | "z" | "w", Int32Array> {
  const random = seededRandom(1);
  const column = (draw: (i: number) => number): Int32Array => new Int32Array(count).map((_, i) => draw(i));
  const x = column((i) => (i < labels ? i : random.below(labels)));
  const y = column((i) => (x[i] + random.below(2 + (x[i] % 9))) % 10);
  const z = column((i) => (x[i] + random.below(2)) % 3);
  return { x, y, z, w: column((i) => (z[i] + random.below(2)) % 3) };
}

/** The joint distribution of x and y among 100 people for each label. */
export function peopleJoint(labels: number): Joint {
  const { x, y } = people(100 * labels, labels);
  return jointFromSamples({ x, y });
}

/** The same people as rows of text. */
export function peopleRows(count: number, labels: number): Rows<string> {
  const columns = Object.values(people(count, labels));
  return { columns: COLUMNS, rows: range(count).map((i) => columns.map((column) => String(column[i]))) };
}

/** Vectors of 32 numbers that lie near a plane. */
export function vectors(count: number): Rows<number> {
  const random = seededRandom(1);
  const vector = (a: number, b: number): number[] =>
    range(32).map((i) => a * Math.sin(i) + b * Math.cos(2 * i) + standardNormal(random) / 10);
  return {
    columns: range(32).map((i) => `v${i}`),
    rows: range(count).map(() => vector(standardNormal(random), standardNormal(random))),
  };
}

/** Writes rows as a CSV file in `folder`, and returns its path. */
export async function saved(folder: string, { columns, rows }: Rows): Promise<string> {
  const path = join(folder, "input.csv");
  await writeTable(
    path,
    columns,
    range(Math.ceil(rows.length / 10_000)).map((i) => rows.slice(i * 10_000, (i + 1) * 10_000)),
  );
  return path;
}
