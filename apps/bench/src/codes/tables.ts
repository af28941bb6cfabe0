import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { range, seededRandom } from "@lwpir/infotheory";
import { categoryColumn, numberColumn, streamTable, writeTable, type Row } from "@lwpir/io/table";
import { runPython, timed } from "../measure.ts";
import type { Context, Outcome } from "../suite.ts";

const BATCH = 10_000;

function* batches(rows: number): Generator<Row[]> {
  const random = seededRandom(1);
  for (let made = 0; made < rows; made += BATCH) {
    yield range(BATCH).map((i) => [made + i, `town ${random.below(500)}`, random.below(10_000) / 100]);
  }
}

/** Reads one column as categories and one as numbers, and returns the most heap in use between batches, in MB. */
async function read(path: string): Promise<number> {
  const towns = new Map<string, number>();
  let heap = 0;
  for await (const batch of streamTable(path, ["town", "income"])) {
    categoryColumn(batch, "town", towns);
    numberColumn(batch, "income");
    heap = Math.max(heap, process.memoryUsage().heapUsed);
  }
  return heap / 2 ** 20;
}

/** Times writing and streaming a table at two sizes. */
export async function tables({ quick, out }: Context): Promise<Outcome> {
  const path = join(out, "table.csv");
  const rows = [];
  for (const count of quick ? [20_000, 200_000] : [1_000_000, 10_000_000]) {
    const written = await timed(() => writeTable(path, ["id", "town", "income"], batches(count)));
    const { result: heap, seconds } = await timed(() => read(path));
    const peer = runPython<number>(new URL("../../peers/read_table.py", import.meta.url), [path]);
    const pandas = runPython<number>(new URL("../../peers/pandas_table.py", import.meta.url), [path]);
    rows.push({
      rows: count,
      "file (MB)": (await stat(path)).size / 2 ** 20,
      "write (s)": written.seconds,
      "read (s)": seconds,
      "heap (MB)": heap,
      "Python csv (s)": peer ?? "not installed",
      "pandas (s)": pandas ?? "not installed",
    });
  }
  await rm(path);
  return { tables: [{ title: "Streaming one column of categories and one of numbers", rows }] };
}
