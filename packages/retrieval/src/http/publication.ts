import { hash } from "node:crypto";
import { answerAll, openCodecs } from "../codec/answers.ts";
import { DIGEST_BYTES, paths, writeDocuments } from "../codec/catalog.ts";
import type { OpenCodec } from "../codec/codec.ts";
import { indexNames, type Database } from "../codec/database.ts";
import { planFor, planLeakage, priorOf, type Popularity } from "../codec/plan.ts";
import type { CodecScheme } from "../codec/scheme.ts";
import type { Leakage } from "../report.ts";

/** Everything that a server ever sends for one database. */
export interface Publication {
  /** SHA-256 of the catalog, which fixes the buckets, the decoder and every answer. Clients can pin it. */
  readonly fingerprint: string;
  readonly leakage: Leakage;
  readonly manifest: Uint8Array;
  /** The catalog and the decoder, by path. */
  readonly documents: ReadonlyMap<string, Uint8Array>;
  /** The answer to each query. */
  readonly answers: readonly Uint8Array[];
}

/** Options of `publish`. */
export interface PublishOptions {
  /** How often files are wanted. They are grouped so that the budget holds under it. */
  readonly prior?: Popularity;
  /** Called with the share of the answers that are encoded. */
  readonly onProgress?: (fraction: number) => void;
}

/** Splits a database into the scheme's buckets and encodes every answer. The same inputs give the same publication. */
export async function publish(
  scheme: CodecScheme,
  database: Database,
  open: OpenCodec,
  { prior, onProgress }: PublishOptions = {},
): Promise<Publication> {
  const { count, names } = database;
  if (names) indexNames(names); // Clients would refuse a bad name, so say it here.
  const codecs = await openCodecs(scheme, database, open);
  const plan = planFor(scheme, count, prior && priorOf(prior, count, names));

  const answers: Uint8Array[] = [];
  const digests = Buffer.alloc(DIGEST_BYTES * plan.queries);
  for await (const batch of answerAll(plan, codecs, database.file)) {
    for (const { bytes } of batch) {
      hash("sha256", bytes, "buffer").copy(digests, DIGEST_BYTES * answers.length, 0, DIGEST_BYTES);
      answers.push(bytes);
    }
    onProgress?.(answers.length / plan.queries);
  }

  const leakage = planLeakage(plan);
  const { manifest, catalog, decoder } = await writeDocuments(scheme, plan, leakage, digests, names);
  const documents = new Map([catalog, decoder].map((bytes) => [paths.document(hash("sha256", bytes)), bytes]));
  return { fingerprint: hash("sha256", catalog), leakage, manifest, documents, answers };
}

/** A publication as paths and contents, for any static host. The manifest comes last: write it last. */
export function* staticFiles(publication: Publication): Generator<[path: string, bytes: Uint8Array]> {
  for (const [query, bytes] of publication.answers.entries())
    yield [paths.answer(publication.fingerprint, query), bytes];
  yield* publication.documents;
  yield [paths.manifest, publication.manifest];
}
