import {
  columnsRead,
  parseMechanism,
  sanitizer,
  UnseenValueError,
  type ApplyOptions,
  type Dataset,
  type ForwardPass,
} from "@lwpir/infotheory/mechanism";
import { columnIndex, streamTable, writeTable, type Table } from "@lwpir/io/table";
import { readStored } from "../files.ts";
import { print, skippedText, type OutputOptions } from "../output.ts";
import { datasetOf, peek } from "./dataset.ts";

interface Options extends OutputOptions, Pick<ApplyOptions, "keep" | "unseen"> {
  readonly out: string;
}

async function loadForwardPass(): Promise<ForwardPass> {
  await (await import("@lwpir/models")).loadBackend();
  return (await import("@lwpir/models/gap")).forwardPass;
}

/** Runs `apply`. */
export async function apply(mechanismPath: string, path: string, options: Options): Promise<void> {
  const { out, unseen } = options;
  if (out === "-" && options.json) throw new RangeError("--json needs standard output, so --out must be a file");
  const mechanism = await readStored(mechanismPath, parseMechanism);
  const reads = columnsRead(mechanism);
  const [first, batches] = await peek(
    streamTable(
      path,
      reads.map(({ name }) => name),
      { others: true },
    ),
  );

  // A column that the mechanism reads goes by the mechanism's name for it, however the file spells it.
  const header = datasetOf({ ...first, rows: [] }, reads);
  const keep = (options.keep ?? []).map((name) => header.columns[columnIndex(first, name)]);
  const forward = mechanism.kind === "network" ? await loadForwardPass() : undefined;
  const sanitize = sanitizer(mechanism, { keep, unseen, forward });

  /** Respelling a batch costs more than releasing it, and is needless if the mechanism knows every row as it stands. */
  function releaseAsItStands({ rows }: Table): Dataset | undefined {
    if (reads.some(({ numeric }) => numeric)) return undefined;
    try {
      const released = sanitize({ columns: header.columns, rows });
      return released.rows.length === rows.length ? released : undefined;
    } catch (error) {
      if (error instanceof UnseenValueError) return undefined;
      throw error;
    }
  }

  function release(batch: Table): Dataset {
    try {
      return sanitize(datasetOf(batch, reads));
    } catch (cause) {
      if (!(cause instanceof UnseenValueError)) throw cause;
      const place = `${batch.source}, line ${batch.lines[cause.row]}`;
      throw new RangeError(`${place}: ${cause.message}; --unseen drop leaves such rows out`, { cause });
    }
  }

  let [skippedRows, unseenRows] = [0, 0];
  async function* released(): AsyncGenerator<Dataset["rows"]> {
    for await (const batch of batches) {
      const { rows } = releaseAsItStands(batch) ?? release(batch);
      skippedRows += batch.skippedRows;
      unseenRows += batch.rows.length - rows.length;
      yield rows;
    }
  }
  const { columns } = sanitize(header);
  const rows = await writeTable(out, columns, released());

  const leftOut = header.columns.filter((name) => !columns.includes(name));
  const lines = [
    `Released ${rows} rows of ${columns.join(", ")}.`,
    keep.length > 0 && `Copied without protection: ${keep.join(", ")}.`,
    leftOut.length > 0 && `Columns left out: ${leftOut.join(", ")}.`,
    unseenRows > 0 && `Rows left out for a value not seen in training: ${unseenRows}.`,
    skippedText(skippedRows),
  ];
  const summary = lines.filter(Boolean).join("\n");
  if (out === "-") console.error(summary);
  else print(options, { rows, columns, leftOut, unseenRows, skippedRows }, summary);
}
