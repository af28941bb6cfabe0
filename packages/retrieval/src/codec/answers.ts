import type { Answer, Bucket, Codec, OpenCodec } from "./codec.ts";
import { describeShape, type Database } from "./database.ts";
import type { Plan, Query } from "./plan.ts";
import type { CodecScheme } from "./scheme.ts";

/** Buckets go to a codec in batches of about this many symbols or files, whichever comes first. */
const BATCH = { symbols: 2 ** 20, files: 4096 };

/** Opens a scheme's codecs, after checking that the database holds what they were designed for. */
export async function openCodecs(scheme: CodecScheme, { shape }: Database, open: OpenCodec): Promise<Codec[]> {
  const [designed, given] = [describeShape(scheme.shape), describeShape(shape)];
  if (designed !== given) throw new RangeError(`the scheme is designed for ${designed}, but the data holds ${given}`);
  return Promise.all(scheme.codecs.map((spec) => open(spec, shape)));
}

/** The answers to all of a plan's queries, in order, a batch at a time. No wanted file is ever named. */
export async function* answerAll(
  plan: Plan,
  codecs: readonly Codec[],
  file: Database["file"],
): AsyncGenerator<(Query & Bucket & Answer)[]> {
  for (let next = 0; next < plan.queries;) {
    const { codec } = plan.query(next);
    const batch: (Query & Bucket)[] = [];
    for (let symbols = 0, count = 0; next < plan.queries && symbols < BATCH.symbols && count < BATCH.files; next++) {
      const query = plan.query(next);
      if (query.codec !== codec) break;
      const files = query.indices.map((index) => file(index));
      for (const { length } of files) symbols += length;
      count += files.length;
      batch.push({ ...query, files });
    }
    const answers = await codecs[codec].encode(batch);
    yield batch.map((bucket, i) => ({ ...bucket, ...answers[i] }));
  }
}
