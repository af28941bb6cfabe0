// Libraries are loaded only when a file calls for them, so that commands start quickly.
import { stat } from "node:fs/promises";
import type { Mechanism } from "@lwpir/infotheory/mechanism";
import { MAX_STORED_LENGTH } from "@lwpir/infotheory/stored";
import type { Chart } from "@lwpir/io/plot";
import type { Prior } from "@lwpir/io/table";
import type { Scheme } from "@lwpir/retrieval/file";

/** Reads a scheme, a mechanism or a budget, by its parser. Errors name the file. */
export async function readStored<T>(path: string, parse: (text: string) => T): Promise<T> {
  function checkLength(length = 0): void {
    if (length > MAX_STORED_LENGTH) throw new RangeError(`cannot read ${path}: it is over the limit of 256 MiB`);
  }
  checkLength((await stat(path).catch(() => undefined))?.size);
  let text = "";
  for await (const chunk of (await import("@lwpir/io/table")).readText(path)) checkLength((text += chunk).length);
  try {
    return parse(text);
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${(cause as Error).message}`, { cause });
  }
}

/** The prior that --prior names, if any. */
export async function readPopularity(path?: string): Promise<Prior | undefined> {
  return path === undefined ? undefined : (await import("@lwpir/io/table")).readPrior(path);
}

/** The rows of a table of numbers that has no empty cell. */
export async function readRows(path: string): Promise<Float64Array[]> {
  const { rows, columns, values } = await (await import("@lwpir/io/table")).readMatrix(path, { complete: true });
  return Array.from({ length: rows }, (_, row) => values.subarray(row * columns, (row + 1) * columns));
}

async function save(path: string, text: string): Promise<void> {
  await (await import("@lwpir/io/write")).writeFileAtomic(path, text);
}

/** Saves a scheme for `audit` or `serve`. */
export async function saveScheme(path: string, scheme: Scheme): Promise<void> {
  await save(path, (await import("@lwpir/retrieval/file")).stringifyScheme(scheme));
}

/** Saves a mechanism for `apply`. */
export async function saveMechanism(path: string, mechanism: Mechanism): Promise<void> {
  await save(path, `${JSON.stringify(mechanism)}\n`);
}

/** Saves a chart as SVG. */
export async function savePlot(path: string, chart: Chart): Promise<void> {
  await save(path, (await import("@lwpir/io/plot")).plotSvg(chart));
}
