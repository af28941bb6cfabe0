import { answerAll, openCodecs } from "./answers.ts";
import { DIGEST_BYTES, writeDocuments } from "./catalog.ts";
import type { OpenCodec } from "./codec.ts";
import { symbolCount, type Database } from "./database.ts";
import { losslessCodec } from "./lossless.ts";
import { measurePlan, type MeasureOptions } from "./measure.ts";
import { planFor, planLeakage, planOf, priorOf, type Popularity } from "./plan.ts";
import type { CodecReport, CodecScheme } from "./scheme.ts";

/** Bytes of the first `files` files, deflated together in runs long enough to compress as one archive would. */
async function archiveBytes({ shape, file }: Database, files: number): Promise<number> {
  const size = Math.ceil(2 ** 18 / (symbolCount(shape) ?? Math.max(file(0).length, 4096)));
  const plan = planOf(files, [{ kind: "runs", size, weight: 1, codec: 0 }]);
  let total = 0;
  for await (const batch of answerAll(plan, [losslessCodec(shape)], file)) {
    for (const { bytes } of batch) total += bytes.length;
  }
  return total;
}

/**
 * Splits a database into buckets as the server would, really encodes and decodes every answer, and reports what that
 * costs, loses and leaks. For a scheme of a fixed number of files, the data may hold many databases in a row.
 */
export async function evaluateCodecScheme(
  scheme: CodecScheme,
  database: Database,
  open: OpenCodec,
  { prior, ...options }: Omit<MeasureOptions, "counting"> & { readonly prior?: Popularity } = {},
): Promise<CodecReport> {
  const { counting, files = database.count } = scheme;
  const names = database.names?.slice(0, files);
  const codecs = await openCodecs(scheme, database, open);
  const plan = planFor(scheme, files, prior && priorOf(prior, files, names));
  const leakage = planLeakage(plan);
  const measurement = await measurePlan(plan, codecs, database, { ...options, counting });
  const digests = new Uint8Array(DIGEST_BYTES * plan.queries); // Only their number affects the size.
  const { manifest, catalog, decoder } = await writeDocuments(scheme, plan, leakage, digests, names);
  return {
    ...measurement,
    leakage,
    counting,
    setupBytes: manifest.length + catalog.length + decoder.length,
    decoderBytes: decoder.length,
    originalBytes: await archiveBytes(database, files),
  };
}
