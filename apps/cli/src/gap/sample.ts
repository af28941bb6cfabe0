import { seededRandom } from "@lwpir/infotheory";
import type { Dataset } from "@lwpir/infotheory/mechanism";
import { writeTable } from "@lwpir/io/table";
import { binarySample, gaussianSample } from "@lwpir/theory/gap";
import { print, type OutputOptions } from "../output.ts";

interface Options extends OutputOptions {
  readonly kind: "binary" | "gaussian";
  readonly rows: number;
  readonly p: number;
  readonly q: number;
  readonly seed: number;
  readonly out: string;
}

const BATCH_ROWS = 10_000;

/** Runs `gap sample`. */
export async function sample(options: Options): Promise<void> {
  const { kind, rows, seed, out } = options;
  const random = seededRandom(seed);
  const draw = (count: number): Dataset =>
    kind === "binary" ? binarySample(count, random, options) : gaussianSample(count, random);
  function* batches(): Generator<Dataset["rows"]> {
    for (let left = rows; left > 0; left -= BATCH_ROWS) yield draw(Math.min(left, BATCH_ROWS)).rows;
  }
  await writeTable(out, draw(0).columns, batches());
  if (out !== "-") print(options, { rows }, `Wrote ${rows} rows to ${out}.`);
}
