import { secureRandom } from "@lwpir/infotheory";
import { MAX_ANSWER_BYTES } from "../codec/bytes.ts";
import { DIGEST_BYTES, hexadecimal, paths, sha256 } from "../codec/catalog.ts";
import type { Decoder, OpenCodec } from "../codec/codec.ts";
import { checkName, symbolCount, type Shape, type Symbols } from "../codec/database.ts";
import { losslessCodec } from "../codec/lossless.ts";
import type { Leakage } from "../report.ts";
import { download } from "./download.ts";
import { openSession, type Cache, type SessionOptions } from "./session.ts";

const SECRET_BYTES = 32;

/** Options of `connect`. */
export interface ClientOptions extends SessionOptions {
  /** Opens the decoder of any codec but "lossless", which is built in. */
  readonly open?: OpenCodec<Decoder>;
}

/** A fetched file. */
export interface Retrieved {
  readonly index: number;
  readonly file: Symbols;
  /** Bytes in the body of the answer. */
  readonly downloadedBytes: number;
}

/** A checked connection to one database. */
export interface Client {
  readonly shape: Shape;
  readonly count: number;
  readonly names?: readonly string[];
  /** The leakage as computed here, not as the server claims it. */
  readonly leakage: Leakage;
  /** The value for `pin` that accepts only this database, in these buckets. */
  readonly fingerprint: string;
  /** Bytes that connecting downloaded. */
  readonly setupBytes: number;
  /** Fetches one file with one request. A string is a name or, if no file has that name, an index. */
  get(key: string | number): Promise<Retrieved>;
}

function baseOf(url: string | URL): URL {
  const base = URL.canParse(String(url)) ? new URL(url) : undefined;
  if (base?.protocol !== "http:" && base?.protocol !== "https:") {
    throw new RangeError(`the URL is ${url}, but must start with http:// or https://`);
  }
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  return base;
}

async function secretOf(cache?: Cache): Promise<string> {
  const kept = await cache?.get("secret");
  if (kept?.length === SECRET_BYTES) return hexadecimal(kept);
  const secret = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  await cache?.set("secret", secret);
  return hexadecimal(secret);
}

/** Uniform draws that are fixed by `seed`: the digits of its hash, in whichever bases are asked for. */
async function drawsFrom(seed: string): Promise<(n: number) => number> {
  let digits = BigInt(`0x${await sha256(new TextEncoder().encode(seed))}`);
  return (n) => {
    const digit = digits % BigInt(n);
    digits /= BigInt(n);
    return Number(digit);
  };
}

/**
 * Connects to a published database, in Node or a browser. It downloads all that does not depend on the wanted file,
 * computes the leakage, and throws if that is above `maxLeakage` or above what the server claims.
 */
export async function connect(
  url: string | URL,
  { open, timeout = 30, ...options }: ClientOptions = {},
): Promise<Client> {
  if (!(timeout > 0 && timeout <= 86_400)) {
    throw new RangeError(`the time-out is ${timeout}, but must be above 0 and at most 86400 seconds`);
  }
  const base = baseOf(url);
  const session = await openSession(base, { ...options, timeout });
  const { plan, shape, names, leakage, fingerprint, setupBytes } = session;
  const decoders = await Promise.all(
    session.codecs.map((spec) => {
      if (spec.name === "lossless") return losslessCodec(shape);
      if (!open) throw new RangeError(`this database needs the ${spec.name} codec: pass its decoder as \`open\``);
      return open(spec, shape);
    }),
  );
  const secret = await secretOf(options.cache);
  const symbols = symbolCount(shape);
  const random = secureRandom();

  /** The whole bucket, verified and decoded, so that success or failure depends on the query alone. */
  async function ask(query: number): Promise<{ files: Symbols[]; downloadedBytes: number }> {
    const { indices, codec } = plan.query(query);
    const size = symbols && symbols * indices.length;
    if (size && size > MAX_ANSWER_BYTES) throw new RangeError(`a bucket holds ${size} symbols, but the limit is 2^30`);
    const limit = Math.min(MAX_ANSWER_BYTES, 1024 * indices.length + 16 * (size ?? Infinity));
    const bytes = await download(new URL(paths.answer(fingerprint, query), base), "the answer", limit, timeout);
    const digest = session.digests.subarray(DIGEST_BYTES * query, DIGEST_BYTES * (query + 1));
    if (!(await sha256(bytes)).startsWith(hexadecimal(digest))) {
      throw new Error("the answer does not match the catalog: it is cut off or corrupt, or the database has changed");
    }
    return { files: await decoders[codec].decode(bytes, indices), downloadedBytes: bytes.length };
  }

  function resolve(key: string | number): number | undefined {
    if (typeof key === "string") checkName(key);
    const index = session.indexOf.get(typeof key === "string" ? key.normalize() : "");
    return index ?? (/^\d+$/.test(String(key)) && Number(key) < plan.files ? Number(key) : undefined);
  }

  async function get(key: string | number): Promise<Retrieved> {
    const found = resolve(key);
    // A file that is not listed still costs a query. Otherwise a server could leave some out, and watch who goes quiet.
    const index = found ?? random.below(plan.files);
    // Where the scheme leaves a choice, one client always makes the same one for a file: two would give it away.
    const query = plan.draw(index, await drawsFrom(`${secret} ${base} ${index}`));
    const { files, downloadedBytes } = await ask(query);
    if (found === undefined) {
      const known = `its ${plan.files} files go by ${names ? "name or by " : ""}an index from 0 to ${plan.files - 1}`;
      throw new RangeError(`the database has no file ${JSON.stringify(key)}: ${known}`);
    }
    return { index, file: files[plan.query(query).indices.indexOf(index)], downloadedBytes };
  }

  return { shape, count: plan.files, names, leakage, fingerprint, setupBytes, get };
}
