import {
  createAggregator,
  decodeReports,
  encodeReports,
  restoreAggregator,
  type Aggregator,
  type Reports,
} from "@lwpir/dp";
import { MAX_STORED_LENGTH } from "@lwpir/infotheory/stored";
import { readText } from "@lwpir/io/table";

/** The lines of a reports file. Each but the last promises another, so the writer stays one batch behind. */
export async function* reportLines(batches: AsyncIterable<Reports>): AsyncGenerator<string> {
  let held: Reports | undefined;
  for await (const batch of batches) {
    if (held) yield encodeReports(held, { more: true });
    held = batch;
  }
  if (!held) throw new Error("there is nothing to report: every row's cell is empty");
  yield encodeReports(held);
}

async function* readLines(path: string): AsyncGenerator<string> {
  let partial = "";
  for await (const chunk of readText(path)) {
    const [first, ...others] = chunk.split("\n");
    const lines = [partial + first, ...others];
    partial = lines.pop() as string;
    if (partial.length > MAX_STORED_LENGTH)
      throw new RangeError(`${path} has a line of over ${MAX_STORED_LENGTH} characters`);
    yield* lines;
  }
  yield partial;
}

/** Adds up files in which each line is a batch of reports or an aggregate, all with the same parameters. */
export async function readReports(paths: readonly string[]): Promise<Aggregator> {
  let total: Aggregator | undefined;
  for (const path of paths) {
    let number = 0;
    let more: boolean | undefined;
    for await (const line of readLines(path)) {
      number++;
      if (line.trim() === "") continue;
      try {
        if (/^\{\s*"format":\s*"lwpir-ldp-aggregate"/.test(line)) {
          const part = restoreAggregator(line);
          (total ??= createAggregator(part.parameters)).merge(part);
          more ??= false;
        } else {
          const reports = decodeReports(line);
          (total ??= createAggregator(reports.parameters)).add(reports);
          more = reports.more;
        }
      } catch (cause) {
        throw new Error(`${path}, line ${number}: ${(cause as Error).message}`, { cause });
      }
    }
    if (more !== false) throw new Error(`${path} is ${more ? "cut off: its last line promises another" : "empty"}`);
  }
  return total as Aggregator;
}
