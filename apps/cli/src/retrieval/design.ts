import { readDatabase } from "@lwpir/io/files";
import {
  bestTrial,
  bucketSize,
  describeShape,
  evaluateCodecScheme,
  holdOut,
  meanBucket,
  meets,
  planFor,
  schemeOf,
  type CodecReport,
  type CodecScheme,
  type CodecSpec,
  type Database,
  type Target,
} from "@lwpir/retrieval/codec";
import type { CodeSource } from "@lwpir/theory/codes";
import { saveScheme } from "../files.ts";
import { figure, type OutputOptions } from "../output.ts";
import { withProgress } from "../progress.ts";
import { auditCodecScheme } from "./audit.ts";
import { candidateCodecs, samplePhotos } from "./candidates.ts";
import { openCodec } from "./codecs.ts";
import { printReport } from "./report.ts";

interface DesignOptions extends OutputOptions {
  readonly data?: string;
  readonly source?: CodeSource;
  readonly files?: number;
  readonly length?: number;
  readonly leakage: number;
  readonly distortion?: number;
  readonly rate?: number;
  readonly average?: boolean;
  readonly steps?: number;
  readonly seed: number;
  readonly out: string;
}

function targetOf({ distortion, rate }: DesignOptions): Target {
  if (distortion !== undefined) {
    if (distortion < 0) throw new RangeError(`distortion is ${distortion}, but must be at least 0`);
    return { distortion };
  }
  if (rate === undefined) throw new RangeError("give --distortion or --rate");
  if (rate <= 0) throw new RangeError(`rate is ${rate}, but must be above 0`);
  return { rate };
}

/** Measures each codec that suits the data as a whole scheme, on files that it has not learned from, and keeps the best. */
async function bestScheme(
  database: Database,
  target: Target,
  options: DesignOptions,
): Promise<CodecScheme & { heldOut: CodecReport }> {
  const { leakage, average, files, seed, steps } = options;
  const { shape } = database;
  const schemeWith = (codec: CodecSpec): CodecScheme => ({ ...schemeOf(codec, shape, leakage, { average }), files });
  let [codecs, validation]: [CodecSpec[], Database] = [[{ name: "lossless" }], database];
  if (options.distortion !== 0) {
    const least = files ?? bucketSize(leakage);
    const split =
      shape.kind === "photo" ? samplePhotos(database, least, seed) : holdOut(database, least, { row: files, seed });
    validation = split.validation;
    const bucket = meanBucket(planFor(schemeWith(codecs[0]), files ?? validation.count));
    codecs = await candidateCodecs(split, { target, bucket, files, seed, steps });
  }

  const trials = [];
  for (const codec of codecs) {
    const measurement = await withProgress("Measuring", (onProgress) =>
      evaluateCodecScheme(schemeWith(codec), validation, openCodec, { onProgress }),
    );
    trials.push({ codec, measurement });
  }
  const { codec, measurement } = bestTrial(trials, target);
  if (!meets(measurement, target)) {
    const [name, limit] = Object.entries(target)[0] as ["rate" | "distortion", number];
    const advice =
      name === "rate" ? "allow a higher rate or leakage" : "allow more, or give distortion 0 for exact files";
    throw new RangeError(
      `no codec stays safely within ${name} ${limit}; the nearest reached ${figure(measurement[name])}: ${advice}`,
    );
  }
  return { ...schemeWith(codec), heldOut: measurement };
}

async function designFromData(path: string, target: Target, options: DesignOptions): Promise<void> {
  const { files, length, distortion, out } = options;
  if (files !== undefined && length === undefined)
    throw new RangeError("--files needs --length, the symbols in one file");
  const shape = distortion === 0 ? ({ kind: "bytes" } as const) : undefined;
  const database = await readDatabase(path, { shape, length, skipIncomplete: true });
  if (database.count % (files ?? 1) !== 0) {
    throw new RangeError(`${path} holds ${database.count} files, which is not a multiple of --files ${files}`);
  }
  const scheme = await bestScheme(database, target, options);
  await saveScheme(out, scheme);
  const sample = distortion === 0 ? "all" : scheme.shape.kind === "photo" ? "a sample of" : "a held-out database of";
  const heading = `Wrote ${out}, for ${describeShape(scheme.shape)}. Measured on ${sample} ${scheme.heldOut.files} files.`;
  printReport(options, scheme, { ...scheme.heldOut, skippedRows: database.skippedRows }, heading);
}

async function designFromSource(source: CodeSource, target: Target, options: DesignOptions): Promise<void> {
  const { files, length, leakage, average, seed, out, json } = options;
  if (files === undefined || length === undefined) throw new RangeError("--source needs --files and --length");
  const { designForSource } = await import("@lwpir/theory/codes");
  const scheme = await withProgress("Designing", (onProgress) =>
    designForSource({ source, files, length, leakage, target }, { average, seed, onProgress }),
  );
  await saveScheme(out, scheme);
  await auditCodecScheme(scheme, { json, seed });
}

/** Runs `design`. */
export async function design(options: DesignOptions): Promise<void> {
  const target = targetOf(options);
  bucketSize(options.leakage); // Refuses a bad leakage before any data is read.
  if (options.data !== undefined) return designFromData(options.data, target, options);
  if (options.source) return designFromSource(options.source, target, options);
  throw new RangeError("give --data or --source");
}
