import { seededRandom } from "@lwpir/infotheory";
import { readDatabase } from "@lwpir/io/files";
import { writeFileAtomic } from "@lwpir/io/write";
import {
  databaseOf,
  evaluateCodecScheme,
  symbolCount,
  type CodecScheme,
  type Database,
  type Symbols,
} from "@lwpir/retrieval/codec";
import { source } from "../arguments.ts";
import { readPopularity } from "../files.ts";
import type { OutputOptions } from "../output.ts";
import { withProgress } from "../progress.ts";
import { openCodec } from "./codecs.ts";
import { printReport } from "./report.ts";

/** A known source is sampled for about this many symbols. */
const SAMPLE_SYMBOLS = 500_000;

/** Pairs of pictures on a contact sheet. */
const SHEET_PAIRS = { image: 48, photo: 12 };

/** Options of `audit` for a scheme from `design`. */
export interface CodecAuditOptions extends OutputOptions {
  readonly data?: string;
  readonly prior?: string;
  readonly sheet?: string;
  readonly seed?: number;
}

/** Fresh random databases from the source that a scheme was designed for. */
async function sampleDatabases({ shape, files = 1 }: CodecScheme, name: string, seed: number): Promise<Database> {
  const { sampleSource } = await import("@lwpir/theory/codes");
  const length = symbolCount(shape) ?? 1;
  const count = files * Math.ceil(SAMPLE_SYMBOLS / (files * length));
  // Seeds of designs count up from 0, so these never repeat the samples that a code was fitted to.
  return databaseOf(shape, sampleSource(source(name), count, length, seededRandom(-1 - seed)));
}

/** Runs `audit` on a scheme from `design`: on the data given, else on its source, else as its design recorded. */
export async function auditCodecScheme(scheme: CodecScheme, options: CodecAuditOptions): Promise<void> {
  const { data, sheet, seed = 0 } = options;
  const { shape, heldOut } = scheme;
  const isPicture = shape.kind === "image" || shape.kind === "photo";
  if (sheet !== undefined && !(isPicture && /\.png$/i.test(sheet))) {
    throw new RangeError("--sheet needs a scheme for pictures, and a name that ends in .png");
  }
  const database =
    data !== undefined
      ? await readDatabase(data, { shape })
      : scheme.source && (await sampleDatabases(scheme, scheme.source, seed));
  if (!database) {
    if (!heldOut || (sheet ?? options.prior) !== undefined) throw new RangeError("give the files to audit as --data");
    const heading = `As its design measured it, on ${heldOut.files} files. Give --data to measure it on others.`;
    return printReport(options, scheme, heldOut, heading);
  }

  const pairs: [Symbols, Symbols][] = [];
  const stride = isPicture && sheet ? Math.ceil(database.count / SHEET_PAIRS[shape.kind]) : 0;
  let seen = 0;
  const { count } = database;
  function onFile(original: Symbols, received: Symbols): void {
    if (seen < count && seen++ % stride === 0) pairs.push([original, received]);
  }
  const prior = await readPopularity(options.prior);
  const report = await withProgress("Auditing", (onProgress) =>
    evaluateCodecScheme(scheme, database, openCodec, { prior, onProgress, onFile: stride > 0 ? onFile : undefined }),
  );
  if (sheet) await writeFileAtomic(sheet, await (await import("@lwpir/io/image")).contactSheet(shape, pairs));
  const origin = data ?? `fresh databases from ${scheme.source}`;
  printReport(options, scheme, report, `Measured on ${count} files of ${origin}.`);
}
