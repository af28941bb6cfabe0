import { normalize } from "@lwpir/infotheory";
import { decodeNumbers, MAX_STORED_LENGTH, parseJson, parseStored } from "@lwpir/infotheory/stored";
import type { z } from "zod";
import { catalogSchema, decoderSchema, DIGEST_BYTES, manifestSchema, paths, sha256 } from "../codec/catalog.ts";
import { indexNames } from "../codec/database.ts";
import { planLeakage, planOf, priorOf, type Plan, type Popularity } from "../codec/plan.ts";
import { LEAKAGE_TOLERANCE } from "../codec/scheme.ts";
import { validate } from "../codec/validate.ts";
import type { Leakage } from "../report.ts";
import { download } from "./download.ts";

const MAX_MANIFEST_BYTES = 2 ** 16;

/** Somewhere to keep bytes between visits, such as a `Map`, a folder or IndexedDB. Keys are safe as file names. */
export interface Cache {
  get(key: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  set(key: string, bytes: Uint8Array): unknown;
}

/** What a client demands of a server, and how it reaches it. */
export interface SessionOptions {
  /** Refuse if the server could guess the file, after any one query, with a higher chance. Default 1/2. */
  readonly maxLeakage?: number;
  /** Your own estimate of how often files are wanted. The limit must then hold under it as well. */
  readonly prior?: Popularity;
  /** Refuse any catalog but the one with this fingerprint. */
  readonly pin?: string;
  /** Keeps the catalog and the decoder by their hashes, and the client's secret. It never holds an answer. */
  readonly cache?: Cache;
  /** Seconds to wait for a reply, and for each further 16 kB of it. Default 30. */
  readonly timeout?: number;
}

/** What a client has learned and checked before it is told of any wanted file. */
export interface Session extends z.infer<typeof decoderSchema> {
  readonly fingerprint: string;
  readonly names?: readonly string[];
  readonly indexOf: ReadonlyMap<string, number>;
  readonly plan: Plan;
  readonly leakage: Leakage;
  readonly digests: Uint8Array;
  readonly setupBytes: number;
}

function parse<T>(schema: z.ZodType<T>, bytes: Uint8Array, what: string): T {
  return validate(schema, parseJson(new TextDecoder().decode(bytes), what), what);
}

/** Reads a server's manifest, catalog and decoder, and computes the leakage. Throws if they cannot be trusted. */
export async function openSession(
  base: URL,
  { maxLeakage = 1 / 2, prior: ownPrior, pin, cache, timeout }: SessionOptions & { readonly timeout: number },
): Promise<Session> {
  if (!(maxLeakage > 0 && maxLeakage <= 1)) {
    throw new RangeError(`the limit on leakage is ${maxLeakage}, but must be above 0 and at most 1`);
  }
  let setupBytes = 0;
  async function fetchCounted(path: string, what: string, limit: number): Promise<Uint8Array> {
    const bytes = await download(new URL(path, base), what, limit, timeout);
    setupBytes += bytes.length;
    return bytes;
  }
  async function load<T>(schema: z.ZodType<T>, hash: string, what: string): Promise<T> {
    const kept = await cache?.get(hash);
    if (kept && (await sha256(kept)) === hash) return parse(schema, kept, what);
    const bytes = await fetchCounted(paths.document(hash), what, MAX_STORED_LENGTH);
    if ((await sha256(bytes)) !== hash) throw new Error(`${what} is cut off or corrupt: it does not match its hash`);
    const document = parse(schema, bytes, what);
    await cache?.set(hash, bytes);
    return document;
  }

  const manifestBytes = await fetchCounted(paths.manifest, "the manifest", MAX_MANIFEST_BYTES);
  const manifest = parseStored("lwpir-manifest", new TextDecoder().decode(manifestBytes));
  const { catalog: fingerprint, leakage: claimed } = validate(manifestSchema, manifest, "the manifest");
  if (pin !== undefined && pin.toLowerCase() !== fingerprint) {
    throw new Error(`the server's fingerprint is ${fingerprint}, not the pinned ${pin}`);
  }
  const { files, names, prior, layouts, digests, decoder } = await load(catalogSchema, fingerprint, "the catalog");
  for (const [what, list] of Object.entries({ names, weights: prior })) {
    if (list && list.length !== files)
      throw new RangeError(`the catalog has ${list.length} ${what} for ${files} files`);
  }
  const indexOf = indexNames(names ?? []);
  const plan = planOf(files, layouts, prior && normalize(prior));

  // Every bucket is checked, not just the wanted file's: a refusal must not tell the server which one that is.
  let leakage = planLeakage(plan);
  for (const measure of ["worstGuess", "guess"] as const) {
    if (leakage[measure] > claimed[measure] + LEAKAGE_TOLERANCE) {
      throw new Error(
        `the manifest understates its leakage: it claims ${claimed[measure]}, but its buckets leak ${leakage[measure]}`,
      );
    }
  }
  const believed = ownPrior && planLeakage(plan, priorOf(ownPrior, files, names));
  if (believed && believed.worstGuess > leakage.worstGuess) leakage = believed;
  if (leakage.worstGuess > maxLeakage + LEAKAGE_TOLERANCE) {
    const chance = Number(leakage.worstGuess.toPrecision(6));
    throw new Error(`a query can leak ${chance}, which exceeds the limit of ${maxLeakage}, so none was sent`);
  }

  const { shape, codecs } = await load(decoderSchema, decoder, "the decoder");
  if (layouts.some(({ codec }) => codec >= codecs.length)) throw new RangeError("the catalog names a missing codec");
  const expected = decodeNumbers(Uint8Array, digests, DIGEST_BYTES * plan.queries);
  return { fingerprint, names, indexOf, plan, leakage, digests: expected, shape, codecs, setupBytes };
}
